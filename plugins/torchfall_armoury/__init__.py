"""The weapons and items of the built-in game."""

from torchfall.api import Item, Manifest, Projectile, Prop, StatusEffect, Weapon, hookimpl
from torchfall_armoury import items, statuses, weapons


@hookimpl
def torchfall_manifest() -> Manifest:
    return Manifest(namespace="base", requires=("assets",))


@hookimpl
def torchfall_weapons() -> list[Weapon]:
    return [*weapons.MELEE, *weapons.RANGED]


@hookimpl
def torchfall_projectiles() -> list[Projectile]:
    return [*weapons.PROJECTILES]


@hookimpl
def torchfall_items() -> list[Item]:
    return [*items.ITEMS]


@hookimpl
def torchfall_status_effects() -> list[StatusEffect]:
    return [*statuses.STATUSES]


@hookimpl
def torchfall_props() -> list[Prop]:
    return [items.LIT_BOMB, *statuses.PROPS]
