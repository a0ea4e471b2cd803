"""What a fight of four players costs the server in a tick, and a window in a frame.

Bots play the crawl over loopback, with 25 relics each, and cannot die. Every 15 seconds they are
sent a floor down. Only ticks and frames with the doors shut count. The server's tick has its
sockets and snapshots. It is timed with four bots; then a window of 1280 x 720 takes one's place.
"""

import statistics
import time

import numpy as np
from crowds import give_build
from timing import TimedServer, judge, run
from windows import Window

from support.screens import Desk
from torchfall.server import runs
from torchfall.server.tick import tick

SECONDS, FLOOR_SECONDS, RELICS = 60, 15, 25


def play(served):
    """The party is kept together, since four fights in four rooms are no ordinary one."""
    end = time.monotonic() + 2 * SECONDS

    def is_done():
        if len(seats := served.server.lobby.seats) == 4 and not served.world:
            for seat in seats:  # nobody sits at the window
                seat.ready = True
            runs.start(served.server)
        if world := served.world:
            if world.time > world.floor * FLOOR_SECONDS:
                world.open_floor(world.floor + 1)
            fight = next((room for room in world.occupied.values() if room.locked), None)
            for player in world.players:
                player.invulnerable = True
                give_build(player, RELICS - sum(player.count(each.id) for each in player.relics))
                if fight and player.room is not fight:
                    player.enter(fight, fight.players[0].x, fight.players[0].y)
        return time.monotonic() > end or (world and world.time > SECONDS)

    def is_fight():
        party = served.world.players if served.world else ()
        return len(party) == 4 and all(player.room.locked for player in party)

    return [tick.cpu for tick in served.serve(is_done, is_fight) if tick.note]


def summed_up(work, times, target):
    median, high = np.percentile(times, (50, 99))
    print(f"{len(times)} in fights: median {median:.2f} ms, 99th percentile {high:.2f}")
    judge(work, statistics.fmean(times), "ms on average", under=target)


def main():
    with TimedServer() as served:
        served.bots(4, 2 * SECONDS)
        summed_up("a tick of the server", play(served), 1)
    with TimedServer() as served, Desk() as desk:
        window = Window(desk, "join", served.written)
        while not served.server.lobby.seats:  # first, so that no bot can start without it
            tick(served.server)
            time.sleep(1 / 60)
        served.bots(3, 2 * SECONDS)
        play(served)
    frames = [frame for frame in window.frames if frame.is_fighting]
    whole = statistics.fmean(frame.whole for frame in frames)
    summed_up("a frame, but for drawing it", [frame.own for frame in frames], 3)
    print(f"With the main thread's part in drawing it: {whole:.2f} ms")


if __name__ == "__main__":
    run(main)
