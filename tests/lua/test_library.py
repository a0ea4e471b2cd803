"""Lasting data, `require`, and the parts of Lua that ordinary libraries lean on."""

import gc

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

LIBRARY = """
local M = { name = ... }
local unpack = table.unpack or unpack
function string.shout(text) return text:upper() end
M.eval = function(text, env) return assert(load("return " .. text, "=eval", "t", env))() end
M.facts = { os.time() > 0, os.clock() >= 0, #debug.traceback("x") > 1, utf8.len("é") == 1,
  package.loaded.string == string, select("#", unpack({ 1, 2 })) == 2, _VERSION == "Lua 5.4" }
M.squares = function(n) return coroutine.wrap(function() for i = 1, n do coroutine.yield(i * i, i) end end) end
return M
"""


def test_a_library_loads_with_require(modded):
    game = modded({
        "subject/lib/Tools/init.lua": LIBRARY,
        "subject/vendor/tiny.lua": "#!/usr/bin/lua\nreturn 'tiny'",
        "subject/broken.lua": "return function()\nerror('from a library')\nend",
        "subject/init.lua": """
            local tools = require("lib.tools")
            package.path = package.path .. ";./vendor/?.lua"
            storage.facts, storage.name = tools.facts, tools.name:shout()
            storage.same, storage.tiny = require("lib.tools") == package.loaded["lib.tools"], require "tiny"
            storage.sum = tools.eval("a + 1", { a = 2 })
            for square, root in tools.squares(3) do storage[root] = square end
            storage.caught = select(2, xpcall(error, function(e) return e.code end, { code = 7 }))
            game.after(0, require("broken"))
        """,
    })  # fmt: skip
    game.run()
    assert game.storage() == {
        "facts": dict.fromkeys(range(1, 8), True), "name": "LIB.TOOLS", "same": True,
        "tiny": "tiny", "sum": 3, 1: 1, 2: 4, 3: 9, "caught": 7,
    }  # fmt: skip
    assert game.faults == ["subject, broken.lua:2: from a library"]


def test_lasting_tables_act_like_any_other(modded):
    game = modded("""
        local list = storage.list
        if not list then
          list = { 3, 1 }
          storage.list, storage.again, storage.bytes = list, list, "\\255\\0"
          storage.self = storage
        end
        table.insert(list, 2)
        table.sort(list)
        local count = 0
        for _ in pairs(list) do count = count + 1 end
        storage.seen = table.concat(list) .. #list .. count .. next(list) .. rawlen(list)
        storage.kept = storage.again == list and storage.self == storage and storage.bytes == "\\255\\0"
    """)
    assert (game.storage()["seen"], game.storage()["kept"]) == ("1233313", True)
    game.mods.shared.worker.process.kill()
    game.mods.shared.worker.close()
    game.run()
    assert (game.storage()["seen"], game.storage()["kept"]) == ("12234414", True)


def test_replacing_storage_is_a_mistake_and_loses_nothing(modded):
    game = modded(
        'storage = storage or {}\nstorage.a = 1\ngame.on("tick", function() storage = {} end)'
    )
    game.run()
    assert game.storage() == {"a": 1} and "`storage` cannot be replaced" in game.faults[0]


KEYS = st.sampled_from([1, 2, "a", "b"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**62), 2**62) | st.sampled_from([0.5, "x", ""]),
    lambda inner: st.dictionaries(KEYS, inner.filter(lambda value: value is not None), max_size=3),
    max_leaves=5,
)


def in_lua(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"[{key!r}] = {in_lua(part)}" for key, part in value.items()) + "}"
    return {"None": "nil", "True": "true", "False": "false"}.get(repr(value), repr(value))


def test_the_servers_copy_follows_every_write(modded):
    game, model = modded({}), {}

    @settings(max_examples=150, suppress_health_check=list(HealthCheck))
    @given(st.lists(KEYS, min_size=1, max_size=3), VALUES, st.booleans())
    def write(path, value, collect):
        table, code = model, "storage"
        while len(path) > 1 and isinstance(table.get(path[0]), dict):
            table, code, path = table[path[0]], f"{code}[{path[0]!r}]", path[1:]
        game.lua(f"{code}[{path[0]!r}] = {in_lua(value)}" + " collectgarbage()" * collect)
        table.pop(path[0], None)
        table |= {} if value is None else {path[0]: eval(repr(value))}
        assert game.storage("console") == model

    write()


def test_what_either_side_forgets_is_given_back(modded):
    game = modded("""
        game.on("tick", function(event)
          local bat = game.players[1].room:spawn("base:bat", 60, 60)
          bat.data.list, storage.last = { event.number }, { bat.id }
          game.after(0, function() bat:remove() end)
        end)
    """)
    game.run(300)
    gc.collect()
    for _ in range(3):
        game.lua("@subject collectgarbage()")
    loans = game.mods.scripts[0].references
    assert loans.functions_held < 10 and len(loans.tables) < 10 and game.faults == []


def test_case_and_patterns_leave_letters_beyond_ascii_whole(modded):
    game = modded('storage.text = ("VOILÀ à Я"):lower():gsub("%s", "_")')
    assert game.storage() == {"text": "voilÀ_à_Я"}
