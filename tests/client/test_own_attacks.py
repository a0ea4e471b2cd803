"""The own attacks in the real screen of a run, on a link with a round trip of 150 ms."""

import contextlib
import random

import pytest

from support.run_windows import RunWindow, seat_party
from torchfall import api
from torchfall.protocol.controls import Button, Controls
from torchfall.protocol.cues import CueKind
from torchfall.protocol.snapshots import SHOT_SUBPIXELS


class Player:
    def __init__(self, table, window, hero, **weather):
        join = table.join
        table.join = lambda name: join(name, through=table.proxy(round_trip=0.15, **weather))
        self.table, self.window, self.world = table, window, seat_party(table, {"Ada": hero})
        self.client, self.session = table.clients[0], table.clients[0].session
        self.hero, self.shown, self.made = table.player(self.client), [], []
        self.world.on(api.Used, self.made.append)
        window.watch(self.client)
        self.play(40)
        react = window.scene.reactions.react
        window.scene.reactions.react = lambda cue, *a, **k: (
            self.shown.append(cue) or react(cue, *a, **k)
        )

    def play(self, count=1, **controls):
        play = type(self.client).play
        self.client.play = lambda _: play(self.client, Controls(**controls), self.session.view.tick)
        for _ in range(count):
            self.table.tick()
            self.window.draw()

    def cues(self, kind):
        return [cue for cue in self.shown if cue.kind == kind and cue.entity == self.hero.id]

    @property
    def shots(self):
        return self.window.scene._flying(self.session.view.tick)

    @property
    def energy_bar(self):
        return next(
            n[-1].value for n in self.session.view.shown_windows.values() if n[-1].id == "energy"
        )


@pytest.fixture
def playing(lay_table, asset_cache):
    table = lay_table(asset_cache, pace=0.003)
    with contextlib.closing(RunWindow(table)) as window:
        yield lambda hero, **weather: Player(table, window, f"base:{hero}", **weather)


def test_shot_sound_and_energy_show_on_the_next_frame_and_once(playing):
    it, sounds = playing("pyromancer"), []
    it.window.scene.reactions._play = sounds.append
    it.play(buttons=Button.USE, aim_x=0, aim_y=-50)
    assert not it.made and len(it.cues(CueKind.USE)) == len(it.shots) == len(sounds) == 1
    bars, heights = [it.energy_bar], []
    for _ in range(22):
        it.play()
        bars.append(it.energy_bar)
        heights += it.shots["y"].tolist()
        assert len(it.shots) <= 1
    assert len(it.made) == len(it.cues(CueKind.USE)) == 1 and max(bars[:12]) < 1
    assert len(heights) > 12 and heights == sorted(heights, reverse=True) != heights[::-1]


def test_an_ability_shows_at_once_and_not_while_it_recharges(playing):
    it = playing("knight")
    it.play(buttons=Button.ABILITY)
    assert len(it.cues(CueKind.EFFECT)) == 1 and it.session.view.foreseen.has_used_ability
    it.play(30, buttons=Button.ABILITY)
    assert len(it.cues(CueKind.EFFECT)) == 1 and it.session.view.own.waits[-1]


def test_an_abilitys_shots_show_at_once_and_once_and_hit_where_they_are_seen_to(playing):
    it, hit, counts, struck = playing("ranger"), [], [], set()
    foe = it.hero.room.spawn("base:golem", it.hero.x + 90, it.hero.y)
    foe.behave(None)
    it.world.on(api.Damaged, lambda e: hit.append(e.cause) if e.target is foe else None)
    it.play(70)
    for turn in range(60):
        it.play(buttons=Button.ABILITY * (turn == 0), aim_x=50, aim_y=0)
        counts.append(len(it.shots))
        struck.update(shot.id for shot in it.session.attacks.shots.all if foe.id in shot.struck)
    assert counts[0] == 7 and counts == sorted(counts, reverse=True)
    assert struck and hit == ["base:marking_arrow"] * len(struck)


@pytest.mark.parametrize("weapon", ["base:dagger", "base:longbow"])
def test_on_a_bad_link_every_attack_is_shown_ahead_and_no_other(playing, weapon):
    it, chance = playing("knight", jitter=0.03, loss=0.05), random.Random(3)
    it.hero.give(weapon)
    it.play(40, slot=1)
    for _ in range(14):
        it.play(chance.randrange(5, 40), buttons=Button.HOLD * chance.choice((0, 1, 1)), slot=1)
    it.play(40, slot=1)
    assert len(it.made) >= 3 and [cue.id for cue in it.cues(CueKind.USE)] == [0] * len(it.made)


def test_an_attack_that_a_mod_refuses_is_soon_no_longer_shown(playing):
    it = playing("knight")
    it.world.on(api.Attack, lambda attack: setattr(attack, "cancelled", True))
    it.play(60, buttons=Button.HOLD)
    before = len(it.cues(CueKind.USE))
    it.play(60, buttons=Button.HOLD)
    assert len(it.cues(CueKind.USE)) == before and not it.made


def test_the_delay_of_others_follows_the_jitter(table):
    client = table.join()
    table.start()
    timeline, chance = type(client.session.timeline)(client.session.catalog), random.Random(1)

    def delay_after(start, jitter):
        for now, tick in sorted(
            (t / 60 + chance.uniform(0, jitter), t) for t in range(start, start + 1200, 2)
        ):
            if tick > timeline.tick:
                timeline._adapt_delay(tick, now, 5)
                timeline._set_clock(tick, now)
                timeline.tick = timeline.acknowledged = tick
        return timeline.delay

    assert (
        delay_after(60, 0) == 5 and 7 < delay_after(1260, 0.15) < 12 and delay_after(2460, 0) == 5
    )


@pytest.mark.parametrize("places", [((66, 0), (64, 0)), ((6, 3), (6, -9))], ids=["apart", "inside"])
def test_in_a_heap_a_shot_hits_the_foe_that_it_was_seen_to_hit(playing, places):
    it, struck, hit = playing("ranger"), set(), []
    it.hero.invulnerable = True
    it.world.on(api.Damaged, lambda e: hit.append(e.target.id) if e.source is it.hero else None)
    for dx, dy in places:
        foe = it.hero.room.spawn("base:golem", it.hero.x + dx, it.hero.y + dy)
        foe.attach(it.hero, x=dx, y=dy)
        foe.behave(None)
        foe.row.touch_damage = 0
    it.play(70)
    for turn in range(60):
        it.play(buttons=Button.USE * (turn == 0), aim_x=50, aim_y=0)
        struck.update(id for shot in it.session.attacks.shots.all for id in shot.struck)
    assert len(hit) == 1 and set(hit) == struck


def seen_and_made(it, foes, use):
    """The ids of what shots strike on the screen, and on the server."""
    struck, hit = set(), []
    for foe in foes:
        foe.behave(None)
        foe.row.touch_damage = foe.row.mask = 0
    it.world.on(api.Damaged, lambda e: e.status or hit.append(e.target.id))
    it.play(70, aim_x=0, aim_y=50)
    use()
    for _ in range(50):
        it.play()
        shots = it.session.attacks.shots.all
        struck.update((shot.id, id) for shot in shots for id in shot.struck)
    return sorted(id for _, id in struck), sorted(hit)


def test_a_shot_counts_though_a_blow_not_yet_seen_has_knocked_the_hero_aside(playing):
    it = playing("alchemist")
    foe = it.hero.room.spawn("base:skeleton", it.hero.x + 50, it.hero.y)

    def use():
        it.hero.push(270, 260)
        it.play(buttons=Button.USE, aim_x=50, aim_y=0)

    y = it.hero.y
    assert seen_and_made(it, [foe], use) == ([foe.id], [foe.id]) and it.hero.y < y - 15


def test_with_the_pointer_on_the_hero_a_shot_flies_the_way_that_it_faced(playing):
    it = playing("alchemist")
    foe = it.hero.room.spawn("base:golem", it.hero.x, it.hero.y + 40)
    shots = seen_and_made(it, [foe], lambda: it.play(buttons=Button.USE, aim_x=0, aim_y=0))
    assert shots == ([foe.id], [foe.id])


def test_a_pot_stops_a_shot_on_the_screen_too(playing):
    it = playing("alchemist")
    pot = it.hero.room.spawn("base:pot", it.hero.x + 25, it.hero.y)
    foe = it.hero.room.spawn("base:golem", it.hero.x + 50, it.hero.y)
    shots = seen_and_made(it, [foe], lambda: it.play(buttons=Button.USE, aim_x=50, aim_y=0))
    assert shots == ([pot.id], [pot.id])


def test_piercing_shots_strike_the_same_foes_of_a_heap_on_the_screen_as_on_the_server(playing):
    it = playing("ranger")
    foes = [it.hero.room.spawn("base:golem", it.hero.x + dx, it.hero.y) for dx in (40, 40, 75)]
    seen, made = seen_and_made(it, foes, lambda: it.play(buttons=Button.ABILITY, aim_x=50, aim_y=0))
    assert seen == made and foes[2].id in made


def test_a_shot_ends_where_a_foe_swallows_it_and_is_never_seen_to_hit(playing):
    it, struck, eaten, farthest = playing("ranger"), set(), [], 0
    foe = it.hero.room.spawn("base:golem", it.hero.x + 90, it.hero.y)
    foe.behave(None)
    it.world.every(
        0.05, lambda: eaten.append(foe.room.clear_shots(foe.x, foe.y, 30, api.Layer.PLAYER))
    )
    it.play(70)
    for turn in range(60):
        it.play(buttons=Button.USE * (turn == 0), aim_x=50, aim_y=0)
        struck.update(id for shot in it.session.attacks.shots.all for id in shot.struck)
        farthest = max([farthest, *(it.shots["x"] / SHOT_SUBPIXELS - it.hero.x)])
    assert sum(eaten) == 1 and not struck and 50 < farthest < 70


def test_a_shot_that_was_expected_to_be_swallowed_shows_again_if_it_was_not(playing):
    it, shown = playing("ranger"), ""
    room, x, y = it.hero.room, it.hero.x, it.hero.y
    gape = it.world.every(0.05, lambda: room.clear_shots(x, y, 30, api.Layer.PLAYER))
    it.play(30)
    gape.cancel()
    for turn in range(30):
        it.play(buttons=Button.USE * (turn == 0), aim_x=50, aim_y=0)
        shown += str(len(it.shots))
    assert shown.startswith("000") and "111" in shown and "2" not in shown
