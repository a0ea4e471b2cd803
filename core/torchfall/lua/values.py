"""Turns what came from Lua into what a declaration asks for, or says what is wrong with it."""

import enum
import functools
import types
import typing
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Protocol

import msgspec
from msgspec import Meta, Struct

from torchfall import api
from torchfall.api import ui
from torchfall.api.fields import LARGEST
from torchfall.content.validation import keys_of
from torchfall.errors import Mistake, unknown
from torchfall.lua.api_members import (
    REQUIRED,
    Member,
    Parameter,
    declaration_of,
    extra_of,
    fields_of,
    names_entities,
    unwrapped,
)
from torchfall.lua.functions import LuaFunction
from torchfall.text import shortened, snake_case
from torchfall.text_files import MistakeAt

LARGEST_WHOLE = 2**31 - 1
LONGEST_TEXT, LONGEST_LIST, MOST_FIELDS = 4096, 65_536, 256
_LISTS = list, tuple, Sequence, Iterable


class Names(Protocol):
    """Resolves the ids and class names that one mod writes. `GameTable` implements it."""

    def content_id(self, kind: str, written: str) -> str: ...
    def own_name(self, written: str) -> str: ...
    def restored(self, text: str) -> str: ...
    def declared(self, family: type, name: str) -> type: ...
    @property
    def is_defining(self) -> bool: ...


Reader = Callable[[Any, str, Names], Any]
"""Gets a value, what to call it in an error, and the mod's names."""


def _shown(value: object) -> str:
    if value is None or isinstance(value, bool):
        return str(value).lower().replace("none", "nil")
    if isinstance(value, int | float):
        return f"{value:g}".replace("nan", "NaN")
    if isinstance(value, str):
        return f'the text "{shortened(value, 40)}"'
    if isinstance(value, list | dict | LuaFunction):
        return "a function" if callable(value) else "a table"
    return _noun(declaration_of(value) or type(value))


def _noun(declared: type) -> str:
    words = snake_case(declared.__name__).replace("_", " ")
    return f"{'an' if words[0] in 'aeiou' else 'a'} {words}"


def _wrong(what: str, wanted: str, value: object) -> Mistake:
    return Mistake(f"{what} must be {wanted}, not {_shown(value)}")


def _under(key: str | int, read: Callable[..., Any], *arguments: object) -> Any:
    """A mistake gathers the keys that lead to it, by which its line is found."""
    try:
        return read(*arguments)
    except Mistake as mistake:
        if type(mistake) not in (Mistake, MistakeAt):
            raise
        raise MistakeAt(str(mistake), key, *keys_of(mistake)) from None


def _number(kind: type, notes: list[Meta]) -> Reader:
    most = LARGEST if kind is float else LARGEST_WHOLE
    low = next((note.ge for note in notes if note.ge is not None), None)
    high = next((note.le for note in notes if note.le is not None), None)
    lowest, highest = -most if low is None else low, most if high is None else high
    noun = "a number" if kind is float else "a whole number"

    def read(value: Any, what: str, names: Names) -> Any:
        is_number = type(value) in (int, float)
        if is_number and lowest <= value <= highest and (kind is float or value == int(value)):
            return kind(value)
        bounds = f" from {lowest:.10g} to {highest:.10g}" if is_number else ""
        if isinstance(value, str) and value.upper() in api.Layer.__members__:
            raise _wrong(what, f"{noun}, such as game.Layer.{value.upper()}", value)
        raise _wrong(what, noun + bounds, value)

    return read


def _text(notes: list[Meta]) -> Reader:
    extra = extra_of(notes)
    rules = [note for note in notes if note.pattern or note.max_length]

    def read(value: Any, what: str, names: Names) -> str:
        if not isinstance(value, str):
            raise _wrong(what, "text", value)
        text = value[:LONGEST_TEXT].encode(errors="replace").decode()
        for rule in rules:
            try:
                msgspec.convert(text, typing.Annotated[str, rule])
            except msgspec.ValidationError as error:
                such = " or ".join(f'"{each}"' for each in rule.examples or ())
                raise _wrong(
                    what, f"such as {such}" if such else f"valid ({error})", text
                ) from None
        if text and "refers_to" in extra and text not in extra.get("or", ()):
            return names.content_id(extra["refers_to"], text)
        return names.own_name(text) if "own_name" in extra else names.restored(text)

    return read


def _of_type(wanted: str, accepts: Callable[[Any], bool]) -> Reader:
    def read(value: Any, what: str, names: Names) -> Any:
        if not accepts(value):
            raise _wrong(what, wanted, value)
        return value

    return read


def _table(value: Any, what: str, wanted: str = "a table with names") -> dict[str, Any]:
    if value != [] and not (isinstance(value, dict) and all(type(key) is str for key in value)):
        raise _wrong(what, wanted, value)
    return value or {}


def _list(origin: Any, arguments: tuple[Any, ...]) -> Reader:
    fixed = origin is tuple and arguments[-1] is not Ellipsis
    make = tuple if origin is tuple else list

    def read(value: Any, what: str, names: Names) -> Any:
        if not isinstance(value, list) or (fixed and len(value) != len(arguments)):
            raise _wrong(what, f"a list of {len(arguments)}" if fixed else "a list", value)
        if len(value) > LONGEST_LIST:
            raise Mistake(f"{what} may have at most {LONGEST_LIST:,} entries")
        readers = map(reader, arguments) if fixed else [reader(arguments[0])] * len(value)
        return make(
            _under(index, each, part, f"{what}[{index + 1}]", names)
            for index, (each, part) in enumerate(zip(readers, value, strict=True))
        )

    return read


def _components(value: Any, what: str, names: Names) -> tuple[api.Component, ...]:
    if isinstance(value, list) and all(isinstance(part, api.Component) for part in value):
        return tuple(value)  # another definition's
    written = _table(value, what, "a table by name, such as { light = { radius = 40 } }")
    return tuple(
        _under(name, reader(component), fields, f"{what}.{name}", names)
        for name, fields in sorted(written.items())
        for component in [_under(name, names.declared, api.Component, name)]
    )


def _mapping(keys: Any, values: Any) -> Reader:
    def read(value: Any, what: str, names: Names) -> dict[Any, Any]:
        if len(_table(value, what)) > MOST_FIELDS:
            raise Mistake(f"{what} may have at most {MOST_FIELDS} fields")
        found = {
            known: _under(key, reader(values), part, f"{what}.{key}", names)
            for key, part in sorted(_table(value, what).items())
            for known in [_under(key, reader(keys), key, what, names)]
        }
        for event in (key for key in found if isinstance(key, type) and not names_entities(key)):
            name = snake_case(event.__name__)
            raise MistakeAt(f"{what}: {name} names no entity; use game.on", name)
        return found

    return read


def read_fields(
    fields: Iterable[Parameter], value: Any, what: str, names: Names, *, whole: bool = True
) -> dict[str, Any]:
    """Unless `whole`, even a required field may be left out."""
    written, known = _table(value, what), {field.name: field for field in fields}
    for name in sorted(written.keys() - known.keys()):
        raise MistakeAt(f"{what}: {unknown('field', name, known)}", name)
    for field in known.values() if whole else ():
        if field.default is REQUIRED and field.name not in written:
            if type(None) not in typing.get_args(unwrapped(field.hint)[0]):
                raise Mistake(f"{what} needs `{field.name}`")
            written[field.name] = None
    return {
        name: _under(name, reader(field.hint), written[name], f"{what}.{name}", names)
        for name, field in known.items()
        if name in written
    }


def _struct(declared: type[Struct]) -> Reader:
    def read(value: Any, what: str, names: Names) -> Struct:
        if isinstance(value, declared):
            return value
        if declared is api.Content:
            raise _wrong(what, "a definition, such as game.content gives", value)
        return declared(**read_fields(fields_of(declared), value, what, names))

    return read


def _children(value: Any, what: str, depth: int = 0) -> list[Any]:
    """Lists within the list are opened, and `false` and nil are left out."""
    if depth > ui.DEEPEST:
        raise Mistake(f"{what} is nested too deeply")
    if isinstance(value, dict) and all(type(key) is int for key in value):
        value = [value[key] for key in sorted(value)]
    if isinstance(value, list):
        return [child for each in value for child in _children(each, what, depth + 1)]
    return [] if value is None or value is False else [value]


def _widget(value: Any, what: str, names: Names) -> ui.Widget:
    """Text is a text widget. What a table has without a name is its text, or else its children."""
    if isinstance(value, ui.Widget):
        return value
    if type(value) in (str, int, float):
        value = {"kind": "text", "text": value}
    if not (isinstance(value, dict) and "kind" in value):
        raise _wrong(what, "a widget, such as game.ui.text{ ... } makes", value)
    if (kind := ui.KINDS.get(name := str(value["kind"]))) is None:
        raise unknown("widget", name, ui.KINDS)
    fields = {key: part for key, part in value.items() if isinstance(key, str) and key != "kind"}
    unnamed = _children({k: part for k, part in value.items() if type(k) is int}, what)
    known = kind.__struct_fields__
    if unnamed and type(unnamed[0]) in (str, int, float):
        for first in [each for each in ("text", "sprite", "name") if each in known][:1]:
            fields[first] = unnamed.pop(0)
    if unnamed or "children" in fields:
        fields["children"] = _children([fields.get("children"), unnamed], what)
        if len(fields["children"]) > ui.MOST_WIDGETS:
            raise Mistake(f"a window may have {ui.MOST_WIDGETS} widgets")
    if type(fields.get("text")) in (int, float):
        fields["text"] = f"{fields['text']:.10g}"
    given = (
        field for field in fields_of(kind) if field.name in fields or field.default is REQUIRED
    )
    for other in sorted(fields.keys() - set(known)):
        raise Mistake(f"{name}: {unknown('field', other, known)}")
    return kind(**read_fields(given, fields, name, names))


def _function(parameters: list[Any], result: Any) -> Reader:
    """A borrowed one that is set as a handler stays in Lua, to be counted and dropped there."""
    is_a_behaviour = result == api.Script

    def read(value: Any, what: str, names: Names) -> Callable[..., Any]:
        if not isinstance(value, LuaFunction):
            raise _wrong(what, "a function", value)
        if value.number > 0 or not (is_a_behaviour or names.is_defining):
            return value.giving(result)
        borrowed = value.script.references.borrowed(value.number)
        takes = len(borrowed.parameters) == len(parameters) and all(
            given is Any or wanted is api.Component or wanted in getattr(given, "__mro__", ())
            for given, wanted in zip(parameters, borrowed.parameters, strict=True)
        )
        if not takes or result not in (borrowed.result, object):
            raise Mistake(f"{what} cannot be {borrowed.what}, which is called in another way")
        if borrowed.result == api.Script and not is_a_behaviour:
            raise Mistake(f"{what} cannot be {borrowed.what}; give that to an entity's `behave`")
        return borrowed.function

    return read


@functools.cache
def reader(hint: Any) -> Reader:
    kind, notes = unwrapped(hint)
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if kind is Any or kind is object:
        return lambda value, what, names: value
    if origin in (typing.Union, types.UnionType) and type(None) not in arguments:
        return lambda value, what, names: (
            value if isinstance(value, kind) else reader(arguments[0])(value, what, names)
        )
    if origin in (typing.Union, types.UnionType):
        (other,) = (each for each in arguments if each is not type(None))
        return lambda value, what, names: (
            None if value is None else reader(other)(value, what, names)
        )
    if origin is type:
        family = unwrapped(arguments[0])[0]
        return lambda value, what, names: names.declared(family, reader(str)(value, what, names))
    if origin is Callable:
        return _function(*arguments)
    if arguments == (api.Component, ...):
        return _components
    if origin in _LISTS:
        return _list(origin, arguments)
    if origin in (dict, Mapping):
        return _mapping(*arguments)
    if kind in (int, float):
        return _number(kind, notes)
    if kind is str:
        return _text(notes)
    if kind is bool:
        return _of_type("true or false", lambda value: isinstance(value, bool))
    if isinstance(kind, type) and issubclass(kind, enum.Enum):
        check = _of_type(f"one of game.{kind.__name__}", lambda value: value in list(kind))
        return lambda value, what, names: kind(check(value, what, names))
    if kind is ui.Widget:
        return _widget
    if isinstance(kind, type) and issubclass(kind, Struct):
        return _struct(kind)
    noun = _noun(kind) if isinstance(kind, type) else "set from Python"
    return _of_type(noun, lambda value: kind in type(value).__mro__)


@functools.cache
def _takes(hint: Any) -> tuple[bool, bool]:
    """Whether a table with names, and whether a list, is a value for a parameter."""
    kind = unwrapped(hint)[0]
    if typing.get_origin(kind) in (typing.Union, types.UnionType):
        return _takes(typing.get_args(kind)[0])
    named = kind is Any or typing.get_origin(kind) in (dict, Mapping)
    named = named or typing.get_args(kind) == (api.Component, ...)
    named = named or (isinstance(kind, type) and issubclass(kind, Struct))
    return named, named or typing.get_origin(kind) in _LISTS


def read_arguments(member: Member, given: list[Any], names: Names) -> dict[str, Any]:
    """Arguments come in order, and then any of the rest in a table by name."""
    parameters = member.parameters or ()
    in_order = [parameter for parameter in parameters if not parameter.named]
    while given and given[-1] is None:
        given.pop()
    written: dict[str, Any] = {}
    if given and (isinstance(given[-1], dict) or given[-1] == []):
        place = len(given) - 1
        if place >= len(in_order) or not _takes(in_order[place].hint)[given[-1] == []]:
            written = _table(given.pop(), f"{member.name}'s last argument")
    if len(given) > len(in_order):
        usage = [parameter.name for parameter in in_order]
        usage += [f"{{ {p.name} = ... }}" for p in parameters if p.named][:1]
        trouble = "the table of options comes last in" if dict in map(type, given) else ""
        raise Mistake(f"{trouble or 'too many arguments for'} {member.name}({', '.join(usage)})")
    for name in sorted(written.keys() - {parameter.name for parameter in parameters}):
        raise Mistake(f"{member.name}: {unknown('option', name, (p.name for p in parameters))}")
    written |= {
        p.name: value for p, value in zip(in_order, given, strict=False) if value is not None
    }
    return {
        name: reader(hint)(written.get(name), f"{member.name}'s {name}", names)
        for name, hint, default, _ in parameters
        if name in written or default is REQUIRED
    }
