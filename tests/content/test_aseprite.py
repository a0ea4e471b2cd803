"""Sheets as Aseprite exports them, through to the frames that are drawn."""

import json

import numpy as np
import pytest
from PIL import Image

from support.media import COLOURS, aseprite
from torchfall.content.assets import pixels_of, read_sprites
from torchfall.errors import Mistake
from torchfall.png import encode_png
from torchfall.render.atlas import Atlas, cut

JSON, TOML = "sprites/bug.json", "sprites/bug.toml"


def sprite(files, warnings=None):
    asset = read_sprites(files, warnings)["bug"]
    return Atlas().sprite(asset.data, asset.sheet)


def shown(files):
    """For each animation, the numbers that its frames have in Aseprite."""
    made = sprite(files)
    return {
        name: [COLOURS.index(tuple(each[0, 0])) for each in cut(made.pixels, made.sheet, name)]
        for name in made.clips
    }


def edited(files, change):
    change(values := json.loads(files[JSON]))
    return files | {JSON: json.dumps(values).encode()}


@pytest.mark.parametrize("layout", ["hash", "array"])
@pytest.mark.parametrize("across", [1, 2, 4])
def test_tags_are_animations(layout, across):
    files = aseprite([("Idle", 0, 0), ("move", 1, 3)], layout=layout, across=across)
    assert shown(files) == {"idle": [0], "move": [1, 2, 3]}
    sheet = sprite(files).sheet
    assert (sheet.frame, sheet.anchor, sheet.animations["move"].fps) == ((8, 8), (4, 8), 10)


def test_with_no_tags_all_frames_are_idle_in_the_order_of_their_numbers():
    files = aseprite(durations=[100] * 12, across=200)
    files[JSON] = b"\xef\xbb\xbf" + json.dumps(json.loads(files[JSON]), sort_keys=True).encode()
    assert shown(files) == {"idle": [0, 1, 2, 3, 4, 5] * 2}


@pytest.mark.parametrize(
    ("tag", "frames", "loop"),
    [
        ({"direction": "reverse"}, [3, 2, 1, 0], True),
        ({"direction": "pingpong"}, [0, 1, 2, 3, 2, 1], True),
        ({"direction": "pingpong_reverse"}, [3, 2, 1, 0, 1, 2], True),
        ({"repeat": "1"}, [0, 1, 2, 3], False),
        ({"repeat": "2"}, [0, 1, 2, 3] * 2, False),
        ({"direction": "pingpong", "repeat": "2"}, [0, 1, 2, 3, 2, 1, 0], False),
    ],
)
def test_directions_and_repeats(tag, frames, loop):
    files = aseprite([("a", 0, 3, tag)])
    assert (shown(files)["a"], sprite(files).clip("a").loop) == (frames, loop)


def test_each_frame_lasts_as_long_as_in_aseprite():
    made = sprite(aseprite([("idle", 0, 2), ("death", 1, 3)], durations=[1000, 33, 67, 5]))
    idle, death = made.clip(), made.clip("death")
    assert [idle.frame(t) - idle.first for t in (0.99, 1.01, 1.04, 1.11)] == [0, 1, 2, 0]
    assert (death.seconds, death.frame(9) - death.first) == (0.105, 2)


def test_trimmed_padded_turned_and_merged_frames_are_put_back():
    whole, image = Image.new("RGBA", (8, 8)), Image.new("RGBA", (16, 8))
    piece = Image.fromarray(np.arange(1, 25, dtype=np.uint8).reshape(2, 3, 4))
    whole.paste(piece, (4, 1))
    image.paste(piece, (0, 0))
    image.paste(piece, (5, 1))
    image.paste(piece.transpose(Image.Transpose.ROTATE_270), (12, 3))
    places = [(0, 0, 3, 2, False), (4, 0, 5, 4, False), (12, 3, 3, 2, True), (0, 0, 3, 2, False)]
    frames = [
        {
            "frame": dict(zip("xywh", box, strict=True)),
            "rotated": rotated,
            "spriteSourceSize": {"x": 4, "y": 1, "w": 3, "h": 2},
            "sourceSize": {"w": 8, "h": 8},
        }
        for *box, rotated in places
    ]
    files = {"sprites/bug.png": encode_png(image), JSON: json.dumps({"frames": frames}).encode()}
    assert np.array_equal(pixels_of(read_sprites(files)["bug"].data), np.hstack([whole] * 4))


def test_split_tags_are_found_by_the_names_of_their_frames():
    def split(values):
        for frame, name in zip(values["frames"], ("b 0", "b 1", "a 0", "a 1"), strict=True):
            frame["filename"] = f"bug #{name}.aseprite"

    files = edited(aseprite([("b", 5, 6), ("a", 0, 1)], layout="array"), split)
    assert shown(files) == {"b": [0, 1], "a": [2, 3]}


def test_a_pivot_is_the_anchor_and_a_toml_adds_the_rest():
    pivot = {"bounds": {"x": 1, "y": 2, "w": 4, "h": 4}, "pivot": {"x": 2, "y": 3}}
    files = aseprite([("idle", 0, 1), ("move", 2, 3)], [50, 90, 70, 70], slices=[{"keys": [pivot]}])
    files[TOML] = b"shadow = 6\nanimations.idle = { fps = 2 }"
    made = sprite(files)
    assert (made.sheet.anchor, made.sheet.shadow, made.clip().seconds) == ((3, 5), 6, 1)
    assert shown(files) == {"idle": [0, 1], "move": [2, 3]}


@pytest.mark.parametrize(
    ("more", "frame", "warning"),
    [
        ({TOML: b"frame = [16, 8]"}, (16, 8), "it is ignored, since sprites/bug.toml gives a"),
        ({JSON: b'{"author": "me"}'}, (32, 8), "it is ignored, since it has no frames"),
        (aseprite([("idle", 0, 2)]), (8, 8), "no tag has 1 of its frames"),
    ],
)
def test_what_is_not_used_is_warned_of(more, frame, warning):
    assert sprite(aseprite() | more, warnings := []).sheet.frame == frame
    assert len(warnings) == 1 and warnings[0].startswith(f"{JSON}: {warning}")


def renamed(old, new):
    files = aseprite([("idle", 0, 2)])
    return files | {JSON: files[JSON].replace(old, new)}


REFUSED = {
    ", line 2: Expecting": renamed(b'"frames":', b'"frames"'),
    "is given twice; export it as an Array": renamed(b"bug 1", b"bug 0"),
    "without Ignore Empty": renamed(b"bug 1", b"bug 4"),
    "without Split Layers": edited(
        aseprite(layout="array"),
        lambda v: [f.update(filename=f"bug ({n % 2}) 0.ase") for n, f in enumerate(v["frames"])],
    ),
    "the tag 'a' has frames 3 to 9, and there are 4": aseprite([("a", 2, 8)]),
    "two tags are called 'a'": aseprite([("a", 0, 1), ("A", 2, 3)]),
    "at most 64 frames": aseprite([("a", 0, 3, {"repeat": "60000"})]),
    "Invalid enum value 'sideways'": aseprite([("a", 0, 3, {"direction": "sideways"})]),
    "export both again": aseprite() | {JSON: aseprite(across=2)[JSON]},
    "lies outside the image": renamed(b'"x": 16', b'"x": 30'),
    "differ in size": edited(
        aseprite(layout="array"), lambda v: v["frames"][0]["sourceSize"].update(w=9)
    ),
    "it has over 4,194,304 pixels": edited(
        aseprite([("a", 0, 3, {"repeat": "9"})], layout="array"),
        lambda v: [f["sourceSize"].update(w=1000, h=1000) for f in v["frames"]],
    ),
}


@pytest.mark.parametrize("words", REFUSED)
def test_what_cannot_be_represented_is_named(words):
    with pytest.raises(Mistake, match=f"^{JSON}.*{words}"):
        read_sprites(REFUSED[words])
