"""Saves, embers, records and profiles, in a real window."""

import json

from support.programs import wait_for
from support.screens import Desk, Spy


def test_a_run_is_left_continued_and_lost_and_its_embers_buy_a_kit(tmp_path):
    spy, home = Spy(tmp_path), tmp_path / "home"
    with Desk((960, 540)) as desk:
        desk.open(home, "play", "--daily", **spy.environment)
        desk.read("Floor 1/4")
        spy.order("game.players[0].embers, game.players[0].coins = 45, 123")
        desk.read("123")
        desk.press("Escape")
        for widget in ("Save and leave", "Continue", "play 0"):
            desk.click(widget)
        desk.read("123")
        spy.order("game.players[0].kill()")
        desk.read("Unlocks Moon Sabre")
        desk.click("OK")
        desk.read("The torch falls")
        wait_for(lambda: desk.sees("Choose a hero") or desk.press("Escape"), "the lobby")
        for widget in ("Collection", "entry base:knight_kit"):
            desk.click(widget)
        desk.read("It costs 40 of your 65 embers")
        desk.click("Buy")
        desk.read("25 embers")
        for widget in ("Done", "Records", "tab History"):
            desk.click(widget)
        desk.read("lost")
        for widget in ("Done", "Back", "Back", "profile", "New profile"):
            desk.click(widget)
        desk.read("Your name")
        desk.type("Ben\n")
        for widget in ("Records", "tab History"):
            desk.click(widget)
        desk.read("Nothing yet")
    kept = json.loads((home / "profiles" / "default.json").read_text())
    assert (kept["embers"], kept["achieved"]) == (25, ["base:first_steps"])
    assert kept["unlocks"] == ["base:moon_sabre", "base:knight_kit"] and "base:sword" in kept["met"]
    assert json.loads((home / "profiles" / "player-2.json").read_text())["name"] == "Ben"
    assert not list(home.rglob("*.save"))


def test_a_run_is_restarted_and_tried_again_and_profiles_are_renamed_and_deleted(tmp_path):
    spy, home = Spy(tmp_path), tmp_path / "home"

    def expect_a_new_run():
        wait_for(lambda: spy.state() and spy.player()["coins"] == 0, "a new run")
        desk.read("Floor 1/4")
        spy.order("game.players[0].coins = 123")
        desk.read("123")

    with Desk((960, 540)) as desk:
        desk.open(home, "play", "--daily", **spy.environment)
        expect_a_new_run()
        desk.press("Escape")
        desk.click("Restart")
        desk.read("Start again?")
        desk.click("Restart")
        expect_a_new_run()
        spy.order(
            "p = game.players[0]; bat = p.room.spawn('base:bat', 40, 40)\n"
            "game.every(0.1, lambda: p.damage(999, source=bat))"
        )
        desk.read("Unlocks The Alchemist")
        desk.click("OK")
        desk.read("Bat")
        wait_for(lambda: not desk.sees("The torch falls") or desk.press("r"), "another try")
        expect_a_new_run()
        desk.press("Escape")
        for widget in ("Save and leave", "profile", "New profile", "OK", "profile", "Rename"):
            desk.click(widget)
        desk.type("Cleo\n")
        desk.read("Cleo")
        for widget in ("delete default", "Delete"):
            desk.click(widget)
        desk.read("kept as default.deleted-1.json")
        for widget in ("OK", "Back"):
            desk.click(widget)
    kept = sorted(each.stem for each in (home / "profiles").glob("*.json"))
    assert kept == ["default.deleted-1", "player-2"]
