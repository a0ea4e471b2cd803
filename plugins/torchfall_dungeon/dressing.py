"""What every room gets once its shape is painted: a set piece, lights, clutter and litter."""

from collections import Counter
from itertools import chain

from torchfall.api import BORDER, Cell, Layout, Side, neighbours, rectangle
from torchfall_dungeon.furniture import furniture
from torchfall_dungeon.scenery import SET_PIECE_SIDE

TORCH_SPACING = 6
ON_THE_FACE = -0.4  # from the centre of a wall tile, down to where things hang
TILES_PER_LITTER = 42
TILES_PER_CLUTTER = TILES_PER_MOTES = 110
SET_PIECE_CHANCE = 0.7


def place_set_piece(layout: Layout, piece: str, x: int, y: int) -> None:
    """On a tile and the two beside it, if they are free."""
    if all(map(layout.is_free, rectangle(x - 1, y, 3, 1))):
        layout.place(piece, x, y)
        for side in (x - 1, x + 1):
            layout.place(SET_PIECE_SIDE, side, y)


def _set_piece_sides(layout: Layout) -> list[Cell]:
    return [placed.cell for placed in layout.placements if placed.thing == SET_PIECE_SIDE]


def _add_set_piece(layout: Layout) -> None:
    """Against the north wall, where it hides nobody, with free tiles all around it."""
    row, random = layout.height - BORDER - 1, layout.random
    columns = [
        x
        for x in range(BORDER, layout.width - BORDER)
        if all(map(layout.is_free, rectangle(x - 2, row - 1, 5, 2)))
    ]
    if columns and not _set_piece_sides(layout) and random.random() < SET_PIECE_CHANCE:
        piece, x = random.choice(furniture(layout).set_piece), random.choice(columns)
        place_set_piece(layout, piece, x, row)
        layout.keep_clear(rectangle(x - 2, row - 1, 5, 2))


def _hang(layout: Layout) -> None:
    """Sconces and hangings along the north wall, mirrored about its middle."""
    row, own = layout.height - BORDER, furniture(layout)
    sides = [x for x, _ in _set_piece_sides(layout)]
    hidden = {*sides, *(x + 1 for x in sides if x + 2 in sides)}
    for step in range(3, layout.width // 2 - BORDER + 1, TORCH_SPACING // 2):
        for x in (layout.centre[0] - step, layout.centre[0] + step):
            is_face = layout.painted((x, row)) == "wall" and layout.painted((x, row - 1)) != "wall"
            if is_face and x not in hidden:
                thing = own.sconce if step % TORCH_SPACING else own.hanging
                layout.place(thing, x, row + ON_THE_FACE)


def _mark_the_exit(layout: Layout) -> None:
    """A statue on each side of the door to the boss, so that nobody walks in unwarned."""
    for door in layout.doors:
        if door.leads_to == "exit":
            (x, y), across = door.cells(1)[1], door.side in (Side.NORTH, Side.SOUTH)
            for way in (-2, 2):
                cell = (x + way, y) if across else (x, y + way)
                layout.paint("ground", [cell])
                layout.place("base:statue", *cell)
            layout.paint("paving", [cell for depth in range(1, 3) for cell in door.cells(depth)])


def _against_walls(layout: Layout, walls: int) -> list[Cell]:
    solid = [cell for cell in layout.inside(-1) if layout.painted(cell) == "wall"]
    beside = Counter(chain.from_iterable(map(neighbours, solid)))
    return [
        cell for cell in layout.inside() if beside.get(cell, 0) >= walls and layout.is_free(cell)
    ]


def _clutter(layout: Layout) -> None:
    random = layout.random
    corners = _against_walls(layout, 2)
    for x, y in random.sample(
        corners, min(len(corners), len(layout.inside()) // TILES_PER_CLUTTER + 1)
    ):
        kinds = random.choice((("base:crate", "base:barrel"), ("base:pot",)))
        for cell in [(x, y), *random.sample(list(neighbours((x, y))), 3)]:
            if layout.is_free(cell):
                layout.place(random.choice(kinds), *cell)


def _litter(layout: Layout) -> None:
    random, edges = layout.random, _against_walls(layout, 1)
    own = furniture(layout)
    for x, y in random.sample(edges, min(len(edges), 4)):
        layout.place(own.glow, x, y - 0.2)
    free = [
        cell
        for cell in layout.inside()
        if layout.is_free(cell) and layout.painted(cell) == "ground"
    ]
    for x, y in random.sample(free, len(free) // TILES_PER_LITTER):
        thing = random.choice(own.litter)
        layout.place(thing, x + random.uniform(-0.2, 0.2), y + random.uniform(-0.2, 0.2))
    for cell in random.sample(free, len(free) // TILES_PER_MOTES + bool(free)):
        layout.place(own.motes, *cell)


def place_where_free(layout: Layout, thing: str, cells: list[Cell]) -> None:
    for cell in cells:
        if layout.is_free(cell):
            layout.place(thing, *cell)


def strew_hazards(layout: Layout, count: int) -> None:
    """The floor's own, each with room to walk around it."""
    cells = layout.inside(2)
    for x, y in layout.random.sample(cells, len(cells)):
        around = rectangle(x - 1, y - 1, 3, 3)
        if count and all(map(layout.is_free, around)):
            layout.place(furniture(layout).hazard, x, y)
            layout.keep_clear(around)
            count -= 1


def dress(layout: Layout) -> None:
    _mark_the_exit(layout)
    _add_set_piece(layout)
    _hang(layout)
    _clutter(layout)
    _litter(layout)
