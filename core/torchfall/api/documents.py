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
from torchfall.api.lookup import Lookup
from torchfall.api.problems import Problem
from torchfall.api.shapes import Cell
from torchfall.api.space import TILE, Side

_Suffix = Annotated[str, Meta(pattern=r"^\.[a-z0-9]+\Z")]
_Content = TypeVar("_Content", bound=Content)


def one_of(key: str) -> Meta:
    """Marks a list of tables, in each of which the word under `key` says how it is declared.

    Its form shows each as a row of the form above, and asks `Document.declarations`.
    """
    return Meta(extra={"one_of": key})


class Choice(str):
    """A value that a form offers, with the words that it is shown in."""

    label: str
    help: str

    def __new__(cls, value: str, label: str = "", help: str = "") -> "Choice":
        made = super().__new__(cls, value)
        made.label, made.help = label or value, help
        return made


@dataclass
class Sketch:
    """The inside of a room, counted as in a layout: its first tile is at (BORDER, BORDER)."""

    width: int
    height: int
    tiles: dict[Cell, str]
    things: list[Placement] = field(default_factory=list)
    paths: dict[str, list[tuple[float, float]]] = field(default_factory=dict)
    marks: dict[str, Cell] = field(default_factory=dict)
    regions: dict[str, tuple[Cell, Cell]] = field(default_factory=dict)
    """Named rectangles, each by its south-west and its north-east tile."""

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
    rules: Annotated[
        str, about("The file's list of rules, if any. Then it has regions, and things have names.")
    ] = ""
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

    def __init__(self, path: str, files: Files, content: Contents, find: Lookup) -> None:
        self.path, self.files, self.content, self.find = path, files, content, find

    @classmethod
    def form_texts(cls, find: Lookup) -> Iterable[str | type[Struct]]:
        """For translators: what `declarations` may give, and the texts that it derives."""
        return ()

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

    def declarations(self, keys: Sequence[str | int]) -> Mapping[str, type[Struct]]:
        """For a list that is marked `one_of`: how its tables may be declared, by word."""
        return {}

    def summary(self, keys: Sequence[str | int]) -> str:
        """A table in a line of words. With none, the form lists its values."""
        return ""

    def hides(self, keys: Sequence[str | int]) -> bool:
        """Whether the form leaves out a field, since other values make it pointless."""
        return False

    def added(self, keys: Sequence[str | int], on: str = "") -> str | None:
        """The text with a new entry at the end of a list, or None for the least that is valid.

        For a rule, `on` may name the thing or the region that it is for.
        """
        return None

    def rules_on(self, name: str) -> list[int]:
        """The places, in the list of rules, of those on a thing or a region."""
        return []

    def renamed(self, text: str, old: str, new: str) -> str:
        """The text in which what referred to a thing or a region follows it to its new name."""
        return text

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
