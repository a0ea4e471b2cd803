"""The editor's frames on the largest room, with 400 things, but for drawing them.

That is how `ordinary_fight` times a frame of play. The pointer moves in each frame: over the whole
room, while it paints strokes with the brush, and while it drags the view from near.
"""

import math
import os
import statistics
import time
from pathlib import Path
from random import Random

import numpy as np
from panda3d.core import ButtonEvent as Event
from timing import judge, run

from support.editing import Offscreen
from torchfall.content.plugins import load_content
from torchfall.lua.choices import mod_folders
from torchfall_launcher.editor.draft import Draft

SIDE, THINGS, FRAMES, STROKES, PLAY_MILLISECONDS = 123, 400, 60, 5, 3
"""With its outer wall, that is 127 tiles."""


def room_file():
    random = Random(1)
    rows = [[random.choices(".#", (30, 1))[0] for _ in range(SIDE)] for _ in range(SIDE)]
    for _ in range(THINGS):
        rows[random.randrange(SIDE)][random.randrange(SIDE)] = "p"
    grid = "\n".join(map("".join, rows))
    return f'grid = """\n{grid}\n"""\n[legend]\np = {{ thing = "base:pot" }}\n'


class Hand:
    def __init__(self, desk):
        self.desk, self._turn = desk, 0
        self._middle = desk.shown()["widgets"]["board"]

    def move(self, frames):
        """It goes round at 300 pixels a second. Gives the milliseconds of each frame."""
        desk, times = self.desk, []
        for _ in range(frames):
            self._turn += 1
            radius, angle = 100 + self._turn / 8, self._turn / 24
            desk.point(*np.add(self._middle, (radius * math.cos(angle), radius * math.sin(angle))))
            began = time.thread_time()
            desk.screen = desk.app.step(desk.screen, 1 / 60)
            times.append((time.thread_time() - began) * 1000)
            time.sleep(max(0, 1 / 60 - times[-1] / 1000))
        return times

    def drag(self, button):
        """With a second after it, in which the editor checks what has changed."""
        self.desk.do("mousedown", button)
        times = self.move(FRAMES)
        self.desk.do("mouseup", button)
        return times, self.move(FRAMES)


def report(work, times):
    print(f"{len(times)} frames: median {np.median(times):.2f} ms, longest {max(times):.0f}")
    judge(work, statistics.fmean(times), "ms on average", under=PLAY_MILLISECONDS)


def main():
    room = Path(os.environ["TORCHFALL_HOME"], "mods", "large", "rooms", "hall.toml")
    room.parent.mkdir(parents=True)
    room.write_text(room_file())
    desk = Offscreen(Draft("large", mod_folders(), load_content()))
    desk.click(next(key for key in desk.shown()["widgets"] if "hall" in key))
    hand, before = Hand(desk), desk.draft.workspace.text("rooms/hall.toml")
    report("pointing", hand.move(2 * FRAMES))
    during, after = zip(*(hand.drag(1) for _ in range(STROKES)), strict=True)
    assert desk.draft.workspace.text("rooms/hall.toml") != before and not desk.draft.mods.faults
    report("painting", np.concatenate(during))
    report("the second after a stroke", np.concatenate(after))
    for _ in range(5):
        desk._events.append((Event.T_down, "wheel_up"))
        hand.move(1)
    report("dragging the view", hand.drag(2)[0])
    desk.app.close()
    desk.draft.close()


if __name__ == "__main__":
    run(main)
