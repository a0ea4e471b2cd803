"""Sets of tiles to paint. The editor's tools and room generators use the same ones."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import Annotated

from PIL import Image, ImageDraw

from torchfall.api.fields import about
from torchfall.errors import Mistake

Cell = tuple[int, int]
FARTHEST, THICKEST, MOST_CORNERS = 256, 16, 256
Tiles = Annotated[int, about("A number of tiles.", -FARTHEST, FARTHEST)]
Share = Annotated[float, about("From none to all.", 0, 1)]


def rectangle(x: Tiles, y: Tiles, width: Tiles, height: Tiles) -> list[Cell]:
    """The tiles of a rectangle, from its south-west corner."""
    return [(x + right, y + up) for up in range(height) for right in range(width)]


def circle(x: Tiles, y: Tiles, radius: Annotated[float, about("In tiles.", 0, 128)]) -> list[Cell]:
    """The tiles of a disc around one."""
    reach = int(radius + 0.5)
    square = rectangle(x - reach, y - reach, 2 * reach + 1, 2 * reach + 1)
    return [(cx, cy) for cx, cy in square if (cx - x) ** 2 + (cy - y) ** 2 < (radius + 0.5) ** 2]


def line(
    start: tuple[Tiles, Tiles], goal: tuple[Tiles, Tiles],
    thickness: Annotated[int, about("In tiles.", 1, THICKEST)] = 1,
) -> list[Cell]:  # fmt: skip
    """The tiles from one to another. In a thin line, each shares a side with the next."""
    (x, y), cells = start, [start]
    wide, high = goal[0] - x, goal[1] - y
    while (x, y) != goal:
        if (abs(x - start[0]) + 0.5) * abs(high) < (abs(y - start[1]) + 0.5) * abs(wide):
            x += 1 if wide > 0 else -1
        else:
            y += 1 if high > 0 else -1
        cells.append((x, y))
    back = (thickness - 1) // 2
    squares = (rectangle(x - back, y - back, thickness, thickness) for x, y in cells)
    return list(dict.fromkeys(cell for square in squares for cell in square))


def polygon(corners: Sequence[tuple[Tiles, Tiles]]) -> list[Cell]:
    """The tiles on and within the lines that join these in a ring."""
    if not 0 < len(corners) <= MOST_CORNERS:
        raise Mistake(f"a polygon has 1 to {MOST_CORNERS} corners")
    (left, right), (bottom, top) = ((min(axis), max(axis)) for axis in zip(*corners, strict=True))
    image = Image.new("L", (right - left + 1, top - bottom + 1))
    points = [(x - left, y - bottom) for x, y in (*corners, corners[0])]
    ImageDraw.Draw(image).polygon(points, fill=1, outline=1)
    box = zip(rectangle(left, bottom, *image.size), image.tobytes(), strict=True)
    return sorted({*(cell for cell, inked in box if inked), *corners})


def neighbours(cell: Cell) -> Iterator[Cell]:
    """The four cells that share a side with one."""
    x, y = cell
    return iter(((x, y + 1), (x + 1, y), (x, y - 1), (x - 1, y)))


def outline(cells: Iterable[Cell]) -> list[Cell]:
    """Those of a shape's tiles that touch its outside, if only at a corner."""
    shape = set(cells)
    return sorted((x, y) for x, y in shape if not shape.issuperset(rectangle(x - 1, y - 1, 3, 3)))


def reachable(start: Cell, cells: Iterable[Cell]) -> set[Cell]:
    """`start`, and those of `cells` that are joined to it by sides."""
    allowed = cells if isinstance(cells, set) else set(cells)
    found, queue = {start}, [start]
    for x, y in queue:
        for cell in (x, y + 1), (x + 1, y), (x, y - 1), (x - 1, y):
            if cell not in found and cell in allowed:
                found.add(cell)
                queue.append(cell)
    return found


def roughened(cells: Collection[Cell], amount: float, random: Random) -> list[Cell]:
    """Tiles along the edge are bitten off or grown on, but none is left standing alone."""
    shape = set(cells)
    rim = sorted(cell for cell in shape if not shape.issuperset(neighbours(cell)))
    beside = sorted({other for cell in rim for other in neighbours(cell)} - shape)
    rough = shape ^ {cell for cell in (*rim, *beside) if random.random() < amount / 2}
    holes = {cell for cell in (*rim, *beside) if rough.issuperset(neighbours(cell))}
    return sorted({cell for cell in rough if not rough.isdisjoint(neighbours(cell))} | holes)


def scattered(
    weights: Mapping[str, float], cells: Iterable[Cell], share: float, random: Random
) -> dict[Cell, str]:
    """A share of the tiles, each with one of the names."""
    if not any(weights.values()):
        raise Mistake("at least one weight must be more than 0")
    names, odds = list(weights), list(weights.values())
    return {cell: random.choices(names, odds)[0] for cell in cells if random.random() < share}
