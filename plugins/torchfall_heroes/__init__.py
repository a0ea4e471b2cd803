"""The classes of the built-in game: a file for each, with its ability and its passive."""

from torchfall.api import (
    HeroClass,
    HudWidget,
    Manifest,
    Projectile,
    Prop,
    StatusEffect,
    Unlock,
    hookimpl,
    joined,
    tr,
)
from torchfall_heroes import (
    alchemist,
    cleric,
    duelist,
    gravecaller,
    kits,
    knight,
    pyromancer,
    ranger,
    tinker,
)

CLASSES = (
    knight.CLASS,
    ranger.CLASS,
    pyromancer.CLASS,
    cleric.CLASS,
    tinker.CLASS,
    gravecaller.CLASS,
    alchemist.CLASS,
    duelist.CLASS,
)


@hookimpl
def torchfall_manifest() -> Manifest:
    return Manifest(namespace="base", requires=("assets", "armoury"))


@hookimpl
def torchfall_classes() -> list[HeroClass]:
    return [*CLASSES]


@hookimpl
def torchfall_props() -> list[Prop]:
    return [
        cleric.SANCTUARY,
        tinker.SENTRY,
        *gravecaller.PROPS,
        *alchemist.FLASKS,
        *alchemist.SPILLS,
        *duelist.PROPS,
    ]


@hookimpl
def torchfall_projectiles() -> list[Projectile]:
    return [ranger.MARKING_ARROW, tinker.SENTRY_SHOT]


@hookimpl
def torchfall_status_effects() -> list[StatusEffect]:
    return [gravecaller.HAUNTED, *duelist.STATUSES]


@hookimpl
def torchfall_hud_widgets() -> list[HudWidget]:
    return [tinker.DYNAMO_BAR, gravecaller.SOULS_BAR, alchemist.BREW_LINE]


@hookimpl
def torchfall_unlocks() -> list[Unlock]:
    earned = [
        Unlock(
            hero.unlock,
            name=f"The {hero.id.title()}",
            description=joined(" ", (tr("A class to play."), tr(hero.description))),
            icon=hero.ability.icon if hero.ability else "",
            price=0,
        )
        for hero in CLASSES
        if hero.unlock
    ]
    return [*kits.UNLOCKS, *earned]
