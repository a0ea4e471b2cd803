"""Puts a bundle in its place, as a folder and archives. They appear whole, and replace nothing."""

import io
import os
import shutil
import stat
import tarfile
import tempfile
import time
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from torchfall.errors import Mistake
from torchfall_launcher.bundling.targets import Target


class _Entry(NamedTuple):
    """A file as an archive has it."""

    name: str
    mode: int
    data: bytes


def archives_of(place: Path, target: Target) -> list[Path]:
    """A tar.xz is a third smaller than the zip, but Windows 10 cannot open one."""
    suffixes = [".zip"] if target.is_windows else [".zip", ".tar.xz"]
    return [place.with_name(place.name + suffix) for suffix in suffixes]


def check_free(place: Path, target: Target) -> None:
    for path in filter(os.path.lexists, (place, *archives_of(place, target))):
        raise Mistake(f"{path} exists already; remove it, or choose another folder with --in")


def every_file(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def _entries(folder: Path, name: str, programs: list[Path]) -> Iterator[_Entry]:
    """Whichever system packs them, `programs` can be run once they are unpacked."""
    for file in every_file(folder):
        inner = f"{name}/{file.relative_to(folder).as_posix()}"
        yield _Entry(inner, 0o755 if file in programs else 0o644, file.read_bytes())


def _write_zip(path: Path, entries: Iterable[_Entry]) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, mode, data in entries:
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, whose permissions follow
            entry.external_attr = (stat.S_IFREG | mode) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED, compresslevel=9)


def _write_tar(path: Path, entries: Iterable[_Entry]) -> None:
    with tarfile.open(path, "w:xz") as archive:
        for name, mode, data in entries:
            entry = tarfile.TarInfo(name)
            entry.mode, entry.size, entry.mtime = mode, len(data), int(time.time())
            archive.addfile(entry, io.BytesIO(data))


def publish(folder: Path, place: Path, target: Target, programs: list[Path]) -> None:
    for program in programs:
        program.chmod(0o755)
    archives = archives_of(place, target)
    try:
        with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=place.parent) as beside:
            for archive in archives:
                write = _write_zip if archive.suffix == ".zip" else _write_tar
                write(Path(beside, archive.name), _entries(folder, place.name, programs))
            shutil.move(folder, Path(beside, place.name))
            check_free(place, target)
            for path in (place, *archives):
                Path(beside, path.name).rename(path)
    except OSError as error:
        raise Mistake(f"cannot make {place}: {error.strerror or error}") from None
