"""`api.Holding`."""

from collections.abc import Sequence
from typing import Any

from torchfall import api
from torchfall.engine.influences import refresh
from torchfall.engine.numbers import number
from torchfall.errors import Mistake
from torchfall.rules.holdings import Held, number_of
from torchfall.rules.slots import HELD_DATA, Copy, Slots, data_of

HIGHEST_LEVEL, MOST_BRANCHES = 99, 98


class HoldingHandle(api.Holding):
    """What a player holds, with the API's methods. Once that is gone, writing changes nothing."""

    def __init__(self, held: Held) -> None:
        self._held = held

    def _copy(self) -> Copy:
        if self._held.copy is None:
            raise Mistake(f"{self.definition.id} is no weapon or item, and so has no level")
        return self._held.copy

    @property
    def definition(self) -> api.Content:
        return self._held.definition

    @property
    def copies(self) -> int:
        return self._held.copies

    @property
    def level(self) -> int:
        return self._held.copy.level if self._held.copy else 1

    @level.setter
    def level(self, value: int) -> None:
        self._copy().level = int(number(value, "level", 1, HIGHEST_LEVEL))
        refresh(self._held.player)

    @property
    def data(self) -> dict[str, Any]:  # type: ignore[override]
        player, copy = self._held.player, self._held.copy
        if copy is None:
            tables: dict[str, dict[str, Any]] = player.data.setdefault(HELD_DATA, {})
            return tables.setdefault(self.definition.id, {})
        is_carried = any(each is copy for each in Slots.of(player).copies)
        return data_of(player, copy) if is_carried else {}

    @property
    def branches(self) -> Sequence[str]:
        return tuple(self._held.copy.branches) if self._held.copy else ()

    def number(self, name: str) -> float:
        return number_of(self.definition, name, self.copies)

    def add_branch(self, branch: str) -> None:
        if len(self.branches) == MOST_BRANCHES:
            raise Mistake(f"a weapon may have {MOST_BRANCHES} branches")
        self._copy().branches.append(self._held.player.world.registry["branches"][branch].id)
        refresh(self._held.player)
