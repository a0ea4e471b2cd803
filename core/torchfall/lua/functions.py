"""A mod's function, which the rest of the game calls as it would a plugin's.

Each knows when it was handed over, so that a reload neither loses a handler nor doubles one.
"""

from __future__ import annotations

import enum
from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol, cast

from torchfall import api
from torchfall.lua.references import LuaReferences

MOST_SET_AGAIN = 4096


class Made(enum.Enum):
    """When a mod has handed a function to the game."""

    AT_THE_START = enum.auto()
    """By its file or its mode's `setup`, which do so again after a reload."""
    BY_WHAT_RESTARTS = enum.auto()
    """By a behaviour, a handler of `reloaded`, or a single timer that one of these has set, or
    the start. They may do so again."""
    IN_THE_RUN = enum.auto()


class Use(NamedTuple):
    """What a handler or a timer was set for."""

    method: str
    entity: int
    event: type | None


class LuaCaller(Protocol):
    """The part of `Script` through which functions and behaviours call into their mod."""

    name: str
    number: int
    references: LuaReferences
    set_again: set[object]

    @property
    def alive(self) -> bool: ...
    @property
    def runner(self) -> object: ...
    def call(self, job: str, *arguments: object) -> tuple[Any, Any]: ...
    def call_function(self, function: LuaFunction, arguments: Sequence[object]) -> Any: ...
    def replace_worker(self) -> None: ...


class LuaFunction:
    """A callable for one Lua function, which Lua keeps as long as any of these exists."""

    def __init__(self, script: LuaCaller, number: int, where: str, captures: str) -> None:
        """`captures` is `+` with variables of its own or else `-`, then the entities in them."""
        self.script, self.number, self.captures = script, number, captures
        self.origin = script.name, where
        self.result: Any = object
        self.made, self.use = Made.IN_THE_RUN, cast("Use | None", None)
        self.is_provisional = False
        """It comes from an older version, and gives way if this one sets the same."""
        script.references.hold_function(number)

    def __del__(self) -> None:
        self.script.references.dropped_functions.append(self.number)

    def __eq__(self, other: object) -> bool:
        same = isinstance(other, LuaFunction) and other.script is self.script
        return same and hash(other) == hash(self)

    def __hash__(self) -> int:
        return self.number

    def __call__(self, *arguments: object) -> Any:
        if self.is_provisional and self.is_superseded:
            return None
        return self.script.call_function(self, arguments)

    def giving(self, result: Any) -> LuaFunction:
        copy = LuaFunction(self.script, self.number, self.origin[1], self.captures)
        copy.result, copy.made, copy.is_provisional = result, self.made, self.is_provisional
        return copy

    def set_for(self, use: Use) -> None:
        self.use = use
        has_room = len(self.script.set_again) < MOST_SET_AGAIN
        if has_room and self.may_be_set_again and not self.is_provisional:
            self.script.set_again.add(self.identity)

    @property
    def identity(self) -> object:
        """Alike for the same code, set in the same way, about the same entities."""
        return self.use, self.origin[1], self.captures[1:]

    @property
    def may_be_set_again(self) -> bool:
        """Also what is set once behind a flag, since a reload resets the flag."""
        if self.use is None:
            return False
        lasts = self.use.method != "after"
        return self.made is not Made.IN_THE_RUN or (lasts and self.captures == "-")

    @property
    def is_superseded(self) -> bool:
        return self.is_provisional and self.identity in self.script.set_again

    @property
    def gone(self) -> bool:
        return not self.script.alive or self.is_superseded

    @property
    def runner(self) -> object:
        return self.script.runner if self.result == api.Script else None
