"""Every hit names the gear, class, enemy or prop that it comes from."""

import pytest

from support.saves import reloaded
from support.worlds import Playing, arena_content
from torchfall import api
from torchfall.content.plugins import load_content
from torchfall.protocol.controls import Button

WEAPONS = {weapon.id: weapon for weapon in load_content().all(api.Weapon)}


@pytest.fixture(scope="module")
def calm():
    return arena_content()


def use(game, gear, ticks=90):
    game.player.give(gear)
    slot = [each and each.id for each in game.player.slots].index(gear)
    game.run(buttons=Button.USE | Button.HOLD, slot=slot, aim_x=20)
    game.run(ticks, slot=slot, aim_x=20)


def told(hits):
    return {(hit.cause, hit.status) for hit in hits}


@pytest.mark.parametrize("gear", [*WEAPONS, "base:bomb", "base:oil_flask", "base:caltrops"])
def test_each_hit_of_gear_names_it_or_its_projectile(calm, gear):
    game = Playing(calm, "test:calm")
    game.spawn("test:dummy", 20)
    before, after = game.record(api.Damage), game.record(api.Damaged)
    use(game, gear)
    expected = (gear in WEAPONS and WEAPONS[gear].projectile) or gear
    assert {hit.cause for hit in after} == {expected} and told(before) == told(after)


def test_a_burn_names_what_lit_it_last_and_its_status_effect(calm):
    game = Playing(calm, "test:calm", heroes=("base:pyromancer",))
    dummy, hits = game.spawn("test:dummy", 20), game.record(api.Damaged)
    use(game, "base:fire_staff", 40)
    assert told(hits) == {("base:fireball", ""), ("base:fireball", "base:burning")}
    game.run(buttons=Button.ABILITY)
    assert hits.pop().cause == "base:pyromancer"
    hits.clear()
    game.run(30)
    assert told(hits) == {("base:pyromancer", "base:burning")}
    dummy.apply("base:burning")
    game.run(30)
    assert told(hits[-1:]) == {("base:burning", "base:burning")}


def test_items_enemies_and_traps_are_named(arena):
    hits = arena.record(api.Damaged)
    arena.spawn("test:dummy", 0, 40)
    arena.player.give("base:storm_cloak")
    arena.run(buttons=Button.DASH, move_x=100)
    arena.run(30)
    arena.spawn("base:bat")
    arena.until(lambda: len(hits) == 2)
    arena.room.entities(api.Layer.ENEMY)[-1].remove()
    arena.spawn("base:icicle")
    arena.until(lambda: len(hits) == 3)
    assert [hit.cause for hit in hits] == ["base:storm_cloak", "base:bat", "base:icicle"]


def test_the_whips_tip_doubles_only_its_own_cuts(calm):
    game = Playing(calm, "test:calm")
    game.player.give("base:whip")
    game.spawn("test:dummy", 44)
    hits = game.record(api.Damaged)
    game.run(buttons=Button.ABILITY, slot=1)
    assert [(hit.cause, hit.amount) for hit in hits] == [("base:knight", 20)]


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


def test_what_a_mods_weapon_deals_later_is_its_own_and_a_bonus_does_not_feed_itself(modded):
    game = modded(ROD)
    game.spawn("test:dummy", 30)
    hits = game.record(api.Damaged)
    use(game, "subject:rod")
    own = [(amount, "subject:rod") for amount in (1, 2, 3)]
    assert [(hit.amount, hit.cause) for hit in hits] == [x for y in own for x in (y, (9, ""))]


@pytest.mark.parametrize(("held", "charge"), [(12, 1), (6, 0.5)])
def test_the_charge_can_be_read_in_used(modded, held, charge):
    game = modded(ROD)
    game.spawn("test:dummy", 30)
    game.player.give("subject:rod")
    game.run(held, buttons=Button.HOLD, slot=1)
    game.run(slot=1)
    assert game.storage()["charge"] == pytest.approx(charge, abs=0.1) and game.player.charge == 0


def test_causes_outlast_a_save(modded):
    game = modded({})
    game.spawn("test:dummy", 20).add((api.Collider(mass=1e6),))
    use(game, "base:blowpipe", 30)
    use(game, "base:bomb", 5)
    hits = reloaded(game, game.mods).record(api.Damaged)
    game.run(70)
    assert told(hits) == {("base:dart", "base:poisoned"), ("base:bomb", "")}


def test_a_cause_that_a_handler_sets_is_kept_however_many_it_makes_up(arena):
    dummy, hits = arena.spawn("test:dummy", 40), arena.record(api.Damaged)

    def rename(hit):
        if not hit.cause:
            hit.cause = f"test:tick_{arena.world.tick}"
            dummy.damage(0, source=dummy)

    arena.world.on(api.Damage, rename)
    for _ in range(300):
        dummy.damage(0)
        arena.run()
    expected = [cause for tick in range(1, 301) for cause in (f"test:tick_{tick}", "test:dummy")]
    assert [hit.cause for hit in hits] == expected[:-1]
