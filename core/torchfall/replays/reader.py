"""Opens a replay, which may come from a stranger, and reads its blocks as they are asked for."""

import os
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import msgpack
import msgspec

from torchfall.errors import Mistake
from torchfall.protocol import texts
from torchfall.protocol.catalog import Catalog
from torchfall.replays import format
from torchfall.replays.format import About, Ending, Kind, Mark, Record, Stretch
from torchfall.text import shortened
from torchfall.translatable import tr

_FIXED_BYTES = format.SIZES.size + format.CHECK.size


class DamagedReplay(Mistake):
    def __init__(self, path: Path, what: object) -> None:
        super().__init__(
            tr("The replay {name} is damaged: it has {what}.", name=path.name, what=str(what))
        )


class Block(NamedTuple):
    """Its head, and where its body lies in the file."""

    head: Any
    start: int
    length: int


class Replay:
    """An open file. One that was cut off has what came before the cut, and no `ending`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._file: BinaryIO = path.open("rb")
        except OSError as error:
            raise Mistake(f"{path}: {error.strerror}") from None
        try:
            self._index()
        except BaseException:
            self.close()
            raise

    def _index(self) -> None:
        found: dict[int, list[Block]] = {kind: [] for kind in Kind}
        for kind, each in self._blocks():
            found[kind].append(each)
        if not (found[Kind.ABOUT] and found[Kind.CATALOG] and found[Kind.STRETCH]):
            raise Mistake(tr("The replay {name} ends before its run begins.", name=self.path.name))
        self.about: About = found[Kind.ABOUT][0].head
        self.ending: Ending | None = found[Kind.ENDING][-1].head if found[Kind.ENDING] else None
        self.assets = {each.head.digest: each for each in found[Kind.ASSET]}
        self._catalog, self._stretches = found[Kind.CATALOG][-1], found[Kind.STRETCH]
        self.stretches: list[Stretch] = [each.head for each in self._stretches]
        ticks = [tick for each in self.stretches for tick in (each.first_tick, each.last_tick)]
        if ticks != sorted(ticks) or not self.stretches[0].has_keyframe:
            raise DamagedReplay(self.path, "its seconds in the wrong order")
        self.first_tick, self.last_tick = ticks[0], ticks[-1]
        self.marks: list[Mark] = [mark for each in self.stretches for mark in each.marks]

    @property
    def players(self) -> list[str]:
        """The names of all who were recorded, in the order in which they came."""
        return list(dict.fromkeys(track.name for each in self.stretches for track in each.tracks))

    def _blocks(self) -> Iterator[tuple[Kind, Block]]:
        file, size = self._file, os.fstat(self._file.fileno()).st_size
        magic, version = format.START.unpack(file.read(format.START.size).ljust(format.START.size))
        if magic != format.MAGIC:
            raise Mistake(tr("{name} is not a replay of Torchfall.", name=self.path.name))
        if version != format.VERSION:
            raise Mistake(tr("The replay {name} is of a newer Torchfall.", name=self.path.name))
        for _ in range(format.MOST_BLOCKS):
            at, fixed = file.tell(), file.read(_FIXED_BYTES)
            if len(fixed) < _FIXED_BYTES or not any(fixed):  # a power cut may leave zeros
                return
            sizes, (check,) = fixed[: format.SIZES.size], format.CHECK.unpack(fixed[-4:])
            kind, head_bytes, body_bytes, head_check = format.SIZES.unpack(sizes)
            is_too_large = head_bytes > format.MOST_HEAD_BYTES or body_bytes > 2**27
            if zlib.crc32(sizes) != check or kind not in format.HEADS or is_too_large:
                raise DamagedReplay(self.path, f"an unreadable block at byte {at}")
            if file.tell() + head_bytes + body_bytes > size:
                return
            if zlib.crc32(packed := file.read(head_bytes)) != head_check:
                raise DamagedReplay(self.path, f"an unreadable block at byte {at}")
            head = self._decoded(packed, format.HEADS[kind], at)
            yield Kind(kind), Block(head, file.tell(), body_bytes)
            file.seek(body_bytes, os.SEEK_CUR)
        raise DamagedReplay(self.path, f"more than {format.MOST_BLOCKS} blocks")

    def _decoded(self, data: bytes, kind: object, at: int) -> Any:
        try:
            plain = msgpack.unpackb(data, ext_hook=texts.unpacked)
            return msgspec.convert(plain, kind, builtin_types=(bytes,))
        except (ValueError, TypeError, msgspec.ValidationError) as error:
            what = f"an unreadable block at byte {at} ({shortened(error, 80)})"
            raise DamagedReplay(self.path, what) from None

    def body(self, block: Block) -> bytes:
        self._file.seek(block.start)
        inflater = zlib.decompressobj()
        try:
            data = inflater.decompress(self._file.read(block.length), format.MOST_BODY_BYTES)
        except zlib.error:
            data = b""
        if not inflater.eof:
            raise DamagedReplay(self.path, f"data at byte {block.start} that does not decompress")
        return data

    def catalog(self) -> Catalog:
        found: Catalog = self._decoded(self.body(self._catalog), Catalog, self._catalog.start)
        return found

    def records(self, stretch: int) -> tuple[list[Record], list[Record]]:
        """Its keyframe, and what follows that."""
        block, both = self._stretches[stretch], tuple[list[Record], list[Record]]
        keyframe, records = self._decoded(self.body(block), both, block.start)
        return keyframe, records

    def close(self) -> None:
        self._file.close()
