"""Hits on and by a player whose inputs say that it sees the room some ticks late."""

import pytest

from support.worlds import Arena
from torchfall import api
from torchfall.api.space import ticks
from torchfall.engine.lag import MOST_LAG
from torchfall.protocol.controls import PLACE_SUBPIXELS, Button
from torchfall_bestiary.moves import beam_along
from torchfall_dungeon import traps

LAG = 15
DART = api.Projectile("dart", sprite="base:bolt", speed=120, damage=5, knockback=0, lifetime=9)


class Late(Arena):
    def __init__(self, hero="base:ranger"):
        super().__init__(DART, heroes=(hero,))
        self.player.move_to(*self.room.centre)
        self.hits = self.record(api.Damaged)
        self.play(MOST_LAG + 5)

    def play(self, count=1, lag=LAG, **controls):
        for _ in range(count):
            self.run(seen=max(1, self.world.tick + 1 - lag), **controls)

    def shooter(self, dx):
        """Its dart has just set out towards the player."""
        (foe := self.spawn("test:dummy", dx)).shoot("test:dart", 180)
        return foe

    def wounds(self):
        return sum(hit.target is self.player for hit in self.hits)


@pytest.fixture
def late():
    return Late()


@pytest.mark.parametrize("hero", ["base:alchemist", "base:knight"])
@pytest.mark.parametrize(("lag", "counts"), [(LAG, True), (1, False)])
def test_an_attack_meets_a_foe_where_it_was_seen(hero, lag, counts):
    late = Late(hero)
    foe = late.spawn("test:dummy", 22)
    late.play(20)
    foe.move_to(foe.x, foe.y + 60)
    late.play(2, lag)
    late.play(1, lag, buttons=Button.USE, aim_x=50)
    late.play(25, lag)
    assert any(hit.target is foe for hit in late.hits) == counts and foe.y > late.player.y + 40


def attack_from(late, x, y):
    """Whether an attack to the east, by inputs which say that the hero is there, hits."""
    place = round(x * PLACE_SUBPIXELS), round(y * PLACE_SUBPIXELS)
    late.play(1, buttons=Button.USE, aim_x=50, place=place)
    late.play(25, aim_x=50, place=place)
    return any(hit.source is late.player for hit in late.hits)


@pytest.mark.parametrize("hero", ["base:alchemist", "base:knight"])
@pytest.mark.parametrize(
    ("aside", "pushed_ago", "counts"),
    [(28, 0, True), (28, LAG, True), (28, MOST_LAG + 20, False), (45, LAG, False)],
)
def test_an_attack_starts_where_the_hero_was_seen_only_just_after_a_knockback(
    hero, aside, pushed_ago, counts
):
    late = Late(hero)
    x, y = late.player.x, late.player.y
    late.spawn("test:dummy", 22)
    late.play(20)
    late.player.push(90, 30)
    late.play(pushed_ago)
    late.player.move_to(x - 0.7 * aside, y + 0.7 * aside)
    assert attack_from(late, x, y) == counts


@pytest.mark.parametrize("is_walled", [False, True])
def test_no_attack_starts_beyond_a_wall(late, is_walled):
    column, row = late.player.x // 16, late.player.y // 16
    x, y = column * 16 + 8, row * 16 - 3
    late.player.move_to(x, y)
    late.spawn("test:dummy", 22)
    late.player.move_to(x, y + 29)
    if is_walled:
        late.room.set_tile(x, y + 11, "wall")
    late.play(20)
    late.player.push(0, 30)
    assert attack_from(late, x, y) != is_walled


def test_the_past_reaches_back_only_so_far():
    late = Late("base:knight")
    foe = late.spawn("test:dummy", 22)
    late.play(20)
    foe.move_to(foe.x, foe.y + 60)
    late.play(MOST_LAG + 1)
    late.play(20, MOST_LAG + 15, buttons=Button.HOLD, aim_x=50)
    assert not late.hits


def test_a_shot_that_was_dodged_on_the_screen_misses(late):
    late.shooter(50)
    late.play(22)  # by now it has flown through the player
    late.play(40, move_y=100)
    assert not late.wounds()


@pytest.mark.parametrize("lag", [LAG, 10_000])
def test_one_that_was_not_hits_once_and_ends_whatever_the_inputs_claim(late, lag):
    late.player.row.mercy_ticks = 0
    late.shooter(50)
    late.play(20 + MOST_LAG + 3, lag)
    assert late.wounds() == 1 and not late.world.shots.table.count


def test_falling_silent_or_hugging_a_wall_is_no_shield(late):
    late.player.move_to(0, late.player.y + 40)
    late.play(2)
    late.shooter(50)
    late.run(70, players=[type("Nobody", (), {"pending": []})])
    assert late.wounds() == 1


def test_walking_into_a_shot_on_the_screen_is_a_hit(late):
    foe = late.shooter(50)
    late.player.move_to(late.player.x, late.player.y + 40)
    late.play(26)
    late.player.move_to(late.player.x, foe.y)
    late.play(20)
    assert late.wounds() == 1


def test_a_shot_that_is_cleared_away_hits_no_more(late):
    late.shooter(50)
    late.play(24)
    late.room.clear_shots(late.player.x, late.player.y, 80)
    late.play(30)
    assert not late.wounds()


@pytest.mark.parametrize("flees", [False, True])
def test_a_touch_and_a_blast_are_judged_when_they_are_seen(late, flees):
    late.player.row.mercy_ticks = 0
    foe, (x, y) = late.spawn("test:dummy", 60), (late.player.x, late.player.y)
    late.room.blast(x, y, 6, 3, source=foe, knockback=0)
    foe.touch_damage = 4
    foe.row.touch_mask, foe.row.touch_push = late.spawn("base:slime", 200).row.touch_mask, 0
    foe.move_to(x, y)
    late.play(3)
    foe.move_to(x + 60, y)
    late.play(LAG - 5, move_y=100 * flees)
    assert not late.wounds()
    late.play(10, move_y=100 * flees)
    assert sorted(hit.amount for hit in late.hits) == ([] if flees else [3, 4])


@pytest.mark.parametrize("flees", [False, True])
def test_a_beam_is_judged_when_it_is_seen(late, flees):
    foe = late.spawn("base:marksman", 60)
    foe.behave(None)
    assert (late.player.lag, foe.lag) == (LAG / 60, 0)
    beam_along(foe, 180, "base:frost_beam", 200, 5)
    foe.kill()  # which does not take its beam back
    late.play(LAG - 3, move_y=-100 * flees)
    assert not late.wounds()
    late.play(10, move_y=-100 * flees)
    assert late.wounds() == (not flees)


@pytest.mark.parametrize(("moves_for", "wounds"), [(LAG - 2, 0), (LAG + 20, 1)])
def test_a_gaze_spares_who_has_stopped_by_the_time_that_it_is_seen(late, moves_for, wounds):
    late.spawn("base:gaze", 0, 15)
    late.play(ticks(traps.WAKE_SECONDS))
    late.play(moves_for, move_y=100)
    late.play(120)
    assert late.wounds() == wounds
