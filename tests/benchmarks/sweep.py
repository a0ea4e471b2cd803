"""Bots play many seeds, to show that no run gets stuck.

python tests/benchmarks/sweep.py [--seeds 50] [--players 1 --players 4] [--mortal] [--jobs 2]
"""

import collections
import itertools
import multiprocessing
import statistics
import sys

import click

from torchfall.content.plugins import load_content
from torchfall.scripting.mods import Mods
from torchfall.server.simulate import Simulation


def play(job):
    seed, players, mortal = job
    return (
        seed,
        players,
        Simulation(Mods(load_content()), seed, players=players, invulnerable=not mortal).run(),
    )


@click.command()
@click.option("--seeds", default=50)
@click.option("--players", multiple=True, default=(1, 4))
@click.option("--mortal", is_flag=True)
@click.option("--jobs", default=2)
def main(seeds, players, mortal, jobs):
    results = collections.defaultdict(list)
    with multiprocessing.get_context("spawn").Pool(jobs) as pool:
        for seed, count, result in pool.imap(
            play, itertools.product(range(seeds), players, [mortal])
        ):
            results[count].append(result)
            print(
                f"seed {seed}, party of {count}: {result.outcome} after {result.ticks} ticks",
                *result.faults,
                flush=True,
            )
    for count, runs in results.items():
        minutes = [run.ticks / 3600 for run in runs]
        outcomes = dict(collections.Counter(run.outcome for run in runs))
        print(
            f"Party of {count}: {outcomes}, {min(minutes):.1f} to {max(minutes):.1f} minutes,"
            f" median {statistics.median(minutes):.1f}"
        )
    everything = itertools.chain(*results.values())
    sys.exit(any(run.outcome == "timeout" or run.faults for run in everything))


if __name__ == "__main__":
    main()
