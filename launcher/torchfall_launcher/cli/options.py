"""The options that several commands share, as decorators."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from torchfall.protocol.messages import MAX_SEATS

SEED = click.IntRange(-(2**53), 2**53)
FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)
FILE = click.Path(dir_okay=False, path_type=Path)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")
mode = click.option("--mode", metavar="ID", help="The rules to play by.")
difficulty = click.option(
    "--difficulty", metavar="NAME", default="", help="In the crawl: easy, normal or hard."
)
resume = click.option("--resume", "save", type=FILE, help="Go on with a save.")
profile = click.option(
    "--profile", metavar="NAME", default="", help="A profile's name, or guest. [default: the last]"
)
indexes = click.option(
    "--index",
    "indexes",
    metavar="PLACE",
    multiple=True,
    help="The URL or folder of an index of mods. [default: those in the settings]",
)
IN_HELP = "Where to make its folder. [default: here]"
_MODS_HELP = "Load mods from this folder only."


def _folder(context: click.Context, option: click.Parameter, value: Path | None) -> str:
    """`torchfall --mods DIR COMMAND` means the same as the option after the command."""
    given = str(value.absolute()) if value else context.find_root().params.get("mods_folder")
    return given or ""


mods = click.option(
    "--mods", "mods_folder", metavar="DIR", type=FOLDER, callback=_folder, help=_MODS_HELP
)


def _note_debug(context: click.Context, option: click.Parameter, value: bool) -> None:
    context.meta["debug"] = value or context.meta.get("debug", False)


debug = click.option(
    "--debug",
    is_flag=True,
    expose_value=False,
    callback=_note_debug,
    help="Keep the server in this process, and let plugins' exceptions and breakpoints through.",
)


def debugging() -> bool:
    return bool(click.get_current_context().meta.get("debug"))


def _language(context: click.Context, option: click.Parameter, written: str) -> str:
    from torchfall_launcher.user.languages import checked_language

    return checked_language(written) if written else ""


language = click.option(
    "--language", metavar="CODE", default="", callback=_language, help="Such as de or pt_BR."
)


def seats(meaning: str) -> Callable[[Any], Any]:
    places = click.IntRange(1, MAX_SEATS)
    return click.option("--seats", type=places, default=1, metavar="N", help=meaning)
