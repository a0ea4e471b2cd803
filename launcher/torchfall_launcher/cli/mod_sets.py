"""`torchfall mod sets`, and the set that `torchfall serve` is given."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from torchfall.errors import Mistake
from torchfall.text import counted, plain
from torchfall_launcher.cli import options
from torchfall_launcher.cli.mod_indexes import follow_plan, mod_library, reach, yes_option
from torchfall_launcher.cli.output import print_json, print_table

if TYPE_CHECKING:
    from torchfall.lua.mod_folders import ModFolders

_ADVICE = "{}. If you trust it, give it with --index"


@click.group(invoke_without_command=True)
@options.as_json
@click.pass_context
def sets(context: click.Context, as_json: bool) -> None:
    """List, save and switch mod sets: lists of mods with exact versions and settings."""
    from torchfall.sharing.mod_sets import stored_sets

    if context.invoked_subcommand:
        return
    stored, troubles = stored_sets()
    for trouble in troubles:
        click.secho(f"warning: {plain(str(trouble))}", fg="yellow", err=True)
    if as_json:
        print_json(stored)
    elif stored:
        rows = [
            (each.name, ", ".join(f"{name} {pin.version}" for name, pin in each.mods.items()))
            for each in stored
        ]
        print_table("Mod sets", ("Name", "Mods"), rows)
    else:
        click.echo("There is no set yet. `torchfall mod sets save NAME` makes one.")


@sets.command()
@click.argument("name")
@options.mods
def save(name: str, mods_folder: str) -> None:
    """Store the mods that are on, with their versions and settings."""
    from torchfall.sharing.set_switching import save_set

    saved = save_set(mod_library(mods_folder), name)
    click.echo(f"Saved {saved.name}, with {counted(len(saved.mods), 'mod')}.")


@sets.command()
@click.argument("which", metavar="SET")
@options.indexes
@options.mods
@yes_option
def switch(which: str, indexes: tuple[str, ...], mods_folder: str, yes: bool) -> None:
    """Install and switch on a set's mods, and switch the others off. SET is a name or a file."""
    from torchfall.sharing import set_switching
    from torchfall.sharing.mod_sets import find_set

    mod_set, library, (fetcher, places) = find_set(which), mod_library(mods_folder), reach(indexes)
    try:
        plan = set_switching.plan_switch(mod_set, library, fetcher, places)
    except set_switching.IndexNotAdded as lack:
        raise Mistake(_ADVICE.format(lack)) from None
    follow_plan(plan, yes, lambda progress: set_switching.switch(plan, library, fetcher, progress))
    click.echo(f"Switched to {mod_set.name}.")


@sets.command()
@click.argument("name")
@click.option("--out", "-o", type=options.FILE, help="[default: NAME.toml]")
def export(name: str, out: Path | None) -> None:
    """Write a set to a file, for a friend or a server."""
    from torchfall.sharing.mod_sets import find_set, set_path, write_set

    mod_set = find_set(name)
    path = out or Path(set_path(mod_set.name).name)
    if not out and path.exists():
        raise Mistake(f"{path} exists already; name the file with --out")
    click.echo(f"Wrote {write_set(mod_set, path)}")


@sets.command("import")
@click.argument("file", type=options.FILE)
def import_file(file: Path) -> None:
    """Add a file to your sets. Nothing is installed until you switch to it."""
    from torchfall.sharing.mod_sets import import_set

    imported = import_set(file)
    click.echo(f"Imported {imported.name}, with {counted(len(imported.mods), 'mod')}.")


@sets.command()
@click.argument("name")
def delete(name: str) -> None:
    """Delete a set. Its mods stay."""
    from torchfall.sharing.set_switching import discard_set

    discard_set(name)
    click.echo(plain(f"Deleted {name}."))


def served_set(which: str, mods_folder: str, indexes: Sequence[str]) -> "ModFolders | None":
    if not which:
        return None
    from torchfall.sharing.mod_sets import find_set
    from torchfall.sharing.set_switching import IndexNotAdded, served_folders

    try:
        return served_folders(find_set(which), mod_library(mods_folder), *reach(indexes))
    except IndexNotAdded as lack:
        raise Mistake(_ADVICE.format(lack)) from None
