"""Every item does what its description says. Each is in the third slot, and aimed east."""

import pytest

from support.benches import dealt, play, walking_speed
from support.claims import Claims, lost
from torchfall import api

claims = Claims()


def use(arena, ticks=0):
    play(arena, use=True, slot=3)
    arena.step(ticks)


def slay(arena, foe):
    foe.damage(5000, source=arena.player)
    arena.step(2)


def wound(arena, amount):
    arena.player.damage(amount)
    arena.step(50)


@claims("potion")
def _(arena, player, foe):
    use(arena)
    assert player.slots[2]
    player.health = 20
    use(arena)
    assert (player.health, player.slots[2]) == (55, None)


@claims("bomb")
def _(arena, player, foe):
    elsewhere = arena.spawn("test:dummy", 0, 60)
    use(arena, 10)
    player.move_to(foe.x - 20, foe.y)
    arena.step(60)
    assert (lost(foe), lost(elsewhere), lost(player)) == (55, 0, 0)


@claims("oil_flask")
def _(arena, player, foe):
    use(arena, 45)
    assert (dealt(arena, foe, "fire"), dealt(arena, foe)) == (20, 10)
    assert 0 < walking_speed(arena, foe) < 0.9 * foe.speed


@claims("caltrops")
def _(arena, player, foe):
    bat = arena.spawn("base:bat", 100)
    bat.behave(None)
    use(arena, 150)
    assert lost(foe) >= 20 and foe.has("base:dazed") and not lost(bat)


@claims("blink_stone")
def _(arena, player, foe):
    start = player.x
    arena.room.set_tile(start + 40, player.y, "base:crypt_pit")
    use(arena)
    assert player.x > start + 85


@claims("frost_bell")
def _(arena, player, foe):
    foe.move_to(player.x + 60, player.y)
    foe.shoot("base:bolt", 180, count=5, spread=30)
    use(arena)
    assert foe.has("base:chilled") and not arena.shots()


@claims("war_horn")
def _(arena, player, foe):
    use(arena)
    assert dealt(arena, foe) == 15 and arena.players[1].has("base:frenzied")
    arena.step(360)
    assert dealt(arena, foe) == 10


@claims("hourglass")
def _(arena, player, foe):
    wound(arena, 30)
    arena.step(100)
    wound(arena, 20)
    use(arena)
    assert lost(player) == 30


@claims("winged_boots")
def _(arena, player, foe):
    start = player.x
    play(arena, 60, move_x=-1)
    assert start - player.x == pytest.approx(100)


@claims("soul_lantern")
def _(arena, player, foe):
    player.energy = 0
    arena.step(60)
    assert player.energy == pytest.approx(2 * player.definition.energy_refill)


@claims("ember_ring")
def _(arena, player, foe):
    def catches():
        foe.heal(10)
        foe.cure("base:burning")
        return dealt(arena, foe) and foe.has("base:burning")

    assert 35 < sum(catches() for _ in range(200)) < 65


@claims("whetstone")
def _(arena, player, foe):
    assert [dealt(arena, foe), dealt(arena, foe)] == [20, 10]


@claims("thorn_mail")
def _(arena, player, foe):
    wound(arena, 5)
    assert lost(foe) > 0


@claims("clover")
def _(arena, player, foe):
    slay(arena, foe)
    assert (player.coins, arena.players[1].coins) == (1, 0)


@claims("guild_seal")
def _(arena, player, foe):
    arena.spawn("base:bow", -10).price, player.coins = 100, 70
    arena.step(2)
    play(arena, interact=True)
    assert (player.coins, player.slots[1].id) == (0, "base:bow")


@claims("leech_crystal")
def _(arena, player, foe):
    slime = arena.spawn("base:slime", 0, 100)
    for damage_type, gains in (("slash", False), ("fire", True)):
        player.energy = 0
        assert dealt(arena, slime, damage_type) and (player.energy > 3) == gains


@claims("vampire_fang")
def _(arena, player, foe):
    player.health = 50
    slay(arena, foe)
    assert player.health == 51


@claims("powder_horn")
def _(arena, player, foe):
    cold, witness = arena.spawn("test:dummy", 100, 40), arena.spawn("test:dummy", 100, 20)
    slay(arena, cold)
    assert not lost(witness)
    foe.apply("base:burning")
    slay(arena, foe)
    assert lost(witness) and witness.has("base:burning")


@claims("ice_pick")
def _(arena, player, foe):
    assert dealt(arena, foe) == 10
    for status in ("base:chilled", "base:dazed"):
        foe.apply(status)
        assert dealt(arena, foe) == 16
        foe.cure(status)


@claims("storm_cloak")
def _(arena, player, foe):
    near = arena.spawn("test:dummy", 60)
    play(arena, 3, dash=True, move_x=-1)
    assert lost(near) == lost(foe) > 0


@claims("berserker_mask")
def _(arena, player, foe):
    assert dealt(arena, foe) == 10
    player.health /= 10
    assert dealt(arena, foe) == pytest.approx(19)


@claims("echo_shell")
def _(arena, player, foe):
    play(arena, use=True)
    arena.step(100)
    assert lost(foe) > 0


@claims("ward_amulet")
def _(arena, player, foe):
    for expected in (10, 30):  # the second time, the room is not new
        player.enter(arena.room)
        arena.step(60)
        wound(arena, 10)
        wound(arena, 10)
        assert lost(player) == expected


@claims("phoenix_feather")
def _(arena, player, foe):
    wound(arena, 110)
    assert player.slots[2]
    wound(arena, 500)
    assert (player.health, player.slots[2]) == (145 / 2, None)


def test_every_item_has_its_claim(bench):
    assert claims.keys() == {each.id for each in bench.game.content(api.Item)}
    assert len(claims) >= 24


@pytest.mark.parametrize("name", claims)
def test_an_item_does_what_it_says(make_arena, name):
    arena = make_arena(heroes=("base:knight", "base:knight"))
    arena.player.take_away("base:potion")
    arena.player.give(name)
    arena.players[1].move_to(60, 60)
    claims[name](arena, arena.player, arena.spawn("test:dummy", 100))


def test_items_combine_with_each_other_and_with_a_weapon(arena):
    arena.player.take_away("base:potion")
    for gear in ("base:frost_wand", "base:ice_pick", "base:whetstone"):
        arena.player.give(gear)
    foe, hits = arena.spawn("test:dummy", 40), arena.record(api.Damaged)
    play(arena, 26, use=True, slot=2)
    assert [hit.amount for hit in hits if hit.target is foe] == pytest.approx([9 * 2, 9 * 1.6])
