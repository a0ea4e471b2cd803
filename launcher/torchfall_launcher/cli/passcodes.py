"""The three ways to give a command a passcode. Only `--passcode` shows in the list of processes."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from torchfall.errors import Mistake

_OPTIONS = (
    click.option("--ask-passcode", is_flag=True, help="Type the word that lets players in."),
    click.option(
        "--passcode-file", type=click.Path(path_type=Path), help="Read that word from a file."
    ),
    click.option("--passcode", metavar="P", help="That word, which `ps` shows to other users."),
)


def _from_file(path: Path) -> str:
    from torchfall.text_files import read_text

    lines = [line.strip() for line in read_text(path).split("\n") if line.strip()]
    if len(lines) != 1:
        raise Mistake(f"{path}: it must have the passcode on one line, and has {len(lines)}")
    return lines[0]


def passcode_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command gets `passcode` alone, which is None if none was given."""

    @functools.wraps(command)
    def with_passcode(
        passcode: str | None, passcode_file: Path | None, ask_passcode: bool, **others: Any
    ) -> None:
        if (passcode is not None) + bool(passcode_file) + ask_passcode > 1:
            raise click.UsageError("give one of --ask-passcode, --passcode-file and --passcode")
        if passcode_file:
            passcode = _from_file(passcode_file)
        while ask_passcode and not passcode:
            passcode = click.prompt("Passcode", hide_input=True, err=True).strip()
        command(passcode=passcode, **others)

    return functools.reduce(lambda made, option: option(made), reversed(_OPTIONS), with_passcode)
