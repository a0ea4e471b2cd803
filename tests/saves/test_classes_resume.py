"""What abilities and passives have begun goes on from a save."""

import pytest

from support.claims import lost, things
from support.saves import reloaded
from support.worlds import Playing, arena_content
from torchfall.lua.mods import Mods
from torchfall.protocol.controls import Button
from torchfall_heroes import (
    alchemist,
    duelist,
    gravecaller,
    tinker,
)


@pytest.fixture(scope="module")
def playing():
    registry = arena_content()

    def start(hero):
        game = Playing(registry, "test:calm", heroes=(f"base:{hero}",))
        game.mods, game.player.row.safe_ticks = Mods(registry), 0
        return game

    return start


def resumed(game):
    return reloaded(game, game.mods)


def test_souls_mourners_and_the_haunting_outlive_a_save(playing):
    game = playing("gravecaller")
    game.spawn("test:dummy", -50).damage(5000, source=game.player)
    game.spawn("test:dummy", 70)
    game.run(buttons=Button.USE)
    game.run(40)
    resumed(game).run(buttons=Button.ABILITY)
    (foe,) = things(resumed(game), "test:dummy")
    before = foe.health
    game.until(lambda: foe.health < before, 150)
    claw = gravecaller.MOURNER_DAMAGE * (1 + gravecaller.HAUNT_GAIN)
    assert (before - foe.health) % claw == 0
    assert len(things(game, "base:hired_mourner")) == gravecaller.MOURNERS + 1


def test_a_flask_in_the_air_and_the_turn_of_brews_outlive_a_save(playing):
    game = playing("alchemist")
    for spill in ("base:venom_spill", "base:fire_spill"):
        game.run(buttons=Button.ABILITY)
        resumed(game).run(40)
        assert [each.master for each in things(game, spill)] == [game.player]
        resumed(game).run(60 * alchemist.BREW_COOLDOWN)
        assert not things(game, spill)


def test_a_guard_outlives_a_save_and_still_answers_only_once(playing):
    game = playing("duelist")
    game.spawn("test:dummy", 70)
    game.run(buttons=Button.ABILITY)
    for _ in range(2):
        (foe,) = things(resumed(game), "test:dummy")
        game.player.row.safe_ticks = 0  # which a resumed run begins with
        game.player.damage(10, source=foe)
        game.run(3)
        assert (lost(game.player), lost(foe)) == (0, 2 * duelist.RIPOSTE_DAMAGE)


def test_a_wound_dynamo_waits_for_a_foe_through_a_save(playing):
    game = playing("tinker")
    for _ in range(20):
        game.run(buttons=Button.USE)
        game.run(25)
    foe = resumed(game).spawn("test:dummy", -120)
    game.run(buttons=Button.USE)
    game.run(3)
    assert foe.has("base:shocked") and lost(foe) == tinker.DYNAMO_DAMAGE
