"""The whole Lua API as data, from which the stubs and the reference are written."""

import enum
import inspect
import types
import typing
from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from msgspec import Struct

from torchfall import api
from torchfall.api.fields import LARGEST
from torchfall.content.registry import KINDS, Registry
from torchfall.lua import api_members
from torchfall.lua.api_members import REQUIRED, Member, Parameter, unwrapped
from torchfall.lua.game_table import DEFINERS, IN_LUA
from torchfall.text import snake_case
from torchfall.tools.mod_tests import Bench, TestGameTable

_Tree = Callable[[api.Entity], bool | None]
_Body = Callable[[], object]
_Test = Callable[[api.Entity], bool]


def _in_lua(name: str, result: Any, text: str | None, /, **parameters: Any) -> Member:
    listed = (
        Parameter(n.replace("nodes", "..."), h, REQUIRED, False) for n, h in parameters.items()
    )
    return Member(name, result, text or "", tuple(listed))


WRITTEN_IN_LUA = (
    _in_lua("plugin", Any, "The functions that a Python plugin offers to mods.", name=str),
    _in_lua("start", None, "Run a function that can `game.wait`, from next tick on.", body=_Body),
    _in_lua("wait", None, "Sleep, in a behaviour or in `game.start`'s function.", seconds=float),
    _in_lua("sequence", _Tree, api.sequence.__doc__, nodes=_Tree),
    _in_lua("selector", _Tree, api.selector.__doc__, nodes=_Tree),
    _in_lua("condition", _Tree, api.condition.__doc__, test=_Test),
    _in_lua("interrupt", _Tree, api.interrupt.__doc__, test=_Test, node=_Tree),
    _in_lua("forever", _Tree, api.forever.__doc__, node=_Tree),
)
assert tuple(member.name for member in WRITTEN_IN_LUA) == IN_LUA
_SCALARS = {
    int: "integer",
    float: "number",
    str: "string",
    bool: "boolean",
    dict: "table<string, integer>",
}


class Ui:
    """Its functions make widgets. What a table has without a name is its text, or its children."""


class LuaClass(NamedTuple):
    """A class as Lua sees it, with the members that it does not inherit."""

    name: str
    parent: str
    help: str
    members: list[Member]


def table_name(struct: type) -> str:
    """What the table is called that a mod writes for a struct."""
    return f"{struct.__name__.removesuffix('Fields')}Fields"


def prose(text: str | None) -> str:
    """A docstring on one line, in Lua's words."""
    words = " ".join(inspect.cleandoc(text or "").split())
    return words.replace("False", "false").replace("True", "true").replace("None", "nil")


def bounds(hint: Any) -> str:
    inner = [unwrapped(each)[1] for each in (hint, *typing.get_args(unwrapped(hint)[0]))]
    if examples := [each for notes in inner for note in notes for each in note.examples or ()]:
        return f"Such as {', '.join(f'`{each}`' for each in examples)}."
    note = next((note for note in unwrapped(hint)[1] if note.ge is not None), None)
    if note is None:
        return ""
    is_open = note.le is None or note.le >= LARGEST
    return f"At least {note.ge:g}." if is_open else f"{note.ge:g} to {note.le:g}."


def literal(value: Any) -> str:
    """A default as Lua would write it, or nothing if that says nothing."""
    if isinstance(value, bool):
        return "true" * value
    if isinstance(value, int | float):
        return f"{value:.10g}"
    if isinstance(value, tuple) and value:
        return "{ " + ", ".join(map(literal, value)) + " }"
    return f'"{value}"' if isinstance(value, str) and value else ""


class Outline:
    """The functions, classes and tables of the Lua API, with their types as LuaLS writes them."""

    def __init__(self, registry: Registry) -> None:
        self.registry, self.events, self.components = registry, registry.events, registry.components
        self.plugins = {
            pack.name: [api_members.plugin_function(each) for each in pack.lua_functions.values()]
            for pack in registry.packs
            if pack.lua_functions
        }
        self.written: list[type[Struct]] = [
            *DEFINERS.values(),
            *self.components.values(),
            api.Objective,
            *api.ui.KINDS.values(),
        ]
        """The structs that a mod writes as tables. It grows as their types are spelt."""
        own = {member.name: member for member in WRITTEN_IN_LUA}
        self.game = [own.get(name, member) for name, member in TestGameTable.members().items()]
        self.game.append(Member("ui", Ui, "Makes widgets, as in `game.ui.text{ 'Hello' }`."))

    def classes(self) -> list[LuaClass]:
        """All that a mod is handed."""
        handles = [*(each for each in reversed(api_members.HANDLES) if each is not api.Game), Bench]
        read = [api.RoomPlan, api.Door, api.Problem, api.Objective, api.Ability, api.Box]
        read += [api.Bonus, api.Amount, api.Trigger, api.Substitute, api.StoryPage]
        read += [api.Card, api.CardLine, api.Menu, api.MenuOption, api.Prompt]
        read += [api.Content, api.Thing, api.Gear, *KINDS.values()]
        given = [member.hint for members in self.plugins.values() for member in members]
        read += dict.fromkeys(h for h in given if isinstance(h, type) and issubclass(h, Struct))
        found = []
        for each in (*handles, *read, *self.events.values(), *self.components.values()):
            parent = next((p for p in each.__mro__[1:] if p in (api.Entity, *read)), None)
            inherited = api_members.members_of(parent) if parent else {}
            members = [
                m for name, m in api_members.members_of(each).items() if name not in inherited
            ]
            parent_name = parent.__name__ if parent else ""
            found.append(LuaClass(each.__name__, parent_name, prose(each.__doc__), members))
        return found

    def spelt(self, hint: Any, *, given: bool = False) -> str:
        """A type as LuaLS writes it. What is `given` by the mod is a table, and not a handle."""
        kind, notes = unwrapped(hint)
        origin, arguments = typing.get_origin(kind), typing.get_args(kind)
        if kind is str and given and (refers := api_members.extra_of(notes).get("refers_to")):
            return "string" if refers == "actions" else f"Id.{refers}"
        if kind in _SCALARS:
            return _SCALARS[kind]
        if kind == api.Script or kind is api.Order:
            return "boolean" if kind is api.Order else "boolean?"
        if origin in (typing.Union, types.UnionType) and type(None) not in arguments:
            first = self.spelt(arguments[0], given=given)
            return "|".join(dict.fromkeys([*map(self.spelt, arguments), first]))
        if origin in (typing.Union, types.UnionType):
            inner = self.spelt(arguments[0], given=given)
            return f"({inner})?" if inner.startswith("fun") else f"{inner}?"
        if origin is type:
            family = unwrapped(arguments[0])[0]
            return {api.Event: "EventName", api.Component: "ComponentName"}.get(family, "Kind")
        if origin is Callable:
            named = [f"{_name_for(each)}: {self.spelt(each)}" for each in arguments[0]]
            result = "any" if arguments[1] is object else self.spelt(arguments[1], given=True)
            listed = ", ".join(named).replace("number: number, number: n", "x: number, y: n", 1)
            listed = listed.replace("number: number, number: n", "to_x: number, to_y: n")
            return f"fun({listed}): {result}"
        if arguments == (api.Component, ...):
            return "Components" if given else "table[]"
        if origin is tuple and arguments[-1] is not Ellipsis:
            return f"[{', '.join(self.spelt(each, given=given) for each in arguments)}]"
        if origin in (list, tuple, Sequence, Iterable):
            inner = self.spelt(arguments[0], given=given)
            return f"({inner[:-1]}|false)[]" if inner.endswith("?") else f"{inner}[]"
        if origin in (dict, Mapping):
            if typing.get_origin(arguments[0]) is type:
                return "Handlers"
            if arguments[1] is Any:
                return "table"
            return f"table<string, {self.spelt(arguments[1], given=given)}>"
        if kind is api.ui.Widget:
            return "Widget"
        if kind is api.Lookup:
            return "function"
        if kind is Random:
            return "(fun(low?: integer, high?: integer): number)"
        if not isinstance(kind, type) or kind in (Any, object, api.Event, api.Component):
            return "any"
        if issubclass(kind, enum.Enum):
            return "integer"
        if given and issubclass(kind, Struct) and kind is not api.Content:
            self.written += [kind] * (kind not in self.written)
            return table_name(kind)
        return kind.__name__

    def parameters(self, member: Member) -> list[tuple[Parameter, str]]:
        spelt = [(each, self.spelt(each.hint, given=True)) for each in member.parameters or ()]
        if member.name in DEFINERS and member in self.game:
            spelt[1] = spelt[1][0], table_name(DEFINERS[member.name])
        return spelt

    def results(self, member: Member) -> list[str]:
        if member.hint in (None, type(None)):
            return []
        several = typing.get_origin(member.hint) is tuple
        return list(map(self.spelt, typing.get_args(member.hint) if several else [member.hint]))

    def fields(self, struct: type[Struct]) -> list[tuple[Parameter, str]]:
        is_a_widget = issubclass(struct, api.ui.Widget)
        listed = (f for f in api_members.fields_of(struct) if f.name != "id" or is_a_widget)
        return [(field, self.spelt(field.hint, given=True)) for field in listed]


def _name_for(hint: Any) -> str:
    kind = unwrapped(hint)[0]
    usual = {api.Entity: "self", str: "text", float: "number", int: "floor", bool: "on"}
    return (usual | {Any: "component"}).get(kind) or (
        "event" if issubclass(kind, api.Event) else snake_case(kind.__name__)
    )
