"""Who turns up, how hard it is, and what is won."""

import collections

import pytest

from support.crawls import crawl, find, gear_in
from torchfall import api
from torchfall_dungeon import difficulty, encounters, loot

THEMES = "crypt", "grotto", "forge", "spire"
HAZARDS = "base:spikes", "base:whirlpool", "base:flame_vent", "base:frost_rune"


def on_floor(make_bench, floor, **more):
    bench = crawl(make_bench, **more)
    bench.game.open_floor(floor, floor_plan=f"base:{THEMES[(floor - 1) % len(THEMES)]}")
    bench.step()
    return bench


def waves(bench, budget=20, elites=0):
    made = (encounters.compose(bench.game, budget, elites) for _ in range(60))
    return [[bench.game.find(api.Enemy, id) for id, _ in wave] for wave in made]


@pytest.mark.parametrize("floor", range(1, 5))
def test_each_floor_has_its_own_enemies_boss_tiles_music_and_hazard(make_bench, floor):
    bench, theme = on_floor(make_bench, floor), THEMES[floor - 1]
    met = {enemy.id: enemy for wave in waves(bench) for enemy in wave}
    assert len(met) >= 6 and all(theme in enemy.tags for enemy in met.values())
    assert theme in bench.game.find(api.Enemy, bench.visit("exit").data["boss"]).tags
    assert theme in bench.game.current_floor_plan.ground and theme in bench.game.rooms[0].music
    fights = [bench.visit(plan) for plan in bench.plans if plan.type == "fight"]
    placed = {each.definition.id for room in fights for each in room.entities()}
    assert HAZARDS[floor - 1] in placed


def test_a_wave_spends_its_budget_on_several_roles_with_few_in_support(make_bench):
    for wave in waves(crawl(make_bench), 15):
        roles = collections.Counter(tag for enemy in wave for tag in enemy.tags)
        assert 15 <= sum(enemy.threat for enemy in wave) < 20 and roles["support"] <= 1
        assert len(roles.keys() & encounters.ROLES) >= 2


def test_an_elite_is_crowned_tougher_and_has_a_trait(make_bench):
    bench = crawl(make_bench)
    (wave := encounters.compose(bench.game, 12, 1)).sort(key=lambda entry: entry[1])
    assert [bool(trait) for _, trait in wave[-2:]] == [False, True]
    bench.room.data["waves"] = [wave[-1:]]
    bench.until(lambda: bench.room.entities(api.Layer.ENEMY))
    bench.step(2)
    (elite,) = bench.room.entities(api.Layer.ENEMY)
    assert elite.has(wave[-1][1]) and elite.max_health == 2 * elite.definition.health
    crown = find(bench.room, "base:elite_crown")
    bench.wait(1)
    assert crown.x == elite.x and 0 < crown.y - elite.y < 2 * api.TILE
    elite.remove()
    assert not crown.alive


def hardness(bench):
    enemy = bench.spawn("base:skeleton", 80)
    bench.step()
    return (
        enemy.max_health,
        bench.player.vulnerability,
        difficulty.budget(bench.game, 2),
        difficulty.elites(bench.game),
    )


def test_each_difficulty_and_each_time_round_is_harder_in_every_way(make_bench):
    by_name = [hardness(crawl(make_bench, difficulty=name)) for name in ("easy", "", "HARD")]
    by_lap = [hardness(on_floor(make_bench, floor)) for floor in (1, 5, 9)]
    for first, second, third in (*zip(*by_name, strict=True), *zip(*by_lap, strict=True)):
        assert first < second < third
    assert len({enemy.id for wave in waves(on_floor(make_bench, 5)) for enemy in wave}) > 15
    with pytest.raises(api.Mistake, match="'brutal': choose from Easy, Normal, Hard"):
        crawl(make_bench, difficulty="brutal")


def rewards(bench, count, luck=0):
    for _ in range(count):
        loot.reward(bench.player, api.Weapon, bench.room, 60, 60, luck)
    bench.step()
    return [each.definition for each in gear_in(bench.room) if each.owner]


def test_loot_seldom_repeats_and_is_rarer_deeper_down(make_bench):
    def drawn(floor):
        return [rewards(on_floor(make_bench, floor, seed=seed), 6) for seed in range(20)]

    shallow, deep = drawn(1), drawn(4)
    assert sum(6 - len({each.id for each in run}) for run in shallow) <= 5
    rarity = [sum(each.rarity for run in runs for each in run) for runs in (shallow, deep)]
    assert rarity[0] + 20 < rarity[1]
    assert all(each.rarity > 1 for each in rewards(crawl(make_bench), 20, loot.SURE_LUCK))


def test_a_strangers_weapon_is_found(make_bench):
    class Pins:
        @api.hookimpl
        def torchfall_weapons(self):
            return [api.Weapon("pin", sprite="base:dagger", weight=1e5)]

    bench = crawl(make_bench, plugins={"test": Pins()})
    assert rewards(bench, 1)[0].id == "test:pin"


def test_a_mimic_takes_a_chests_place_and_holds_its_treasure(make_bench):
    benches = (on_floor(make_bench, 2, seed=seed) for seed in range(20))
    bench = next(each for each in benches if each.visit("chest").entities(api.Layer.ENEMY))
    assert "base:chest" not in [each.definition.id for each in bench.room.entities()]
    find(bench.room, "base:mimic").kill()
    bench.step(2)
    assert [each.definition.rarity > 1 for each in gear_in(bench.room)] == [True]


@pytest.mark.parametrize(("size", "factor"), [(1, 1.22), (2, 1.7), (4, 2.66), (6, 2.66)])
def test_each_friend_up_to_the_third_makes_deep_floors_hurt_more(make_bench, size, factor):
    bench = crawl(make_bench, ("base:knight",) * size)
    bench.game.open_floor(3)
    bench.step(2)
    assert bench.player.vulnerability == pytest.approx(factor)
