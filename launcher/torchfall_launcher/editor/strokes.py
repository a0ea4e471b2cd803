"""What the painting tools do to a sketch. Each gives a new one, and leaves the old as it is."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from math import dist
from random import Random

import msgspec

from torchfall import api
from torchfall.api import BORDER, Cell, Placement, Sketch
from torchfall.api.shapes import roughened, scattered
from torchfall_launcher.editor.regions import spanned

Point = tuple[float, float]
Grip = tuple[str, int | None] | int
"""A path with one of its points, a mark with None, or a thing by its number."""
GRIP_REACH, OVERSHOOT = 0.75, 16


@dataclass
class BrushSettings:
    """The tool in hand and how it is set. An ink is the id of a tile, or of a thing."""

    tool: str = "brush"
    ink: str = ""
    of_things: bool = False
    mix: Counter[str] = field(default_factory=Counter)
    size: int = 1
    filled: bool = True
    rough: float = 0
    share: float = 0.3
    path: str = ""


def region(sketch: Sketch, cell: Cell) -> list[Cell]:
    alike = {each for each, tile in sketch.tiles.items() if tile == sketch.tiles.get(cell)}
    return sorted(api.reachable(cell, alike)) if alike else []


def trail(points: Sequence[Cell], size: int) -> list[Cell]:
    lines = (api.line(*pair, size) for pair in pairwise((points[0], *points)))
    return list(dict.fromkeys(cell for each in lines for cell in each))


def shape(
    sketch: Sketch, brush: BrushSettings, points: Sequence[Cell], random: Random
) -> list[Cell]:
    """`points` are where the pointer has been, or a polygon's corners."""
    (x, y), end = points[0], points[-1]
    match brush.tool:
        case "fill":
            return region(sketch, end)
        case "line":
            cells = api.line((x, y), end, brush.size)
        case "rectangle":
            corner = min(x, end[0]), min(y, end[1])
            cells = api.rectangle(*corner, abs(x - end[0]) + 1, abs(y - end[1]) + 1)
        case "circle":
            cells = api.circle(x, y, round(dist((x, y), end) * 2) / 2)
        case "polygon":
            cells = api.polygon(points)
        case _:
            return trail(points, brush.size)
    cells = roughened(cells, brush.rough, random) if brush.rough else cells
    return cells if brush.filled or brush.tool == "line" else api.outline(cells)


def inked(sketch: Sketch, inks: Mapping[Cell, str], *, of_things: bool) -> Sketch:
    """A thing takes the place of those on its tile. The empty ink only takes them away."""
    inks = {cell: ink for cell, ink in inks.items() if cell in sketch.tiles}
    if not of_things:
        return replace(sketch, tiles=sketch.tiles | inks)
    named = {each.cell for each in sketch.things if each.name and inks.get(each.cell) == each.thing}
    inks = {cell: ink for cell, ink in inks.items() if cell not in named}
    kept = [each for each in sketch.things if each.cell not in inks or each.components]
    return replace(sketch, things=kept + [Placement(i, *cell) for cell, i in inks.items() if i])


def painted(sketch: Sketch, brush: BrushSettings, points: Sequence[Cell], seed: int) -> Sketch:
    random = Random(seed)
    cells = shape(sketch, brush, points, random)
    if brush.tool == "scatter":
        inks = scattered(+brush.mix or {brush.ink: 1}, cells, brush.share, random)
    else:
        inks = dict.fromkeys(cells, brush.ink)
    return inked(sketch, inks, of_things=brush.of_things)


def erased(sketch: Sketch, points: Sequence[Cell], size: int, bare: str) -> Sketch:
    """If anything stands where it begins, things go and the tiles stay."""
    gone = set(trail(points, size))
    things = [each for each in sketch.things if each.cell not in gone]
    marks = {name: cell for name, cell in sketch.marks.items() if cell not in gone}
    if points[0] in (*(each.cell for each in sketch.things), *sketch.marks.values()):
        return replace(sketch, things=things, marks=marks)
    return inked(sketch, dict.fromkeys(gone, bare), of_things=False)


def frayed(sketch: Sketch, cell: Cell, amount: float, seed: int) -> Sketch:
    """The patch around a tile, with a ragged edge. What it loses goes to its neighbours."""
    before, tiles = set(region(sketch, cell)), sketch.tiles
    beyond = {each for inner in before for each in api.neighbours(inner)} - tiles.keys()
    after = set(roughened(before | beyond, amount, Random(seed)))
    inks = dict.fromkeys(after - before, tiles.get(cell, ""))
    for lost in before - after:
        if others := [tiles[n] for n in api.neighbours(lost) if n in tiles and n not in before]:
            inks[lost] = others[0]
    return inked(sketch, inks, of_things=False)


def resized(sketch: Sketch, width: int, height: int, kept: Point, bare: str) -> Sketch:
    """`kept` is the point that stays, from (0, 0) in the south-west to (1, 1)."""
    dx, dy = int((width - sketch.width) * kept[0]), int((height - sketch.height) * kept[1])
    cells = api.rectangle(BORDER, BORDER, width, height)
    tiles = {(x, y): sketch.tiles.get((x - dx, y - dy), bare) for x, y in cells}
    things = (msgspec.structs.replace(each, x=each.x + dx, y=each.y + dy) for each in sketch.things)
    marks = {name: (x + dx, y + dy) for name, (x, y) in sketch.marks.items()}
    paths = {
        name: [within(width, height, (x + dx, y + dy)) for x, y in points]
        for name, points in sketch.paths.items()
    }
    marks = {name: cell for name, cell in marks.items() if cell in tiles}
    regions = {
        name: spanned(width, height, (west + dx, south + dy), (east + dx, north + dy))
        for name, ((west, south), (east, north)) in sketch.regions.items()
    }
    kept_things = [each for each in things if each.cell in tiles]
    return Sketch(width, height, tiles, kept_things, paths, marks, regions)


def within(width: int, height: int, point: Point) -> Point:
    x, y = (
        at
        if BORDER <= round(at) < BORDER + side
        else min(max(round(at), BORDER), BORDER + side - 1)
        for at, side in zip(point, (width, height), strict=True)
    )
    return x, y


def near(sketch: Sketch, point: Point) -> Point:
    """No further from the room than a shape that is meant to cover its edge needs."""
    x, y = point
    right, top = sketch.width + OVERSHOOT, sketch.height + OVERSHOOT
    return min(max(x, -OVERSHOOT), right), min(max(y, -OVERSHOOT), top)


def grip_at(sketch: Sketch, point: Point, path: str = "") -> Grip | None:
    """The nearest that can be moved, or with a path's name, the nearest of its points."""
    places: list[tuple[Grip, Point]] = [
        ((name, number), place)
        for name, points in sketch.paths.items()
        for number, place in enumerate(points)
        if path in ("", name)
    ]
    if not path:
        places[:0] = [((name, None), cell) for name, cell in sketch.marks.items()]
        places[:0] = reversed([(n, (each.x, each.y)) for n, each in enumerate(sketch.things)])
    near = (each for each in places if dist(each[1], point) < GRIP_REACH)
    return min(near, key=lambda each: dist(each[1], point), default=(None, None))[0]


def moved(sketch: Sketch, grip: Grip, point: Point) -> Sketch:
    x, y = within(sketch.width, sketch.height, point)
    if isinstance(grip, int):
        return with_thing(sketch, grip, msgspec.structs.replace(sketch.things[grip], x=x, y=y))
    name, number = grip
    if number is None:
        return replace(sketch, marks=sketch.marks | {name: (round(x), round(y))})
    points = sketch.paths.get(name, [])
    return with_path(sketch, name, [*points[:number], (x, y), *points[number + 1 :]])


def with_thing(sketch: Sketch, number: int, placed: Placement) -> Sketch:
    return replace(sketch, things=[*sketch.things[:number], placed, *sketch.things[number + 1 :]])


def with_path(sketch: Sketch, name: str, points: list[Point]) -> Sketch:
    """With no points it is gone."""
    if points:
        return replace(sketch, paths=sketch.paths | {name: points})
    return with_path_renamed(sketch, name, "")


def with_path_renamed(sketch: Sketch, old: str, new: str) -> Sketch:
    """Its spawners go along. With no name it is gone."""

    def turned(part: api.Component) -> api.Component:
        follows = isinstance(part, api.Spawner) and part.path == old
        return msgspec.structs.replace(part, path=new) if follows else part

    things = [
        msgspec.structs.replace(each, components=tuple(map(turned, each.components)))
        for each in sketch.things
    ]
    paths = {new if name == old else name: points for name, points in sketch.paths.items()}
    return replace(sketch, things=things, paths={name: p for name, p in paths.items() if name})
