"""Saves, embers, records and profiles, in a real window."""

import json

from support.programs import wait_for
from support.screens import Desk, Spy


def test_a_run_is_left_continued_and_lost_and_its_embers_buy_a_kit(tmp_path):
    spy, home = Spy(tmp_path), tmp_path / "home"
    with Desk() as desk:
        desk.open(home, "play", "--daily", **spy.environment)
        desk.read("Floor 1/4")
        spy.order("game.players[0].embers, game.players[0].coins = 45, 123")
        desk.read("123")
        desk.press("Escape")
        for widget in ("Save and leave", "Continue", "play 0"):
            desk.click(widget)
        desk.read("123")
        spy.order("game.players[0].kill()")
        desk.read("The torch falls")
        wait_for(lambda: desk.sees("Choose a hero") or desk.press("Escape"), "the lobby")
        for widget in ("Collection", "entry base:knight_kit"):
            desk.click(widget)
        desk.read("5 embers")
        for widget in ("Done", "Records", "tab History"):
            desk.click(widget)
        desk.read("lost")
        for widget in ("Done", "Back", "Back", "profile", "New profile", "Records", "tab History"):
            desk.click(widget)
        desk.read("Nothing yet")
    kept = json.loads((home / "profiles" / "default.json").read_text())
    assert (kept["embers"], kept["unlocks"]) == (5, ["base:knight_kit"]) and "base:sword" in kept[
        "met"
    ]
    assert not list(home.rglob("*.save")) and (home / "profiles" / "player-2.json").exists()
