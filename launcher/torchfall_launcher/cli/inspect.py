"""The commands that show what is loaded and what it generates."""

from pathlib import Path

import click

from torchfall_launcher.cli import options
from torchfall_launcher.cli.loading import loaded_content, loaded_mods
from torchfall_launcher.cli.output import print_json, print_table


@click.command("map")
@click.option("--seed", type=options.SEED, required=True, metavar="N", help="The seed of the run.")
@click.option(
    "--floor", type=click.IntRange(1, 1000), default=1, metavar="N", help="Counted from 1."
)
@click.option("--png", type=options.FILE, help="Draw it into this file.")
@options.mode
@options.mods
@options.debug
@options.as_json
def floor_map(
    seed: int, floor: int, png: Path | None, mode: str | None, mods_folder: str, as_json: bool
) -> None:
    """Show one floor of a seed's dungeon."""
    from torchfall.api import Mode
    from torchfall.engine.faults import Faults
    from torchfall.engine.generation import Floor
    from torchfall.errors import Mistake
    from torchfall.folders import write_output
    from torchfall.png import encode_png
    from torchfall.tools.headless_run import HeadlessRun
    from torchfall_launcher.cli import floor_maps

    with loaded_mods(mods_folder) as mods:
        registry = mods.registry
        layout = Floor(registry, Faults(registry), seed, floor, mode=registry.find(Mode, mode).id)
        if mode and (opened := HeadlessRun(mods, mode, seed).world.layout).is_given:
            if floor > 1:
                raise Mistake("this mode lays out each floor in play, so only its first is known")
            layout = opened
        rooms = [layout.build(plan) for plan in layout.plans.values()]
        mods.update(None)
    if png:
        write_output(png, encode_png(floor_maps.picture(registry, rooms)))
    if as_json:
        print_json({"rooms": [floor_maps.as_data(room) for room in rooms]})
    elif not png:
        click.secho(f"{layout.definition.name}: floor {floor} of seed {seed}\n", bold=True)
        click.echo(floor_maps.diagram(rooms))


@click.command()
@options.mods
@options.language
@options.as_json
def content(mods_folder: str, language: str, as_json: bool) -> None:
    """List the classes, enemies, weapons and everything else that is loaded."""
    from torchfall.api import Content
    from torchfall.content.registry import KINDS
    from torchfall_launcher.user.languages import translator_for

    say = translator_for(language or "en")
    with loaded_mods(mods_folder) as mods:
        listed = {kind: list(mods.registry[kind].values()) for kind in KINDS}
        say.use({id: asset.data for id, asset in mods.registry["translations"].items()})

    def described(each: Content) -> dict[str, object]:
        words = {"name": say(each.name), "description": say(each.description)}
        return {"id": each.id, **words, "tags": each.tags}

    if as_json:
        print_json({kind: list(map(described, found)) for kind, found in listed.items()})
        return
    for kind, found in listed.items():
        title = f"{kind.replace('_', ' ').capitalize()} ({len(found)})"
        if any(each.description for each in found) and kind != "props":
            print_table(title, ("", ""), ((each.id, say(each.description)) for each in found))
        else:
            print_table(title, ("", ""), [("", ", ".join(each.id for each in found))])


@click.command()
@options.as_json
def languages(as_json: bool) -> None:
    """List the languages, and how much of the game each has."""
    from torchfall_launcher.user.languages import NAMES, translated_shares

    shares = [(code, NAMES.get(code, code), share) for code, share in translated_shares().items()]
    if as_json:
        print_json([{"code": code, "name": name, "translated": n} for code, name, n in shares])
    else:
        rows = ((code, name, f"{int(share * 100)}%") for code, name, share in shares)
        print_table("Languages", ("Code", "Name", "Translated"), rows)


@click.command()
@options.mods
@options.debug
@options.as_json
def plugins(mods_folder: str, as_json: bool) -> None:
    """List the installed plugins in their order, and why any of them did not load."""
    with loaded_content(warn=False) as registry:
        reports = registry.plugins
    if as_json:
        print_json(reports)
    else:
        rows = ((report.name, report.status, report.error or "") for report in reports)
        print_table("Plugins", ("Name", "Status", "Error"), rows)
