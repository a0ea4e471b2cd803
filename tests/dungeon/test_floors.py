"""The seven floors: their furniture, their entrances, their quiet ground, and saved hazards."""

import tomllib
from pathlib import Path
from random import Random

import numpy as np
import pytest
from PIL import Image

import torchfall_assets
from support.claims import things
from support.crawls import crawl, find
from support.saves import reloaded
from torchfall import api
from torchfall_dungeon import halls
from torchfall_dungeon.furniture import furniture

THEMES = "crypt", "grotto", "garden", "forge", "archive", "spire", "abyss"
ROLES = "hazard", "lamp", "pillar", "block", "glow", "litter"
FOLDERS = Path(torchfall_assets.__file__).parent, Path(halls.__file__).with_name("assets")


def layout_on(registry, theme, sides=tuple(api.Side)):
    plan, beyond = registry["floor_plans"][f"base:{theme}"], dict.fromkeys(sides, "fight")
    room = api.RoomPlan(0, 0, "start", sum(sides))
    return api.Layout(
        room, plan.floors[0], (25, 15), beyond, Random(1), None, registry.lookup, plan
    )


@pytest.mark.parametrize("theme", THEMES)
def test_a_placeholder_becomes_the_floors_own_and_blocks_as_that_does(registry, theme):
    layout, props = layout_on(registry, theme), registry["things"]
    for role in ROLES:
        layout.place(f"base:any_{role}", 5, 5)
        own, placeholder = layout.placements[-1].thing, props[f"base:any_{role}"]
        assert own in getattr(furniture(layout), role) and "any_" not in own
        assert bool(props[own].get(api.Obstacle)) == bool(placeholder.get(api.Obstacle))


def test_no_two_floors_share_a_hazard_a_set_piece_or_a_mosaic(registry):
    floors = [furniture(layout_on(registry, theme)) for theme in THEMES]
    assert len({id for own in floors for id in (own.hazard, own.mosaic, *own.set_piece)}) == 28


def test_a_strangers_floor_has_its_substitutes_and_else_the_crypts_things(make_bench):
    class Moor:
        @api.hookimpl
        def torchfall_floor_plans(self):
            return [
                api.FloorPlan(
                    "moor",
                    plan=lambda random, number: [api.RoomPlan(0, 0, "start", 0)],
                    weight=0,
                    ground="base:garden_floor",
                    wall="base:crypt_wall",
                    substitutes=(
                        api.Substitute("base:any_lamp", ("base:cold_brazier",)),
                        api.Substitute("base:ossuary", ()),
                    ),
                )
            ]

    bench = crawl(make_bench, plugins={"test": Moor()})
    bench.game.open_floor(2, floor_plan="test:moor")
    there = {each.definition.id for each in bench.room.entities()}
    assert there >= {"base:cold_brazier", "base:dead_king"} and "base:ossuary" not in there


@pytest.mark.parametrize("theme", THEMES)
def test_an_entrance_shows_both_set_pieces_and_all_its_doors_are_joined(registry, theme):
    for sides in (tuple(api.Side), *((side,) for side in api.Side)):
        halls.start(layout := layout_on(registry, theme, sides))
        own, placed = furniture(layout), {each.thing for each in layout.placements}
        assert placed >= {*own.set_piece, own.mosaic, own.lamp, own.motes}
        assert layout.problems() == []


@pytest.mark.parametrize("tile", ["floor", "paving"])
@pytest.mark.parametrize("theme", THEMES)
def test_ground_is_dark_and_even(theme, tile):
    (path,) = (each for folder in FOLDERS for each in folder.glob(f"sprites/{theme}_{tile}.png"))
    row = tomllib.loads(path.with_suffix(".toml").read_text())["animations"]["pattern"]["row"]
    pattern = np.asarray(Image.open(path).convert("LA"))[row * api.TILE : (row + 1) * api.TILE]
    grey = pattern[..., 0][pattern[..., 1] > 0]
    assert np.median(grey) < 64 and np.ptp(np.percentile(grey, (5, 95))) < 30


def test_hazards_go_on_after_a_save_in_the_middle_of_their_work(modded):
    game = modded("")
    blade = game.spawn("base:clock_blade", -48, 40)
    home, game.room.locked = (blade.x, blade.y), True
    game.spawn("base:puffball", 64, -40).kill()
    game.until(lambda: (blade.x, blade.y) != home, 300)
    game.run(18)
    blade = find(reloaded(game, game.mods).room, "base:clock_blade")
    game.until(lambda: (blade.x, blade.y) == pytest.approx(home, abs=0.1), 600)
    game.until(lambda: things(game, "base:puffball"), 600)
    assert not things(game, "base:pollen_cloud") and not things(game, "base:puffball_husk")
