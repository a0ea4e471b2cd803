"""Lets a script's numbers into the tables, once they are known to be safe for a kernel."""

from typing import Any, Generic, TypeVar, cast

from torchfall.api.fields import LARGEST
from torchfall.errors import Mistake

Value = TypeVar("Value", float, int, bool)


def number(value: float, name: str, low: float = -LARGEST, high: float = LARGEST) -> float:
    if not low <= value <= high:
        raise Mistake(f"{name} must be a number from {low:g} to {high:g}, not {value!r}")
    return float(value)


class Column(Generic[Value]):
    """An attribute that lives in the entity's row."""

    def __init__(self, name: str, kind: type[Value]) -> None:
        self._name = name
        self._kind: type[Value] = kind

    def __get__(self, entity: Any, owner: type) -> Value:
        return cast(Value, getattr(entity.row, self._name))

    def __set__(self, entity: Any, value: Value) -> None:
        setattr(entity.row, self._name, self._kind(number(value, self._name, 0)))
