"""Decides which version of which mod runs, loads those that are new, and assembles the content.

A mod whose newest version does not load is represented by the last one that did.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from torchfall import api
from torchfall.content.assembly import PackRefused, assemble
from torchfall.content.pack import Pack
from torchfall.content.registry import Registry
from torchfall.content.reports import State, Value
from torchfall.engine.faults import Fault
from torchfall.errors import Mistake, ModStopped, ScriptError
from torchfall.lua.choices import Choice, Choices
from torchfall.lua.game_table import GameTable
from torchfall.lua.manifest import in_order, next_left_out
from torchfall.lua.references import Lasting
from torchfall.lua.script import Script
from torchfall.lua.shared_state import SharedState
from torchfall.lua.sources import Source
from torchfall.lua.versions import fits

CONSOLE = "console"
MOST_PIXELS, MOST_ASSET_BYTES, MOST_OF_A_KIND = 80 << 20, 240 << 20, 4096
"""Of all content together, so that every client can take it."""


class ModVersion(NamedTuple):
    """A mod's files and settings, and which of the mods that it names are present."""

    source: Source
    settings: tuple[tuple[str, type, Value], ...]
    present: frozenset[str]


@dataclass
class ModEntry:
    """One mod on disk, with its state and the script that runs for it, if any."""

    source: Source
    choice: Choice
    state: State = "off"
    fault: Fault | None = None
    version: ModVersion | None = None
    """Of the last version that was taken into use."""
    script: Script | None = None
    stopped: dict[ModVersion, Fault] = field(default_factory=dict)
    """Versions that passed a limit, and are not tried again."""

    @property
    def enabled(self) -> bool:
        chosen = self.choice.enabled
        return not self.source.manifest.starts_off if chosen is None else chosen

    @property
    def usable(self) -> Source:
        return self.version.source if self.source.error and self.version else self.source

    def refuse(self, state: State, reason: str) -> None:
        self.state, self.fault = state, Fault(self.source.name, "", reason)


def reserved_names(base: Registry) -> set[str]:
    return {CONSOLE, *(name for pack in base.packs for name in (pack.name, pack.namespace))}


def _too_much(registry: Registry) -> bool:
    sprites, sounds = registry["sprites"].by_number, registry["sounds"].by_number
    return (
        sum(asset.sheet.pixels for asset in sprites) > MOST_PIXELS
        or sum(len(asset.data) for asset in (*sprites, *sounds)) > MOST_ASSET_BYTES
        or max(len(registry.animations), registry.largest_kind) > MOST_OF_A_KIND
    )


def _check_classes(script: Script, before: Registry) -> None:
    """Clients count on a number that has named a class always naming one."""
    for each, line in script.pack.definitions:
        if (
            isinstance(each, api.Thing)
            and each.kind != "classes"
            and each.id in before["classes"].ids
        ):
            raise PackRefused(script.pack, line, f"{each.id} was a class; give this another id")


class ModLoader:
    """An entry for each mod on disk, and the scripts loaded for them."""

    def __init__(self, shared: SharedState, table_class: type[GameTable]) -> None:
        self.entries: list[ModEntry] = []
        self.running: list[Script] = []
        """The scripts that the current registry was assembled from."""
        self._shared, self._table_class = shared, table_class
        self._reserved = reserved_names(shared.base)
        self._loaded: list[tuple[ModVersion, Script]] = []
        self._failed: dict[ModVersion, Fault] = {}

    @property
    def inputs(self) -> list[tuple[Source, Choice]]:
        return [(entry.source, entry.choice) for entry in self.entries]

    def set_sources(self, sources: list[Source], choices: Choices) -> None:
        before, self.entries = {entry.source.path: entry for entry in self.entries}, []
        for source in sources:
            entry = before.get(source.path) or ModEntry(source, Choice())
            if source.error and entry.version:  # its manifest may be what cannot be read
                source.name, source.manifest = entry.usable.name, entry.version.source.manifest
            entry.source, entry.choice = source, choices.get(source.name, Choice())
            kept = (source, entry.version and entry.version.source) if entry.enabled else ()
            entry.stopped = {r: fault for r, fault in entry.stopped.items() if r.source in kept}
            self.entries.append(entry)

    def resolve(self, storage: Callable[[str], Lasting]) -> Registry:
        """Afterwards each entry has its state and its script. Scripts left over are closed.

        Those that were running are only retired, for the caller to carry their functions over.
        """
        self._failed = {}
        while True:
            running = self._choose(storage)
            if not all(script.alive for _, script in running.values()):
                continue  # the worker has ended since one of them was loaded
            scripts = [script for _, script in running.values()]
            try:
                packs = [*self._shared.base.packs, *(script.pack for script in scripts)]
                registry = assemble(packs, self._shared.registry)
                for script in scripts:
                    _check_classes(script, self._shared.registry)
                if scripts and _too_much(registry):
                    newest = max(scripts, key=lambda script: script.number)
                    raise PackRefused(
                        newest.pack, "", "with it, there is more art or content than fits"
                    )
                break
            except PackRefused as refusal:
                self._failed[running[refusal.source][0]] = Fault.of(refusal)
        for entry in self.entries:
            entry.script = None
            if entry.state in ("on", "outdated"):
                entry.version, entry.script = running[entry.source.name]
            elif entry.state == "off":
                entry.version = None
        for _, script in self._loaded:
            script.retired = script not in scripts
            if script.retired and script not in self.running:
                script.close()
        self._loaded = list(running.values())
        return registry

    def _eligible(self) -> dict[str, ModEntry]:
        named: dict[str, ModEntry] = {}
        for entry in self.entries:
            name, entry.state, entry.fault = entry.source.name, "off", None
            if name in named and named[name].source.path.parent != entry.source.path.parent:
                continue  # a copy in an earlier folder stands in for it
            if entry.enabled and name in named:
                entry.refuse(
                    "skipped",
                    f"{entry.source.path.name} and {named[name].source.path.name} have one name",
                )
            elif entry.enabled and name in self._reserved:
                entry.refuse(
                    "skipped", f"the name {name} is the game's or a plugin's: rename the mod"
                )
            else:
                named.setdefault(name, entry)
        return {name: entry for name, entry in named.items() if entry.enabled}

    def _unmet_need(
        self, name: str, wanted: str, running: dict[str, tuple[ModVersion, Script]]
    ) -> str:
        if name in running:
            found = running[name][0].source.manifest.version
            return "" if fits(found, wanted) else f"{name} {wanted}, and finds version {found}"
        state = next((e.state for e in self.entries if e.source.name == name), "missing")
        lack = f"{name}, which {'has' if state == 'failed' else 'is'} {state}"
        return "" if name in self._reserved else lack

    def _choose(self, storage: Callable[[str], Lasting]) -> dict[str, tuple[ModVersion, Script]]:
        """Only mods that have loaded can conflict, so a broken one keeps no other out."""
        entries = self._eligible()
        while True:
            running = self._load_in_order(entries, storage)
            manifests = {name: version.source.manifest for name, (version, _) in running.items()}
            if (left_out := next_left_out(manifests, self._reserved - {CONSOLE})) is None:
                return running
            entries.pop(left_out[0]).refuse("skipped", left_out[1])

    def _load_in_order(
        self, entries: dict[str, ModEntry], storage: Callable[[str], Lasting]
    ) -> dict[str, tuple[ModVersion, Script]]:
        """An optional mod that loads later is counted on. If it then fails, all is chosen anew."""
        order, cycles = in_order({name: entry.usable.manifest for name, entry in entries.items()})
        for name, reason in cycles.items():
            entries[name].refuse("skipped", reason)
        expected = {name: entries[name].usable.manifest.version for name in order}
        while True:
            running = self._load_all({name: entries[name] for name in order}, expected, storage)
            borne_out = {
                name: version
                for name, version in expected.items()
                if name in running and running[name][0].source.manifest.version == version
            }
            if borne_out == expected:
                return running
            expected = borne_out

    def _load_all(
        self,
        entries: dict[str, ModEntry],
        expected: dict[str, str],
        storage: Callable[[str], Lasting],
    ) -> dict[str, tuple[ModVersion, Script]]:
        """`entries` are in order, and `expected` has the versions of those that should load."""
        running, later = dict[str, tuple[ModVersion, Script]](), dict(expected)
        for name in entries:
            entry, manifest = entries[name], entries[name].usable.manifest
            wanted = manifest.optional | manifest.requires
            lacks = {other: self._unmet_need(other, wanted[other], running) for other in wanted}
            lacks |= {n: "" for n in wanted if n in later and fits(later[n], wanted[n])}
            later.pop(name, None)
            if missing := [lacks[other] for other in manifest.requires if lacks[other]]:
                entry.refuse("skipped", f"it needs {missing[0]}")
                continue
            settings = tuple((key, type(v), v) for key, v in sorted(entry.choice.settings.items()))
            newest = ModVersion(
                entry.source, settings, frozenset(n for n in wanted if not lacks[n])
            )
            older = [entry.version] if entry.version and entry.version.source.name == name else []
            for version in (newest, *older):
                earlier = {n: running[n][1].pack for n in version.present if n in running}
                if script := self._script(entry, version, storage(name), earlier):
                    running[name] = version, script
                    break
            entry.fault = entry.stopped.get(newest) or self._failed.get(newest)
            if name in running:
                entry.state = "outdated" if entry.fault else "on"
            else:
                entry.state = "stopped" if newest in entry.stopped else "failed"
        return running

    def _script(
        self, entry: ModEntry, version: ModVersion, storage: Lasting, earlier: dict[str, Pack]
    ) -> Script | None:
        """One that has read another mod's definitions is loaded again whenever that is."""
        while version not in entry.stopped and version not in self._failed:
            fitting = (
                script
                for each, script in self._loaded
                if each == version
                and (script.fault or script.game.builds_on.items() <= earlier.items())
            )
            script = next(fitting, None)
            if script and script.alive:
                return script
            if script:
                self._loaded.remove((version, script))
                script.close()
            if script and script.fault:
                entry.stopped[version] = script.fault
            else:
                self._load(version, storage, earlier)
        return None

    def _load(self, version: ModVersion, storage: Lasting, earlier: dict[str, Pack]) -> None:
        try:
            if version.source.error:
                raise version.source.error.with_traceback(None)
            script = Script(self._shared, version.source, self._table_class)
            self._loaded.append((version, script))
            script.game.chosen = {key: value for key, _, value in version.settings}
            script.game.present, script.game.earlier = version.present, earlier
            try:
                script.load(storage)
            finally:
                script.game.earlier = {}
            absent = version.source.manifest.optional.keys() - version.present - {script.name}
            script.pack.changes = [
                (change, line)
                for change, line in script.pack.changes
                if change.id.rpartition(":")[0] not in absent
            ]
        except ModStopped:
            pass
        except ScriptError as error:
            self._failed[version] = Fault.of(error)
        except Mistake as mistake:
            self._failed[version] = Fault(version.source.name, "", str(mistake))
