"""The longest tick in which a room is built, a floor opens, the run is saved or a player joins.

Four bots are taken through every room of four floors, whose fights are won for them, and the run is
saved in each. Meanwhile others join with a passcode, fetch all the assets and enter the run. Ticks
are timed by the clock on the wall, so waiting for the server's other threads counts.
"""

import multiprocessing
import os
import time
from pathlib import Path

import numpy as np
from timing import TimedServer, judge, run

from torchfall import api
from torchfall.bots.network import NetworkBot
from torchfall.client.call import Credentials
from torchfall.client.client import Client
from torchfall.client.prediction import compile_kernels
from torchfall.engine.floors import room_at
from torchfall.net.identity import Identity

FLOORS, ROOM_SECONDS, STAY_SECONDS, PASSCODE = 4, 1, 6, "lantern"


def come_and_go(address):
    compile_kernels()
    for number in range(20):
        cache = Path(os.environ["TORCHFALL_HOME"], f"assets-{number}")
        who = Credentials(f"Guest {number}", Identity(), PASSCODE)
        bot, end = NetworkBot(Client(address, who, cache), number), time.monotonic() + STAY_SECONDS
        while (now := time.monotonic()) < end:
            bot.tick(now, may_start=False)
            time.sleep(1 / 60)
        bot.client.close()


class Tour:
    def __init__(self, served):
        self._served, self._world, self._before = served, None, {}
        self.is_done = False

    def _go_on(self):
        world = self._world
        for enemy in (e for room in world.rooms for e in room.entities(api.Layer.ENEMY)):
            enemy.kill()
        built = [room.plan for room in world.rooms]
        if plan := next((each for each in world.layout.plans.values() if each not in built), None):
            room = room_at(world, plan)
            for player in world.players:
                player.invulnerable = True
                player.enter(room, *room.doors[0].point(2))
            self._served.server.autosaver._due = world.tick + 30 * ROOM_SECONDS
        elif world.floor < FLOORS:
            world.open_floor(world.floor + 1)
        else:
            self.is_done = True

    def note(self):
        """What has happened in the tick. A save and a player's joining go on for some time."""
        server, world = self._served.server, self._served.world
        if world is not self._world:
            self._world = world
            world.every(ROOM_SECONDS, self._go_on)
        connections = server.lobby.connections
        now = {
            "changing room": world and world.rooms_built,
            "changing floor": world and world.floor,
            "a player joining": world and (len(connections), len(world.players)),
        }
        happened = {name for name, value in now.items() if value != self._before.get(name)}
        self._before = now
        if len(server.autosaver.disk):
            happened.add("saving")
        if world and (server.handshakes.pending or any(each.uploads for each in connections)):
            happened.add("a player joining")
        return happened


def main():
    with TimedServer(passcode=PASSCODE) as served:
        served.bots(4, 200, "--passcode", PASSCODE)
        context, tour = multiprocessing.get_context("spawn"), Tour(served)
        guests = context.Process(target=come_and_go, args=(served.address,), daemon=True)

        def is_done():
            if served.world and not guests.pid:
                guests.start()
            return tour.is_done

        ticks = served.serve(is_done, tour.note)
        guests.kill()
    for work in ("changing room", "changing floor", "saving", "a player joining"):
        wall, cpu = np.array([(tick.wall, tick.cpu) for tick in ticks if work in tick.note]).T
        print(f"{len(wall)} ticks, with at most {cpu.max():.1f} ms of CPU")
        judge(work, wall.max(), "ms at worst", under=8)


if __name__ == "__main__":
    run(main)
