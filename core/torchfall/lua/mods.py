"""The mods of one server. Call `update` before every tick, and then use `registry`.

Reloading, restarting after the worker has ended, and stopping a mod are all one path: decide anew
what runs, and carry the run over to the content that results.
"""

import contextlib
import logging
from collections import deque
from collections.abc import Collection, Iterator, Mapping
from typing import Self

from torchfall import api
from torchfall.content.data import formats_of
from torchfall.content.plugin_choices import NO_SETTINGS, ChosenSettings
from torchfall.content.plugins import load_content, warn_of_failures
from torchfall.content.registry import Registry
from torchfall.content.reports import ModReport
from torchfall.content.settings import misfit
from torchfall.engine.dormancy import dormant_names
from torchfall.engine.faults import Fault
from torchfall.engine.reloading import adopt, withdraw
from torchfall.engine.state import World
from torchfall.errors import unknown
from torchfall.lua.choices import Choices, mod_folders
from torchfall.lua.console import Console
from torchfall.lua.game_table import GameTable
from torchfall.lua.loader import ModEntry, ModLoader
from torchfall.lua.mod_folders import ModFolders
from torchfall.lua.references import Lasting
from torchfall.lua.renewal import Renewal
from torchfall.lua.script import Script
from torchfall.lua.shared_state import SharedState
from torchfall.lua.sources import catalogs_of
from torchfall.text import shortened

log = logging.getLogger(__name__)

MOST_NOTICES, MOST_LISTED = 32, 8
_CONSEQUENCES = {
    "outdated": "The last version that loaded goes on.",
    "stopped": "The mod is stopped until it is saved again.",
}


class Mods:
    """A server's Lua mods: their folders, scripts, console, and the registry that results."""

    def __init__(
        self,
        base: Registry,
        folders: ModFolders | None = None,
        table_class: type[GameTable] = GameTable,
        *,
        quiet: bool = False,
    ) -> None:
        self.folders, self.shared = folders or ModFolders([]), SharedState(base)
        self.folders.formats = formats_of(base.packs)
        self.notices: deque[tuple[bool, str]] = deque(maxlen=MOST_NOTICES)
        """What admins have yet to be told, each line behind whether it is of an error."""
        self._loader = ModLoader(self.shared, table_class)
        self.console = Console(self.shared, self._loader)
        self._world: World | None = None
        self.quiet = quiet
        """Whether faults are kept out of the log, for a tool that shows them itself."""
        self._logged: set[str] = set()
        self._last_calm_id = 0
        """Of the entities that there were before the last tick."""
        self._loader.set_sources(self.folders.sources(), self.folders.choices())
        self._reload()
        self.notices.clear()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self.folders.close()
        self.shared.close()

    @property
    def registry(self) -> Registry:
        return self.shared.registry

    @property
    def scripts(self) -> list[Script]:
        return [entry.script for entry in self._loader.entries if entry.script]

    @property
    def names(self) -> list[str]:
        return [script.name for script in self.scripts]

    @property
    def faults(self) -> list[Fault]:
        """Why mods are not running as they are on disk. A run has the faults of their calls."""
        return [entry.fault for entry in self._loader.entries if entry.fault]

    def update(self, world: World | None) -> None:
        self.shared.ticks += 1
        for script in (*self.scripts, *self.console.scripts):
            if script.runner and script.runner.world is not world:
                script.close()  # each run begins with mods that remember nothing
        self._world = world
        if world and world.faults.floods:
            for script in (*self.scripts, *self.console.scripts):
                if script.name in world.faults.floods:
                    script.stop("", world.faults.floods[script.name])
            world.faults.floods.clear()
        self.console.update(world)
        if self.folders.changed.is_set():
            self.refresh()
        if not all(script.alive for script in self.scripts):
            self._reload()
        self._last_calm_id = world.population.last_id if world else 0

    def refresh(self, *, retry_stopped: bool = False) -> None:
        """Read the disk again. If `retry_stopped`, stopped mods get another try as they are."""
        self.folders.changed.clear()
        before = self._loader.inputs, self.folders.error
        self._loader.set_sources(self.folders.sources(), self.folders.choices())
        for entry in self._loader.entries if retry_stopped else ():
            entry.stopped.clear()
        if retry_stopped or before != (self._loader.inputs, self.folders.error):
            self._reload()

    def start_with(self, storages: Mapping[str, Lasting]) -> None:
        """Between runs: load every mod anew, with what it had stored in a run that is to go on."""
        self._world = None
        for script in self.scripts:
            script.close()
        self._reload(storages)

    def _reload(self, storages: Mapping[str, Lasting] | None = None) -> None:
        world, before = self._world, {s.name: s for s in self._loader.running}
        dormant = dormant_names(world) if world else set()
        for script in before.values():
            if world and script.fault:
                withdraw(world, script.name, self._last_calm_id)
        given = storages or {}
        registry = self._loader.resolve(
            world.storage if world else lambda name: given.get(name, {})
        )
        fresh = [script for script in self.scripts if script.loading]
        renewal = world and Renewal(world, before, {each.name: each for each in self.scripts})
        if fresh or len(before) != len(self.scripts):
            self.shared.registry, self._loader.running = registry, self.scripts
            for script in fresh:
                script.accept()
            if world and renewal:
                self._carry_over(world, fresh, before, renewal)
        for script in before.values():
            if script.retired:
                script.close()
        for is_a_loss, line in renewal.finish() if renewal else ():
            self._notify(logging.WARNING if is_a_loss else logging.INFO, line)
        self._announce(fresh, before)
        if world:
            self.report_dormant(world, dormant)

    def report_dormant(self, world: World, before: Collection[str] = ()) -> None:
        now = dormant_names(world)
        if asleep := ", ".join(sorted(now.difference(before))):
            self._notify(
                logging.WARNING, f"Kept dormant until its mod or plugin is back: {asleep}."
            )
        if awake := ", ".join(sorted(set(before) - now)):
            self._notify(logging.INFO, f"Back in the run: {awake}.")

    def _carry_over(
        self, world: World, fresh: list[Script], before: dict[str, Script], renewal: Renewal
    ) -> None:
        for script in fresh:
            if script.name in before and before[script.name].source is not script.source:
                world.faults.forget(script.name)
            script.bind(world)

        def join() -> None:
            for script in fresh:
                script.references.refill()
                script.join(world)

        adopt(world, self.registry, self.names, join, renewal.renew)
        for handler in world.bus.listeners.by_event.get(api.Resumed, ()):
            if getattr(handler, "script", None) in fresh:
                world.faults.call(handler, api.Resumed())
        world.bus.emit(api.Reloaded())

    def _announce(self, fresh: list[Script], before: dict[str, Script]) -> None:
        for script in fresh:
            if script.name not in before or before[script.name].source is not script.source:
                done = "reloaded" if script.name in before else "loaded"
                self._notify(logging.INFO, f"The mod {script.name} is {done}.")
        standing = {line: (logging.ERROR, line) for line in [self.folders.error] if line}
        for entry in self._loader.entries:
            if entry.fault:
                consequence = _CONSEQUENCES.get(entry.state, "")
                line = f"{entry.fault}{'.' * (not entry.fault.message.endswith(('.', '?')))}"
                line += f" {consequence}"
                standing[f"{id(entry.source)} {line}"] = logging.ERROR, line.strip()
            elif entry.source.name in before and entry.state == "off" and not entry.enabled:
                self._notify(logging.INFO, f"The mod {entry.source.name} is switched off.")
            standing |= {line: (logging.WARNING, line) for line in self._warnings(entry)}
        present = {entry.source.name for entry in self._loader.entries}
        for name in sorted(self.folders.fixed.keys() - present):
            line = f"The server's file names an {unknown('mod', name, present)}"
            standing[line] = logging.WARNING, line
        for name in before.keys() - present:
            self._notify(logging.INFO, f"The mod {name} is removed.")
        for key, (level, line) in standing.items():
            if key not in self._logged:
                self._notify(level, line)
        self._logged = set(standing)

    def _notify(self, level: int, line: str) -> None:
        log.log(logging.DEBUG if self.quiet else level, "%s", shortened(line, 1000))
        self.notices.append((level > logging.INFO, shortened(line)))

    def _warnings(self, entry: ModEntry) -> list[str]:
        name = entry.source.name
        of_files = [f"{name}, {line}" for line in entry.usable.data.warnings]
        if entry.script is None:
            return of_files if entry.state == "failed" else []  # they may say why
        declared = entry.script.game.settings
        lines = [line for changer, line in self.registry.conflicts if changer == name]
        lines += [f"{name}, {line}" for line in self.registry.left_out.get(name, ())] + of_files
        for key, value in entry.choice.settings.items():
            if key not in declared:
                lines.append(f"{name}: {unknown('setting', key, declared)}")
            elif wanted := misfit(declared[key], value):
                lines.append(f"{name}: the setting {key} must be {wanted}, so its default is used")
        return lines

    def catalogs(self) -> dict[str, bytes]:
        return catalogs_of(self.registry, (entry.source for entry in self._loader.entries))

    def reports(self, most_warnings: int | None = MOST_LISTED) -> list[ModReport]:
        reports, in_run = [], self._world.faults.all if self._world else []
        for entry in self._loader.entries:
            manifest, name = entry.source.manifest, entry.source.name
            faults = [
                entry.fault,
                *(fault for fault in in_run if fault.source == name and entry.script),
            ]
            errors = [str(fault).removeprefix(name).lstrip(",: ") for fault in faults if fault]
            reports.append(
                ModReport(
                    name, shortened(manifest.version), shortened(manifest.description),
                    shortened(entry.source.path), entry.enabled, entry.state,
                    [shortened(line) for line in errors[:MOST_LISTED]],
                    [shortened(line) for line in self._warnings(entry)[:most_warnings]],
                    list(entry.script.game.settings.values()) if entry.script else [],
                )
            )  # fmt: skip
        return reports


@contextlib.contextmanager
def watched_mods(
    folder: str | ModFolders,
    fixed: Choices | None = None,
    disabled: Collection[str] = (),
    *,
    debug: bool = False,
    settings: ChosenSettings = NO_SETTINGS,
) -> Iterator[Mods]:
    """The installed plugins, and the mods of a folder or else the usual ones, as they change."""
    base = load_content(disabled=disabled, debug=debug, settings=settings)
    warn_of_failures(base)
    folders = ModFolders(mod_folders(folder)) if isinstance(folder, str) else folder
    folders.fixed = fixed or {}
    with Mods(base, folders) as mods:
        mods.folders.watch()
        yield mods
