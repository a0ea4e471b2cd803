"""What four views in one window of 1280 x 720 cost, against one.

Bots with ten relics each fight enemies that cannot die: one alone, four in one room, and four in a
room each. A frame is the main thread's CPU for the client's polling, input, scenes and HUDs, and
for drawing them with OpenGL. The three take turns, and the server's ticks are off the clock.
"""

import contextlib
import statistics
import sys
import time

from crowds import give_build
from timing import judge, run

from support.network import Table
from support.screens import Desk
from torchfall import api
from torchfall.bots import Bot
from torchfall.content.plugins import load_content
from torchfall.engine.floors import room_at
from torchfall.folders import cache_folder
from torchfall.net.invites import Invite
from torchfall_launcher.app import App
from torchfall_launcher.screens.routes import ROUTES
from torchfall_launcher.screens.run import RunScreen
from torchfall_launcher.screens.seats import seat_guests

CASES = {"one view": (1, 1), "four in one view": (4, 1), "four views": (4, 4)}
ROUNDS, SETTLING, FRAMES, RELICS = 2, 150, 400, 10


def frames_of(app, table, seats, rooms):
    connection = app.connect(Invite((table.address,)))
    connection.client = table.join(app.profile.name)
    connection.poll = connection.client.poll
    table.start()
    seat_guests(app, seats)
    screen, times, bots = RunScreen(app), [], {}
    while len(screen.plays) < seats:
        table.tick_server()
        screen = app.step(screen, 1 / 60)
    world = table.world
    fights = [room_at(world, each) for each in world.room_plans if each.type == "fight"][:rooms]
    for number, player in enumerate(world.players):
        player.invulnerable, room = True, fights[number % rooms]
        give_build(player, RELICS)
        player.enter(room, *room.doors[0].point(3))
    for _ in range(SETTLING + FRAMES):
        for enemy in (each for room in fights for each in room.entities(api.Layer.ENEMY)):
            enemy.health = 10_000
        for play in screen.plays.values():
            bot = bots.setdefault(play, bots.get(play) or Bot(play.session.view, play.name))
            controls = bot.controls(*play.session.prediction.position())
            play.steering.controls = lambda chosen=controls: chosen
        table.tick_server()
        began = time.thread_time()
        screen = app.step(screen, 1 / 60)
        times.append((time.thread_time() - began) * 1000)
    assert len(screen.groups) == rooms and all(room.locked for room in fights)
    connection.client = None
    app.leave()
    return times[SETTLING:]


def main():
    """In a process of its own, since Panda3D must end before its X server does."""
    with Desk() as desk:
        sys.exit(desk.start([sys.executable, __file__, "inside"]).wait())


def measure():
    registry, times = load_content(), {name: [] for name in CASES}
    with contextlib.closing(App(ROUTES)) as app:
        app.settings.record = False
        for name, case in [*CASES.items()] * ROUNDS:
            with Table(registry, cache_folder() / "assets") as table:
                times[name] += frames_of(app, table, *case)
    means = {name: statistics.fmean(each) for name, each in times.items()}
    print(", ".join(f"{name} {mean:.2f} ms" for name, mean in means.items()))
    judge("four views", means["four views"] / means["one view"], "times one", under=2.5)


if __name__ == "__main__":
    run(measure) if sys.argv[1:] else main()
