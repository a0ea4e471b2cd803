"""Rules in real runs: the manual's example, each step, saves, reloads, limits and mistakes."""

import re
import types

import pytest

from support.mods import write
from support.programs import ROOT
from support.saves import reloaded
from support.worlds import content
from torchfall import api
from torchfall.api import TILE
from torchfall.content.lookup import RegistryLookup
from torchfall.lua.mod_folders import ModFolders
from torchfall.lua.mods import Mods
from torchfall.protocol.controls import Button
from torchfall.testing import Input
from torchfall_levels import Gate, Lever, Named, RegionLeft
from torchfall_levels.progress import progress
from torchfall_levels.rules.manual import with_tables
from torchfall_levels.rules.moment import event_fields
from torchfall_levels.rules.scope import events_of

PAGE = (ROOT / "docs/rules.md").read_text()
MANUAL = {f"m/{p}": text for text, p in re.findall(r"```toml\n(# (\S+).*?)```", PAGE, re.DOTALL)}
ROOM = "m/rooms/r.toml"
HALL = '''\
grid = """
@........
.........
.........
.........
.........
.........
.........
"""
things = [
  { thing = "base:crate", at = [9, 1], name = "Old Box" },
  { thing = "levels:lever", at = [5, 1], name = "left" },
  { thing = "levels:gate", at = [9, 4], name = "door" },
]
regions.pad = [[1, 6], [2, 7]]
'''
PAD = 2.5 * TILE, 2.5 * TILE


def rule(when, do, more=""):
    return f'[[rules]]\nwhen = "{when}"\n{more}\ndo = [{do}]\n'


def say(text):
    return f'{{ action = "say", text = "{text}" }}'


def said(player):
    lines = [each[1] for each in player.notices if each[0] != "banner"]
    player.notices.clear()
    return lines


def things(room, id):
    return [each for each in room.entities() if each.definition.id == id]


@pytest.fixture
def play(modded, registry):
    def play(rules, base=registry, others=()):
        files = {ROOM: HALL + rules, "m/levels/s.toml": 'win = "script"\n[[levels]]\nroom = "r"'}
        return modded(files | dict(others), base=base, mode="m:s")

    return play


@pytest.mark.parametrize("source", ["manual", "sample"])
def test_the_gate_opens_for_who_comes_with_all_levers_down(make_bench, tmp_path, source):
    sample = ROOT / "tests/samples/rules-1"
    stored = {f"m/{each.relative_to(sample)}": each.read_bytes() for each in sample.glob("*/*")}
    files = MANUAL if source == "manual" else stored
    bench = make_bench(mods=write(tmp_path, files), mode="m:heist")
    player, (first, second) = bench.player, things(bench.room, "levels:lever")
    player.invulnerable = True

    def walk_east():
        player.move_to(7.5 * TILE, 5.5 * TILE)
        bench.wait(0.1)
        bench.hold(player, Input(move_x=1))
        bench.wait(1.5)
        bench.hold(player)

    for lever in (first, second):
        walk_east()
        assert player.x < 12 * TILE and "sinks" not in bench.heard(player)
        player.move_to(lever.x + 8, lever.y)
        bench.wait(0.2)
        bench.hold(player, Input(interact=True))
        bench.wait(0.2)
        assert lever.get(Lever).down and bench.animation(lever) == "down"
    walk_east()
    assert player.x > 13 * TILE and "The gate sinks before you, Player 1." in bench.heard(player)
    guards = bench.until(lambda: things(bench.room, "base:bat"), 1)
    assert [each.get(Named).name for each in guards] == ["guard"] * 3
    for guard in guards[:2]:
        guard.kill()
    walk_east()
    assert player.coins == 10 and bench.heard(player) == "Bats so far: 1\nBats so far: 2"


def test_the_manuals_tables_are_those_of_the_declarations():
    assert with_tables(PAGE) == PAGE and "| `open` |" in PAGE


def test_actions(play):
    game = play(
        rule(
            "region_entered",
            """
            { action = "hurt", amount = 30 }, { action = "give", thing = "base:crossbow" },
            { action = "take_away", thing = "base:sword" },
            { action = "remove", who = "old box" },
            { action = "set_levers", down = true }, { action = "open", gates = "door" },
            { action = "set_darkness" }, { action = "set_goal", text = "Run" },
            { action = "play_sound", sound = "base:bell" }, { action = "show_effect", shake = 2 },
            { action = "wait", seconds = 0.2 }, { action = "heal", amount = 5 },
            { action = "teleport", to = "left" }, { action = "set_tiles", tile = "pit" },
            { action = "wait", seconds = 0.2 }, { action = "shut" },
            { action = "apply_status", status = "base:burning" }, { action = "win" },
            """,
        )
    )
    player, left = game.player, game.record(RegionLeft)
    (gate,) = things(game.room, "levels:gate")
    player.move_to(*PAD)
    game.run(20)
    assert player.health == player.max_health - 25 and (player.x, player.y) == (104, 136)
    assert (player.count("base:crossbow"), player.count("base:sword")) == (1, 0)
    assert (
        not things(game.room, "base:crate") and things(game.room, "levels:lever")[0].get(Lever).down
    )
    assert (game.room.darkness, game.world.objective.text) == (0.8, "Run")
    assert game.room.tile_at(*PAD).endswith("pit") and [each.region for each in left] == ["pad"]
    assert (gate.x, gate.y) in game.room.open_points()
    game.run(20)
    assert (gate.x, gate.y) not in game.room.open_points() and player.has("base:burning")
    assert progress(game.world).cleared and game.faults == []


def test_conditions(play):
    tests = {
        'condition = "levers_down", levers = "left"': False,
        'condition = "levers_down", not = true': True,
        'condition = "gates_open"': False,
        'condition = "how_many"': True,
        'condition = "how_many", who = "players", number = 1, region = "pad"': True,
        'condition = "how_many", who = "base:crate", number = 1, region = "pad"': False,
        'condition = "party_in", region = "pad"': True,
        'condition = "counter", counter = "n", compare = "exactly", number = 4': True,
        'condition = "counter", counter = "n", whole_run = true': False,
        'condition = "flag", flag = "seen"': True,
        'condition = "carries", thing = "base:sword"': True,
        'condition = "carries", thing = "base:crossbow"': False,
        'condition = "coins"': False,
        'condition = "health", compare = "less_than", percent = 100': True,
        'condition = "health"': False,
        'condition = "has_status", status = "base:burning"': False,
        'condition = "is_among", who = "event.source", others = "old box"': True,
        'condition = "is_among", others = "enemies"': False,
        'condition = "event_number", field = "amount", number = 8': False,
        'condition = "event_says", field = "damage_type", text = "Fire"': True,
        'condition = "chance", percent = 100': True,
        'condition = "chance", percent = 0': False,
    }
    first = '{ action = "set_counter", counter = "n", value = 4 }'
    rules = rule("level_started", first + ', { action = "set_flag", flag = "seen" }')
    for number, test in enumerate(tests):
        rules += rule("damaged", say(number), f'on = "pad"\nif = [{{ {test} }}]')
    game = play(rules)
    for place in ((game.player.x, game.player.y), PAD):
        game.player.move_to(*place)
        game.player.row.safe_ticks = 0
        game.player.damage(7, "fire", source=things(game.room, "base:crate")[0])
        game.run(2)
    assert said(game.player) == [str(n) for n, holds in enumerate(tests.values()) if holds]


def test_a_filter_is_changed_or_cancelled_and_a_timer_can_lose_the_level(play):
    game = play(
        rule("damage", '{ action = "cancel" }, ' + say("Safe"), 'on = "pad"')
        + rule("damage", '{ action = "change_number", field = "amount", number = 3 }')
        + rule("timer", '{ action = "lose" }', 'seconds = 0.5\non = "pad"')
    )
    game.player.damage(5)
    game.run(40)
    game.player.move_to(*PAD)
    game.player.row.safe_ticks = 0
    game.player.damage(5)
    game.run(2)
    assert game.player.health == game.player.max_health - 15 and said(game.player) == ["Safe"]
    assert game.until(lambda: game.world.outcome == "lost") < 30


def test_a_dialogues_choice_sets_off_a_rule(play):
    ask = '{ action = "dialogue", speaker = "Box", text = "Open?", choices = ["Yes", "No"] }'
    agreed = 'if = [{ condition = "event_says", field = "choice", text = "yes" }]'
    game = play(rule("region_entered", ask) + rule("answered", '{ action = "open" }', agreed))
    (gate,) = things(game.room, "levels:gate")
    for choice in ("No", "Yes"):
        for place in ((100, 100), PAD):
            game.player.move_to(*place)
            game.run(3)
        game.player.choose(choice)
        game.run(2)
        assert gate.get(Gate).open == (choice == "Yes")


def test_a_rule_can_be_on_every_declared_event(play, registry):
    count = '{ action = "add_to_counter", counter = "n" }'
    heard = events_of(RegistryLookup(registry)).keys() - {"counter_changed"}
    game = play(
        "".join(rule(name, count) for name in sorted(heard))
        + rule("death", '{ action = "cancel" }')
    )
    slime = game.spawn("base:slime", 30)
    slime.damage(1000, source=game.player)
    game.run(30, buttons=Button.USE)
    assert slime.alive and game.faults == []
    assert all(event_fields(e).keys() <= {*e.__struct_fields__} for e in registry.events.values())


def test_what_rules_keep_outlasts_a_save_and_a_reload(play):
    count = '{ action = "add_to_counter", counter = "n" }, '
    later = '{ action = "open" }, { action = "wait", seconds = 1 }, ' + say("{player} {n}")
    game = play(rule("region_entered", count) + rule("region_entered", later, "once = true"))
    game.player.move_to(*PAD)
    game.run(20)
    reloaded(game, game.mods)
    game.save({"m/rules/more.toml": rule("region_left", say("Bye"))})
    game.run(20)
    (gate,) = things(game.room, "levels:gate")
    assert gate.get(Gate).open and (gate.x, gate.y) in game.room.open_points()
    game.player.move_to(100, 100)
    game.run(4)
    game.player.move_to(*PAD)
    game.run(90)
    assert said(game.player) == ["Bye", "Player 1 2"] and game.faults == []


def test_rules_that_feed_themselves_are_cut_short_and_named(play):
    twice = '{ action = "add_to_counter", counter = "n" }, ' * 2
    rules = rule("counter_changed", twice) + rule("level_started", twice)
    game = play(rules + rule("timer", say("{n}"), "seconds = 0.1"))
    game.run(7)
    assert said(game.player) == ["514"]
    assert game.faults == [
        "m, rooms/r.toml:16: this rule ran 256 times in one tick: does it set itself off?"
    ]


def test_a_flood_of_things_ends_and_in_a_full_room_fewer_steps_are_taken(play):
    flood = rule("level_started", '{ action = "spawn", thing = "base:bones", count = 100 },' * 32)
    game = play(flood + rule("timer", '{ action = "open" },' * 32, "seconds = 0.1") * 5)
    game.run(8)
    assert 2400 < len(game.room.entities()) <= 2500
    assert "at most 2,500 things" in game.faults[0] and "5,000 steps a tick" in game.faults[-1]


def test_in_the_dungeon_a_region_turns_with_its_room_and_no_foe_stays_behind_a_gate(
    make_bench, tmp_path
):
    rows = [start.ljust(15, ".") for start in (".G", "GG", *[""] * 9)]
    text = "weight = 1e6\nmirror = true\nturn = true\ngrid = '''\n" + "\n".join(rows) + "'''\n"
    text += 'legend.G.thing = "levels:gate"\nregions.cell = [[1, 1], [1, 1]]\n'
    text += rule("room_entered", '{ action = "spawn", thing = "base:slime", where = "cell" }')
    bench = make_bench(mods=write(tmp_path, {ROOM: text}), mode="crawl", seed=2)
    bench.player.invulnerable, corners = True, set()
    for plan in [each for each in bench.plans if each.type == "fight"][:4]:
        room = bench.visit(plan)
        (slime,) = things(room, "base:slime")
        assert all(slime.distance_to(gate) < 1.5 * TILE for gate in things(room, "levels:gate"))
        corners.add((slime.x // TILE, slime.y // TILE))
    assert len(corners) > 1
    bench.player.move_to(*room.centre)
    bench.until(lambda: room.locked)

    def is_out():
        for each in room.entities(api.Layer.ENEMY):
            each is slime or each.kill()
        return max(map(slime.distance_to, things(room, "levels:gate"))) > 3 * TILE

    bench.until(is_out, 20)


def test_the_manuals_plugin_adds_an_action_and_a_plugins_event_sets_off_rules(play):
    class Gust(api.Event):
        player: api.Player

    shove = types.ModuleType("shove")
    exec(re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1], vars(shove))
    base = content(custom=shove.torchfall_custom, events=lambda: [Gust])
    game = play(rule("gust", '{ action = "test:shove", speed = 300 }'), base)
    before = game.player.x
    game.world.emit(Gust(game.player))
    game.run(20)
    assert game.player.x > before + 15


@pytest.mark.parametrize(
    ("rules", "line", "words"),
    [
        (
            rule("region_entred", ""),
            17,
            "unknown event 'region_entred'; did you mean 'region_entered'",
        ),
        (rule("region_left", "", 'on = "pat"'), 18, "unknown region 'pat'; did you mean 'pad'"),
        (rule("wave_started", "", 'on = "left"'), 18, "about no thing"),
        (rule("died", '\n{ action = "win" },\n{ action = "opne" }'), 21, "did you mean 'open'"),
        (rule("died", '{ action = "open", gates = "left" }'), 19, "unknown gate 'left'"),
        (rule("died", '{ action = "say" }'), 19, "`text`"),
        (rule("died", '{ action = "say", text = 5 }'), 19, "text must be text in quotes"),
        (rule("died", '{ text = "Hi" }'), 19, "it needs `action`"),
        (rule("died", '{ action = "heal", amount = -1 }'), 19, "must be at least 0"),
        (rule("died", '{ action = "heal", who = "event.kiler" }'), 19, "'event.killer'"),
        (rule("died", '{ action = "spawn", thing = "base:batt" }'), 19, "did you mean 'base:bat'"),
        (rule("died", '{ action = "give", thing = "base:bat" }'), 19, "no weapon, item or relic"),
        (rule("died", '{ action = "cancel" }'), 19, "yet to happen"),
        (rule("damage", '{ action = "wait" }, { action = "cancel" }'), 19, "no wait first"),
        (rule("died", '{ action = "win" },' * 33), 19, "at most 32 entries"),
        ("regions.left = [[1, 1], [2, 2]]", 16, "'left' is taken"),
        ("regions.players = [[1, 1], [2, 2]]", 16, "has its own meaning"),
        ("regions.far = [[1, 1], [20, 2]]", 16, "outside of the grid"),
    ],
)
def test_a_mistake_is_named_with_its_line(registry, tmp_path, rules, line, words):
    with Mods(registry, ModFolders([write(tmp_path, {ROOM: HALL + rules})])) as mods:
        (fault,) = map(str, mods.faults)
    assert re.search(rf"rooms/r.toml(:|, line ){line}\b", fault) and words in fault
