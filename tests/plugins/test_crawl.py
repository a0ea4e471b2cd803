import pytest

from support.crawls import TWO, crawl, find, gear_in, open_stairs, use
from support.worlds import Playing, content
from torchfall import api
from torchfall.api import Layer
from torchfall.bots.simulation import Simulation
from torchfall.content.plugins import load_content
from torchfall.lua.mods import Mods
from torchfall.protocol.controls import Button


def test_a_fight_shuts_the_doors_until_it_is_won_and_gives_an_item(registry):
    game = crawl(registry)
    room = game.visit("fight")
    out_x, out_y = (100 * step for step in room.doors[0].side.step)
    game.run(120, move_x=out_x, move_y=out_y)
    assert game.room is room and room.locked and room.entities(Layer.ENEMY)
    game.win_fight()
    game.run(2)
    assert [type(each.definition) for each in gear_in(room)] == [api.Item]
    game.player.move_to(*room.doors[0].point(1))
    game.until(lambda: game.room is not room, 120, move_x=out_x, move_y=out_y)


def test_a_player_in_the_doorway_as_a_fight_starts_ends_up_inside(registry):
    game = crawl(registry, TWO)
    room, late = game.visit("fight"), game.players[1]
    late.enter(room, *room.doors[0].point(0))
    game.until(lambda: room.locked)
    assert (
        late.room is room and (late.x // 16 * 16 + 8, late.y // 16 * 16 + 8) in room.open_points()
    )


def test_shut_doors_let_a_teammate_in(registry):
    game = crawl(registry, TWO)
    late, start = game.players[1], game.room
    (door,) = start.doors
    room = game.world.room_at(game.world.layout.beyond(start.plan, door.side))
    game.player.enter(room)
    game.until(lambda: room.locked)
    late.move_to(*door.point(1))
    game.until(
        lambda: late.room is room,
        120,
        players=[late],
        move_x=100 * door.side.step[0],
        move_y=100 * door.side.step[1],
    )


def test_the_doors_open_when_everyone_inside_is_dead(registry):
    game = crawl(registry, TWO)
    room = game.visit("fight")
    game.until(lambda: room.entities(Layer.ENEMY))
    game.player.kill()
    game.run(12)
    assert not room.locked and game.world.outcome is None
    game.visit("fight", game.players[1:])
    game.until(lambda: room.locked, 12)


def test_an_unkillable_enemy_does_not_keep_the_doors_shut(registry):
    game = crawl(registry)
    room = game.visit("fight")
    game.world.on(api.Spawned, lambda event: setattr(event.entity, "invulnerable", True))
    game.until(lambda: room.entities(Layer.ENEMY))
    assert game.until(lambda: not room.locked, buttons=Button.HOLD) > 40 * 60


@pytest.mark.parametrize("seed", range(4))
def test_every_enemy_is_summoned_where_a_player_can_walk(registry, seed):
    game = Playing(registry, "base:crawl", seed, TWO * 3)
    spawned = []
    game.world.on(
        api.Spawned, lambda event: spawned.append((event.entity, event.entity.x, event.entity.y))
    )
    room = game.visit("fight")
    game.until(lambda: room.entities(Layer.ENEMY))
    places = [
        (int(y // 16), int(x // 16)) for entity, x, y in spawned if entity.layer == Layer.ENEMY
    ]
    assert places and all(room.blueprint.walkable[place] for place in places)


def test_enemies_scale_with_the_party(registry):
    def total_health(heroes):
        game = crawl(registry, heroes)
        room = game.visit("exit")
        game.until(lambda: room.entities(Layer.ENEMY))
        return sum(enemy.max_health for enemy in room.entities(Layer.ENEMY))

    assert total_health(TWO * 2) > 2 * total_health(TWO[:1])


def test_a_strangers_enemy_turns_up_in_fights():
    game = crawl(content(api.Enemy("imp", sprite="base:bat", weight=1e5)))
    room = game.visit("fight")
    game.until(lambda: room.entities(Layer.ENEMY))
    assert {enemy.definition.id for enemy in room.entities(Layer.ENEMY)} == {"test:imp"}


def test_a_chest_gives_each_player_a_weapon_that_only_they_can_take(registry):
    game = crawl(registry, TWO)
    chest = find(game.visit("chest"), "base:chest")
    for _ in range(2):
        use(game, chest, game.player)
    game.run(120)
    rewards = gear_in(chest.room)
    assert len(rewards) + bool(game.player.slots[1]) == 2
    theirs = next(reward for reward in rewards if reward.owner is game.players[1])
    use(game, theirs, game.player)
    assert theirs.alive
    use(game, theirs, game.players[1])
    assert not theirs.alive


def test_a_shop_sells_a_weapon_items_and_health(registry):
    game = crawl(registry)
    wares = [each for each in game.visit("shop").entities(Layer.PICKUP) if each.price]
    assert [type(ware.definition) for ware in wares] == [api.Weapon, api.Item, api.Item, api.Prop]
    game.player.coins, game.player.health = 100, 50
    use(game, wares[-1], game.player)
    assert (game.player.coins, game.player.health) == (92, 65)


def test_the_stairs_lead_on_and_the_way_out_wins(registry):
    game = crawl(registry, floors=2)
    use(game, open_stairs(game), game.player)
    assert (game.world.floor, game.room.plan.type, game.world.outcome) == (2, "start", None)
    assert list(game.player.discovered.values()) == [game.room]
    use(game, find(open_stairs(game).room, "base:way_out"), game.player)
    assert (game.world.outcome, game.world.floors_cleared) == ("won", 2)


def test_past_the_last_floor_play_goes_on_and_falling_there_is_still_a_win(registry):
    game = crawl(registry, floors=1)
    use(game, open_stairs(game), game.player)
    assert (game.world.floor, game.world.outcome) == (2, None)
    game.player.kill()
    game.run()
    assert (game.world.outcome, game.world.floors_cleared) == ("won", 1)


def test_a_countdown_takes_an_idle_player_along_and_the_dead_return(registry):
    game = crawl(registry, TWO * 2)
    game.players[3].kill()
    stairs = open_stairs(game)
    use(game, stairs, game.player)
    assert game.world.objective.deadline is None
    use(game, stairs, game.players[1])
    assert game.until(lambda: game.world.floor == 2) == pytest.approx(30 * 60, abs=20)
    game.run(2)
    assert all(player.alive and player.room is game.room for player in game.players)


def test_a_teammate_revives_the_dead_at_their_grave(registry):
    game = crawl(registry, TWO)
    game.player.kill()
    game.run(2)
    use(game, find(game.room, "base:grave"), game.players[1])
    assert game.player.alive and game.player.health == 36


def test_the_last_player_and_the_boss_dying_together_is_one_loss(registry):
    game = Playing(registry, "base:crawl", floors=1)
    room, endings = game.visit("exit"), game.record(api.RunEnded)
    game.until(lambda: room.entities(Layer.ENEMY))
    for doomed in (game.player, *room.entities(Layer.ENEMY)):
        doomed.damage(10_000)
    game.run(60)
    assert endings == [api.RunEnded(False)] and not room.locked and game.world.faults.all == []


def test_the_crawl_leaves_nothing_dangling_without_the_bestiary():
    result = Simulation(Mods(load_content(disabled={"bestiary"})), 1, floors=1).run()
    assert (result.outcome, result.kills, result.faults) == ("won", 0, [])


def test_a_party_split_between_the_two_ways_follows_the_first_and_waits_for_no_idler(registry):
    game = crawl(registry, (*TWO, "base:cleric"), floors=1)
    stairs = open_stairs(game)
    use(game, stairs, game.player)
    use(game, find(stairs.room, "base:way_out"), game.players[1])
    assert game.until(lambda: game.world.floor == 2) == pytest.approx(30 * 60, abs=20)
