"""What is not supported is named, and so is the file of whatever cannot be read."""

import re
import struct
import zlib

import pytest

from support.tiled import (
    ACROSS,
    PLAIN,
    SPOT,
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

FLOOR = layer(fill=PLAIN)
LIST = {"name": "types", "type": "list", "value": [{"type": "string", "value": "boss"}]}


def with_tileset(**more):
    return level(FLOOR, tilesets=[tileset(firstgid=1, **more)])


def with_tiles(*tiles):
    return level(FLOOR, tiles=tiles)


def with_source(path):
    return level(FLOOR, tilesets=[{"firstgid": 1, "source": path}])


def with_objects(*shapes):
    return level(objects(*shapes))


def with_base64(data, compression=""):
    return level(layer(encoding="base64", compression=compression, data=data))


LEFT_OUT = {
    "rooms/sky.jpg is not in the mod": level({"type": "imagelayer", "image": "sky.jpg"}),
    "parallax is not": level(layer(parallaxx=0.5)),
    "a blend mode is not": level(layer(mode="multiply")),
    "a background colour is not": level(backgroundcolor="#102030"),
    "text is not": with_objects(box(0, 0, 32, 16, text={"text": "Hello"})),
    "it has no class": with_objects(box(0, 0, 32, 16)),
    "cannot be flipped": with_objects(box(16, 32, 16, 16, gid=SPOT | ACROSS, type="base:bat")),
    "'urn' cannot be flipped": level(layer({(1, 1): 1 | ACROSS}), tiles=[tile(1, prop="urn")]),
    "only a class makes it that": with_objects(point(8, 8, name="start")),
    "'health' has no effect": with_objects(point(8, 8, "base:bat", **properties(health=3))),
    "'darknes' has no effect; there are name": level(**properties(darknes=0.5)),
    "'solid' has no effect": with_tiles(tile(PLAIN, solid=True)),
    "'music' has no effect": with_tileset(**properties(music="drums")),
    "'glow' has no effect": level(properties=[{"name": "glow", "type": "color", "value": ""}]),
    "'types(list)' has no effect": level(properties=[LIST]),
    "'stats(class)' has no effect": level(properties=[{"name": "stats", "type": "class"}]),
    "timing is rounded": with_tiles(tile(PLAIN, frames=[(PLAIN, 101), (1, 100)])),
    "no tileset has the tile 2": level(FLOOR, tilesets=[]),
    "lies outside of art.png": level(layer(fill=5)),
    "the property 'darkness'": level(**properties(darkness=2)),
    "it may be wall, pit": with_tiles(tile(PLAIN, blocks=True)),
    "both an enemy and a prop": with_tiles(tile(1, enemy="a"), tile(2, prop="a", animation="b")),
    "already has an `animation`": with_tiles(tile(1, enemy="a"), tile(2, enemy="a")),
    "object 1: it is outside of the map": with_objects(point(200, 8, "base:bat")),
    "object 2: the map already has its start": with_objects(*[point(8, 8, "start")] * 2),
    "needs the property `thing`": with_objects(point(8, 8, "spawner")),
    "no path 'a'": with_objects(point(8, 8, "spawner", **properties(thing="b", path="a"))),
    "so it is called 'a_2'": with_objects(*[line(8, 8, (0, 0), (8, 8), name="a")] * 2),
    "1 to 1,024 pixels": with_objects(box(0, 0, 50_000, 50_000, gid=PLAIN)),
    "too far away": with_objects(point(1e300, 0, "base:bat")),
    "64 paths of 256 points": with_objects(line(8, 8, *[(0, 0)] * 257)),
    "did you mean 'start'?": with_objects(point(8, 8, "Strat")),
    "moved to the edge": with_objects(line(8, 8, (0, 0), (500, 0))),
    "'big crab' is not one word": with_tiles(tile(1, enemy="big crab")),
    "the property 'health' is left out": with_tiles(tile(1, enemy="crab", health="lots")),
    "rounded to 64 frames": with_tiles(tile(PLAIN, frames=[(1, 100), (2, 100)] * 40)),
    "rooms/rules.tsx is not in the mod's folder": level(
        FLOOR, tilesets=[tileset(firstgid=1), {"firstgid": 5, "source": "rules.tsx"}]
    ),
}
REFUSED = {
    **{
        f"{each} maps are not supported": level(orientation=each)
        for each in ("isometric", "staggered", "hexagonal", "oblique")
    },
    "rooms/art.jpg is not in the mod's folder": with_tileset(image="art.jpg"),
    "32 x 32 pixels are not supported": level(tilewidth=32, tileheight=32),
    "'hex' is not supported": level(layer(encoding="hex")),
    "'lzma' is none of zlib, gzip, zstd": with_base64("AAAA", "lzma"),
    "data is damaged": with_base64("not base64!"),
    "data is damaged: Error": with_base64(packed([1] * 49), "zlib"),
    "too few tiles for 7 x 7": level(layer(data=[1] * 48)),
    "not a tile's number": level(layer(fill=-1)),
    "not as Tiled writes it": level(layer(opacity="half")),
    "rooms/lost.tsx is not in the mod's folder": with_source("lost.tsx"),
}
TOO_MUCH = {
    "not 100000 x 7": level(width=100_000),
    "2,000,000 cells": level(layer(width=50_000, height=50_000)),
    "not 1000001 x 1": level(
        {"type": "tilelayer", "width": 1, "height": 1}
        | {"chunks": [box(x, 0, 1, 1, data=[1]) for x in (0, 1_000_000)]},
        infinite=True,
    ),
    "at most 2,000 things": with_objects(*[point(8, 8, "base:coin")] * 2001),
}


@pytest.mark.parametrize("words", LEFT_OUT)
def test_what_is_left_out_is_named_once(hall, words):
    loaded = hall(LEFT_OUT[words])
    (warning,) = loaded.warnings
    assert warning.startswith(hall.path) and words in warning and loaded.room.types == ("fight",)


@pytest.mark.parametrize("words", REFUSED | TOO_MUCH)
def test_what_is_refused_is_named_with_its_file(hall, words):
    error = hall((REFUSED | TOO_MUCH)[words]).error
    assert error.startswith(hall.path) and words in error


@pytest.mark.parametrize("compression", ["zlib", "gzip", "zstd"])
def test_a_layer_is_unpacked_no_further_than_its_size(hall, compression):
    error = hall(with_base64(packed([0] * 200_000, compression), compression)).error
    assert hall.path in error and "too many tiles for 7 x 7" in error


def test_a_file_that_is_cut_short_anywhere(hall):
    text = saved(hall.path, level(FLOOR, objects(point(8, 8, "start"))))
    errors = [hall(text[:length]).error for length in range(1, len(text) - 2, len(text) // 12)]
    assert all(re.match(rf"{hall.path}:\d+: ", error) for error in errors), errors


@pytest.mark.parametrize(
    ("path", "data", "words"),
    [
        ("rooms/hall.tmx", '<!DOCTYPE map [<!ENTITY a "aa">]><map>&a;</map>', "entities"),
        ("rooms/hall.tmx", "<map>" + "<group>" * 100, "nested too deeply"),
        ("rooms/hall.tmj", "[" * 200_000, "nested too deeply"),
        ("rooms/hall.tmj", b" " * (5 << 20), "at most 4 MB"),
        ("rooms/hall.tmx", "", "it is empty"),
        ("rooms/other.tmj", "[]", "not a map"),
        ("rooms/hall.tmx", b'<?xml version="1.0" encoding="Big5"?><map/>', "UTF-8"),
        ("rooms/hall.tmj", '{"name": "ö"}'.encode("latin-1"), "UTF-8"),
        ("art/a.tsx", "<map/>", "not a tileset"),
        ("art/a.tsx", '<tileset name="a"/>', "field `tilewidth`"),
        ("art/art.png", b"GIF89a", "PNG"),
        ("art/art.png", png(art())[:80], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_the_file_that_is_damaged_is_the_one_named(load, path, data, words):
    whole = {"rooms/hall.tmx": with_source("../art/a.tsx"), "art/a.tsx": tileset()}
    error = load(whole | {path: data}).error
    assert error.startswith(path) and words in error


def test_warnings_and_collision_shapes_have_an_end(load):
    warnings = load({"rooms/hall.tmj": with_objects(*[box(0, 0, 8, 8)] * 500)}).warnings
    assert len(warnings) == 101 and warnings[-1].endswith("and there is more")
    hidden = objects(*[box(16, 32, 16, 16, gid=PLAIN)] * 101, visible=False)
    error = load(
        {"rooms/hall.tmj": level(hidden, tiles=[tile(PLAIN, *[point(1, 1)] * 1000)])}
    ).error
    assert error.startswith("rooms/hall.tmj") and "100,000 uses of collision shapes" in error


def test_a_huge_image_is_not_decoded(hall):
    data = png(art())
    header = b"IHDR" + struct.pack(">II", 60_000, 60_000) + data[24:29]
    huge = data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]
    error = hall(level(FLOOR), {"art/art.png": huge}).error
    assert error.startswith("art/art.png") and "16,000,000 pixels" in error


@pytest.mark.parametrize("folder", ["../../..", "..\\..\\..", None])
def test_nothing_outside_of_the_mod_is_read(hall, tmp_path, folder):
    (tmp_path / "a.png").write_bytes(png(art()))
    (tmp_path / "a.tsx").write_text(saved("a.tsx", tileset(image="a.png")))
    (tmp_path / "a.tx").write_text('<template><object type="start"/></template>')
    folder = folder or tmp_path.as_posix()
    for written in (
        with_tileset(image=f"{folder}/a.png"),
        with_source(f"{folder}/a.tsx"),
        with_objects({"template": f"{folder}/a.tx"}),
    ):
        error = hall(written).error
        assert error.startswith(hall.path) and "is not in the mod's folder" in error


def test_json_that_is_not_tileds_is_left_out(load):
    loaded = load({"rooms/hall.tmx": level(), "rooms/notes.json": '{"properties": [1]}'})
    assert loaded.warnings == ["rooms/notes.json: it is not a map of Tiled's, so it is left out"]
