"""Furniture, decoration and traps."""

from torchfall.api import Box, Entity, HitBox, Layer, Light, Obstacle, Prop, Script

SPIKE_DAMAGE = 10
CANDLE_LIGHT = Light(radius=44, colour="#806030", flicker=0.1)
STONE = Obstacle(layer=Layer.WALL)


def stab(self: Entity) -> Script:
    while True:
        self.touch_damage = 0
        yield self.wait(1.8)
        yield self.wait(0.6, animation="windup")
        self.touch_damage = SPIKE_DAMAGE
        if (player := self.nearest_player()) and self.distance_to(player) < 48:
            self.effect(sound="base:spikes")
        yield self.wait(0.5, animation="attack")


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
    Prop("spikes", sprite="spikes", flat=True, behaviour=stab, components=(HitBox(box=Box(9, 8)),)),
    _breakable("crate", "crack"),
    _breakable("barrel", "crack"),
    _breakable("pot", "shatter"),
)  # fmt: skip
