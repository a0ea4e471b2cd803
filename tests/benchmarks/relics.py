"""What a hit costs with no relics, and with 100 that listen to other events.

A player deals 1,000 hits in each tick, to a crowd that does nothing else. The time is that of the
whole tick, less that of one with no hits. Rounds alternate, and medians are compared.
"""

import statistics
import time

from timing import judge, run

from support.worlds import Arena
from torchfall import api
from torchfall.engine.tick import step

HITS, RELICS, ROUNDS = 1000, 100, 60


def arena_with(count):
    moments = "kill", "dash", "ability", "cleared"
    relics = [
        api.Relic(
            f"relic_{number}",
            sprite="base:pot",
            stats={"damage": api.Bonus(percent=1), "speed": api.Bonus(add=1)},
            triggers=(api.Trigger(when=moments[number % 4], chance=0.2, heal=1),),
            on={api.RoomEntered: lambda player, event: None},
        )
        for number in range(count)
    ]
    arena = Arena(*relics)
    for relic in relics:
        arena.player.give(f"test:{relic.id}")
    arena.foes = [arena.spawn("test:dummy", 40 + n % 10 * 14, n // 10 * 14) for n in range(50)]
    return arena


def microseconds(arena, hits):
    for foe in arena.foes:
        foe.health = 1000
    for number in range(hits):
        arena.foes[number % len(arena.foes)].damage(1, source=arena.player)
    began = time.thread_time()
    step(arena.world)
    return (time.thread_time() - began) * 1e6


def main():
    arenas, costs = [arena_with(0), arena_with(RELICS)], ([], [])
    for _ in range(ROUNDS):
        for arena, found in zip(arenas, costs, strict=True):
            found.append((microseconds(arena, HITS) - microseconds(arena, 0)) / HITS)
    bare, laden = map(statistics.median, costs)
    print(f"A hit takes {bare:.2f} µs with no relics, and {laden:.2f} with {RELICS}")
    judge("a hit", laden / bare, "times as long", under=2)


if __name__ == "__main__":
    run(main)
