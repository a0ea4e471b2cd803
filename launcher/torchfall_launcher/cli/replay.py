"""`torchfall replay`: watches a replay, or makes figures, a still or a clip of it."""

import contextlib
from pathlib import Path

import click

from torchfall.folders import write_output
from torchfall_launcher.cli import options
from torchfall_launcher.cli.output import print_json
from torchfall_launcher.cli.play import open_window
from torchfall_launcher.ui.screen import Route

SECONDS = click.FloatRange(0, 1e7)


def _watch(file: Path, at: float, player: str) -> None:
    from torchfall.replays.reader import Replay
    from torchfall_launcher.screens.replay_viewer import ReplayScreen

    Replay(file).close()  # what is wrong with it is told before a window opens
    app = open_window()
    screen = ReplayScreen(app, file, then=Route.QUIT)
    screen.picture.seek(at)
    if player:
        screen.picture.follow(player)
    app.run(screen)


@click.command()
@click.argument("file", type=options.FILE)
@click.option("--png", type=options.FILE, help="Write a still, with no window.")
@click.option("--at", type=SECONDS, default=0, metavar="SECONDS", help="The moment to show.")
@click.option("--clip", type=options.FILE, help="Write a .gif or a .webp, with no window.")
@click.option("--from", "start", type=SECONDS, metavar="SECONDS", help="Where a clip starts.")
@click.option("--to", "end", type=SECONDS, metavar="SECONDS", help="Where it ends.")
@click.option("--player", metavar="NAME", default="", help="Whose view. [default: the first's]")
@options.as_json
def replay(
    file: Path, png: Path | None, at: float, clip: Path | None, start: float | None,
    end: float | None, player: str, as_json: bool,
) -> None:  # fmt: skip
    """Watch a replay. With --json, read it through and say how it has ended."""
    if any(each != each for each in (at, start, end)):
        raise click.UsageError("nan is no number of seconds")
    if not clip and (start, end) != (None, None):
        raise click.UsageError("--from and --to are for --clip")
    if end is not None and end <= (start or 0):
        raise click.UsageError("--to must come after --from")
    if clip or png:
        from torchfall_launcher.screens import replay_export

        if clip and clip.suffix.lower() not in replay_export.CLIP_SUFFIXES:
            raise click.UsageError("a clip's name ends in .gif or .webp")
        if png:
            write_output(png, replay_export.still(file, at, player))
        if clip:
            write_output(
                clip, replay_export.clip(file, start or 0, end, player, clip.suffix.lower())
            )
    if as_json:
        from torchfall.replays.playback import read_through
        from torchfall.replays.reader import Replay

        with contextlib.closing(Replay(file)) as opened:
            print_json(read_through(opened))
    elif not (clip or png):
        _watch(file, at, player)
