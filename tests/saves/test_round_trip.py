"""Save, load and save again gives the same data, and the run goes on."""

import shutil

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.programs import ROOT
from support.saves import reloaded, saved
from support.worlds import Playing, content
from torchfall import api
from torchfall.engine.commands import pick
from torchfall.engine.players import set_aside
from torchfall.engine.tick import step
from torchfall.errors import Mistake
from torchfall.lasting_data import Flattening, unflattened
from torchfall.lua.mod_folders import ModFolders
from torchfall.lua.mods import Mods
from torchfall.saves.restore import restore
from torchfall.simulation import Simulation
from torchfall.tools.headless_run import HeadlessRun
from torchfall.translatable import english
from torchfall_levels.progress import progress
from torchfall_puzzles.controls import Asked

SEEDS = st.integers(0, 10_000)


@pytest.fixture(scope="module")
def siege(registry, tmp_path_factory):
    folder = shutil.copytree(ROOT / "mods" / "siege", tmp_path_factory.mktemp("mods") / "siege")
    with Mods(registry, ModFolders([folder.parent])) as mods:
        yield mods


def round_trip(world, mods, ticks=120):
    first = saved(world, mods)
    world = restore(first, mods)
    assert msgspec.to_builtins(saved(world, mods), enc_hook=english) == msgspec.to_builtins(
        first, enc_hook=english
    )
    for _ in range(ticks):
        mods.update(world)
        step(world)
    assert world.faults.all == []
    return world


@settings(max_examples=8)
@given(SEEDS, st.integers(1, 3), st.integers(1, 5), st.integers(0, 2500))
def test_the_crawl(registry, seed, players, floor, ticks):
    simulation = Simulation(mods := Mods(registry), seed, players=players)
    simulation.world.open_floor(floor)
    simulation.run(1 + ticks)
    if players > 1:
        set_aside(simulation.world.players[1])
    round_trip(simulation.world, mods)


@settings(max_examples=15)
@given(st.integers(0, 20), st.lists(st.sampled_from([*"wasdwasdpf!", "undo"]), max_size=40))
def test_the_puzzles(registry, level, moves):
    stage = HeadlessRun(mods := Mods(registry), "puzzles", heroes=("", ""))
    player = stage.players[0]
    for index in divmod(level, 7):
        pick(player, player.menu.serial, index)
    for count, move in enumerate(moves):
        stage.world.emit(Asked(stage.players[count % 3 == 2], move))
        stage.run(2)
    board = stage.world.rooms[0].data["puzzles:board"]["state"]
    assert round_trip(stage.world, mods).rooms[0].data["puzzles:board"]["state"] == board


@settings(max_examples=4)
@given(SEEDS, st.integers(1, 3), st.integers(1, 900))
def test_the_siege(siege, seed, level, ticks):
    stage = HeadlessRun(siege, "siege", seed)
    stage.world.storage("levels")["asked_for"] = level
    stage.run(20)
    player = stage.players[0]
    player.room.spawn("siege:mortar_1", player.x + 16, player.y).upgrade(player)
    siege.registry["actions"]["siege:call_wave"].run(player, 0, 0)
    stage.run(ticks)
    assert progress(round_trip(stage.world, siege)).level == level


def test_a_wave_that_is_saved_before_all_of_it_has_come_still_ends(siege):
    stage = HeadlessRun(siege, "siege")
    stage.world.storage("levels")["asked_for"] = 3
    stage.run(20)
    stage.world.storage("levels")["progress"] |= {"wave": 5, "next_wave_at": 0, "lives": 999}
    stage.run(12)
    assert any("due" in each.data for each in stage.world.rooms[0].entities())
    world = round_trip(stage.world, siege, 0)
    world.on(
        api.Spawned, lambda event: event.entity.layer == api.Layer.ENEMY and event.entity.kill()
    )
    while progress(world).next_wave_at is None:
        siege.update(world)
        step(world)
        assert world.time < 120


def playing(registry, mode="base:crawl", **options):
    game = Playing(registry, mode, **options)
    game.mods = Mods(registry)
    return game


def test_a_resumed_crawl_is_played_to_its_end_with_the_same_rooms_and_loot(registry):
    games = playing(registry, floors=1), playing(registry, floors=1)
    for game in games:
        game.player.invulnerable = True
        game.visit("fight")
        game.until(lambda game=game: game.room.entities(api.Layer.ENEMY))
    reloaded(games[1], games[1].mods).run(7)
    assert games[1].room.locked and len(games[1].player.discovered) == 2
    for game in games:
        game.win_fight()
        game.visit("shop")
    wares = [
        [each.definition.id for each in game.room.entities(api.Layer.PICKUP)] for game in games
    ]
    assert wares[0] == wares[1] and (games[0].room.tiles == games[1].room.tiles).all()
    game.visit("exit")
    game.win_fight()
    reloaded(game, game.mods).run(7)
    game.world.emit(api.Interacted(game.player, way := game.world.objective.target))
    game.player.move_to(way.x, way.y)
    game.until(lambda: game.world.outcome == "won", 60)


def test_a_vault_goes_on_after_a_save_in_the_middle(registry):
    game = playing(registry)
    game.world.open_floor(1, [api.RoomPlan(0, 0, "puzzle", 0)])
    game.run()
    shrine = next(each for each in game.room.entities() if each.get(api.Interactive))
    game.world.emit(api.Interacted(game.player, shrine))
    for move in "wdsa":
        game.world.emit(Asked(game.player, move))
    game.run(20)
    count, status = len(game.room.entities()), game.player.data["puzzles:status"]
    reloaded(game, game.mods).run(20)
    assert (len(game.room.entities()), game.player.data["puzzles:status"]) == (count, status)
    game.world.emit(Asked(game.player, "leave"))
    game.run()
    assert not game.player.actions_only and game.world.faults.all == []


def test_a_save_outlives_rebalancing_and_the_loss_of_a_definition():
    def version(*more, **imp):
        return content(api.Enemy("imp", sprite="base:bat", **imp), *more)

    game = playing(version(api.Prop("urn", sprite="base:pot"), speed=10, touch_damage=1))
    imp = game.spawn("test:imp", 60)
    imp.touch_damage, imp.health = 7, 3
    game.spawn("test:urn", -60)
    reloaded(game, Mods(version(speed=50, touch_damage=2, components=(api.Light(),))))
    imp = game.world.entity(imp.id)
    assert (imp.speed, imp.touch_damage, imp.health, imp.light_radius) == (50, 7, 3, 64)
    assert "test:urn" not in [each.definition.id for each in game.room.entities()]


def test_a_save_names_the_plugin_that_it_lacks(registry):
    game = playing(content(api.Enemy("imp", sprite="base:bat")))
    assert "test" not in saved(game.world, game.mods).header.needs
    game.spawn("test:imp")
    with pytest.raises(Mistake, match="it needs test: install"):
        reloaded(game, Mods(registry))


COUNTER = """
    storage.format, storage.kills = storage.format or 1, storage.kills or 0
    storage.loop = storage.loop or { [1] = "\\xff", half = 0.5 }
    storage.loop.again = storage.loop
    game.enemy("imp", { sprite = "base:bat", behaviour = function(self)
      self.data.starts = (self.data.starts or 0) + 1
      self:wait(1000)
    end })
    game.on("enemy_died", function() storage.kills = storage.kills + 1 end)
    game.on("spawned", function() storage.spawns = (storage.spawns or 0) + 1 end)
    game.on("resumed", function() storage.resumed = true end)
"""
MIGRATING = """
    if (storage.format or 2) < 2 then
      storage.tally, storage.kills = { kills = storage.kills }, nil
    end
    storage.format = 2
    game.enemy("imp", { sprite = "base:bat" })
"""


def test_a_mod_has_its_storage_and_data_back_and_may_migrate_them(modded):
    game = modded(COUNTER)
    imp = game.spawn("subject:imp", 90)
    game.spawn("test:dummy").kill()
    game.run(2)
    save, spawns = saved(game.world, game.mods), game.storage()["spawns"]
    reloaded(game, game.mods, save).run(2)
    asked = f"storage.kills, storage.resumed, storage.spawns, game.entity({imp.id}).data.starts"
    assert (
        game.lua(f"@subject table.concat({{ string.format('%s %s %s %s', {asked}) }})")
        == f'"1 true {spawns} 2"'
    )
    assert (
        game.lua("@subject storage.loop.again.again == storage.loop and storage.loop[1]:byte()")
        == "255"
    )
    game.save({"subject": MIGRATING})
    reloaded(game, game.mods, save).run(2)
    assert (game.storage()["tally"], "kills" in game.storage(), game.faults) == (
        {"kills": 1},
        False,
        [],
    )


def test_lasting_data_may_be_very_deep_and_loses_only_what_is_no_data():
    root = deepest = {"odd": object(), "pair": (1, 2)}
    for _ in range(5000):
        deepest = deepest.setdefault("next", {})
    (flattening := Flattening()).place_of(root)
    copy = unflattened(flattening.tables())[0]
    assert (copy["odd"], copy["pair"]) == (None, [1, 2]) and flattening.strays == {"object"}
    for _ in range(5000):
        copy = copy["next"]
    assert copy == {}
