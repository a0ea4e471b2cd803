"""Bots do what a boss asks of a party."""

from support import arena_plugin
from support.claims import things
from torchfall.server.bot_players import BotPlayers


def test_a_bot_steps_onto_the_spot_that_covers_its_friend(make_bench):
    arena = make_bench(plugins={"test": arena_plugin}, mode="test:calm")
    foe, friend = arena.spawn("base:star_eater", 0, 0), arena.join()
    friend.move_to(arena.player.x, arena.player.y)
    arena.player.invulnerable = friend.invulnerable = True
    bots = BotPlayers(arena.game)
    arena.until(lambda: things(arena, "base:cover_spot"), 30)
    arena.until(lambda: not things(arena, "base:cover_spot"), 3)
    foe.move_to(*arena.room.centre)
    while not things(arena, "base:cover_spot"):
        arena.player.move_to(foe.x - 90, foe.y)
        friend.move_to(foe.x - 50, foe.y + 30)
        arena.step()
    arena.room.clear_shots(foe.x, foe.y, 1000)
    assert [spot.owner for spot in things(arena, "base:cover_spot")] == [friend]
    friend.is_simulated = True
    for _ in range(110):
        bots.play()
        arena.step()
    assert arena.animation(foe) == "blinded"
