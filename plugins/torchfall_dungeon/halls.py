"""Generators of the rooms that a floor has at most one of."""

from torchfall.api import BORDER, Layout, RoomGenerator, rectangle
from torchfall_dungeon.dressing import dress, place_where_free
from torchfall_dungeon.entrances import build_entrance
from torchfall_dungeon.furniture import furniture
from torchfall_dungeon.shrines import SHRINES


def _pave_middle(layout: Layout, half_width: int, half_height: int) -> None:
    """Pave the middle and the ways from it to the doors, and keep clutter off them."""
    x, y = layout.centre
    cells = rectangle(x - half_width, y - half_height, 2 * half_width + 1, 2 * half_height + 1)
    for door in layout.doors:
        steps = abs(door.column - x) + abs(door.row - y)
        cells += [cell for depth in range(1, steps) for cell in door.cells(depth)]
    layout.paint("paving", cells)
    layout.keep_clear(cells)
    layout.paint("wall", layout.mirrored([(BORDER, BORDER)]))


def _teach(layout: Layout) -> None:
    """A thing to try in each corner, over the key that does it."""
    x, y = layout.centre
    for control, dx, dy, things in (
        ("use", -6, 3, ("base:training_dummy",)),
        ("ability", 6, 3, ("base:pot", "base:training_dummy", "base:pot")),
        ("dash", -6, -3, ("base:spikes",) * 3),
        ("interact", 6, -3, ("base:gift_stand",)),
        ("move", 0, -1, ()),
        ("map", 0, -4, ()),
    ):
        layout.place(f"base:{control}_lesson", x + dx, y + dy - 0.2)
        for index, thing in enumerate(things, -(len(things) // 2)):
            layout.place(thing, x + dx + index, y + dy)
        layout.keep_clear(rectangle(x + dx - 3, y + dy - 2, 7, 3))


def start(layout: Layout) -> None:
    _pave_middle(layout, 2, 2)
    if layout.floor == 1:
        _teach(layout)
    build_entrance(layout)
    dress(layout)


def treasury(layout: Layout) -> None:
    x, y = layout.centre
    _pave_middle(layout, 2, 1)
    layout.paint("pit", layout.mirrored(rectangle(x - 6, y - 4, 4, 2)))
    layout.place("base:chest", x, y)
    place_where_free(layout, furniture(layout).glow, layout.mirrored([(x - 2, y - 2)]))
    dress(layout)


def hoard(layout: Layout) -> None:
    x, y = layout.centre
    _pave_middle(layout, 2, 1)
    layout.place("base:chest", x, y)
    for column, row in layout.mirrored([(x - 3, y - 2), (x - 4, y - 2)]):
        layout.place("base:coin", column, row)
    place_where_free(layout, "base:heart", [(x - 2, y + 2), (x + 2, y + 2)])
    dress(layout)


def sanctum(layout: Layout) -> None:
    x, y = layout.centre
    _pave_middle(layout, 3, 2)
    layout.place("base:sigil", x, y)
    layout.place(f"base:{layout.random.choice(SHRINES).id}", x, y)
    place_where_free(layout, furniture(layout).glow, layout.mirrored([(x - 4, y - 3)]))
    place_where_free(layout, furniture(layout).pillar, layout.mirrored([(x - 7, y - 3)]))
    dress(layout)


def shop(layout: Layout) -> None:
    x, y = layout.centre
    _pave_middle(layout, 4, 2)
    layout.place("base:rug", x, y - 0.25)
    layout.place("base:merchant", x, y + 2)
    for column, stand in zip((-3, -1, 1, 3), ("weapon", "item", "item", "health"), strict=True):
        layout.place(f"base:{stand}_stand", x + column, y)
    place_where_free(layout, furniture(layout).lamp, layout.mirrored([(x - 5, y - 2)]))
    place_where_free(layout, "base:crate", [(x - 2, y + 3), (x - 3, y + 3), (x + 3, y + 3)])
    place_where_free(layout, "base:barrel", [(x + 2, y + 3), (x - 4, y + 3)])
    dress(layout)


def throne_room(layout: Layout) -> None:
    x, y = layout.centre
    _pave_middle(layout, 4, 4)
    layout.place("base:sigil", x, y - 1)
    layout.place("base:stairs", x, y + 3)
    place_where_free(layout, furniture(layout).lamp, layout.mirrored([(x - 5, y - 5)]))
    place_where_free(layout, furniture(layout).pillar, layout.mirrored([(x - 9, y - 3)]))
    dress(layout)


GENERATORS = (
    RoomGenerator(
        "start", generate=start, types=("start",), icon="map_start", width=(25, 25), height=(15, 15)
    ),
    RoomGenerator(
        "treasury", generate=treasury, types=("chest",), icon="map_chest",
        width=(21, 23), height=(15, 15),
    ),
    RoomGenerator(
        "shop", generate=shop, types=("shop",), icon="map_shop", width=(21, 23), height=(15, 15)
    ),
    RoomGenerator(
        "throne_room", generate=throne_room, types=("exit",), icon="map_exit",
        width=(29, 29), height=(19, 19),
    ),
    RoomGenerator(
        "hoard", generate=hoard, types=("secret",), icon="map_secret", side_room=0.7,
        width=(17, 17), height=(13, 13),
    ),
    RoomGenerator(
        "sanctum", generate=sanctum, types=("shrine",), icon="map_shrine", side_room=0.7,
        width=(25, 25), height=(17, 17),
    ),
)  # fmt: skip
