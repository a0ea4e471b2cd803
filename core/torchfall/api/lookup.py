"""What is loaded, for a plugin whose files name other plugins' events and definitions."""

from collections.abc import Mapping
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from torchfall.api.events import Event

_Kind = TypeVar("_Kind")
_Table = TypeVar("_Table", bound=Struct)


class Lookup(Protocol):
    """One state of the loaded plugins and mods. After a reload, there is another."""

    def __call__(self, kind: str, id: str, /) -> Any:
        """The definition of a kind, such as `things`, that has an id, or None."""

    def all(self, kind: type[_Kind]) -> list[_Kind]:
        """Every definition of a class."""

    @property
    def events(self) -> Mapping[str, type[Event]]:
        """Every declared event, by its name in snake case."""

    def read(self, values: Mapping[str, Any], table: type[_Table], namespace: str) -> _Table:
        """A file's values as a checked struct, whose ids are whole and are all defined.

        Raises `Mistake`, and where it can, `MistakeAt` with the field.
        """
