"""A report of records as tables of text, for the screen and the terminal alike."""

import time
from typing import NamedTuple

from torchfall.protocol.records import Board, Entry, Report
from torchfall.records.report import counter_label
from torchfall.translatable import joined, tr

MARKS = "* " + tr("with mods or the console")
TOTALS = {
    "runs": tr("Runs"),
    "wins": tr("Wins"),
    "kills": tr("Kills"),
    "deaths": tr("Deaths"),
    "damage_dealt": tr("Damage dealt"),
    "damage_taken": tr("Damage taken"),
    "seconds": tr("Time played"),
    "distance": tr("Tiles walked"),
    "coins": tr("Coins found"),
    "embers": tr("Embers earned"),
}
OUTCOMES = {"won": tr("won"), "lost": tr("lost"), "unfinished": tr("unfinished")}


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
    """The records keep names in English, by which their translations are found."""
    difficulty = joined(" + ", map(tr, played.difficulty.split(" + ")))
    return joined(", ", filter(None, (tr(played.mode), difficulty, tr(played.level))))


def totals(report: Report) -> ReportTable:
    def label(name: str) -> str:
        return TOTALS.get(name) or tr(counter_label(name))

    rows = [
        [label(name), _clock(amount) if name == "seconds" else f"{amount:,.0f}"]
        for name, amount in report.totals.items()
    ]
    return ReportTable(tr("Totals"), {tr("What"): 2, tr("How much"): 3}, rows)


def _party(entry: Entry) -> tuple[str, str, str]:
    return _rules(entry), tr(entry.hero_class), str(entry.party_size)


def _levels(entry: Entry, level: str) -> str:
    return "" if level else str(entry.levels_cleared)


def history(report: Report) -> ReportTable:
    columns = {
        tr("Day"): 11,
        tr("Mode"): 13,
        tr("Class"): 11,
        tr("Party"): 6,
        tr("Outcome"): 10,
        tr("Levels"): 7,
    }
    rows = [
        [_day(e), *_party(e), OUTCOMES.get(e.outcome, e.outcome), _levels(e, ""), _time(e)]
        for e in report.history
    ]
    return ReportTable(tr("History"), columns | {tr("Time"): 8}, rows)


def best_times(report: Report) -> ReportTable:
    columns = {tr("Mode"): 33, tr("Class"): 11, tr("Party"): 6, tr("Levels"): 7, tr("Time"): 8}
    rows = [[*_party(e), _levels(e, e.level), _time(e)] for e in report.best_times]
    return ReportTable(tr("Best times"), columns, rows)


def leaderboard(board: Board) -> ReportTable:
    rows = [
        [f"{place}.", e.players, _levels(e, board.level), _time(e), _day(e)]
        for place, e in enumerate(board.entries, 1)
    ]
    columns = {
        "": 4,
        tr("Players"): 33,
        " " if board.level else tr("Levels"): 7,
        tr("Time"): 10,
        tr("Day"): 11,
    }
    span = [tr("Today")] * board.daily + [tr("This week")] * board.weekly
    return ReportTable(joined(": ", [*span, _rules(board)]), columns, rows)
