"""The options and the output that several commands share."""

import contextlib
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click
import msgspec

if TYPE_CHECKING:
    from torchfall.content.registry import Registry
    from torchfall.lua.mods import Mods

SEED = click.IntRange(-(2**53), 2**53)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON value.")
mode_option = click.option("--mode", metavar="ID", help="The rules to play by.")
difficulty_option = click.option(
    "--difficulty", metavar="NAME", default="", help="In the crawl: easy, normal or hard."
)
resume_option = click.option(
    "--resume", "save", type=click.Path(dir_okay=False, path_type=Path), help="Go on with a save."
)
profile_option = click.option(
    "--profile", metavar="NAME", default="", help="A profile's name, or guest. [default: the last]"
)


def _folder(context: click.Context, option: click.Parameter, value: str | None) -> str:
    """`torchfall --mods DIR COMMAND` means the same as the option after the command."""
    given = str(Path(value).absolute()) if value else context.find_root().params.get("mods_folder")
    return given or ""


mods_option = click.option(
    "--mods", "mods_folder", metavar="DIR", type=click.Path(exists=True, file_okay=False),
    callback=_folder, help="Load mods from this folder only.",
)  # fmt: skip


def _note_debug(context: click.Context, option: click.Parameter, value: bool) -> None:
    context.meta["debug"] = value or context.meta.get("debug", False)


debug_option = click.option(
    "--debug", is_flag=True, expose_value=False, callback=_note_debug,
    help="Keep the server in this process, and let plugins' exceptions and breakpoints through.",
)  # fmt: skip


def debugging() -> bool:
    return bool(click.get_current_context().meta.get("debug"))


@contextlib.contextmanager
def loaded_content(*, warn: bool = True) -> Iterator["Registry"]:
    """Inside, whatever a plugin prints goes to standard error, and so stays out of the result."""
    from torchfall.content.plugins import load_content, warn_of_failures

    with contextlib.redirect_stdout(sys.stderr):
        registry = load_content(debug=debugging())
        if warn:
            warn_of_failures(registry)
        yield registry


@contextlib.contextmanager
def loaded_mods(folder: str, *, quiet: bool = False) -> Iterator["Mods"]:
    from torchfall.lua.choices import mod_folders
    from torchfall.lua.mod_folders import ModFolders
    from torchfall.lua.mods import Mods

    with loaded_content() as base, Mods(base, ModFolders(mod_folders(folder)), quiet=quiet) as mods:
        yield mods


def print_json(value: object) -> None:
    click.echo(msgspec.json.encode(value))


def print_table(title: str, headings: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from torchfall.text import plain

    headings = list(headings)
    table = Table(
        *headings,
        title=Text(plain(title), "italic"),
        title_justify="left",
        box=box.SIMPLE,
        show_header=any(headings),
    )
    table.columns[0].style, table.columns[0].no_wrap = "cyan", True
    table.columns[-1].overflow = "fold"
    for row in rows:
        table.add_row(*(Text(plain(str(cell))) for cell in row))
    Console().print(table)
