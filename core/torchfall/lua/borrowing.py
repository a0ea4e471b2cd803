"""Lets a mod read a definition's functions, and call those that are written in Python.

Lua has a function of its own for each (`runtime/borrowed.lua`). Given to a definition or to
`behave`, that stands for the original again, which then runs with no Lua between.
"""

import typing
from collections.abc import Callable
from random import Random
from typing import Any

from torchfall import api
from torchfall.engine import behaviours
from torchfall.engine.state import Entity, RunningBehaviour
from torchfall.errors import Mistake
from torchfall.lua.api_members import Member, unwrapped
from torchfall.lua.functions import LuaFunction
from torchfall.lua.game_table import GameTable
from torchfall.lua.references import Borrowed
from torchfall.lua.script_state import ScriptState
from torchfall.lua.values import reader
from torchfall.text import snake_case


def _as_usual(self: api.Entity) -> api.Script:
    """What an enemy with no behaviour of its own does."""
    if self.get(api.PathFollower):
        return (yield from behaviours.follow_path(self))
    while True:
        yield self.chase()


def _signature(hint: Any) -> tuple[tuple[Any, ...], Any]:
    """The parameters and the result of a field that holds a function, or perhaps none."""
    kind = unwrapped(hint)[0]
    kind = kind if typing.get_origin(kind) is Callable else typing.get_args(kind)[0]
    parameters, result = typing.get_args(kind)
    return tuple(api.Component if each is Any else each for each in parameters), result


class Borrowing:
    """One mod's use of the functions in definitions."""

    def __init__(self, script: ScriptState, game: GameTable) -> None:
        self._script, self._game = script, game

    def read(self, target: object, member: Member) -> object:
        """The value for Lua of a field that holds a function, or handlers by event."""
        value, name = getattr(target, member.name), member.name
        what = f"the {name} of {getattr(target, 'id', None) or snake_case(type(target).__name__)}"
        if isinstance(value, dict):
            names = self._script.shared.event_names()
            return {
                names[event]: self._lend(handler, (api.Entity, event), object, what)
                for event, handler in value.items()
                if event in names
            }
        if value is None and name == "behaviour" and isinstance(target, api.Actor):
            moves = isinstance(target, api.Enemy) or target.get(api.PathFollower)
            value = _as_usual if moves else None
        return value and self._lend(value, *_signature(member.hint), what)

    def _lend(
        self, function: Callable[..., Any], parameters: tuple[Any, ...], result: Any, what: str
    ) -> object:
        references = self._script.references
        if isinstance(function, LuaFunction) and function.script.references is references:
            return references.own_function(function.number)
        return references.lend(Borrowed(function, parameters, result, what))

    def _callable(self, number: int) -> Borrowed:
        borrowed = self._script.references.borrowed(number)
        if isinstance(borrowed.function, LuaFunction):
            raise Mistake(
                f"{borrowed.what} is a function of the mod {borrowed.function.script.name}, and"
                " one mod cannot call another's: pass it on as it is, or talk by events"
            )
        return borrowed

    def _argument(self, hint: Any, value: object, what: str) -> object:
        if hint is api.Game:
            return self._game.world()
        if hint is Random:
            # As it was before Lua drew its seed, so a wrapped plan gives the floor that it would.
            dice = self._script.references.dice = self._script.references.dice or Random(0)
            return dice
        return reader(hint)(value, what, self._game)

    def call(self, number: int, given: tuple[Any, ...]) -> object:
        function, parameters, _, what = self._callable(number)
        padded = zip(parameters, (*given, *[None] * len(parameters)), strict=False)
        arguments = [
            self._argument(hint, value, f"argument {place} of {what}")
            for place, (hint, value) in enumerate(padded, 1)
        ]
        if parameters == (api.Game,) and self._is_a_setup(function):
            # Its handlers are a plugin's, and so outlast the reload that has brought it here again.
            if function in (done := self._game.world().bus.setups_done):
                return None
            done.append(function)
        result = function(*arguments)
        if isinstance(result, list | tuple):
            fields_of = self._script.references.fields_of
            return [fields_of(each) if isinstance(each, api.RoomPlan) else each for each in result]
        return result

    def _is_a_setup(self, function: object) -> bool:
        return any(mode.setup is function for mode in self._script.shared.base.all(api.Mode))

    def _running(self, entity: Entity) -> RunningBehaviour | None:
        running = entity.world.behaviours.running.get(entity.id)
        return running if running and running.runner is self._script.runner else None

    def step(self, number: int, entity: Entity, reached: bool | None) -> tuple[bool, object]:
        """Take a borrowed behaviour to its next order. With no `reached`, it begins.

        Gives whether it has ended; and then its result, or else whether it shows an animation.
        Lua cannot go on while one runs, but to drop it, so an entity has one at a time.
        """
        if (running := self._running(entity)) is None:
            return False, False
        if reached is None:
            running.script = self._callable(number).function(entity)
        if (script := running.script) is None:
            return True, None
        bus, actor = entity.world.bus, entity.world.bus.actor
        bus.actor = entity.answerable.row.id
        try:
            order = next(script) if reached is None else script.send(reached)
        except StopIteration as end:
            running.script = None
            return True, end.value if isinstance(end.value, bool) else None
        finally:
            bus.actor = actor
        if self._running(entity) is not running:
            return False, False
        behaviours.give_order(entity, order)
        return False, bool(order.animation)

    def drop(self, entity: Entity) -> None:
        """An interrupt has broken in. What the behaviour does in a `finally` is done now."""
        if running := self._running(entity):
            running.script = None
