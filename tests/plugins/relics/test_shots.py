"""Each relic of the family `shots` changes a bow as its card says. All shots fly east."""

import pytest

from support.benches import play
from support.claims import lost, things
from torchfall import api
from torchfall.testing import Input

ARROW = 14
TRAITS = {
    "splinter_glass": "split",
    "bodkin_point": "pierce",
    "skipping_stone": "bounce",
    "hungry_compass": "seek",
    "pocket_orrery": "orbit",
    "jesters_yoyo": "return",
    "giants_bean": "grow",
    "comet_tail": "trail",
    "bursting_pod": "blast",
    "leaping_flea": "chain",
    "horseshoe_magnet": "pull",
    "parrot_skull": "echo",
    "two_headed_snake": "count",
}


@pytest.fixture
def arena(make_arena):
    return make_arena(hero_class="test:archer")


def set_up(arena, relics, *places):
    for relic in relics.split():
        arena.player.give(f"base:{relic}")
    return [arena.spawn("test:dummy", *place) for place in places]


def shoot(arena, ticks=60):
    play(arena, use=True)
    arena.step(ticks)


@pytest.mark.parametrize(("relic", "trait"), TRAITS.items())
def test_the_last_copy_still_adds_to_its_trait(arena, relic, trait):
    arena.player.give(f"base:{relic}", arena.game.find(api.Relic, f"base:{relic}").most_copies - 1)
    before = arena.player.stat(trait)
    arena.player.give(f"base:{relic}")
    assert arena.player.stat(trait) > before


@pytest.mark.parametrize("relic", [*TRAITS][:8])
def test_a_sword_throws_a_wave_for(make_arena, relic):
    set_up(arena := make_arena(), relic)
    shoot(arena, 2)
    assert arena.shots("base:wave")


def test_splinter_glass(arena):
    _, aside = set_up(arena, "splinter_glass", (60, 0), (54, 30))
    shoot(arena)
    assert lost(aside) == pytest.approx(0.35 * ARROW)


def test_bodkin_point(arena):
    foes = set_up(arena, "bodkin_point", (40, 0), (80, 0), (120, 0))
    shoot(arena)
    assert [*map(lost, foes)] == pytest.approx([1.05 * ARROW, 1.05 * ARROW, 0], abs=0.01)


def test_skipping_stone(arena):
    set_up(arena, "skipping_stone")
    shoot(arena, 55)
    assert [abs(angle) for angle in arena.shots()] == pytest.approx([180], abs=5)


def test_hungry_compass(arena):
    (foe,) = set_up(arena, "hungry_compass", (110, 28))
    shoot(arena)
    assert lost(foe) == ARROW


def test_pocket_orrery(arena):
    foes = set_up(arena, "pocket_orrery", (-30, 0), (90, 0))
    shoot(arena)
    assert all(map(lost, foes))


def test_jesters_yoyo(arena):
    set_up(arena, "jesters_yoyo")
    shoot(arena, 25)
    behind = arena.spawn("test:dummy", 40, 0)
    arena.step(90)
    assert lost(behind) == ARROW


def test_giants_bean(arena):
    (foe,) = set_up(arena, "giants_bean", (200, 0))
    shoot(arena)
    assert lost(foe) > 1.3 * ARROW


def test_comet_tail(arena):
    set_up(arena, "comet_tail")
    shoot(arena, 20)
    late = [arena.spawn("test:dummy", x, 0) for x in (30, 45, 60, 75)]
    arena.step(5)
    assert max(map(lost, late)) == pytest.approx(0.15 * ARROW)


@pytest.mark.parametrize(
    ("relic", "y", "share"), [("bursting_pod", 22, 0.4), ("leaping_flea", 55, 0.45)]
)
def test_a_hit_spreads(arena, relic, y, share):
    _, near, far = set_up(arena, relic, (60, 0), (60, y), (60, -90))
    shoot(arena)
    assert (lost(near), lost(far)) == pytest.approx((share * ARROW, 0), abs=0.01)


def test_horseshoe_magnet(arena):
    _, near = set_up(arena, "horseshoe_magnet", (60, 0), (60, 45))
    shoot(arena)
    assert near.y - arena.player.y < 40


def test_parrot_skull(arena):
    (foe,) = set_up(arena, "parrot_skull", (30, 0))
    for _ in range(5):
        shoot(arena, 30)
    assert lost(foe) == 6 * ARROW


def test_two_headed_snake(arena):
    (foe,) = set_up(arena, "two_headed_snake", (30, 0))
    shoot(arena)
    assert lost(foe) == pytest.approx(2 * 0.7 * ARROW, abs=0.01)


@pytest.mark.parametrize("copies", [1, 3])
def test_pandoras_quiver(arena, copies):
    set_up(arena, "pandoras_quiver " * copies, (90, 0))
    whims = [each.id for each in arena.game.content(api.StatusEffect) if "whim_of" in each.id]
    seen = set()
    for _ in range(4):
        arena.wait(5)
        seen.add(now := tuple(filter(arena.player.has, whims)))
        assert len(now) == copies
        assert any(map(arena.player.stat, TRAITS.values()))
    assert (len(whims), len(seen) > 1) == (7, True)
    assert arena.player.stat("vulnerability") == pytest.approx(1 + 0.2 * copies)


def test_fireworks(arena):
    dying, near = set_up(arena, "splinter_glass bursting_pod", (90, 0), (90, 50))
    hits = arena.record(api.Damaged)
    dying.damage(5000, source=arena.player)
    arena.step(3)
    assert len(arena.shots("base:firework")) == 6
    near.move_to(dying.x, dying.y + 8)
    arena.step(40)
    assert {(hit.amount, hit.source) for hit in hits if hit.target is near} == {(8, arena.player)}
    assert (lost(arena.player), things(arena, "base:rocket_rack")) == (0, [])


def test_event_horizon(arena):
    _, near = set_up(arena, "horseshoe_magnet pocket_orrery", (90, 0), (90, 45))
    shoot(arena, 50)
    (vortex,) = things(arena, "base:shot_vortex")
    near.shoot("base:orb", 90, speed=5)
    assert arena.shots("base:orb")
    arena.step(20)
    assert not arena.shots("base:orb")
    arena.wait(2)
    assert (lost(near) >= 14, near.distance_to(vortex) < 25, vortex.alive) == (True, True, False)


def test_pinball(arena):
    foes = set_up(arena, "skipping_stone leaping_flea", (0, 40), (0, 110))
    shoot(arena, 25)
    assert [*map(lost, foes)] == [14, 14]
    shoot(arena, 120)
    assert len(arena.shots("base:steel_pinball")) == 1


def test_shooting_star(arena):
    _, near = set_up(arena, "giants_bean comet_tail", (60, 0), (60, 26))
    shoot(arena)
    assert (lost(near), lost(arena.player)) == (30, 0)


def test_kaleidoscope(arena):
    set_up(arena, "bodkin_point hungry_compass giants_bean bursting_pod")
    play(arena, ability=True)
    shoot(arena, 1)
    assert len(arena.shots("base:arrow")) == 4
    arena.wait(1)
    assert arena.player.stat("count") == 0


def test_a_thousand_copies_of_all_hold_in_a_fight(make_arena):
    arena = make_arena(players=2, hero_class="test:archer")
    for player in arena.players:
        player.coins, player.invulnerable = 500, True
        for relic in arena.game.content(api.Relic, "shots"):
            player.give(relic.id, 1000)
        arena.hold(player, Input(use=True, ability=True, dash=True))
    for _ in range(6):
        foes = [arena.spawn("test:dummy", 40, y) for y in range(-40, 41, 20)]
        arena.player.trigger("cleared")
        arena.wait(0.5)
        assert len(arena.shots()) < 6500  # traits make none beyond 6,000
    assert any(map(lost, foes))
    assert len(arena.room.entities()) < 200
