"""`torchfall simulate`: bots play a run with no window."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from torchfall.errors import Mistake
from torchfall.folders import move_over
from torchfall.protocol.messages import MAX_PLAYERS
from torchfall_launcher.cli import options
from torchfall_launcher.cli.loading import loaded_mods
from torchfall_launcher.cli.output import print_json, print_table

if TYPE_CHECKING:
    from torchfall.simulation import Simulation


def _gifts(
    context: click.Context, option: click.Parameter, typed: tuple[str, ...]
) -> list[tuple[str, int]]:
    parts = [each.rpartition(":") for each in typed]
    counts = click.IntRange(1, 1000)
    return [
        (id, counts.convert(int(last), option, context))
        if id and last.isdecimal()
        else (id + colon + last, 1)
        for id, colon, last in parts
    ]


@contextlib.contextmanager
def _recording(simulation: "Simulation", path: Path) -> Iterator[None]:
    """A file of that name is replaced only by a whole replay."""
    partial = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        recorder = simulation.record(partial.open("xb"))
        try:
            yield
        finally:
            recorder.close("timeout")
            recorder.writer.wait()
        if recorder.writer.trouble:
            raise Mistake(recorder.writer.trouble)
        move_over(partial, path)
    except OSError as error:
        raise Mistake(f"{path}: {error.strerror}") from None
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()


@click.command()
@click.option(
    "--seed", type=options.SEED, required=True, metavar="N", help="Decides the whole run."
)
@click.option(
    "--players",
    type=click.IntRange(1, MAX_PLAYERS),
    default=1,
    metavar="N",
    help="Bots in the party.",
)
@click.option("--floors", type=click.IntRange(1, 1000), metavar="N", help="[default: the mode's]")
@click.option(
    "--ticks",
    type=click.IntRange(1),
    metavar="N",
    help="Give up after this many. [default: 20 minutes a floor]",
)
@options.mode
@options.difficulty
@click.option("--invulnerable", is_flag=True, help="The bots take no damage.")
@click.option("--class", "hero_class", metavar="ID", help="For every bot. [default: each in turn]")
@click.option(
    "--give",
    "given",
    multiple=True,
    metavar="ID[:COUNT]",
    callback=_gifts,
    help="A relic, weapon or item for every bot, at the start. It may be repeated.",
)
@click.option(
    "--condition",
    "conditions",
    multiple=True,
    metavar="ID",
    help="A torch to snuff, such as base:famine. It may be repeated.",
)
@click.option("--record", type=options.FILE, metavar="FILE", help="Write a replay of the run.")
@options.mods
@options.debug
@options.as_json
def simulate(
    seed: int,
    floors: int | None,
    ticks: int | None,
    mods_folder: str,
    as_json: bool,
    record: Path | None,
    **rules: Any,
) -> None:
    """Let bots play a run, with no window, as fast as it goes."""
    from rich.console import Console
    from rich.progress import Progress

    from torchfall.api.space import TICKS_PER_SECOND
    from torchfall.engine.warmup import compile_kernels
    from torchfall.simulation import Simulation

    console = Console(stderr=True)
    quiet = as_json or not console.is_terminal
    with (
        loaded_mods(mods_folder) as mods,
        Progress(console=console, transient=True, disable=quiet) as bar,
    ):
        task = bar.add_task("Preparing", total=None)
        compile_kernels()
        simulation = Simulation(mods, seed, floors=floors or 0, **rules)
        bar.update(task, description="Floors", total=simulation.world.last_floor)
        with _recording(simulation, record) if record else contextlib.nullcontext():
            result = simulation.run(
                ticks or 0, lambda world: bar.update(task, completed=world.floors_cleared)
            )
    if as_json:
        print_json(result)
        return
    minutes, seconds = divmod(result.ticks // TICKS_PER_SECOND, 60)
    rows = [
        ("Outcome", result.outcome),
        ("Game time", f"{minutes}:{seconds:02} ({result.ticks} ticks)"),
        ("Floors cleared", result.floors_cleared),
        ("Kills", result.kills),
        *(
            (each.hero, f"{sum(each.relics.values())} relics, {each.damage_dealt:.0f} damage")
            for each in result.players[:8]
        ),
        ("State", result.state_hash[:16]),
        *(("Fault", fault) for fault in result.faults),
    ]
    print_table(f"Seed {seed}", ("", ""), rows)
