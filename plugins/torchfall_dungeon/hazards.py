"""The hazards of the crypt, the grotto, the forge and the spire."""

from torchfall.api import (
    Box,
    Damage,
    Entity,
    HitBox,
    Layer,
    Light,
    Projectile,
    Prop,
    Script,
    StatusEffect,
    Strike,
)

SPIKE_DAMAGE = 10
EARSHOT = 48
WHIRL_RADIUS, WHIRL_PULL, WHIRL_SWIRL, SOAKED_SHOCK = 16, 26, 40, 2
VENT_REACH, RUNE_REACH = 96, 20


def _is_near(self: Entity, distance: float) -> bool:
    return (player := self.nearest_player()) is not None and self.distance_to(player) < distance


def stab(self: Entity) -> Script:
    while True:
        self.touch_damage = 0
        yield self.wait(1.8)
        yield self.wait(0.6, animation="windup")
        self.touch_damage = SPIKE_DAMAGE
        if _is_near(self, EARSHOT):
            self.effect(sound="base:spikes")
        yield self.wait(0.5, animation="attack")


def swirl(self: Entity) -> Script:
    while True:
        yield self.wait(0.2)
        for wader in self.room.near(self.x, self.y, WHIRL_RADIUS, Layer.PLAYER | Layer.ENEMY):
            if not getattr(wader.definition, "flying", False):
                wader.apply("base:soaked")
                if wader.layer == Layer.ENEMY and self.game.find(StatusEffect, "base:wet"):
                    wader.apply("base:wet")
                wader.push(wader.angle_to(self) + WHIRL_SWIRL, WHIRL_PULL)


def conduct(wader: Entity, hit: Damage) -> None:
    if hit.target is wader and hit.damage_type == "shock":
        hit.amount *= SOAKED_SHOCK


def spout(self: Entity) -> Script:
    """Only while the doors are shut, so that a cleared room is calm."""
    while True:
        yield self.wait(self.random.uniform(2.5, 4))
        if self.room.locked and _is_near(self, VENT_REACH):
            yield self.wait(0.9, animation="windup")
            self.shoot("base:vent_fire", 0, count=4, spread=360)
            self.effect(sound="base:vent")
            yield self.wait(0.4, animation="attack")


def loosen_icicle(self: Entity) -> Script:
    while True:
        yield self.wait(0.2)
        if near := self.room.near(self.x, self.y, RUNE_REACH, Layer.PLAYER | Layer.ENEMY):
            self.room.spawn("base:icicle", near[0].x, near[0].y)
            self.effect(sound="base:chime")
            yield self.wait(0.9, animation="windup")
            yield self.wait(1.5)


PROPS = (
    Prop("spikes", sprite="spikes", flat=True, behaviour=stab, components=(HitBox(box=Box(9, 8)),)),
    Prop(
        "whirlpool", sprite="whirlpool", flat=True, behaviour=swirl,
        components=(Light(radius=40, colour="#183850", height=0),),
    ),
    Prop(
        "flame_vent", sprite="flame_vent", flat=True, behaviour=spout,
        components=(Light(radius=30, colour="#602810", height=0),),
    ),
    Prop(
        "frost_rune", sprite="frost_rune", flat=True, behaviour=loosen_icicle,
        components=(Light(radius=30, colour="#204868", height=0),),
    ),
    Prop(
        "icicle", sprite="danger_small", flat=True,
        components=(
            Strike(
                seconds=0.9, radius=9, damage=12, damage_type="frost",
                mask=Layer.PLAYER | Layer.ENEMY, effect="ice_burst", sound="ice_crash",
            ),
            Light(radius=30, colour="#906080", height=0),
        ),
    ),
)  # fmt: skip
SOAKED = StatusEffect("soaked", seconds=0.6, speed_factor=0.6, on={Damage: conduct})
VENT_FIRE = Projectile(
    "vent_fire", sprite="gout", damage=8, damage_type="fire", size=5, speed=70, lifetime=1.1,
    layer=Layer.ENEMY, light=Light(radius=24, colour="#702818"),
)  # fmt: skip
