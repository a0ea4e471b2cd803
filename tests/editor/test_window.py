"""The real editor in a real window, worked with mouse and keys."""

import pytest

from support.editing import Author
from support.programs import wait_for
from support.screens import Desk, Spy

LOOK = """
me = game.players[0]
me.data["turrets"] = [[e.x, e.y] for e in me.room.near(me.x, me.y, 999, api.Layer.ENEMY)
                      if e.definition.id == "keep:turret" and e.get(api.Shooter).cooldown == 0.25]
game.on(api.Damaged, lambda event: event.source and event.source.definition.id == "keep:turret"
        and open(HIT, "w").write(f"{me.room.plan.generator} {me.data['turrets']}"))
"""


@pytest.fixture
def desk():
    with Desk() as desk:
        yield desk


def test_a_room_and_a_turret_are_made_saved_reopened_and_met_in_a_run(desk, home, tmp_path):
    spy, author = Spy(tmp_path), Author(desk)
    editor = desk.open(home, **spy.environment)
    desk.click("Editor")
    author.choose("new mod", "Keep")
    author.make("enemy", "Turret")
    author.choose("field sprite", "sentry")
    author.fill_in("speed", "0")
    desk.click("field components")
    author.choose("Add", "shooter")
    desk.read("Shooter needs Sensor")
    author.fill_in("components.shooter.cooldown", "0.25")
    desk.click("Add Sensor")
    desk.read("No problems")
    desk.press("Escape", "Escape", "Escape")
    author.make("room", "Hall")
    desk.press("r")
    author.drag((18, 2), (20, 4))
    desk.click("tab Things")
    desk.click("ink keep:turret")
    author.tap((19, 3))
    desk.read("Turret stands in a wall")
    desk.press("m")
    author.drag((19, 3), (6, 5))
    desk.read("No problems")
    desk.press("ctrl+s")
    desk.read("Saved to")
    room = home / "mods" / "keep" / "rooms" / "hall.toml"
    assert "\n.................###...\n.....T.................\n" in room.read_text()

    desk.press("b")
    desk.click("tab Tiles")
    author.tap((12, 12))
    editor.kill()
    editor.wait()
    desk.open(home, "edit", "keep", **spy.environment)
    desk.read("What was not saved last time is back")
    desk.click("OK")
    desk.click("open enemy turret")
    desk.read("Shooter, Sensor")
    desk.press("Escape")
    desk.click("open room hall")
    desk.press("F9")
    spy.order(LOOK.replace("HIT", repr(str(hit := tmp_path / "hit"))))
    assert (
        wait_for(lambda: hit.exists() and hit.read_text(), "a shot") == "keep:hall [[120.0, 168.0]]"
    )
    desk.press("F9")
    desk.read("keep* > Room hall")
    assert not (home / "saves").exists()
    desk.press("ctrl+s")
    desk.read("Saved to")
    assert "\n...........#...........\n" in room.read_text()
