"""Lists and reads the files of a zip, whatever system, code page and compression method made it.

No file is unpacked past the size that the zip states for it.
"""

import bz2
import contextlib
import copy
import functools
import lzma
import posixpath
import struct
import zipfile
import zlib
from collections.abc import Callable
from stat import S_ISLNK

import inflate64

from torchfall.errors import Mistake
from torchfall.text import folded
from torchfall.zstandard import zstd

Listing = dict[str, tuple[int, Callable[[], bytes]]]
"""By path: a file's size, and how to read it."""

ERRORS = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    zstd.ZstdError,
    EOFError,
    RuntimeError,
    ValueError,
    struct.error,
)
CODE_PAGES = (
    "cp437",
    "cp850",
    "cp852",
    "cp866",
    "cp857",
    "cp737",
    "cp775",
    "cp862",
    "cp720",
    "cp874",
    "cp932",
    "gbk",
    "cp949",
    "cp950",
)
MOST_TEXT_SEARCHED, MOST_NAMES_SOUGHT, LONGEST_LINK = 1 << 20, 32, 1024
_ENCRYPTED, _NAMED_IN_UTF8, _UNICODE_PATH = 0x1, 0x800, 0x7075
_DEFLATE64_STEP = 256  # bytes, which unpack to at most 8 MB


def _deflate64(packed: bytes, size: int) -> bytes:
    inflater, data = inflate64.Inflater(), bytearray()
    for at in range(0, len(packed), _DEFLATE64_STEP):
        data += inflater.inflate(packed[at : at + _DEFLATE64_STEP])
        if len(data) >= size:
            break
    return bytes(data[:size])


def _lzma(packed: bytes, size: int) -> bytes:
    """Of its header, only one byte of settings is needed; no dictionary need exceed the file."""
    header = packed[4:5] + struct.pack("<Iq", size, -1)
    return lzma.LZMADecompressor(lzma.FORMAT_ALONE).decompress(header + packed[9:], size)


_METHODS: dict[int, Callable[[bytes, int], bytes]] = {
    0: lambda packed, size: packed[:size],
    8: lambda packed, size: zlib.decompressobj(-zlib.MAX_WBITS).decompress(packed, size),
    9: _deflate64,
    12: lambda packed, size: bz2.BZ2Decompressor().decompress(packed, size),
    14: _lzma,
    93: lambda packed, size: zstd.ZstdDecompressor().decompress(packed, size),
    95: lambda packed, size: lzma.LZMADecompressor(lzma.FORMAT_XZ).decompress(packed, size),
}


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    """zipfile lacks some of the methods, and unpacks others without a bound."""
    if entry.flag_bits & _ENCRYPTED:
        raise ValueError("it has a password; zip it again without one")
    if entry.compress_type not in _METHODS:
        raise ValueError(f"{entry.filename} is packed by a rare method; zip it again with Deflate")
    raw = copy.copy(entry)
    raw.compress_type, raw.file_size = zipfile.ZIP_STORED, entry.compress_size
    del raw.CRC  # which is that of the unpacked file
    unpack = _METHODS[entry.compress_type]
    data = unpack(archive.read(raw), entry.file_size) if entry.file_size else b""
    if zlib.crc32(data) != entry.CRC:
        raise ValueError(f"{entry.filename} is damaged")
    return data


def _name(entry: zipfile.ZipInfo) -> str | bytes:
    """Bytes, if it is in a code page, of which a zip does not say which."""
    if entry.flag_bits & _NAMED_IN_UTF8:
        return entry.orig_filename
    written, extra = entry.orig_filename.encode("cp437"), entry.extra
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        if kind == _UNICODE_PATH and extra[5:9] == struct.pack("<I", zlib.crc32(written)):
            written = extra[9 : 4 + size] or written
        extra = extra[4 + size :]
    with contextlib.suppress(UnicodeDecodeError):
        return written.decode()
    return written


def _code_page(archive: zipfile.ZipFile, names: list[bytes]) -> str:
    """The first of those in which the mod's own UTF-8 texts mention most of the names."""
    texts, room = [], MOST_TEXT_SEARCHED
    for entry in archive.infolist():
        is_text = entry.filename.lower().endswith((".lua", ".toml", ".tmx", ".tsx", ".json"))
        if is_text and max(entry.file_size, entry.compress_size) <= room:
            room -= max(entry.file_size, entry.compress_size)
            texts.append(_read(archive, entry))
    text = folded(b" ".join(texts).decode(errors="replace"))

    def mentions(code_page: str) -> int:
        paths = (name.decode(code_page, "replace").replace("\\", "/") for name in names)
        stems = {folded(part).partition(".")[0] for path in paths for part in path.split("/")}
        sought = sorted(stem for stem in stems if not stem.isascii())[:MOST_NAMES_SOUGHT]
        return sum(stem in text for stem in sought)

    return max(CODE_PAGES, key=mentions)


def _is_link(entry: zipfile.ZipInfo) -> bool:
    return S_ISLNK(entry.external_attr >> 16)


def _refuse_link(name: str) -> bytes:
    raise Mistake(f"{name}: it is a link out of the mod, or no ordinary file")


def list_zip(archive: zipfile.ZipFile) -> Listing:
    """Paths have forward slashes. A link stands for the file in the zip that it points at."""
    named = [(_name(entry), entry) for entry in archive.infolist()]
    unread = [name for name, _ in named if isinstance(name, bytes)]
    code_page = _code_page(archive, unread) if unread else ""
    entries: dict[str, zipfile.ZipInfo] = {}
    for name, entry in named:
        path = name if isinstance(name, str) else name.decode(code_page, "replace")
        if not (path := path.replace("\\", "/")).endswith("/"):
            entries[posixpath.normpath(path).lstrip("/")] = entry
    listing: Listing = {}
    for path, entry in entries.items():
        if _is_link(entry) and max(entry.file_size, entry.compress_size) <= LONGEST_LINK:
            target = posixpath.join(posixpath.dirname(path), _read(archive, entry).decode())
            entry = entries.get(posixpath.normpath(target), entry)
        if _is_link(entry):
            listing[path] = 0, functools.partial(_refuse_link, path)
        else:
            listing[path] = entry.file_size, functools.partial(_read, archive, entry)
    return listing
