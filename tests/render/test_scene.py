import numpy as np
import pytest

from torchfall.render.batch import Batch, colour, sprites
from torchfall.render.camera import Camera
from torchfall.render.display import Display, flat_camera, flat_scene
from torchfall.render.scene import Scene
from torchfall.render.viewport import Viewport
from torchfall_launcher.ui.theme import FEEDBACK


@pytest.fixture
def display():
    display = Display((960, 540), offscreen=True)
    yield display
    display.close()


def picture(display):
    display.show_frame()
    return np.asarray(display.screenshot()).astype(int)


class Watched:
    """A real run, seen through a real client, drawn by the software renderer."""

    def __init__(self, display, table):
        self.display, self.table = display, table
        self.session = table.join().session
        self.player = table.start().players[0]
        self.sounds, self.now = [], 0
        self.scene = Scene(display, self.session, FEEDBACK, self.sounds.append)
        self.scene.stage.arrange((0, 0, 960, 540))
        self.look()

    def look(self, seconds=5, ticks=12):
        self.table.tick(ticks)
        self.now += seconds
        own, tick = self.session.prediction.position(), self.session.view.tick
        self.scene.draw(self.now, tick, own, 1 + 0j, self.player.id)
        return picture(self.display)

    def around(self, image, x, y, radius=6):
        left, top = map(round, self.scene.stage.to_window(x - radius, y + radius))
        right, bottom = map(round, self.scene.stage.to_window(x + radius, y - radius))
        return image[top:bottom, left:right]


@pytest.fixture
def watched(display, lay_table, asset_cache):
    return Watched(display, lay_table(asset_cache))


def test_a_batch_draws_the_southern_sprite_in_front_and_can_shrink(display):
    root = flat_scene("test")
    flat_camera(root, display.output.make_display_region()).set_film_size(960, 540)
    batch, square = Batch(root, display.pictures, 0), display.pictures.atlas.square
    tints = [colour("#ff0000"), colour("#00ff00"), colour("#0000ff")]
    three = sprites(square, [-20] * 3, [-20, -30, -10], scale_x=40, scale_y=40, colour=tints)
    for shown, channel in ((three, 1), (three[::2], 0), (three[2:], 2)):
        batch.draw(shown, sort=True)
        assert picture(display)[270, 480].argmax() == channel
    batch.draw(three[:0])
    assert picture(display).max() == 0


def test_a_room_is_textured_and_lit_by_its_fires(watched):
    image = watched.look()
    assert len(np.unique(image.reshape(-1, 3), axis=0)) > 300
    x, y = watched.player.x + 130, watched.player.y - 70
    dark = watched.around(image, x, y).mean()
    watched.player.room.spawn("base:torch", x, y + 16)
    assert watched.around(watched.look(), x, y).mean() > dark * 1.15


def test_a_hit_flashes_white_shows_a_number_and_sounds(watched):
    enemy = watched.player.room.spawn("base:slime", watched.player.x + 30, watched.player.y)
    enemy.behave(None)
    before = watched.around(watched.look(), enemy.x, enemy.y + 3, 3)
    enemy.damage(4, "fire")
    after = watched.around(watched.look(0.01), enemy.x, enemy.y + 3, 3)
    assert before[..., 2].mean() < 130 and after.min(axis=2).mean() > 155
    assert [number.amount for number in watched.scene.reactions.numbers.shown.values()] == [6]
    assert watched.scene.reactions.sound_path("base:hit_weak") in watched.sounds


def test_sprites_are_animated(watched):
    x, y = watched.player.x, watched.player.y + 8
    looks = [watched.around(watched.look(0.17, 1), x, y, 5).tobytes() for _ in range(8)]
    watched.table.tick(4, move_x=1)
    assert len(set(looks)) > 2


def test_f3_outlines_the_boxes(watched):
    watched.scene.show_boxes = True
    assert (np.abs(watched.look() - (165, 217, 95)).sum(axis=2) < 30).any()


@pytest.mark.parametrize(
    ("area", "whole", "box", "scale"),
    [
        ((0, 0, 960, 540), False, (0, 0, 960, 540), 2),
        ((0, 0, 800, 540), False, (0, 45, 800, 450), 2),
        ((0, 0, 800, 540), True, (160, 135, 480, 270), 1),
    ],
)
def test_the_whole_view_always_fits(display, area, whole, box, scale):
    stage = Viewport(display)
    stage.arrange(area, whole=whole)
    stage.look_at(100, 100)
    assert (stage.box, stage.scale, stage.size) == (box, scale, (480, 270))
    assert stage.to_world(*stage.to_window(30, 70)) == pytest.approx((30, 70))
    stage.arrange(area, zoom=2, whole=whole)
    assert stage.size == (240, 135)


def test_two_views_share_one_window(display):
    for left, tint in ((0, "#ff0000"), (480, "#0000ff")):
        stage = Viewport(display)
        stage.arrange((left, 0, 480, 540))
        stage.set_ground(np.full((512, 512, 4), 255, np.uint8), 0)
        stage.set_light(tint, 1)
        stage.look_at(256, 256)
    image = picture(display)
    assert (image[270, 240].argmax(), image[270, 720].argmax()) == (0, 2)


def test_the_camera_follows_smoothly_leans_and_stops_at_the_edge():
    camera, view, room = Camera(), (480, 270), (1000, 200)
    assert camera.follow(10 + 10j, 0j, view, room, 0) == (240, 100)
    camera.cut()
    assert camera.follow(500 + 10j, 0j, view, room, 0)[0] == 500
    places = [camera.follow(505 + 10j, 900 + 0j, view, room, 1 / 60)[0] for _ in range(120)]
    assert places == sorted(places) and places[0] < 505 and places[-1] == pytest.approx(525)


def test_a_later_stage_draws_in_the_buffers_of_an_earlier_one(display):
    def show(tint):
        stage = Viewport(display)
        stage.arrange((0, 0, 960, 540))
        stage.set_ground(np.full((512, 512, 4), 255, np.uint8), 0)
        stage.set_light(tint, 1)
        stage.look_at(256, 256)
        shown = picture(display)[270, 480].tolist()
        buffers = stage._buffer, stage._light_buffer
        stage.close()
        assert not picture(display).any()
        return shown, buffers

    (red, first), (blue, second) = show("#ff0000"), show("#0000ff")
    assert (red, blue) == (pytest.approx([255, 0, 0], abs=4), pytest.approx([0, 0, 255], abs=4))
    assert first == second
