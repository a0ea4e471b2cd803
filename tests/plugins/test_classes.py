import math

import pytest

from support.benches import dealt, finish_off, play, tally
from support.claims import lost, things
from support.crawls import crawl, win_fight
from torchfall import api
from torchfall.testing import Input
from torchfall_heroes import (
    alchemist,
    cleric,
    duelist,
    gravecaller,
    knight,
    pyromancer,
    ranger,
    tinker,
)

OPEN = ["knight", "ranger", "pyromancer", "cleric", "tinker"]
EARNED = ["gravecaller", "alchemist", "duelist"]
each_hero = pytest.mark.parametrize("hero", OPEN + EARNED)


def use_ability(make_arena, hero, ticks=20):
    """With a friend beside, who is hurt and has no energy, and a foe ahead."""
    arena = make_arena(heroes=(f"base:{hero}", "base:knight"))
    friend, foe = arena.players[1], arena.spawn("test:dummy", 30)
    friend.move_to(arena.player.x, arena.player.y + 20)
    friend.health, friend.energy = 50, 0
    arena.spawn("test:dummy", 0, -70).shoot("base:orb", 0)
    hits = arena.record(api.Damaged)
    play(arena, ability=True, reach=30)
    arena.step(ticks)
    return arena, friend, foe, hits


@each_hero
def test_every_ability_hurts_foes_on_its_users_account(make_arena, hero):
    arena, _, foe, hits = use_ability(make_arena, hero, 40)
    own = [hit.amount for hit in hits if hit.target is foe and hit.source is arena.player]
    assert sum(own) == pytest.approx(lost(foe)) and lost(foe) > 0


@each_hero
def test_every_ability_cools_down(make_arena, hero):
    def works():
        uses = arena.record(api.AbilityUsed)
        play(arena, ability=True)
        return bool(uses)

    arena = make_arena(hero_class=hero)
    assert works()
    arena.wait(arena.player.definition.ability.cooldown - 0.5)
    assert not works()
    arena.wait(0.5)
    assert works()


def test_each_class_has_its_own_weapon_and_passive_and_three_are_earned(bench):
    heroes = bench.game.content(api.HeroClass)
    assert len({hero.weapons[0] for hero in heroes}) == len(OPEN + EARNED)
    assert len({hero.passive for hero in heroes} - {""}) == len(OPEN + EARNED)
    locks = {hero.id: hero.unlock for hero in heroes if hero.unlock}
    assert locks == {f"base:{hero}": f"base:{hero}_class" for hero in EARNED}
    assert {bench.game.find(api.Unlock, unlock).price for unlock in locks.values()} == {0}


def test_what_each_class_does_for_the_party(make_arena):
    assert not use_ability(make_arena, "knight")[0].shots()
    assert use_ability(make_arena, "pyromancer")[2].has("base:burning")
    assert use_ability(make_arena, "tinker", 62)[1].energy > 14
    arena, friend, foe, _ = use_ability(make_arena, "ranger", 30)
    before = foe.health
    foe.damage(10, source=friend)
    arena.step()
    assert before - foe.health == pytest.approx(13)


def test_a_sanctuary_heals_only_in_a_fight(make_arena):
    arena, friend, *_ = use_ability(make_arena, "cleric", 35)
    assert (health := friend.health) > 50
    for enemy in arena.room.entities(api.Layer.ENEMY):
        enemy.remove()
    arena.step(120)
    assert friend.health == health and things(arena, "base:sanctuary")


def test_a_knights_whirl_grows_with_health_and_sets_off_relics_of_being_hurt(arena):
    foe, hits = arena.spawn("test:dummy", 30), tally(arena)
    arena.player.give("base:bramble_knot")
    arena.player.max_health = 180
    play(arena, ability=True)
    arena.step(3)
    assert hits("knight", foe) == [180 / knight.HEALTH_PER_DAMAGE]
    assert len(hits("bramble_knot", foe)) == 1 and arena.player.health == knight.HEALTH


def test_a_ranger_gains_from_afar_for_each_kind_of_trait(make_arena):
    arena = make_arena(hero_class="ranger")
    near, far = arena.spawn("test:dummy", 70), arena.spawn("test:dummy", -90)
    assert dealt(arena, far) == pytest.approx(10 * (1 + ranger.GAIN_PER_TRAIT))
    arena.player.give("base:hungry_compass", 3)
    arena.player.give("base:splinter_glass")
    assert dealt(arena, far) == pytest.approx(10 * (1 + 3 * ranger.GAIN_PER_TRAIT))
    assert dealt(arena, near) == pytest.approx(10)


def test_a_pyromancers_energy_feeds_fire_and_burns_give_it_back(make_arena):
    arena = make_arena(heroes=("base:pyromancer",) * 2)
    (player, idle), foe = arena.players, arena.spawn("test:dummy", 60)
    player.energy = 20 * pyromancer.ENERGY_PER_PERCENT
    assert [dealt(arena, foe, "fire"), dealt(arena, foe)] == pytest.approx([12, 10])
    player.energy = idle.energy = 0
    assert dealt(arena, foe, "fire") == pytest.approx(10)
    foe.apply("base:burning", source=player)
    arena.wait(2.2)
    assert player.energy - idle.energy == pytest.approx(2 * pyromancer.ENERGY_PER_BURN)


def test_a_cleric_deals_more_while_healthy(make_arena):
    arena = make_arena(hero_class="cleric")
    foe, line = arena.spawn("test:dummy", 60), cleric.ZEAL_ABOVE * arena.player.max_health
    arena.player.take_away("base:whetstone")
    arena.player.health = line + 1
    assert dealt(arena, foe) == pytest.approx(10 * (1 + cleric.ZEAL_GAIN))
    arena.player.health = line - 1
    assert dealt(arena, foe) == pytest.approx(10)


def test_a_fight_won_has_a_cleric_heal_all_there_by_team_relics(make_bench):
    bench = crawl(make_bench, ("base:cleric", "base:knight"))
    for relic in ("rally_standard", "signal_beacon", "hawks_eye"):
        bench.player.give(f"base:{relic}")
    for player in bench.players:
        player.health = 50
        bench.visit(next(plan for plan in bench.plans if plan.type == "fight"), player)
    win_fight(bench)
    bench.step(2)
    healed = 50 + cleric.GRACE_HEALTH + 2 * cleric.GRACE_PER_RELIC
    assert [player.health for player in bench.players] == [healed] * 2


def test_a_tinkers_spent_energy_shocks_and_sets_off_relics_of_abilities(make_arena):
    arena = make_arena(hero_class="tinker")
    arena.player.give("base:snapdragon_seed")
    foe, hits, uses = arena.spawn("test:dummy", 60), tally(arena), arena.record(api.Used)
    arena.hold(arena.player, Input(use=True))
    arena.until(lambda: hits("tinker", foe), 15)
    assert len(uses) == math.ceil(tinker.DYNAMO_ENERGY / arena.player.held.energy)
    assert hits("tinker", foe) == [tinker.DYNAMO_DAMAGE] and foe.has("base:shocked")
    assert len(things(arena, "base:snapdragon")) == 1


def test_a_wake_calls_a_mourner_more_for_each_kill_and_they_go_in_time(make_arena):
    arena = make_arena(hero_class="gravecaller")
    for kills, more in ((1, 1), (0, 0), (9, gravecaller.MOST_SOULS)):
        for _ in range(kills):
            finish_off(arena, arena.spawn("test:dummy", 60))
        play(arena, ability=True)
        arena.wait(gravecaller.MOURNER_SECONDS - 0.5)
        assert len(things(arena, "base:hired_mourner")) == gravecaller.MOURNERS + more
        arena.wait(1)
        assert not things(arena, "base:hired_mourner")
        arena.wait(gravecaller.WAKE_COOLDOWN - gravecaller.MOURNER_SECONDS)


def test_mourners_go_for_the_foe_that_was_hit_last(make_arena):
    arena = make_arena(hero_class="gravecaller")
    near, far = arena.spawn("test:dummy", -40), arena.spawn("test:dummy", 90)
    for aim in (180, 0):
        play(arena, use=True, aim=aim)
        arena.wait(0.7)
    assert far.has("base:haunted") and not near.has("base:haunted")
    hits = tally(arena)
    play(arena, ability=True)
    arena.wait(2.5)
    claw = gravecaller.MOURNER_DAMAGE * (1 + gravecaller.HAUNT_GAIN)
    assert set(hits("gravecaller", far)) == {claw} and not hits("gravecaller", near)


@pytest.mark.parametrize("relic", ["wolf_whistle", "owl_quill", "dragon_egg", "snapdragon_seed"])
def test_the_summons_of_relics_deal_more_to_the_haunted_and_weapons_do_not(make_arena, relic):
    def first_hit(*statuses):
        arena = make_arena(hero_class="gravecaller")
        foe, hits = arena.spawn("test:dummy", 50), arena.record(api.Damaged)
        for status in statuses:
            foe.apply(status)
        arena.player.give(f"base:{relic}")
        arena.player.trigger("ability")
        amount = arena.until(lambda: hits, 3)[0].amount
        play(arena, use=True)
        return amount, arena.until(lambda: [h for h in hits if h.damage_type == "frost"], 3)[
            0
        ].amount

    summon, weapon = first_hit()
    gained = summon * (1 + gravecaller.HAUNT_GAIN)
    assert first_hit("base:haunted") == pytest.approx((gained, weapon))


def test_brews_land_at_the_aim_in_turn_and_react(make_arena):
    arena = make_arena(hero_class="alchemist")
    foe, aside = arena.spawn("test:dummy", 100), arena.spawn("test:dummy", 40)
    reactions, hits = arena.record(api.Reacted), arena.record(api.Damaged)
    for name, damage_type in (("venom", "poison"), ("fire", "fire"), ("frost", "frost")):
        assert f"Next: {name}" in arena.hud(arena.player, "vitals")
        hits.clear()
        play(arena, ability=True, reach=100)
        arena.wait(alchemist.BREW_COOLDOWN)
        pooled = {
            hit.damage_type
            for hit in hits
            if hit.amount == alchemist.POOL_DAMAGE and not hit.status
        }
        assert damage_type in pooled
    assert len({each.reaction for each in reactions}) == 2 and lost(foe) and not lost(aside)
    assert "Next: venom" in arena.hud(arena.player, "vitals")


def test_an_alchemists_reactions_pay_a_few_coins_a_room_even_with_a_friend(make_arena):
    arena = make_arena(heroes=("base:alchemist", "base:knight"))
    player, friend = arena.players

    def coins_after(first, second):
        foe = arena.spawn("test:dummy", 90)
        foe.apply("base:burning", source=first)
        foe.apply("base:chilled", source=second)
        arena.step(2)
        return player.coins

    assert [coins_after(friend, friend), coins_after(player, friend)] == [0, 1]
    assert max(coins_after(player, player) for _ in range(9)) == alchemist.COINS_A_ROOM
    assert friend.coins == 0


def test_an_alchemists_coins_strengthen_ailments_alone(make_arena):
    arena = make_arena(hero_class="alchemist")
    foe, hits = arena.spawn("test:dummy", 90), arena.record(api.Damaged)
    foe.apply("base:poisoned", source=arena.player)
    for coins in (0, 20 * alchemist.COINS_PER_PERCENT, 9999):
        arena.player.coins = coins
        arena.step(30)
    most = 5 * (1 + alchemist.MOST_PERCENT / 100)
    assert [hit.amount for hit in hits] == pytest.approx([5, 6, most])
    assert dealt(arena, foe) == pytest.approx(10)


def test_a_riposte_parries_all_for_a_moment_and_answers_the_first(make_arena):
    arena = make_arena(hero_class="duelist")
    player = arena.player
    near, archer = arena.spawn("test:dummy", -60), arena.spawn("test:dummy", 120)
    player.give("base:metronome")
    play(arena, ability=True)
    for striker in (archer, near):
        player.damage(10, source=striker)
        arena.step(3)
    answer = duelist.RIPOSTE_DAMAGE * player.stat("crit_damage")
    assert lost(archer) == pytest.approx(answer) and answer > 2 * duelist.RIPOSTE_DAMAGE
    assert not lost(near) and not lost(player) and player.has("base:tempo")
    arena.wait(duelist.GUARD_SECONDS)
    player.damage(10, source=near)
    arena.step()
    assert lost(player) == 10


def test_a_duelists_dash_brings_crits_and_crits_set_off_relics_of_dashing(make_arena):
    arena = make_arena(hero_class="duelist")
    player = arena.player
    play(arena, dash=True, move_x=-1)
    assert player.stat("crit_chance") == pytest.approx(duelist.TEMPO_CHANCE)
    arena.wait(duelist.TEMPO_SECONDS + 0.1)
    assert player.stat("crit_chance") == 0
    player.give("base:cinder_soles")
    foe, spawned = arena.spawn("test:dummy", 30), arena.record(api.Spawned)

    def fires_after_a_thrust():
        foe.move_to(player.x + 25, player.y)
        play(arena, use=True)
        arena.step(24)
        return sum(each.entity.master is player for each in spawned)

    assert fires_after_a_thrust() == 0 and lost(foe)
    player.give("base:hawks_eye", 100)
    fires = fires_after_a_thrust()
    assert [fires_after_a_thrust() for _ in range(3)] == [fires, fires, 2 * fires] and fires
