"""Checks a declared struct against its own declaration, and gives its ids their namespace.

A struct's constructor checks nothing, so a plugin's values are converted here, field by field.
"""

import contextlib
import functools
import typing
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import Meta, Struct

from torchfall.api import Component, Content, Document, Event, HeroClass, Stat, Synergy, Thing
from torchfall.api.stats import CORE_STAT_IDS
from torchfall.content.pack import Keys, Pack, Reference
from torchfall.content.registry import AnyContent, Registry
from torchfall.errors import Mistake, unknown
from torchfall.text import folded, snake_case
from torchfall.text_files import MistakeAt
from torchfall.translatable import Translatable

AnyStruct = TypeVar("AnyStruct", bound=Struct)
MAX_STARTING_GEAR = 2


class _Field(NamedTuple):
    """One field of a declared struct, with the notes from its annotation."""

    name: str
    type: Any
    extra: dict[str, Any]
    optional: bool
    required: bool

    @property
    def is_code(self) -> bool:
        return bool(self.extra.get("code"))


@functools.cache
def fields_of(declaration: type[Struct]) -> list[_Field]:
    found = []
    for field in msgspec.structs.fields(declaration):
        notes = [note for note in typing.get_args(field.type) if isinstance(note, Meta)]
        extra = {key: value for note in notes for key, value in (note.extra or {}).items()}
        found.append(_Field(field.name, field.type, extra, field.default is None, field.required))
    return found


def qualified(name: str, namespace: str) -> str:
    return f"{namespace}:{name}" if name and namespace and ":" not in name else name


def id_among(kind: str, name: str, namespace: str) -> str:
    """As `qualified`, but the game's own stats have no namespace."""
    return name if kind == "stats" and name in CORE_STAT_IDS else qualified(name, namespace)


def keys_of(mistake: Mistake) -> Keys:
    return mistake.keys if isinstance(mistake, MistakeAt) else ()


def _asset_id(written: str) -> str:
    """An asset's name is in lower case, however its file is spelt."""
    namespace, colon, name = written.rpartition(":")
    return namespace + colon + folded(name)


def _check_code(value: object, field: _Field) -> None:
    if typing.get_args(field.type)[:1] == (type[Component],):
        if not (isinstance(value, type) and issubclass(value, Component)):
            raise Mistake(f"expected a component class, got {type(value).__name__}")
    elif field.name == "documents":
        classes = value if isinstance(value, tuple) else [None]
        if not all(isinstance(each, type) and issubclass(each, Document) for each in classes):
            raise Mistake("expected a tuple of subclasses of Document")
    elif field.name != "on":
        if not (callable(value) or (value is None and field.optional)):
            raise Mistake(f"expected a function, got {type(value).__name__}")
    elif not isinstance(value, dict) or not all(
        isinstance(event, type) and issubclass(event, Event) and callable(handler)
        for event, handler in value.items()
    ):
        raise Mistake("expected a dict of functions by event class")


def _nested(value: Any, namespace: str, where: str, references: list[Reference], keys: Keys) -> Any:
    if isinstance(value, Struct):
        name = type(value).__name__
        keys = (
            (*keys[:-1], snake_case(name))
            if isinstance(value, Component) and isinstance(keys[-1], int)
            else keys
        )
        return checked(value, namespace, f"{where}.{name}", references, keys)
    if isinstance(value, tuple):
        return tuple(
            _nested(part, namespace, where, references, (*keys, index))
            for index, part in enumerate(value)
        )
    if isinstance(value, dict):
        return {
            key: _nested(part, namespace, where, references, (*keys, key))
            for key, part in value.items()
        }
    return value


def _for_players(value: str | tuple[str, ...], namespace: str) -> Any:
    if isinstance(value, tuple):
        return tuple(_for_players(each, namespace) for each in value)
    if not value or isinstance(value, Translatable):
        return value
    return Translatable(value, domain="" if namespace == "base" else namespace)


def _converted(value: Any, field: _Field) -> Any:
    if field.name == "components":
        if not isinstance(value, tuple | list) or not all(isinstance(c, Component) for c in value):
            raise Mistake("expected a tuple of components")
        return tuple(value)
    return msgspec.convert(value, field.type)


def checked(
    value: AnyStruct, namespace: str, where: str, references: list[Reference], keys: Keys = ()
) -> AnyStruct:
    """A checked copy with full ids. What it refers to is added to `references`."""
    changes = {}
    for field in fields_of(type(value)):
        given, place = getattr(value, field.name), f"{where}.{field.name}"
        path = *keys, field.name
        try:
            if field.is_code:
                _check_code(given, field)
                continue
            given = _converted(given, field)
        except (Mistake, msgspec.ValidationError) as error:
            raise MistakeAt(f"{place}: {error}", *path) from None
        if kind := field.extra.get("refers_to"):
            plain, written = field.extra.get("or", ()), [given] if isinstance(given, str) else given
            names = [name if name in plain else id_among(kind, name, namespace) for name in written]
            names = list(map(_asset_id, names)) if kind in ("sprites", "sounds") else names
            is_needed = field.required or plain or not isinstance(given, str)
            if "" in names and kind != "sprites" and is_needed:
                raise MistakeAt(f"{place}: an id cannot be empty", *path)
            references += [
                Reference(
                    kind, name, place, keys=(*path, name if isinstance(given, dict) else index)
                )
                for index, name in enumerate(names)
                if name and name not in plain
            ]
            if isinstance(given, dict):
                given = dict(zip(names, given.values(), strict=True))
            else:
                given = names[0] if isinstance(given, str) else tuple(names)
        if namespace and field.extra.get("for_players"):
            given = _for_players(given, namespace)
        first = len(references)
        changes[field.name] = _nested(given, namespace, where, references, path)
        if field.extra.get("may_be_unknown"):
            references[first:] = [each._replace(may_be_unknown=True) for each in references[first:]]
    return msgspec.structs.replace(value, **changes)


def _check_together(parts: Sequence[Component], others: Collection[type], where: str) -> None:
    present = [type(part) for part in parts]
    for component in present:
        if present.count(component) > 1:
            raise Mistake(f"{where}: it has more than one {component.__name__}")
        for need in component.needs:
            if need not in present and need not in others:
                text = f"{where}: {component.__name__} needs {need.__name__}"
                raise MistakeAt(text, "components", snake_case(component.__name__))


def absent_references(part: Component, registry: Registry) -> list[str]:
    """The ids that a component names and nothing defines."""
    references: list[Reference] = []
    with contextlib.suppress(Mistake):  # a plugin may have set a field out of its range
        checked(part, "", type(part).__name__, references)
    return [each.id for each in references if each.id not in registry[each.kind]]


def checked_components(
    parts: Sequence[Component], others: Collection[type], registry: Registry
) -> list[Component]:
    """Copies of components that are added during a run, to an entity that has `others`."""
    if not isinstance(parts, tuple | list) or not all(isinstance(p, Component) for p in parts):
        raise Mistake("expected a tuple of components")
    references: list[Reference] = []
    copies = [checked(part, "", type(part).__name__, references) for part in parts]
    _check_together(copies, others, "add")
    for reference in (each for each in references if each.id not in registry[each.kind]):
        raise unknown(registry[reference.kind].what, reference.id, registry[reference.kind])
    return copies


def checked_definition(
    definition: AnyContent, namespace: str, references: list[Reference]
) -> AnyContent:
    """As `checked`, with the rules that span several fields, and a name for players."""
    definition = checked(definition, namespace, str(definition.id), references)
    if isinstance(definition, Thing):
        _check_together(definition.components, (), definition.id)
    if isinstance(definition, HeroClass):
        starting = max(len(definition.weapons), len(definition.items))
        if starting > MAX_STARTING_GEAR:
            text = f"{definition.id}: a class starts with at most two weapons and two items"
            raise MistakeAt(text, "weapons" if len(definition.weapons) == starting else "items")
    if isinstance(definition, Stat) and not definition.low <= definition.high:
        raise MistakeAt(f"{definition.id}: its `low` is above its `high`", "low")
    if isinstance(definition, Synergy) and not (definition.needs or definition.needs_tags):
        raise Mistake(f"{definition.id}: a synergy has `needs` or `needs_tags`")
    name = definition.name or definition.id.rpartition(":")[2].replace("_", " ").title()
    id = id_among(definition.kind, definition.id, namespace)
    return msgspec.structs.replace(definition, id=id, name=_for_players(name, namespace))


def add_definition(pack: Pack, definition: Content, line: str = "") -> None:
    found: list[Reference] = []
    pack.definitions.append((checked_definition(definition, pack.namespace, found), line))
    pack.references += [reference._replace(line=line) for reference in found]
