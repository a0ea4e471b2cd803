"""Maps that were not made for this game open, and look as they do in Tiled."""

import base64
import io
import itertools
import os
import struct
import subprocess
import zlib
from random import Random

import numpy as np
import pytest
from PIL import Image

from support.mods import write
from support.programs import need, torchfall
from support.tiled import (
    BLUE,
    CLEAR,
    CORNERS,
    GREEN,
    GREY,
    PLAIN,
    RED,
    SIDE,
    SPOT,
    WATER,
    art,
    box,
    layer,
    level,
    line,
    mod,
    objects,
    png,
    point,
    properties,
    saved,
    tile,
    tileset,
)
from torchfall import api
from torchfall.api import BORDER, Layer

FLOOR = layer(fill=PLAIN)
SKY = {"art/sky.png": png(Image.new("RGBA", (24, 24), GREEN))}
IMAGE = {"type": "imagelayer", "image": "../art/sky.png"}


def inside(loaded, blueprint):
    """The tiles' ids, by column and row as in Tiled."""
    rows = blueprint.tiles[BORDER:-BORDER, BORDER:-BORDER][::-1]
    return {(x, y): loaded.registry["tiles"].ids[n] for (y, x), n in np.ndenumerate(rows)}


def blotches(random, size, alphas):
    pixels = np.random.default_rng(random.getrandbits(32)).integers(0, 256, (*size, 4), np.uint8)
    pixels[..., 3] = np.array(alphas)[pixels[..., 3] % len(alphas)]
    return png(Image.fromarray(pixels.repeat(4, 0).repeat(4, 1)))


def jumble(random):
    """Tile, object and image layers in any order and style, over a floor that has no gaps."""

    def style():
        tint = {"tintcolor": "#ffa060"} if random.random() < 0.3 else {}
        x, y, opacity = random.randint(-9, 0), random.randint(-9, 0), random.choice([1, 1, 0.6])
        return {"offsetx": x, "offsety": y, "opacity": opacity} | tint

    def gid(flags):
        return random.randint(5, 12) | random.getrandbits(flags) << 32 - flags

    def standing():
        x, y, angle = random.randint(0, 112), random.randint(0, 112), random.choice([0, 90, 180])
        return {"gid": gid(2), "x": x, "y": y, "rotation": angle}

    cells = list(itertools.product(range(SIDE), repeat=2))
    layers = [
        *(layer({cell: gid(3) for cell in random.sample(cells, 9)}, **style()) for _ in range(2)),
        *(
            objects(*(standing() for _ in range(6)), draworder=order, **style())
            for order in ("topdown", "index")
        ),
        IMAGE | style(),
    ]
    random.shuffle(layers)
    sets = [
        tileset(firstgid=1),
        tileset(firstgid=5, image="../art/soft.png", tileoffset={"x": 3, "y": -2}),
        tileset(firstgid=9, image="../art/big.png", tilewidth=24, tileheight=32),
    ]
    order = random.choice(["right-down", "right-up", "left-down", "left-up"])
    group = {"type": "group", "layers": layers[:2], **style()}
    return {
        "rooms/hall.tmx": level(FLOOR, group, *layers[2:], tilesets=sets, renderorder=order),
        "art/soft.png": blotches(random, (4, 16), [0, 128, 255]),
        "art/big.png": blotches(random, (8, 24), [0, 255]),
        "art/sky.png": blotches(random, (12, 20), [0, 128, 255]),
    }


@pytest.mark.parametrize("seed", range(8))
def test_a_map_looks_as_tileds_own_rasterizer_draws_it(load, tmp_path, seed):
    need("tmxrasterizer")
    files, out = jumble(Random(seed)), tmp_path / "tiled.png"
    path = write(tmp_path / "plain", mod(files)) / "m" / "rooms" / "hall.tmx"
    offscreen = os.environ | {"QT_QPA_PLATFORM": "offscreen"}
    subprocess.run(["tmxrasterizer", "--no-smoothing", path, out], env=offscreen, check=True)
    ours, theirs = np.asarray(load(files).picture(), int), np.asarray(Image.open(out), int)
    side = len(ours)  # its picture begins further up and left, by the layers' offsets
    corners = itertools.product(*(range(length - side + 1) for length in theirs.shape[:2]))
    assert min(abs(theirs[y : y + side, x : x + side] - ours).max() for y, x in corners) <= 6


def test_an_image_layer_lies_between_the_layers_and_changes_no_tiles_id(hall):
    above = layer({(0, 0): SPOT, (1, 0): WATER})
    loaded = hall(level(FLOOR, IMAGE | {"offsetx": 2}, above), SKY)
    seen = [loaded.picture().getpixel(at) for at in ((1, 1), (3, 1), (5, 5), (20, 5), (20, 20))]
    assert seen == [GREY, GREEN, RED, BLUE, GREEN]
    assert loaded.room.legend == hall(level(FLOOR, above)).room.legend


def test_an_image_layer_repeats_and_a_tile_goes_on_moving_over_it(hall):
    flame = [tile(SPOT, frames=[(SPOT, 100), (WATER, 100)])]
    written = level(IMAGE | {"repeatx": True, "offsetx": 50}, layer({(0, 0): SPOT}), tiles=flame)
    loaded = hall(written, SKY)
    assert loaded.picture().getbbox() == (0, 0, 112, 24)
    top = loaded.frames(loaded.definitions[loaded.things[-1][0]].sprite)
    assert [each.getpixel((0, 0)) for each in top] == [CLEAR, BLUE]


@pytest.mark.parametrize(("order", "colour"), [("topdown", BLUE), ("index", GREY)])
def test_tile_objects_overlap_in_their_layers_order(hall, order, colour):
    pair = box(16, 40, 16, 16, gid=WATER), box(16, 32, 16, 16, gid=PLAIN)
    assert hall(level(objects(*pair, draworder=order))).picture().getpixel((20, 28)) == colour


def test_a_tile_layer_hides_the_objects_under_it(hall):
    picture = hall(level(objects(box(8, 32, 16, 16, gid=WATER)), layer({(1, 1): PLAIN}))).picture()
    assert [picture.getpixel((x, 20)) for x in (12, 20)] == [BLUE, GREY]


def test_a_tile_object_over_the_edge_stays_in_place_with_its_own_opacity(hall):
    picture = hall(level(objects(box(-12, 124, 16, 16, gid=WATER, opacity=0.4)))).picture()
    assert (picture.getbbox(), picture.getpixel((0, 110))[3]) == ((0, 108, 4, 112), 102)


def test_a_tile_keeps_its_proportions_if_its_tileset_says_so(hall):
    sets = [tileset(firstgid=1, fillmode="preserve-aspect-fit")]
    picture = hall(level(objects(box(16, 48, 32, 16, gid=WATER)), tilesets=sets)).picture()
    assert picture.getbbox() == (24, 32, 40, 48)


@pytest.mark.parametrize(
    ("frames", "colours"),
    [([(PLAIN, 100), (WATER, 0)], [BLUE]), ([(PLAIN, 20_000), (WATER, 20_000)], [GREY, BLUE])],
)
def test_frames_that_last_for_ever_or_very_long(hall, frames, colours):
    loaded = hall(level(objects(box(0, 16, 16, 16, gid=1)), tiles=[tile(1, frames=frames)]))
    shown = loaded.frames(loaded.definitions[loaded.things[0][0]].sprite)
    assert list(dict.fromkeys(each.getpixel((0, 0)) for each in shown)) == colours
    assert loaded.warnings == []


@pytest.mark.parametrize("kind", ["bmp", "gif", "webp", "jpeg"])
def test_images_of_other_formats(hall, kind):
    art().convert("RGB").save(data := io.BytesIO(), kind, lossless=True, quality=100)
    sets = [tileset(firstgid=1, image=f"../art/a.{kind}")]
    picture = hall(level(layer(fill=WATER), tilesets=sets), {f"art/a.{kind}": data.getvalue()})
    assert picture.picture().getpixel((8, 8)) == pytest.approx(BLUE, abs=3)


@pytest.mark.parametrize(
    ("depth", "colours", "seen", "unseen"),
    [
        (16, 0, b"\x55\x55", b"\xaa\xaa"),
        (4, 0, b"\x55", b"\xaa"),
        (16, 2, b"\x55" * 6, b"\xaa" * 6),
    ],
)
def test_a_png_of_any_depth_with_a_transparent_colour(hall, depth, colours, seen, unseen):
    def chunk(name, data):
        return (
            struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
        )

    count = 16 if depth == 16 else 8
    rows = (b"\0" + seen * count) * 8 + (b"\0" + unseen * count) * 8
    data = b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBB3x", 16, 16, depth, colours))
    data += chunk(b"tRNS", unseen if depth == 16 else b"\0\x0a")
    data += chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b"")
    picture = hall(level(layer({(0, 0): 1})), {"art/art.png": data}).picture()
    assert (picture.getbbox(), picture.getpixel((0, 0))) == ((0, 0, 16, 8), (85, 85, 85, 255))


def test_an_embedded_image_and_other_encodings_of_xml(load):
    text = saved("a.tmx", level(layer(fill=WATER), **properties(name="Höhle")))
    data = f'<data encoding="base64">{base64.b64encode(png(art())).decode()}</data>'
    text = text.replace('<image source="../art/art.png" />', f"<image>{data}</image>")
    for encoding in ("ISO-8859-1", "UTF-16"):
        written = text.replace("UTF-8", encoding).encode(encoding)
        loaded = load({"rooms/hall.tmx": written, "art/art.png": png(Image.new("L", (1, 1)))})
        assert (loaded.room.name, loaded.picture().getpixel((0, 0))) == ("Höhle", BLUE)


def test_json_from_before_tiled_1_2(load):
    old = {"tiles": {"0": {"type": "a"}}, "tileproperties": {"3": {"blocks": "pit"}}}
    sets = [tileset(firstgid=1) | old]
    written = level(layer({(0, 0): WATER}), tilesets=sets, properties={"darkness": 0.5})
    loaded = load({"rooms/hall.json": written})
    assert (loaded.blocked(), loaded.room.darkness) == ({(0, 0): Layer.PIT}, 0.5)


def test_a_tiny_map_gets_ground_around_it_and_a_huge_one_ends_with_its_tiles(hall):
    one = {"type": "tilelayer", "width": 1, "height": 1, "data": [WATER]}
    for more in ({"width": 1, "height": 1}, {"width": 500}, {"infinite": True}):
        assert hall(level(one, **more)).picture().getbbox() == (48, 48, 64, 64)
    assert hall(level(infinite=True, width=0, height=0)).built().walkable.sum() == SIDE * SIDE


def test_a_maps_export_beside_it_is_left_out(load):
    loaded = load({"rooms/hall.tmx": level(FLOOR), "rooms/hall.json": level()})
    assert loaded.warnings == ["rooms/hall.json: rooms/hall.tmx has the same id, so it is left out"]
    assert loaded.picture().getbbox()


def test_a_tile_that_only_marks_a_place_needs_no_image(hall):
    sets = [tileset(tile(1, tile="wall"), firstgid=1, image="../../palette.png")]
    marks = objects(box(16, 32, 16, 16, gid=2, type="imp"))
    loaded = hall(level(layer({(0, 0): 1}), marks, tilesets=sets))
    assert (loaded.tile_at(0, 0), loaded.things) == ("wall", [("m:imp", 24, 24)])


def test_tiles_keep_the_ids_by_which_saves_name_them(hall):
    tiles = tile(WATER, frames=[(WATER, 200), (PLAIN, 100)], blocks="pit")
    sets = [tileset(tiles, firstgid=1, transparentcolor="#ff00ff")]
    layers = layer({(0, 0): CORNERS | 1 << 31, (1, 0): WATER}), layer({(0, 0): SPOT}, opacity=0.5)
    loaded = hall(level(*layers, tilesets=sets))
    assert [loaded.tile_at(x, 0) for x in (0, 1)] == [
        "m:tiled_7191f1f55216",
        "m:tiled_4791f76ba9ab",
    ]


def test_a_maps_own_ground_lies_behind_the_doors_too(hall):
    loaded = hall(level(FLOOR))
    assert set(inside(loaded, loaded.built(api.Side)).values()) == {loaded.tile_at(0, 0)}


@pytest.mark.parametrize("doors", [(), (api.Side.NORTH,)])
def test_an_empty_place_that_is_walled_in_keeps_its_look_and_takes_no_enemies(hall, doors):
    walls = layer({(0, 5): WATER, (1, 5): WATER, (1, 6): WATER}, fill=PLAIN)
    loaded = hall(level(walls, tiles=[tile(WATER, blocks="wall")]))
    room = loaded.built(doors)
    tiles = {cell: loaded.definitions[id] for cell, id in inside(loaded, room).items()}
    assert tiles[0, 6].sprite == tiles[3, 3].sprite and not room.walkable[BORDER, BORDER]


def test_mod_check_passes_a_map_of_another_game_and_says_what_it_leaves_out(tmp_path):
    shapes = objects(
        box(16, 16, 32, 32, type="Nap corner"),
        *(point(8, 8, f"bone{n}") for n in range(9)),
        point(8, 8, "base:skeletn"),
        point(40, 8, "spawner", **properties(thing="goblin")),
        *[line(8, 8, (0, 0), (32, 32), name="guard")] * 2,
    )
    tiles = tile(PLAIN, tile="lava"), tile(WATER, enemy=True)
    write(tmp_path, mod({"rooms/hall.tmx": level(FLOOR, shapes, tiles=tiles)}))
    done = torchfall("--mods", tmp_path, "mod", "check")
    said = done.stdout + done.stderr
    assert done.returncode == 0 and "no faults" in said, said
    for words in ("'m:Nap corner'", "mean 'base:skeleton'", "'m:goblin'", "'m:lava'", "'guard_2'"):
        assert words in said
