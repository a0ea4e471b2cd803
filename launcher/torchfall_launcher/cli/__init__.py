"""The `torchfall` command. A user's mistake ends as one line on standard error."""

import io
import os
import sys

import click

from torchfall.errors import Mistake
from torchfall.logs import log_to_terminal
from torchfall.text import plain
from torchfall_launcher.cli import (
    bundle,
    doctor,
    hosting,
    inspect,
    mods,
    options,
    play,
    plugins,
    relay,
    remote,
    replay,
    simulate,
    stats,
    texts,
)
from torchfall_launcher.cli.plugin_commands import GroupWithPlugins


@click.group(
    cls=GroupWithPlugins,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="torchfall")
@options.mods
@options.debug
@click.pass_context
def torchfall(context: click.Context, mods_folder: str) -> None:
    """A co-op dungeon roguelite. With no command, opens the main menu."""
    if context.invoked_subcommand is None:
        play.open_menu(mods_folder)


for command in (
    play.play, play.join, hosting.serve, hosting.admin, remote.status, remote.bots, doctor.doctor,
    simulate.simulate, inspect.floor_map, inspect.content, inspect.plugins, mods.mod,
    plugins.plugin, stats.stats, play.edit, bundle.bundle, inspect.languages, replay.replay,
    relay.relay,
):  # fmt: skip
    torchfall.add_command(command)
mods.mod.add_command(texts.mod_texts)
plugins.plugin.add_command(texts.plugin_texts)


def main() -> None:
    log_to_terminal()
    # The game has no use for numpy's threads, which would spin on every core as it starts.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):  # a player's name may not fit its encoding
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        # On Windows, Click would expand wildcards and variables, and make `pa$$` into `pa$`.
        torchfall(prog_name="torchfall", standalone_mode=False, windows_expand_args=False)
    except (Mistake, click.ClickException) as error:
        if isinstance(error, Mistake) and "--debug" in sys.argv:
            raise
        message = error.format_message() if isinstance(error, click.ClickException) else error
        click.echo(f"torchfall: {plain(str(message))}", err=True)
        sys.exit(error.exit_code if isinstance(error, click.ClickException) else 1)
    except click.Abort:
        sys.exit(130)
