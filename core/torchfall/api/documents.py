"""A plugin's file formats, and how the editor opens them. It holds only the files' texts."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from random import Random
from typing import Annotated, Any, ClassVar, Protocol, TypeVar

from msgspec import Meta, Struct

from torchfall.api.definitions import Change, Content
from torchfall.api.fields import about, code
from torchfall.api.files import Files
from torchfall.api.layout import BORDER, Find, Layout, Placement, RoomPlan
from torchfall.api.problems import Problem
from torchfall.api.shapes import Cell
from torchfall.api.space import TILE, Side

_Suffix = Annotated[str, Meta(pattern=r"^\.[a-z0-9]+\Z")]
_Content = TypeVar("_Content", bound=Content)


@dataclass
class Sketch:
    """The inside of a room, counted as in a layout: its first tile is at (BORDER, BORDER)."""

    width: int
    height: int
    tiles: dict[Cell, str]
    things: list[Placement] = field(default_factory=list)
    paths: dict[str, list[tuple[float, float]]] = field(default_factory=dict)
    marks: dict[str, Cell] = field(default_factory=dict)

    @classmethod
    def of(cls, layout: Layout) -> "Sketch":
        """All that is within the outer wall."""
        tiles = {cell: layout.painted(cell) for cell in layout.inside()}
        things = [placed for placed in layout.placements if placed.cell in tiles]
        paths = {
            name: [(x / TILE - 0.5, y / TILE - 0.5) for x, y in points]
            for name, points in layout.paths.items()
            if all((x // TILE, y // TILE) in tiles for x, y in points)
        }
        return cls(layout.width - 2 * BORDER, layout.height - 2 * BORDER, tiles, things, paths)

    def paint(self, layout: Layout) -> None:
        """What a larger layout has to spare becomes wall."""
        layout.paint("wall", layout.inside())
        for tile, run in groupby(self.tiles, self.tiles.__getitem__):
            layout.paint(tile, run)
        for placed in self.things:
            layout.place(placed.thing, placed.x, placed.y, placed.components)
        for name, points in self.paths.items():
            layout.add_path(name, points)


class Palette(Struct, frozen=True, kw_only=True):
    """What a sketch may be drawn with. With no tiles, it can only be looked at."""

    tiles: Annotated[tuple[str, ...], about("Paints. The first is what erasing leaves.")] = ()
    things: Annotated[tuple[str, ...], about("What may be placed.")] = ()
    marks: Annotated[tuple[str, ...], about("Names of single places, such as `start`.")] = ()
    spawner: Annotated[str, about("The prop that is placed with a `Spawner`, if any.")] = ""
    paths: Annotated[bool, about("Whether it has paths.")] = False
    sides: Annotated[tuple[int, int], about("Least and most, in tiles.")] = (1, 120)
    doors: Annotated[bool, about("It is shown with a doorway in each side.")] = False
    floor_plan: Annotated[str, about("Whose tiles it is shown with at first.")] = ""

    def layout(self, sketch: Sketch, find: Find) -> Layout:
        """The room as the game would have it before digging. Doorways make its sides odd."""
        size = (sketch.width + 2 * BORDER) | self.doors, (sketch.height + 2 * BORDER) | self.doors
        beyond = dict.fromkeys(Side if self.doors else (), "")
        layout = Layout(RoomPlan(0, 0, "", sum(beyond)), 1, size, beyond, Random(0), None, find)
        sketch.paint(layout)
        return layout


class Contents(Protocol):
    """Lists the loaded definitions of a kind."""

    def __call__(self, kind: type[_Content], /) -> list[_Content]: ...


class Document:
    """Subclass it for each kind of file. Any method may raise `Mistake`, which is shown.

    `keys` lead to a place in the file, such as `("levels", 0, "room")`.
    """

    title: ClassVar[str]
    """What one is called, such as `Room`."""
    patterns: ClassVar[tuple[str, ...]]
    """Of the paths that it opens, in lower case, as for `fnmatch`."""
    home: ClassVar[str] = ""
    """Where a new one goes, with `{name}` and `{mod}`. Empty means that none can be made."""
    table: ClassVar[type[Struct] | None] = None
    """For a TOML file: its declaration, from which a form is made."""

    def __init__(self, path: str, files: Files, content: Contents, find: Find) -> None:
        self.path, self.files, self.content, self.find = path, files, content, find

    def blank(self, name: str) -> str:
        """The text of a new one, with the name that its author has typed."""
        return ""

    def sketch(self) -> Sketch | None:
        """What there is to draw on, if anything."""
        return None

    def palette(self) -> Palette:
        return Palette()

    def written(self, sketch: Sketch) -> str:
        """The file's text, changed no more than the sketch needs."""
        raise NotImplementedError

    def generators(self) -> Mapping[str, Callable[[Random], Sketch]]:
        """Ways to start afresh, by name."""
        return {}

    def choices(self, keys: Sequence[str | int]) -> list[str]:
        """What the form offers for a field. With none, it goes by the declaration."""
        return []

    def problems(self) -> list[Problem]:
        """Besides those that keep the mod from loading, which the editor finds itself."""
        return []

    def trial(self, keys: Sequence[str | int]) -> tuple[str, dict[str, Any]]:
        """The mode in which to try what is being edited, and the run's `options`."""
        return "", {}


class FileFormat(Struct, frozen=True, kw_only=True):
    """Text files that any mod, or any plugin's assets, may hold. They reload with their mod."""

    folder: Annotated[
        str, Meta(pattern=r"^[a-z_]+\Z", description="The folder of a mod that holds them.")
    ]
    suffixes: Annotated[tuple[_Suffix, ...], Meta(description="Such as `.txt`.")] = (".toml",)
    attachments: Annotated[
        tuple[_Suffix, ...], Meta(description="Of files that they refer to, anywhere in the mod.")
    ] = ()
    read: Annotated[
        Callable[[Files], Iterable[tuple[str, Content | Change]]],
        code("Gets one mod's files, and gives each definition behind its file's path."),
    ]
    documents: Annotated[tuple[type[Document], ...], code("How the editor opens them.")] = ()
