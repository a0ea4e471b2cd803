"""A plugin for `make_bench`: a dummy, and a mode with no rules that is played in a bare room."""

from torchfall import api
from torchfall_heroes.ranger import recoil


def stand_still(self):
    while True:
        yield self.wait(1000)


@api.hookimpl
def torchfall_enemies():
    return [
        api.Enemy(
            "dummy",
            sprite="base:slime",
            health=1000,
            touch_damage=0,
            behaviour=stand_still,
            tags=(),
        )
    ]


@api.hookimpl
def torchfall_classes():
    """A ranger with no passive, so that a relic's numbers are its own."""
    return [
        api.HeroClass(
            "archer",
            sprite="base:ranger",
            energy_refill=10,
            dash_cooldown=0.1,
            weapons=("base:bow", "base:dagger"),
            ability=api.Ability(
                name="Volley", projectile="base:marking_arrow", count=7, spread=42, use=recoil
            ),
        )
    ]


@api.hookimpl
def torchfall_modes():
    return [
        api.Mode("calm", setup=lambda game: None, won=lambda game: False, lost=lambda game: False)
    ]


@api.hookimpl
def torchfall_floor_plans():
    rooms = [api.RoomPlan(0, 0, "arena", 0, size=(31, 21))]
    tiles = {name: f"base:crypt_{name}" for name in ("wall", "pit")}
    return [
        api.FloorPlan(
            "arena", mode="calm", ground="base:crypt_floor", plan=lambda *_: rooms, **tiles
        )
    ]
