"""What a mod can do."""

import math
import re

import pytest

from support.mods import CULTIST
from torchfall import api
from torchfall.content.registry import KINDS
from torchfall.engine.floors import room_at
from torchfall.errors import Mistake
from torchfall.kernels.batches import PAGE_ROWS
from torchfall.kernels.tables import BODY
from torchfall.lua.runner import FEW_PAGES
from torchfall.rules.attacks import Attack
from torchfall.server import observe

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
game.stat("nerve", { default = 1 })
game.relic("charm", { sprite = "base:potion", stats = { nerve = { add = 1 } } })
game.synergy("pair", { needs = { "charm", "bean" } })
game.branch("edge", {})
game.run_condition("fog", {})
game.achievement("hunter", {})
game.reaction("stop", { statuses = { "slow", "base:burning" } })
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
    assert Attack.of(player).uses == 2  # the bean refuses
    assert registry["chat_commands"]["subject:echo"].run(player, "é x") == "é X"
    assert list(observe.hud(player).values())[-1][-1].text == "Player 1 1"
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


@pytest.mark.parametrize("count", [3, (FEW_PAGES + 2) * PAGE_ROWS])
def test_places_are_fresh_whether_they_are_sent_or_fetched(modded, count):
    game = modded("""
        local flock = {}
        game.enemy("bird", { sprite = "base:bat", touch_damage = 0, behaviour = function(self)
          flock[#flock + 1] = self
          while true do self:steer(0, 30) end
        end })
        game.enemy("hawk", { sprite = "base:bat", touch_damage = 0, behaviour = function(self)
          while true do
            self:wait(0.1)
            storage.seen = {}
            for _, bird in ipairs(flock) do storage.seen[bird.id] = bird.x end
            storage.time = game.time
            self:move_to(self.x, self.y + 1)
            storage.own = self.y
          end
        end })
    """)
    birds = [game.spawn("subject:bird", 30 + n % 20 * 5, n // 20 * 5 - 50) for n in range(count)]
    hawk, looks = game.spawn("subject:hawk", -60), 0
    for _ in range(25):
        before, looked = {bird.id: bird.x for bird in birds}, game.storage().get("time")
        game.run()
        if game.storage().get("time") != looked:
            looks += 1
            assert game.storage()["seen"] == pytest.approx(before)
            assert game.storage()["own"] == pytest.approx(hawk.y)
        assert any(bird.x != before[bird.id] for bird in birds)
    assert (looks >= 3, game.faults) == (True, [])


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
    game.player.enter(other := room_at(game.world, game.world.layout.plans[1, 0]))
    cat = game.world.entity(game.storage()["cat"])
    game.until(lambda: cat.room is other and cat.distance_to(game.player) < 21)
    assert (
        game.lua("me:take_away('base:sword'), me:take_away('base:sword'), me.slots[1]")
        == "true, false, false"
    )


def test_a_mods_own_namespace_may_be_written_or_left_out(modded):
    game = modded("""game.on("run_started", function()
        game.remember("subject:best", 3)
        storage.best = game.recall("best")
        game.players[1]:add_to_counter("booms")
        game.players[1]:add_to_counter("subject:booms")
    end)""")
    game.run()
    assert (game.storage()["best"], game.player.counts["subject:booms"]) == (3, 2)
