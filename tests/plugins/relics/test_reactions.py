"""Each reaction does what the codex says, and double when two players bring one status each."""

import pytest

from support.benches import brawl, dealt, play
from support.claims import lost, things
from torchfall import api

REACTIONS = {
    "conduction": ("wet", "shocked", 14),
    "thermal_shock": ("burning", "chilled", 36),
    "flash_freeze": ("wet", "chilled", 8 * 1.25),
    "conflagration": ("oiled", "burning", 6 * 2),
    "miasma": ("poisoned", "burning", 10),
    "scalding_steam": ("wet", "burning", 8),
    "overload": ("shocked", "burning", 18),
    "sepsis": ("bleeding", "poisoned", 6),
    "cold_magnet": ("chilled", "shocked", 6),
}


def react(arena, name, foe, second=None):
    one, other, _ = REACTIONS[name]
    foe.apply(f"base:{one}", source=arena.player)
    foe.apply(f"base:{other}", source=second or arena.player)
    arena.step(3)


@pytest.fixture
def crowd(arena):
    """A foe, one near it, and one far from it."""
    return [arena.spawn("test:dummy", x) for x in (60, 86, -60)]


@pytest.mark.parametrize("name", REACTIONS)
def test_a_reaction_deals_double_from_two_players(arena, name):
    alone, shared = arena.spawn("test:dummy", -100), arena.spawn("test:dummy", 100)
    react(arena, name, alone)
    react(arena, name, shared, arena.join())
    damage = REACTIONS[name][2]
    assert (lost(alone), lost(shared)) == (damage, 2 * damage)


def test_conduction_arcs_to_all_near(arena, crowd):
    react(arena, "conduction", crowd[0])
    assert [*map(lost, crowd)] == [14, 14, 0] and not crowd[0].has("base:wet")


def test_thermal_shock_comes_of_two_players_weapons(arena):
    friend, foe, seen = arena.join(), arena.spawn("test:dummy", 60), arena.record(api.Reacted)
    friend.move_to(foe.x - 40, foe.y)
    for player, weapon in ((friend, "base:frost_wand"), (arena.player, "base:fire_staff")):
        player.give(weapon)
        play(arena, 20, player, use=True, slot=2)
    arena.wait(0.5)
    assert (seen[0].reaction, seen[0].partner) == ("base:thermal_shock", friend) and lost(foe) > 72


def test_flash_freeze_holds_a_foe_for_a_while(arena, crowd):
    react(arena, "flash_freeze", foe := crowd[0])
    assert foe.has("base:frozen_solid") and dealt(arena, foe) == 12.5
    arena.wait(2)
    assert not foe.has("base:frozen_solid")


def test_conflagration_lights_all_near_and_keeps_the_oil(arena, crowd):
    react(arena, "conflagration", crowd[0])
    assert [foe.has("base:burning") for foe in crowd] == [True, True, False]
    assert dealt(arena, crowd[0], "fire") == 20


def test_miasma_leaves_a_cloud(arena, crowd):
    react(arena, "miasma", crowd[0])
    arena.wait(0.6)
    assert [foe.has("base:poisoned") for foe in crowd] == [True, True, False]
    arena.wait(3)
    assert not things(arena, "base:miasma_cloud")


def test_scalding_steam_dazes_and_swallows_shots(arena, crowd):
    crowd[0].shoot("base:orb", 90, speed=1)
    assert arena.shots()
    react(arena, "scalding_steam", crowd[0])
    assert [foe.has("base:dazed") for foe in crowd] == [True, True, False] and not arena.shots()


@pytest.mark.parametrize(
    ("name", "status"), [("flash_freeze", "frozen_solid"), ("scalding_steam", "dazed")]
)
def test_no_reaction_holds_a_boss(arena, name, status):
    react(arena, name, boss := arena.spawn("base:sexton", 100))
    assert not boss.has(f"base:{status}")


def test_overload_hurls_foes_away(arena, crowd):
    react(arena, "overload", crowd[0])
    arena.wait(0.4)
    assert crowd[0].distance_to(crowd[1]) > 50 and lost(crowd[1]) == 18


@pytest.mark.parametrize(("health", "extra"), [(900, 20), (300, 40)])
def test_sepsis_feeds_on_lost_health(arena, crowd, health, extra):
    (foe := crowd[0]).health = health
    react(arena, "sepsis", foe)
    assert (
        foe.health == health - 6 - extra and foe.has("base:bleeding") and foe.has("base:poisoned")
    )


def test_cold_magnet_gathers_and_marks(arena):
    foe, other = arena.spawn("test:dummy", 60), arena.spawn("test:dummy", 110)
    react(arena, "cold_magnet", foe)
    arena.wait(0.4)
    assert foe.distance_to(other) < 32 and dealt(arena, other) == pytest.approx(13)


def test_magnum_opus_leaves_a_new_element(arena, crowd):
    for relic in ("cinder_soles", "bone_skates", "rain_drum", "death_cap"):
        arena.player.give(f"base:{relic}")
    arena.step()
    assert "base:magnum_opus" in [each.id for each in arena.player.synergies]
    react(arena, "thermal_shock", foe := crowd[0])
    elements = "burning", "chilled", "wet", "shocked", "poisoned", "bleeding"
    assert sum(foe.has(f"base:{each}") for each in elements) == 1


@pytest.mark.parametrize("copies", [1, 1000])
def test_all_four_elements_at_once(arena, copies):
    seen = arena.record(api.Reacted)
    assert brawl(arena, ["fire", "frost", "storm", "venom"], copies) < 300 and seen


def test_each_ailment_has_words_and_a_mark_of_its_own(arena):
    names = {name for one, other, _ in REACTIONS.values() for name in (one, other)} | {"dazed"}
    statuses = [arena.game.find(api.StatusEffect, f"base:{name}") for name in names]
    assert all(each.description for each in statuses)
    assert len({arena.game.find(api.Prop, each.prop).sprite for each in statuses}) == len(names)
