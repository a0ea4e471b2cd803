"""Reads the files of `rules/` as mechanics, and gives a mode those that it uses.

A file takes part through functions that are named as the fields of `Hooks`, keeps its state in
subclasses of `MechanicState`, and sets `OPTIONAL` if a mode may do without it.
"""

import dataclasses
from collections import Counter
from collections.abc import Iterable
from types import ModuleType

from torchfall import api
from torchfall.engine.entity_state import EntityState
from torchfall.engine.marks import SAVED, marked
from torchfall.engine.state import Hooks, Mechanic, MechanicState, Player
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
    states = (
        each for each in own.values() if isinstance(each, type) and issubclass(each, MechanicState)
    )
    name = module.__name__.rpartition(".")[2]
    return Mechanic(name, hooks, tuple(states), getattr(module, "OPTIONAL", False))


def check_saved_names(mechanics: Iterable[Mechanic]) -> None:
    """A save has the fields of all mechanics side by side, with the entity's own."""
    names = [name for each in mechanics for kind in each.states for name in marked(kind, SAVED)]
    names += [*marked(Player, SAVED), *EntityState.__struct_fields__]
    if twice := [name for name, count in Counter(names).items() if count > 1]:
        raise TypeError(f"two saved fields are called {twice[0]!r}")


def hooks_of(mechanics: Iterable[Mechanic], mode: api.Mode | None = None) -> Hooks:
    hooks, left_out = Hooks(), mode.without_mechanics if mode else ()
    for mechanic in mechanics:
        if not (mechanic.is_optional and mechanic.name in left_out):
            for name, function in mechanic.hooks.items():
                getattr(hooks, name).append(function)
    return hooks
