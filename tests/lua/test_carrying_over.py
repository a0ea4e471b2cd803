"""What a mod has set during a run goes on after a reload, with the new code, and only once."""

import pytest

from torchfall.engine import commands
from torchfall.engine.interface import use_widget
from torchfall.lua.choices import Choice
from torchfall.lua.counterparts import counterparts
from torchfall.protocol.messages import UseWidget
from torchfall.protocol.messages.interface import keys_of
from torchfall.server import observe


def emit(game, name="go"):
    game.lua(f"game.emit('subject:{name}')")
    game.run()


def losses(game):
    return [line for _, line in game.mods.notices if "not carried over" in line]


def in_run(body, top=""):
    return f'{top}\ngame.on("run_started", function()\nlocal me = game.players[1]\n{body}\nend)'


def test_handlers_and_timers_go_on_with_the_new_code_and_what_they_captured(modded):
    script = in_run(
        """
        local count, seen, kept = 0, { names = {} }, {}
        storage.kept, seen.seen = kept, seen
        local function note(name) count = count + 1; seen.seen.names[count] = name end
        game.on("subject:go", function() note("%(word)s") end)
        me:on("damaged", function(event) note(event.target == me and WORD) end)
        local timer
        timer = game.every(0.5, function()
          kept.names = table.concat(seen.names, " ")
          kept.turns = (kept.turns or 0) + 1
          timer:cancel()
        end)
        game.after(0.25, function() kept.at = game.time; note(WORD) end)
        """,
        top='%(lines)slocal WORD = "%(word)s"',
    )
    game = modded(script % {"word": "old", "lines": ""})
    emit(game)
    for word in ("newer", "new"):
        game.save({"subject": script % {"word": word, "lines": "-- moved\n" * len(word)}})
    emit(game)
    game.player.damage(1)
    game.run(70)
    assert game.storage() == {"kept": {"names": "old new new new", "turns": 1, "at": 0.25}}
    assert game.faults == losses(game) == []


def test_what_the_mod_starts_with_is_the_new_versions(modded):
    script = in_run(
        """
        boss = me
        local pet, kind, floor = setmetatable({ name = "Rex" }, Pet), KINDS.dog, math.floor
        game.on("subject:go", function()
          total = total + floor(1.5)
          storage.said = table.concat({ pet:speak(), kind.legs, boss.name, %(extra)s }, " ")
          game.off("subject:go", once)
        end)
        game.on("subject:go", once)
        """,
        top="""
        local Pet, total, boss, EXTRA = require("pet"), 0, nil, "!"
        local KINDS = { dog = { legs = %(legs)d } }
        local function once() storage.once = true end
        game.on("subject:tell", function() storage.total = total end)
        """,
    )
    pet = "local Pet = {}\nPet.__index = Pet\nfunction Pet:speak() return self.name .. '%s' end\nreturn Pet"
    game = modded(
        {"subject/init.lua": script % {"legs": 3, "extra": "nil"}, "subject/pet.lua": pet % "?"}
    )
    game.save(
        {"subject/init.lua": script % {"legs": 4, "extra": "EXTRA"}, "subject/pet.lua": pet % ":"}
    )
    emit(game)
    emit(game, "tell")
    assert game.storage() == {"said": "Rex: 4 Player 1 !", "total": 1} and game.faults == []


def test_behaviours_menus_and_cursors_are_carried(modded):
    script = in_run("""
        local speed, bat = 60, game.find("enemies", "base:bat").behaviour
        local dummy = me.room:spawn("test:dummy", me.x + 50, me.y)
        dummy:behave(game.forever(function(self) self:rush(%(angle)d, speed, 9); bat(self) end))
        storage.id = dummy.id
        me:show_menu("Pick", { "a" }, function(option) storage.picked = option .. %(angle)d end)
        me:show_cursor("base:pot", function() storage.pointed = %(angle)d end)
    """)
    game = modded(script % {"angle": 0})
    game.run(2)
    game.save({"subject": script % {"angle": 90}})
    player, dummy = game.player, game.world.entity(game.storage().pop("id"))
    x, y = dummy.x, dummy.y
    commands.pick(player, player.menu.serial, 0)
    commands.point_at(player, player.cursor.serial, (int(player.x // 16) - 2, int(player.y // 16)))
    game.run(10)
    assert (dummy.x, round(dummy.y - y)) == (x, 10)
    assert game.storage() == {"picked": "a90", "pointed": 90} and game.faults == losses(game) == []


def test_a_button_goes_on_even_for_a_mod_that_hears_resumed(modded):
    script = in_run(
        """
        local ui, text, rung, window = game.ui, game.ui.text, 0, nil
        window = game.show("bell", ui.row{ text{ "Never", id = "count" }, ui.button{ "Ring",
          on_use = function()
            rung = rung + 1
            window:set("count", { text = "%s " .. rung })
            game.show("echo", ui.row{ text{ "Dong" } })
          end,
        } })
        """,
        top='game.on("resumed", function() end)',
    )
    game = modded(script % "Old")

    def ring():
        nodes = observe.hud(game.player)
        number = next(n for n, each in nodes.items() if each[0].id == "subject:bell")
        use_widget(game.player, UseWidget(number, keys_of(nodes[number])[-1], "Ring"))
        return {node.text for each in observe.hud(game.player).values() for node in each}

    assert "Old 1" in ring()
    game.save({"subject": script % "New"})
    assert {"New 2", "Dong"} <= ring() and game.faults == losses(game) == []


COUNT = "local function count() storage.count = (storage.count or 0) + 1 end\n"
ON = 'game.on("subject:go", count)'


@pytest.mark.parametrize(
    "script",
    [
        ON,
        f'game.mode("m", {{ won = rawequal, lost = rawequal, setup = function() {ON} end }})',
        f"game.after(0, function() {ON} end)",
        f"game.start(function() game.wait(0) {ON} game.wait(99) end)",
        f'game.on("run_started", function() {ON} end) game.on("resumed", function() {ON} end)',
        f'game.on("reloaded", function() {ON} end)',
        f'local done = false\ngame.on("tick", function() if not done then done = true {ON} end end)',
        """game.change("enemies", "test:dummy", { behaviour = function(self)
             game.on("subject:go", function() count(self) end)
             self:wait(99)
           end })""",
    ],
    ids=["file", "setup", "timer", "start", "resumed", "reloaded", "flag", "behaviour"],
)
def test_what_is_set_again_is_not_doubled(modded, script):
    script = COUNT + script.replace("rawequal", "function() end")
    game = modded(script, mode="subject:m" if "game.mode" in script else "test:calm")
    game.spawn("test:dummy", 40)
    for edit in range(2):
        game.run(4)
        game.save({"subject": f"{script}\n-- {edit}"})
    game.run(4)
    emit(game)
    assert game.storage() == {"count": 1} and game.faults == []
    assert not any(is_error for is_error, _ in game.mods.notices)


def test_a_chain_of_timers_is_not_doubled_but_what_it_left_to_do_is_done(modded):
    script = """
        local tock
        local function tick()
          local me = game.players[1]
          local pot = me.room:spawn("base:pot", me.x + 40, me.y)
          game.after(0.5, function() pot:remove() end)
          game.after(0.05, tock)
        end
        function tock() storage.count = (storage.count or 0) + 1; game.after(0.2, tick) end
        game.after(0.2, tick)
    """
    game = modded(script)
    game.run(13)
    (pot,) = (each for each in game.room.entities() if each is not game.player)
    game.save({"subject": script + "-- edited"})
    game.run(60)
    before = game.storage()["count"]
    game.run(60)
    assert game.storage()["count"] - before == 4 and not pot.alive and game.faults == []


def test_a_change_of_a_setting_carries_them_too(modded):
    script = in_run(
        'game.on("subject:go", function() storage.got = prize end)',
        top='local prize = game.setting("prize", { default = 1 })',
    )
    game = modded(script)
    game.mods.folders.fixed = {"subject": Choice(settings={"prize": 5})}
    game.mods.refresh()
    emit(game)
    assert game.storage() == {"got": 5}


def test_what_cannot_be_carried_is_named_in_one_notice(modded, caplog):
    script = """\
        game.on("run_started", function()
          local unused, thread, chain = 1, coroutine.create(print), nil
          for _ = 1, 2000 do chain = { chain } end
          game.start(function() game.wait(99) end)
          %s
          game.after(9, function() return thread end)
          game.after(9, function() return %s end)
          game.after(9, function() return chain end)
          game.after(0.1, function() storage.carried = true end)
        end)
    """
    game = modded(script % ("game.every(9, function() error('deleted') end)", 0))
    game.run(2)
    game.save({"subject": script % ("game.players[1]:on('died', function(e) e.x() end)", "unused")})
    (line,) = losses(game)
    assert line in caplog.text and line == (
        "subject: set during the run, and not carried over: subject.lua:5 (its code is gone);"
        " subject.lua:6, subject.lua:4 (a coroutine); subject.lua:7 (it uses a variable that it"
        " did not have); subject.lua:8 (too much to copy)."
    )
    game.run(6)
    assert game.storage() == {"carried": True} and game.faults == []


def test_what_a_dead_worker_held_is_named(modded):
    game = modded(in_run('game.on("tick", function() end)'))
    game.lua("1")
    game.mods.shared.worker.process.kill()
    game.run(3)
    (line,) = losses(game)
    assert line.endswith("subject.lua:3 (the old version had stopped).")


def test_the_copying_is_bounded_and_stops_no_mod(modded):
    script = in_run("""
        for _ = 1, 20 do
          local large = { ("x"):rep(900000) }
          game.after(9, function() return large end)
        end
    """)
    game = modded(script)
    game.save({"subject": script + "-- edited"})
    assert "too much to copy" in losses(game)[0] and game.report().state == "on"


def spans(text):
    """Each function here ends on the line after its first."""
    lines = enumerate(text.splitlines(), 1)
    return [(0, 0), *((number, number + 1) for number, line in lines if "function" in line)]


@pytest.mark.parametrize(
    ("new", "places"),
    [
        ("after(1, function()\ntwo() end)", {2: 1}),
        ("after(1, function()\ntwo() end)\nafter(1, function()\none() end)", {1: 2, 2: 1}),
        ("after(5, function()\nfive() end)\nafter(1, function()\ntwo() end)", {1: 1, 2: 2}),
        ("on('died', function(e)\nsix() end)\nafter(1, function()\ntwo() end)", {2: 2}),
    ],
    ids=["deleted", "moved", "edited", "replaced"],
)
def test_a_function_is_followed_through_an_edit(new, places):
    old = "after(1, function()\none() end)\nafter(1, function()\ntwo() end)"
    assert counterparts(old, spans(old), new, spans(new)) == {0: 0} | places
