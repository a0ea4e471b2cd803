"""Writes a server's saves and records, and finds the save to resume.

Only copying the world takes time from a tick. The disk is left to a `WriteQueue`.
"""

import logging
from pathlib import Path

from torchfall.api.space import ticks
from torchfall.engine.players import totals
from torchfall.errors import Mistake
from torchfall.protocol import messages
from torchfall.protocol.records import Report
from torchfall.records import database
from torchfall.records.daily import daily_seed, weekly_seed
from torchfall.records.pending import PendingRun, add_pending, record_pending
from torchfall.records.report import read_report
from torchfall.saves.capture import capture
from torchfall.saves.files import ListedSave, SaveFolder
from torchfall.saves.format import RunInfo
from torchfall.server import observe
from torchfall.server.connection import Connection
from torchfall.server.run import Run
from torchfall.server.write_queue import WriteQueue
from torchfall.text import shortened
from torchfall.translatable import tr

log = logging.getLogger(__name__)

SAVE_TICKS = ticks(50)  # which leaves a slow disk ten seconds of the minute
NEW_FLOOR_TICKS = 6  # so that building a floor and saving it fall on different ticks
MOST_JOBS = 32


def _rows(run: Run) -> PendingRun:
    world, info = run.world, run.info
    characters = []
    for each in run.characters:
        counts, hero = totals(each) | {"embers": observe.embers(each)}, shortened(each.hero.name)
        characters.append(database.CharacterRow(each.key, each.name, each.hero.id, hero, counts))
    row = database.RunRow(
        id=info.id,
        started=info.started,
        mode=world.current_mode.id,
        mode_name=shortened(world.current_mode.name),
        difficulty=observe.rules_of(world),
        seed=world.seed,
        daily=world.seed in (daily_seed(info.started), weekly_seed(info.started)),
        outcome=world.outcome or database.UNFINISHED,
        levels_cleared=world.floors_cleared,
        seconds=world.time,
        party_size=len(run.characters),
        mods=shortened(", ".join(info.mods)),
        console=info.console,
    )
    return PendingRun(1, row, characters, dict(world.times))


class Autosaver:
    """Saves and records a server's runs in the folder `data`. With none, it writes nothing."""

    def __init__(self, data: Path | None = None) -> None:
        self.saves = SaveFolder(data) if data else None
        self._records = database.records_path(data) if data else None
        self.errors: list[str] = []
        """What has gone wrong, until the server has logged it."""
        self.disk, self._database = WriteQueue(self.errors), WriteQueue(self.errors)
        self.offer: ListedSave | None = None
        """The newest save, as it was when the last run ended."""
        self.newest_own: ListedSave | None = None
        """As `offer`, of those that no person has copied or named."""
        self.path: Path | None = None
        """Where the run that is going on is saved."""
        self._finished: set[Path] = set()
        """The saves of runs that are over, until they have been deleted."""
        self._floor: object = None
        self._due, self._was_waiting = 0, False
        self._record()
        self.end()
        self.disk.wait()

    def _record(self) -> None:
        if records := self._records:
            self._database.write(records, lambda: record_pending(records))

    def poll(self) -> None:
        self.disk.poll()
        self._database.poll()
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

    def begin(self, info: RunInfo, source: Path | None) -> None:
        """For a new run, or one that is resumed from `source`."""
        self._floor, self._was_waiting = None, False
        self.path = self.saves.claim(info, source) if self.saves and source else None

    def end(self) -> None:
        """Once the last writes of a run are done, this looks for what there is to resume."""

        def look(saves: SaveFolder) -> tuple[ListedSave | None, ListedSave | None]:
            paths = [path for path in saves.files() if path not in finished]
            readable = (each for p in paths if (each := saves.look_at(p, errors)) and each.header)
            own = (each for p in paths if saves.is_own(p) and (each := saves.look_at(p, errors)))
            newest_own = next(own, None)
            return next(readable, newest_own), newest_own

        def found(listed: tuple[ListedSave | None, ListedSave | None]) -> None:
            self.offer, self.newest_own = listed
            self.errors += [" ".join(errors)] * bool(errors)

        errors, finished = list[str](), set(self._finished)
        self.path = self.offer = self.newest_own = None
        if saves := self.saves:
            self.disk.read(lambda: look(saves), found)

    def save_if_due(self, run: Run, mods: list[str]) -> None:
        """After each tick."""
        world = run.world
        if world.layout is not self._floor:
            self._floor, self._due = world.layout, world.tick + NEW_FLOOR_TICKS
        if world.waits_for_a_mod and not self._was_waiting:
            self._due = world.tick
        self._was_waiting = world.waits_for_a_mod
        if world.tick >= self._due and len(self.disk) < MOST_JOBS:
            self.save(run, mods)

    def save(self, run: Run, mods: list[str], *, interrupted: bool = True) -> None:
        """Write a run's save and records. A finished run's save is deleted once it is recorded."""
        world, saves, records = run.world, self.saves, self._records
        self._due = world.tick + SAVE_TICKS
        if not (saves and records and world.current_mode.saved):
            return
        if world.options or run.lost_while_survivor_away:
            return
        try:
            rows = _rows(run)
            save = (
                None if world.outcome else capture(world, run.info, mods, interrupted=interrupted)
            )
        except Exception as error:  # a plugin may have put anything into a component
            self.errors.append(tr("The run cannot be saved: {reason}", reason=error))
            return
        path = self.path = self.path or saves.claim(run.info, None)

        def write() -> None:
            if save:
                saves.write(path, save)
            add_pending(records, rows)
            if not save:
                saves.delete(path)

        if not save:
            self._finished.add(path)
        self.disk.write(path, write, then=self._record)

    def send_records(self, connection: Connection) -> None:
        def read() -> messages.Records:
            try:
                return messages.Records(read_report(path, connection.key) if path else Report())
            except Mistake as mistake:
                log.warning("%s", mistake)
                return messages.Records(Report(), tr("The server cannot read its records."))

        path = self._records
        if len(self._database) < MOST_JOBS:
            self._database.read(read, connection.send)
