"""However Tiled saves a map, it is the same room."""

import pytest

from support.tiled import (
    ACROSS,
    CORNERS,
    PACKERS,
    PLAIN,
    SIDE,
    SPOT,
    WATER,
    art,
    box,
    layer,
    level,
    line,
    objects,
    packed,
    png,
    point,
    properties,
    saved,
    tile,
    tileset,
)  # fmt: skip

TILES = tile(WATER, box(0, 0, 16, 16), blocks="pit"), tile(SPOT, frames=[(SPOT, 100), (PLAIN, 200)])
FLOOR = layer({(0, 0): CORNERS | ACROSS, (6, 1): WATER, (2, 6): SPOT}, fill=PLAIN)
THINGS = objects(
    point(8, 24, "start"), point(40, 40, "base:bat"), line(8, 8, (0, 0), (32, 16), name="lane")
)
SETTINGS = properties(name="Höhle", darkness=0.5, types="fight, treasure", first_floor=2)
MAP = level(FLOOR, THINGS, tiles=TILES, **SETTINGS)


@pytest.fixture
def is_usual(load):
    usual = load({"rooms/hall.tmx": MAP})

    def check(other):
        assert (other.error, other.warnings) == ("", [])
        return (other.room, other.sprites) == (usual.room, usual.sprites)

    return check


def test_a_maps_properties_are_the_rooms(hall):
    room = hall(MAP).room
    assert (room.name, room.darkness, room.first_floor) == ("Höhle", 0.5, 2)
    assert room.types == ("fight", "treasure") and [len(row) for row in room.rows] == [7] * 7


@pytest.mark.parametrize("path", ["rooms/hall.tmj", "rooms/hall.json", "Rooms/Hall.TMX"])
def test_json_and_xml_give_the_same_room(load, is_usual, path):
    assert is_usual(load({path: MAP}))


@pytest.mark.parametrize("path", ["art/a.tsx", "art/a.tsj", "art/a.json", "rooms/a.json"])
def test_an_external_tileset_is_as_an_embedded_one(hall, is_usual, path):
    written = MAP | {"tilesets": [{"firstgid": 1, "source": f"../{path}"}]}
    assert is_usual(hall(written, {path: tileset(*TILES)}))


@pytest.mark.parametrize("compression", PACKERS)
def test_base64(hall, is_usual, compression):
    data = packed(FLOOR["data"], compression)
    floor = FLOOR | {"encoding": "base64", "compression": compression, "data": data}
    assert is_usual(hall(MAP | {"layers": [floor, THINGS]}))


def test_a_layer_of_xml_elements(load, is_usual):
    layers = [FLOOR | {"encoding": "xml"}, layer(encoding="xml"), THINGS]
    assert is_usual(load({"rooms/hall.tmx": MAP | {"layers": layers}}))


@pytest.mark.parametrize("how", [{}, {"encoding": "base64", "compression": "zstd"}])
def test_an_infinite_map_reaches_as_far_as_its_tiles(hall, is_usual, how):
    def chunk(left, top):
        cells = ((x + 3, y + 2) for y in range(top, top + 16) for x in range(left, left + 16))
        gids = [
            FLOOR["data"][y * SIDE + x] if 0 <= x < SIDE and 0 <= y < SIDE else 0 for x, y in cells
        ]
        return box(left, top, 16, 16, data=packed(gids, "zstd") if how else gids)

    empty = {"type": "tilelayer", "width": 30, "height": 20, "chunks": [], **how}
    floor = empty | {"chunks": [chunk(left, top) for left in (-16, 0) for top in (-16, 0)]}
    layers = [floor, empty, THINGS | {"offsetx": -48, "offsety": -32}]
    assert is_usual(hall(MAP | {"infinite": True, "width": 300, "layers": layers}))


def test_a_global_id_belongs_to_the_last_tileset_that_begins_before_it(hall):
    sets = [tileset(firstgid=1), tileset(tile(1, tile="pit"), firstgid=5)]
    loaded = hall(level(layer({(0, 0): 4, (1, 0): 5 | 1 << 28}), tilesets=sets))
    assert loaded.tile_at(0, 0) in loaded.definitions and loaded.tile_at(1, 0) == "pit"


def test_files_as_windows_saves_them(hall, is_usual):
    text = saved(hall.path, MAP | {"tilesets": [{"firstgid": 1, "source": "..\\Art\\A.tsx"}]})
    files = {"art/a.tsx": tileset(*TILES, image="ART.png"), "art/art.png": png(art())}
    assert is_usual(hall(text.replace("\n", "\r\n").encode("utf-8-sig"), files))


def test_properties_as_people_type_them(hall, is_usual):
    typed = {"Name": "Höhle ", "Darkness": "0.5", "types": "fight treasure", "First floor": 2.0}
    assert is_usual(hall(MAP | properties(**typed)))


def test_a_property_with_no_type_is_text(hall):
    assert hall(level(properties=[{"name": "name", "value": "Hall"}])).room.name == "Hall"


def test_maps_share_the_tiles_that_they_make(load):
    one, two = load({"rooms/hall.tmx": MAP}), load({"rooms/hall.tmx": MAP, "rooms/b.tmj": MAP})
    assert two.definitions.keys() - one.definitions.keys() == {"m:b"}
