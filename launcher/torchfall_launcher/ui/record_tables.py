"""A report of records as tables of text, for the screen and the terminal alike."""

import time
from typing import NamedTuple

from torchfall.protocol.records import Board, Entry, Report

MARKS = "* with mods or the console"
TOTALS = {
    "seconds": "Time played",
    "distance": "Tiles walked",
    "coins": "Coins found",
    "embers": "Embers earned",
}


class ReportTable(NamedTuple):
    """A titled table of text cells."""

    title: str
    columns: dict[str, int]
    """Each heading, and its share of the width."""
    rows: list[list[str]]


def _clock(seconds: float) -> str:
    hours, minutes = divmod(int(seconds // 60), 60)
    if hours:
        return f"{hours}:{minutes:02}:{int(seconds % 60):02}"
    return f"{minutes}:{int(seconds * 10) % 600 / 10:04.1f}"


def _time(entry: Entry) -> str:
    return _clock(entry.seconds) + "*" * bool(entry.mods or entry.console)


def _day(entry: Entry) -> str:
    return time.strftime("%Y-%m-%d", time.localtime(entry.started))


def _rules(played: Entry | Board) -> str:
    return ", ".join(filter(None, (played.mode, played.difficulty, played.level)))


def totals(report: Report) -> ReportTable:
    def label(name: str) -> str:
        return TOTALS.get(name) or name.rpartition(":")[2].replace("_", " ").capitalize()

    rows = [
        [label(name), _clock(amount) if name == "seconds" else f"{amount:,.0f}"]
        for name, amount in report.totals.items()
    ]
    return ReportTable("Totals", {"What": 2, "How much": 3}, rows)


def _party(entry: Entry) -> tuple[str, str, str]:
    return _rules(entry), entry.hero_class, str(entry.party_size)


def _levels(entry: Entry, level: str) -> str:
    return "" if level else str(entry.levels_cleared)


def history(report: Report) -> ReportTable:
    columns = {"Day": 11, "Mode": 13, "Class": 11, "Party": 6, "Outcome": 10, "Levels": 7}
    rows = [[_day(e), *_party(e), e.outcome, _levels(e, ""), _time(e)] for e in report.history]
    return ReportTable("History", columns | {"Time": 8}, rows)


def best_times(report: Report) -> ReportTable:
    columns = {"Mode": 33, "Class": 11, "Party": 6, "Levels": 7, "Time": 8}
    rows = [[*_party(e), _levels(e, e.level), _time(e)] for e in report.best_times]
    return ReportTable("Best times", columns, rows)


def leaderboard(board: Board) -> ReportTable:
    rows = [
        [f"{place}.", e.players, _levels(e, board.level), _time(e), _day(e)]
        for place, e in enumerate(board.entries, 1)
    ]
    columns = {"": 4, "Players": 33, " " if board.level else "Levels": 7, "Time": 10, "Day": 11}
    return ReportTable(
        "Today: " * board.daily + "This week: " * board.weekly + _rules(board), columns, rows
    )
