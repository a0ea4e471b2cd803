"""Puts a bundle in its place, as a folder and a zip. They appear whole, and replace nothing."""

import os
import shutil
import tempfile
import zipfile
from pathlib import Path

from torchfall.errors import Mistake


def zip_of(place: Path) -> Path:
    return place.with_name(f"{place.name}.zip")


def check_free(place: Path) -> None:
    for path in filter(os.path.lexists, (place, zip_of(place))):
        raise Mistake(f"{path} exists already; remove it, or choose another folder with --in")


def files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def _write_zip(folder: Path, name: str, path: Path, programs: list[Path]) -> None:
    """Whichever system makes it, `programs` can be run once they are unpacked."""
    with zipfile.ZipFile(path, "w") as archive:
        for file in files_in(folder):
            entry = zipfile.ZipInfo(f"{name}/{file.relative_to(folder).as_posix()}")
            entry.create_system = 3  # Unix, whose permissions follow
            entry.external_attr = (0o100755 if file in programs else 0o100644) << 16
            archive.writestr(entry, file.read_bytes(), zipfile.ZIP_DEFLATED)


def publish(folder: Path, place: Path, programs: list[Path]) -> None:
    for program in programs:
        program.chmod(0o755)
    try:
        with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=place.parent) as beside:
            _write_zip(folder, place.name, packed := Path(beside, "zip"), programs)
            moved = Path(shutil.move(folder, Path(beside, "folder")))
            check_free(place)
            moved.rename(place)
            packed.rename(zip_of(place))
    except OSError as error:
        raise Mistake(f"cannot make {place}: {error.strerror or error}") from None
