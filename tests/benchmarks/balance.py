"""Mortal bots play whole runs, spread evenly over the classes and over party sizes.

    python tests/benchmarks/balance.py [--runs 150] [--first-seed 0] [--difficulty NAME] [--jobs 2]

Three runs in five are solo, and the others have two or four bots. A class's share of wins counts
every run that it was in. All gear can be found, but no bot has a starting kit.
It exits with 1 if a run got stuck or had a fault.
"""

import collections
import multiprocessing
import statistics
import sys
from typing import NamedTuple

import click

from torchfall import api
from torchfall.bots.simulation import Simulation
from torchfall.content.plugins import load_content
from torchfall.lua.mods import Mods
from torchfall.rules.unlocks import Unlocks

PARTIES = 1, 1, 1, 2, 4
CLASSES = 5


class Run(NamedTuple):
    seed: int
    classes: list[str]
    outcome: str
    floor: int
    minutes: float
    faults: list
    wounds: collections.Counter


def play(job):
    seed, difficulty, invulnerable = job
    players = PARTIES[seed // CLASSES % len(PARTIES)]  # the seed deals the classes
    simulation = Simulation(
        Mods(load_content()),
        seed,
        players=players,
        difficulty=difficulty,
        invulnerable=invulnerable,
    )
    world, wounds = simulation.world, collections.Counter()

    def note(hit):
        wounds[hit.source.definition.name if hit.source else "Marks, and the dead"] += hit.amount

    for player in world.players:
        Unlocks.of(player).unlocks = {gear.unlock for gear in world.content(api.Gear)}
        player.on(api.Damaged, lambda hit, player=player: hit.target is player and note(hit))
    result, classes = simulation.run(), [player.definition.name for player in world.players]
    return Run(
        seed, classes, result.outcome, world.floor, result.ticks / 3600, result.faults, wounds
    )


def report(label, runs):
    won = [run.minutes for run in runs if run.outcome == "won"]
    floors = collections.Counter(run.floor for run in runs if run.outcome == "lost")
    minutes = (
        f"{min(won):.1f} to {max(won):.1f}, median {statistics.median(won):.1f}" if won else ""
    )
    lost = ", ".join(str(floors[floor]) for floor in range(1, 5))
    print(f"| {label} | {len(runs)} | {len(won) / len(runs):.0%} | {lost} | {minutes} |")


@click.command()
@click.option("--runs", "count", default=150)
@click.option("--first-seed", default=0)
@click.option("--difficulty", default="")
@click.option("--invulnerable", is_flag=True)
@click.option("--jobs", default=2)
def main(count, first_seed, difficulty, invulnerable, jobs):
    work = [(seed, difficulty, invulnerable) for seed in range(first_seed, first_seed + count)]
    with multiprocessing.get_context("spawn").Pool(jobs) as pool:
        runs = pool.map(play, work, chunksize=1)
    print("| Bots | Runs | Won | Lost on floors 1 to 4 | Minutes of a win |")
    report("all", runs)
    for size in sorted({len(run.classes) for run in runs}):
        report(f"party of {size}", [run for run in runs if len(run.classes) == size])
    for name in sorted({name for run in runs for name in run.classes}):
        report(f"with a {name}", [run for run in runs if name in run.classes])
    for name in sorted({run.classes[0] for run in runs if len(run.classes) == 1}):
        report(f"{name} alone", [run for run in runs if run.classes == [name]])
    wounds = sum((run.wounds for run in runs), collections.Counter())
    print(
        "Damage a run, by source:",
        ", ".join(f"{n} {d / count:.0f}" for n, d in wounds.most_common()),
    )
    troubled = [run for run in runs if run.outcome == "timeout" or run.faults]
    for run in troubled:
        print(f"seed {run.seed}, {run.classes}: {run.outcome} on floor {run.floor}", *run.faults)
    print(f"{len(troubled)} stuck or faulty")
    sys.exit(bool(troubled))


if __name__ == "__main__":
    main()
