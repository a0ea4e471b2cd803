"""Real windows, worked by keys and mouse, on real servers."""

import subprocess

from support.network import key
from support.programs import free_port, need, serving, torchfall, wait_for
from support.screens import Desk, Spy, fight, walk_out

SMALL = 960, 540
TO_THE_BOSS = """
from torchfall.engine.floors import room_at
room = room_at(game, next(plan for plan in game.layout.plans.values() if plan.type == "exit"))
game.players[0].invulnerable = True
game.players[0].enter(room, *room.doors[0].point(2))
game.every(0.1, lambda: [enemy.kill() for enemy in room.entities(api.Layer.ENEMY)])
"""
TO_THE_STAIRS = "game.players[0].move_to(game.objective.target.x, game.objective.target.y)"


def test_two_windows_host_join_chat_fight_spectate_and_go_down(tmp_path):
    spy, port = Spy(tmp_path), free_port()
    with Desk(SMALL) as ada, Desk(SMALL) as bob:
        ada.open(tmp_path / "ada", settings={"port": port}, **spy.environment)
        bob.open(tmp_path / "bob", name="Bob")  # who does not have the host's plugin
        for widget in ("Play", "Host a game", "Passcode"):
            ada.click(widget)
        ada.type("sesame")
        ada.click("Host")
        ada.read(f"127.0.0.1:{port}")
        ada.click("seed")
        ada.type("3")

        bob.click("Play")
        bob.read("In the lobby, mods: spy")
        bob.click(f"game 127.0.0.1:{port}")
        bob.type("sesam\n")
        bob.read("That passcode is wrong.")
        bob.type("sesame\n")
        bob.read("Seed: 3")
        bob.click("chat")
        bob.type("hello there\n")
        ada.read("Bob: hello there")
        ada.read("Waiting for Bob")
        bob.click("go")
        ada.read("All ready!")
        ada.click("go")

        for desk in (ada, bob):
            desk.read("Floor 1/4")
        walk_out(ada, spy)
        fight(ada, spy)
        assert spy.state()["kills"] >= 2 and spy.player(1)["room"] == "start"
        walk_out(bob, spy, 1)
        bob.press("Return")
        bob.type("wait for me\n")
        ada.read("Bob: wait for me")

        spy.order("game.players[1].kill()")
        bob.read("Watching Ada")
        bob.read("Flare")
        ada.read("Bob fallen")
        spy.order(TO_THE_BOSS)
        bob.read("Choose your")
        spy.order(TO_THE_STAIRS)
        ada.read("Descend")
        ada.press("e")
        for desk in (ada, bob):
            desk.read("Floor 2/4")
        assert spy.player(1)["alive"] and not bob.sees("Watching")

        ada.press("Escape")
        ada.click("Pause for all")
        bob.read("The host has paused the game")
        ada.click("Save and leave")
        ada.read("the game ends for one other player too")
        ada.click("End it")
        bob.read("The host has ended the game.")
        assert bob.shown()["screen"] == "PlayMenuScreen"


def test_each_failure_returns_to_the_play_screen_with_its_message(tmp_path):
    need("xclip")
    with serving(tmp_path, "--max-players", 1) as server, Desk(SMALL) as desk:
        port = server.address[1]
        desk.open(tmp_path / "ada", settings={"port": port}, PATH="")  # so it has no xclip
        for widget in ("Play", "Host a game", "Host"):
            desk.click(widget)
        desk.read(f"Port {port} is in use.")
        desk.click("address")
        desk.type("localhost:99999\n")
        desk.read("A port is from 1 to 65535")

        clipboard = tmp_path / "clipboard.txt"
        clipboard.write_text(f"  localhost:{port}\n")
        desk.start(["xclip", "-quiet", "-selection", "clipboard", clipboard])
        paste = ["xclip", "-display", desk.display, "-selection", "clipboard", "-o"]
        wait_for(lambda: subprocess.run(paste, capture_output=True).stdout, "the clipboard")
        desk.do("keydown", "ctrl")
        desk.press("a", "v")
        desk.do("keyup", "ctrl")
        desk.press("Return")
        desk.read("Players 1/1")
        assert key("Ada") in server.said()
        desk.click("Copy")
        assert subprocess.check_output(paste, text=True, timeout=30) == f"localhost:{port}"
        assert torchfall("admin", "--port", port, "ban", "ada").returncode == 0
        desk.read("You are banned from this server.")
        assert desk.shown()["screen"] == "PlayMenuScreen"
