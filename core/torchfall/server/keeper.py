"""Keeps a server's runs: saves them, records them, and finds one to resume.

Only copying the world takes time from a tick. Files are written, and the records read, one job
after another on a thread of their own.
"""

import logging
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

from torchfall.api.space import ticks
from torchfall.errors import Mistake
from torchfall.net import messages
from torchfall.net.records import Report
from torchfall.records import book
from torchfall.records.daily import daily_seed
from torchfall.records.report import read_report
from torchfall.saves.capture import capture
from torchfall.saves.files import Listed, SaveFolder
from torchfall.server.guest import Guest
from torchfall.server.run import Run
from torchfall.text import shortened

log = logging.getLogger(__name__)

SAVE_TICKS = ticks(50)  # which leaves a slow disk ten seconds of the minute
NEW_FLOOR_TICKS = 6  # so that building a floor and saving it fall on different ticks
MOST_JOBS = 32


def _rows(run: Run) -> tuple[book.RunRow, list[book.CharacterRow], dict[str, float]]:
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
    return row, characters, dict(world.times)


class Keeper:
    """With no folder, it keeps nothing."""

    def __init__(self, data: Path | None = None) -> None:
        self.saves = SaveFolder(data) if data else None
        self._records = book.records_path(data) if data else None
        self.news: list[str] = []
        """What has gone wrong, until the server has told it."""
        self.offer: Listed | None = None
        """The newest save, as it was when the last run ended."""
        self._worker = ThreadPoolExecutor(1, "keeper")
        self._jobs: deque[tuple[Future[Any], Callable[[Any], object] | None]] = deque()
        self._troubles: set[str] = set()
        self.path: Path | None = None
        self._floor: object = None
        self._due = 0
        self.look_for_saves()
        self.wait()

    @property
    def is_busy(self) -> bool:
        return bool(self._jobs)

    def _later(self, job: Callable[[], Any], then: Callable[[Any], object] | None = None) -> None:
        self._jobs.append((self._worker.submit(job), then))

    def attend(self) -> None:
        """Take up what the thread has finished. A trouble is told once in each run."""
        while self._jobs and self._jobs[0][0].done():
            job, then = self._jobs.popleft()
            if not (error := job.exception()):
                if then:
                    then(job.result())
            elif str(error) not in self._troubles:
                self._troubles.add(str(error))
                self.news.append(str(error))
                log.debug("Keeping has failed", exc_info=error)

    def wait(self) -> None:
        self._worker.submit(bool).result()
        self.attend()

    def close(self) -> None:
        self._worker.shutdown()
        self.attend()

    def look_for_saves(self) -> None:
        """For `offer`, once the jobs before are done."""

        def look(saves: SaveFolder) -> Listed | None:
            return next(filter(None, (saves.look_at(p, news) for p in saves.files())), None)

        def found(listed: Listed | None) -> None:
            self.offer = listed
            self.news += [" ".join(news)] * bool(news)

        news, self.offer = list[str](), None
        if saves := self.saves:
            self._later(lambda: look(saves), found)

    def begin(self, path: Path | None = None) -> None:
        """For a new run, or one from `path`. A file from elsewhere is never written."""
        is_ours = path and self.saves and path.absolute().parent == self.saves.path.absolute()
        self.path, self._floor = path if is_ours else None, None
        self._troubles.clear()

    def follow(self, run: Run, mods: list[str]) -> None:
        """After each tick."""
        world = run.world
        if world.layout is not self._floor:
            self._floor, self._due = world.layout, world.tick + NEW_FLOOR_TICKS
        if world.tick >= self._due and len(self._jobs) < MOST_JOBS:
            self.keep(run, mods)

    def keep(self, run: Run, mods: list[str], *, interrupted: bool = True) -> None:
        """The save of a run that is won or lost is deleted, once that is in the records."""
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
        if save:
            path = self.path = self.path or saves.place_for(save.header)
            self._later(lambda: saves.write(path, save))
        finished = None if save else self.path

        def record() -> None:
            book.write_run(records, *rows)
            if finished:
                saves.delete(finished)

        self._later(record)

    def answer(self, guest: Guest) -> None:
        def read() -> messages.Records:
            try:
                return messages.Records(read_report(path, guest.key) if path else Report())
            except Mistake as mistake:
                log.warning("%s", mistake)
                return messages.Records(Report(), "The server cannot read its records.")

        path = self._records
        if len(self._jobs) < MOST_JOBS:
            self._later(read, guest.send)
