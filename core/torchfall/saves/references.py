"""Makes sure that every place in a save points at something, and that its counts can go on.

The checksum shows damage by accident. This is for a save that another program has written.
"""

from collections.abc import Iterable, Sized

from torchfall.errors import Mistake
from torchfall.lasting_data import Table
from torchfall.saves.format import Room, Save

TWISTER_WORDS = 624
LARGEST_COUNT = 2**30  # half of what a column or a message holds


def _require(holds: bool, otherwise: str) -> None:
    if not holds:
        raise Mistake(f"it is damaged ({otherwise})")


def _within(places: Iterable[object], among: Sized, what: str) -> None:
    found = (isinstance(place, int) and 0 <= place < len(among) for place in places)
    _require(all(found), f"it names {what} that it does not hold")


def _check_table(table: Table, tables: list[Table]) -> None:
    for value in table.values() if isinstance(table, dict) else table:
        if isinstance(value, list | dict):
            _within(value if isinstance(value, list) and value else [None], tables, "a table")


def _check_room(room: Room) -> None:
    _require(len({len(row) for row in room.tiles}) == 1, "a room's rows differ in length")
    _within((max(row, default=None) for row in room.tiles), room.palette, "a tile")


def check_references(save: Save) -> None:
    holders = [each.data for each in save.rooms] + [each.data for each in save.entities]
    places = [*save.storages.values(), *(place for place in holders if place is not None)]
    _within(places, save.tables, "a table")
    for table in save.tables:
        _check_table(table, save.tables)
    for room in save.rooms:
        _check_room(room)
    built = {(room.plan.x, room.plan.y) for room in save.rooms}
    planned = {(plan.x, plan.y) for plan in save.plans}
    _require(len(built & planned) == len(save.rooms), "its rooms are not those of its floor")
    _within((each.room for each in save.entities), save.rooms, "a room")
    for state in save.streams.values():
        is_whole = len(state) == TWISTER_WORDS + 1 and state[-1] <= TWISTER_WORDS
        _require(is_whole, "a stream of random numbers is not whole")
    ids = [each.id for each in save.entities]
    _require(ids == sorted(set(ids)), "its entities are out of order")
    counts = [save.header.tick, save.last_id, save.kills, save.floors_cleared]
    _require(max(counts + ids) <= LARGEST_COUNT, "it counts further than any run does")
