"""A plugin for Torchfall. An id with no namespace, such as `creature`, is one of its own."""

from pathlib import Path

from torchfall import api


@api.hookimpl
def torchfall_manifest() -> api.Manifest:
    return api.Manifest(api=1, assets=Path(__file__).with_name("assets"))


def spit(self: api.Entity) -> api.Script:
    """A behaviour sleeps at each `yield`, until its order has been carried out."""
    while True:
        yield self.chase(seconds=3, within=70)
        yield self.telegraph(seconds=0.5)
        self.shoot("base:bolt", self.angle_to_player(), count=3, spread=30)
        yield self.wait(0.8, animation="attack")


@api.hookimpl
def torchfall_enemies() -> list[api.Enemy]:
    return [api.Enemy("creature", sprite="creature", health=24, speed=50, behaviour=spit)]


@api.hookimpl
def torchfall_weapons() -> list[api.Weapon]:
    return [
        api.Weapon(
            "sling",
            description="Throws two stones at once.",
            sprite="base:bow",
            sound="base:bow",
            projectile="base:pellet",
            count=2,
            spread=10,
            damage=7,
            cooldown=0.35,
        )
    ]


def rest(player: api.Player) -> bool:
    """Returning False refuses the use, so that no cooldown begins."""
    is_hurt = player.health < player.max_health
    player.heal(20)
    return is_hurt


@api.hookimpl
def torchfall_classes() -> list[api.HeroClass]:
    return [
        api.HeroClass(
            "wanderer",
            description="Travels light, and patches up on the way.",
            sprite="base:ranger",
            health=90,
            speed=90,
            weapons=("sling",),
            ability=api.Ability(
                name="Rest", description="Heals a little.", icon="base:heart", cooldown=20, use=rest
            ),
            components=(api.Light(radius=120, colour="#7c6840"),),
        )
    ]


def moat(layout: api.Layout) -> None:
    """An island with two bridges. Whatever is painted, the game keeps every door reachable."""
    x, y = layout.centre
    layout.paint("pit", api.rectangle(x - 6, y - 4, 13, 9))
    layout.paint("paving", api.rectangle(x - 4, y - 2, 9, 5))
    layout.paint("paving", api.rectangle(x - 6, y - 1, 13, 3))
    for column, row in layout.mirrored([(x - 4, y - 2)]):
        layout.place("base:brazier", column, row)


@api.hookimpl
def torchfall_room_generators() -> list[api.RoomGenerator]:
    return [api.RoomGenerator("moat", generate=moat, height=(19, 23))]
