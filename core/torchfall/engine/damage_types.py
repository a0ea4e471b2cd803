"""Numbers the words that say what type a hit's damage is of."""

from torchfall.engine.state import World
from torchfall.errors import Mistake, ModLimitExceeded
from torchfall.kernels.tables import NOBODY

MOST_TYPES, MOST_OF_A_MOD = 1024, 128


def type_number(world: World, name: str, author: str = "") -> int:
    types = world.hits.types
    if name and name not in types:
        world.hits.types_by_author[author] += 1
        if author and world.hits.types_by_author[author] > MOST_OF_A_MOD:
            raise ModLimitExceeded(author, f"it has used more than {MOST_OF_A_MOD} damage types")
        if len(types) == MOST_TYPES:
            raise Mistake(f"there can be at most {MOST_TYPES} damage types")
        types.append(name)
    return types.index(name) if name else NOBODY
