"""From starting the program to the first frame of the menu, and to the first frame of a solo run.

The median of five starts, after one that fills the caches.
"""

import statistics
import time

from timing import judge, run
from windows import Window

from support.programs import wait_for
from support.screens import Desk


def seconds_until(desk, screen, *arguments):
    began, window = time.time(), Window(desk, *arguments)
    first = wait_for(lambda: next((f for f in window.frames if f.screen == screen), None), screen)
    window.process.terminate()
    window.process.wait()
    time.sleep(2)  # for its server to end
    return first.ended_at - began


def main():
    with Desk() as desk:
        cases = ("the menu", 2, "TitleScreen"), ("playing", 2, "RunScreen", "play")
        for work, target, *start in cases:
            times = [seconds_until(desk, *start) for _ in range(6)][1:]
            print(f"From {min(times):.2f} to {max(times):.2f} s")
            judge(work, statistics.median(times), "s", under=target)


if __name__ == "__main__":
    run(main)
