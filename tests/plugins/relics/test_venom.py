"""Each venom relic and synergy does what its card says."""

import pytest

from support.benches import brawl, finish_off, play, slash_at, tally
from support.claims import lost
from torchfall import api


def hold(arena, *names, copies=1):
    for name in names:
        arena.player.give(f"base:{name}", copies)
    return tally(arena)


def test_adder_tooth_poisons(arena):
    hold(arena, "adder_tooth", copies=1000)
    slash_at(arena, foe := arena.spawn("test:dummy", 20))
    before = foe.health
    arena.wait(1)
    assert before - foe.health == 10


def test_rusty_saw_draws_blood_at_the_fourth_hit(arena):
    hits, foe = hold(arena, "rusty_saw"), arena.spawn("test:dummy", 20)
    slash_at(arena, foe, 3)
    assert not foe.has("base:bleeding")
    slash_at(arena, foe)
    assert hits("rusty_saw", foe) == [4] and foe.has("base:bleeding")


def test_death_cap_answers_a_wound(arena):
    hits, near, far = (
        hold(arena, "death_cap"),
        arena.spawn("test:dummy", 40),
        arena.spawn("test:dummy", 90),
    )
    arena.player.damage(60)
    arena.step(3)
    assert hits("death_cap", near) == [10] and near.has("base:poisoned") and not lost(far)


@pytest.mark.parametrize("friends", [0, 1])
def test_physicians_leech_heals_the_most_hurt_but_not_from_minions(arena, friends):
    hold(arena, "physicians_leech")
    arena.player.health = 50
    patient = arena.join() if friends else arena.player
    patient.health = 20
    minion = arena.spawn("test:dummy", 60)
    minion.master = arena.spawn("test:dummy", -100)
    finish_off(arena, minion, "base:bleeding")
    finish_off(arena, arena.spawn("test:dummy", 60))
    assert patient.health == 20
    finish_off(arena, arena.spawn("test:dummy", 60), "base:bleeding")
    assert patient.health == 21


@pytest.mark.parametrize("friends", [0, 1])
def test_shark_fin_quickens_everyone(arena, friends):
    hits, foe = hold(arena, "shark_fin"), arena.spawn("test:dummy", 20)
    if friends:
        arena.join().move_to(60, 60)
    slash_at(arena, foe)
    foe.apply("base:bleeding")
    slash_at(arena, foe)
    assert hits("shark_fin", foe) == [6]
    assert all(each.stat("attack_speed") == pytest.approx(1.15) for each in arena.players)


def test_witchs_mortar_counts_ailments(arena):
    hits, foe = hold(arena, "witchs_mortar"), arena.spawn("test:dummy", 20)
    slash_at(arena, foe)
    for status in ("base:wet", "base:oiled", "base:bleeding"):
        foe.apply(status)
    slash_at(arena, foe)
    assert hits("witchs_mortar", foe) == [12]


def test_hydra_head_makes_poison_grow(arena):
    hold(arena, "hydra_head")
    foe, hits = arena.spawn("test:dummy", 20), arena.record(api.Damaged)
    slash_at(arena, foe, 14)
    pangs = [hit.amount for hit in hits if hit.status]
    assert pangs[:3] == pytest.approx([5, 5.5, 6]) and max(pangs) == pytest.approx(10)


def test_tainted_chalice_taints_and_costs_health_but_never_the_last(arena):
    hits, foe, player = hold(arena, "tainted_chalice"), arena.spawn("test:dummy", 20), arena.player
    slash_at(arena, foe)
    assert (
        hits("tainted_chalice", foe) == [8]
        and foe.has("base:poisoned")
        and foe.has("base:bleeding")
    )
    player.health = 8
    for left in (3, 1):
        player.trigger("cleared")
        arena.step()
        assert player.health == left


def test_pestilence_passes_bleeding_on(arena):
    hold(arena, "adder_tooth", "rusty_saw", "death_cap")
    foes = [arena.spawn("test:dummy", x) for x in (60, 90, -60)]
    foes[0].apply("base:bleeding")
    arena.wait(0.6)
    assert [foe.has("base:bleeding") for foe in foes] == [True, True, False]


def test_vipers_kiss_follows_a_dash(arena):
    hits, foe = hold(arena, "adder_tooth", "dagger"), arena.spawn("test:dummy", 20)
    slash_at(arena, foe)
    play(arena, 20, dash=True, move_x=-1)
    slash_at(arena, foe, 3)
    assert hits("vipers_kiss", foe) == [8] and foe.has("base:poisoned")


def test_a_thousand_copies_of_all_venom_relics(arena):
    assert brawl(arena, ["venom"]) < 200
