"""Files that people write: reading one with clear errors, and teaching the game a new format."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct

from torchfall import folders, written
from torchfall.api.definitions import Change, Content
from torchfall.api.fields import code

_Table = TypeVar("_Table", bound=Struct)
_Suffix = Annotated[str, Meta(pattern=r"^\.[a-z0-9]+\Z")]


class FileFormat(Struct, frozen=True, kw_only=True):
    """Text files that any mod, or any plugin's assets, may hold. They reload with their mod."""

    folder: Annotated[
        str, Meta(pattern=r"^[a-z_]+\Z", description="The folder of a mod that holds them.")
    ]
    suffixes: Annotated[tuple[_Suffix, ...], Meta(description="Such as `.txt`.")] = (".toml",)
    read: Annotated[
        Callable[[Mapping[str, str]], Iterable[tuple[str, Content | Change]]],
        code("Gets one mod's texts by path, and gives each definition behind its file's path."),
    ]


def read_text(path: Path) -> str:
    """A file of up to 256 kB, whatever its byte-order mark and line ends. Raises `Mistake`."""
    return written.read_text(path)


def write_text(path: Path, text: str) -> None:
    """Replace a file in one step, with UTF-8. Raises `Mistake`."""
    folders.write_output(path, text.encode())


def parse_toml(
    path: Path | str, text: str, table: type[_Table], then: Callable[[_Table], Any] | None = None
) -> _Table:
    """TOML as a checked struct, whose keys may be in any letter case.

    `then` may check it further. Any `Mistake` is raised with the path and the line.
    """

    def convert(values: dict[str, Any]) -> _Table:
        made = written.as_struct(values, table)
        if then:
            then(made)
        return made

    return written.parse_toml(path, text, convert)
