"""Who turns up, how hard it is, and what is won."""

import collections

import pytest

from support.crawls import crawl, find, gear_in
from support.worlds import content
from torchfall import api
from torchfall.errors import Mistake
from torchfall_dungeon import difficulty, encounters, loot

THEMES = "crypt", "grotto", "forge", "spire"


def on_floor(registry, floor, **more):
    game = crawl(registry, **more)
    game.world.open_floor(floor)
    game.run()
    return game


def waves(game, budget=20, elites=0):
    made = (encounters.compose(game.world, budget, elites) for _ in range(60))
    return [[game.world.find(api.Enemy, id) for id, _ in wave] for wave in made]


@pytest.mark.parametrize("floor", range(1, 5))
def test_each_floor_has_its_own_enemies_boss_tiles_music_and_hazard(registry, floor):
    game, theme = on_floor(registry, floor), THEMES[floor - 1]
    met = {enemy.id: enemy for wave in waves(game) for enemy in wave}
    assert len(met) == 5 and all(theme in enemy.tags for enemy in met.values())
    assert theme in registry["enemies"][game.visit("exit").data["boss"]].tags
    assert theme in game.world.current_floor_plan.ground and theme in game.world.rooms[0].music
    layout = game.world.layout
    placed = {
        p.thing
        for plan in layout.plans.values()
        if plan.type == "fight"
        for p in layout.build(plan).placements
    }
    assert ("base:spikes", "base:whirlpool", "base:flame_vent", "base:frost_rune")[
        floor - 1
    ] in placed


def test_a_wave_spends_its_budget_on_several_roles_with_few_in_support(registry):
    for wave in waves(crawl(registry), 15):
        roles = collections.Counter(tag for enemy in wave for tag in enemy.tags)
        assert 15 <= sum(enemy.threat for enemy in wave) < 20 and roles["support"] <= 1
        assert len(roles.keys() & encounters.ROLES) >= 2


def test_an_elite_is_crowned_tougher_and_has_a_trait(registry):
    game = crawl(registry)
    (wave := encounters.compose(game.world, 12, 1)).sort(key=lambda entry: entry[1])
    assert [bool(trait) for _, trait in wave[-2:]] == [False, True]
    game.room.data["waves"] = [wave[-1:]]
    game.until(lambda: game.room.entities(api.Layer.ENEMY))
    game.run(2)
    (elite,) = game.room.entities(api.Layer.ENEMY)
    assert elite.has(wave[-1][1]) and elite.max_health == 2 * elite.definition.health
    assert find(game.room, "base:elite_crown").parent is elite


def hardness(game):
    enemy = game.spawn("base:skeleton", 80)
    game.run()
    world = game.world
    return (
        enemy.max_health,
        game.player.vulnerability,
        difficulty.budget(world, 2),
        difficulty.elites(world),
    )


def test_each_difficulty_and_each_time_round_is_harder_in_every_way(registry):
    by_name = [hardness(crawl(registry, difficulty=name)) for name in ("easy", "", "HARD")]
    by_lap = [hardness(on_floor(registry, floor)) for floor in (1, 5, 9)]
    for first, second, third in (*zip(*by_name, strict=True), *zip(*by_lap, strict=True)):
        assert first < second < third
    assert len({enemy.id for wave in waves(on_floor(registry, 5)) for enemy in wave}) > 15
    with pytest.raises(Mistake, match="'brutal': choose from Easy, Normal, Hard"):
        crawl(registry, difficulty="brutal")


def rewards(game, count, luck=0):
    for _ in range(count):
        loot.reward(game.player, api.Weapon, game.room, 60, 60, luck)
    game.run()
    return [each.definition for each in gear_in(game.room) if each.owner]


def test_loot_seldom_repeats_and_is_rarer_deeper_down(registry):
    def drawn(floor):
        return [rewards(on_floor(registry, floor, seed=seed), 6) for seed in range(20)]

    shallow, deep = drawn(1), drawn(4)
    assert sum(6 - len({each.id for each in run}) for run in shallow) <= 5
    rarity = [sum(each.rarity for run in runs for each in run) for runs in (shallow, deep)]
    assert rarity[0] + 20 < rarity[1]
    assert all(each.rarity > 1 for each in rewards(crawl(registry), 20, loot.SURE_LUCK))


def test_a_strangers_weapon_is_found():
    game = crawl(content(api.Weapon("pin", sprite="base:dagger", weight=1e5)))
    assert rewards(game, 1)[0].id == "test:pin"


def test_a_mimic_takes_a_chests_place_and_holds_its_treasure(registry):
    games = (on_floor(registry, 2, seed=seed) for seed in range(20))
    game = next(each for each in games if each.visit("chest").entities(api.Layer.ENEMY))
    assert "base:chest" not in [each.definition.id for each in game.room.entities()]
    find(game.room, "base:mimic").kill()
    game.run(2)
    assert [each.definition.rarity > 1 for each in gear_in(game.room)] == [True]
