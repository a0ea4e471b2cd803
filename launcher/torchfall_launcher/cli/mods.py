"""`torchfall mod`: the commands for those who make mods, and for those who host them."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from torchfall.errors import Mistake, unknown
from torchfall.text import plain
from torchfall_launcher.cli import mod_indexes, mod_sets, options
from torchfall_launcher.cli.loading import loaded_mods
from torchfall_launcher.cli.output import print_json, print_table

if TYPE_CHECKING:
    from torchfall.content.reports import ModReport

which_mod = click.argument("which", metavar="MOD")


@click.group(commands=[*mod_indexes.COMMANDS, mod_sets.sets])
def mod() -> None:
    """Find, install, make and check Lua mods. A MOD is a name or a path."""


@mod.command()
@click.argument("name")
@options.mods
def new(name: str, mods_folder: str) -> None:
    """Make a working mod, with a sprite, a test and editor set-up."""
    from torchfall.lua.choices import mod_folders
    from torchfall.tools.scaffold import make_mod

    made = make_mod(name, mod_folders(mods_folder))
    flag = f' --mods "{mods_folder}"' if mods_folder else ""
    click.echo(f"Made {made}\nTry it:  torchfall play --sandbox{flag}\nIn chat: /spawn creature")
    click.echo(f"Then edit {made / 'init.lua'} while the game runs.")


@mod.command()
@click.argument("which", metavar="[MOD]...", nargs=-1)
@options.mods
def check(which: tuple[str, ...], mods_folder: str) -> None:
    """Load mods, try out what they define, and have bots play. With none named, all that are on."""
    from torchfall.tools.checking import check_mods
    from torchfall.tools.selected_mods import SelectedMods
    from torchfall_launcher.user.bindings import ACTIONS

    controls = {button: action.label for action in ACTIONS.values() for button in action.buttons}
    findings = check_mods(SelectedMods(which, mods_folder), controls)
    for name, found in findings.items():
        for line in found.never_ran:  # no fault and no warning, so not part of the result
            click.echo(plain(f"never ran: {name}, {line}"), err=True)
        for line in found.warnings:
            click.secho(f"warning: {plain(line)}", fg="yellow")
        for fault in found.faults:
            click.secho(plain(str(fault)), fg="red")
        if not found.faults:
            click.secho(f"{name}: no faults", fg="green")
    if not findings:
        click.echo("No mod is on. `torchfall mod list` shows them all.")
    sys.exit(any(found.faults for found in findings.values()))


@mod.command()
@which_mod
@options.mods
def test(which: str, mods_folder: str) -> None:
    """Run the Lua files in a mod's `tests` folder, with simulated players and no window."""
    from torchfall.tools.mod_tests import run_tests
    from torchfall.tools.selected_mods import SelectedMods

    passed = failed = 0
    for name, faults in run_tests(SelectedMods([which], mods_folder)):
        click.secho(
            f"{'FAILED' if faults else 'passed'}  {plain(name)}", fg="red" if faults else "green"
        )
        for fault in faults:
            click.echo(f"        {plain(str(fault))}")
        passed, failed = passed + (not faults), failed + bool(faults)
    click.echo(f"{passed} passed, {failed} failed")
    sys.exit(bool(failed))


@mod.command("list")
@options.mods
@options.as_json
def list_mods(mods_folder: str, as_json: bool) -> None:
    """List the mods, with their states, errors and settings."""
    with loaded_mods(mods_folder, quiet=True) as mods:
        reports, (own, *examples) = mods.reports(), mods.folders.places
    if as_json:
        print_json(reports)
        return
    rows: list[tuple[str, ...]] = []
    for report in reports:
        settings = [f"{setting.name} = {setting.value}" for setting in report.settings]
        lines = [*report.errors, *report.warnings, *filter(None, [report.description]), *settings]
        first, *more = lines or [""]
        rows.append((report.name, report.version, report.state, first))
        rows += [("", "", "", line) for line in more]
    print_table("Mods", ("Name", "Version", "State", ""), rows)
    click.echo(f"Your mods go in {own}")
    for folder in examples:
        click.echo(f"The examples are in {folder}")


@mod.command()
@which_mod
@options.mods
@click.option("--out", "-o", type=click.Path(path_type=Path), help="[default: NAME-VERSION.zip]")
def pack(which: str, mods_folder: str, out: Path | None) -> None:
    """Put a mod that loads into a zip, for others to drop into their folder."""
    from torchfall.tools.mod_zip import pack_mod
    from torchfall.tools.selected_mods import SelectedMods

    click.echo(f"Wrote {pack_mod(SelectedMods([which], mods_folder), out)}")


@mod.command()
@click.option(
    "--out", "-o", type=click.Path(path_type=Path), default="catalogue.html", show_default=True
)
@options.mods
def catalogue(out: Path, mods_folder: str) -> None:
    """Write a page that shows every sprite, plays every sound, and lists numbers and tags."""
    from torchfall.tools.asset_gallery import write_catalogue

    with loaded_mods(mods_folder) as mods:
        write_catalogue(mods.registry, out)
    click.echo(f"Wrote {out}. Open it in a browser.")


def _report(name: str, mods_folder: str) -> "ModReport":
    from torchfall.lua.manifest import mod_name

    with loaded_mods(mods_folder, quiet=True) as mods:
        reports = {report.name: report for report in reversed(mods.reports())}
    if mod_name(name) not in reports:
        raise unknown("mod", name, reports)
    return reports[mod_name(name)]


def _switch(name: str, mods_folder: str, enabled: bool) -> None:
    from torchfall.lua.choices import Choice, choose

    choose(_report(name, mods_folder).name, Choice(enabled))
    report = _report(name, mods_folder)
    click.echo(plain(". ".join([f"{report.name}: {report.state}", *report.errors])))


@mod.command()
@click.argument("name")
@options.mods
def enable(name: str, mods_folder: str) -> None:
    """Switch a mod on, in a running game too."""
    _switch(name, mods_folder, True)


@mod.command()
@click.argument("name")
@options.mods
def disable(name: str, mods_folder: str) -> None:
    """Switch a mod off, in a running game too."""
    _switch(name, mods_folder, False)


@mod.command("set", context_settings={"ignore_unknown_options": True})
@click.argument("name")
@click.argument("setting")
@click.argument("value")
@options.mods
def set_setting(name: str, setting: str, value: str, mods_folder: str) -> None:
    """Change one of a mod's settings, in a running game too."""
    from torchfall.content.settings import typed_value
    from torchfall.lua.choices import Choice, choose

    report = _report(name, mods_folder)
    if report.state not in ("on", "outdated"):
        raise Mistake(f"a mod tells its settings only when it is on, and {name} is {report.state}")
    declared = {each.name: each for each in report.settings}
    if setting not in declared:
        raise unknown("setting", setting, declared)
    choose(report.name, Choice(settings={setting: typed_value(declared[setting], value)}))
    click.echo(plain(f"{report.name}: {setting} = {value}"))
