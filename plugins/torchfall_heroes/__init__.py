"""The classes of the built-in game. Each starts with its own type of damage."""

from torchfall.api import (
    Box,
    HeroClass,
    HitBox,
    Light,
    Manifest,
    Projectile,
    Prop,
    Unlock,
    hookimpl,
)
from torchfall_heroes import abilities, kits

# The hit box is smaller than the sprite, so that a near miss is a miss.
BODY = (HitBox(box=Box(8, 10, y=2)), Light(radius=120, colour="#7c6840", flicker=0.02))

CLASSES = (
    HeroClass(
        "knight", sprite="knight", description="Tough. Slashes, and shields friends from shots.",
        health=120, energy=60, dash_cooldown=0.7, weapons=("sword",), items=("potion",),
        ability=abilities.WHIRL, components=BODY, death_sound="death",
    ),
    HeroClass(
        "ranger", sprite="ranger", description="Nimble. Pierces, and marks foes for the party.",
        energy_refill=10, dash_cooldown=0.1, weapons=("bow", "dagger"),
        ability=abilities.VOLLEY, components=BODY, death_sound="death",
    ),
    HeroClass(
        "pyromancer", sprite="pyromancer", description="Frail, but sets whole crowds alight.",
        health=90, energy=130, energy_refill=13, dash_cooldown=0.5,
        weapons=("fire_staff",), items=("bomb",),
        ability=abilities.NOVA, components=BODY, death_sound="death",
    ),
    HeroClass(
        "cleric", sprite="cleric", description="Steady. Crushes, and keeps the party alive.",
        health=115, energy=80, dash_cooldown=0.7, weapons=("flail",), items=("whetstone",),
        ability=abilities.SANCTUARY, components=BODY, death_sound="death",
    ),
    HeroClass(
        "tinker", sprite="tinker", description="Shocks, and builds what powers the party.",
        energy=110, energy_refill=12, weapons=("arc_coil",), items=("caltrops",),
        ability=abilities.SENTRY, components=BODY, death_sound="death",
    ),
)  # fmt: skip


@hookimpl
def torchfall_manifest() -> Manifest:
    return Manifest(namespace="base", requires=("assets", "armoury"))


@hookimpl
def torchfall_classes() -> list[HeroClass]:
    return [*CLASSES]


@hookimpl
def torchfall_props() -> list[Prop]:
    return [*abilities.PROPS]


@hookimpl
def torchfall_projectiles() -> list[Projectile]:
    return [*abilities.SHOTS]


@hookimpl
def torchfall_unlocks() -> list[Unlock]:
    return [*kits.UNLOCKS]
