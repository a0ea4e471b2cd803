"""A save: MessagePack maps with named fields, in gzip, whose checksum shows any damage.

A field that is left out has its default, and for an entity that is what its definition says now
(`engine/entity_state.py`). So a save outlives rebalancing. Fields may be added; none is ever
renamed or given a new meaning.
"""

import gzip
import io
import zlib
from typing import Annotated, Any

import msgpack
import msgspec
from msgspec import Meta, Struct, field
from packaging.version import Version

from torchfall import VERSION, api
from torchfall.engine.entity_state import EntityState, Figure
from torchfall.engine.window_state import WindowSpec
from torchfall.errors import Mistake
from torchfall.protocol.catalog import Amount, Text
from torchfall.protocol.messages import Count, Seed
from torchfall.text import shortened
from torchfall.translatable import english

FORMAT = 1
MOST_BYTES = 64 << 20
_ANY_BYTES = "surrogateescape"  # a Lua string need not be text
_OWN_FIELDS = frozenset(EntityState.__struct_fields__)
Moment = Annotated[int, Meta(ge=0, le=2**35)]
"""Seconds since 1970."""


class DamagedSave(Mistake):
    """It is no save, or no longer one."""


class RunInfo(Struct, omit_defaults=True, kw_only=True):
    """What tells a run from all others, and what its records are marked with."""

    id: Annotated[str, Meta(pattern=r"^[0-9a-f]{16}\Z")]
    started: Moment
    mods: list[Text] = []
    console: bool = False


class Header(Struct, omit_defaults=True, kw_only=True):
    """What a list of saves shows of one."""

    game: Text
    run_info: RunInfo = field(name="papers")
    saved: Moment
    interrupted: bool
    """False if the party had left it."""
    mode: Text
    mode_name: Text
    difficulty: Text
    seed: Seed
    floor: Annotated[int, Meta(ge=1, le=1_000_000)]
    tick: Count
    players: dict[str, Text]
    """Their names, by key."""
    needs: list[Text]
    """The plugins and mods whose content or data it holds."""


class Room(Struct, omit_defaults=True, kw_only=True):
    """A built room, as a save holds it."""

    plan: api.RoomPlan
    palette: list[str]
    tiles: list[list[Count]]
    """Places in the palette, in rows from the south."""
    paths: dict[str, list[tuple[Amount, Amount]]] = {}
    icon: str = ""
    music: str = ""
    darkness: Annotated[float, Meta(ge=0, le=1)] = 0
    zoom: Annotated[float, Meta(ge=1, le=2)] = 1
    locked: bool = False
    waypoint: bool = False
    hidden_doors: Annotated[int, Meta(ge=0, le=15)] = 0
    fog: bool = False
    data: Count | None = None


class Objective(Struct, omit_defaults=True, kw_only=True):
    """The party's objective, as a save holds it."""

    text: str = ""
    target: int = 0
    deadline: Amount | None = None


class Save(Struct, omit_defaults=True, kw_only=True):
    """A whole saved run."""

    version: int
    header: Header
    last_floor: Annotated[int, Meta(ge=1, le=1_000_000)]
    floors_cleared: Count
    kills: Count
    last_id: Count
    objective: Objective
    times: dict[Text, Figure]
    streams: dict[str, list[Annotated[int, Meta(ge=0, lt=2**32)]]]
    """The state of each Mersenne Twister."""
    floor_plan: str
    plans: list[api.RoomPlan]
    rooms: list[Room]
    entities: list[EntityState]
    storages: dict[str, Count]
    tables: list[dict[Any, Any] | list[Any]]
    """All lasting data. Within one, a list of one number stands for the table in that place."""
    initial_keys: list[str] | None = None
    """The paths of the names in it that a `setup` has written. With None, all count as such."""
    states: dict[str, Any] = {}
    """The saved fields of mechanics that belong to the whole run."""
    unusual_teams: list[tuple[Text, Text]] = []
    """Each pair is two teams at peace, or one that fights itself."""
    map_marks: list[tuple[int, int, Text, Count, str]] = []
    """Each has its room's x and y, its name, the id of its owner or 0, and its sprite."""
    windows: list[tuple[WindowSpec, dict[str, Any], list[Count]]] = []
    """Those that hold no function: each with its widgets, and the players who have left it."""


def to_bytes(save: Save) -> bytes:
    plain = msgspec.to_builtins(save, builtin_types=(bytes,), enc_hook=english)
    for entity in plain["entities"]:
        entity |= entity.pop("states", {})
    if len(packed := msgpack.packb(plain, unicode_errors=_ANY_BYTES)) > MOST_BYTES:
        raise Mistake(f"it is larger than {MOST_BYTES >> 20} MB")
    return gzip.compress(packed, compresslevel=5, mtime=0)


def _refuse_if_newer(plain: dict[str, Any]) -> None:
    game = str(plain["header"]["game"])
    if plain["version"] > FORMAT or Version(game) > Version(VERSION):
        raise Mistake(f"it needs Torchfall {shortened(game, 20)} or newer, and this is {VERSION}")


def from_bytes(data: bytes) -> Save:
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as file:
            packed = file.read(MOST_BYTES + 1)
        plain = msgpack.unpackb(packed, strict_map_key=False, unicode_errors=_ANY_BYTES)
        _refuse_if_newer(plain)
        for entity in plain["entities"]:
            entity["states"] = {name: entity[name] for name in entity if name not in _OWN_FIELDS}
        return msgspec.convert(plain, Save)
    except (OSError, EOFError, zlib.error, ValueError, TypeError, LookupError) as error:
        raise DamagedSave(f"it is damaged ({shortened(error, 80)})") from None
