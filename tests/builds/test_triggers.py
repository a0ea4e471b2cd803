"""Triggers come at their moments and by their chances, and no chain of them is endless."""

import pytest

from support.worlds import Arena
from torchfall import api
from torchfall.api import Amount, Bonus, Reaction, Relic, StatusEffect, Synergy, Trigger
from torchfall.handles.cards import offer_card
from torchfall.protocol.controls import Button


def relic(id, *triggers, **fields):
    return Relic(id, sprite="base:pot", triggers=triggers, **fields)


def holding(*definitions, **options):
    arena = Arena(*definitions, **options)
    for each in (each for each in definitions if isinstance(each, Relic)):
        arena.player.give(f"test:{each.id}")
    arena.dummy = arena.spawn("test:dummy", 20)
    arena.dummy.health = 1_000_000
    return arena


def attack(arena, ticks):
    for _ in range(ticks):
        arena.dummy.move_to(arena.player.x + 20, arena.player.y)
        arena.player.energy = 60
        arena.run(buttons=Button.HOLD)


OCCASIONS = {
    "hit": lambda arena: attack(arena, 10),
    "attack": lambda arena: attack(arena, 10),
    "kill": lambda arena: arena.dummy.damage(1e6, source=arena.player),
    "hurt": lambda arena: arena.player.damage(1, source=arena.dummy),
    "dash": lambda arena: arena.run(move_x=-100, buttons=Button.BURST),
    "ability": lambda arena: arena.run(buttons=Button.ABILITY),
    "cleared": lambda arena: arena.player.trigger("cleared"),
    "test:own": lambda arena: arena.player.trigger("test:own"),
}


def test_each_comes_at_its_own_moment_alone():
    for when, happen in OCCASIONS.items():
        came = []
        each = (
            Trigger(when=w, cooldown=9, run=lambda e, w=w, c=came: c.append(w)) for w in OCCASIONS
        )
        happen(arena := holding(relic("all", *each), heroes=("base:pyromancer",)))
        arena.run(3)
        assert set(came) == ({"hit", "attack"} if when in ("hit", "attack") else {when})


@pytest.mark.parametrize("when", ["hurt", "dash", "ability"])
def test_a_script_can_bring_about_a_moment_without_its_event(when):
    arena = holding(relic("all", *(Trigger(when=w, damage=len(w)) for w in OCCASIONS)))
    events = arena.record(api.builds.MOMENTS[when])
    arena.player.trigger(when, arena.dummy)
    arena.run(3)
    assert 1_000_000 - arena.dummy.health == len(when)
    assert not any(getattr(each, "target", arena.player) is arena.player for each in events)


@pytest.mark.parametrize(("weapon", "copies"), [("hammer", 1), ("hammer", 4), ("dagger", 4)])
def test_a_chance_grows_with_copies_and_is_less_for_a_quick_weapon(weapon, copies):
    came = []
    arena = holding(relic("it", Trigger(when="hit", chance=0.25, run=came.append)))
    arena.player.take_away("base:sword")
    arena.player.give(f"base:{weapon}")
    for _ in range(copies - 1):
        arena.player.give("test:it")
    hits = arena.record(api.Damaged)
    attack(arena, 12_000 if weapon == "hammer" else 3000)
    power = 1 if weapon == "hammer" else 7 / 60 / 0.45
    assert len(came) / len(hits) == pytest.approx(power * (1 - 1 / (1 + 0.25 * copies)), abs=0.06)


def test_nothing_sets_itself_off_and_a_chain_has_three_links():
    def echo(player, hit):
        hit.target.damage(1, source=player)

    arena = holding(*(relic(name, on={api.Damaged: echo}) for name in "abcde"))
    hits = arena.record(api.Damaged)
    arena.dummy.damage(1, source=arena.player)
    arena.run(20)
    assert len(hits) == 1 + 5 + 5 * 4 + 5 * 4 * 3


def test_a_chain_goes_through_shots():
    shoots = Trigger(when="hit", shoots="base:arrow", damage=1, run=lambda event: None)
    arena = holding(relic("bow", shoots))
    hits = arena.record(api.Damaged)
    attack(arena, 600)
    arena.run(60)
    arrows, swings = (sum(hit.cause == id for hit in hits) for id in ("base:arrow", "base:sword"))
    assert 0 < arrows < swings and not arena.world.shots.table.count


def test_a_card_gives_real_numbers_the_next_copy_and_hints():
    arena = holding(
        relic(
            "it",
            Trigger(when="hit", chance=0.25, damage=6),
            description="{chance} to deal {damage}, and {more}.",
            numbers={"more": Amount(first=0.1, more=0.05, shown="percent")},
            stats={"speed": Bonus(percent=10)},
        ),
        Synergy("duo", needs=("test:it", "base:sword")),
    )
    it = arena.world.registry["relics"]["test:it"]
    lines = [line.text for line in offer_card(arena.player, it).lines]
    assert lines == ["20%→33% to deal 6, and 10%→15%.", "Speed 88→96"]
    arena.player.take_away("test:it")
    lines = [line.text for line in offer_card(arena.player, it).lines]
    assert lines == ["20% to deal 6, and 10%.", "Speed 80→88", "Completes Duo"]


def test_a_synergy_comes_and_goes_with_what_it_needs():
    by_tag = Synergy(
        "set", needs=("base:sword",), needs_tags={"odd": 2}, stats={"luck": Bonus(add=1)}
    )
    arena = Arena(relic("a", tags=("odd",)), relic("b", tags=("odd",)), by_tag)
    formed, player = arena.record(api.SynergyFormed), arena.player
    player.give("test:a", 5)
    assert player.synergies == []
    player.give("test:b")
    arena.run()
    assert [each.synergy for each in formed] == ["test:set"] and player.stat("luck") == 2
    assert ("banner", "Set", "A synergy has formed") in player.notices
    player.take_away("base:sword")
    assert (player.synergies, player.stat("luck")) == ([], 1)


@pytest.mark.parametrize(("second", "damage"), [(0, 10), (1, 30)])
def test_a_reaction_is_strongest_from_two_players_and_cannot_feed_itself(second, damage):
    boom = Reaction(
        "boom",
        statuses=("test:a", "test:b"),
        damage=10,
        radius=40,
        together=3,
        gives="test:b",
        consumes=False,
    )
    arena = Arena(
        StatusEffect("a", seconds=99), StatusEffect("b"), boom, heroes=("base:knight",) * 2
    )
    first, near = arena.spawn("test:dummy", 60), arena.spawn("test:dummy", 80)
    for each in (first, near):
        each.apply("test:a", source=arena.player)
    first.apply("test:b", source=arena.players[second])
    arena.run(150)
    assert (1000 - first.health, 1000 - near.health) == (damage, damage)
