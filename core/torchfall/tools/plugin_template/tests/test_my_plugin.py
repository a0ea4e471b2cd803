"""`bench` and `make_bench` come from `torchfall.testing`."""

from torchfall import api
from torchfall.testing import Input


def test_the_creature_spits_at_a_player(bench):
    hits = bench.record(api.Damaged)
    creature = bench.spawn("my_plugin:creature", dx=60)
    bench.until(lambda: hits)
    assert (hits[0].source, hits[0].target) == (creature, bench.player)


def test_the_wanderers_sling_kills(make_bench):
    bench = make_bench(hero_class="my_plugin:wanderer")
    creature = bench.spawn("my_plugin:creature", dx=60)
    creature.behave(None)
    bench.hold(bench.player, Input(use=True, aim=0))
    bench.wait(2)
    assert not creature.alive


def test_the_wanderer_rests(make_bench):
    bench = make_bench(hero_class="my_plugin:wanderer")
    bench.player.health = 50
    bench.hold(bench.player, Input(ability=True))
    bench.step()
    assert bench.player.health == 70


def test_the_moat_has_an_island_and_a_pit(make_bench):
    room = make_bench(room="my_plugin:moat").room
    x, y = room.centre
    style = room.game.current_floor_plan
    assert room.tile_at(x, y) == style.paving
    assert room.tile_at(x, y + 4 * api.TILE) == style.pit
