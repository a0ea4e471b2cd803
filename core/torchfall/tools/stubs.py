"""Writes the API as annotations for the Lua language server (LuaLS)."""

from collections.abc import Iterable

from torchfall.api import ui
from torchfall.content.registry import KINDS, Registry
from torchfall.lua.api_members import REQUIRED, Member, Parameter, help_of
from torchfall.lua.game_table import CONSTANTS
from torchfall.tools.outline import Outline, Ui, bounds, literal, prose, table_name

NAMED_KINDS = (
    "things", "projectiles", "status_effects", "tiles", "sprites", "sounds", "props", "weapons",
    "items", "modes", "room_generators", "floor_plans", "unlocks", "stats", "branches",
    "achievements", "classes", "hud_widgets",
)  # fmt: skip


def _alias(name: str, words: Iterable[str], *, closed: bool = False) -> str:
    options = [f'"{word}"' for word in words] + ["string"] * (not closed)
    return f"---@alias {name} {'|'.join(options)}"


def _note(each: Parameter) -> str:
    default = literal(each.default)
    parts = prose(help_of(each.hint)), bounds(each.hint), f"Default: {default}." * bool(default)
    return " ".join(filter(None, parts))


def _optional(each: Parameter) -> str:
    return each.name + "?" * (each.default is not REQUIRED)


def _closed(kind: str) -> str:
    """Or a function's type would take what follows it for further results."""
    return f"({kind})" if kind.startswith("fun") else kind


def _has_self(owner: str) -> bool:
    return owner != "Game" and not owner.startswith("Plugin_")


def _overloads(outline: Outline, owner: str, member: Member) -> list[str]:
    """So that an event's handler, and a component, get their own types."""
    own = f"self: {owner}, " * _has_self(owner)
    events, components = outline.events.items(), outline.components.items()
    forms = {
        "on": (f'{own}event: "{n}", handler: fun(event: {e.__name__}))' for n, e in events),
        "get": (f'{own}component: "{n}"): {c.__name__}?' for n, c in components),
        "plugin": (f'name: "{name}"): Plugin_{name}' for name in outline.plugins),
        "find": (f'kind: "{n}", id: string): {k.__name__}' for n, k in KINDS.items()),
        "content": (f'kind: "{n}", tag?: string): {k.__name__}[]' for n, k in KINDS.items()),
    }
    return [f"---@overload fun({form}" for form in forms.get(member.name, ())]


def _function(outline: Outline, owner: str, member: Member) -> list[str]:
    parameters, results = outline.parameters(member), outline.results(member)
    in_order = [(each, kind) for each, kind in parameters if not each.named]
    lines = ["", f"---{prose(member.help)}"]
    lines += [f"---@param {_optional(p)} {kind} {_note(p)}".rstrip() for p, kind in in_order]
    names = [each.name for each, _ in in_order]
    for count in range(len(in_order), -1, -1):
        rest = parameters[count:]
        table = (
            "{ " + ", ".join(f"{_optional(each)}: {_closed(kind)}" for each, kind in rest) + " }"
        )
        if count == len(in_order) and rest:
            lines.append(f"---@param named? {table}")
            names.append("named")
        elif rest and (rest[-1][0].named or rest[-1][0].default is not REQUIRED):
            first = [f"self: {owner}"] * _has_self(owner)
            first += [f"{each.name}: {_closed(kind)}" for each, kind in in_order[:count]]
            gives = f": {', '.join(results)}" * bool(results)
            lines.append(f"---@overload fun({', '.join([*first, f'named: {table}'])}){gives}")
    lines += [f"---@return {result}" for result in results]
    call = f"{'game' if owner == 'Game' else owner}{'.:'[_has_self(owner)]}{member.name}"
    return [*lines, *_overloads(outline, owner, member), f"function {call}({', '.join(names)}) end"]


def _class(outline: Outline, name: str, parent: str, text: str, members: list[Member]) -> list[str]:
    lines = ["", f"---{text}", f"---@class {name}{f': {parent}' * bool(parent)}"]
    for member in (member for member in members if member.parameters is None):
        value = CONSTANTS.get(member.name, [0])[0] if name == "Game" else None
        kind = outline.spelt(member.hint, given=member.name == "objective")
        if isinstance(value, dict):
            kind = "{ " + ", ".join(f"{key}: integer" for key in value) + " }"
        lines.append(f"---@field {member.name} {_closed(kind)} {prose(member.help)}".rstrip())
    if methods := [member for member in members if member.parameters is not None]:
        lines.append("game = {}" if name == "Game" else f"local {name} = {{}}")
    return lines + [line for method in methods for line in _function(outline, name, method)]


def stubs(registry: Registry) -> str:
    outline = Outline(registry)
    lines = [
        "---@meta torchfall",
        "-- Torchfall's Lua API, for editors. Generated; the game never runs it.",
        "",
    ]
    lines += [_alias(f"Id.{kind}", sorted(registry[kind])) for kind in NAMED_KINDS]
    lines += [_alias("Kind", KINDS, closed=True), _alias("EventName", outline.events)]
    lines += [_alias("ComponentName", outline.components, closed=True)]
    lines += ["", "---This mod's lasting data for the run.", "---@type table", "storage = {}"]
    lines += _class(outline, "Game", "", "The run, and all that defines content.", outline.game)
    for each in outline.classes():
        lines += _class(outline, *each)
    for name, functions in outline.plugins.items():
        lines += _class(outline, f"Plugin_{name}", "", f"What the plugin {name} offers.", functions)
    lines += ["", "---@alias Widget table|string|number", "", f"---{Ui.__doc__}", "---@class Ui"]
    for name, widget in ui.KINDS.items():
        lines.append(f"---@field {name} fun(fields: {table_name(widget)}|string): table")
    lines += ["", "---@class Components"]
    lines += [f"---@field {n}? {table_name(each)}" for n, each in outline.components.items()]
    lines += ["", "---@class Handlers", "---@field [string] fun(self: Entity, event: any)"]
    for name, event in outline.events.items():
        lines.append(f"---@field {name}? fun(self: Entity, event: {event.__name__})")
    for struct in outline.written:
        lines += ["", f"---{prose(struct.__doc__)}", f"---@class {table_name(struct)}"]
        lines += ["---@field [integer] any"] * issubclass(struct, ui.Widget)
        for field, kind in outline.fields(struct):
            lines.append(f"---@field {_optional(field)} {_closed(kind)} {_note(field)}".rstrip())
    return "\n".join(lines) + "\n"
