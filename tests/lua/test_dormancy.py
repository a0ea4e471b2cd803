"""What has lost its definition lies dormant, in memory and in saves, and comes back with it."""

from typing import Annotated

import msgspec
import pytest

from support.mods import write
from support.saves import reloaded, saved
from support.worlds import Playing, content
from torchfall import api
from torchfall.engine.dormancy import dormant_names
from torchfall.engine.events import deliver_queued
from torchfall.errors import Mistake
from torchfall.lua.choices import Choice
from torchfall.lua.mods import Mods
from torchfall.translatable import english

MOD = """
    game.hero_class("monk", { sprite = "base:knight", health = 140, weapons = { "stick" },
      components = { light = { radius = 30 } } })
    game.weapon("stick", { sprite = "base:sword" })
    game.item("charm", { sprite = "base:potion", speed_factor = 2 })
    game.prop("halo", { sprite = "base:sparkle" })
    game.status_effect("blessed", { seconds = 99, prop = "halo" })
    game.tile("ice", { sprite = "base:crypt_floor", layer = game.Layer.WALL })
    game.enemy("imp", { sprite = "base:bat", health = 50, speed = 0, touch_damage = 0 })
    game.floor_plan("cave", { ground = "ice", wall = "base:crypt_wall", pit = "base:crypt_pit",
      weight = 0, plan = function() end })
    game.on("spawned", function() storage.spawns = (storage.spawns or 0) + 1 end)
    game.on("subject:pet", function() game.players[1].room:spawn("base:pot", 90, 90) end)
    game.on("subject:hang", function() while true do end end)
"""
MISSPELT = MOD
for name in ("monk", "stick", "charm", "halo", "blessed", "ice", "imp", "cave"):
    MISSPELT = MISSPELT.replace(f'"{name}"', f'"{name}x"')


@pytest.fixture
def game(modded):
    game = modded(MOD, heroes=("subject:monk",))
    player, room = game.player, game.room
    player.give("subject:charm")
    player.apply("subject:blessed")
    player.max_health, player.health = 160, 80
    player.add((api.Light(radius=55),))
    imp, dummy = game.spawn("subject:imp", 60), game.spawn("test:dummy", -60)
    imp.health, imp.data["note"] = 7, {"deep": [1]}
    imp.apply("base:warded")
    game.spawn("base:pot").attach(imp, 4, 4)
    game.spawn("test:dummy", 0, 60).master = imp
    dummy.add((api.Spawner(thing="subject:imp", interval=99, count=3),))
    dummy.apply("subject:blessed")
    room.set_tile(60, 60, "subject:ice")
    game.world.layout.definition = game.world.registry["floor_plans"]["subject:cave"]
    game.world.objective = api.Objective("Find it", imp)
    game.lua("game.emit('subject:pet')")
    game.run(2)
    return game


def state(game):
    """A save, but for status effects' props, which are made anew, and the mod's new seed."""
    save = msgspec.to_builtins(saved(game.world, game.mods), enc_hook=english)
    states = [each.get("states", {}) for each in save["entities"]]
    props = {s.pop("prop", 0) for each in states for s in each.get("statuses", ())}
    save["entities"] = [each for each in save["entities"] if each["id"] not in props]
    halos = [each for each in game.room.entities() if each.definition.id == "subject:halo"]
    storage = save["tables"][save["storages"]["subject"]]
    storage["spawns"] -= max(0, save.pop("last_id") - game.last_id)
    entities = {each["id"]: each for each in save.pop("entities")}
    return save | entities | {"halos": len(halos), "speed": game.player.row.speed, "streams": 0}


def switch(game, on):
    game.mods.folders.fixed = {"subject": Choice(on)}
    game.mods.refresh()


def hang(game):
    game.lua("game.emit('subject:hang')")
    deliver_queued(game.world)
    game.mods.update(game.world)
    assert game.report().state == "stopped"


def remove(game):
    (game.folder / "subject.lua").unlink()
    game.mods.refresh()


SLIPS = {
    "off": lambda game: switch(game, False),
    "stopped": hang,
    "missing": remove,
    "misspelt": lambda game: game.save({"subject": MISSPELT}),
}


def mend(game):
    write(game.folder, {"subject": MOD + "-- mended"})
    switch(game, True)
    deliver_queued(game.world)


@pytest.mark.parametrize("saves", [0, 2], ids=["in memory", "through saves"])
@pytest.mark.parametrize("slip", SLIPS)
def test_all_of_a_mod_comes_back_as_it_was(game, slip, saves, caplog):
    game.last_id = game.world.population.last_id
    before = state(game)
    SLIPS[slip](game)
    standing = {each.definition.id for each in game.room.entities()}
    assert standing - {"base:pot"} == {"base:knight", "test:dummy"}
    assert game.player.slots == (None,) * 4 and not game.player.has("subject:blessed")
    assert not game.world.having(api.Spawner)
    for name in ("monk", "stick", "charm", "blessed", "imp"):
        assert f"subject:{name}" in caplog.text.partition("Kept dormant")[2]
    for _ in range(saves):
        reloaded(game, game.mods)
    mend(game)
    assert state(game) == before and not dormant_names(game.world)
    assert game.room.solid[3, 3] and game.faults == []


def test_a_save_that_is_resumed_with_misspelt_ids_loses_nothing(game):
    game.last_id = game.world.population.last_id
    before, save = state(game), saved(game.world, game.mods)
    game.save({"subject": MISSPELT})
    reloaded(reloaded(game, game.mods, save), game.mods)
    assert game.room.tile_at(60, 60) != "subject:ice"
    mend(game)
    assert state(game) == before


def test_gear_whose_slots_have_been_filled_is_laid_at_its_owners_feet(game):
    switch(game, False)
    game.player.give("base:sword")
    game.player.give("base:whip")
    switch(game, True)
    (stick,) = game.room.near(game.player.x, game.player.y, 8, api.Layer.PICKUP)
    assert stick.definition.id == "subject:stick" and game.player.slots[2].id == "subject:charm"


def test_entities_stay_behind_with_their_floor_and_what_a_player_has_goes_along(game):
    game.spawn("subject:halo").attach(game.player)
    switch(game, False)
    game.world.open_floor(2)
    reloaded(game, game.mods)
    switch(game, True)
    standing = sorted(each.definition.id for each in game.room.entities())
    assert standing == ["subject:halo", "subject:halo", "subject:monk"]
    assert game.player.slots[0].id == "subject:stick" and game.player.has("subject:blessed")


def test_a_flood_is_not_kept_but_what_came_before_it_is(modded):
    mod = """
        game.on("run_started", function() game.players[1].room:spawn("base:statue", 90, 90) end)
        game.on("subject:go", function()
          while true do game.players[1].room:spawn("base:pot", 60, 60) end
        end)
    """
    game = modded(mod)
    game.lua("game.emit('subject:go')")
    game.run(2)
    assert game.report().state == "stopped" and game.room.entities() == [game.player]
    game.save({"subject": mod + "-- again"})
    assert [each.definition.id for each in game.room.entities(api.Layer.PROP)] == ["base:statue"]


class Charge(api.Component, kw_only=True):
    """Something that builds up."""

    amount: Annotated[float, api.about("How much.", 0, 100)] = 0


def test_a_plugin_that_has_only_components_is_needed_and_never_loses_their_values(registry):
    charged = Mods(content(components=lambda: [Charge]))
    game = Playing(charged.registry, "base:crawl")
    game.mods = charged
    game.player.add((Charge(amount=42),))
    save = saved(game.world, charged)
    with pytest.raises(Mistake, match="it needs test"):
        reloaded(game, Mods(registry), save)
    save.header.needs.remove("test")  # as in a save of the first release
    assert dormant_names(reloaded(game, Mods(registry), save).world) == {"charge"}
    assert reloaded(game, charged).player.get(Charge).amount == 42


def test_a_component_that_only_a_system_names_is_saved():
    mods = Mods(content(api.System("charge", component=Charge, run=lambda entity, part: None)))
    game = Playing(mods.registry, "base:crawl")
    game.mods = mods
    game.player.add((Charge(amount=42),))
    assert reloaded(game, mods).player.get(Charge).amount == 42
