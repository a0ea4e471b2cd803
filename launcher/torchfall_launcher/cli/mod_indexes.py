"""The `torchfall mod` commands that make an index, and that search and install from indexes."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from torchfall.errors import Mistake
from torchfall.text import counted, plain, written_size
from torchfall_launcher.cli import options
from torchfall_launcher.cli.loading import loaded_content
from torchfall_launcher.cli.output import print_json, print_table

if TYPE_CHECKING:
    from torchfall.sharing.fetching import Fetcher, Progress
    from torchfall.sharing.installed import ModLibrary
    from torchfall.sharing.offers import Offers
    from torchfall.sharing.plans import Plan

yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask first.")


def mod_library(mods_folder: str) -> "ModLibrary":
    from torchfall.sharing.installed import ModLibrary

    with loaded_content(warn=False) as plugins:
        return ModLibrary(plugins, mods_folder)


def reach(given: Sequence[str]) -> tuple["Fetcher", list[str]]:
    """How to fetch, and from where: the indexes given, or else those in the settings."""
    from torchfall.sharing.fetching import Fetcher
    from torchfall.sharing.places import place_of
    from torchfall_launcher.user.settings import load_settings

    settings, trouble = load_settings()
    if trouble:
        _warn(trouble)
    return Fetcher(settings.interface), [*map(place_of, given or settings.indexes)]


def _warn(trouble: object) -> None:
    click.secho(f"warning: {plain(str(trouble))}", fg="yellow", err=True)


def _offers(fetcher: "Fetcher", places: list[str], origins: dict[str, str]) -> "Offers":
    from torchfall.sharing.offers import fetch_offers

    if not places:
        raise Mistake("there is no index yet: give --index PLACE, or `torchfall mod indexes add`")
    offers = fetch_offers(fetcher, places, origins)
    if len(offers.troubles) == len(set(places)):
        raise offers.troubles[0]
    for trouble in offers.troubles:
        _warn(trouble)
    return offers


def follow_plan(plan: "Plan", yes: bool, carry_out: Callable[["Progress"], object]) -> None:
    """Lists it, and on a terminal asks before anything is downloaded."""
    for offer, old in plan.downloads:
        instead = f" in the place of {old.version}" if old and old.kind == "installed" else ""
        where = "kept with its set" if offer.copy_in else f"from {offer.place}"
        size = written_size(offer.release.size)
        click.echo(plain(f"Install {offer.name} {offer.release.version}{instead}: {size}, {where}"))
    for is_on, word in ((True, "on"), (False, "off")):
        if names := plan.switched(is_on):
            click.echo(plain(f"Switch {word}: {', '.join(names)}"))
    for note in plan.notes:
        click.echo(plain(str(note)))
    is_watched = sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()
    if plan.downloads and is_watched and not yes:
        click.confirm("Go on?", default=True, abort=True)
    if plan.downloads or plan.choices:
        is_hidden = not (plan.downloads and sys.stderr.isatty())
        with click.progressbar(length=plan.size, file=sys.stderr, hidden=is_hidden) as bar:
            carry_out(bar.update)
    if plan.downloads:
        click.echo(f"Installed {counted(len(plan.downloads), 'mod')}.")
    if plan.troubles:
        raise Mistake("; ".join(dict.fromkeys(map(str, plan.troubles))))


@click.command()
@click.argument("folder", metavar="DIR", type=options.FOLDER)
def index(folder: Path) -> None:
    """Write index.json, and a page to browse, for the zips in a folder."""
    from torchfall.content.data import formats_of
    from torchfall.sharing.index_builder import write_index
    from torchfall.sharing.index_format import INDEX_FILE

    with loaded_content(warn=False) as plugins:
        made, faults = write_index(folder, formats_of(plugins.packs))
    versions = counted(sum(len(mod.versions) for mod in made.mods), "version")
    click.echo(f"Wrote {folder / INDEX_FILE}: {counted(len(made.mods), 'mod')} in {versions}.")
    if faults:
        raise Mistake(f"left out of the index: {'; '.join(faults)}")


@click.command()
@click.argument("words", metavar="[TEXT]", nargs=-1)
@options.indexes
@options.as_json
def search(words: tuple[str, ...], indexes: tuple[str, ...], as_json: bool) -> None:
    """List the mods of indexes, by words of their names, descriptions, authors and tags."""
    import msgspec

    found = _offers(*reach(indexes), {}).search(" ".join(words))
    if as_json:
        print_json(
            [
                {"name": best.name, **msgspec.to_builtins(best.release), "index": best.place}
                | {"versions": [each.release.version for each in (best, *others)]}
                for best, *others in found
            ]
        )
    elif found:
        rows = []
        for best, *_ in found:
            release = best.release
            about = f"{'' if best.can_run else 'It needs a newer game. '}{release.description}"
            rows.append((best.name, release.version, ", ".join(release.tags), about))
        print_table("Mods", ("Name", "Version", "Tags", ""), rows)
    else:
        click.echo("No mod was found.")


@click.command()
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@options.indexes
@options.mods
@yes_option
def install(names: tuple[str, ...], indexes: tuple[str, ...], mods_folder: str, yes: bool) -> None:
    """Install mods with all that they need, and switch them on. NAME@1.2.0 asks for a version."""
    from torchfall.sharing.installing import carry_out
    from torchfall.sharing.plans import demand_of, origins_among, plan_install

    asked, library = [*map(demand_of, names)], mod_library(mods_folder)
    fetcher, places = reach(indexes)
    offers = _offers(fetcher, places, origins_among(places, library.mods()))
    plan = plan_install(library, offers, asked)
    follow_plan(plan, yes, lambda progress: carry_out(plan, library, fetcher, progress))


@click.command()
@click.argument("names", metavar="[NAME]...", nargs=-1)
@options.indexes
@options.mods
@yes_option
def update(names: tuple[str, ...], indexes: tuple[str, ...], mods_folder: str, yes: bool) -> None:
    """Update installed mods, each from the index that it came from. Edited ones are kept."""
    from torchfall.lua.manifest import mod_name
    from torchfall.sharing.installing import carry_out
    from torchfall.sharing.plans import plan_update

    library, (fetcher, places) = mod_library(mods_folder), reach(indexes)
    plan = plan_update(library, fetcher, places, [*map(mod_name, names)], from_origins=not indexes)
    follow_plan(plan, yes, lambda progress: carry_out(plan, library, fetcher, progress))
    if not (plan.downloads or plan.notes):
        click.echo("There is nothing to update.")


@click.command()
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@options.mods
def remove(names: tuple[str, ...], mods_folder: str) -> None:
    """Delete installed mods. An edited one is kept, as are settings and what mods remember."""
    from torchfall.lua.manifest import mod_name
    from torchfall.sharing import installing

    for mod in installing.remove(mod_library(mods_folder), [*map(mod_name, names)]):
        click.echo(plain(f"Removed {mod.name} {mod.version}."))


@click.group("indexes", invoke_without_command=True)
@click.pass_context
def listed_indexes(context: click.Context) -> None:
    """List, add and remove the indexes in the settings."""
    if context.invoked_subcommand is None:
        click.echo("\n".join(reach(())[1]) or "There is no index yet.")


def _change_indexes(change: Callable[[tuple[str, ...]], tuple[str, ...]]) -> None:
    from msgspec.structs import replace

    from torchfall_launcher.user.settings import load_settings, save_settings

    settings, trouble = load_settings()
    if trouble:
        _warn(trouble)
    save_settings(settings, replace(settings, indexes=change(settings.indexes)))


@listed_indexes.command("add")
@click.argument("place")
def add_index(place: str) -> None:
    """Add an index, if it can be read."""
    from torchfall_launcher.user.indexes import with_index

    fetcher, (place,) = reach([place])
    count = len(fetcher.index(place).mods)
    _change_indexes(lambda indexes: with_index(indexes, place))
    click.echo(f"Added {place}, which has {counted(count, 'mod')}.")


@listed_indexes.command("remove")
@click.argument("place")
def remove_index(place: str) -> None:
    """Remove an index. The mods that came from it stay."""
    from torchfall_launcher.user.indexes import without_index

    _change_indexes(lambda indexes: without_index(indexes, place))
    click.echo(plain(f"Removed {place}"))


COMMANDS = index, search, install, update, remove, listed_indexes
