import sys

import pytest
from PIL import Image

from support.programs import torchfall, torchfall_json
from support.screens import install_plugin

STRANGER = """
from torchfall.api import Enemy, hookimpl

print("a plugin that talks")

def cast_fans(self):
    while True:
        yield self.chase(seconds=2)
        yield self.telegraph(seconds=0.4)
        self.shoot("base:bolt", self.angle_to_player(), count=5, spread=40)
        raise ValueError("out of bolts")

@hookimpl
def torchfall_enemies():
    return [Enemy("cultist", sprite="base:cultist", health=900, weight=1e5, behaviour=cast_fans)]
"""


@pytest.fixture
def stranger(tmp_path):
    """Two plugins that are found through real entry points. One cannot be imported."""
    install_plugin(tmp_path, "lost", "import nowhere")
    return install_plugin(tmp_path, "stranger", STRANGER)


def test_map_prints_rooms_north_first_with_open_doorways(tmp_path):
    rooms = torchfall_json("map", "--seed", 3, "--floor", 2, "--png", tmp_path / "map.png")["rooms"]
    assert {room["type"] for room in rooms} >= {"start", "fight", "chest", "shop", "exit"}
    by_place = {(room["x"], room["y"]): room for room in rooms}
    for (x, y), room in by_place.items():
        tiles = room["tiles"]
        edges = tiles[0], [row[-1] for row in tiles], tiles[-1], [row[0] for row in tiles]
        assert [edge.count(".") for edge in edges] == [
            3 * bool(room["doors"] & bit) for bit in (8, 4, 2, 1)
        ]
        assert not room["doors"] & 8 or by_place[x, y + 1]["doors"] & 2
    assert len(Image.open(tmp_path / "map.png").getcolors(100_000)) > 30


def test_content_and_plugins_show_a_strangers_plugin(stranger):
    content = torchfall_json("content", **stranger)
    assert "stranger:cultist" in [enemy["id"] for enemy in content["enemies"]]
    least = {"enemies": 6, "weapons": 6, "items": 4, "classes": 2, "room_generators": 2, "modes": 1}
    assert all(len(content[kind]) >= count for kind, count in least.items())
    plugins = {plugin.pop("name"): plugin for plugin in torchfall_json("plugins", **stranger)}
    assert plugins["stranger"] == plugins["dungeon"] == {"status": "loaded", "error": None}
    assert plugins["lost"]["status"] == "failed" and "nowhere" in plugins["lost"]["error"]


def test_simulate_names_a_plugins_fault_and_still_succeeds(stranger):
    result = torchfall_json("simulate", "--seed", 1, "--ticks", 1500, "--invulnerable", **stranger)
    fault = {
        "source": "stranger",
        "where": "stranger_plugin.py:11",
        "message": "ValueError: out of bolts",
    }
    assert result["faults"] == [fault]


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        ("content", "base:ashen_king"),
        ("plugins", "loaded"),
        ("map --seed 1", "start"),
        ("--help", "simulate"),
        ("simulate --seed 1 --ticks 9", "timeout"),
    ],
)
def test_output_for_people(arguments, shown):
    done = torchfall(*arguments.split())
    assert done.returncode == 0 and shown in done.stdout


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("simulate --seed 1 --mode race", "unknown mode 'race': choose from base:crawl"),
        ("simulate --seed 1 --players 0", "--players"),
        ("map --seed one", "--seed"),
        ("map --seed 1 --png pyproject.toml/map.png", "cannot write"),
        ("dance", "No such command"),
    ],
)
def test_a_mistake_is_one_line(arguments, said):
    done = torchfall(*arguments.split())
    assert done.returncode and said in done.stderr and len(done.stderr.splitlines()) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_names_what_works_without_one():
    done = torchfall()
    assert done.returncode == 1 and len(done.stderr.splitlines()) == 1
    assert all(
        word in done.stderr for word in ("no display", "torchfall serve", "torchfall simulate")
    )
