"""Carries out the calls that `runtime/queued.lua` has sent along with a message."""

from typing import Any

from torchfall import api
from torchfall.engine.state import Entity
from torchfall.errors import Mistake, ModLimitExceeded, ScriptError
from torchfall.lua.api_members import members_of
from torchfall.lua.game_table import GameTable
from torchfall.lua.replies import Garbled
from torchfall.lua.script_state import ScriptState
from torchfall.lua.values import reader

NAMES = {"shoot": 1, "effect": 2, "animate": 1}
"""By method, how many of its arguments are names."""


class QueuedCalls:
    """Those of one mod. What can still go wrong, such as a full table, is a fault at its line."""

    def __init__(self, script: ScriptState, game: GameTable) -> None:
        self._script, self._game = script, game
        self._ids: dict[tuple[str, str, str], list[str]] = {}
        self._edition = -1

    def _ids_of(self, method: str, *names: str) -> list[str]:
        parameters = (members_of(api.Entity)[method].parameters or ())[: NAMES[method]]
        return [
            reader(each.hint)(name, f"{method}'s {each.name}", self._game)
            for each, name in zip(parameters, names, strict=False)
        ]

    def carry_out(self, calls: list[Any]) -> None:
        """Raises `ModLimitExceeded` as the calls themselves do."""
        script = self._script
        if self._edition != script.shared.registry.edition:
            self._edition, self._ids = script.shared.registry.edition, {}
        for call in calls:
            try:
                method, key, where, first, second, *numbers = call
                entity, names = script.references.lookup(key), (method, first, second)
                if not (isinstance(entity, Entity) and isinstance(where, str)):
                    raise Garbled
                ids = self._ids.get(names) or self._ids.setdefault(names, self._ids_of(*names))
                if method == "shoot":
                    _shoot(entity, ids[0], script.name, *numbers)
                else:
                    getattr(entity, method)(*ids)
            except ModLimitExceeded:
                raise
            except Mistake as mistake:
                entity.world.faults.report(None, ScriptError(script.name, where, str(mistake)))
            except (TypeError, ValueError, LookupError):
                raise Garbled from None


def _shoot(
    entity: Any, projectile: str, author: str,
    angle: float, count: float, spread: float, speed: float, damage: float,
) -> None:  # fmt: skip
    entity.shoot(
        projectile, angle, count=count, spread=spread, author=author,
        speed=None if speed < 0 else speed, damage=None if damage < 0 else damage,
    )  # fmt: skip
