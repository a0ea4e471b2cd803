"""Settings and the ways to play, in a real window."""

import json

from support.programs import need, wait_for
from support.screens import Desk, Spy, walk_out


def test_settings_apply_at_once_and_are_there_next_time(tmp_path):
    spy, home = Spy(tmp_path), tmp_path / "ada"

    def stored():
        return json.loads((home / "settings.json").read_text())

    with Desk() as desk:
        game = desk.open(home, "play", "--seed", 3, **spy.environment)
        desk.read("Floor 1/4")
        desk.press("Escape")
        for widget in ("Settings", "Music"):
            desk.click(widget)
        desk.press("Left")
        for widget in ("tab Controls", "bind right 0"):
            desk.click(widget)
        desk.press("x")
        for widget in ("tab Display", "Vsync"):
            desk.click(widget)
        desk.window = wait_for(lambda: desk.do("search", "--name", "^Torchfall$"), "a new window")
        desk.click("Interface scale")
        assert desk.shown()["unit"] == 1
        desk.click("Window size")
        wait_for(lambda: desk.window_size() == (960, 540), "a smaller window")
        desk.press("Escape", "Escape")
        before = spy.player()["x"]
        desk.hold("x")
        wait_for(lambda: spy.player()["x"] > before + 10, "the new key to move the player")
        desk.hold()
        wait_for(lambda: stored().get("window_size") == [960, 540], "the settings to be saved")
        assert stored()["controls"] == {"right": ["x", "arrow_right", "pad_left_right"]}
        assert stored()["music_volume"] < 70 and not stored()["vsync"]
        game.terminate()
        game.wait(30)
        desk.open(home)
        assert (desk.window_size(), desk.shown()["unit"]) == ((960, 540), 1)


def test_the_keyboard_alone_goes_through_the_menus_and_wins_a_fight(tmp_path):
    spy = Spy(tmp_path)
    with Desk((960, 540)) as desk:
        desk.open(tmp_path / "ada", **spy.environment)
        desk.press("Return", "Return")
        desk.read("Choose a hero")
        desk.press("Right", "Return", "Down", "Right", "Right")
        for _ in desk.shown()["widgets"]:
            desk.press(*["Tab"] * (desk.shown()["focus"] != "go"))
        desk.press("Return")
        desk.read("Floor 1/4")
        assert spy.player()["held"] == "base:bow"
        desk.press("l")
        wait_for(lambda: spy.player()["held"] == "base:dagger", "the next slot")
        walk_out(desk, spy)
        wait_for(lambda: spy.player()["locked"], "the doors to shut")
        desk.hold("j")
        wait_for(lambda: spy.state()["kills"] >= 2, "aim assist to find the enemies")


def test_held_keys_are_let_go_when_the_window_loses_the_focus(tmp_path):
    need("openbox")
    spy = Spy(tmp_path)
    with Desk((1280, 720)) as desk:
        desk.start(["openbox"])
        wait_for(lambda: desk.do("get_num_desktops"), "a window manager")
        size = {"window_size": (960, 540)}
        desk.open(tmp_path / "ada", "play", "--seed", 3, settings=size, **spy.environment)
        desk.read("Floor 1/4")
        desk.do("windowactivate", "--sync", desk.window)
        spy.order("game.players[0].speed = 4")
        before = spy.player()["x"]
        desk.hold("d")
        wait_for(lambda: spy.player()["x"] > before + 1, "the player to walk")
        desk.do("windowminimize", "--sync", desk.window)
        desk.settle()  # the focus is read once a frame, so it must be gone for one
        desk.hold()  # which the game's window is not told of
        desk.do("windowactivate", "--sync", desk.window)
        desk.settle()
        states = [spy.state()]

        def a_second_later():
            wait_for(lambda: spy.state()["time"] > states[-1]["time"] + 1, "time to pass")
            states.append(spy.state())
            return states[-1]["players"][0]["x"]

        assert a_second_later() == a_second_later() < before + 30
