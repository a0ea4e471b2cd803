"""A mod's function, which the rest of the game calls as it would a plugin's."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Protocol

from torchfall import api
from torchfall.lua.references import LuaReferences


class LuaCaller(Protocol):
    """The part of `Script` through which functions and behaviours call into their mod."""

    name: str
    number: int
    references: LuaReferences

    @property
    def alive(self) -> bool: ...
    @property
    def runner(self) -> object: ...
    def call(self, job: str, *arguments: object) -> tuple[Any, Any]: ...
    def call_function(self, function: LuaFunction, arguments: Sequence[object]) -> Any: ...
    def replace_worker(self) -> None: ...


class LuaFunction:
    """A callable for one Lua function, which Lua keeps as long as any of these exists."""

    def __init__(self, script: LuaCaller, number: int, where: str, result: Any = object) -> None:
        self.script, self.number, self.result = script, number, result
        self.origin = script.name, where
        script.references.hold_function(number)

    def __del__(self) -> None:
        self.script.references.dropped_functions.append(self.number)

    def __eq__(self, other: object) -> bool:
        same = isinstance(other, LuaFunction) and other.script is self.script
        return same and hash(other) == hash(self)

    def __hash__(self) -> int:
        return self.number

    def __call__(self, *arguments: object) -> Any:
        return self.script.call_function(self, arguments)

    def giving(self, result: Any) -> LuaFunction:
        return LuaFunction(self.script, self.number, self.origin[1], result)

    @property
    def gone(self) -> bool:
        return not self.script.alive

    @property
    def runner(self) -> object:
        return self.script.runner if self.result == api.Script else None
