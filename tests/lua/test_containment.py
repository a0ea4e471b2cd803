"""Whatever one mod does, the game and a second mod go on."""

import copy
import logging
import math
import time

import msgpack
import psutil
import pytest

from support.runaways import DEEP, LOOP, RUNAWAYS, SLOW_PATTERN
from torchfall import api
from torchfall.lua import wire, worker_process

HEALTHY = """
game.on("tick", function() storage.ticks = (storage.ticks or 0) + 1 end)
game.enemy("walker", { sprite = "base:slime", touch_damage = 0, behaviour = function(self)
  while true do self.data.steps = (self.data.steps or 0) + 1; self:steer(0, 10) end
end })
"""


def assert_others_go_on(game, walker):
    ticks, x = game.storage("healthy")["ticks"], walker.x
    game.run(6)
    assert game.storage("healthy")["ticks"] == ticks + 6
    assert walker.alive and walker.x > x
    assert (game.report("healthy").state, game.report("healthy").errors) == ("on", [])


@pytest.mark.parametrize(("code", "reason"), RUNAWAYS.values(), ids=RUNAWAYS)
def test_a_runaway_handler_stops_its_mod_alone(modded, code, reason):
    subject = f'game.on("tick", function(event) if event.number > 2 then\n{code}\nend end)'
    game = modded({"healthy": HEALTHY, "subject": subject})
    walker = game.spawn("healthy:walker", 40)
    game.until(lambda: game.report().state == "stopped", 20)
    (fault,) = game.mods.faults
    assert fault.source == "subject" and any(word in fault.message for word in reason.split("|"))
    if reason in (LOOP, DEEP):
        assert fault.where == "subject.lua:2"
    assert game.world.faults.all == []
    assert len(game.room.entities()) == 2 and game.world.shots.table.count == 0
    assert_others_go_on(game, walker)


@pytest.mark.parametrize("name", ["loop", "pcall", "pattern", "table", "recursion", "prints"])
def test_a_runaway_at_load_is_tried_only_once(modded, name):
    code, reason = RUNAWAYS[name]
    game = modded({"healthy": HEALTHY, "subject": code})
    assert game.report().state == "stopped" and reason in game.report().errors[0]
    walker, worker = game.spawn("healthy:walker", 40), game.mods.shared.worker
    numbered = game.mods.shared.next_number()
    game.save({"third": "local x = 1"})
    assert game.mods.shared.worker is worker and game.mods.shared.next_number() == numbered + 2
    game.run()
    assert_others_go_on(game, walker)


def test_a_behaviour_that_gives_no_order_is_named_and_its_enemy_goes(modded):
    subject = """
        game.enemy("spinner", { sprite = "base:bat", behaviour = function(self)
          while true do local _ = self.x end
        end })
    """
    game = modded({"healthy": HEALTHY, "subject": subject})
    walker, spinner = game.spawn("healthy:walker", 40), game.spawn("subject:spinner", -40)
    game.run()
    assert game.report().errors[0].startswith("subject.lua:2: it ran for too long")
    assert not spinner.alive and "subject:spinner" not in game.world.registry["enemies"]
    assert_others_go_on(game, walker)
    game.save({"subject": 'game.enemy("spinner", { sprite = "base:bat" })'})
    assert game.report().state == "on" and game.spawn("subject:spinner").alive


def test_spawners_that_spawn_spawners_are_a_flood_too(modded):
    subject = """
        game.prop("nest", { sprite = "base:pot", components = {
          spawner = { thing = "nest", interval = 0.05, count = 10000 } } })
        game.after(0, function() game.players[1].room:spawn("nest", 50, 50) end)
    """
    game = modded({"healthy": HEALTHY, "subject": subject})
    walker = game.spawn("healthy:walker", 40)
    game.until(lambda: game.report().state == "stopped", 200)
    assert len(game.room.entities()) == 2
    assert_others_go_on(game, walker)


def test_a_mod_that_answers_a_flood_is_not_blamed_for_it(modded):
    listener = HEALTHY + 'game.on("spawned", function(event) game.emit("healthy:saw") end)'
    subject = f"game.after(0.05, function() {RUNAWAYS['spawns'][0]} end)"
    game = modded({"healthy": listener, "subject": subject})
    walker = game.spawn("healthy:walker", 40)
    game.until(lambda: game.report().state == "stopped", 20)
    assert_others_go_on(game, walker)


def test_an_error_ends_only_its_call_and_is_folded(modded, caplog):
    subject = """
        game.on("tick", function() local nothing; return nothing.field end)
        game.on("tick", function() storage.later = (storage.later or 0) + 1 end)
        game.enemy("clumsy", { sprite = "base:bat", behaviour = function(self)
          self:wait(0.1)
          error("tripped")
        end })
    """
    game = modded({"healthy": HEALTHY, "subject": subject})
    walker, clumsy = game.spawn("healthy:walker", 40), game.spawn("subject:clumsy", -60)
    with caplog.at_level(logging.ERROR):
        game.run(120)
    first = "subject, subject.lua:1: attempt to index a nil value (local 'nothing')"
    assert game.faults == [first, "subject, subject.lua:5: tripped"]
    assert caplog.messages == [first, game.faults[1], f"{first} (10 times)", f"{first} (100 times)"]
    assert game.storage()["later"] == 120 and clumsy.alive and game.report().state == "on"
    assert_others_go_on(game, walker)


def test_a_worker_that_dies_is_replaced_and_nobody_is_blamed(modded):
    game = modded({"healthy": HEALTHY})
    walker = game.spawn("healthy:walker", 40)
    game.run(5)
    game.mods.shared.worker.process.kill()
    game.run()
    assert (game.storage("healthy"), walker.data) == ({"ticks": 5}, {"mod:healthy": {"steps": 5}})
    assert_others_go_on(game, walker)


def test_a_worker_that_gets_no_processor_is_replaced_and_nobody_is_blamed(modded, monkeypatch):
    monkeypatch.setattr(worker_process, "SILENT_SECONDS", 0.6)
    game, kept_alive = modded({"healthy": HEALTHY}), []
    game.mods.shared.keep_alive = lambda: kept_alive.append(True)
    walker = game.spawn("healthy:walker", 40)
    game.run()
    psutil.Process(game.mods.shared.worker.process.pid).suspend()
    game.run()
    assert kept_alive and game.faults == []
    assert_others_go_on(game, walker)


STORAGE, NEVER_LENT = (msgpack.ExtType(wire.NODE, wire.KEY.pack(key)) for key in (1, 999))
DONE = ["done", 0, 1.0, None, None]
NONSENSE = {
    "noise": b"\xc1",
    "too few parts": [0.0, [], [], []],
    "no time": [math.nan, [], [], [], DONE],
    "half a write": [0.0, [STORAGE, "key"], [], [], DONE],
    "a write to no table": [0.0, [1, "key", 1], [], [], DONE],
    "a table as a key": [0.0, [STORAGE, [], 1], [], [], DONE],
    "what was never lent": [0.0, [NEVER_LENT, "key", 1], [], [], DONE],
    "a handle cut short": [0.0, [], [], [], ["get", msgpack.ExtType(wire.HANDLE, b""), "x"]],
    "a table given back": [0.0, [], [], [[]], DONE],
    "calls that are no list": [0.0, [], 1, [], DONE],
    "half a call": [0.0, [], [["shoot", 1]], [], DONE],
    "a call of no entity": [0.0, [], [["shoot", 1, "", "", "", 0, 0, 0, 0, 0]], [], DONE],
    "no count of instructions": [0.0, [], [], [], ["done", "many", 1.0, None, None]],
    "a failure with no reason": [0.0, [], [], [], ["failed", 0, 1.0, None, None]],
    "no question": [0.0, [], [], [], ["_setattr__", "_script", None]],
    "no orders": [0.0, [], [], [], DONE],
    "half an order": [0.0, [], [], [], ["done", 0, 1.0, b"1234", []]],
    "an end with no slot": [0.0, [], [], [], ["done", 0, 1.0, b"", [[]]]],
}


@pytest.mark.parametrize("reply", NONSENSE.values(), ids=NONSENSE)
def test_a_worker_that_talks_nonsense_is_replaced_and_the_mod_is_stopped(modded, reply):
    game = modded({"healthy": HEALTHY, "subject": HEALTHY.split("\n", 2)[2]})
    walker, worker = game.spawn("healthy:walker", 40), game.mods.shared.worker
    game.spawn("subject:walker", -40)
    (subject,) = (each for each in game.mods.scripts if each.name == "subject")
    subject.worker = copy.copy(worker)
    subject.worker.exchange = lambda *_: reply if isinstance(reply, bytes) else wire.packed(reply)
    game.run(2)
    assert game.report().state == "stopped" and "unreadable" in game.report().errors[0]
    assert game.mods.shared.worker is not worker and game.world.faults.all == []
    assert_others_go_on(game, walker)


def test_what_was_done_before_a_kill_is_kept_whole(modded):
    subject = f"""
        game.on("tick", function()
          storage.gold = 90
          game.players[1].coins = 10
          {SLOW_PATTERN}
        end)
    """
    game = modded(subject)
    game.run()
    assert (game.storage(), game.player.coins, game.report().state) == ({"gold": 90}, 10, "stopped")


def test_heavy_but_honest_work_is_left_alone(modded):
    subject = """
        game.on("tick", function() local sum = 0 for i = 1, 100000 do sum = sum + i end end)
        game.after(0, function()
          for i = 1, 1000 do game.players[1].room:spawn("base:bones", 99, 99) print(i) end
        end)
    """
    game = modded(subject)
    game.run(200)
    assert game.faults == [] and len(game.room.entities(api.Layer.PROP)) == 1000


@pytest.mark.parametrize(
    "reach",
    [
        "dofile", "loadfile", "python", "os.execute", "os.getenv('PATH')", "os.remove", "os.exit",
        "(io.open('init.lua'))", "(io.popen('echo'))", "io.read()", "io.stdin:read()", "io.tmpfile",
        "package.loadlib", "package.loaded.io ~= io or nil", "debug.sethook", "debug.getregistry",
        "debug.getinfo(print).func", "debug.getinfo(0, 'f').func", "debug.getlocal", "string.dump",
        "debug.getupvalue(print, 1)", "debug.setupvalue(require, 1, {})",
        "type(debug.getmetatable(me)) == 'table' or nil",
        "debug.getupvalue(('a'):gmatch('a'), 1)", "debug.getupvalue(game.start, 1)",
        "pcall(debug.upvaluejoin, function() return me end, 1, print, 1) or nil",
        "debug.getinfo(coroutine.running(), 0, 'f').func", "pcall(debug.setmetatable, me, {}) or nil",
        "pcall(debug.setmetatable, 1, {}) or nil", "(loadstring('\\27Lua'))", "package.searchers[1]",
        "load('return os.exit')()", "getmetatable('').__index.dump", "(load('\\27Lua'))",
        "type(getmetatable(game)) == 'table' or nil", "type(getmetatable(me)) == 'table' or nil",
    ],
)  # fmt: skip
def test_nothing_outside_is_within_reach(modded, reach):
    assert modded({}).lua(reach) == "nil"


@pytest.mark.parametrize("name", ["world", "row", "__class__", "_definition", "listeners"])
def test_only_what_is_declared_can_be_read_of_a_handle(modded, name):
    assert f"unknown Player field '{name}'" in modded({}).lua(
        f"pcall(function() return me.{name} end)"
    )


def test_require_finds_nothing_outside_the_mod(modded):
    files = {
        "secret.lua": "return 1",
        "subject/init.lua": 'package.path = "../?.lua"; require("secret")',
    }
    assert "unknown file of this mod 'secret'" in modded(files).report().errors[0]


def test_a_finalizer_never_runs(modded):
    game = modded({})
    for setter in ("setmetatable", "debug.setmetatable"):
        game.lua(setter + "({}, { __gc = function() while true do end end }) collectgarbage()")
    assert game.lua("1 + 1") == "2"


def test_the_allowance_leaves_room_for_a_slow_machine(modded, monkeypatch):
    game = modded('game.on("tick", function() for _ = 1, 100 do local _ = game.time end end)')
    game.run()
    clock = time.thread_time
    monkeypatch.setattr(time, "thread_time", lambda: 8 * clock())
    game.run(20)
    assert game.faults == []


def test_a_mod_is_not_charged_for_waiting_on_the_game(modded):
    game = modded('game.on("tick", function() for _ = 1, 2 do game.players[1].coins = 1 end end)')
    (script,) = game.mods.scripts
    answer = script._answer
    script._answer = lambda *question: time.sleep(1) or answer(*question)
    game.run()
    assert game.faults == []
