"""Every trait changes what every weapon does, alone and beside any other, or its card says not."""

import itertools

import pytest

from support.worlds import Playing, arena_content
from torchfall import api
from torchfall.api.stats import CORE_STATS
from torchfall.content.plugins import load_content
from torchfall.handles.cards import offer_card
from torchfall.protocol.controls import Button

TRAITS = [stat.id for stat in CORE_STATS if "trait" in stat.tags]
WEAPONS = list(load_content()["weapons"])
CROWD = (18, 0), (34, 0), (52, 3), (44, 26), (80, -2), (120, 30), (-30, 4), (0, -30), (150, 0)


@pytest.fixture(scope="module")
def registry():
    relics = (api.Relic(t, sprite="base:pot", stats={t: api.Bonus(add=1)}) for t in TRAITS)
    return arena_content(*relics)


def armed(registry, weapon, traits):
    game = Playing(registry, "test:calm")
    game.player.take_away("base:sword")
    game.player.invulnerable = True
    for id in (weapon, *(f"test:{each}" for each in traits)):
        game.player.give(id)
    return game


def outcome(registry, weapon, *traits):
    """Of an attack into a crowd and one at a wall: each hit, each shot's way, and the foes."""
    game, ways = armed(registry, weapon, traits), []
    hits, player, table = game.record(api.Damaged), game.player, game.world.shots.table
    foes = [game.spawn("test:dummy", *place) for place in CROWD]
    for place in ((player.x, player.y), (game.room.width - 70, 70)):
        player.move_to(*place)
        player.energy, foes = 60, [*foes, game.spawn("test:dummy", -24, 22)]
        game.run(1 + round(60 * registry["weapons"][weapon].charge), aim_x=60, buttons=Button.HOLD)
        for _ in range(25):
            game.run(3, aim_x=60)
            ways.append(table.used[["x", "y", "radius", "damage"]].tolist())
    assert game.world.faults.all == []
    return [(hit.target.id, hit.amount) for hit in hits], ways, [(foe.x, foe.y) for foe in foes]


def is_said_not_to_apply(registry, weapon, trait):
    card = offer_card(armed(registry, weapon, ()).player, registry["relics"][f"test:{trait}"])
    return any("does nothing for your" in line.text for line in card.lines)


def test_there_are_twelve():
    assert len(TRAITS) == 12


@pytest.mark.parametrize("weapon", WEAPONS)
def test_each_trait_changes_what_a_weapon_does_or_its_card_says_not(registry, weapon):
    plain = outcome(registry, weapon)
    idle = [trait for trait in TRAITS if outcome(registry, weapon, trait) == plain]
    assert [trait for trait in idle if not is_said_not_to_apply(registry, weapon, trait)] == []


@pytest.mark.parametrize("weapon", ["base:bow", "base:sword", "base:sun_lens"])
def test_each_of_a_pair_adds_to_the_other(registry, weapon):
    alone = {trait: outcome(registry, weapon, trait) for trait in TRAITS}
    pairs = itertools.combinations(TRAITS, 2)
    assert [p for p in pairs if outcome(registry, weapon, *p) in (alone[p[0]], alone[p[1]])] == []


TRIDENT = """
game.item("trident", {
  sprite = "base:spear",
  stats = { count = { add = 2 }, seek = { add = 3 } },
})
"""


@pytest.mark.parametrize(
    ("weapon", "ticks", "share"), [("longbow", 40, 1), ("longbow", 1, 0.288), ("sword", 1, 0.25)]
)
def test_a_short_mod_has_every_weapon_fire_three_homing_shots(modded, weapon, ticks, share):
    game = modded(TRIDENT)
    game.player.take_away("base:sword")
    for id in (f"base:{weapon}", "subject:trident"):
        game.player.give(id)
    dummy, hits = game.spawn("test:dummy", 85, 24), game.record(api.Damaged)
    game.run(ticks, buttons=Button.HOLD)
    game.run(2)
    assert game.world.shots.table.count == 3
    game.run(40)
    full = game.player.held.damage
    assert len(hits) >= 2 and {hit.target for hit in hits} == {dummy}
    assert hits[0].amount == pytest.approx(full * share, rel=0.02)
