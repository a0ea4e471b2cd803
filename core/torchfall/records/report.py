"""Reads one player's statistics and the leaderboards from the records."""

import contextlib
import itertools
import sqlite3
from pathlib import Path
from typing import Any

from torchfall.errors import Mistake
from torchfall.protocol.records import MOST_PLACES, MOST_ROWS, Board, Entry, Report
from torchfall.records.daily import daily_seed, weekly_seed
from torchfall.records.database import opened
from torchfall.records.pending import record_pending
from torchfall.text import shortened

LONGEST_NAMES = 80
ALWAYS_COUNTED = "seconds", "distance", "kills", "deaths", "coins", "embers"
_NAMES = """
    (SELECT group_concat(name, ', ') FROM characters c JOIN players USING (key) WHERE c.run = id)
"""
_OWN = """
    SELECT runs.*, class, class_name, '' AS level FROM runs JOIN characters ON run = id
    WHERE key = :key
"""
_TIMES = """
    SELECT id, started, mode, mode_name, difficulty, seed, daily, outcome, levels_cleared,
        times.seconds, party_size, mods, console, '' AS class, '' AS class_name, level
    FROM runs JOIN times ON run = id
"""
_RUNS = "SELECT *, '' AS class, '' AS class_name, '' AS level FROM runs WHERE levels_cleared > 0"
_MARKED = "(mods != '' OR console)"


def _entry(row: sqlite3.Row) -> Entry:
    return Entry(
        row["started"], row["mode_name"], row["difficulty"], row["seed"], row["outcome"],
        row["levels_cleared"], row["seconds"], row["party_size"],
        shortened(row["names"] or "", LONGEST_NAMES), row["class_name"], row["mods"],
        bool(row["console"]), row["level"],
    )  # fmt: skip


class _Reader:
    """The queries for one player's report."""

    def __init__(self, database: sqlite3.Connection, key: str) -> None:
        database.row_factory = sqlite3.Row
        self._database, self._given = (
            database,
            {"key": key, "today": daily_seed(), "week": weekly_seed()},
        )

    def rows(self, query: str) -> list[Any]:
        return self._database.execute(query, self._given).fetchall()

    def best(self, rows: str, within: str, order: str, places: int) -> list[sqlite3.Row]:
        """The first few of each group. Runs that are marked come after those that are not."""
        return self.rows(f"""
            SELECT *, {_NAMES} AS names FROM (
                SELECT *, row_number() OVER (PARTITION BY {within} ORDER BY {_MARKED}, {order})
                AS place FROM ({rows})
            ) WHERE place <= {places} ORDER BY {within}, place LIMIT {MOST_ROWS * places}
        """)

    def totals(self) -> dict[str, float]:
        ((runs, wins),) = self.rows(f"SELECT count(*), total(outcome = 'won') FROM ({_OWN})")
        counts = self.rows("SELECT name, total(amount) FROM counts WHERE key = :key GROUP BY name")
        totals = {"runs": runs, "wins": wins, **dict.fromkeys(ALWAYS_COUNTED, 0), **dict(counts)}
        return {name: round(amount) for name, amount in list(totals.items())[:MOST_ROWS]}

    def best_times(self) -> list[Entry]:
        alike = "mode, difficulty, class, party_size, levels_cleared"
        own_times = f"{_TIMES} WHERE id IN (SELECT run FROM characters WHERE key = :key)"
        rows = self.best(f"{_OWN} AND outcome = 'won'", alike, "seconds", 1)
        rows += self.best(own_times, "mode, difficulty, level", "seconds", 1)
        return [_entry(row) for row in rows[:MOST_ROWS]]

    def boards(
        self, rows: str, order: str, *, daily: bool = False, weekly: bool = False
    ) -> list[Board]:
        found = self.best(rows, "mode, difficulty, level", order, MOST_PLACES)
        groups = itertools.groupby(
            found, lambda row: (row["mode"], row["difficulty"], row["level"])
        )
        listed = [[_entry(row) for row in group] for _, group in groups]
        return [
            Board(top[0].mode, top[0].difficulty, top[0].level, daily, top, weekly)
            for top in listed
        ]


def read_report(path: Path, key: str) -> Report:
    with contextlib.suppress(Mistake):  # what is locked against writing can still be read
        record_pending(path)
    with opened(path) as database:
        reader, furthest = _Reader(database, key), "levels_cleared DESC, seconds"
        newest = (
            f"SELECT *, {_NAMES} AS names FROM ({_OWN}) ORDER BY started DESC LIMIT {MOST_ROWS}"
        )
        boards = [
            *reader.boards(_RUNS, furthest),
            *reader.boards(f"{_RUNS} AND daily AND seed = :today", furthest, daily=True),
            *reader.boards(f"{_RUNS} AND daily AND seed = :week", furthest, weekly=True),
            *reader.boards(_TIMES, "seconds"),
        ]
        history = [_entry(row) for row in reader.rows(newest)]
        return Report(reader.totals(), history, reader.best_times(), boards[:MOST_ROWS])


def counter_label(name: str) -> str:
    """Such as `Towers built`, for `siege:towers_built`."""
    return name.rpartition(":")[2].replace("_", " ").capitalize()
