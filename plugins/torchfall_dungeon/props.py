"""Furniture and decoration."""

from torchfall.api import (
    Box,
    Damaged,
    Died,
    Entity,
    HitBox,
    Layer,
    Light,
    Obstacle,
    Prop,
    Script,
    Sign,
    Strike,
)

CANDLE_LIGHT = Light(radius=44, colour="#806030", flicker=0.1)
GATE_LIGHT = Light(radius=36, colour="#504430", height=8)
CRACK_LIGHT = Light(radius=36, colour="#6888a0", flicker=0.2, height=8)
STONE = Obstacle(layer=Layer.WALL)


LESSONS = {
    "move": "Move", "use": "Attack", "dash": "Dash past harm", "ability": "Ability",
    "interact": "Take", "map": "Map",
}  # fmt: skip


def light_powder(barrel: Entity, event: Died) -> None:
    barrel.room.spawn("base:lit_powder", barrel.x, barrel.y).effect(sound="base:fuse")


def _wobble(self: Entity) -> Script:
    yield self.wait(0.4, animation="hurt")
    self.health = self.max_health
    yield self.wait(0)


def take_a_beating(dummy: Entity, hit: Damaged) -> None:
    dummy.behave(_wobble)


def _breakable(name: str, sound: str) -> Prop:
    return Prop(
        name, sprite=name, tags=("breakable",), health=5, hurt_sound=sound,
        components=(Obstacle(), HitBox(box=Box(14, 16, y=1))),
    )  # fmt: skip


PROPS = (
    Prop(
        "torch", sprite="torch",
        components=(Light(radius=104, colour="#b07018", flicker=0.07, height=4),),
    ),
    Prop(
        "brazier", sprite="brazier", tags=("lamp",),
        components=(Obstacle(), Light(radius=112, colour="#b07018", flicker=0.07, height=8)),
    ),
    Prop("candles", sprite="candles", components=(CANDLE_LIGHT,)),
    Prop("mushrooms", sprite="mushrooms", components=(Light(radius=40, colour="#205070"),)),
    Prop("pillar", sprite="pillar", components=(STONE,)),
    Prop("statue", sprite="statue", components=(STONE,)),
    Prop("banner", sprite="banner"),
    Prop("bones", sprite="bones", flat=True),
    Prop("rubble", sprite="rubble", flat=True),
    Prop("rug", sprite="rug", flat=True),
    Prop("sigil", sprite="sigil", flat=True),
    Prop("merchant", sprite="merchant", components=(Obstacle(), Light(radius=80, flicker=0.04))),
    Prop(
        "cold_brazier", sprite="cold_brazier", tags=("lamp",),
        components=(Obstacle(), Light(radius=112, colour="#245084", flicker=0.07, height=8)),
    ),
    Prop("ice_crystal", sprite="ice_crystal", components=(Light(radius=44, colour="#305880"),)),
    Prop("stalagmite", sprite="stalagmite", components=(STONE,)),
    Prop("sarcophagus", sprite="sarcophagus", components=(STONE,)),
    Prop("anvil", sprite="cold_anvil", components=(Obstacle(),)),
    Prop("reeds", sprite="reeds"),
    Prop("slag", sprite="slag", flat=True),
    Prop("snowdrift", sprite="snowdrift", flat=True),
    Prop(
        "training_dummy", sprite="dummy", health=100_000, on={Damaged: take_a_beating},
        components=(Obstacle(), HitBox(box=Box(14, 20, y=5))),
    ),
    *(
        Prop(f"{control}_lesson", sprite="", components=(Sign(text=text, control=control),))
        for control, text in LESSONS.items()
    ),
    Prop(
        "powder_barrel", sprite="powder_barrel", health=5, hurt_sound="crack",
        on={Died: light_powder}, components=(Obstacle(), HitBox(box=Box(14, 16, y=1))),
    ),
    Prop(
        "lit_powder", sprite="danger", flat=True,
        components=(
            Strike(
                seconds=0.8, radius=22, damage=24, damage_type="fire", mask=Layer.ENTITIES,
                effect="explosion", sound="explosion", shake=4,
            ),
            Light(radius=44, colour="#906080", height=0),
        ),
    ),
    _breakable("crate", "crack"),
    _breakable("barrel", "crack"),
    _breakable("pot", "shatter"),
)  # fmt: skip
