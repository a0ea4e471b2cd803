"""The classes of the built-in game."""

from torchfall.api import (
    Ability,
    Box,
    HeroClass,
    HitBox,
    Light,
    Manifest,
    Player,
    hookimpl,
)

# The hit box is smaller than the sprite, so that a near miss is a miss.
BODY = (HitBox(box=Box(8, 10, y=2)), Light(radius=120, colour="#7c6840", flicker=0.02))
WHIRL_RADIUS, NOVA_RADIUS = 40, 54


def whirl(player: Player) -> None:
    player.effect("base:whirl", "base:whirl", shake=2)
    player.room.clear_shots(player.x, player.y, WHIRL_RADIUS + 12)
    player.room.blast(player.x, player.y, WHIRL_RADIUS, 20, "slash", source=player, knockback=260)


def volley(player: Player) -> None:
    player.effect(sound="base:crossbow", shake=1)
    player.shoot("base:quarrel", player.facing, count=7, spread=42, damage=9)
    player.push(player.facing + 180, 160)


def nova(player: Player) -> None:
    player.effect("base:flame_ring", "base:nova", shake=3)
    player.room.blast(
        player.x, player.y, NOVA_RADIUS, 14, "fire", source=player, status="base:burning"
    )


@hookimpl
def torchfall_manifest() -> Manifest:
    return Manifest(namespace="base", requires=("assets", "armoury"))


@hookimpl
def torchfall_classes() -> list[HeroClass]:
    return [
        HeroClass(
            "knight",
            description="Tough, and at his best in the thick of it.",
            sprite="knight",
            health=120,
            energy=60,
            dash_cooldown=0.7,
            weapons=("sword",),
            items=("potion",),
            ability=Ability(
                name="Whirl",
                description="Cuts all around, and shots out of the air.",
                icon="ability_whirl",
                cooldown=5,
                use=whirl,
            ),
            components=BODY,
            death_sound="death",
        ),
        HeroClass(
            "ranger",
            description="Dashes again and again, and fights from afar.",
            sprite="ranger",
            energy_refill=10,
            dash_cooldown=0.1,
            weapons=("bow", "dagger"),
            ability=Ability(
                name="Volley",
                description="Leaps back behind a fan of piercing quarrels.",
                icon="ability_volley",
                cooldown=6,
                use=volley,
            ),
            components=BODY,
            death_sound="death",
        ),
        HeroClass(
            "pyromancer",
            description="Frail, but he sets whole crowds alight.",
            sprite="pyromancer",
            health=85,
            energy=130,
            energy_refill=13,
            dash_cooldown=0.5,
            weapons=("fire_staff",),
            items=("bomb",),
            ability=Ability(
                name="Nova",
                description="A ring of fire that leaves foes burning.",
                icon="ability_nova",
                cooldown=7,
                use=nova,
            ),
            components=BODY,
            death_sound="death",
        ),
    ]
