"""`torchfall mod check`: loads mods, tries out what they define, and has bots play them."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass, field

from torchfall import api
from torchfall.api.space import TICKS_PER_SECOND
from torchfall.content.assets import pixels_of
from torchfall.content.catalogs import catalog_paths, read_catalog
from torchfall.content.sounds import Sound
from torchfall.engine.faults import Fault
from torchfall.errors import Mistake
from torchfall.lua.mods import Mods
from torchfall.lua.script import Script
from torchfall.simulation import Simulation
from torchfall.text import shortened
from torchfall.tools.lints import Buttons, lint_mod
from torchfall.tools.mod_text import ModText
from torchfall.tools.selected_mods import SelectedMods
from torchfall.tools.trace import Trace
from torchfall.tools.trials import own_content, try_definitions

LEAST_SECONDS, MOST_SECONDS = 2, 30
"""Of the bots' run. Between the two, it ends once all of the mod's functions have run."""
BOTS, SEED, LONGEST_LINE = 2, 1, 70


@dataclass
class Findings:
    """What the check has to say of one mod."""

    faults: list[Fault] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    never_ran: list[str] = field(default_factory=list)
    """For each function that nothing called, `file:line` and that line."""


def _play(mods: Mods, name: str, trace: Trace) -> Iterator[Fault]:
    """In each of the mod's own modes, or else in the usual one, under the mod's conditions."""
    for mode in [each.id for each in own_content(mods, name, api.Mode)] or [""]:
        mods.update(None)
        rules, conditions = (
            mods.registry.find(api.Mode, mode),
            own_content(mods, name, api.RunCondition),
        )
        under = [each.id for each in conditions if each.mode in ("", rules.id)]
        run = Simulation(mods, SEED, players=BOTS, mode=mode, invulnerable=True, conditions=under)
        world = run.world
        world.faults.level = logging.DEBUG  # the check shows them
        trace.watch(world)
        for second in range(MOST_SECONDS):
            if second >= LEAST_SECONDS and not trace.never_ran(name):
                break
            for _ in range(TICKS_PER_SECOND):
                if world.outcome is None and not world.waits_for_a_mod:
                    run.step()
        mods.update(world)
        trace.damage_types.update(world.hits.types)
        yield from (*mods.faults, *world.faults.all)


def _asset_faults(script: Script) -> Iterator[Fault]:
    """Loading reads only the header of each sound, and the checksums of each sheet."""
    for asset in script.pack.sprites.values():
        try:
            pixels_of(asset.data)
        except Mistake as mistake:
            yield Fault(script.name, asset.path, str(mistake))
    for asset in script.pack.sounds.values():
        try:
            for _ in Sound(asset.data).blocks():
                pass
        except Mistake as mistake:
            yield Fault(script.name, asset.path, str(mistake))


def _translation_warnings(script: Script) -> Iterator[str]:
    files = script.pack.files
    paths = [path for _, path in catalog_paths(files)]
    for path in (each for each in files if each.lower().endswith(".po") and each not in paths):
        yield f"{path}: it is ignored; a catalog is such as locale/de.po or locale/pt_BR.po"
    for path in paths:
        try:
            yield from read_catalog(path, files[path]).warnings
        except Mistake as mistake:
            yield f"{mistake}, so the mod stays English in that language"


def _faults(mods: Mods, trace: Trace) -> list[Fault]:
    """One for each place. Bots play only a mod in which none has been found by then."""
    faults = mods.faults + [fault for each in mods.scripts for fault in _asset_faults(each)]
    for name in mods.names:
        try:
            faults += try_definitions(mods, name, trace)
            if not any(fault.source == name for fault in faults):
                faults += _play(mods, name, trace)
        except Mistake as mistake:
            faults.append(Fault(name, "", str(mistake)))
    first: dict[tuple[str, str], Fault] = {}
    for fault in faults:
        first.setdefault((fault.source, fault.where), fault)
    return list(first.values())


def check_mods(subjects: SelectedMods, buttons: Buttons) -> dict[str, Findings]:
    trace = Trace()
    with subjects.load(trace.game_table()) as mods:
        reports = [report for report in mods.reports(None) if report.enabled]
        faults = _faults(mods, trace)
        said = set(map(str, faults))
        findings = {
            report.name: Findings(warnings=[line for line in report.warnings if line not in said])
            for report in reports
        }
        for fault in faults:
            findings.setdefault(fault.source, Findings()).faults.append(fault)
        for script in mods.scripts:
            found, text = findings[script.name], ModText(script.source)
            found.warnings += dict.fromkeys(lint_mod(mods, script, trace, buttons))
            found.warnings += _translation_warnings(script)
            for where in () if found.faults else trace.never_ran(script.name):
                found.never_ran.append(f"{where}: {shortened(text.line(where), LONGEST_LINE)}")
    return findings
