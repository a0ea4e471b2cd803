"""Generators of fight rooms. Most fights are in the drawn rooms of `assets/rooms/` instead."""

from collections.abc import Callable

from torchfall.api import BORDER, Cell, Layout, RoomGenerator, line, rectangle
from torchfall_dungeon.dressing import dress, place_where_free, strew_hazards
from torchfall_dungeon.furniture import furniture

WEIGHT = 0.08  # about that of a drawn room, of which there are many more


def _notch_corners(layout: Layout) -> None:
    random = layout.random
    corner = rectangle(BORDER, BORDER, random.randint(1, 4), random.randint(1, 2))
    layout.paint("wall", layout.mirrored(corner))


def wall_lines(layout: Layout) -> None:
    """Straight and bent walls to take cover behind, the same in all four quarters."""
    random, (middle_x, middle_y) = layout.random, layout.centre
    layout.keep_clear(rectangle(BORDER, middle_y - 1, layout.width, 3))
    x = random.randint(BORDER + 3, middle_x - 6)
    y = random.randint(BORDER + 2, max(BORDER + 2, middle_y - 4))
    end = min(x + random.randint(2, 5), middle_x - 3)
    bend = random.choice((x, end))
    cells = line((x, y), (end, y)) + line((bend, y), (bend, y + random.choice((0, 2, 3))))
    layout.paint("wall", layout.mirrored(cells))
    layout.paint("paving", rectangle(middle_x - 3, middle_y - 1, 7, 3))
    layout.paint("paving", rectangle(middle_x - 1, middle_y - 2, 3, 5))
    place_where_free(
        layout, furniture(layout).lamp, layout.mirrored([(middle_x - 2, middle_y - 2)])
    )
    strew_hazards(layout, 2)
    dress(layout)


def blobs(layout: Layout) -> None:
    """A cave: rock that bulges in from the walls, and pits that shots and flyers cross."""
    random = layout.random
    edge = sorted(set(layout.inside()) - set(layout.inside(1)))
    for x, y in random.sample(edge, random.randint(4, 6)):
        layout.paint("wall", layout.blob(x, y, random.randint(8, 16)))
    middle = layout.inside(3)
    for x, y in random.sample(middle, random.randint(2, 3)):
        cells = layout.blob(x, y, random.randint(12, 26))
        layout.paint("pit", [cell for cell in cells if layout.painted(cell) != "wall"])
    place_where_free(layout, furniture(layout).lamp, random.sample(middle, 3))
    strew_hazards(layout, 2)
    dress(layout)


def colonnade(layout: Layout) -> None:
    """Rows of pillars along a paved aisle."""
    middle_x, middle_y = layout.centre
    _notch_corners(layout)
    layout.paint("paving", rectangle(BORDER, middle_y - 1, layout.width, 3))
    row = middle_y - layout.random.choice((3, 4))
    for index, x in enumerate(range(middle_x - 3, BORDER + 1, -4)):
        thing = furniture(layout).lamp if index == 1 else furniture(layout).pillar
        place_where_free(layout, thing, layout.mirrored([(x, row)]))
    strew_hazards(layout, 2)
    dress(layout)


def gauntlet(layout: Layout) -> None:
    """A pit in the middle, with the floor's hazard on the ways around it."""
    random, (middle_x, middle_y) = layout.random, layout.centre
    _notch_corners(layout)
    half_width, half_height = random.randint(2, 4), 1 + (layout.height > 19)
    rim = rectangle(
        middle_x - half_width - 1, middle_y - half_height - 1, half_width + 2, half_height + 2
    )
    layout.paint("paving", layout.mirrored(rim))
    pit = rectangle(middle_x - half_width, middle_y - half_height, half_width + 1, half_height + 1)
    layout.paint("pit", layout.mirrored(pit))
    place_where_free(layout, furniture(layout).lamp, layout.mirrored([rim[0]]))
    corner = middle_x - half_width - 4, middle_y - half_height - 3
    hazard = furniture(layout).hazard
    bed = rectangle(*corner, 2, 2) if hazard == "base:spikes" else [corner]
    place_where_free(layout, hazard, layout.mirrored(bed))
    dress(layout)


def islands(layout: Layout) -> None:
    """Chasms part the floor, so that walkers must take the bridges while shots and flyers cross."""
    random, (middle_x, middle_y) = layout.random, layout.centre
    column = middle_x - random.randint(4, 6)
    layout.paint("pit", layout.mirrored(rectangle(column - 1, BORDER, 2, layout.height)))
    layout.paint("pit", layout.mirrored(layout.blob(column, BORDER + 1, 10)))
    for row in (middle_y - 1, middle_y - random.randint(5, 6)):
        layout.paint("paving", layout.mirrored(rectangle(column - 3, row, 6, 2)))
    place_where_free(layout, furniture(layout).lamp, layout.mirrored([(column + 2, middle_y - 2)]))
    strew_hazards(layout, 1)
    dress(layout)


def cloister(layout: Layout) -> None:
    """A walled court with four gates, and a walk around it in which to lose pursuers."""
    middle_x, middle_y = layout.centre
    left, bottom = middle_x - layout.random.randint(5, 6), middle_y - 4
    layout.paint("paving", layout.mirrored(rectangle(left, bottom, middle_x - left + 1, 5)))
    walls = line((left, bottom), (middle_x - 2, bottom)) + line(
        (left, bottom), (left, middle_y - 2)
    )
    layout.paint("wall", layout.mirrored(walls))
    place_where_free(layout, furniture(layout).lamp, layout.mirrored([(left + 2, bottom + 2)]))
    place_where_free(layout, furniture(layout).glow, layout.mirrored([(left - 1, bottom)]))
    strew_hazards(layout, 2)
    dress(layout)


def storeroom(layout: Layout) -> None:
    """Stacks of cover that wears away, with powder among it."""
    random, (_, middle_y) = layout.random, layout.centre
    _notch_corners(layout)
    layout.keep_clear(rectangle(BORDER, middle_y - 1, layout.width, 3))
    for x in range(BORDER + 3, layout.width - BORDER - 3, 5):
        for y in (middle_y - 4, middle_y + 3):
            stack = random.sample(rectangle(x, y, 2, 2), random.randint(3, 4))
            layout.paint("paving", rectangle(x, y, 2, 2))
            place_where_free(layout, "base:powder_barrel", stack[: random.randint(0, 1)])
            place_where_free(layout, random.choice(("base:crate", "base:barrel")), stack)
    place_where_free(layout, furniture(layout).lamp, layout.mirrored([(BORDER + 2, middle_y - 2)]))
    dress(layout)


def catacombs(layout: Layout) -> None:
    """Dark, with bays between spurs of wall, and blocks that break up every line of fire."""
    random, (middle_x, middle_y) = layout.random, layout.centre
    layout.darkness = 0.35
    for x in range(middle_x - 3, BORDER + 1, -5):
        layout.paint("wall", layout.mirrored(rectangle(x, BORDER, 1, random.randint(2, 3))))
        place_where_free(layout, furniture(layout).glow, layout.mirrored([(x - 2, BORDER)]))
        place_where_free(layout, furniture(layout).block, layout.mirrored([(x - 2, middle_y - 2)]))
    strew_hazards(layout, 2)
    dress(layout)


def _arena(generate: Callable[[Layout], None], width: Cell, height: Cell) -> RoomGenerator:
    return RoomGenerator(
        generate.__name__, generate=generate, width=width, height=height, weight=WEIGHT, once=True
    )


GENERATORS = (
    _arena(wall_lines, (25, 33), (17, 21)),
    _arena(blobs, (27, 35), (19, 25)),
    _arena(colonnade, (23, 33), (15, 19)),
    _arena(gauntlet, (25, 31), (19, 21)),
    _arena(islands, (27, 31), (19, 21)),
    _arena(cloister, (27, 29), (21, 21)),
    _arena(storeroom, (25, 31), (19, 19)),
    _arena(catacombs, (27, 33), (17, 19)),
    RoomGenerator(
        "dressing",
        description="Adds the floor's wall lights, clutter and litter to a room that is drawn.",
        generate=dress,
        types=(),
    ),
)
