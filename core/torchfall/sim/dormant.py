"""What a run keeps of the things whose definitions are absent. `dormancy.py` moves them."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from torchfall import api
from torchfall.sim.entity_state import ComponentStates, EntityState, StatusState


class DormantEntity(NamedTuple):
    state: EntityState
    data: dict[Any, Any]


@dataclass
class DormantParts:
    """Of an entity that is itself awake."""

    components: ComponentStates = field(default_factory=dict)
    statuses: list[StatusState] = field(default_factory=list)
    gear: list[tuple[int, str]] = field(default_factory=list)
    hero_class: str = ""

    def names(self) -> list[str]:
        ids = [*(each.id for each in self.statuses), *(id for _, id in self.gear)]
        return [*ids, *self.components, *filter(None, [self.hero_class])]


@dataclass
class Dormant:
    entities: dict[int, DormantEntity] = field(default_factory=dict)
    parts: defaultdict[int, DormantParts] = field(default_factory=lambda: defaultdict(DormantParts))
    tiles: dict[tuple[int, int, int], tuple[str, int]] = field(default_factory=dict)
    """By room, row and column: a tile's id, and the number of the one that stands in for it."""
    target: tuple[api.Objective, int] | None = None
    """An objective, and the dormant entity that it points at."""
    floor_plan: str = ""
    difficulty: str = ""

    def names(self) -> set[str]:
        """Ids, and the names of components."""
        names = {each.state.thing for each in self.entities.values()}
        names.update(name for parts in self.parts.values() for name in parts.names())
        names.update(id for id, _ in self.tiles.values())
        return (names | {self.floor_plan, self.difficulty}) - {""}

    def leave_floor(self, travellers: set[int]) -> None:
        """Only the entities that are attached to one of the `travellers` go on to the next."""
        left, self.entities, self.tiles = self.entities, {}, {}
        self.floor_plan, self.target = "", None
        while along := [id for id, each in left.items() if each.state.parent in travellers]:
            for id in along:
                self.entities[id] = left.pop(id)
                self.entities[id].state.room = 0
            travellers = set(along)
