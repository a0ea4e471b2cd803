"""Files that people write: reading one with clear errors, and writing one safely."""

import posixpath
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct

from torchfall import folders, text_files
from torchfall.errors import Mistake
from torchfall.text import folded

_Table = TypeVar("_Table", bound=Struct)


class Files(Mapping[str, str]):
    """The texts of one format in one mod, by path. Getting one may raise `Mistake`."""

    def __init__(self, namespace: str, paths: Iterable[str], data: Mapping[str, bytes]) -> None:
        self.namespace = namespace
        self.made: dict[str, bytes] = {}
        """A format may put files of `sprites/` and `sounds/` here, as if the mod had them."""
        self.warnings: list[str] = []
        """A format may say here what it has left out, each time behind the file's path."""
        self._paths, self._data = dict.fromkeys(paths), data

    def __getitem__(self, path: str) -> str:
        if path not in self._paths:
            raise KeyError(path)
        return text_files.decoded(path, self._data[path])

    def __iter__(self) -> Iterator[str]:
        return iter(self._paths)

    def __len__(self) -> int:
        return len(self._paths)

    def attachment(self, path: str) -> bytes:
        """Any of the mod's files, whatever the letter case of its path. Raises `Mistake`."""
        wanted = folded(posixpath.normpath(path))
        if found := next((each for each in self._data if folded(each) == wanted), None):
            return self._data[found]
        raise Mistake(f"{posixpath.normpath(path)} is not in the mod's folder")


def read_text(path: Path) -> str:
    """A file of up to 256 kB, whatever its byte-order mark and line ends. Raises `Mistake`."""
    return text_files.read_text(path)


def write_text(path: Path, text: str) -> None:
    """Replace a file in one step, with UTF-8. Raises `Mistake`."""
    folders.write_output(path, text.encode())


def parse_toml(
    path: Path | str, text: str, table: type[_Table], then: Callable[[_Table], Any] | None = None
) -> _Table:
    """TOML as a checked struct, whose keys may be in any letter case.

    `then` may check it further. Any `Mistake` is raised with the path and the line, which
    `MistakeAt` makes exact.
    """

    def convert(values: dict[str, Any]) -> _Table:
        made = text_files.as_struct(values, table)
        if then:
            then(made)
        return made

    return text_files.parse_toml(path, text, convert, keyed=True)
