"""Several players at one real window, with virtual gamepads and a shared keyboard."""

import pytest

from support.programs import COMMAND, free_port, wait_for
from support.screens import Desk, Spy

PADS = {"A": "xbox", "B": "xbox", "C": "playstation", "D": "switch"}
SEND = """
from torchfall.engine.floors import room_at
for name, kind in {}.items():
    player = next(each for each in game.players if each.name == name)
    room = room_at(game, next(each for each in game.room_plans if each.type == kind))
    player.enter(room, *room.doors[0].point(3))
"""
OFFER = """
from torchfall_dungeon import offers
room = game.players[0].room
offers.make(room, room.centre[0], room.centre[1] + 8)
for player in game.players:
    player.move_to(*room.centre)
"""


def players(spy):
    return {each["name"]: each for each in spy.state()["players"]}


def shows_views(desk, *groups):
    wait_for(lambda: desk.shown()["views"] == list(groups), f"the views {groups}")


def join(desk, pad):
    desk.tap(pad, "start")
    desk.read("Join (")
    desk.tap(pad, "face_a")


def test_four_gamepads_and_a_fifth_over_the_network(tmp_path):
    spy, port, names = Spy(tmp_path), free_port(), ["Ada", "Ada 2", "Ada 3", "Ada 4"]
    with Desk() as desk:
        desk.open(tmp_path / "ada", settings={"port": port}, **spy.environment)
        for pad, make in PADS.items():
            desk.pad(pad, make=make)
        for widget in ("Play", "Host a game", "Host"):
            desk.click(widget)
        desk.read(f"127.0.0.1:{port}")
        desk.start([*COMMAND, "bots", f"127.0.0.1:{port}", "--count=1", "--seconds=300"])
        join(desk, "B")
        join(desk, "C")
        desk.read("Players 4/8")
        desk.read("All ready!")
        desk.click("go")
        shows_views(desk, [0, 1, 2])
        spy.order(
            "game.every(0.05, lambda: [setattr(p, 'invulnerable', True) for p in game.players])"
        )
        join(desk, "D")  # in mid-run
        shows_views(desk, [0, 1, 2, 3])
        desk.pad("A", left_y=-1)  # which is the first player's once it is used
        before = players(spy)
        assert len(before) == 5

        desk.pad("C", make="playstation", left_x=-1)
        wait_for(lambda: players(spy)["Ada 3"]["x"] < before["Ada 3"]["x"] - 20, "a walk west")
        wait_for(lambda: players(spy)["Ada"]["y"] < before["Ada"]["y"] - 10, "a walk south")
        desk.pad("C", make="playstation")
        desk.pad("A")
        assert players(spy)["Ada 2"]["x"] == pytest.approx(before["Ada 2"]["x"], abs=8)
        assert desk.sees("L2") and desk.sees("ZL") and desk.sees("LT")

        spy.order(SEND.format(dict(zip(names, ("start", "shop", "start", "chest"), strict=True))))
        shows_views(desk, [0, 2], [1], [3])
        spy.order(SEND.format(dict.fromkeys(names, "start")))
        shows_views(desk, [0, 1, 2, 3])

        spy.order(OFFER)
        wait_for(lambda: desk.shown()["texts"].count("Choose: A relic") == 4, "four prompts")
        for pad in PADS:
            desk.tap(pad, "face_a")
        wait_for(lambda: desk.shown()["texts"].count("Choose a relic") == 4, "four offers")
        desk.tap("B", "dpad_right")
        focus = [each["focus"].partition(" (")[0] for each in desk.shown()["seats"]]
        assert [each == "card 0" for each in focus] == [True, False, True, True]
        for pad in PADS:
            desk.tap(pad, "face_a")
        wait_for(lambda: all(players(spy)[name]["relics"] for name in names), "four relics")
        spy.order("next(p for p in game.players if p.name == 'Ada 4').health -= 10")
        wait_for(lambda: desk.shown()["rumbles"]["D"], "a rumble")
        assert not desk.shown()["rumbles"]["B"]

        desk.pad("C", make="")
        desk.read("Ada 3: press Start on a gamepad")
        time = spy.state()["time"]
        wait_for(lambda: spy.state()["time"] > time, "a game with guests to go on")
        desk.pad("C", make="playstation")
        wait_for(lambda: not desk.sees("press Start"), "the seat to be taken back")

        relics = {name: players(spy)[name]["relics"] for name in names}
        desk.press("Escape")
        for widget in ("Save and leave", "End it", "Continue", "play 0"):
            desk.click(widget)
        shows_views(desk, [0])
        for pad in "BCD":
            join(desk, pad)
        shows_views(desk, [0, 1, 2, 3])
        wait_for(lambda: {n: p["relics"] for n, p in players(spy).items()} == relics, "the relics")

        desk.pad("D", make="")
        desk.read("A gamepad is unplugged")
        desk.settle()
        time = spy.state()["time"]
        desk.tap("B", "lshoulder", "lshoulder")
        assert spy.state()["time"] == pytest.approx(time, abs=0.1)
        desk.pad("D", make="switch")
        wait_for(lambda: spy.state()["time"] > time + 0.2, "the game to go on")


def test_two_at_one_keyboard_lose_save_a_clip_and_watch_the_replay(tmp_path):
    spy, home = Spy(tmp_path), tmp_path / "ada"
    with Desk((960, 540)) as desk:
        desk.open(home, "play", "--seats=2", "--seed=3", **spy.environment)
        shows_views(desk, [0, 1])
        before = players(spy)
        desk.hold("Left", "d")
        wait_for(lambda: players(spy)["Ada 2"]["x"] < before["Ada 2"]["x"] - 20, "a walk west")
        desk.press("Shift_R")
        desk.hold()
        assert players(spy)["Ada"]["x"] > before["Ada"]["x"] + 10
        wait_for(lambda: spy.state()["dashes"] == 1, "a dash")
        desk.press("F8")
        wait_for(lambda: list(home.glob("clips/*.gif")), "the clip")

        spy.order("for p in game.players: p.damage(999, source=p.room.spawn('spy:moth', p.x, p.y))")
        desk.read("Fell to Moth")
        desk.click("OK")  # for what a first death earns
        inset = (380, 300, 560, 380)
        first = desk.picture().crop(inset).tobytes()
        wait_for(lambda: desk.picture().crop(inset).tobytes() != first, "the last seconds to play")
        for widget in ("Keep replay", "Continue", "Back", "Back", "Replays", "watch 0"):
            desk.click(widget)
        assert len(list(home.glob("replays/*.replay"))) == 1
        desk.read("Pause")
        desk.press("space", "bracketright", "period")
        desk.click("player")
        desk.read("Bow")
        assert desk.sees("Go on") and desk.sees("\u00d72")
        desk.press("Escape")
        desk.read("Playing as")
