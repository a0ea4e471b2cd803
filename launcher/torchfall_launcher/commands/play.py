"""The commands that open the window."""

from typing import TYPE_CHECKING

import click

from torchfall_launcher.commands.common import SEED, mode_option

if TYPE_CHECKING:
    from torchfall_launcher.app import App


def _open_window() -> "App":
    from torchfall.render.display import Display
    from torchfall_launcher.app import WINDOW_SIZE, App

    return App(Display(WINDOW_SIZE))


def open_menu() -> None:
    from torchfall_launcher.screens import Title

    app = _open_window()
    app.run(Title(app))


@click.command()
@click.option("--class", "hero", metavar="ID", help="The class to play as.")
@mode_option
@click.option("--seed", type=SEED, metavar="N", help="The same seed gives the same dungeon.")
def play(hero: str | None, mode: str | None, seed: int | None) -> None:
    """Go straight into a solo run."""
    from torchfall_launcher.screens import Loading
    from torchfall_launcher.visit import Visit

    app = _open_window()
    app.visit = Visit(mode=mode, hero=hero, seed=seed)
    app.run(Loading(app, app.visit, straight_in=True))
