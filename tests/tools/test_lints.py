"""`torchfall mod check` warns of what raises no error and does not work."""

from click.testing import CliRunner

from support.mods import write
from torchfall_launcher import cli


def checked(folder, files):
    words = ["mod", "check", "--mods", str(write(folder, files))]
    result = CliRunner().invoke(cli.torchfall, words, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def warnings(folder, files):
    lines = checked(folder, files).stdout.splitlines()
    return sorted(line.removeprefix("warning: ") for line in lines if line.startswith("warning"))


def test_an_animation_that_the_sprite_lacks(tmp_path):
    script = """
        game.enemy("imp", { sprite = "base:bat", behaviour = function(self)
          self:telegraph(0.1)
          self:wait(0.1, { animation = "move" })
          self:wait(0.1, { animation = "atack" })
          self:animate("guarding")
        end, components = { hit_box = { states = { guarding = { width = 4, height = 4 } } } } })
    """
    (warning,) = warnings(tmp_path, {"m": script})
    assert warning.startswith("m:imp: its sprite base:bat has no animation 'atack', but idle")
    assert warning.endswith("did you mean 'attack'? (m.lua:4)")


def test_keys_and_commands_that_clash(tmp_path):
    first = """
        local function nothing() end
        game.action("wave", { keys = { "e", "g" }, run = nothing })
        game.action("row", { keys = { "w" }, run = nothing, when = nothing })
        game.action("cheer", { keys = { "h" }, run = nothing, mode = "base:crawl" })
        game.chat_command("dance", { run = nothing })
    """
    second = """
        game.action("bow", { keys = { "g" }, run = print })
        game.action("sing", { keys = { "h" }, run = print, mode = "base:sandbox" })
        game.chat_command("dance", { run = function() end, mode = "base:crawl" })
    """
    assert warnings(tmp_path, {"a": first, "b": second}) == [
        "a:dance: /dance is also b:dance, and reaches only one of them",
        "a:wave: its key 'e' also works the control 'Take, open, buy'",
        "a:wave: its key 'g' also works b:bow",
        "b:bow: its key 'g' also works a:wave",
        "b:dance: /dance is also a:dance, and reaches only one of them",
    ]


def test_two_mods_clash_even_on_a_key_that_one_has_only_at_times(tmp_path):
    script = 'game.action("bow", { keys = { "g" }, run = tostring, when = tostring })'
    assert warnings(tmp_path, {"a": script, "b": script}) == [
        "a:bow: its key 'g' also works b:bow",
        "b:bow: its key 'g' also works a:bow",
    ]


def test_words_that_nothing_else_uses(tmp_path):
    script = """
        game.prop("a", { sprite = "", tags = { "figth", "roamr", "holy", "light" } }) -- "figth"
        game.prop("b", { sprite = "", tags = { "bossy", "walker" }, weak_to = "fier" })
        game.prop("c", { sprite = "", tags = { "bossy", "walker" }, resists = "acid" })
        game.change("enemies", "base:bat", { tags = { "Boss" } })
        game.chat_command("ouch", { run = function(player) player:damage(1, "poisn") end })
        game.on("life_lost", function(event)
          if event.damage_type == "forst" then event.enemy:animate("atack") end
          return game.content("relics", "lot")
        end)
        game.unlock("lost", { price = 0 })
        game.unlock("earned", { price = 0 })
        game.achievement("feat", { unlock = "earned" })
    """
    toml = '\ufeff# "walkr"\r\n[props.d]\r\nsprite = ""\r\ncomponents.sensor = { tag = "walkr" }'
    assert warnings(tmp_path, {"m/init.lua": script, "m/content/d.toml": toml}) == [
        "base:bat: nothing else uses the tag 'Boss'; did you mean 'boss'? (init.lua:4)",
        "m:a: nothing else uses the tag 'figth'; did you mean 'fight'? (init.lua:1)",
        "m:a: nothing else uses the tag 'roamr'; did you mean 'roamer'? (init.lua:1)",
        "m:b: nothing else uses the damage type 'fier'; did you mean 'fire'? (init.lua:2)",
        "m:d: nothing else uses the tag 'walkr'; did you mean 'walker'? (content/d.toml:4)",
        "m:lost: its price is 0 and no achievement gives it, so nobody can have it (init.lua:10)",
        "no sprite has the animation 'atack'; did you mean 'attack'? (init.lua:7)",
        "nothing else uses the damage type 'forst'; did you mean 'frost'? (init.lua:7)",
        "nothing else uses the damage type 'poisn'; did you mean 'poison'? (init.lua:5)",
        "nothing else uses the tag 'lot'; did you mean 'loot'? (init.lua:8)",
    ]


def test_rooms_that_nothing_makes_or_asks_for(tmp_path):
    script = """
        local function floor(id, last, weight)
          game.floor_plan(id, { ground = "base:crypt_floor", wall = "base:crypt_wall",
            floors = { 2 }, weight = weight, plan = function()
              return { { x = 0, y = 0, type = "start", doors = game.Side.EAST },
                { x = 1, y = 0, type = last, doors = game.Side.WEST } }
          end })
        end
        floor("sound", "exit")
        floor("endless", "exti")
        floor("by_name", "pantry", 0)
        local function bare() end
        game.room_generator("larder", { types = { "pantry" }, generate = bare })
        game.room_generator("pit", { types = { "figth" }, generate = bare })
        game.room_generator("stacks", { types = { "library" }, generate = bare })
        game.room_generator("nook", { types = { "alcove" }, side_room = 1, generate = bare })
    """
    assert warnings(tmp_path, {"m": script}) == [
        "m:endless: it has no 'exit' room, which base:crawl needs on every floor (m.lua:2)",
        "m:endless: no generator makes the room type 'exti', so that room is bare;"
        " did you mean 'exit'? (m.lua:9)",
        "m:pit: no floor plan asks for the room type 'figth'; did you mean 'fight'? (m.lua:13)",
        "m:stacks: no floor plan asks for the room type 'library' (m.lua:14)",
    ]


def test_bots_play_the_mods_mode_and_what_never_ran_is_named(tmp_path):
    script = """
        game.prop("idler", { sprite = "", behaviour = function(self) self:wait(1) end })
        game.on("player_left", function() end)
        game.mode("race", {
          setup = function()
            game.after(14, function() storage.over = #game.players == 2 end)
            game.on("player_joined", function(event)
              event.player:on("player_returned", function() end)
            end)
          end,
          won = function() return storage.over end,
          lost = function() end,
        })
        game.on("run_ended", function() end)
    """
    result = checked(tmp_path, {"m": script})
    assert result.stdout == "m: no faults\n"
    assert result.stderr.splitlines() == [
        'never ran: m, m.lua:2: game.on("player_left", function() end)',
        'never ran: m, m.lua:7: event.player:on("player_returned", function() end)',
    ]


def test_an_id_that_is_compared_without_its_namespace(tmp_path):
    script = """
        game.on("damaged", function(e) print(e.cause == "bolt", e.cause == game.id("bolt")) end)
    """
    (warning,) = warnings(tmp_path, {"m": script})
    assert warning.endswith("""it is never 'bolt'; try game.id("bolt") (m.lua:1)""")
