"""The relics of the built-in game, by family, with their synergies and the reactions of statuses.

Each file has a tuple `CONTENT` of all that it defines.
"""

import importlib
import pkgutil
from typing import TypeVar

from torchfall import api
from torchfall.api import hookimpl

_Kind = TypeVar("_Kind", bound=api.Content)


def _all(kind: type[_Kind]) -> list[_Kind]:
    names = sorted(each.name for each in pkgutil.iter_modules(__path__))
    modules = (importlib.import_module(f"{__name__}.{name}") for name in names)
    every = (each for module in modules for each in getattr(module, "CONTENT", ()))
    return [each for each in every if isinstance(each, kind)]


@hookimpl
def torchfall_manifest() -> api.Manifest:
    return api.Manifest(namespace="base", requires=("assets", "armoury"))


@hookimpl
def torchfall_relics() -> list[api.Relic]:
    return _all(api.Relic)


@hookimpl
def torchfall_synergies() -> list[api.Synergy]:
    return _all(api.Synergy)


@hookimpl
def torchfall_reactions() -> list[api.Reaction]:
    return _all(api.Reaction)


@hookimpl
def torchfall_stats() -> list[api.Stat]:
    return _all(api.Stat)


@hookimpl
def torchfall_status_effects() -> list[api.StatusEffect]:
    return _all(api.StatusEffect)


@hookimpl
def torchfall_props() -> list[api.Prop]:
    return _all(api.Prop)


@hookimpl
def torchfall_projectiles() -> list[api.Projectile]:
    return _all(api.Projectile)


@hookimpl
def torchfall_unlocks() -> list[api.Unlock]:
    """Achievements give them."""
    return [
        api.Unlock(
            each.unlock,
            name=each.name,
            icon=each.sprite,
            price=0,
            description="This relic joins those that you are offered.",
        )
        for each in _all(api.Relic)
        if each.unlock
    ]
