"""What lets a fight be read, as a real run's screen draws it for one of two knights."""

import contextlib

import numpy as np
import pytest

from support.network import Table
from support.run_windows import RunWindow, seat_party
from torchfall import api
from torchfall.protocol.messages import Notice
from torchfall.render.atlas import Atlas
from torchfall.render.figures import FOE_RIM
from torchfall.render.lettering import LETTER_HEIGHT, Lettering
from torchfall.render.numbers import Numbers, NumberStyle
from torchfall.render.player_marks import COLOURS
from torchfall_launcher.play.hud.notices import NoticeLog
from torchfall_launcher.ui.theme import PALE

STEEL = "#b4bdd0"
RIM = tuple(FOE_RIM.to_bytes(4, "little")[:3])


@pytest.fixture(scope="module")
def window(registry, asset_cache):
    with Table(registry, asset_cache) as table, contextlib.closing(RunWindow(table)) as window:
        seat_party(table, {"Ada": "base:knight", "Bram": "base:knight"})
        yield window


class Fight:
    """An empty, locked room with Ada in the middle, and Bram to her left."""

    def __init__(self, window):
        self.window, self.table = window, window.table
        self.ada, self.bram = (self.table.player(client) for client in self.table.clients)
        self.room, (self.x, self.y) = self.ada.room, self.ada.room.centre
        for each in self.room.entities(api.Layer.ENEMY | api.Layer.PROP):
            each.remove()
        self.room.clear_shots(self.x, self.y, 1000, api.Layer.ENEMY | api.Layer.PLAYER)
        self.ada.move_to(self.x, self.y)
        self.bram.move_to(self.x - 60, self.y)
        self.room.locked = True
        self.table.tick(16)
        self.table.clients[0].session.notices.clear()
        window.connection.notices = NoticeLog()
        window.watch(self.table.clients[0])
        self.settle()

    def settle(self):
        for _ in range(3):
            self.table.tick(8)
            self.window.draw(seconds=1)

    def look(self, ticks=3):
        self.table.tick(ticks)
        return self.window.pixels()

    def foe(self, id="base:slime", dx=60, dy=0):
        foe = self.room.spawn(id, self.x + dx, self.y + dy)
        foe.behave(None)
        foe.health = 10_000
        self.settle()
        return foe

    def around(self, image, x, y, radius):
        to_window = self.window.scene.stage.to_window
        left, top = map(round, to_window(x - radius, y + radius))
        right, bottom = map(round, to_window(x + radius, y - radius))
        return image[top:bottom, left:right]

    def as_doing_of(self, player, do):
        self.table.world.bus.actor = player.id
        do()
        self.table.world.bus.actor = 0


@pytest.fixture
def fight(window):
    return Fight(window)


def count(pixels, colour):
    rgb = tuple(bytes.fromhex(colour[1:])) if isinstance(colour, str) else colour
    return int((np.abs(pixels - rgb).sum(axis=2) < 24).sum())


def test_two_of_a_class_have_their_own_colours_in_each_window_and_ones_own_an_arrow(fight):
    for own, client in enumerate(fight.table.clients):
        fight.window.watch(client)
        fight.settle()
        image = fight.look()
        for number, hero in enumerate((fight.ada, fight.bram)):
            feet, above = (fight.around(image, hero.x, hero.y + up, 11) for up in (0, 34))
            assert count(feet, COLOURS[number]) > 2 * count(feet, COLOURS[1 - number]) + 20
            assert (count(above, "#ffffff") > 150) == (number == own)
        assert count(image[100:170, :200], COLOURS[1 - own]) > 200  # in the party's list


def test_the_own_hero_shows_through_what_covers_it(fight):
    before = fight.around(fight.look(), fight.x, fight.y + 10, 4)
    boss = fight.foe("base:sexton")
    boss.touch_damage = 0
    boss.move_to(fight.x, fight.y - 12)
    fight.room.effect(fight.x, fight.y, "base:explosion")
    after = fight.around(fight.look(9), fight.ada.x, fight.ada.y + 10, 4)
    assert count(after, STEEL) > count(before, STEEL) / 2 > 20


def test_an_achievement_waits_for_the_end_of_the_fight(fight):
    waiting = fight.window.connection.profile_sync.unannounced
    waiting[:] = fight.window.view.catalog.achievements[:1]
    fight.settle()
    assert len(waiting) == 1
    fight.room.locked = False
    fight.settle()
    assert not waiting


def test_a_foe_has_a_rim_and_an_ally_has_none(fight):
    slime = fight.foe()
    assert count(fight.around(fight.look(), slime.x, slime.y + 4, 10), RIM) > 60
    slime.team = api.PLAYERS
    assert count(fight.around(fight.look(), slime.x, slime.y + 4, 10), RIM) == 0


def test_a_friends_effect_is_fainter_than_ones_own(fight):
    places, before = [(fight.x + dx, fight.y - 40) for dx in (-45, 45)], fight.look()
    for player, place in zip((fight.ada, fight.bram), places, strict=True):
        fight.as_doing_of(player, lambda at=place: fight.room.effect(*at, "base:explosion"))
    fight.look()
    gained = fight.look(6) - before
    own, friends = (fight.around(gained, x, y + 6, 14).mean() for x, y in places)
    assert own > 1.6 * friends > 5


def test_a_hostile_shot_lies_over_the_own_heros_arrow(fight):
    x, y = fight.x, fight.y + 28
    assert fight.around(fight.look(), x, y, 2).min() > 200
    fight.foe(dx=0, dy=22).shoot("base:bolt", 0, speed=0.01)
    over = fight.around(fight.look(), x, y, 6)
    assert count(over, "#f04fc8") > 10 and count(over, "#0d0b16") > 10


def test_an_enemys_kind_of_shot_is_not_pink_when_it_cannot_hurt(fight):
    slime, pinks = fight.foe(), []
    for team in (api.ENEMIES, api.PLAYERS):
        fight.room.clear_shots(slime.x, slime.y, 50)
        slime.team = team
        slime.shoot("base:orb", 90, speed=0.01)
        slime.move_to(slime.x + 30, slime.y)
        fight.settle()
        red, green, _ = fight.around(fight.look(), slime.x - 30, slime.y + 6, 8).T
        pinks.append((red > green + 60).sum())
    assert pinks[0] > 100 > 10 > pinks[1]


def test_only_ones_own_hits_are_summed_and_a_boss_is_never_white(fight):
    boss = fight.foe("base:sexton")
    for _ in range(6):
        boss.damage(5, source=fight.ada)
        boss.damage(100, source=fight.bram)
        body = fight.around(fight.look(), boss.x, boss.y + 14, 8)
        assert (body.min(axis=2) > 235).mean() < 0.2
    (number,) = fight.window.scene.reactions.numbers.shown.values()
    assert 30 <= number.amount < 100


def test_numbers_do_not_touch_each_other_or_a_creature():
    numbers, creature = Numbers(Lettering(Atlas())), (0, 0, 14, 16)
    for entity in range(12):
        numbers.add(entity, 7, NumberStyle("{}", "#ffffff"), 0, (entity % 2, entity % 3))
    heights = sorted(quad[2] for quad in numbers.quads(0.1, [creature]))
    assert len(heights) > 2 and heights[0] > 16 and np.diff(heights).min() > LETTER_HEIGHT + 1
    assert numbers.quads(1, []) == []


def test_statuses_are_pips_over_the_head(fight):
    slime = fight.foe()
    slime.apply("base:poisoned")
    slime.apply("base:marked")
    over = fight.around(fight.look(), slime.x, slime.y + 19, 8)
    assert count(over, "#a5d95f") > 30 and count(over, "#ffc73d") > 15


def test_a_part_of_the_hud_fades_while_a_foe_is_under_it(fight):
    opacities, slime = fight.window.play.interface.fading.opacities, fight.foe()
    clear = fight.look()[20, 1120:1200]
    assert opacities["map"] == 1
    slime.move_to(*fight.window.scene.stage.to_world(1070, 170))
    fight.settle()
    fight.look()
    assert opacities["map"] < 0.6 and opacities["slots"] == 1
    assert fight.look()[20, 1120:1200, 0].mean() < 0.8 * clear[:, 0].mean()


def test_in_a_fight_banners_and_chat_keep_to_the_edges(fight):
    before, notices = fight.look(), fight.table.clients[0].session.notices
    notices.append(Notice("banner", "The Sexton", "You will not have this light"))
    notices.extend(Notice("chat", "Mind the spikes " * 4, "Bram") for _ in range(6))
    fight.settle()
    added = (np.abs(fight.look() - (242, 234, 212)).sum(axis=2) < 10) & (before.min(axis=2) < 200)
    assert added[:80].sum() > 300 and added[560:].sum() > 300 and added[80:560].sum() < 30


def test_a_sign_gives_way_to_chat(fight):
    fight.room.locked = False
    sign = next(each for each in fight.room.game.content(api.Prop) if each.get(api.Sign))
    fight.room.spawn(sign.id, *fight.window.scene.stage.to_world(450, 470))
    fight.settle()
    assert count(fight.look()[480:530, 300:600], PALE) > 100
    fight.table.clients[0].session.notices.append(Notice("chat", "Mind the spikes " * 4, "Bram"))
    fight.settle()
    assert count(fight.look()[480:530, 300:600], PALE) == 0


def test_a_roamer_has_a_bar_like_a_bosss(fight):
    assert count(fight.look()[670:700, 420:900], "#cc2f42") == 0
    fight.foe("base:grim")
    assert count(fight.look()[670:700, 420:900], "#cc2f42") > 2000


def test_each_foe_of_a_heap_has_a_bar_that_no_other_hides(fight):
    def frames():
        return count(fight.around(fight.look(), fight.x + 60, fight.y + 20, 30), "#ffb0a0")

    first = fight.foe()
    one = frames()
    for dy in (1, 2):
        fight.foe(dy=dy).attach(first, y=dy)
    first.health = 1
    assert one > 100 and frames() > 2.7 * one
