"""Reads the files that people write. A mistake in one is named with its file and line."""

import contextlib
import functools
import io
import itertools
import json
import re
import tomllib
import unicodedata
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from torchfall.errors import Mistake, unknown
from torchfall.text import field_name
from torchfall.toml_lines import toml_line
from torchfall.toml_statements import Keys, statements_of

MAX_WRITTEN_BYTES = 256 << 10
_Value = TypeVar("_Value")
_type_info: Callable[[Any], inspect.Type] = functools.lru_cache(maxsize=64)(inspect.type_info)
_MISMATCH = re.compile(r"Expected `(\w+)(?: \| null)?`, got `(\w+)`(?: - at `\$\.(.+)`)?$")
_BOUND = re.compile(r"Expected `(\w+)` (?:of length )?([<>]=?) (\S+)(?: - at `\$\.(.+)`)?$")
_BOUNDS = {"<=": "at most", ">=": "at least", "<": "under", ">": "over"}
_UNITS = {"str": "characters", "array": "entries", "object": "entries"}
_TYPES = {
    "str": "text in quotes", "int": "a whole number", "float": "a number", "bool": "true or false",
    "array": "a list in [ ]", "object": "a table in { }",
}  # fmt: skip
_WRONG = Mistake, msgspec.ValidationError


class MistakeAt(Mistake):
    """A mistake in a TOML file, with the keys that lead to it, such as `"levels", 0, "room"`."""

    def __init__(self, message: str, *keys: str | int) -> None:
        super().__init__(message)
        self.keys = keys


@contextlib.contextmanager
def blaming(*keys: str | int) -> Iterator[None]:
    """A `Mistake` in here is one in the value that these keys lead to."""
    try:
        yield
    except Mistake as mistake:
        raise MistakeAt(str(mistake), *keys) from None


def decoded(path: Path | str, data: bytes, most: int = MAX_WRITTEN_BYTES) -> str:
    if len(data) > most:
        raise Mistake(f"{path}: it may be at most {most >> 10} kB")
    try:
        return io.TextIOWrapper(io.BytesIO(data), "utf-8-sig").read()
    except UnicodeDecodeError:
        raise Mistake(f"{path}: it must be saved as UTF-8") from None


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return decoded(path, file.read(MAX_WRITTEN_BYTES + 1))
    except OSError as error:
        raise Mistake(f"{path}: {error.strerror}") from None


def read_toml(path: Path, convert: Callable[[dict[str, Any]], _Value]) -> _Value:
    return parse_toml(path, read_text(path), convert)


def parse_toml(
    path: Path | str, text: str, convert: Callable[[dict[str, Any]], _Value], *, keyed: bool = False
) -> _Value:
    """`convert` checks the values, and raises `Mistake` or msgspec's error at a wrong one.

    If `keyed`, the keys of a `MistakeAt` lead from the top of the file.
    """
    try:
        return convert(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise Mistake(f"{path}: {error}{_stray(str(error), text)}") from None
    except RecursionError:
        raise Mistake(f"{path}: it is nested too deeply") from None
    except _WRONG as error:
        keys = error.keys if keyed and isinstance(error, MistakeAt) else ()
        line = toml_line(text, keys) or _line_of(str(error), text, convert)
        raise Mistake(f"{path}{f', line {line}' * bool(line)}: {in_words(str(error))}") from None


def in_words(message: str) -> str:
    """msgspec names Python's types, which a person who writes TOML need not know."""
    if found := _BOUND.search(message):
        name, bound = found[4] or "it", f"{_BOUNDS[found[2]]} {found[3].removesuffix('.0')}"
        said = f"have {bound} {_UNITS[found[1]]}" if found[1] in _UNITS else f"be {bound}"
        said = "not be empty" if said.startswith("have at least 1 ") else said
        return f"{message[: found.start()]}{name} must {said}"
    if not (found := _MISMATCH.search(message)) or not {found[1], found[2]} <= _TYPES.keys():
        return message
    name = (found[3] or "it").replace("[...]", "'s entry")
    said = f"{name} must be {_TYPES[found[1]]}, not {_TYPES[found[2]].partition(' in ')[0]}"
    return message[: found.start()] + said


def _stray(message: str, text: str) -> str:
    """Names a character that looks right and is not, as a word processor or a web page leaves."""
    if place := re.search(r"line (\d+), column (\d+)\)$", message):
        found = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1]
        if not found.isascii():
            return f"; there is a {unicodedata.name(found, ascii(found)).lower()} there"
        if found.isalpha() and message.startswith("Invalid value"):
            return "; text goes in quotes"
    return ""


def _line_of(message: str, text: str, convert: Callable[[dict[str, Any]], object]) -> int:
    """For a mistake without keys: the end of the shortest start of the text that has it too.

    Two binary searches find it. Whole tables come first, since half of a sound one may have the
    same mistake.
    """
    statements = statements_of(text)
    starts = [0, *itertools.accumulate(len(each.text) for each in statements)]

    def has_it(count: int) -> bool:
        try:
            convert(tomllib.loads(text[: starts[count]]))
        except _WRONG as error:
            return str(error) == message
        return False

    tables = [0, *(n for n, each in enumerate(statements) if each.is_header), len(statements)]
    end = bisect_left(tables, True, 1, len(tables) - 1, key=has_it)
    within = [n for n in range(tables[end - 1], tables[end]) if statements[n].keys]
    if not within:
        return 0
    first = bisect_left(within, True, 0, len(within) - 1, key=lambda n: has_it(n + 1))
    return statements[within[first]].line


def read_json(path: Path, kind: type[_Value]) -> _Value:
    try:
        return msgspec.convert(json.loads(read_text(path)), kind)
    except json.JSONDecodeError as error:
        raise Mistake(f"{path}, line {error.lineno}: {error.msg}") from None
    except RecursionError:
        raise Mistake(f"{path}: it is nested too deeply") from None
    except (ValueError, msgspec.ValidationError) as error:
        raise Mistake(f"{path}: {error}") from None


def by_field(values: dict[str, Any], known: Collection[str], what: str = "field") -> dict[str, Any]:
    """The same values under the names of fields, however their case and hyphens were written."""
    named = {field_name(name): value for name, value in values.items()}
    if len(named) < len(values):
        raise Mistake(f"a {what} is given twice, spelt in two ways")
    for name in named:
        if name not in known:
            raise unknown(what, name, known)
    return named


def _tidied(value: Any, kind: inspect.Type, keys: Keys) -> Any:
    match kind, value:
        case inspect.Metadata(type=inner), _:
            return _tidied(value, inner, keys)
        case inspect.StructType(fields=fields), dict():
            kinds = {field.encode_name: field.type for field in fields}
            for name in (name for name in value if field_name(name) not in kinds):
                raise MistakeAt(str(unknown("field", field_name(name), kinds)), *keys, name)
            named = by_field(value, kinds)
            return {name: _tidied(v, kinds[name], (*keys, name)) for name, v in named.items()}
        case inspect.VarTupleType(item_type=inner) | inspect.ListType(item_type=inner), list():
            return [_tidied(part, inner, (*keys, n)) for n, part in enumerate(value)]
        case inspect.DictType(value_type=inner), dict():
            return {key: _tidied(part, inner, (*keys, key)) for key, part in value.items()}
        case inspect.UnionType(types=(inner, inspect.NoneType())), _:
            return _tidied(value, inner, keys)
        case inspect.LiteralType(values=words), str() if isinstance(words[0], str):
            if value.lower() not in words:
                raise MistakeAt(f"{value!r} is none of {', '.join(map(repr, words))}", *keys)
            return value.lower()
    return value


def as_struct(values: dict[str, Any], kind: type[_Value]) -> _Value:
    try:
        return msgspec.convert(_tidied(values, _type_info(kind), ()), kind)
    except msgspec.ValidationError as error:
        path = str(error).partition(" - at `$")[2]
        steps = [] if "[...]" in path else re.findall(r"\w+", path)  # it names no table's entry
        raise MistakeAt(str(error), *(int(s) if s.isdecimal() else s for s in steps)) from None
