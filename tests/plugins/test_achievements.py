"""Each achievement is advanced by the deed that its description names, and not by a near miss."""

import re

import pytest

from support.benches import play
from support.crawls import TWO, crawl, find, use, win_fight
from torchfall import api
from torchfall.api import Layer
from torchfall_dungeon import EventChosen, FloorCleared, PlayerRevived, SecretFound, ShrineUsed
from torchfall_progress.fighting import BOSSES
from torchfall_progress.runs import CLASSES


def reached(player):
    """The short ids of those that it has advanced, and by how much."""
    ids = (each.id for each in player.game.content(api.Achievement))
    return {id[5:]: player.progress(id) for id in ids if player.progress(id)}


def end(bench, *, won):
    bench.game.storage("dungeon")["left"] = won
    for player in () if won else bench.players:
        player.kill()
    bench.until(lambda: bench.outcome)
    return reached(bench.player)


def slay(bench, thing, **data):
    foe = bench.spawn(thing, 50, 0)
    bench.step(2)
    foe.data |= data
    foe.invulnerable = False
    foe.damage(100_000, source=bench.player)
    bench.until(lambda: not foe.alive, 1)
    bench.step(2)


def beat(bench, boss=None):
    room = bench.visit("exit")
    room.data["boss"] = boss or room.data["boss"]
    room.data["waves"] = []
    win_fight(bench)
    bench.step(2)
    return reached(bench.player)


def test_there_are_sixty_and_every_unlock_can_be_had(bench):
    achievements = bench.game.content(api.Achievement)
    given = [each.unlock for each in achievements if each.unlock]
    assert len({each.name for each in achievements}) == len(achievements) == 60
    assert sorted(given) == sorted(e.id for e in bench.game.content(api.Unlock) if not e.price)


def test_a_number_in_a_description_is_the_goal(bench):
    words = {"two": 2, "three": 3, "third": 3, "four": 4, "five": 5, "sixth": 6, "ten": 10}
    for each in (each for each in bench.game.content(api.Achievement) if each.goal > 1):
        said = re.findall(r"\w+", each.description.replace(",", "").replace("twelve", "12"))
        assert each.goal in [words.get(word, word.isdigit() and int(word)) for word in said], each


def test_each_of_the_first_three_crawls_unlocks_something(make_bench, bench):
    counted = [
        bench.game.find(api.Achievement, f"base:{id}") for id in end(crawl(make_bench), won=False)
    ]
    assert {each.goal for each in counted if each.unlock} >= {1, 2, 3}
    cheapest = min(each.price for each in bench.game.content(api.Unlock) if each.price)
    assert sum(each.embers for each in counted if each.goal == 1) >= cheapest


def test_a_loss_counts_only_as_a_crawl_played(make_bench):
    played = {"first_steps", "back_for_more", "stubborn", "twenty_evenings"}
    assert set(end(crawl(make_bench), won=False)) - {"halfway_down", "no_way_back"} == played


@pytest.mark.parametrize("hero", CLASSES)
def test_a_win_counts_for_its_class(make_bench, hero):
    got = set(end(crawl(make_bench, (f"base:{hero}",)), won=True))
    assert {id for id in got if id.startswith("won_as")} == {f"won_as_{hero}"}
    assert {"the_lamp_relit", "before_the_wick_is_out"} <= got
    assert not got & {"the_hard_way", "four_torches", "dusk"}


def test_a_slow_hard_win_in_a_party(make_bench):
    bench = crawl(make_bench, TWO * 2, difficulty="Hard")
    bench.game.tick += 60 * 60 * 20
    bench.step()
    got = end(bench, won=True)
    assert {"the_hard_way", "four_torches"} <= set(got) and "before_the_wick_is_out" not in got


@pytest.mark.parametrize(("snuffed", "earned"), [(4, 1), (5, 2), (11, 2), (12, 3)])
def test_wins_under_conditions(make_bench, bench, snuffed, earned):
    ids = [each.id for each in bench.game.content(api.RunCondition)][:snuffed]
    got = end(crawl(make_bench, conditions=ids), won=True)
    assert [id in got for id in ("dusk", "nightfall", "pitch_black")] == [
        n < earned for n in range(3)
    ]


def test_those_that_need_all_of_others(bench):
    needs = {each.id: set(each.needs) for each in bench.game.content(api.Achievement)}
    bosses = [
        e.id for e in bench.game.content(api.Enemy) if "boss" in e.tags and "hidden" not in e.tags
    ]
    heroes = {each.id.replace(":", ":won_as_") for each in bench.game.content(api.HeroClass)}
    assert needs["base:every_keeper"] == {id.replace(":", ":beat_") for id in bosses}
    assert needs["base:every_calling"] == heroes


def test_depth(make_bench):
    bench = crawl(make_bench)
    for floor in range(2, 7):
        bench.game.emit(FloorCleared(leaving=False))
        bench.wait(1.1)
        got = reached(bench.player)
        assert (got["halfway_down"], got["no_way_back"]) == (min(floor, 3), floor)


@pytest.mark.parametrize("boss", [each[0] for each in BOSSES] + ["lamplighter"])
def test_a_boss_counts_for_the_whole_party(make_bench, boss):
    beat(bench := crawl(make_bench, TWO), f"base:{boss}")
    for player in bench.players:
        assert [id for id in reached(player) if id.startswith("beat")] == [f"beat_{boss}"]


def test_a_boss_unhurt_and_by_a_thread(make_bench):
    got = beat(crawl(make_bench))
    assert got["untouchable"] == got["not_a_scratch"] == 1 and "by_a_thread" not in got
    bench = crawl(make_bench)
    room = bench.visit("exit")
    bench.wait(1)
    bench.player.invulnerable = False
    bench.player.damage(1)
    bench.step(2)
    bench.player.invulnerable, bench.player.health, room.data["waves"] = True, 5, []
    win_fight(bench)
    bench.step(2)
    got = reached(bench.player)
    assert "by_a_thread" in got and not {"untouchable", "not_a_scratch"} & set(got)


def test_a_plain_fight_and_its_aim(make_bench):
    bench = crawl(make_bench)
    bench.visit("fight").data["aim_met"] = True
    win_fight(bench)
    bench.step(2)
    got = reached(bench.player)
    assert got["not_a_scratch"] == got["as_asked"] == 1 and "untouchable" not in got


def test_kills(make_bench):
    bench = crawl(make_bench, TWO)
    slay(bench, "base:skeleton")
    slay(bench, "base:skeleton", elite=True)
    slay(bench, "base:headsman")
    slay(bench, "base:mimic")
    slay(bench, "base:pot")
    shared = {"the_hunter_hunted": 1, "it_had_teeth": 1}
    own = {"grave_work": 4, "the_long_tally": 4, "uncrowned": 1, "no_pot_spared": 1}
    assert (shared | own).items() <= reached(bench.player).items()
    assert shared.items() <= (friend := reached(bench.players[1])).items()
    assert not set(own) & set(friend)


def test_what_the_crawl_tells_of(make_bench):
    bench = crawl(make_bench, TWO)
    first, second = bench.players
    for event in (
        SecretFound(bench.room),
        ShrineUsed(first, "base:war_idol"),
        EventChosen(first, "base:any", "Yes"),
        PlayerRevived(second, by=first),
    ):
        bench.game.emit(event)
    play(bench, 5, move_x=1, dash=True)
    own = {"pilgrim", "well_met", "not_today", "light_feet"}
    assert own | {"hollow_walls"} <= set(reached(first))
    assert "hollow_walls" in reached(second) and not own & set(reached(second))


def test_coins_wares_and_lamps(make_bench):
    bench = crawl(make_bench)
    bench.player.coins = 150
    bench.wait(1.1)
    for thing, price in (("base:spear", 0), ("base:bomb", 100)):
        (ware := bench.spawn(thing, 0, 30)).price = price
        bench.wait(0.6)
        use(bench, ware, bench.player)
    use(bench, bench.spawn("base:dead_lamp", 60, 0), bench.player)
    bench.wait(1.1)
    expected = {"heavy_pockets": 150, "a_regular": 1, "three_small_lights": 1}
    assert expected.items() <= reached(bench.player).items()
    assert find(bench.room, "base:dead_lamp").data["is_lit"]


def test_a_build(make_bench):
    player = (bench := crawl(make_bench)).player
    for relic in ("giants_bean", "comet_tail", "red_shoes"):
        player.give(f"base:{relic}")
    player.give("base:hawks_eye", 2)
    player.holding("base:sword").level = 4
    bench.wait(1.1)
    expected = {"magpie": 5, "a_bad_bargain": 1, "it_clicks": 1, "masterwork": 4}
    assert (expected | {"a_grand_design": 1, "one_idea": 2}).items() <= reached(player).items()


def test_reactions_alone_and_together(make_bench):
    bench = crawl(make_bench, TWO)
    first, second = bench.players
    for oiler in (first, second):
        (foe := bench.spawn("base:golem", 70, 0)).behave(None)
        foe.apply("base:oiled", source=oiler)
        foe.apply("base:burning", source=first)
        bench.step(3)
        for each in bench.room.entities(Layer.ENEMY):
            each.remove()
    assert {"shaken_and_stirred": 2, "better_together": 1}.items() <= reached(first).items()
    assert reached(second)["better_together"] == 1 and "shaken_and_stirred" not in reached(second)
