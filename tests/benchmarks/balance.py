"""Mortal bots play whole runs, spread evenly over the classes and over party sizes.

    python tests/benchmarks/balance.py [--runs 160] [--first-seed 0] [--party N] [--conditions N]

Three runs in five are solo, and the others have two or four bots, unless `--party` is given. A
class's share of wins counts every run that it was in. `--conditions` snuffs so many torches, drawn
by each run's seed. Everything can be found, but no bot has a starting kit.
A winner's family is the commonest among its relics. Damage a second is counted for each bot that
won, in its first fight and in the last boss's, in two ways: over the seconds in which it attacks,
and over all in which a foe lives. It exits with 1 if a run got stuck or had a fault.
"""

import collections
import functools
import itertools
import multiprocessing
import random
import statistics
import sys
from typing import NamedTuple

import click

from torchfall import api
from torchfall.content.plugins import load_content
from torchfall.lua.mods import Mods
from torchfall.rules.attacks import HANDS
from torchfall.rules.cooldowns import ticks_left
from torchfall.rules.unlocks import Unlocks
from torchfall.simulation import Simulation

PARTIES = 1, 1, 1, 2, 4
CLASSES = 8
STUCK_MINUTES = 5  # with no kill and no new room
VARIETY_RUNS = 20
WATCH_SECONDS = 0.25
NO_FAMILY = {"loot", "curse", "team"}


load_once = functools.cache(load_content)


class Fight:
    def __init__(self, is_boss):
        self.is_boss, self.times = is_boss, set()
        self.dealt, self.seconds, self.attacking = (collections.Counter() for _ in range(3))


class Run(NamedTuple):
    seed: int
    classes: list[str]
    outcome: str
    floor: int
    minutes: float
    faults: list
    wounds: collections.Counter
    builds: list
    """For each bot: its relics by id, its family, and four figures of its damage a second."""
    boss_seconds: list
    result: object


def play(job):
    seed, difficulty, invulnerable, party, snuffed = job
    registry = load_once()
    simulation = Simulation(
        Mods(registry),
        seed,
        players=party or PARTIES[seed // CLASSES % len(PARTIES)],  # the seed deals the classes
        difficulty=difficulty,
        invulnerable=invulnerable,
        conditions=random.Random(seed).sample(sorted(registry["conditions"]), snuffed),
    )
    world, wounds, fights = simulation.world, collections.Counter(), {}

    def note(hit):
        wounds[hit.source.definition.name if hit.source else "Marks, and the dead"] += hit.amount

    def watch():
        for player in world.players:
            gain = player.row.damage_dealt - dealt[player]
            dealt[player] = player.row.damage_dealt
            if player.alive and player.room.locked and player.nearest_foe():
                fight = fights.setdefault(player.room.serial, Fight("boss" in player.room.data))
                fight.times.add(world.tick)
                fight.dealt[player.id] += gain
                fight.seconds[player.id] += WATCH_SECONDS
                is_attacking = player.charge or ticks_left(player, HANDS)
                fight.attacking[player.id] += WATCH_SECONDS * bool(is_attacking)

    for player in world.players:
        Unlocks.of(player).unlocks = [each.id for each in world.content(api.Unlock)]
        player.on(api.Damaged, lambda hit, player=player: hit.target is player and note(hit))
    dealt = collections.Counter()
    world.every(WATCH_SECONDS, watch)
    progress = None
    while not world.outcome and progress != (progress := (world.kills, world.rooms_built)):
        result = simulation.run(world.tick + STUCK_MINUTES * 3600)
    classes = [player.definition.name for player in world.players]
    bosses = [each for each in fights.values() if each.is_boss]
    builds = [build_of(player, list(fights.values())) for player in world.players]
    beaten = [len(each.times) * WATCH_SECONDS for each in bosses[: result.floors_cleared]]
    told = result.outcome, world.floor, result.ticks / 3600, result.faults
    return Run(seed, classes, *told, wounds, builds, beaten, result)


def build_of(player, fights):
    relics = {each.id: player.count(each.id) for each in player.relics}
    tags = (tag for each in player.relics for tag in each.tags * relics[each.id])
    families = collections.Counter(tag for tag in tags if tag not in NO_FAMILY)
    own = [each for each in fights if each.attacking[player.id]]
    first, last = own[:1], [each for each in own if each.is_boss][-1:]
    rates = [each.dealt[player.id] / each.seconds[player.id] for each in first + last]
    rates += [each.dealt[player.id] / each.attacking[player.id] for each in first + last]
    return relics, max(families, key=families.get, default=""), rates


def spread(values):
    low, middle, high = statistics.quantiles(values, n=10)[::4] if len(values) > 1 else [0] * 3
    return f"median {middle:.1f}, four in five within {low:.1f} to {high:.1f}"


def report_builds(runs):
    wins = [run for run in runs if run.outcome == "won"]
    builds = [build for run in wins for build in run.builds]
    counts = [sum(relics.values()) for relics, _, _ in builds]
    print(f"A winner's relics: {spread(counts)}; {min(counts)} to {max(counts)}")
    rates = [rates for _, _, rates in builds if len(rates) == 4 and rates[0]]
    for way, at in (("while a foe lives", 0), ("while attacking", 2)):
        print(f"Damage a second {way}, in the first fight:", spread([r[at] for r in rates]))
        print("  at the last boss, times that:", spread([r[at + 1] / r[at] for r in rates]))
    families = collections.Counter(family for _, family, _ in builds)
    print(f"{len(families)} families won:", dict(families.most_common()))
    held = collections.Counter(id for relics, _, _ in builds for id in relics)
    print(
        "Most held by winners:", *(f"{id} {n / len(builds):.0%}" for id, n in held.most_common(4))
    )
    held = collections.Counter(id for run in wins for id in {i for b in run.builds for i in b[0]})
    print("In most wins:", *(f"{id} {n / len(wins):.0%}" for id, n in held.most_common(4)))
    for floor in range(4):
        seconds = [run.boss_seconds[floor] for run in runs if len(run.boss_seconds) > floor]
        print(f"Seconds for boss {floor + 1}: {spread(seconds)}")


def report_variety(results):
    for kind in ("floors", "bosses"):
        met = collections.Counter(id for each in results for id in getattr(each, kind))
        print(f"{len(met)} {kind} met in {len(results)} runs:", dict(met))
    for kind in sorted({kind for each in results for kind in each.met}):
        met = [id for each in results for id in each.met.get(kind, ())]
        print(f"{kind}: {len(met) / len(results):.1f} a run, of {len(set(met))} kinds")
    repeats = sum(len(each.layouts) - len(set(each.layouts)) for each in results)
    pairs = itertools.permutations([set(each.layouts) for each in results], 2)
    shared = statistics.mean(len(one & other) / len(one) for one, other in pairs)
    print(f"Layouts: {repeats} repeated within a run; two runs share {shared:.0%}")


def report(label, runs):
    won = [run.minutes for run in runs if run.outcome == "won"]
    floors = collections.Counter(run.floor for run in runs if run.outcome == "lost")
    minutes = (
        f"{min(won):.1f} to {max(won):.1f}, median {statistics.median(won):.1f}" if won else ""
    )
    lost = ", ".join(str(floors[floor]) for floor in range(1, 5))
    cleared = statistics.mean(run.result.floors_cleared for run in runs)
    share = len(won) / len(runs)
    print(f"| {label} | {len(runs)} | {share:.0%} | {cleared:.1f} | {lost} | {minutes} |")


@click.command()
@click.option("--runs", "count", default=160)
@click.option("--first-seed", default=0)
@click.option("--difficulty", default="")
@click.option("--invulnerable", is_flag=True)
@click.option("--party", default=0)
@click.option("--conditions", default=0)
@click.option("--jobs", default=2)
def main(count, first_seed, difficulty, invulnerable, party, conditions, jobs):
    seeds = range(first_seed, first_seed + count)
    work = [(seed, difficulty, invulnerable, party, conditions) for seed in seeds]
    with multiprocessing.get_context("spawn").Pool(jobs) as pool:
        runs = pool.map(play, work, chunksize=1)
    summarise(runs)


def summarise(runs):
    print("| Bots | Runs | Won | Floors cleared | Lost on floors 1 to 4 | Minutes of a win |")
    report("all", runs)
    for size in sorted({len(run.classes) for run in runs}):
        report(f"party of {size}", [run for run in runs if len(run.classes) == size])
    for name in sorted({name for run in runs for name in run.classes}):
        report(f"with a {name}", [run for run in runs if name in run.classes])
    for name in sorted({run.classes[0] for run in runs if len(run.classes) == 1}):
        report(f"{name} alone", [run for run in runs if run.classes == [name]])
    if any(run.outcome == "won" for run in runs):
        report_builds(runs)
    report_variety([run.result for run in runs[:VARIETY_RUNS]])
    wounds = sum((run.wounds for run in runs), collections.Counter())
    print(
        "Damage a run, by source:",
        ", ".join(f"{n} {d / len(runs):.0f}" for n, d in wounds.most_common()),
    )
    troubled = [run for run in runs if run.outcome == "timeout" or run.faults]
    for run in troubled:
        print(f"seed {run.seed}, {run.classes}: {run.outcome} on floor {run.floor}", *run.faults)
    print(f"{len(troubled)} stuck or faulty")
    sys.exit(bool(troubled))


if __name__ == "__main__":
    main()
