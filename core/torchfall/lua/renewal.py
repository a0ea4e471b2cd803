"""Carries the functions that a mod has handed to a run over to its next version, or names them.

The old runtime describes a function (`runtime/describing.lua`), and the new one makes it again from
its own text (`runtime/rebuilding.lua`). This passes the descriptions on, and bounds the work.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from msgpack import ExtType

from torchfall import api
from torchfall.engine.state import World
from torchfall.errors import Mistake, ModStopped
from torchfall.lua import limits, wire
from torchfall.lua.counterparts import counterparts
from torchfall.lua.functions import LuaFunction, Made
from torchfall.lua.game_table import GameTable
from torchfall.lua.script import Script

MOST_FUNCTIONS, MOST_BYTES, MOST_SECONDS = 4096, 8 << 20, 2.0
"""For one mod at one reload. The seconds are of CPU."""
MOST_ROUNDS, MOST_NAMED = 64, 6
REASONS = {
    "coroutine": "a coroutine",
    "deleted": "its code is gone",
    "foreign": "not written in the mod's files",
    "variable": "it uses a variable that it did not have",
    "large": "too much to copy",
    "ended": "the old version had stopped",
    "resumed": "left to `resumed`",
}


class _Lost(Exception):
    """A function cannot be carried over, for the reason in `args[0]`."""


class _Transfer:
    """From one version of a mod to the next."""

    def __init__(self, old: Script, new: Script) -> None:
        self.old, self.new = old, new
        self._files: set[str] = set()
        self._renewed: dict[int, LuaFunction] = {}
        self._bytes, self._seconds = 0, 0.0

    def _call(self, script: Script, job: str, *arguments: object) -> tuple[Any, Any]:
        if self._bytes > MOST_BYTES or self._seconds > MOST_SECONDS:
            raise _Lost("large")
        script.budget.renew()
        try:
            return script.call(job, *arguments, even_if_retired=True)
        except ModStopped:
            raise _Lost("ended") from None
        except Mistake:
            raise _Lost("foreign") from None
        finally:
            self._seconds += limits.SECONDS[0] - script.budget.seconds_left

    def _value(self, value: object) -> object:
        """Handles, and mentions of nodes, go as they are."""
        if isinstance(value, dict):
            return self.new.references.lasting(value)
        if isinstance(value, LuaFunction):
            return self.new.references.lend(self.old.references.borrowed(value.number))
        return ExtType(wire.GAME, b"") if isinstance(value, GameTable) else value

    def _counterparts(self, path: str) -> dict[int, int]:
        """As Lua counts them."""
        before, after = (
            (script.source.text_of(path) or "", self._call(script, "spans", path)[0])
            for script in (self.old, self.new)
        )
        return {old + 1: new + 1 for old, new in counterparts(*before, *after).items()}

    def _rebuild(self, number: int, wanted: int | None) -> tuple[Any, Any]:
        if (described := self._call(self.old, "describe", number, wanted)[0]) is None:
            self._bytes += MOST_BYTES // 8
            raise _Lost("large")
        self._bytes, nodes = self._bytes + described["bytes"], described["nodes"]
        paths = {each.get("path") for node in nodes for each in (node, node.get("route", {}))}
        files = {path: self._counterparts(path) for path in paths - self._files - {None}}
        self._files.update(files)
        for node in (node for node in nodes if "values" in node):
            node["values"] = list(map(self._value, node["values"]))
        return self._call(self.new, "rebuild", self._value(described["root"][0]), nodes, files)

    def function(self, number: int) -> LuaFunction:
        if number in self._renewed:
            return self._renewed[number]
        wanted = None
        for _ in range(MOST_ROUNDS if len(self._renewed) < MOST_FUNCTIONS else 0):
            function, trouble = self._rebuild(number, wanted)
            if isinstance(function, LuaFunction):
                return self._renewed.setdefault(number, function)
            if not (wanted := trouble.get("wanted")):
                raise _Lost(trouble["reason"])
        raise _Lost("large")


class Renewal:
    """One reload of a run. `before` and `after` have the scripts by their mods' names."""

    def __init__(self, world: World, before: Mapping[str, Script], after: Mapping[str, Script]):
        self._world, self._before, self._after = world, before, after
        self._transfers: dict[str, _Transfer] = {}
        self._lost: dict[str, dict[str, str]] = {}
        self._carried: dict[object, LuaFunction] = {}

    def _hears_resumed(self, script: Script) -> bool:
        handlers = self._world.bus.listeners.by_event.get(api.Resumed, ())
        return any(getattr(handler, "script", None) is script for handler in handlers)

    def _carry(self, function: LuaFunction, old: Script, new: Script | None) -> LuaFunction:
        if new is None or not old.can_answer:
            raise _Lost("ended")
        if function.use and self._hears_resumed(new):
            raise _Lost("resumed")
        transfer = self._transfers.setdefault(new.name, _Transfer(old, new))
        renewed = transfer.function(function.number).giving(function.result)
        renewed.made, renewed.use = function.made, function.use
        renewed.is_provisional = renewed.may_be_set_again
        first = self._carried.setdefault((new.name, renewed.identity), renewed)
        if first is not renewed and renewed.made is Made.IN_THE_RUN:
            first.is_provisional = renewed.is_provisional = False  # the mod means to have several
        return renewed

    def renew(self, function: Callable[..., Any]) -> Callable[..., Any] | None:
        """What takes the place of a function whose version is gone."""
        if not isinstance(function, LuaFunction) or function.is_superseded:
            return None
        name = function.script.name
        old, new = self._before.get(name), self._after.get(name)
        if old is None or old is not function.script or not (new or old.fault):
            return None
        if function.use and function.made is Made.AT_THE_START:
            return None
        try:
            return self._carry(function, old, new)
        except _Lost as lost:
            reason, where = lost.args[0], function.origin[1]
            starts_again = function.made is not Made.IN_THE_RUN and (
                not where or reason in ("coroutine", "resumed")
            )
            if not starts_again:
                self._lost.setdefault(name, {}).setdefault(where or "a function", reason)
            return None

    def finish(self) -> Iterator[tuple[bool, str]]:
        """For each mod that has lost something, whether that is a loss to warn of, and a line."""
        for transfer in self._transfers.values():
            transfer.new.budget.forget_loading()
            self._world.faults.call(transfer.new.call, "rebuilt")
        for name, lost in self._lost.items():
            places: dict[str, list[str]] = {}
            for where, reason in list(lost.items())[:MOST_NAMED]:
                places.setdefault(reason, []).append(where)
            named = "; ".join(f"{', '.join(each)} ({REASONS[why]})" for why, each in places.items())
            more = f"; and {len(lost) - MOST_NAMED} more" * (len(lost) > MOST_NAMED)
            line = f"{name}: set during the run, and not carried over: {named}{more}."
            yield set(lost.values()) != {"resumed"}, line
