"""What Lua sees of the Python API. It is read off the declarations, as stubs and docs are."""

import functools
import inspect
import typing
from collections.abc import Callable
from typing import Annotated, Any, Final, NamedTuple

import msgspec
from msgspec import Meta, Struct

from torchfall import api

HANDLES: tuple[type, ...] = (
    api.Player,
    api.Entity,
    api.Room,
    api.Game,
    api.Timer,
    api.Layout,
    api.Holding,
    api.Shot,
    api.Window,
)
REQUIRED = inspect.Parameter.empty
IN_PYTHON_ONLY = {
    "random": "use math.random",
    "storage": "use the global `storage`",
    "lookup": "use game.find",
}
_NAMES = vars(api)


class Parameter(NamedTuple):
    """Of a function, or a field of a table that stands for a struct."""

    name: str
    hint: Any
    default: Any
    named: bool
    """Given only by name, in a table after the other arguments."""


class Member(NamedTuple):
    """A field, method or constant of an API class, as Lua sees it."""

    name: str
    hint: Any
    """Of a value, or of what a function gives."""
    help: str
    parameters: tuple[Parameter, ...] | None = None
    settable: bool = False
    constant: bool = False
    is_code: bool = False
    """A definition's field that holds a function, or handlers by event."""


def unwrapped(hint: Any) -> tuple[Any, list[Meta]]:
    """The bare type, and the notes on it from the outermost in."""
    notes: list[Meta] = []
    while typing.get_origin(hint) in (Annotated, Final) or isinstance(hint, typing.TypeVar):
        hint, *more = typing.get_args(hint) or [hint.__bound__]
        hint = _NAMES[hint.__forward_arg__] if isinstance(hint, typing.ForwardRef) else hint
        notes += [note for note in reversed(more) if isinstance(note, Meta)]
    return hint, notes


def help_of(hint: Any) -> str:
    return next((note.description for note in unwrapped(hint)[1] if note.description), "")


def names_entities(event: type[Struct]) -> bool:
    """Whether an entity's own handlers can ever hear an event."""
    hints = [unwrapped(field.hint)[0] for field in fields_of(event)]
    kinds = {each for hint in hints for each in (hint, *typing.get_args(hint))}
    return not kinds.isdisjoint((api.Entity, api.Player, Any))


def extra_of(notes: list[Meta]) -> dict[str, Any]:
    return {key: value for note in notes for key, value in (note.extra or {}).items()}


def _hints(declared: Any) -> dict[str, Any]:
    return typing.get_type_hints(declared, localns=_NAMES, include_extras=True)


def function(declared: Callable[..., Any], name: str = "") -> Member:
    hints = _hints(declared)
    parameters = tuple(
        Parameter(
            each.name, hints.get(each.name, Any), each.default, each.kind == each.KEYWORD_ONLY
        )
        for each in inspect.signature(declared).parameters.values()
        if each.name != "self"
    )
    return Member(
        name or declared.__name__, hints.get("return", Any), declared.__doc__ or "", parameters
    )


@functools.cache
def plugin_function(declared: Callable[..., Any]) -> Member:
    """As Lua calls it, which is without the run."""
    member = function(declared)
    return member._replace(parameters=tuple(p for p in member.parameters or () if p.name != "game"))


@functools.cache
def fields_of(declared: type[Struct]) -> tuple[Parameter, ...]:
    hints, names = _hints(declared), declared.__struct_fields__
    defaults = dict(zip(reversed(names), reversed(declared.__struct_defaults__), strict=False))
    found = ((name, defaults.get(name, msgspec.NODEFAULT)) for name in names)
    return tuple(
        Parameter(name, hints[name], REQUIRED if default is msgspec.NODEFAULT else default, True)
        for name, default in found
    )


def _values(declared: type) -> list[Member]:
    if not issubclass(declared, Struct):
        return [
            Member(name, hint, help_of(hint), None, not fixed, fixed or name == "data")
            for name, hint in _hints(declared).items()
            for fixed in [typing.get_origin(hint) is Final]
        ]
    changes = issubclass(declared, api.Filter | api.Component)
    parties = api.Entity, api.Player, api.Room, api.Entity | None
    # A plugin has not offered the functions in fields of its own to mods, which are not trusted.
    parents = (each for each in declared.__mro__ if each.__module__.startswith(api.__name__))
    lent = getattr(next(parents, None), "__struct_fields__", ())
    return [
        Member(
            name, hint, help_of(hint), None, is_open and hint not in parties, not changes, is_code
        )
        for name, hint, _, _ in fields_of(declared)
        for kind, notes in [unwrapped(hint)]
        for is_open in [changes and not extra_of(notes).get("read_only")]
        for is_code in [bool(extra_of(notes).get("code"))]
        if not is_code or (name in lent and typing.get_origin(kind) is not type)
    ]


@functools.cache
def members_of(declared: type) -> dict[str, Member]:
    members = _values(declared)
    for owner in reversed(declared.__mro__):
        for name, part in vars(owner).items():
            if name.startswith("_"):
                continue
            if isinstance(part, property) and part.fget:
                members.append(function(part.fget)._replace(parameters=None))
            elif inspect.isfunction(part):
                members.append(function(part))
    return {member.name: member for member in members if member.name not in IN_PYTHON_ONLY}


def declaration_of(value: object) -> type | None:
    """The class by which Lua knows an object, if it may know the object at all."""
    concrete: type = type(value)
    if issubclass(concrete, Struct) or vars(concrete).get("_for_lua"):
        return concrete
    return next((each for each in concrete.__mro__ if each in HANDLES), None)


@functools.cache
def takes_an_author(handle: type, method: str) -> bool:
    """Whether a handle's method wants to be told which mod has called it."""
    return "author" in inspect.signature(getattr(handle, method)).parameters
