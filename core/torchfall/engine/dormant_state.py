"""What a run keeps of the things whose definitions are absent. `dormancy.py` moves them."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from torchfall import api
from torchfall.engine.entity_state import ComponentStates, EntityState

RECENT_TICKS = 180


class DormantEntity(NamedTuple):
    """An entity that is out of the world."""

    state: EntityState
    data: dict[Any, Any]


@dataclass
class DormantParts:
    """Of an entity that is itself awake."""

    components: ComponentStates = field(default_factory=dict)
    hero_class: str = ""
    states: dict[str, Any] = field(default_factory=dict)
    character: dict[str, Any] = field(default_factory=dict)
    """These two have the saved fields that no mechanic declares."""


@dataclass
class Dormant:
    """All that is dormant in one run, but for what mechanics keep themselves."""

    entities: dict[int, DormantEntity] = field(default_factory=dict)
    parts: defaultdict[int, DormantParts] = field(default_factory=lambda: defaultdict(DormantParts))
    tiles: dict[tuple[int, int, int], tuple[str, int]] = field(default_factory=dict)
    """By room, row and column: a tile's id, and the number of the one that stands in for it."""
    target: tuple[api.Objective, int] | None = None
    """An objective, and the dormant entity that it points at."""
    floor_plan: str = ""
    difficulty: str = ""
    since: int | None = None
    """The tick on which an entity last went dormant, unless an admin has said to go on."""

    def is_recent(self, tick: int) -> bool:
        return bool(self.entities) and self.since is not None and tick <= self.since + RECENT_TICKS

    def leave_floor(self, travellers: set[int]) -> None:
        """Only the entities that are attached to one of the `travellers` go on to the next."""
        left, self.entities, self.tiles = self.entities, {}, {}
        self.floor_plan, self.target = "", None
        while along := [id for id, each in left.items() if each.state.parent in travellers]:
            for id in along:
                self.entities[id] = left.pop(id)
                self.entities[id].state.room = 0
            travellers = set(along)
