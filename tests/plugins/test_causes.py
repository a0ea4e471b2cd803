"""Every hit names the gear, class, enemy or prop that it comes from."""

import pytest

from support.benches import play, use_gear
from torchfall import api
from torchfall_armoury import torchfall_weapons

WEAPONS = [f"base:{weapon.id}" for weapon in torchfall_weapons()]


def told(hits):
    return {(hit.cause, hit.status) for hit in hits}


@pytest.mark.parametrize("gear", [*WEAPONS, "base:bomb", "base:oil_flask", "base:caltrops"])
def test_each_hit_of_gear_names_it_or_its_projectile(arena, gear):
    arena.spawn("test:dummy", 20)
    before, after = arena.record(api.Damage), arena.record(api.Damaged)
    use_gear(arena, gear, 90)
    expected = (gear in WEAPONS and arena.game.find(api.Weapon, gear).projectile) or gear
    assert {hit.cause for hit in after} == {expected} and told(before) == told(after)


def test_a_burn_names_what_lit_it_last_and_its_status_effect(make_arena):
    arena = make_arena(hero_class="pyromancer")
    dummy, hits = arena.spawn("test:dummy", 20), arena.record(api.Damaged)
    use_gear(arena, "base:fire_staff", 40)
    assert told(hits) == {("base:fireball", ""), ("base:fireball", "base:burning")}
    play(arena, ability=True)
    assert hits.pop().cause == "base:pyromancer"
    hits.clear()
    arena.step(30)
    assert told(hits) == {("base:pyromancer", "base:burning")}
    dummy.apply("base:burning")
    arena.step(30)
    assert told(hits[-1:]) == {("base:burning", "base:burning")}


def test_items_enemies_and_traps_are_named(arena):
    hits = arena.record(api.Damaged)
    arena.spawn("test:dummy", 0, 40)
    arena.player.give("base:storm_cloak")
    play(arena, dash=True, move_x=1)
    arena.step(30)
    arena.spawn("base:bat")
    arena.until(lambda: len(hits) == 2)
    arena.room.entities(api.Layer.ENEMY)[-1].remove()
    arena.spawn("base:icicle")
    arena.until(lambda: len(hits) == 3)
    assert [hit.cause for hit in hits] == ["base:storm_cloak", "base:bat", "base:icicle"]


def test_the_whips_tip_doubles_only_its_own_cuts(arena):
    arena.player.give("base:whip")
    arena.spawn("test:dummy", 44)
    hits = arena.record(api.Damaged)
    play(arena, ability=True, slot=2)
    assert [(hit.cause, hit.amount) for hit in hits] == [("base:knight", 145 / 5)]


ROD = """
    local function hurt(player, amount)
      player.room:entities(game.Layer.ENEMY)[1]:damage(amount, { source = player })
    end
    game.prop("mine", { sprite = "base:bomb", behaviour = function(self)
      self:wait(0.5)
      self.room:blast(self.x, self.y, 60, 3, { source = self })
    end })
    game.weapon("rod", {
      sprite = "base:sword", arc = 0, charge = 0.2,
      use = function(player)
        hurt(player, 1)
        game.start(function() game.wait(0.2) hurt(player, 2) end)
        player.room:spawn("mine", player.x, player.y).master = player
      end,
      on = {
        used = function(player) storage.charge = player.charge end,
        damaged = function(player, hit) if hit.cause == "subject:rod" then hurt(player, 9) end end,
      },
    })
"""


@pytest.fixture
def modded_arena(make_arena, tmp_path):
    (tmp_path / "subject.lua").write_text(ROD)
    arena = make_arena(mods=tmp_path)
    arena.spawn("test:dummy", 30)
    return arena


def test_what_a_mods_weapon_deals_later_is_its_own_and_a_bonus_does_not_feed_itself(modded_arena):
    arena = modded_arena
    hits = arena.record(api.Damaged)
    use_gear(arena, "subject:rod", 90)
    own = [(amount, "subject:rod") for amount in (1, 2, 3)]
    assert [(hit.amount, hit.cause) for hit in hits] == [x for y in own for x in (y, (9, ""))]


@pytest.mark.parametrize(("held", "charge"), [(12, 1), (6, 0.5)])
def test_the_charge_can_be_read_in_used(modded_arena, held, charge):
    arena = modded_arena
    arena.player.give("subject:rod")
    play(arena, held, use=True, slot=2)
    play(arena, slot=2)
    assert arena.game.storage("subject")["charge"] == pytest.approx(charge, abs=0.1)
    assert arena.player.charge == 0


def test_a_cause_that_a_handler_sets_is_kept_however_many_it_makes_up(arena):
    dummy, hits = arena.spawn("test:dummy", 40), arena.record(api.Damaged)

    def rename(hit):
        if not hit.cause:
            hit.cause = f"test:tick_{round(arena.game.time * 60)}"
            dummy.damage(0, source=dummy)

    arena.game.on(api.Damage, rename)
    for _ in range(300):
        dummy.damage(0)
        arena.step()
    expected = [cause for tick in range(1, 301) for cause in (f"test:tick_{tick}", "test:dummy")]
    assert [hit.cause for hit in hits] == expected[:-1]


def test_a_burn_is_not_dodged_and_shields_nobody(bench):
    player = bench.player
    player.apply("base:burning")
    bench.step(31)
    player.damage(7)
    bench.wait(3)
    assert player.max_health - player.health == pytest.approx(4 * 2.5 + 7)
