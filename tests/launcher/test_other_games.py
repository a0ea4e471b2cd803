"""The puzzles and the siege in a real window."""

import time
import tomllib

from support.screens import Desk
from torchfall_launcher.play.windows.window import DEAF_SECONDS


def test_a_stage_is_played_and_recorded_with_the_server_in_process(tmp_path):
    (stage := tmp_path / "ford.txt").write_text("LxT+\n~~~~\n")
    case = tmp_path / "case.toml"
    with Desk() as desk:
        desk.open(tmp_path / "home", "puzzle", "-f", stage, "--record", case, "--debug")
        desk.read("Moves: 0")
        desk.press("s")
        desk.read("Drowned!")
        desk.press("z", "Right", "e")
        desk.read("Axe")
        desk.hold("d")
        desk.read("Clear!")
        desk.hold()
    assert tomllib.loads(case.read_text())["moves"] == "dpdd"


def test_a_tower_is_placed_with_the_cursor(tmp_path):
    with Desk() as desk:
        desk.open(tmp_path / "home", "play", "--mode", "siege")
        desk.read("Call the wave")
        desk.press("b")
        desk.read("Far-reaching bolts")
        time.sleep(DEAF_SECONDS)
        desk.click("option 0")
        desk.read("Cancel")
        desk.point(100, 300)
        desk.read("Too far")
        desk.point(810, 320)
        desk.settle()
        desk.do("click", 1)
        desk.read("Coins 70")
