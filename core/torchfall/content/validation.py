"""Checks a declared struct against its own declaration, and gives its ids their namespace.

A struct's constructor checks nothing, so a plugin's values are converted here, field by field.
"""

import functools
import typing
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import Meta, Struct

from torchfall.api import Component, Content, Event, HeroClass, Thing
from torchfall.errors import Mistake

AnyStruct = TypeVar("AnyStruct", bound=Struct)
MAX_STARTING_GEAR = 2


class Reference(NamedTuple):
    kind: str
    id: str
    where: str
    """The definition and the field."""
    line: str = ""
    """In a mod, the file and line."""


class _Field(NamedTuple):
    name: str
    type: Any
    extra: dict[str, Any]
    optional: bool
    required: bool


@functools.cache
def _fields(declaration: type[Struct]) -> list[_Field]:
    found = []
    for field in msgspec.structs.fields(declaration):
        notes = [note for note in typing.get_args(field.type) if isinstance(note, Meta)]
        extra = {key: value for note in notes for key, value in (note.extra or {}).items()}
        found.append(_Field(field.name, field.type, extra, field.default is None, field.required))
    return found


def qualified(name: str, namespace: str) -> str:
    return f"{namespace}:{name}" if name and ":" not in name else name


def _check_code(value: object, field: _Field) -> None:
    if field.name != "on":
        if not (callable(value) or (value is None and field.optional)):
            raise Mistake(f"expected a function, got {type(value).__name__}")
    elif not isinstance(value, dict) or not all(
        isinstance(event, type) and issubclass(event, Event) and callable(handler)
        for event, handler in value.items()
    ):
        raise Mistake("expected a dict of functions by event class")


def _nested(value: Any, namespace: str, where: str, references: list[Reference]) -> Any:
    if isinstance(value, Struct):
        return checked(value, namespace, f"{where}.{type(value).__name__}", references)
    if isinstance(value, tuple):
        return tuple(_nested(part, namespace, where, references) for part in value)
    if isinstance(value, dict):
        return {key: _nested(part, namespace, where, references) for key, part in value.items()}
    return value


def _converted(value: Any, field: _Field) -> Any:
    if field.name == "components":
        if not isinstance(value, tuple | list) or not all(isinstance(c, Component) for c in value):
            raise Mistake("expected a tuple of components")
        return tuple(value)
    return msgspec.convert(value, field.type)


def checked(value: AnyStruct, namespace: str, where: str, references: list[Reference]) -> AnyStruct:
    """A checked copy with full ids. What it refers to is added to `references`."""
    changes = {}
    for field in _fields(type(value)):
        given, place = getattr(value, field.name), f"{where}.{field.name}"
        try:
            if field.extra.get("code"):
                _check_code(given, field)
                continue
            given = _converted(given, field)
        except (Mistake, msgspec.ValidationError) as error:
            raise Mistake(f"{place}: {error}") from None
        if kind := field.extra.get("refers_to"):
            names = [
                qualified(n, namespace) for n in ([given] if isinstance(given, str) else given)
            ]
            if "" in names and kind != "sprites" and (field.required or isinstance(given, tuple)):
                raise Mistake(f"{place}: an id cannot be empty")
            references += [Reference(kind, name, place) for name in names if name]
            given = names[0] if isinstance(given, str) else tuple(names)
        changes[field.name] = _nested(given, namespace, where, references)
    return msgspec.structs.replace(value, **changes)


def checked_definition(definition: Content, namespace: str, references: list[Reference]) -> Content:
    """As `checked`, with the rules that span several fields, and a name for players."""
    definition = checked(definition, namespace, str(definition.id), references)
    if isinstance(definition, Thing):
        present = [type(component) for component in definition.components]
        for component in present:
            if present.count(component) > 1:
                raise Mistake(f"{definition.id}: it has more than one {component.__name__}")
            for need in component.needs:
                if need not in present:
                    raise Mistake(f"{definition.id}: {component.__name__} needs {need.__name__}")
    if isinstance(definition, HeroClass):
        starting = max(len(definition.weapons), len(definition.items))
        if starting > MAX_STARTING_GEAR:
            raise Mistake(f"{definition.id}: a class starts with at most two weapons and two items")
    name = definition.name or definition.id.rpartition(":")[2].replace("_", " ").title()
    return msgspec.structs.replace(definition, id=qualified(definition.id, namespace), name=name)
