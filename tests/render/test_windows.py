"""Windows as a run's screen draws them, worked by mouse, keyboard and gamepad."""

import contextlib
import random

import numpy as np
import pytest

from support.any_message import any_nodes
from support.network import Table
from support.programs import wait_for
from support.run_windows import RunWindow, seat_party
from torchfall import api
from torchfall.api import ui
from torchfall.protocol import messages
from torchfall.render.batch import SPRITE


@pytest.fixture(scope="module")
def window(registry, asset_cache):
    with Table(registry, asset_cache) as table, contextlib.closing(RunWindow(table)) as window:
        seat_party(table, {"Ada": "base:knight"})
        yield window


class Player:
    def __init__(self, window):
        self.window, self.table, self.app = window, window.table, window.app
        self.game, self.hero = self.table.world, self.table.player(self.table.clients[0])
        self.used = []
        for each in self.game.windows.all:
            self.game.hide(each.spec.name)
        window.watch(self.table.clients[0])
        self.app.devices.hands, self.app.devices.pointer = "mouse", (0, 0)

    def frames(self, count=5):
        for _ in range(count):
            self.table.tick(3)
            self.window.draw()
            devices = self.app.devices
            devices.pressed, devices.strokes, devices.pointer_moved = [], [], False

    def show(self, content, **options):
        shown = self.game.show("test:w", content, **options)
        self.frames(12)
        return shown

    def note(self, player, value=None):
        self.used.append(value)

    def press(self, *buttons):
        for button in buttons:
            self.app.devices.pressed, self.app.devices.strokes = [button], [button]
            self.app.devices.hands = "pad" if button.startswith("pad") else "mouse"
            self.frames(1)
        self.frames()

    def area(self, id):
        return next(area for key, area in self.app.ui.areas.items() if key.startswith(f"{id} ("))

    def point(self, id):
        self.app.devices.point(*(side * self.app.canvas.unit for side in self.area(id).centre))
        self.frames(1)

    def click(self, id):
        self.point(id)
        self.press("mouse1")

    def form(self, **options):
        controls = [
            ui.Toggle("On", on_use=self.note, id="toggle"),
            ui.Slider("Loud", 2, 0, 10, on_use=self.note, id="slider"),
            ui.TextField(on_use=self.note, id="name"),
            ui.Button("Go", self.note, id="go"),
        ]
        return self.show(ui.Panel(controls), **options)


@pytest.fixture
def player(window):
    return Player(window)


def test_the_mouse_works_a_form_beside_the_game_and_starts_no_attack(player):
    form = player.form(place="right")
    for id in ("toggle", "slider", "go", "name"):
        player.click(id)
    player.press("w", "e")
    assert player.used == [True, 5, None] and form.value("name") == "we"
    assert player.window.play.steering.controls() == messages.Controls(aim_x=30)


def test_space_and_arrows_stay_the_heros_until_the_keys_are_asked_for(player):
    player.form(place="right")
    player.press("space", "arrow_down")
    assert player.used == []
    player.press("u", "space", "arrow_down", "arrow_right", "arrow_down", "a", "enter", "escape")
    player.press("space")
    assert player.used == [True, 3, "a"]


def test_a_gamepad_scrolls_a_modal_list_and_backs_out(player):
    rows = [
        ui.Button(str(n), lambda _, n=n: player.used.append(n), id=f"row{n}") for n in range(30)
    ]
    shown = player.show(ui.List(rows, height=70), player=player.hero, modal=True)
    assert len(player.app.ui.areas) == 3
    player.press(*["pad_dpad_down"] * 9, "pad_dpad_up", "pad_face_a", "pad_face_b")
    assert player.used == [8] and not shown.is_open


def test_windows_of_one_place_stack_and_follow_the_scale(player):
    player.game.show("test:a", ui.Button("A", id="a"), place="bottom_right")
    player.show(ui.Button("B", id="b", tooltip="Hint"), place="bottom_right")
    first, second, canvas = player.area("a"), player.area("b"), player.app.canvas
    assert second.bottom < first.y and first.right == canvas.width - 8 == 632
    before = canvas._batch._count
    player.point("b")
    assert canvas._batch._count > before
    canvas.begin(canvas.now, 1)
    player.app.ui.begin(listening=True)
    player.window.screen.frame(0)
    canvas.end()
    assert player.area("a").right == 1272


def test_a_look_a_tint_particles_and_fog_are_drawn(player):
    room, (x, y) = player.hero.room, player.hero.room.centre
    slime = room.spawn("base:slime", x + 60, y)
    slime.behave(None)

    def colour_at(dx, dy):
        player.frames(12)
        column, row = map(round, player.window.scene.stage.to_window(x + dx, y + dy))
        return player.window.pixels()[row - 6 : row + 6, column - 6 : column + 6, :3].mean((0, 1))

    slime.tint, slime.scale = "#ff0000", 4
    red, green, blue = colour_at(60, 16)
    assert red > 20 and green == blue == 0
    slime.opacity = 0
    slime.add((api.Emitter(rate=500, colour="#0000ff", size=8, speed=0, y=16),))
    assert colour_at(60, 16)[2] > 200
    slime.remove()
    clear, room.fog = colour_at(-120, 0), True
    player.hero.add((api.Sight(radius=40),))
    assert colour_at(-120, 0).sum() < 0.7 * clear.sum()
    room.fog = False
    player.game.show("test:w", ui.Tint("#00ff00", 1))
    assert colour_at(-120, 0) == pytest.approx([0, 255, 0], abs=2)


def test_a_script_takes_the_camera_and_a_free_one_is_moved_by_the_keys(player):
    hero, scene = player.hero, lambda: player.window.scene
    hero.set_camera(x=140, y=110, zoom=3)
    player.frames(50)
    assert scene().stage.to_world(640, 360) == pytest.approx((140, 110), abs=1)
    hero.has_body = False
    hero.set_camera(x=200, y=110, zoom=3, free=True)
    player.app.devices.pointer = 640, 360
    player.frames()
    player.press(*"ddddd")
    assert scene().stage.to_world(640, 360) == pytest.approx((220, 110), abs=1)
    hero.has_body = True
    hero.set_camera()
    player.frames(50)
    assert scene().focus is None


def test_any_tree_that_a_server_may_send_is_drawn_and_worked(player, monkeypatch):
    chance, view, drawn = random.Random(1), player.window.view, []
    canvas = player.app.canvas
    monkeypatch.setattr(
        canvas._batch, "draw", lambda rows, grid: drawn.append(np.array(rows, SPRITE))
    )
    monkeypatch.setattr(player.table.clients[0], "send", messages.encode)
    keys = "arrow_down", "arrow_right", "enter", "mouse1", "u", "a", "wheel_down"
    for _ in range(150):
        nodes = any_nodes(chance, player.hero.id)
        view.patch_window(messages.WindowPatch.between(9000, view.windows.get(9000, []), nodes))
        assert view.windows[9000] == nodes
        player.table.ticks += 30
        player.app.devices.pressed = player.app.devices.strokes = [chance.choice(keys)]
        player.app.devices.point(chance.randrange(1280), chance.randrange(720))
        player.window.draw()
    del view.windows[9000]
    assert all(np.isfinite(rows[name]).all() for rows in drawn for name in ("x", "y", "scale_x"))


def test_a_wide_obstacle_blocks_all_of_its_tiles_until_it_goes(player):
    room = player.hero.room
    before, wall = room.solid.copy(), room.spawn("base:bones", 6.5 * 16, 5.5 * 16)
    wall.add((api.Obstacle(columns=3, rows=2),))
    changed = np.argwhere(room.solid != before).tolist()
    assert changed == [[row, column] for row in (5, 6) for column in (5, 6, 7)]
    wall.remove()
    assert (room.solid == before).all()


def test_a_free_camera_hears_only_what_is_near_it_or_is_played_to_its_player(player, monkeypatch):
    hero, heard = player.hero, []
    hero.has_body, hero.room.fog = False, False
    hero.set_camera(x=80, y=60, zoom=4, free=True)
    hero.move_to(hero.room.width - 48, hero.room.height - 48)
    player.app.devices.pointer = 640, 360
    player.frames()
    monkeypatch.setattr(player.window.scene.reactions, "_play", heard.append)
    hero.room.effect(hero.x, hero.y, sound="base:coin")
    player.frames()
    assert not heard
    hero.room.effect(90, 60, sound="base:coin")
    wait_for(lambda: player.frames() or heard, "the near sound")
    assert len(heard) == 1
    hero.room.fog = True
    player.frames()
    hero.effect(sound="base:coin")
    player.frames()
    assert len(heard) == 2
    hero.has_body, hero.room.fog = True, False
    hero.set_camera()
