"""A real X server, and a person at its keyboard and mouse."""

import contextlib
import json
import os
import subprocess
import sys
from base64 import b64encode
from pathlib import Path

from PIL import ImageGrab

from support.network import identity
from support.programs import COMMAND, need, running, wait_for
from torchfall.render.display import FRAME_HEIGHT

WATCHED = Path(__file__).with_name("watched_launcher.py")


class Desk:
    """One virtual screen. Use it as a context manager: all that it started ends with it."""

    def __init__(self, size=(1280, 720), screen=None):
        """`size` is the window's. The screen has room for its frame too, unless it is given."""
        need("Xvfb", "xdotool")
        self.size, self.screen = size, screen or (size[0], size[1] + FRAME_HEIGHT)
        self._stack = contextlib.ExitStack()

    def __enter__(self):
        screen = "{}x{}x24".format(*self.screen)
        command = f"Xvfb -displayfd 1 -screen 0 {screen} -nolisten tcp -noreset".split()
        server = self._stack.enter_context(running(command, stdout=subprocess.PIPE))
        self.display = ":" + server.stdout.readline().decode().strip()
        self._held = set()
        return self

    def __exit__(self, *error):
        self._stack.close()

    def start(self, command, **environment):
        environment = os.environ | {"DISPLAY": self.display} | environment
        return self._stack.enter_context(running(command, env=environment))

    def launch(self, *arguments, **environment):
        game = self.start([*COMMAND, *map(str, arguments)], **environment)
        self.window = wait_for(lambda: self.do("search", "--name", "^Torchfall$"), "a window")
        return game

    def open(self, home, *arguments, name="Ada", settings=(), profile=(), **environment):
        """Launches the game for a user of its own, such that `shown` knows what it shows."""
        (home / "profiles").mkdir(parents=True, exist_ok=True)
        user = {"version": 1, "name": name, "secret": b64encode(identity(name).secret).decode()}
        user["met"] = ["story/base:crawl/opening"]
        (home / "profiles" / "default.json").write_text(json.dumps(user | dict(profile)))
        if not (file := home / "settings.json").exists():
            file.write_text(
                json.dumps({"frame_cap": 20, "window_size": self.size} | dict(settings))
            )
        self._notes = home / f"shown-{self.display[1:]}.json"
        self._notes.unlink(missing_ok=True)
        self._notes.with_suffix(".pads").unlink(missing_ok=True)
        self._pads = {}
        command = [sys.executable, "-P", WATCHED, self._notes, *map(str, arguments)]
        game = self.start(command, TORCHFALL_HOME=str(home), **environment)
        self._game = game
        wait_for(self._notes.exists, "the first frame")
        self.window = self.do("search", "--name", "^Torchfall$")
        return game

    def pad(self, name, *buttons, make="xbox", **axes):
        """Has a virtual gamepad plugged in, with exactly these down. With no `make`, unplugged."""
        self._pads[name] = make, buttons, axes
        self._notes.with_suffix(".next").write_text(json.dumps(self._pads))
        self._notes.with_suffix(".next").replace(self._notes.with_suffix(".pads"))
        self.settle()

    def tap(self, name, *buttons):
        for button in buttons:
            for down in ([button], []):
                self.pad(name, *down, make=self._pads[name][0])

    def shown(self):
        assert self._game.poll() != 1, "the launcher has failed"
        return json.loads(self._notes.read_text())

    def settle(self):
        frame = self.shown()["frame"]
        wait_for(lambda: self.shown()["frame"] > frame + 2, "a few frames")

    def sees(self, words):
        return words in " ".join(self.shown()["texts"])

    def read(self, words):
        wait_for(lambda: self.sees(words), f"'{words}' to be shown")

    def click(self, widget):
        """By its label or key, or the start of that."""

        def place():
            found = self.shown()["widgets"]
            starting = (at for key, at in found.items() if key.startswith(widget))
            return found.get(widget) or next(starting, None)

        self.point(*wait_for(place, f"the widget '{widget}'"))
        self.settle()
        self.do("click", 1)
        self.settle()

    def press(self, *keys):
        for key in keys:
            self.do("key", key)
            self.settle()

    def type(self, text):
        self.do("type", text.removesuffix("\n"))
        self.settle()
        self.press(*["Return"] * text.endswith("\n"))

    def do(self, *arguments):
        environment = os.environ | {"DISPLAY": self.display}
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(
            command, env=environment, capture_output=True, text=True
        ).stdout.strip()

    def hold(self, *keys):
        """Have exactly these keys down."""
        steps = [("keyup", key) for key in self._held - set(keys)]
        steps += [("keydown", key) for key in set(keys) - self._held]
        self._held = set(keys)
        if steps:
            self.do(*(word for step in steps for word in step))

    def point(self, x, y):
        self.do("mousemove", "--window", self.window, round(x), round(y))

    def _geometry(self):
        said = self.do("getwindowgeometry", "--shell", self.window)
        return {name: int(value) for name, value in (line.split("=") for line in said.split())}

    def window_size(self):
        return tuple(map(self._geometry().get, ("WIDTH", "HEIGHT")))

    def picture(self):
        """Of the window."""
        x, y, width, height = map(self._geometry().get, ("X", "Y", "WIDTH", "HEIGHT"))
        return ImageGrab.grab(xdisplay=self.display).crop((x, y, x + width, y + height))


def install_plugin(folder, name, source):
    """Makes a plugin findable through a real entry point. Returns the environment that does it."""
    (folder / f"{name}_plugin.py").write_text(source)
    (info := folder / f"{name}-1.0.dist-info").mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(f"[torchfall]\n{name} = {name}_plugin\n")
    return {"PYTHONPATH": os.pathsep.join(filter(None, (str(folder), os.getenv("PYTHONPATH"))))}


class Spy:
    """A plugin that writes down the server's state, and fills fights with harmless chasers."""

    SOURCE = """
import json, os, pathlib
from torchfall import api

@api.hookimpl
def torchfall_enemies():
    return [api.Enemy("moth", sprite="base:bat", health=10, speed=70, flying=True,
                      touch_damage=0, threat=4, weight=1e6)]

@api.hookimpl
def torchfall_setup(game):
    seen = {"kills": 0, "dashes": 0}
    game.on(api.EnemyDied, lambda event: seen.update(kills=seen["kills"] + 1))
    game.on(api.Dashed, lambda event: seen.update(dashes=seen["dashes"] + 1))
    here = pathlib.Path(__file__).parent

    def note():
        for order in sorted(here.glob("*.order")):
            exec(order.read_text(), {"game": game, "api": api})
            order.unlink()
        players = [
            {"name": p.name, "x": p.x, "y": p.y, "room": p.room.plan.type, "alive": p.alive,
             "size": [p.room.width, p.room.height], "locked": p.room.locked,
             "doors": [door.side.step for door in p.room.doors], "held": p.held and p.held.id,
             "relics": {r.name: p.count(r.id) for r in p.relics},
             "coins": p.coins, "slots": [each and each.id for each in p.slots],
             "enemies": [[e.x, e.y] for e in p.room.near(p.x, p.y, 999, api.Layer.ENEMY)]}
            for p in game.players
        ]
        state = {**seen, "time": game.time, "floor": game.floor, "players": players}
        (here / "state.part").write_text(json.dumps(state))
        os.replace(here / "state.part", here / "state.json")

    game.every(0.05, note)
"""

    def __init__(self, folder):
        self._folder = folder
        self.environment = install_plugin(folder, "spy", self.SOURCE)

    def state(self):
        wait_for((self._folder / "state.json").exists, "the run to start")
        return json.loads((self._folder / "state.json").read_text())

    def player(self, index=0):
        return self.state()["players"][index]

    def offer_relics(self):
        self.order(
            "from torchfall_dungeon import offers\n"
            "offers.make(game.players[0].room, game.players[0].x + 12, game.players[0].y)"
        )

    def order(self, code):
        """Has the server run a line of Python, with `game` and `api` in scope."""
        (self._folder / "next.part").write_text(code)
        order = (self._folder / "next.part").rename(self._folder / "next.order")
        wait_for(lambda: not order.exists(), "the order to be carried out")


def walk_out(desk, spy, index=0):
    """From the middle of the start room, through its one door."""
    ((x, y),) = spy.player(index)["doors"]
    key = {(0, 1): "w", (0, -1): "s", (-1, 0): "a", (1, 0): "d"}[x, y]
    desk.hold(key)
    wait_for(lambda: spy.player(index)["room"] != "start", "the player to leave the start room")
    desk.hold()


def fight(desk, spy, index=0):
    """Aims at the nearest enemy and attacks, until the doors have shut and opened again."""
    wait_for(lambda: spy.player(index)["locked"], "the doors to shut")
    scale = desk.window_size()[0] / 480

    def attack():
        player = spy.player(index)
        (width, height), x, y = player["size"], player["x"], player["y"]
        for enemy_x, enemy_y in player["enemies"][:1]:
            centre_x = width / 2 if width < 480 else min(max(x, 240), width - 240)
            centre_y = height / 2 if height < 270 else min(max(y, 135), height - 135)
            aim = complex(enemy_x - x, enemy_y - y) or 1
            aim = complex(x - centre_x + 240, y - centre_y + 135) + aim / abs(aim) * 70
            desk.point(min(max(aim.real, 1), 479) * scale, min(max(270 - aim.imag, 1), 269) * scale)
            desk.do("click", 1)
        return not player["locked"]

    wait_for(attack, "the fight to be won")
