"""Every branch does what its card says. Each is worked into the knight's sword."""

import pytest

from support.benches import play
from support.claims import Claims, lost
from torchfall import api

claims = Claims()
CUT = 10


def forge(arena, branch, copies=1, weapon="base:sword"):
    for _ in range(copies):
        arena.player.holding(weapon).add_branch(branch)


def post(arena, dx=22, dy=0):
    dummy = arena.spawn("test:dummy", dx, dy)
    dummy.max_health = dummy.health = 100_000
    return dummy


def cut(arena, foe, times=1):
    """What so many cuts take from a foe, which is put back in its place after each."""
    before, place = foe.health, (foe.x, foe.y)
    for _ in range(times):
        play(arena, use=True, reach=20)
        play(arena, 20, reach=20)
        foe.move_to(*place)
    return before - foe.health


@claims("keen_edge")
def _(arena, id):
    hits = arena.record(api.Damaged)
    assert arena.player.stat("crit_chance") == pytest.approx(0.12)
    cut(arena, post(arena), 40)
    assert {hit.amount for hit in hits} == {CUT, 2 * CUT}


@claims("long_haft")
def _(arena, id):
    assert cut(arena, post(arena, 42)) == CUT
    assert arena.player.stat("size") == pytest.approx(1.2)


@claims("lead_core")
def _(arena, id):
    assert cut(arena, post(arena)) == 1.2 * CUT
    uses = arena.record(api.Used)
    play(arena, 120, use=True)
    assert len(uses) == 9


def coating(status, damage):
    def check(arena, id):
        foe, hits = post(arena), arena.record(api.Damaged)
        assert any(cut(arena, foe) and foe.has(status) for _ in range(60))
        assert [hit.amount for hit in hits if hit.cause == id and not hit.status] == [damage]

    return check


claims("coal_inlay")(coating("base:burning", 6))
claims("brine_quench")(coating("base:wet", 10))
claims("copper_winding")(coating("base:shocked", 9))
claims("saw_teeth")(coating("base:bleeding", 3))


@claims("pommel_bell")
def _(arena, id):
    behind = post(arena, -80)
    assert [cut(arena, behind) for _ in range(6)] == [0, 0, 0, 0, 6, 0]
    forge(arena, id)
    assert cut(arena, behind, 4) == 12


@claims("tally_notch")
def _(arena, id):
    foe = post(arena)
    assert cut(arena, foe) == CUT
    arena.spawn("test:dummy", -60).damage(5000, source=arena.player)
    arena.step(2)
    assert [cut(arena, foe), cut(arena, foe)] == [CUT + 18, CUT]


@claims("basket_hilt")
def _(arena, id):
    near, far = post(arena, -30), post(arena, 100)
    arena.player.damage(5, source=far)
    arena.step(3)
    assert (lost(near), lost(far)) == (30, 0) and near.has("base:dazed")


@claims("ringing_steel")
def _(arena, id):
    assert cut(arena, post(arena, 16), 8) == 9 * CUT


@claims("forked_tip")
def _(arena, id):
    beyond = post(arena, 56)
    assert cut(arena, post(arena)) == CUT and lost(beyond) > 0


def test_every_branch_has_its_claim(bench):
    assert claims.keys() == {each.id for each in bench.game.content(api.Branch)}
    assert len(claims) >= 12


@pytest.mark.parametrize("id", claims)
def test_a_branch_does_what_it_says(arena, id):
    forge(arena, id)
    assert "{" not in arena.card(arena.player, id)
    claims[id](arena, id)


@pytest.mark.parametrize("weapon", ["base:pepperbox", "base:thunder_javelin", "base:storm_stakes"])
def test_all_branches_hold_together_many_times_over(arena, weapon):
    arena.player.give(weapon)
    for id in claims:
        forge(arena, id, 8, weapon)
    foes = [post(arena, 40 + 16 * number) for number in range(4)]
    play(arena, 180, use=True, slot=2, reach=50)
    assert all(map(lost, foes))
