"""What one mod's runtime and the server have of each other: objects, functions and lasting data.

Lua knows an object by a key, and gives the key back when it collects its stand-in. A table of
lasting data is a dict here, which the journal of Lua's writes keeps current.
"""

import copy
import struct
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import Any, NamedTuple

from msgpack import ExtType
from msgspec import Struct

from torchfall import api
from torchfall.engine.state import Entity
from torchfall.errors import Mistake
from torchfall.lasting_data import Flattening, tables_in
from torchfall.lua import limits
from torchfall.lua.api_members import declaration_of, members_of
from torchfall.lua.texts import KnownTexts
from torchfall.lua.wire import DICE, FUNCTION, GAME, HANDLE, KEY, KNOWN, NODE, TABLES, packed
from torchfall.translatable import Translatable

Lasting = dict[Any, Any]
Write = tuple[Lasting, Any, Any]
_HANDLE = struct.Struct("<qii")
_FUNCTION = struct.Struct("<q?")
ENTRY_BYTES = 32


class Borrowed(NamedTuple):
    """A function of a definition's that is not the mod's own, with its declared types."""

    function: Callable[..., Any]
    parameters: tuple[Any, ...]
    result: Any
    what: str
    """What to call it in an error."""


def dicts_in(roots: Iterable[Lasting]) -> Iterator[Lasting]:
    return (table for table in tables_in(roots) if isinstance(table, dict))


def as_tables(value: object) -> object:
    """Lasting data, for Lua to have a plain copy of, whatever its shape."""
    if not isinstance(value, dict | list):
        return value
    (flattening := Flattening()).place_of(value)
    flat = flattening.tables()
    for table in (each for each in flat if isinstance(each, list)):
        table[:] = (False if part is None else part for part in table)  # or it would end there
    return ExtType(TABLES, packed(flat))


def size_of(pairs: Iterable[tuple[object, ...]]) -> int:
    return sum(ENTRY_BYTES + sum(len(p) for p in pair if isinstance(p, str)) for pair in pairs)


class LuaReferences:
    """The objects that one Lua runtime has keys for, and its functions that we hold."""

    def __init__(self) -> None:
        self.has_sent_entities = False
        self.dropped_functions: deque[int] = deque()
        """Filled by the garbage collector, on any thread."""
        self.functions_held = 0
        self.dice: Random | None = None
        """A copy of the last random stream that Lua was given."""
        self.texts = KnownTexts()
        self._borrowed: list[Borrowed] = []
        self._borrowed_numbers: dict[tuple[object, ...], int] = {}
        self._holders: Counter[int] = Counter()
        self._objects: dict[int, Any] = {}
        self._keys: dict[int, int] = {}
        self._last_key = 0
        self._contents: list[object] = []
        self._refills: list[object] = []

    def hold_function(self, number: int) -> None:
        self._holders[number] += 1
        self.functions_held += 1

    def own_function(self, number: int) -> object:
        return ExtType(FUNCTION, _FUNCTION.pack(number, False))

    def lend(self, borrowed: Borrowed) -> object:
        """Its number is below zero, and holds as long as the runtime."""
        key = id(borrowed.function), borrowed.parameters, borrowed.result
        if key not in self._borrowed_numbers:
            if len(self._borrowed) == limits.MOST_FUNCTIONS:
                raise Mistake(f"a mod may read {limits.MOST_FUNCTIONS:,} functions of others")
            self._borrowed.append(borrowed)
            self._borrowed_numbers[key] = -len(self._borrowed)
        is_a_behaviour = borrowed.result == api.Script
        return ExtType(FUNCTION, _FUNCTION.pack(self._borrowed_numbers[key], is_a_behaviour))

    def borrowed(self, number: int) -> Borrowed:
        return self._borrowed[~number]

    def _key(self, value: object) -> int:
        if id(value) not in self._keys:
            self._last_key += 1
            self._keys[id(value)], self._objects[self._last_key] = self._last_key, value
        return self._keys[id(value)]

    def lookup(self, key: int) -> Any:
        """Keys below zero are those that Lua has given to tables of its own."""
        if key < 0 and key not in self._objects:
            self._objects[key] = table = dict[Any, Any]()
            self._keys[id(table)] = key
        return self._objects[key]

    def release(self, keys: Iterable[int]) -> None:
        for key in keys:
            if key in self._objects:
                del self._keys[id(self._objects.pop(key))]

    @property
    def tables(self) -> list[Lasting]:
        return [each for each in self._objects.values() if isinstance(each, dict)]

    def _mention(self, value: object) -> object:
        return ExtType(NODE, KEY.pack(self._key(value))) if isinstance(value, dict) else value

    def _listed(self, roots: list[Lasting]) -> Iterator[object]:
        for table in dicts_in(roots):
            yield self._mention(table)
            yield {key: self._mention(part) for key, part in table.items()}

    def lasting(self, root: Lasting) -> object:
        self._contents += self._listed([root])
        return self._mention(root)

    def refill(self) -> None:
        """After the server has changed lasting data: Lua's tables are to be as they are here."""
        self._refills = list(self._listed(self.tables))

    def for_lua(self, value: Any) -> object:
        """What Lua has no word for becomes nil."""
        if type(value) is Translatable:
            self.texts.note(value)
        if value is None or isinstance(value, str | int | float | bytes | ExtType):
            return value
        if isinstance(value, list | tuple):
            return [False if part is None else self.for_lua(part) for part in value]
        if isinstance(value, dict):
            return {key: self.for_lua(part) for key, part in value.items()}
        if isinstance(value, Random):
            self.dice = copy.copy(value)
            return ExtType(DICE, KEY.pack(value.getrandbits(63)))
        declared = declaration_of(value)
        if declared is None or declared is api.Game:
            return declared and ExtType(GAME, b"")
        slot, number = (value.slot, value.id) if isinstance(value, Entity) else (0, 0)
        self.has_sent_entities |= number != 0
        data = _HANDLE.pack(self._key(value), slot, number) + declared.__name__.encode()
        if isinstance(value, api.Event | api.RoomPlan | api.Door | api.Problem):
            return ExtType(KNOWN, packed([ExtType(HANDLE, data), self.fields_of(value)]))
        return ExtType(HANDLE, data)

    def fields_of(self, value: Struct) -> Any:
        """Less those that hold functions."""
        fields = {
            name: getattr(value, name)
            for name, member in members_of(type(value)).items()
            if member.parameters is None and not member.is_code
        }
        if isinstance(value, ModEvent):
            fields |= fields.pop("fields")
        return self.for_lua(fields)

    def updates(self) -> dict[str, object]:
        dropped = []
        while self.dropped_functions:
            self.functions_held -= 1
            self._holders[number := self.dropped_functions.popleft()] -= 1
            if not self._holders[number]:
                del self._holders[number]
                dropped += [number] * (number > 0)
        updates = {"dropped": dropped, "contents": self._contents, "refills": self._refills}
        self._contents, self._refills = [], []
        return {subject: each for subject, each in updates.items() if each}


class ModEvent(api.Filter):
    """An event that a mod has named. Each name is a subclass."""

    fields: dict[str, Any]
