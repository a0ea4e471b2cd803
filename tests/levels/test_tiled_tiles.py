"""What a map's tiles look like, and what they block."""

import pytest
from PIL import Image

from support.tiled import (
    ACROSS,
    BLUE,
    CLEAR,
    CORNERS,
    DIAGONAL,
    DOWN,
    GREEN,
    GREY,
    PLAIN,
    RED,
    SPOT,
    WATER,
    art,
    box,
    layer,
    level,
    line,
    objects,
    png,
    properties,
    tile,
    tileset,
)  # fmt: skip
from torchfall import api
from torchfall.api import Layer

FLIPPED = {
    0: [RED, GREEN, BLUE, GREY],
    ACROSS: [GREEN, RED, GREY, BLUE],
    DOWN: [BLUE, GREY, RED, GREEN],
    ACROSS | DOWN: [GREY, BLUE, GREEN, RED],
    DIAGONAL: [RED, BLUE, GREEN, GREY],
    DIAGONAL | ACROSS: [BLUE, RED, GREY, GREEN],  # a quarter turn clockwise
    DIAGONAL | DOWN: [GREEN, GREY, RED, BLUE],
    DIAGONAL | ACROSS | DOWN: [GREY, GREEN, BLUE, RED],
}
LARGE = {"art/large.png": png(art().crop((0, 0, 16, 16)).resize((32, 32), Image.NEAREST))}


def quarters(picture, left, top, side=16):
    steps = side // 4, side * 3 // 4
    return [picture.getpixel((left + x, top + y)) for y in steps for x in steps]


def large(*shapes, **more):
    """A collection of images, whose only tile is `CORNERS` at twice the size."""
    tiles = [tile(1, *shapes) | {"image": "../art/large.png"}]
    return [{"firstgid": 1, "tilewidth": 32, "tileheight": 32, "tiles": tiles, **more}]


def test_all_eight_flips(hall):
    cells = {(n % 4, n // 4): CORNERS | flips for n, flips in enumerate(FLIPPED)}
    picture = hall(level(layer(cells))).picture()
    assert [quarters(picture, x * 16, y * 16) for x, y in cells] == list(FLIPPED.values())


def test_layers_stack_and_a_tile_with_gaps_lies_on_the_floors_own(hall):
    loaded = hall(level(layer({(0, 0): WATER}), layer({(0, 0): SPOT, (1, 0): SPOT})))
    assert quarters(loaded.picture(), 0, 0) == [RED, BLUE, BLUE, BLUE]
    assert quarters(loaded.picture(), 16, 0) == [RED, CLEAR, CLEAR, CLEAR]
    ((prop, *place),) = loaded.things
    assert (loaded.tile_at(1, 0), loaded.definitions[prop].flat, place) == ("ground", True, [24, 8])


def test_a_group_gives_its_layers_its_offset_tint_and_opacity(hall):
    inner = layer({(0, 0): WATER}, offsetx=4, opacity=0.8)
    group = {"type": "group", "layers": [inner], "offsetx": 4, "offsety": 16, "opacity": 0.5}
    picture = hall(level(group | {"tintcolor": "#ffff80"})).picture()
    assert (picture.getbbox(), picture.getpixel((8, 16))) == ((8, 16, 24, 32), (0, 0, 115, 102))


def test_a_tilesets_margin_spacing_and_transparent_colour(hall):
    sheet = Image.new("RGBA", (38, 38), GREEN)
    sheet.paste(art().crop((0, 0, 16, 16)), (20, 20))
    spaced = tileset(firstgid=1, columns=2, margin=2, spacing=2, transparentcolor="#b40000")
    loaded = hall(level(layer({(0, 0): 4}), tilesets=[spaced]), {"art/art.png": png(sheet)})
    assert quarters(loaded.picture(), 0, 0) == [CLEAR, GREEN, BLUE, GREY]


@pytest.mark.parametrize(
    ("more", "area"),
    [
        ({}, (16, 16, 48, 48)),
        ({"tileoffset": {"x": -8, "y": 4}}, (8, 20, 40, 52)),
        ({"tilerendersize": "grid"}, (16, 32, 32, 48)),
    ],
)
def test_a_large_tile_reaches_up_and_to_the_right(hall, more, area):
    picture = hall(level(layer({(1, 2): 1}), tilesets=large(**more)), LARGE).picture()
    assert picture.getbbox() == area
    assert quarters(picture, *area[:2], area[2] - area[0]) == FLIPPED[0]


def test_an_animation_keeps_its_timing(hall):
    tiles = [tile(WATER, frames=[(WATER, 200), (PLAIN, 100)])]
    loaded = hall(level(layer({(0, 0): WATER}), tiles=tiles))
    sprite = loaded.definitions[loaded.tile_at(0, 0)].sprite
    assert [each.getpixel((0, 0)) for each in loaded.frames(sprite, "cycle")] == [BLUE, BLUE, GREY]
    assert loaded.sprites[sprite].sheet.animations["cycle"].fps == 10


def test_a_tile_may_stand_for_one_of_the_games(hall):
    tiles = tile(1, tile="Wall"), tile(2, tile="base:crypt_pit"), tile(3, thing="base:brazier")
    floor = layer({(0, 0): 1, (1, 0): 2, (2, 0): 3})
    loaded = hall(level(floor, tiles=tiles, **properties(empty="paving")))
    assert [loaded.tile_at(x, 0) for x in range(3)] == ["wall", "base:crypt_pit", "paving"]
    assert (loaded.things, loaded.sprites) == ([("base:brazier", 40, 8)], {})


@pytest.mark.parametrize(
    ("described", "blocks"),
    [
        (tile(WATER), None),
        (tile(WATER, box(2, 2, 5, 5)), Layer.WALL),
        (tile(WATER, box(0, 0, 16, 16, ellipse=True), blocks="pit"), Layer.PIT),
        (tile(WATER, line(0, 0, (0, 0), (16, 0), (0, 16), shape="polygon")), Layer.WALL),
        (tile(WATER, blocks="Obstacle"), Layer.OBSTACLE),
        (tile(SPOT, box(4, 4, 4, 4)), Layer.WALL),
    ],
)
def test_a_collision_shape_blocks_its_cell(hall, described, blocks):
    loaded = hall(level(layer({(3, 2): described["id"] + 1}), tiles=[described]))
    assert loaded.blocked() == ({(3, 2): blocks} if blocks else {})


def test_a_shape_on_any_frame_blocks(hall):
    tiles = tile(WATER, frames=[(WATER, 100), (PLAIN, 100)]), tile(PLAIN, box(0, 0, 16, 16))
    assert hall(level(layer({(3, 2): WATER}), tiles=tiles)).blocked() == {(3, 2): Layer.WALL}


@pytest.mark.parametrize("flips", FLIPPED)
def test_a_shape_is_flipped_with_its_tile(hall, flips):
    on_green = large(box(15, 0, 17, 17))
    loaded = hall(level(layer({(0, 1): 1 | flips}), tilesets=on_green), LARGE)
    row, column = divmod(FLIPPED[flips].index(GREEN), 2)
    assert loaded.blocked() == {(column, row): Layer.WALL}


def test_a_bridge_opens_what_is_under_it(hall):
    tiles = tile(WATER, blocks="pit"), tile(SPOT, blocks="nothing")
    layers = layer({(0, 0): WATER, (1, 0): WATER}), layer({(1, 0): SPOT})
    assert hall(level(*layers, tiles=tiles)).blocked() == {(0, 0): Layer.PIT}


def test_a_hidden_layer_blocks_and_is_not_drawn(hall):
    loaded = hall(level(layer({(1, 1): WATER}, visible=False), tiles=[tile(WATER, blocks="wall")]))
    assert (loaded.blocked(), loaded.picture().getbbox()) == ({(1, 1): Layer.WALL}, None)


@pytest.mark.parametrize(
    ("gid", "rotation", "alignment", "corner", "flips"),
    [
        (1, 0, "unspecified", (48, 16), 0),
        (1 | ACROSS, 0, "center", (32, 32), ACROSS),
        (1, 90, "unspecified", (48, 48), DIAGONAL | ACROSS),
    ],
)
def test_a_tile_object_stands_where_it_is_drawn(hall, gid, rotation, alignment, corner, flips):
    standing = objects(box(48, 48, 32, 32, gid=gid, rotation=rotation))
    tilesets = large(box(0, 0, 16, 16), objectalignment=alignment)
    loaded = hall(level(standing, tilesets=tilesets), LARGE)
    assert quarters(loaded.picture(), *corner, 32) == FLIPPED[flips]
    row, column = divmod(FLIPPED[flips].index(RED), 2)
    assert list(loaded.blocked()) == [(corner[0] // 16 + column, corner[1] // 16 + row)]


def test_a_tileset_defines_an_enemy_whose_frames_shapes_are_its_hit_boxes(hall):
    tiles = (
        tile(CORNERS, box(4, 6, 8, 10), enemy="crab", health=7, flying=True),
        tile(PLAIN, frames=[(SPOT, 100), (WATER, 100)], enemy="crab", animation="move"),
        tile(SPOT, box(8, 0, 4, 4)),
        tile(WATER, box(10, 2, 6, 6)),
    )
    loaded = hall(level(objects(box(32, 48, 16, 16, gid=CORNERS)), tiles=tiles))
    crab = loaded.definitions["m:crab"]
    assert (type(crab), crab.health, crab.flying) == (api.Enemy, 7, True)
    idle, move = api.Box(8, 10, 0, 1), api.Box(8, 8, 4, 8)
    assert crab.get(api.HitBox) == api.HitBox(box=idle, states={"idle": idle, "move": move})
    assert [each.getpixel((0, 0)) for each in loaded.frames(crab.sprite, "move")] == [CLEAR, BLUE]
    assert (loaded.picture().getbbox(), loaded.warnings) == ((32, 32, 48, 48), [])


def test_a_tileset_defines_a_prop_that_blocks(hall):
    tiles = [tile(SPOT, prop="urn", health=3, blocks="obstacle")]
    loaded = hall(level(layer({(2, 3): SPOT}), tiles=tiles))
    assert (loaded.things, loaded.definitions["m:urn"].health) == ([("m:urn", 40, 60)], 3)
    assert loaded.blocked() == {(2, 3): Layer.OBSTACLE}
