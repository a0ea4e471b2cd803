"""Any build of the game's relics, however large, fights without a fault and outlasts a save."""

import numpy as np
from hypothesis import example, given, settings
from hypothesis import strategies as st

from support.saves import reloaded
from support.worlds import Playing
from torchfall import api
from torchfall.lua.mods import Mods
from torchfall.protocol.controls import Button

PICKS = st.lists(
    st.tuples(st.integers(0, 9999), st.sampled_from([1, 1, 1, 2, 5, 40, 1000])), max_size=200
)
EVERYTHING = [(number, 1000) for number in range(200)]
FIGHT_TICKS, MOST_THINGS = 240, 400


def build_of(player):
    stats = {each.id: player.stat(each.id) for each in player.game.content(api.Stat)}
    return {r.id: player.count(r.id) for r in player.relics}, player.synergies, stats, player.health


@settings(max_examples=8)
@example(1, 0, EVERYTHING)
@example(2, 11, [(number, 1) for number in range(200)])
@given(st.integers(0, 9999), st.integers(0, 999), PICKS)
def test_it_has_no_fault_no_nan_no_endless_chain_and_no_stuck_room(registry, seed, weapon, picks):
    game = Playing(registry, "base:crawl", seed, heroes=("base:ranger", "base:cleric"))
    game.mods, world = Mods(registry), game.world
    relics, weapons = registry.all(api.Relic), registry.all(api.Weapon)
    for player in game.players:
        player.invulnerable = True
        player.give(weapons[weapon % len(weapons)].id)
        for number, copies in picks:
            player.give(relics[number % len(relics)].id, copies)
    room = game.visit("fight", game.players)
    for tick in range(FIGHT_TICKS):
        for enemy in room.entities(api.Layer.ENEMY) if tick == 70 else ():
            enemy.health = 50_000
        foe, player = game.player.nearest_foe(), game.player
        dx, dy = (round(foe.x - player.x), round(foe.y - player.y)) if foe else (1, 0)
        buttons = Button.HOLD | Button.ABILITY | Button.BURST * (tick % 40 == 0)
        game.run(
            players=game.players, aim_x=dx, aim_y=dy, move_x=100 * (tick % 40 == 0), buttons=buttons
        )
        assert player.room is room or player.enter(room) is None
    for table in (world.bodies.used, world.shots.table.used):
        assert all(np.isfinite(table[name]).all() for name in table.dtype.names)
    assert len(room.entities()) < MOST_THINGS
    game.win_fight()
    game.until(lambda: not (world.shots.table.count or world.hits.queued.count), 1800)
    assert not room.locked and world.faults.all == []
    before = [build_of(player) for player in game.players]
    assert [build_of(player) for player in reloaded(game, game.mods).players] == before
    game.run(30)
    assert game.world.faults.all == []
