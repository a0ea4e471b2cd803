"""Keeps a server's runs: saves them, records them, and finds one to resume.

Only copying the world takes time from a tick. The disk is left to a `WriteQueue`.
"""

import logging
from pathlib import Path

from torchfall.api.space import ticks
from torchfall.errors import Mistake
from torchfall.protocol import messages
from torchfall.protocol.records import Report
from torchfall.records import book
from torchfall.records.daily import daily_seed
from torchfall.records.pending import PendingRun, add_pending, record_pending
from torchfall.records.report import read_report
from torchfall.saves.capture import capture
from torchfall.saves.files import ListedSave, SaveFolder
from torchfall.saves.format import RunInfo
from torchfall.server.guest import Guest
from torchfall.server.run import Run
from torchfall.server.write_queue import WriteQueue
from torchfall.text import shortened

log = logging.getLogger(__name__)

SAVE_TICKS = ticks(50)  # which leaves a slow disk ten seconds of the minute
NEW_FLOOR_TICKS = 6  # so that building a floor and saving it fall on different ticks
MOST_JOBS = 32


def _rows(run: Run) -> PendingRun:
    world, papers = run.world, run.papers
    characters = [
        book.CharacterRow(
            each.key, each.name, each.hero.id, shortened(each.hero.name),
            each.counts | {"embers": max(0, each.embers)},
        )
        for each in run.characters
    ]  # fmt: skip
    row = book.RunRow(
        papers.id, papers.started, world.rules.id, shortened(world.rules.name),
        shortened(world.difficulty), world.seed, world.seed == daily_seed(papers.started),
        world.outcome or book.UNFINISHED, world.floors_cleared, world.time, len(characters),
        shortened(", ".join(papers.mods)), papers.console,
    )  # fmt: skip
    return PendingRun(1, row, characters, dict(world.times))


class Autosaver:
    """Saves and records a server's runs in the folder `data`. With none, it writes nothing."""

    def __init__(self, data: Path | None = None) -> None:
        self.saves = SaveFolder(data) if data else None
        self._records = book.records_path(data) if data else None
        self.news: list[str] = []
        """What has gone wrong, until the server has told it."""
        self.disk, self._database = WriteQueue(self.news), WriteQueue(self.news)
        self.offer: ListedSave | None = None
        """The newest save, as it was when the last run ended."""
        self.newest_own: ListedSave | None = None
        """As `offer`, of those that no person has copied or named."""
        self.path: Path | None = None
        """Where the run that is going on is saved."""
        self._finished: set[Path] = set()
        """The saves of runs that are over, until they have been deleted."""
        self._floor: object = None
        self._due, self._lacked_mode = 0, False
        self._record()
        self.end()
        self.disk.wait()

    def _record(self) -> None:
        if records := self._records:
            self._database.write(records, lambda: record_pending(records))

    def attend(self) -> None:
        self.disk.attend()
        self._database.attend()
        if self.saves and not self.disk.unwritten:
            self.saves.release(but=self.path)
            self._finished.clear()

    def wait(self) -> None:
        """Until each write has been tried."""
        self.disk.wait()
        self._database.wait()

    def close(self) -> None:
        self.disk.close()
        self._database.close()
        if self.saves:
            self.saves.release()

    def begin(self, papers: RunInfo, source: Path | None) -> None:
        """For a new run, or one that is resumed from `source`."""
        self._floor, self._lacked_mode = None, False
        self.path = self.saves.claim(papers, source) if self.saves and source else None

    def end(self) -> None:
        """Once the last writes of a run are done, this looks for what there is to resume."""

        def look(saves: SaveFolder) -> tuple[ListedSave | None, ListedSave | None]:
            paths = [path for path in saves.files() if path not in finished]
            readable = (each for p in paths if (each := saves.look_at(p, news)) and each.header)
            own = (each for p in paths if saves.is_own(p) and (each := saves.look_at(p, news)))
            newest_own = next(own, None)
            return next(readable, newest_own), newest_own

        def found(listed: tuple[ListedSave | None, ListedSave | None]) -> None:
            self.offer, self.newest_own = listed
            self.news += [" ".join(news)] * bool(news)

        news, finished = list[str](), set(self._finished)
        self.path = self.offer = self.newest_own = None
        if saves := self.saves:
            self.disk.read(lambda: look(saves), found)

    def follow(self, run: Run, mods: list[str]) -> None:
        """After each tick."""
        world = run.world
        if world.layout is not self._floor:
            self._floor, self._due = world.layout, world.tick + NEW_FLOOR_TICKS
        if world.lacks_its_mode and not self._lacked_mode:
            self._due = world.tick
        self._lacked_mode = world.lacks_its_mode
        if world.tick >= self._due and len(self.disk) < MOST_JOBS:
            self.keep(run, mods)

    def keep(self, run: Run, mods: list[str], *, interrupted: bool = True) -> None:
        """The save of a run that is won or lost is deleted, once its result is on the disk."""
        world, saves, records = run.world, self.saves, self._records
        self._due = world.tick + SAVE_TICKS
        if not (saves and records and world.rules.saved) or world.options or run.is_owed_a_chance:
            return
        try:
            rows = _rows(run)
            save = (
                None if world.outcome else capture(world, run.papers, mods, interrupted=interrupted)
            )
        except Exception as error:  # a plugin may have put anything into a component
            self.news.append(f"The run cannot be saved: {error}")
            return
        path = self.path = self.path or saves.claim(run.papers, None)

        def write() -> None:
            if save:
                saves.write(path, save)
            add_pending(records, rows)
            if not save:
                saves.delete(path)

        if not save:
            self._finished.add(path)
        self.disk.write(path, write, then=self._record)

    def answer(self, guest: Guest) -> None:
        def read() -> messages.Records:
            try:
                return messages.Records(read_report(path, guest.key) if path else Report())
            except Mistake as mistake:
                log.warning("%s", mistake)
                return messages.Records(Report(), "The server cannot read its records.")

        path = self._records
        if len(self._database) < MOST_JOBS:
            self._database.read(read, guest.send)
