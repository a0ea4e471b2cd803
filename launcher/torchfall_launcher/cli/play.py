"""The commands that open the window."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from torchfall.records.daily import daily_seed, weekly_seed
from torchfall_launcher.cli import options
from torchfall_launcher.cli.passcodes import passcode_options
from torchfall_launcher.ui.screen import Route

if TYPE_CHECKING:
    from torchfall_launcher.app import App


def open_window(mods_folder: str = "", profile: str = "", language: str = "") -> "App":
    from torchfall import VERSION
    from torchfall.logs import keep_log, launcher_log
    from torchfall.net.addresses import confinement
    from torchfall_launcher.app import App
    from torchfall_launcher.screens.routes import ROUTES

    confinement()  # a mistake in it is told before a window opens
    app = App(ROUTES, profile=profile, language=language)
    app.mods_folder, app.debug = mods_folder, options.debugging()
    keep_log(launcher_log())
    logging.getLogger("torchfall").info("Torchfall %s draws with %s", VERSION, app.display.driver)
    return app


def open_menu(mods_folder: str) -> None:
    open_window(mods_folder).run(Route.TITLE)


def play_alone(
    hero: str | None,
    mode_options: dict[str, Any],
    profile: str = "",
    save: str = "",
    seats: int = 1,
    **config: Any,
) -> None:
    """`config` is as in a server's file, and has `mods_folder`."""
    from torchfall.client.hosting import HostedServer

    waiting = None if options.debugging() else HostedServer()  # which loads while all below does
    from torchfall_launcher.screens.seats import seat_guests

    app = open_window(config["mods_folder"], profile, config.pop("language", ""))
    server = app.solo_server(**config)
    server.hero, server.options, server.save = hero, mode_options, save
    app.connect(server, waiting=waiting)
    seat_guests(app, seats)
    app.run(Route.QUICK_START)


@click.command()
@click.option("--class", "hero", metavar="ID", help="The class to play as.")
@options.mode
@options.difficulty
@click.option(
    "--seed", type=options.SEED, metavar="N", help="The same seed gives the same dungeon."
)
@click.option("--daily", is_flag=True, help="The dungeon that everyone has today.")
@click.option("--weekly", is_flag=True, help="The dungeon and the conditions of this week.")
@options.seats("Players at this screen. More can join later.")
@options.resume
@options.profile
@options.language
@click.option("--sandbox", is_flag=True, help="A test room for modders, with commands.")
@options.mods
@options.debug
def play(
    hero: str | None,
    sandbox: bool,
    daily: bool,
    weekly: bool,
    save: Path | None,
    profile: str,
    **config: Any,
) -> None:
    """Go straight into a run at this screen."""
    mode, seed = config["mode"], config["seed"]
    if daily and weekly:
        raise click.UsageError("choose either --daily or --weekly")
    if (daily or weekly) and seed is not None:
        span = "day" if daily else "week"
        raise click.UsageError(f"the {span} has a seed of its own, so leave out --seed")
    seed = daily_seed() if daily else weekly_seed() if weekly else seed
    if save and (mode or config["difficulty"] or sandbox or seed is not None):
        raise click.UsageError("a save has its own mode, difficulty and seed")
    if sandbox and mode:
        raise click.UsageError("the sandbox is a mode of its own, so leave out --mode")
    config["mode"] = "base:sandbox" if sandbox else mode or ""
    config["seed"] = seed
    play_alone(hero, {}, profile, str(save.absolute()) if save else "", **config)


@click.command()
@click.argument("address", metavar="INVITE|HOST[:PORT]")
@click.option("--name", metavar="N", default="", help="For this game. [default: the profile's]")
@click.option("--spectate", is_flag=True, help="Take a spectator's seat.")
@passcode_options
@options.profile
@options.language
def join(
    address: str, name: str, spectate: bool, passcode: str | None, profile: str, language: str
) -> None:
    """Go straight into the lobby of somebody's game."""
    from torchfall.net.invites import read_invite

    where, app = read_invite(address), open_window(profile=profile, language=language)
    app.settings.last_address = str(where)
    app.connect(where, passcode or "", name, spectates=spectate)
    app.run(Route.LOADING)


@click.command()
@click.argument("mod", metavar="[MOD]", default="")
@options.mods
@options.debug
def edit(mod: str, mods_folder: str) -> None:
    """Make rooms, enemies and levels in a mod, given by its name or path. It may be a new one."""
    if not mod:
        from torchfall_launcher.screens.mod_chooser import ModChooser

        app = open_window(mods_folder)
        app.open(ModChooser(app))
        app.run(Route.TITLE)
        return
    from torchfall_launcher.editor.screen import EditorScreen, open_draft

    draft = open_draft(mod, mods_folder)
    app = open_window(mods_folder)
    app.run(EditorScreen(app, draft))
