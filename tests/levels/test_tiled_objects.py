"""What a map's objects become."""

import pytest

from support.tiled import (
    PLAIN,
    SPOT,
    box,
    level,
    line,
    objects,
    pixels,
    point,
    properties,
    tile,
    tileset,
)  # fmt: skip


def paths(loaded):
    return {name: list(map(pixels, places)) for name, places in loaded.room.paths.items()}


def test_the_start_and_the_exit(hall):
    rows = hall(level(objects(point(20, 5, "Start"), box(96, 32, 16, 16, type="exit")))).room.rows
    assert (rows[0].index("@"), rows[2].index(">")) == (1, 6)


def test_a_class_is_a_thing_at_the_shapes_middle(hall):
    shapes = objects(
        point(21, 37, "base:bat"),
        box(16, 16, 32, 16, ellipse=True, **{"class": "base:slime"}),  # as Tiled 1.9 has it
        box(48, 48, 32, 16, rotation=90, type="base:coin"),
        box(16, 64, 16, 16, gid=PLAIN, type="base:brazier"),
        box(32, 64, 16, 16, gid=SPOT),
    )
    loaded = hall(level(shapes, tiles=[tile(SPOT) | {"type": "base:sword"}]))
    assert loaded.things == [
        ("base:bat", 21, 37), ("base:slime", 32, 24), ("base:coin", 40, 64),
        ("base:brazier", 24, 56), ("base:sword", 40, 56),
    ]  # fmt: skip
    assert loaded.warnings == []


def test_lines_are_paths(hall):
    shapes = objects(
        line(8, 8, (0, 0), (32, 0), (32, 48), name="lane"),
        line(40, 40, (0, 0), (16, 0), (0, -16), shape="polygon", name="round"),
        line(40, 40, (0, 0), (32, 0), rotation=90),
        offsetx=16,
    )
    assert paths(hall(level(shapes))) == {
        "lane": [(24, 8), (56, 8), (56, 56)],
        "round": [(56, 40), (72, 40), (56, 24), (56, 40)],
        "path_3": [(56, 40), (56, 72)],
    }


@pytest.mark.parametrize("path", [{"value": "lane"}, {"type": "object", "value": 2}])
def test_a_spawner_has_its_path_by_name_or_by_reference(hall, path):
    values = properties(thing="base:bat", count=3, interval=0.5)
    values["properties"].append({"name": "path", **path})
    shapes = objects(point(24, 40, "spawner", **values), line(8, 8, (0, 0), (32, 0), name="lane"))
    (spawner,) = hall(level(shapes)).room.spawners
    assert (spawner.thing, spawner.count, spawner.interval) == ("base:bat", 3, 0.5)
    assert (spawner.path, pixels(spawner.at)) == ("lane", (24, 40))


def test_a_line_that_is_a_spawner_sends_things_along_itself(hall):
    lane = line(8, 24, (0, 0), (32, 0), type="spawner", **properties(thing="base:bat"))
    loaded = hall(level(objects(lane)))
    assert paths(loaded)[loaded.room.spawners[0].path] == [(8, 24), (40, 24)]


@pytest.mark.parametrize("path", ["art/nest.tx", "art/nest.tj"])
def test_an_instance_overrides_its_template(hall, path):
    nest = line(0, 0, (0, 0), (32, 0), type="spawner", **properties(thing="base:bat", count=2))
    shapes = objects(
        {"template": f"../{path}", "x": 8, "y": 8, "name": "a"},
        {"template": f"../{path}", "x": 8, "y": 40, "rotation": 90, **properties(count=5)},
    )
    loaded = hall(level(shapes), {path: {"type": "template", "object": nest}})
    assert [(each.thing, each.count) for each in loaded.room.spawners] == [
        ("base:bat", 2), ("base:bat", 5),
    ]  # fmt: skip
    assert paths(loaded) == {"a": [(8, 8), (40, 8)], "path_2": [(8, 40), (8, 72)]}


@pytest.mark.parametrize("path", ["art/urn.tx", "art/urn.tj"])
def test_a_template_numbers_tiles_by_its_own_tileset(hall, path):
    urn = {
        "type": "template", "tileset": {"firstgid": 1, "source": "urns.tsx"},
        "object": {"gid": SPOT, "width": 16, "height": 16},
    }  # fmt: skip
    sets = [tileset(firstgid=1), {"firstgid": 5, "source": "../art/urns.tsx"}]
    written = level(objects({"template": f"../{path}", "x": 16, "y": 32}), tilesets=sets)
    loaded = hall(written, {path: urn, "art/urns.tsx": tileset(tile(SPOT, prop="urn"))})
    assert loaded.things == [("m:urn", 24, 28)] and "m:urn" in loaded.definitions
