"""Reads the files of `rules/` as mechanics, and gives a mode those that it uses.

A file takes part through functions that are named as the fields of `Hooks`, keeps its state in
subclasses of `State`, and sets `OPTIONAL` if a mode may do without it.
"""

import dataclasses
from collections.abc import Iterable
from types import ModuleType

from torchfall import api
from torchfall.engine.state import Hooks, Mechanic, State
from torchfall.errors import unknown

HOOKS = [each.name for each in dataclasses.fields(Hooks)]


def mechanic_of(module: ModuleType) -> Mechanic:
    own = {
        name: each
        for name, each in vars(module).items()
        if getattr(each, "__module__", "") == module.__name__
    }
    hooks = {name: each for name, each in own.items() if name.startswith("on_")}
    for name in hooks.keys() - HOOKS:
        raise unknown(f"hook in {module.__name__}:", name, HOOKS)
    states = (each for each in own.values() if isinstance(each, type) and issubclass(each, State))
    name = module.__name__.rpartition(".")[2]
    return Mechanic(name, hooks, tuple(states), getattr(module, "OPTIONAL", False))


def hooks_of(mechanics: Iterable[Mechanic], mode: api.Mode | None = None) -> Hooks:
    hooks, left_out = Hooks(), mode.without_mechanics if mode else ()
    for mechanic in mechanics:
        if not (mechanic.is_optional and mechanic.name in left_out):
            for name, function in mechanic.hooks.items():
                getattr(hooks, name).append(function)
    return hooks
