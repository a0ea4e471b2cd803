"""The hazards of the garden, the archive and the abyss."""

import pytest

from support.benches import play
from support.claims import lost, things
from torchfall.testing import Input
from torchfall_dungeon import traps


def test_a_puffball_bursts_at_a_hit_chokes_all_in_its_cloud_and_grows_again(arena):
    puffball, foe = arena.spawn("base:puffball", 64), arena.spawn("test:dummy", 84)
    arena.wait(0.5)
    puffball.damage(5, source=arena.player)
    arena.wait(traps.SWELL_SECONDS - 0.1)
    assert not lost(foe)
    arena.wait(0.5)
    assert foe.has("base:choked") and not lost(arena.player)
    arena.player.move_to(puffball.x - 18, puffball.y)
    arena.wait(1)
    assert arena.player.has("base:choked") and lost(arena.player)
    before = foe.health
    foe.damage(40, source=arena.player)
    arena.step()
    assert 20 <= before - foe.health < 25
    arena.until(lambda: things(arena, "base:puffball"), 10)
    assert not things(arena, "base:pollen_cloud") and not arena.player.has("base:choked")


def test_a_puffball_bursts_at_a_touch_and_who_walks_on_is_unharmed(arena):
    arena.spawn("base:puffball", 16)
    play(arena, 90, move_x=1)
    assert things(arena, "base:pollen_cloud") and not lost(arena.player)


def test_a_blade_runs_to_and_fro_only_in_a_fight_and_cuts_friend_and_foe(arena):
    blade, foe = arena.spawn("base:clock_blade", -48), arena.spawn("test:dummy", 30)
    home = blade.x, blade.y
    arena.wait(4)
    assert (blade.x, blade.y) == home
    arena.room.locked = True
    arena.until(lambda: arena.animation(blade) == "windup", 3)
    arena.wait(traps.BLADE_WINDUP_SECONDS - 0.1)
    assert (blade.x, blade.y) == home
    arena.wait(1.5)
    assert lost(arena.player) == lost(foe) == traps.BLADE_DAMAGE and blade.x > foe.x
    arena.until(lambda: blade.x == pytest.approx(home[0], abs=0.1), 5)


@pytest.mark.parametrize(("distance", "pace", "hurt"), [(20, 0, 0), (20, 1, 9), (60, 1, 0)])
def test_a_floor_eye_strikes_only_who_moves_in_its_gaze(arena, distance, pace, hurt):
    floor_eye = arena.spawn("base:floor_eye", distance)
    arena.wait(5.1)
    assert not things(arena, "base:gaze")
    arena.room.locked = True
    arena.until(lambda: arena.animation(floor_eye) == "attack", 7)
    arena.hold(arena.player, Input(move_y=pace))
    arena.wait(traps.STARE_SECONDS + 0.2)
    assert lost(arena.player) == hurt and not things(arena, "base:gaze")
