"""This game's mechanics, one in each file. A new file here is a mechanic at once.

`engine/mechanics.py` says what a file declares, and `engine/state.py` has the `Hooks`.
"""

import importlib
import pkgutil

from torchfall.engine.mechanics import check_saved_names, mechanic_of
from torchfall.engine.state import Mechanic

FIRST = (
    "attacks",
    "abilities",
    "prompts",
    "slots",
    "relics",
    "turrets",
    "spawners",
    "strikes",
    "weakness",
)
"""Within each hook these go first, in this order, and then the others by name."""


def all_mechanics() -> tuple[Mechanic, ...]:
    names = dict.fromkeys([*FIRST, *sorted(each.name for each in pkgutil.iter_modules(__path__))])
    found = tuple(mechanic_of(importlib.import_module(f"{__name__}.{name}")) for name in names)
    check_saved_names(found)
    return found
