"""What a script may ask one player to choose: an option of a menu, or a tile for a thing."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from torchfall.content.registry import Registry
from torchfall.engine.numbers import number
from torchfall.errors import Mistake

MOST_OPTIONS, MOST_TILES = 128, 64


class Menu(NamedTuple):
    """A menu that is open for a player."""

    serial: int
    title: str
    text: str
    options: tuple[str, ...]
    details: list[tuple[int, str]]
    """For each option, its icon and its note."""
    chosen: Callable[[str], object]


class Cursor(NamedTuple):
    """A request that a player choose a tile."""

    serial: int
    thing: int
    tiles: list[int]
    reach: float
    chosen: Callable[[float, float], object]


def menu_of(
    registry: Registry, serial: int, title: str, text: str, options: Sequence[str],
    icons: Sequence[str], notes: Sequence[str], chosen: Callable[[str], object],
) -> Menu:  # fmt: skip
    if not 0 < len(options) <= MOST_OPTIONS:
        raise Mistake(f"a menu has 1 to {MOST_OPTIONS} options, not {len(options)}")
    if max(len(icons), len(notes)) > len(options):
        raise Mistake("a menu cannot have more icons or notes than options")
    details = [
        (registry["sprites"].number(icon), str(note))
        for _, icon, note in zip_longest(options, icons, notes, fillvalue="")
    ]
    return Menu(serial, str(title), str(text), tuple(options), details, chosen)


def cursor_of(
    registry: Registry, serial: int, thing: str, tiles: Sequence[str], reach: float,
    chosen: Callable[[float, float], object],
) -> Cursor:  # fmt: skip
    if len(tiles) > MOST_TILES:
        raise Mistake(f"a cursor may name at most {MOST_TILES} tiles")
    things, kinds = registry["things"], registry["tiles"]
    numbers = [kinds.number(kinds[tile].id) for tile in tiles]
    return Cursor(
        serial, things.number(things[thing].id), numbers, number(reach, "reach", 0), chosen
    )
