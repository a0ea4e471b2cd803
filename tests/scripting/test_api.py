"""What a mod can do, and what it is told when it does it wrong."""

import contextlib
import math
import re

import pytest

from support.mods import CULTIST
from torchfall import api
from torchfall.content.assembly import SERVER_COMMANDS
from torchfall.content.registry import KINDS
from torchfall.errors import Mistake
from torchfall.modding.outline import Outline
from torchfall.physics.tables import BODY
from torchfall.scripting.surface import fields_of
from torchfall.scripting.values import reader
from torchfall.server import observe
from torchfall.server.commands import COMMANDS

EVERYTHING = """
game.tile("moss", { sprite = "base:grotto_floor" })
game.prop("urn", { sprite = "base:pot", health = 1, on = { died = function(self) storage.urn = self.id end } })
game.status_effect("slow", { speed_factor = 0.5 })
game.projectile("dart", { sprite = "base:arrow", status = "slow", speed = 300 })
game.enemy("imp", { sprite = "base:bat", speed = 0 })
game.weapon("pipe", { sprite = "base:bow", projectile = "dart" })
game.item("bean", { sprite = "base:potion", use = function(player) return false end })
game.hero_class("scout", { sprite = "base:ranger", weapons = { "pipe" }, items = { "bean" },
  ability = { name = "Shout", use = function(player) storage.shouted = player.name end } })
game.room_generator("grove", { types = { "grove" }, generate = function(layout)
  layout:paint("moss", layout:inside())
  layout:place("urn", 4, 4)
end })
game.floor_plan("wood", { ground = "moss", wall = "base:crypt_wall", weight = 1e6, floors = { 1, 2, 3 },
  plan = function(random, number) return { { x = 0, y = random(9), type = "grove", doors = 0 } } end })
game.mode("hunt", {
  setup = function() game.objective = { text = "Break the urn" } end,
  won = function() return storage.urn end,
  lost = function() end,
})
game.chat_command("echo", { run = function(player, text) return text:upper() end })
game.hud_widget("clock", { text = function(player) return player.name .. " " .. game.floor end })
game.action("blink", { keys = { "g" }, run = function(player, x, y) player:move_to(x, y) end })
game.unlock("boots", { price = 5, apply = function(player) player.speed = 99 end })
game.system("dim", { component = "light", run = function(self) self.light_radius = 9 end })
game.change("floor_plans", "test:arena", { weight = 0 })
"""


def test_a_mod_defines_every_kind_of_content(modded):
    game = modded(EVERYTHING, mode="subject:hunt", heroes=("subject:scout",))
    registry, player = game.world.registry, game.player
    kinds = KINDS.keys() - {"custom"}
    assert all(any(name.startswith("subject:") for name in registry[kind]) for kind in kinds)
    assert game.room.tile_at(player.x, player.y) == "subject:moss"
    assert game.world.objective.text == "Break the urn"
    imp = game.spawn("subject:imp", 50)
    game.run(20, buttons=1 | 8)
    assert imp.has("subject:slow") and game.storage()["shouted"] == "Player 1"
    game.run(30, buttons=2, slot=2)
    assert player.uses == 2  # the bean refuses
    assert registry["chat_commands"]["subject:echo"].run(player, "é x") == "é X"
    assert observe.kit(player).widgets[-1] == (-1, "Player 1 1")
    registry["actions"]["subject:blink"].run(player, 100, 90)
    assert (player.x, player.y) == (100, 90)
    game.room.entities(api.Layer.PROP)[0].kill()
    game.run()
    assert (game.world.outcome, game.faults) == ("won", [])


def test_the_cultist_fights_as_the_same_behaviour_in_python_does(modded):
    def cast_fans(self):
        while True:
            yield self.chase(seconds=2)
            yield self.telegraph(seconds=0.4)
            self.shoot("base:bolt", self.angle_to_player(), count=5, spread=40)

    def story(behaviour):
        game = modded({"cultist": CULTIST})
        cultist = game.spawn("cultist:cultist", 220, 130)
        if behaviour:
            cultist.behave(behaviour)
        frames = []
        for _ in range(400):
            game.run()
            frames.append((cultist.x, cultist.y, game.player.health, game.world.shots.table.count))
        return frames

    assert (told := story(None)) == story(cast_fans) and max(frame[3] for frame in told) >= 5


@pytest.mark.parametrize(
    "order", ["wait(0.3)", "chase(0.5)", "flee(0.2)", "rush(200, 90, 0.3)", "steer(-30, 50)"]
)
def test_a_plain_order_is_the_same_by_the_kernel_as_by_a_call(modded, order):
    def rows(call):
        game = modded({})
        entity = game.spawn("test:dummy", 60, 20)
        game.lua(f"game.entity({entity.id}):behave(function(self) self:{call} self:wait(9) end)")
        names = [name for name in BODY.names if name not in ("runner", "within")]
        return [game.run() or [getattr(entity.row, name) for name in names] for _ in range(35)]

    assert rows(order) == rows(order.replace(")", ", {})"))


def test_an_order_says_whether_it_reached_its_aim(modded):
    game = modded("""
        game.enemy("ram", { sprite = "base:bat", behaviour = function(self)
          storage[1], storage[2] = self:rush(0, 9, 0.1), self:rush(0, 900, 5)
          storage[3] = self:walk_to(self.x - 20, self.y)
          coroutine.wrap(function() storage[4] = self:chase(9, { within = 40 }) end)()
        end })
    """)
    game.spawn("subject:ram", 60)
    game.until(lambda: 4 in game.storage())
    assert game.storage() == {1: False, 2: True, 3: True, 4: True}


def test_a_script_reads_its_own_writes_and_a_removed_entity(modded):
    game = modded({})
    said = game.lua(
        'local e = me.room:spawn("base:bat", 80, 90); e:move_to(70, 60); e.health = 3; '
        'local x, health = e.x, e.health; e:remove(); me.room:spawn("base:slime", 99, 99); '
        "return x, health, e.alive, e.x, e.definition.id, game.entity(e.id), game.entity(me.id) == me"
    )
    assert said == '70.0, 3.0, false, 70.0, "base:bat", nil, true'


def test_what_lua_works_out_itself_agrees_with_python(modded):
    game = modded({}, heroes=("base:knight",) * 3)
    game.players[1].move_to(90, 70)
    game.players[2].move_to(75, 62)
    game.players[2].kill()
    e = game.spawn("test:dummy", -170, -100)
    said = game.lua(
        f"local e = game.entity({e.id}) return e:nearest_player().id, e:angle_to_player(), "
        "e:distance_to(me), e:angle_to(me), game.turn(10, 350), game.direction(1, 2), game.offset(30, 2)"
    )
    expected = e.nearest_player().id, e.angle_to_player(), e.distance_to(game.player)
    expected += e.angle_to(game.player), -20, api.direction(1, 2), *api.offset(30, 2)
    assert [float(each) for each in said.split(", ")] == pytest.approx(expected)


def test_the_world_is_queried_and_changed(modded):
    game = modded({})
    dummy, (x, y) = game.spawn("test:dummy", 64), game.room.centre
    assert game.lua("me.room:near(me.x, me.y, 99, game.Layer.ENEMY)") == f"{{{dummy!r}}}"
    assert game.lua(f"me:sees(game.entity({dummy.id}))") == "true"
    game.lua('me.room:set_tile(me.x + 32, me.y, "base:crypt_wall")')
    assert game.lua(f"me:sees(game.entity({dummy.id}))") == "false"
    assert math.isclose(float(game.lua("(me.room:ray(me.x, me.y, 0, 99))")), 24, abs_tol=0.1)
    game.lua(
        f"local e = game.entity({dummy.id}) e:damage(50, {{ source = me }}) e:get('hit_box').box = {{ width = 3, height = 4 }}"
    )
    game.run()
    game.lua(f"game.entity({dummy.id}):heal(20)")
    assert (dummy.health, dummy.get(api.HitBox).box) == (970, api.Box(3, 4))
    assert game.room.tile_at(x + 32, y) == "base:crypt_wall"


def test_filters_change_and_cancel_and_handlers_come_off(modded):
    game = modded("""
        local function double(event) event.amount = event.amount * 2 end
        game.on("damage", double)
        game.on("damage", function(event) event.cancelled = event.damage_type == "fire" end)
        game.on("damaged", function(event) game.off("damage", double) end)
        game.on("spawned", function(event)
          event.entity:on("died", function() storage.died = event.entity.definition.id end)
        end)
    """)
    dummy = game.spawn("test:dummy", 50)
    for kind, health in (("fire", 1000), ("plain", 980), ("plain", 970)):
        dummy.damage(10, kind)
        game.run()
        assert dummy.health == health
    dummy.kill()
    game.run()
    assert game.storage() == {"died": "test:dummy"}


def test_mods_talk_by_events_and_keep_their_data_apart(modded):
    game = modded({
        "shop": """
            game.on("shop:sale", function(event)
              event.price, event.buyer.data.mine = event.price - #event.coupons, "shop"
              event.cancelled = event.price < 0
            end)
        """,
        "subject": """
            game.on("run_started", function()
              local me = game.players[1]
              me.data.mine = "subject"
              me:on("shop:sale", function() storage.named = true end)
              for _, price in ipairs({ 10, 1 }) do
                game.emit("shop:sale", { buyer = me, price = price, coupons = { "a", "b" } },
                  function(event) storage[price] = event.price .. me.data.mine end)
              end
            end)
        """,
    })  # fmt: skip
    assert (game.storage(), game.faults) == ({10: "8subject", "named": True}, [])


def test_a_plugins_events_are_heard_by_name(modded, registry):
    script = 'game.on("room_cleared", function(event) storage.cleared = event.room.plan.type end)'
    game = modded(script, base=registry, mode="base:crawl")
    game.visit("fight")
    game.win_fight()
    assert game.storage() == {"cleared": "fight"}


def test_timers_and_coroutines_keep_time(modded):
    game = modded("""
        local function note(name) storage[name] = math.floor(game.time * 60 + 0.5) end
        local timer = game.every(0.5, function() note("every") end)
        game.after(1.2, function() timer:cancel() end)
        game.after(0.1, function() note("never") end):cancel()
        game.start(function() game.wait(1) note("first") game.wait(0.25) note("second") end)
    """)
    game.run(200)
    assert game.storage() == {"every": 60, "first": 61, "second": 76}


def test_a_change_adds_handlers_and_replaces_named_components(modded):
    change = """
        game.change("enemies", "base:cultist", { health = %d, components = { light = { radius = 9 } },
          on = { died = function() storage.heard = true end } })
    """
    game = modded({"first": change % 5, "subject": change % 7})
    cultist = game.spawn("base:cultist", 50)
    assert (cultist.health, cultist.get(api.Light).radius, cultist.get(api.HitBox).box.height) == (
        7,
        9,
        17,
    )
    cultist.kill()
    game.run()
    assert game.storage() == game.storage("first") == {"heard": True}
    warning = (
        "first and subject each change the health of base:cultist; the value from subject is used"
    )
    assert warning in game.report("first").warnings and len(game.report().warnings) == 2


def test_opening_a_floor_waits_for_the_call_to_end(modded):
    game = modded(EVERYTHING, mode="subject:hunt")
    assert game.lua("game.open_floor(2) return game.floor") == "1"
    game.run()
    assert (game.world.floor, game.room.plan.type, game.faults) == (2, "grove", [])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("me:move_to(0/0, 1)", "move_to's x must be a number from -1000000 to 1000000, not NaN"),
        ("me.speed = 1/0", "speed must be a number from 0 to 10000, not inf"),
        ("me:heal('5')", 'heal\'s amount must be a number, not the text "5"'),
        ("me:heal()", "heal's amount must be a number, not nil"),
        ("me.money = 1.5", "money must be a whole number"),
        ("me:shoot('bolt', 0)", "unknown projectile 'subject:bolt'; did you mean 'base:bolt'?"),
        ("me.room:spawn('base:slim', 9, 9)", "did you mean 'base:slime'?"),
        (
            "me:shoot('base:bolt', 0, { cuont = 2 })",
            "unknown option 'cuont'; did you mean 'count'?",
        ),
        ("me:shoot('base:bolt', 0, 5)", "too many arguments for shoot(projectile, angle, { count"),
        ("print(me.helth)", "unknown Player field 'helth'; did you mean 'health'?"),
        (
            "me.x = 5",
            "`x` can only be read. Pixels from the room's west edge. `move_to` changes it.",
        ),
        ("me.heal(5)", "call it with a colon"),
        ("me:distance_to(me.room)", "other must be an entity, not a room"),
        ("me.room:entities(game.Layer.ENEMIES)", "game.Layer has no ENEMIES, but NONE, WALL"),
        ("me:effect('base:hit')", "base:hit is a sound"),
        ("game.emit('mine')", "one of your own has a colon, as in 'subject:mine'"),
        ("me:damage(1) me:on('damage', function(hit) hit.ammount = 0 end)", "mean 'amount'?"),
        ("me:damage(1) me:on('damaged', function(hit) hit.amount = 0 end)", "can only be read"),
        ("me:wait(1)", "wait is an order"),
        ("game.wait(1)", "only a behaviour, or a function given to game.start, can wait"),
        ("game.on('enemy_dead', print)", "did you mean 'enemy_died'?"),
        ("game.anounce('x')", "did you mean 'announce'?"),
        ("game.enemy('late', { sprite = '' })", "game.enemy works only as the mod loads"),
        ("me:get('lite')", "did you mean 'light'?"),
        ("print(event.nmber)", "did you mean 'number'?"),
        ("event.number = 1", "can only be read"),
        ("game.emit('a:b', { f = print })", "an event cannot carry a function"),
        ("local t = {} t.t = t game.emit('a:b', t)", "contains itself"),
        ("storage.me = me", "keep its id and find it again with game.entity(id)"),
        ("storage.x = { { 0/0 } }", "cannot hold NaN"),
        ("me.data = {}", "`data` cannot be replaced"),
        ("me:behave(function(self) self:steer(0/0, 1) end)", "steer's angle must be a number"),
        ("me:behave(function(self) self:chase({ secs = 1 }) end)", "did you mean 'seconds'?"),
        ("me:behave(function(self) self:rush(0, -1, 1) end)", "speed must be a number from 0 to"),
    ],
)
def test_a_mistake_in_a_run_is_an_error_at_its_line(modded, line, message):
    game = modded(f'game.on("tick", function(event) local me = game.players[1]\n{line}\nend)')
    game.run(2)
    (fault,) = game.world.faults.all
    assert (fault.source, fault.where) == ("subject", "subject.lua:2") and message in fault.message


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("game.enemy('a', { sprite = 'base:cultsit' })", "did you mean 'base:cultist'?"),
        ("game.enemy('a', { sprite = '', helth = 3 })", "did you mean 'health'?"),
        ("game.enemy('a', { sprite = '', behavior = print })", "did you mean 'behaviour'?"),
        ("game.enemy('a', { sprite = '', health = 0/0 })", "a.health must be a number from 0.001"),
        ("game.enemy('a', { sprite = '', tags = 'boss' })", "a.tags must be a list"),
        ("game.enemy('a', { health = 3 })", "a needs `sprite`"),
        ("game.enemy('a b', { sprite = '' })", 'id must be such as "big_bat"'),
        ("game.enemy('base:a', { sprite = '' })", "the ids of this mod begin with 'subject:'"),
        ("game.prop('a', { sprite = '' }) game.enemy('a', { sprite = '' })", "is already taken"),
        ("game.prop('a', { sprite = '', components = { light = { colour = 'red' } } })", "colour"),
        ("game.item('a', { sprite = '', on = { tick = print } })", "tick names no entity"),
        ("game.action('a', { run = print, keys = { 'spacebar' } })", 'such as "g"'),
        ("game.item('a', { sprite = 'a.png' })", "an id has no .png: write 'a'"),
        ("game.enemey('a', {})", "did you mean 'enemy'?"),
        ("game.change('enemy', 'base:bat', {})", "did you mean 'enemies'?"),
        ("game.change('enemies', 'bat', { speed = 1 })", "did you mean 'base:bat'?"),
        ("game.setting('a', { default = 9, max = 5 })", "the default of a must be a whole number"),
        ("print(#game.players)", "there is no run yet"),
        ("local x = = 1", "unexpected symbol near '='"),
        ("require('nowhere')", "unknown file of this mod 'nowhere'"),
    ],
)
def test_a_mistake_at_load_is_an_error_at_its_line(modded, line, message):
    game = modded(f"-- a mod\n{line}\n")
    (fault,) = game.mods.faults
    assert (game.report().state, fault.where) == (
        "failed",
        "subject.lua:2",
    ) and message in fault.message
    assert not any(name.startswith("subject:") for name in game.world.registry["things"])


def test_a_wrong_result_is_named_at_its_function(modded):
    game = modded("-- a mod\ngame.hud_widget('w', { text = function() return {} end })")
    observe.kit(game.player)
    assert game.faults == ["subject, subject.lua:2: what it returns must be text, not a table"]


def test_the_console_shows_values_and_survives_its_mistakes(modded):
    game = modded("secret = { 1, 2, name = 'x' }")
    assert game.lua("@subject secret") == '{1, 2, name = "x"}'
    assert game.mods.console.run("print('hi') x = 2", game.world, None) == ["hi"]
    for line, message in (
        ("x +", "near '+'"),
        ("@nobody 1", "unknown"),
        ("while 1 do end", "Stopped"),
    ):
        with pytest.raises(Mistake, match=re.escape(message)):
            game.lua(line)
    assert game.lua("me.name") == '"Player 1"' and game.faults == []


def test_content_is_listed_and_chosen(modded):
    game = modded("""
        for _, enemy in ipairs(game.content("enemies", "boss")) do
          game.change("enemies", enemy.id, { health = enemy.health + 1 })
        end
    """)
    assert game.lua("game.choose(game.content('enemies', 'boss')).health % 10") == "1.0"
    assert game.lua("game.content('classes')[1].ability.name") == '"Whirl"'
    assert game.lua("game.having('light')[1][1] == me") == "true"
    assert game.lua("game.having('shooter')") == "{}" and game.lua("game.choose({})") == "nil"


def test_every_argument_of_every_function_can_be_given(modded, registry):
    """Whatever it is given, the answer is a mistake of the modder's, and never one of ours."""
    game, outline = modded({}), Outline(registry)
    words = game.lua("1") and game.mods.console.scripts[0].words
    members = [*outline.game, *(each for found in outline.classes() for each in found.members)]
    hints = [each.hint for member in members for each in member.parameters or ()]
    hints += [member.hint for member in members if member.settable]
    hints += [field.hint for struct in outline.written for field in fields_of(struct)]
    assert len(hints) > 400
    for hint in hints:
        for value in (None, 1, "light", [], [1, 2], {"a": 1}, game.player):
            with contextlib.suppress(Mistake):
                reader(hint)(value, "it", words)


def test_a_pet_follows_from_room_to_room_and_gear_is_taken(modded):
    game = modded("""
        game.prop("cat", { sprite = "base:bat", speed = 90, behaviour = function(self)
          while true do self:chase(9, { within = 20 }) end
        end })
        game.on("room_entered", function(event)
          local cat = game.entity(storage.cat or 0) or event.room:spawn("cat", 50, 50)
          storage.cat = cat.id
          cat:enter(event.room, 50, 50)
        end)
    """)
    game.run(5)
    game.player.enter(other := game.world.room_at(game.world.layout.plans[1, 0]))
    cat = game.world.entity(game.storage()["cat"])
    game.until(lambda: cat.room is other and cat.distance_to(game.player) < 21)
    assert (
        game.lua("me:take_away('base:sword'), me:take_away('base:sword'), me.slots[1]")
        == "true, false, false"
    )


def test_a_command_that_another_hides_is_reported(modded):
    assert tuple(COMMANDS) == SERVER_COMMANDS
    script = 'game.chat_command("kick", { run = print }) game.chat_command("hi", { run = print })'
    assert modded({"subject": script, "zed": script}).report().warnings == [
        "/kick is the server's, so subject's is typed as /subject:kick",
        "/hi is zed's, so subject's is typed as /subject:hi",
    ]
