"""Sides are teams: attacks, orders and outcomes follow them, and collision layers do not."""

import pytest

from support.saves import reloaded
from support.worlds import DUMMY, Arena
from torchfall import api
from torchfall.client.view import View
from torchfall.errors import Mistake
from torchfall.lua.mods import Mods
from torchfall.protocol.controls import Button
from torchfall.protocol.snapshots import frame_of
from torchfall.server import observe
from torchfall.server.build_catalog import describe
from torchfall.server.room_frame import RoomFrame


def view_of(player):
    view = View(describe(player.world.registry))
    view.own, view.frame = observe.own(player), frame_of(RoomFrame(player.room).seen_by(player))
    return view


def attackers(registry):
    """Each built-in enemy that attacks by itself."""
    idle = {"base:wick_thief", "base:mimic"}
    return [each.id for each in registry.all(api.Enemy) if each.id not in idle]


def test_each_charmed_enemy_turns_its_own_attacks_on_its_old_friends(registry):
    arena, harmless = Arena(), []
    for enemy in attackers(registry):
        arena.world.open_floor(1)
        arena.player.row.safe_ticks, old_friend = 0, arena.spawn("test:dummy", 70, 0)
        charmed = arena.spawn(enemy, 30, 10)
        charmed.team = api.PLAYERS
        for _ in range(90):
            arena.run(10)
            if old_friend.health < old_friend.max_health:
                break
        else:
            harmless.append(enemy)
        assert arena.player.health == arena.player.max_health, enemy
    assert harmless == [] and arena.world.faults.all == []


def test_enemies_fight_back_and_players_spare_one_that_is_charmed(arena):
    charmed, other = arena.spawn("test:dummy", 18), arena.spawn("base:skeleton", 60)
    charmed.team, other.max_health, other.health = api.PLAYERS, 10_000, 10_000
    assert other.nearest_foe() is charmed and charmed.nearest_foe() is other
    hits = arena.record(api.Damaged)
    arena.until(lambda: charmed.health < charmed.max_health, buttons=Button.HOLD | Button.USE)
    assert {hit.source for hit in hits if hit.target is charmed} == {other}


def test_a_lua_behaviour_that_never_mentions_teams_follows_them(modded):
    game = modded("""
        game.enemy("gunner", { sprite = "base:cultist", behaviour = function(self)
          while true do
            self:chase({ seconds = 2, within = 40 })
            self:shoot("base:bolt", self:angle_to_player())
            self:wait(0.5)
          end
        end })
    """)
    gunner, dummy = game.spawn("subject:gunner", 50), game.spawn("test:dummy", 150, 40)
    game.until(lambda: game.player.health < game.player.max_health, 300)
    game.lua(f"game.entity({gunner.id}).team = me.team")
    game.run(60)
    health = game.player.health
    game.until(lambda: dummy.health < dummy.max_health, 600)
    assert game.player.health == health and game.faults == []


def test_a_mode_sets_who_is_hostile(arena):
    biter = arena.spawn("base:skeleton", 20)
    arena.world.set_hostile(api.PLAYERS, api.ENEMIES, False)
    arena.run(240, buttons=Button.HOLD | Button.USE)
    assert (biter.health, arena.player.health) == (biter.max_health, arena.player.max_health)
    assert biter.nearest_foe() is None and not arena.world.are_hostile(api.ENEMIES, api.PLAYERS)
    arena.world.set_hostile(api.PLAYERS, api.ENEMIES, True)
    arena.until(lambda: arena.player.health < arena.player.max_health, 600)


def test_an_order_goes_for_the_target_that_it_is_given(arena):
    def stalk(self):
        yield self.chase(within=20, target=goal)
        self.data["arrived"] = True

    goal, hunter = arena.spawn("base:statue", 150, 60), arena.spawn("test:dummy", 20)
    hunter.speed = 80
    hunter.behave(stalk)
    arena.until(lambda: hunter.data, 300)
    assert hunter.distance_to(goal) < 22


@pytest.mark.parametrize(("winner", "results"), [("red", [True, False]), ("blue", [False, True])])
def test_two_teams_of_players_fight_and_one_wins(winner, results):
    arena = Arena(heroes=("base:knight",) * 2)
    red, blue = arena.players
    red.team, blue.team = "red", "blue"
    blue.move_to(red.x + 16, red.y)
    arena.until(lambda: blue.health < blue.max_health, 60, buttons=Button.HOLD | Button.USE)
    assert view_of(red).are_foes(view_of(red).frame.actors).tolist() == [False, True]
    arena.world.winner = winner
    arena.run()
    assert [observe.summary(arena.world, each).won for each in arena.players] == results


@pytest.mark.parametrize("friendly_fire", [False, True])
def test_a_friends_arrow_is_sent_as_harmful_when_it_is(friendly_fire):
    arena = Arena(heroes=("base:ranger",) * 2)
    arena.world.teams.friendly_fire = friendly_fire
    arena.player.shoot("base:arrow", 90)
    harms = [view_of(each).are_harmful(view_of(each).frame.shots).any() for each in arena.players]
    assert harms == [False, friendly_fire]


def test_teams_and_hostility_are_saved(arena):
    arena.mods, dummy = Mods(arena.world.registry), arena.spawn(f"test:{DUMMY.id}", 40)
    dummy.team, arena.player.team = "wild", "red"
    arena.world.set_hostile("wild", "red", False)
    arena.world.set_hostile("wild", "wild", True)
    world = reloaded(arena, arena.mods).world
    assert (world.entity(dummy.id).team, arena.player.team) == ("wild", "red")
    assert [world.are_hostile("wild", each) for each in ("red", "wild", "blue")] == [0, 1, 1]


def test_too_many_teams_are_refused(arena):
    with pytest.raises(Mistake, match="at most 23 teams"):
        for number in range(30):
            arena.player.team = f"team {number}"


def test_a_hazard_hurts_a_player_of_any_team_and_asking_makes_no_team(arena):
    arena.player.team, arena.spawn("base:bones", 4).touch_damage = "red", 5
    arena.until(lambda: arena.player.health < arena.player.max_health, 10)
    assert all(arena.world.are_hostile("red", f"team {number}") for number in range(30))
