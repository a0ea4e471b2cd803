"""Offers and anvils: each player's own, which wait in the room and hold up nobody."""

import collections

import pytest

from support.benches import play
from torchfall.api import Layer, Relic, Weapon
from torchfall_dungeon import anvils, offers


def own(bench, player, thing="base:relic_offer"):
    props = (each for room in bench.game.rooms for each in room.entities(Layer.PROP))
    return [each for each in props if each.definition.id == thing and each.owner is player]


def look_at(bench, prop, player):
    player.enter(prop.room, prop.x, prop.y)
    bench.step(2)
    play(bench, 2, player, interact=True)
    return bench.options(player)


def pick(bench, player, option):
    bench.pick(player, option)
    bench.step(2)


@pytest.fixture
def pair(make_bench):
    bench = make_bench(players=2)
    offers.make(bench.room, bench.player.x + 60, bench.player.y)
    return bench


def test_each_player_has_three_of_their_own_which_wait_until_taken(pair):
    first, second = pair.players
    *cards, _, _ = options = look_at(pair, *own(pair, first), first)
    assert len(set(cards)) == 3 and look_at(pair, *own(pair, second), second) != options
    pair.wait(30)
    assert look_at(pair, *own(pair, first), first) == options and not pair.game.paused
    pick(pair, first, cards[1])
    assert [each.id for each in first.relics] == [cards[1]] and second.relics == []
    assert (len(own(pair, first)), len(own(pair, second))) == (0, 1)


def test_it_is_rerolled_for_ever_more_coins_or_left_for_health(pair):
    player = pair.player
    player.coins, player.health = 10, 50
    before = look_at(pair, *own(pair, player), player)
    pick(pair, player, "Reroll for 8")
    after = pair.options(player)
    assert player.coins == 2 and set(after[:3]).isdisjoint(before)
    pick(pair, player, "Reroll for 14")
    assert (player.coins, pair.options(player)) == (2, after)
    pick(pair, player, after[-1])
    assert (player.health, player.relics, own(pair, player)) == (70, [], [])


def test_it_leans_to_the_families_that_are_held(make_bench):
    def fiery_cards(held):
        bench, tags = make_bench(), collections.Counter()
        for relic in bench.game.content(Relic, "fire")[:held]:
            bench.player.give(relic.id)
        for _ in range(80):
            offers.make(bench.room, bench.player.x, bench.player.y)
            *cards, _, leave = look_at(bench, *own(bench, bench.player), bench.player)
            tags.update(tag for id in cards for tag in bench.game.find(Relic, id).tags)
            pick(bench, bench.player, leave)
        return tags["fire"]

    assert fiery_cards(4) > 1.8 * fiery_cards(0)


def test_one_who_joins_late_or_leaves_some_behind_is_offered_what_they_missed(pair):
    first, second = pair.players
    offers.make(pair.room, first.x - 60, first.y)
    pick(pair, first, look_at(pair, own(pair, first)[0], first)[0])
    pair.leave(second)
    offers.make(pair.room, first.x, first.y + 40)
    pair.game.open_floor(2)
    late = pair.join()
    pair.rejoin(second)
    pair.step(2)
    for player in pair.players:
        look_at(pair, *own(pair, player), player)
        while options := pair.options(player):
            pick(pair, player, options[0])
    assert [sum(p.count(r.id) for r in p.relics) for p in (first, second, late)] == [3, 3, 3]


def test_an_anvil_raises_the_weapon_in_hand_once_with_one_of_two_branches(bench):
    player = bench.player
    anvils.make(bench.room, player.x + 60, player.y)
    (anvil,) = own(bench, player, "base:smiths_anvil")
    _, branch = look_at(bench, anvil, player)
    pick(bench, player, branch)
    sword = player.holding("base:sword")
    assert (sword.level, sword.branches) == (2, (branch,)) and look_at(bench, anvil, player) == []


def test_a_boss_pays_a_rare_relic_an_anvil_and_a_rare_weapon_of_its_floors_level(make_bench):
    bench = make_bench(mode="crawl")
    bench.player.invulnerable = True
    bench.game.open_floor(2)
    room = bench.visit("exit")
    while not own(bench, bench.player):
        for enemy in room.entities(Layer.ENEMY):
            enemy.kill()
        bench.step()
    bench.wait(1)
    (weapon,) = (e for e in room.entities(Layer.PICKUP) if isinstance(e.definition, Weapon))
    look_at(bench, weapon, bench.player)
    assert weapon.definition.rarity > 1 and bench.player.holding(weapon.definition.id).level == 2
    cards = look_at(bench, *own(bench, bench.player), bench.player)[:3]
    assert all(bench.game.find(Relic, id).rarity > 1 for id in cards)
    assert own(bench, bench.player, "base:smiths_anvil")
