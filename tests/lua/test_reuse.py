"""A mod reads the functions of definitions, and passes them on, calls them and wraps them."""

import pytest

from support.worlds import Playing, arena_content
from torchfall import api
from torchfall.engine.generation import Floor
from torchfall.errors import Mistake


def march(self):
    try:
        yield self.rush(90, speed=60, seconds=0.5)
        return False
    finally:
        self.data["ended"] = self.game.tick


def count_ticks(game):
    kept = game.storage("test")
    game.on(api.Tick, lambda event: kept.update(ticks=kept.get("ticks", 0) + 1))


@pytest.fixture(scope="module")
def base():
    return arena_content(
        api.Enemy("marcher", sprite="base:slime", behaviour=march),
        api.Enemy("idler", sprite="base:slime"),
        api.Mode("counting", setup=count_ticks, won=lambda g: False, lost=lambda g: False),
    )


def test_what_is_passed_on_is_the_original(modded):
    game = modded("""
        local bat, knight = game.find("enemies", "base:bat"), game.find("classes", "base:knight")
        game.enemy("twin", { sprite = "", components = bat.components, behaviour = bat.behaviour })
        game.hero_class("squire", { sprite = "", ability = { name = "A", use = knight.ability.use } })
        local copy = {}
        for field, value in pairs(game.find("enemies", "base:bat")) do copy[field] = value end
        game.enemy("copy", copy)
    """)
    things = game.world.registry["things"]
    assert game.faults == [] and things["subject:twin"].components == things["base:bat"].components
    assert things["subject:twin"].behaviour is things["base:bat"].behaviour
    assert things["subject:copy"].behaviour is things["base:bat"].behaviour
    classes = game.world.registry["classes"]
    assert classes["subject:squire"].ability.use is classes["base:knight"].ability.use


def test_a_behaviour_is_driven_from_lua_to_its_result(modded, base):
    script = """
        local marcher, idler = game.find("enemies", "test:marcher"), game.find("enemies", "test:idler")
        game.enemy("late", { sprite = "", behaviour = function(self)
          self:wait(0.5)
          storage.result = marcher.behaviour(self)
          idler.behaviour(self)
        end })
    """
    game = modded(script, base=base)
    late = game.spawn("subject:late", 100)
    x, y = late.x, late.y
    game.run(29)
    assert (late.x, late.y) == (x, y)
    game.run(31)
    assert (late.x, round(late.y - y)) == (x, 30)
    game.run(30)
    assert late.x < x - 10 and game.storage() == {"result": False} and game.faults == []


def test_an_interrupt_ends_a_borrowed_behaviour_at_once(modded, base):
    script = """
        local march = game.find("enemies", "test:marcher").behaviour
        game.enemy("shy", { sprite = "", behaviour = game.selector(
          game.interrupt(function() return storage.stop end, march),
          function(self) self:wait(99) end
        ) })
    """
    game = modded(script, base=base)
    shy = game.spawn("subject:shy", 100)
    game.run(8)
    game.lua("@subject storage.stop = true")
    game.run(8)
    y = shy.y
    game.run(5)
    assert shy.data["ended"] <= 16 and shy.y == y and game.faults == []


def test_a_wrapped_bat_flies_as_a_bat_does(modded):
    game = modded("""
        local bat = game.find("enemies", "base:bat")
        game.change("enemies", "base:bat", { behaviour = function(self) bat.behaviour(self) end })
    """)
    plain, ways = Playing(game.mods.shared.base, "test:calm"), []
    for each in (game, plain):
        bat = each.spawn("base:bat", 150)
        each.run(240)
        ways.append((bat.x, bat.y))
    assert ways[0] == ways[1] and game.faults == []


def test_uses_handlers_and_widgets_are_wrapped(modded):
    game = modded("""
        local bomb, coins = game.find("items", "base:bomb"), game.find("hud_widgets", "base:coins")
        game.change("items", "base:bomb", { use = function(player)
          player.coins = 7
          return bomb.use(player)
        end })
        game.hud_widget("loud", { text = function(player) return coins.text(player) .. "!" end })
        for _, enemy in ipairs(game.content("enemies")) do
          if enemy.on.damage and not storage.id then
            storage.id = enemy.id
            game.enemy("guard", { sprite = "", on = enemy.on })
          end
        end
    """)
    find, before = game.world.find, len(game.room.entities())
    find(api.Item, "base:bomb").use(game.player)
    assert len(game.room.entities()) == before + 1
    assert find(api.HudWidget, "subject:loud").text(game.player) == "7!"
    assert find(api.Enemy, "subject:guard").on == find(api.Enemy, game.storage()["id"]).on


def test_a_plan_is_wrapped_to_add_a_room(modded):
    game = modded("""
        local crypt = game.find("floor_plans", "base:crypt")
        local function copy(id, plan)
          game.floor_plan(id, { ground = crypt.ground, wall = crypt.wall, weight = 0, plan = plan })
        end
        copy("same", crypt.plan)
        copy("longer", function(random, floor)
          local rooms = crypt.plan(random, floor)
          local last = rooms[1]
          for _, room in ipairs(rooms) do last = room.x > last.x and room or last end
          last.doors = last.doors | game.Side.EAST
          rooms[#rooms + 1] = { x = last.x + 1, y = last.y, type = "den", doors = game.Side.WEST }
          return rooms
        end)
    """)
    registry, faults = game.world.registry, game.world.faults
    same, longer = (
        Floor(registry, faults, 3, 1, floor_plan=f"subject:{id}").plans for id in ("same", "longer")
    )
    assert [longer[place].type for place in longer.keys() - same.keys()] == ["den"]
    assert len(longer) == len(same) + 1 and game.faults == []


def test_every_room_generator_can_be_wrapped(modded):
    game = modded("""
        for _, old in ipairs(game.content("room_generators")) do
          local generate = old.generate
          game.change("room_generators", old.id, { generate = function(layout)
            generate(layout)
            layout.darkness = 0.5
          end })
        end
    """)
    floor = Floor(game.world.registry, game.world.faults, 3, 1, floor_plan="base:crypt")
    room = floor.build(floor.start)
    assert room.darkness == 0.5 and room.placements and game.faults == []


def test_a_wrapped_setup_is_not_doubled_by_a_reload(modded, base):
    script = """
        local old = game.find("modes", "test:counting")
        game.mode("more", { won = old.won, lost = old.lost, setup = function() old.setup(game) end })
    """
    game = modded(script, base=base, mode="subject:more")
    game.save({"subject": script + "-- edited"})
    game.run(5)
    assert game.storage("test") == {"ticks": 5} and game.faults == []


def test_another_mods_function_is_passed_on_and_follows_its_edits(modded):
    lender = """game.enemy("walker", { sprite = "", behaviour = function(self)
        while true do self:steer(%d, 60) end end })"""
    game = modded({
        "lender": lender % 0,
        "subject/mod.toml": 'requires = { lender = "*" }',
        "subject/init.lua": """
            local walker = game.find("enemies", "lender:walker")
            game.enemy("twin", { sprite = "", behaviour = walker.behaviour })
            game.enemy("wrapper", { sprite = "", behaviour = function(self) walker.behaviour(self) end })
        """,
    })  # fmt: skip
    twin = game.spawn("subject:twin", 40)
    x, y = twin.x, twin.y
    game.run(10)
    game.save({"lender": lender % 90})
    game.run(10)
    assert (round(twin.x - x), round(twin.y - y), game.faults) == (10, 10, [])
    game.spawn("subject:wrapper", 40)
    game.run()
    assert game.faults == [
        "subject, init.lua:3: the behaviour of lender:walker is a function of the mod lender, and"
        " one mod cannot call another's: pass it on as it is, or talk by events"
    ]


def test_a_misuse_is_explained(modded):
    game = modded(
        """game.enemy("a", {sprite = "", behaviour = game.find("items", "base:bomb").use})"""
    )
    assert "a.behaviour cannot be the use of base:bomb" in game.faults[0]
    for line, message in {
        'game.find("items", "base:bomb").use(me.room)': "must be a player, not a room",
        'game.find("enemies", "base:bat").behaviour(me)': "in that entity's own",
    }.items():
        with pytest.raises(Mistake, match=message):
            game.lua(line)


def test_has_unlocked_takes_a_relic(modded):
    game = modded("""
        game.unlock("key", {})
        game.relic("locked", { sprite = "", unlock = "key" })
        game.relic("free", { sprite = "" })
    """)
    asked = 'game.has_unlocked(game.find("relics", "subject:%s"))'
    assert [game.lua(asked % name) for name in ("locked", "free")] == ["false", "true"]
