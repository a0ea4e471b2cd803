"""The weapons and items of the built-in game."""

from torchfall.api import (
    Branch,
    Item,
    Manifest,
    Projectile,
    Prop,
    StatusEffect,
    Unlock,
    Weapon,
    hookimpl,
)
from torchfall_armoury import (
    arcane,
    branches,
    brawling,
    charms,
    contraptions,
    items,
    melee,
    ranged,
    rites,
    statuses,
    unlocks,
)


@hookimpl
def torchfall_manifest() -> Manifest:
    return Manifest(namespace="base", requires=("assets",))


@hookimpl
def torchfall_weapons() -> list[Weapon]:
    return [
        *melee.WEAPONS,
        *ranged.WEAPONS,
        *arcane.WEAPONS,
        *brawling.WEAPONS,
        *contraptions.WEAPONS,
        *rites.WEAPONS,
    ]


@hookimpl
def torchfall_branches() -> list[Branch]:
    return [*branches.BRANCHES]


@hookimpl
def torchfall_projectiles() -> list[Projectile]:
    return [*melee.SHOTS, *ranged.SHOTS, *arcane.SHOTS, *charms.SHOTS, *contraptions.SHOTS]


@hookimpl
def torchfall_items() -> list[Item]:
    return [*items.ITEMS, *charms.ITEMS]


@hookimpl
def torchfall_status_effects() -> list[StatusEffect]:
    return [*statuses.STATUSES, brawling.MOONLIT, rites.PINNED]


@hookimpl
def torchfall_props() -> list[Prop]:
    return [*items.PROPS, ranged.GRENADE, *statuses.PROPS, contraptions.THUNDERHEAD, *rites.PROPS]


@hookimpl
def torchfall_unlocks() -> list[Unlock]:
    return [*unlocks.UNLOCKS]
