"""Sheets enter the atlas when they are drawn, and leave it when it is full."""

import contextlib

import numpy as np
import pytest
from PIL import Image

from torchfall.content.sheets import Animation, Sheet
from torchfall.png import encode_png
from torchfall.render import decoded_sheets
from torchfall.render.atlas import CALM_DRAWS, Atlas
from torchfall.render.batch import Batch, sprites
from torchfall.render.display import Display, flat_camera, flat_scene

SIDE = 200
SHEET = Sheet((SIDE, SIDE), (0, SIDE), {"idle": Animation()})


def plain(number):
    return encode_png(Image.new("RGBA", (SIDE, SIDE), (number, 255 - number, 40, 255)))


@pytest.fixture
def display():
    with contextlib.closing(Display((64, 64), offscreen=True)) as display:
        display.pictures.limit(1024)
        yield display


def batches(display):
    root = flat_scene("test")
    lens = flat_camera(root, display.output.make_display_region())
    lens.set_film_size(64, 64)
    lens.set_film_offset(32, 32)
    return Batch(root, display.pictures, 0), Batch(root, display.pictures, 1)


def colours(display, *columns):
    display.show_frame()
    return [display.screenshot().getpixel((column, 54)) for column in columns]


def test_every_frame_is_drawn_right_through_growth_and_evictions(display, monkeypatch):
    monkeypatch.setattr(decoded_sheets, "MOST_KEPT_PIXELS", 3 * SIDE**2)
    atlas, (still, changing), read = display.pictures.atlas, batches(display), []
    art = [
        atlas.stored_sprite(str(n), lambda n=n: read.append(n) or plain(n), SHEET, "")
        for n in range(61)
    ]
    letters = [
        atlas.once(np.full((20, 20, 4), (n % 256, n // 256, 9, 255), np.uint8), (0, 20))
        for n in range(3000)
    ]
    assert not read
    still.draw(sprites([art[60].clip().first], [0], [0]))  # and never again
    for n in [*range(60), *range(10)]:
        frames = art[n].clip().first, letters[50 * n], art[n].clip().first + 1
        changing.draw(sprites(frames, [16, 32, 52], [0] * 3))
        letter = 50 * n % 256, 50 * n // 256, 9
        expected = [(60, 195, 40), (n, 255 - n, 40), letter, (255, 255, 255)]
        assert np.abs(np.subtract(colours(display, 8, 24, 40, 58), expected)).max() <= 1
    assert atlas.evictions >= 3 and atlas.shelves.image.shape[:2] == (1024, 1024)
    assert read.count(60) == 1 and read.count(3) == 2
    assert atlas.decoded.kept_pixels <= 3 * SIDE**2


def test_with_more_on_screen_than_fits_letters_stay_and_the_rest_returns(display, caplog):
    atlas, (world, text) = display.pictures.atlas, batches(display)
    art = [atlas.sprite(plain(n), SHEET) for n in range(40)]
    text.draw(sprites([atlas.once(np.full((20, 20, 4), 255, np.uint8), (0, 20))], [0], [0]))
    for _ in range(5):
        world.draw(sprites([each.clip().first for each in art], [0] * 40, [0] * 40))
    assert min(*colours(display, 8)) >= 254
    assert atlas.evictions == caplog.text.count("More sprites are on screen than fit") == 1
    for _ in range(CALM_DRAWS):
        world.draw(sprites([art[39].clip().first], [0], [0]))
    assert np.abs(np.subtract(colours(display, 40), (39, 216, 40))).max() <= 1


def test_a_sheet_that_cannot_be_read_is_clear_and_named_in_the_log(tmp_path, caplog):
    atlas = Atlas()
    for name, read in {
        "m:cut": lambda: plain(1)[:60],
        "m:gone": (tmp_path / "x").read_bytes,
    }.items():
        sprite = atlas.stored_sprite(name, read, SHEET, name)
        atlas.need(np.array(sprite.frames))
        assert sprite.bounds == (0, 0, 0, 0) and not sprite.pixels.any()
        assert caplog.text.count(f"The sprite '{name}' is not drawn") == 1
