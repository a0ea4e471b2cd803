"""`torchfall serve` and `torchfall admin`. Neither loads Panda3D."""

from pathlib import Path
from typing import Any

import click

from torchfall.errors import Mistake
from torchfall.protocol.messages import MAX_PLAYERS
from torchfall_launcher.cli import options
from torchfall_launcher.cli.mod_sets import served_set
from torchfall_launcher.cli.passcodes import passcode_options

FILE = click.Path(path_type=Path)
config_option = click.option("--config", "file", type=FILE, help="The server's TOML file.")
port_option = click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="UDP port.")
log_format_option = click.option(
    "--log-format", type=click.Choice(("text", "json")), help="With json, one object a line."
)


@click.command()
@click.option("--bind", metavar="ADDR", help="The address to listen on. [default: all]")
@port_option
@passcode_options
@click.option(
    "--max-players", type=click.IntRange(1, MAX_PLAYERS), metavar="N", help="[default: 8]"
)
@click.option("--name", metavar="TEXT", help="Shown in the list of games.")
@click.option("--relay", metavar="HOST[:PORT]", help="A relay that brings guests here.")
@click.option("--listed", is_flag=True, default=None, help="Show the game in that relay's list.")
@click.option("--open-port", is_flag=True, default=None, help="Ask the router to pass the port on.")
@click.option("--public-address", metavar="HOST[:PORT]", help="This server's, for its invite.")
@click.option("--metrics", metavar="HOST:PORT", help="Serve Prometheus's /metrics there.")
@log_format_option
@click.option("--agones", is_flag=True, help="Report to the sidecar of an Agones pod.")
@options.mode
@options.difficulty
@click.option("--seed", type=options.SEED, metavar="N", help="Makes every run the same dungeon.")
@click.option("--record", is_flag=True, default=None, help="Record each run as a replay.")
@options.resume
@options.mods
@click.option("--set", "mod_set", metavar="SET", help="Run exactly this mod set, or set's file.")
@options.indexes
@options.debug
@config_option
@click.option(
    "--write-config", "new_file", type=FILE, help="Write a commented file, and do not serve."
)
def serve(
    file: Path | None,
    new_file: Path | None,
    save: Path | None,
    indexes: tuple[str, ...],
    agones: bool,
    **flags: Any,
) -> None:
    """Run a dedicated server, with no window. Flags override the file."""
    from torchfall.folders import write_atomically
    from torchfall.server.config import Config, ConfigFile, commented, with_flags

    flags |= {name: flags[name] or None for name in ("mods_folder", "difficulty")}
    given = {name: value for name, value in flags.items() if value is not None}
    given |= {"rotation": ()} if "mode" in given else {}
    watched = ConfigFile(file, given) if file else None
    config = watched.read() if watched else with_flags(Config(), given)
    if new_file is None:
        from torchfall.server.dedicated import run_dedicated

        mod_set = served_set(config.mod_set, config.mods_folder, indexes)
        run_dedicated(
            config, save, debug=options.debugging(), mod_set=mod_set, file=watched, agones=agones
        )
    elif new_file.exists():
        raise Mistake(f"{new_file} exists already, and is left as it is")
    else:
        try:
            write_atomically(new_file, commented(config).encode(), private=True)
        except OSError as error:
            raise Mistake(f"{new_file}: {error.strerror}") from None
        click.echo(f"Wrote {new_file}. Edit it, then: torchfall serve --config {new_file}")


@click.command(context_settings={"allow_interspersed_args": False})
@config_option
@port_option
@click.argument("words", metavar="COMMAND...", nargs=-1)
def admin(file: Path | None, port: int | None, words: tuple[str, ...]) -> None:
    """Command a server on this machine, as the user who runs it.

    The commands are status, invite, say, kick, ban, unban, mute, unmute, start, save, resume,
    end, mods, reload, profile, lua, stop and help. With several servers running, name one by its
    file or its port.
    """
    from torchfall.client.queries import give_command
    from torchfall.protocol.messages import MAX_CHAT
    from torchfall.server.config import read_config
    from torchfall.server.folder import console_access, servers_folder
    from torchfall.text import plain

    config = read_config(file, only=("bind", "port", "data_folder")) if file else None
    folders = sorted((place := servers_folder()).glob("*"))
    if config and config.data_folder:
        folders = [place := Path(config.data_folder)]
    elif config:
        port = port or config.port
    running = [p for p in map(console_access, folders) if p and port in (None, 0, p.address[1])]
    if config and config.bind:
        running = [p for p in running if p.address[0] == config.bind] or running
    if not running:
        which = "no such server" if file or port else "no server of yours"
        raise Mistake(f"{which} is running with its data in {place}")
    if len(running) > 1:
        ports = " or ".join(f"--port {each.address[1]}" for each in running)
        raise Mistake(f"several servers are running: choose with --config, {ports}")
    if len(line := plain(" ".join(words))) > MAX_CHAT:
        raise Mistake(f"a command may have at most {MAX_CHAT} characters")
    answer = give_command(running[0].address, running[0].certificate, running[0].secret, line)
    if not answer.done:
        raise Mistake(" ".join(answer.lines))
    for each in answer.lines:
        click.echo(each)
