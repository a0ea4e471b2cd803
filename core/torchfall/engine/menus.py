"""What a script may ask one player to choose: an option of a menu, or a tile for a thing."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from torchfall import api
from torchfall.content.registry import Registry
from torchfall.engine.numbers import number
from torchfall.errors import Mistake
from torchfall.translatable import tr

MOST_OPTIONS, MOST_TILES = 128, 64
MOST_CARDS, MOST_BESIDE_CARDS = 4, 3
MOST_PAGES, MOST_CHOICES = 64, 8


class Menu(NamedTuple):
    """A menu that is open for a player."""

    serial: int
    title: str
    text: str
    options: tuple[str, ...]
    details: list[tuple[int, str]]
    """For each option, its icon and its note."""
    chosen: Callable[[str], object]
    cards: tuple[api.Relic | api.Branch, ...] = ()
    """The first options are the ids of these."""
    portrait: str | None = None
    """A dialogue has one, though it may be empty."""
    later_pages: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    """The options of a dialogue's last page."""


class Cursor(NamedTuple):
    """A request that a player choose a tile."""

    serial: int
    thing: int
    tiles: list[int]
    reach: float
    columns: int
    rows: int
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


def cards_of(
    registry: Registry, serial: int, title: str, text: str, cards: Sequence[str],
    options: Sequence[str], chosen: Callable[[str], object],
) -> Menu:  # fmt: skip
    if not 0 < len(cards) <= MOST_CARDS or len(options) > MOST_BESIDE_CARDS:
        raise Mistake(f"give 1 to {MOST_CARDS} cards, and up to {MOST_BESIDE_CARDS} options")
    shown = tuple(registry["branches"].get(id) or registry["relics"][id] for id in cards)
    menu = menu_of(registry, serial, title, text, [*cards, *options], (), (), chosen)
    return menu._replace(cards=shown)


def _nothing(option: str) -> None:
    pass


def dialogue_of(
    registry: Registry, serial: int, speaker: str, pages: Sequence[str], portrait: str,
    choices: Sequence[str], chosen: Callable[[str], object] | None,
) -> Menu:  # fmt: skip
    if isinstance(pages, str) or not 0 < len(pages) <= MOST_PAGES or len(choices) > MOST_CHOICES:
        raise Mistake(f"give a list of 1 to {MOST_PAGES} pages, and up to {MOST_CHOICES} choices")
    registry["sprites"].number(portrait)
    later, last = tuple(map(str, pages)), tuple(map(str, choices)) or (tr("OK"),)
    cover = Menu(serial, str(speaker), "", (), [], chosen or _nothing, (), portrait, later, last)
    return next_page(cover, serial)


def next_page(menu: Menu, serial: int) -> Menu:
    text, *later = menu.later_pages
    options = (tr("Next"),) if later else menu.choices
    details = [(-1, "")] * len(options)
    return menu._replace(
        serial=serial, text=text, options=options, details=details, later_pages=tuple(later)
    )


def cursor_of(
    registry: Registry, serial: int, thing: str, tiles: Sequence[str], reach: float,
    chosen: Callable[[float, float], object],
) -> Cursor:  # fmt: skip
    if len(tiles) > MOST_TILES:
        raise Mistake(f"a cursor may name at most {MOST_TILES} tiles")
    things, kinds = registry["things"], registry["tiles"]
    numbers = [kinds.number(kinds[tile].id) for tile in tiles]
    kind, reach = things.number(things[thing].id), number(reach, "reach", 0)
    obstacle = things[thing].get(api.Obstacle) or api.Obstacle()
    return Cursor(serial, kind, numbers, reach, obstacle.columns, obstacle.rows, chosen)
