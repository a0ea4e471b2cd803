"""Answers what Lua asks during a call: to read, set or call a member of one of our objects."""

import inspect
import logging
import typing
from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from torchfall import api
from torchfall.engine.behaviours import give_order
from torchfall.engine.state import Entity
from torchfall.errors import Mistake, ModLimitExceeded, ScriptError, unknown
from torchfall.lua import wire
from torchfall.lua.api_members import (
    IN_PYTHON_ONLY,
    Member,
    declaration_of,
    members_of,
    plugin_function,
    takes_an_author,
)
from torchfall.lua.borrowing import Borrowing
from torchfall.lua.functions import LuaFunction, Use
from torchfall.lua.game_table import CONSTANTS, DEFINERS, GameTable, plain_data
from torchfall.lua.references import ModEvent
from torchfall.lua.script_state import ScriptState
from torchfall.lua.values import read_arguments, reader
from torchfall.text import shortened
from torchfall.text_files import MistakeAt

printed = logging.getLogger("torchfall.mods")
printed.setLevel(logging.INFO)  # what a modder prints is meant to be seen
LONGEST_PRINT = 1000
EVENT_FIELDS = "player", "entity", "enemy", "target", "source", "killer", "amount"
SETTING = "on", "after", "every"
DECLARING = {*DEFINERS, "change"}


class LuaRequests:
    """The handlers of one mod's requests, a method for each of `SUBJECTS`."""

    def __init__(self, script: ScriptState, game: GameTable) -> None:
        self._script, self._game = script, game
        self._borrowing = Borrowing(script, game)

    def answer(self, subject: str, details: list[Any]) -> Sequence[object]:
        answer: Sequence[object] = getattr(self, f"_on_{subject}")(*details)
        return answer

    def _member(self, target: object, name: object) -> Member:
        """A target of None is `game`."""
        declared = declaration_of(target) if target is not None else api.Game
        members = members_of(declared) if target is not None else self._game.members()
        if isinstance(name, str) and name in members:
            return members[name]
        if isinstance(name, str) and name in IN_PYTHON_ONLY:
            raise Mistake(f"Lua has no `{name}` here: {IN_PYTHON_ONLY[name]}")
        assert declared
        mistake = unknown(f"{declared.__name__} field", str(name), members)
        if issubclass(declared, api.Event):
            raise Mistake(f"{mistake} (it has {', '.join(members)})")
        if isinstance(target, Entity) and name in EVENT_FIELDS:
            raise Mistake(f"an entity has no `{name}`; a definition's handler gets (entity, event)")
        if isinstance(target, Entity) and name in members_of(api.Player):
            raise Mistake(f"only a player has `{name}`, and this is none; ask `is_player` first")
        raise mistake

    def _on_nothing(self) -> Sequence[object]:
        """It only brings along the calls that Lua has queued."""
        return ()

    def _on_pages(self) -> Sequence[object]:
        return [self._script.runner.withheld_pages() if self._script.runner else {}]

    def _on_get(self, target: Any, name: Any) -> Sequence[object]:
        if isinstance(target, ModEvent) and name != "cancelled":
            return wire.LIVE, target.fields.get(name)
        member = self._member(target, name)
        if member.parameters is not None:
            return [wire.ORDER if member.hint is api.Order else wire.METHOD, name in DECLARING]
        if member.is_code:
            return wire.CONSTANT, self._borrowing.read(target, member)
        if name == "data":
            own = target.data.setdefault(self._game.data_key, {})
            return wire.CONSTANT, self._script.references.lasting(own)
        value = self._game.value(name) if target is None else getattr(target, name)
        return wire.CONSTANT if member.constant else wire.LIVE, value

    def _on_set(self, target: Any, name: Any, value: Any) -> Sequence[object]:
        if isinstance(target, ModEvent) and name != "cancelled":
            target.fields[reader(str)(name, "a field's name", self._game)] = plain_data(value)
            return ()
        member = self._member(target, name)
        if name == "data":
            raise Mistake("`data` cannot be replaced; set its fields instead")
        if isinstance(target, api.Damaged):
            raise Mistake("`damaged` comes after a hit; to change one, listen to `damage`")
        if not member.settable:
            raise Mistake(
                f"`{name}` can only be read. {member.help.splitlines()[0] if member.help else ''}"
            )
        checked = reader(member.hint)(value, name, self._game)
        setattr(self._game.world() if target is None else target, name, checked)
        return ()

    def _on_call(self, target: Any, name: str, *given: Any) -> Sequence[object]:
        member, arguments = self._member(target, name), list(given)
        if target is None and arguments and arguments[0] is self._game:
            del arguments[0]  # `game:on` means the same as `game.on`
        checked = read_arguments(member, arguments, self._game)
        for each in checked.values() if name in SETTING else ():
            if isinstance(each, LuaFunction):
                each.set_for(Use(name, getattr(target, "id", 0), checked.get("event")))
        if target is not None and takes_an_author(type(target), name):  # type: ignore[arg-type]
            checked["author"] = self._script.name
        result = (
            self._game.call(name, checked) if target is None else getattr(target, name)(**checked)
        )
        return result if typing.get_origin(member.hint) is tuple else [result]

    def _on_plugin(self, plugin: Any) -> Sequence[object]:
        return [list(self._game.lua_functions(reader(str)(plugin, "plugin's name", self._game)))]

    def _on_call_plugin(self, plugin: str, name: Any, *given: Any) -> Sequence[object]:
        if name not in (functions := self._game.lua_functions(plugin)):
            raise unknown(f"function of {plugin}:", str(name), functions)
        member = plugin_function(function := functions[name])
        arguments = read_arguments(member, list(given), self._game)
        if "game" in inspect.signature(function).parameters:
            arguments["game"] = self._game.world()
        result = function(**arguments)
        return result if typing.get_origin(member.hint) is tuple else [result]

    def _on_declare(self, line: str, name: str, *given: Any) -> Sequence[object]:
        """A call as the mod loads. Its line is kept, for faults that show only later."""
        self._game.line, self._game.is_defining = line, True
        try:
            return self._on_call(None, name, *given)
        except MistakeAt as mistake:
            if (where := self._script.source.field_line(line, mistake.keys)) == line:
                raise
            raise ScriptError(self._script.name, where, str(mistake)) from None
        finally:
            self._game.is_defining = False

    def _on_order(self, entity: Entity, name: str, *given: Any) -> Sequence[object]:
        """Says whether the entity now shows an animation, which its next order must end."""
        order: Any = self._on_call(entity, name, *given)[0]
        give_order(entity, order)
        return [bool(order.animation)]

    def _on_call_borrowed(self, number: int, *given: Any) -> Sequence[object]:
        return [self._borrowing.call(number, given)]

    def _on_step_borrowed(self, number: int, entity: Entity, reached: Any) -> Sequence[object]:
        return self._borrowing.step(number, entity, reached)

    def _on_drop_borrowed(self, entity: Entity) -> Sequence[object]:
        self._borrowing.drop(entity)
        return ()

    def _on_misspelt(self, constants: str, name: object) -> Sequence[object]:
        known = ", ".join(CONSTANTS[constants][0])
        raise Mistake(f"game.{constants} has no {shortened(name, 40)}, but {known}")

    def _on_fields(self, target: object) -> Sequence[object]:
        if not isinstance(target, Struct):
            raise Mistake("pairs cannot go through this; read its fields by name")
        code = (member for member in members_of(type(target)).values() if member.is_code)
        functions = {member.name: self._borrowing.read(target, member) for member in code}
        return [self._script.references.fields_of(target) | functions]

    def _on_describe(self, target: object) -> Sequence[object]:
        if isinstance(target, api.Content | Entity):
            return [target.id if isinstance(target, api.Content) else repr(target)]
        return [f"<{(declaration_of(target) or type(target)).__name__}>"]

    def _on_find(self, name: Any, patterns: Any) -> Sequence[object]:
        name = reader(str)(name, "require's argument", self._game)
        return self._script.source.module(name, reader(str)(patterns, "package.path", self._game))

    def _on_script(self, path: str) -> Sequence[object]:
        return [self._script.source.text_of(path)]

    def _on_print(self, text: str) -> Sequence[object]:
        budget, name = self._script.budget, self._script.name
        if not budget.lines_printed.take(budget.clock()):
            raise ModLimitExceeded(name, "it prints without end")
        if budget.lines_shown.take(budget.clock()):
            more = " [more than a line a tick is left out]" * (
                budget.lines_shown.left(budget.clock()) < 1
            )
            printed.info("[%s] %s%s", name, shortened(text, LONGEST_PRINT), more)
            self._script.shared.printed.append(shortened(text))
        return ()


SUBJECTS = frozenset(name[4:] for name in vars(LuaRequests) if name.startswith("_on_"))
"""What Lua may ask."""
