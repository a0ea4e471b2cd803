import pytest

from support.benches import play, seconds_until
from support.crawls import TWO, crawl, find, gear_in, open_stairs, use, win_fight
from torchfall import api
from torchfall.api import Layer
from torchfall.testing import Input


def test_a_fight_shuts_the_doors_until_it_is_won_and_offers_relics(make_bench):
    bench = crawl(make_bench)
    room = bench.visit("fight")
    out_x, out_y = room.doors[0].side.step
    play(bench, 120, move_x=out_x, move_y=out_y)
    assert bench.room is room and room.locked and room.entities(Layer.ENEMY)
    win_fight(bench)
    bench.step(2)
    assert "base:relic_offer" in [each.definition.id for each in room.entities(Layer.PROP)]
    bench.player.move_to(*room.doors[0].point(1))
    bench.hold(bench.player, Input(move_x=out_x, move_y=out_y))
    bench.until(lambda: bench.room is not room, 2)


def test_a_player_in_the_doorway_as_a_fight_starts_ends_up_inside(make_bench):
    bench = crawl(make_bench, TWO)
    room, late = bench.visit("fight"), bench.players[1]
    late.enter(room, *room.doors[0].point(0))
    bench.until(lambda: room.locked)
    assert (
        late.room is room and (late.x // 16 * 16 + 8, late.y // 16 * 16 + 8) in room.open_points()
    )


def test_shut_doors_let_a_teammate_in(make_bench):
    bench = crawl(make_bench, TWO)
    late, start = bench.players[1], bench.room
    door = next(door for door in start.doors if door.leads_to == "fight")
    x, y = door.side.step
    beyond = start.plan.x + x, start.plan.y + y
    room = bench.visit(next(plan for plan in bench.plans if (plan.x, plan.y) == beyond))
    bench.until(lambda: room.locked)
    late.move_to(*door.point(1))
    bench.hold(late, Input(move_x=x, move_y=y))
    bench.until(lambda: late.room is room, 2)


def test_the_doors_open_when_everyone_inside_is_dead(make_bench):
    bench = crawl(make_bench, TWO)
    room = bench.visit("fight")
    bench.until(lambda: room.entities(Layer.ENEMY))
    bench.player.kill()
    bench.step(12)
    assert not room.locked and bench.outcome is None
    bench.visit("fight", bench.players[1])
    bench.until(lambda: room.locked, 0.2)


def test_an_unkillable_enemy_does_not_keep_the_doors_shut(make_bench):
    bench = crawl(make_bench)
    room = bench.visit("fight")
    bench.game.on(api.Spawned, lambda event: setattr(event.entity, "invulnerable", True))
    bench.until(lambda: room.entities(Layer.ENEMY))
    bench.hold(bench.player, Input(use=True))
    assert seconds_until(bench, lambda: not room.locked) > 40


def cell_at(x, y):
    return int(x // api.TILE), int(y // api.TILE)


@pytest.mark.parametrize("seed", range(4))
def test_every_enemy_is_summoned_where_a_player_can_walk(make_bench, seed):
    bench = make_bench(mode="crawl", seed=seed, heroes=TWO * 3)
    spawned = []
    bench.game.on(
        api.Spawned, lambda event: spawned.append((event.entity, event.entity.x, event.entity.y))
    )
    room = bench.visit("fight")
    open_cells = {cell_at(*point) for point in room.open_points()}
    walkable = api.reachable(cell_at(bench.player.x, bench.player.y), open_cells)
    bench.until(lambda: room.entities(Layer.ENEMY))
    places = {cell_at(x, y) for entity, x, y in spawned if entity.layer == Layer.ENEMY}
    assert places and places <= walkable


def test_enemies_scale_with_the_party(make_bench):
    def total_health(heroes):
        bench = crawl(make_bench, heroes)
        room = bench.visit("exit")
        bench.until(lambda: room.entities(Layer.ENEMY))
        return sum(enemy.max_health for enemy in room.entities(Layer.ENEMY))

    assert total_health(TWO * 2) > 2 * total_health(TWO[:1])


def test_a_strangers_enemy_turns_up_in_fights(make_bench):
    class Imps:
        @api.hookimpl
        def torchfall_enemies(self):
            return [api.Enemy("imp", sprite="base:bat", weight=1e5)]

    bench = crawl(make_bench, plugins={"test": Imps()})
    room = bench.visit("fight")
    bench.until(lambda: room.entities(Layer.ENEMY))
    assert {enemy.definition.id for enemy in room.entities(Layer.ENEMY)} == {"test:imp"}


def test_a_chest_gives_each_player_a_weapon_that_only_they_can_take(make_bench):
    bench = crawl(make_bench, TWO)
    chest = find(bench.visit("chest"), "base:chest")
    for _ in range(2):
        use(bench, chest, bench.player)
    bench.step(120)
    rewards = gear_in(chest.room)
    assert len(rewards) + bool(bench.player.slots[1]) == 2
    theirs = next(reward for reward in rewards if reward.owner is bench.players[1])
    use(bench, theirs, bench.player)
    assert theirs.alive
    use(bench, theirs, bench.players[1])
    assert not theirs.alive


def test_a_shop_sells_a_weapon_items_and_health(make_bench):
    bench = crawl(make_bench)
    wares = [each for each in bench.visit("shop").entities(Layer.PICKUP) if each.price]
    assert [type(ware.definition) for ware in wares] == [api.Weapon, api.Item, api.Item, api.Prop]
    bench.player.coins, bench.player.health = 100, 50
    use(bench, wares[-1], bench.player)
    assert (bench.player.coins, bench.player.health) == (92, 65)


def test_the_stairs_lead_on_and_the_way_out_wins(make_bench):
    bench = crawl(make_bench, floors=2)
    use(bench, open_stairs(bench), bench.player)
    assert (bench.game.floor, bench.room.plan.type, bench.outcome) == (2, "start", None)
    assert list(bench.game.rooms) == [bench.room]
    use(bench, find(open_stairs(bench).room, "base:way_out"), bench.player)
    assert (bench.outcome, bench.game.floors_cleared) == ("won", 2)


def test_past_the_last_floor_play_goes_on_and_falling_there_is_still_a_win(make_bench):
    bench = crawl(make_bench, floors=1)
    use(bench, open_stairs(bench), bench.player)
    assert (bench.game.floor, bench.outcome) == (2, None)
    bench.player.kill()
    bench.step()
    assert (bench.outcome, bench.game.floors_cleared) == ("won", 1)


def test_a_countdown_takes_an_idle_player_along_and_the_dead_return(make_bench):
    bench = crawl(make_bench, TWO * 2)
    bench.players[3].kill()
    stairs = open_stairs(bench)
    use(bench, stairs, bench.player)
    assert bench.game.objective.deadline is None
    use(bench, stairs, bench.players[1])
    assert seconds_until(bench, lambda: bench.game.floor == 2) == pytest.approx(30, abs=1 / 3)
    bench.step(2)
    assert all(player.alive and player.room is bench.room for player in bench.players)


def test_the_last_player_and_the_boss_dying_together_is_one_loss(make_bench):
    bench = make_bench(mode="crawl", floors=1)
    room, endings = bench.visit("exit"), bench.record(api.RunEnded)
    bench.until(lambda: room.entities(Layer.ENEMY))
    for doomed in (bench.player, *room.entities(Layer.ENEMY)):
        doomed.damage(10_000)
    bench.step(60)
    assert endings == [api.RunEnded(False)] and not room.locked


def test_a_party_split_between_the_two_ways_follows_the_first_and_waits_for_no_idler(make_bench):
    bench = crawl(make_bench, (*TWO, "base:cleric"), floors=1)
    stairs = open_stairs(bench)
    use(bench, stairs, bench.player)
    use(bench, find(stairs.room, "base:way_out"), bench.players[1])
    assert seconds_until(bench, lambda: bench.game.floor == 2) == pytest.approx(30, abs=1 / 3)


def test_a_boss_sheds_a_heart_with_each_quarter_of_its_health(make_bench):
    bench = make_bench(mode="crawl")
    bench.player.invulnerable, room = True, bench.visit("exit")
    (boss,) = bench.until(lambda: room.entities(Layer.ENEMY))
    for share, hearts in ((0.8, 0), (0.7, 1), (0.6, 1), (0.4, 2)):
        boss.health = share * boss.max_health
        bench.wait(0.2)
        assert [e.definition.id for e in room.entities(Layer.PICKUP)] == ["base:heart"] * hearts
