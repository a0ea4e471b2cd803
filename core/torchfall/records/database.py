"""`records.sqlite`. A run's rows are replaced each time, so one that is resumed counts once."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from torchfall.errors import Mistake

VERSION = 1
BUSY_SECONDS = 1  # a write that fails is tried again
UNFINISHED = "unfinished"
SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS players (key TEXT PRIMARY KEY, name TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS runs (
    id TEXT PRIMARY KEY, started INTEGER NOT NULL, mode TEXT NOT NULL, mode_name TEXT NOT NULL,
    difficulty TEXT NOT NULL, seed INTEGER NOT NULL, daily INTEGER NOT NULL, outcome TEXT NOT NULL,
    levels_cleared INTEGER NOT NULL, seconds REAL NOT NULL, party_size INTEGER NOT NULL,
    mods TEXT NOT NULL, console INTEGER NOT NULL
);
CREATE TABLE IF NOT EXISTS characters (
    run TEXT, key TEXT, class TEXT NOT NULL, class_name TEXT NOT NULL, PRIMARY KEY (run, key)
);
CREATE INDEX IF NOT EXISTS characters_by_key ON characters (key);
CREATE TABLE IF NOT EXISTS counts (
    key TEXT, run TEXT, name TEXT, amount REAL NOT NULL, PRIMARY KEY (key, run, name)
);
CREATE TABLE IF NOT EXISTS times (
    run TEXT, level TEXT, seconds REAL NOT NULL, PRIMARY KEY (run, level)
);
PRAGMA user_version = {VERSION};
COMMIT;
"""


class RunRow(NamedTuple):
    """One row of the table `runs`."""

    id: str
    started: int
    mode: str
    mode_name: str
    difficulty: str
    seed: int
    daily: bool
    outcome: str
    levels_cleared: int
    seconds: float
    party_size: int
    mods: str
    console: bool


class CharacterRow(NamedTuple):
    """One character of a run, for the tables `players`, `characters` and `counts`."""

    key: str
    name: str
    hero: str
    hero_name: str
    counts: dict[str, float]


def records_path(data: Path) -> Path:
    return data / "records.sqlite"


@contextlib.contextmanager
def opened(path: Path) -> Iterator[sqlite3.Connection]:
    """As one transaction. A file that is damaged or newer is named, and left as it is."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with contextlib.closing(sqlite3.connect(path, timeout=BUSY_SECONDS)) as database, database:
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise Mistake(f"{path} was written by a newer Torchfall.")
            if not version:
                database.executescript(SCHEMA)
            yield database
    except (sqlite3.Error, OSError) as error:
        raise Mistake(f"The records in {path} cannot be used: {error}.") from None


def write_run(
    path: Path, run: RunRow, characters: list[CharacterRow], times: dict[str, float]
) -> None:
    """An older copy of a run changes nothing until it has come further, and an ending stands."""
    with opened(path) as database:
        known = database.execute("SELECT outcome, seconds FROM runs WHERE id = ?", [run.id])
        for outcome, seconds in known.fetchall():
            if outcome != UNFINISHED or (run.outcome == UNFINISHED and run.seconds < seconds):
                return
        database.execute(f"REPLACE INTO runs VALUES ({', '.join('?' * len(run))})", run)
        database.executemany(
            "REPLACE INTO times VALUES (?, ?, ?)", [(run.id, *each) for each in times.items()]
        )
        for key, name, hero, hero_name, counts in characters:
            database.execute("REPLACE INTO players VALUES (?, ?)", (key, name))
            database.execute(
                "REPLACE INTO characters VALUES (?, ?, ?, ?)", (run.id, key, hero, hero_name)
            )
            database.executemany(
                "REPLACE INTO counts VALUES (?, ?, ?, ?)",
                [(key, run.id, *each) for each in counts.items()],
            )
