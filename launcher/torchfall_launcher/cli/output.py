"""Prints a command's result, as JSON or as a table."""

from collections.abc import Iterable

import click
import msgspec

from torchfall.translatable import english


def print_json(value: object) -> None:
    click.echo(msgspec.json.encode(value, enc_hook=english))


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
