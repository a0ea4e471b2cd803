"""Marks on the fields of a run's state, from which saving, restoring and replicating derive.

A field with no mark lasts only while the server runs, and counts for `state_hash`.
"""

import functools
import typing
from collections.abc import Callable
from enum import Enum
from typing import Any

import msgspec

from torchfall.errors import Mistake
from torchfall.translatable import english


class Mark(Enum):
    SAVED = "It is in saves, under its name, and so must be plain data."
    TO_OWNER = "It is a number that its player's client is sent."
    DERIVED = "It is worked out from other state, and is neither saved nor hashed."


SAVED, TO_OWNER, DERIVED = Mark.SAVED, Mark.TO_OWNER, Mark.DERIVED


def _marked(kind: type, mark: Mark) -> dict[str, Any]:
    hints = typing.get_type_hints(kind, include_extras=True)
    return {name: hint for name, hint in hints.items() if mark in getattr(hint, "__metadata__", ())}


marked: Callable[[type, Mark], dict[str, Any]] = functools.cache(_marked)
"""The types of a class's fields that have a mark, by name."""


def values_of(state: object, mark: Mark) -> dict[str, Any]:
    """A copy of the fields that have a mark, as plain data."""
    return {
        name: msgspec.to_builtins(getattr(state, name), enc_hook=english)
        for name in marked(type(state), mark)
    }


def restore_saved(state: object, values: dict[str, Any]) -> None:
    """Set those of its saved fields that `values` has, and take them out of it."""
    for name, hint in marked(type(state), SAVED).items():
        if name in values:
            try:
                setattr(state, name, msgspec.convert(values.pop(name), hint, strict=False))
            except msgspec.ValidationError as error:
                raise Mistake(f"it is damaged ({name}: {error})") from None
