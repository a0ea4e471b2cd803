"""What ten times the entities, rooms, mods or players cost.

Each size runs three times in a process of its own, and the least CPU counts, of the server and of
the mods' worker. Memory is how far they have grown since the game was loaded.
"""

import contextlib
import gc
import multiprocessing
import tempfile
import time
from pathlib import Path
from random import Random

import psutil
from timing import judge, run

from support.mods import CULTIST, Modded
from support.network import Table
from support.worlds import Arena, arena_content
from torchfall import api
from torchfall.engine.floors import room_at
from torchfall.engine.warmup import compile_kernels
from torchfall.protocol.snapshots import NOTHING, encode_change
from torchfall.saves.capture import capture
from torchfall.saves.format import RunInfo
from torchfall.server.room_frame import RoomFrame

TICKS, ROUNDS, TARGET = 300, 3, 10


def entities(count, stack):
    """Chasers in one room are spawned and stepped, with snapshots."""
    chaser = api.Enemy("chaser", sprite="base:skeleton", speed=20, touch_damage=0)
    arena, random, frame = Arena(chaser, size=(121, 121)), Random(1), NOTHING
    points, began = arena.room.open_points(), time.thread_time()
    for _ in range(count):
        arena.room.spawn("test:chaser", *random.choice(points))
    for _ in range(TICKS // 2):
        arena.run(2)
        before, frame = frame, RoomFrame(arena.room).seen_by(arena.player)
        encode_change(before, frame)
    stack.callback(lambda: arena)  # which keeps it until its memory is counted
    return time.thread_time() - began


def rooms(count, stack):
    """A row of rooms is laid out, each is entered and furnished, and the floor is saved."""
    arena, east, west = Arena(size=(11, 11)), int(api.Side.EAST), int(api.Side.WEST)
    plans = [
        api.RoomPlan(x, 0, "arena", east * (x < count - 1) + west * (x > 0)) for x in range(count)
    ]
    began = time.thread_time()
    arena.world.open_floor(2, plans)
    for plan in plans:
        room = room_at(arena.world, plan)
        arena.player.enter(room, *room.centre)
        for dx in range(-32, 48, 16):
            arena.spawn("base:crate", dx, 32)
        arena.run()
    capture(arena.world, RunInfo(id="", started=0), [])
    stack.callback(lambda: arena)
    return time.thread_time() - began


def mods(count, stack):
    """Each is loaded, listens to every tick, and has an enemy."""
    script = CULTIST + 'game.on("tick", function(event) storage.last = event.number end)'
    folder, base = Path(stack.enter_context(tempfile.TemporaryDirectory())), arena_content()
    began = time.thread_time()
    game = stack.enter_context(Modded(folder, {f"m{n}": script for n in range(count)}, base=base))
    game.player.invulnerable = True
    for number in range(count):
        game.spawn(f"m{number}:cultist", 100)
    game.run(TICKS)
    assert not game.faults, game.faults
    worker = psutil.Process(game.mods.shared.worker.process.pid)
    return time.thread_time() - began + sum(worker.cpu_times()[:2])


def players(count, stack):
    """They walk and attack in one room, over loopback. Their clients count towards memory alone."""
    table = stack.enter_context(Table(arena_content(), mode="test:calm", max_players=64))
    for number in range(count):
        table.join(f"Player {number}")
    table.start()
    spent, tick = [], table.tick_server

    def timed():
        began = time.thread_time()
        tick()
        spent.append(time.thread_time() - began)

    table.tick_server = timed
    for leg in range(TICKS // 30):
        table.tick(30, table.clients, move_x=100 if leg % 2 else -100, buttons=1)
    return sum(spent)


def measured(work, count):
    compile_kernels()
    Arena()
    gc.collect()
    gc.freeze()
    process = psutil.Process()
    before = process.memory_info().rss
    with contextlib.ExitStack() as stack:
        seconds = work(count, stack)
        held = sum(each.memory_info().rss for each in (process, *process.children()))
    return seconds, (held - before) / 1e6


def main():
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for work, few in (entities, 1000), (rooms, 100), (mods, 6), (players, 6):
            small, large = (
                min(pool.apply(measured, (work, count)) for _ in range(ROUNDS))
                for count in (few, 10 * few)
            )
            for what, unit, a, b in zip(("time", "memory"), ("s", "MB"), small, large, strict=True):
                name = f"{what} of {few} and {10 * few} {work.__name__}, {a:.2f} and {b:.2f} {unit}"
                judge(name, b / a, "times", under=TARGET)


if __name__ == "__main__":
    run(main)
