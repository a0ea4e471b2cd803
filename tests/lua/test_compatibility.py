"""What libraries that were written for a desktop Lua look for."""

import logging
import math

import pytest


def test_io_prints_whole_lines_and_has_no_files(modded, caplog):
    with caplog.at_level(logging.INFO, "torchfall.mods"):
        game = modded("""
            local out = require("io").stdout
            out:write("one ", 1):write("\\ntwo\\nthr")
            io.stderr:write("ee\\n")
            storage.kind, storage.same = io.type(out), io.output() == out
            storage.why = select(2, io.open("levels.txt"))
            io.write("unfinished")
        """)
    assert caplog.messages == [f"[subject] {x}" for x in ("one 1", "two", "three", "unfinished")]
    assert game.storage() == {
        "kind": "file",
        "same": True,
        "why": "levels.txt: a mod has no files but those that it can `require`",
    }


@pytest.mark.parametrize("x", [0.3, 1, 8, -1000.5, 1e-310, 1.7e308, 0])
def test_the_old_math_functions_agree_with_pythons(modded, x):
    game = modded(f"""
        local x = {x}
        storage.parts = {{ math.frexp(x) }}
        storage.back = math.ldexp(math.frexp(x))
        x = math.fmod(x, 3)
        storage.rest = {{ math.pow(x, 2), math.atan2(x, -1), math.log10(x + 4), math.cosh(x), math.sinh(x), math.tanh(x) }}
    """)
    assert (*game.storage()["parts"].values(), game.storage()["back"]) == (*math.frexp(x), x)
    x = math.fmod(x, 3)
    rest = x**2, math.atan2(x, -1), math.log10(x + 4), math.cosh(x), math.sinh(x), math.tanh(x)
    assert [game.storage()["rest"][index] for index in range(1, 7)] == pytest.approx(rest)


def test_a_library_finds_its_own_place_and_its_parts(modded):
    game = modded(
        {
            "subject/vendor/kit/init.lua": 'return require((...) .. ".parts.gear")',
            "subject/vendor/kit/parts/gear.lua": """
                local function caller() return debug.getinfo(2, "Sl") end
                local info = caller()
                return { name = ..., file = info.short_src, line = info.currentline, what = info.what }
            """,
            "subject/init.lua": """
                storage.kit = require("vendor.kit")
                table.insert(package.searchers, function(name)
                  return name == "made" and loadstring("return select('#', unpack({ 1, 2 }))") or nil
                end)
                storage.made, storage.optional = require("made"), pcall(require, "lpeg")
                storage.sizes = table.getn({ 1, 2 }) + table.maxn({ [40] = true, a = true })
            """,
        }
    )
    file = "vendor/kit/parts/gear.lua"
    kit = {"name": "vendor.kit.parts.gear", "file": file, "line": 2, "what": "main"}
    assert game.storage() == {"kit": kit, "made": 2, "optional": False, "sizes": 42}


def test_a_library_may_set_the_methods_of_text_aside(modded):
    game = modded("""
        local methods = getmetatable("")
        debug.setmetatable("", nil)
        storage.without = pcall(function() return ("a"):upper() end)
        game.after(0, function() storage.later = game.players[1].name end)
        debug.setmetatable("", methods)
        storage.with = ("a"):upper()
    """)
    game.run()
    assert game.storage() == {"without": False, "with": "A", "later": "Player 1"}


def test_a_library_may_give_a_function_of_its_own_another_environment(modded):
    game = modded("""
        local fn, environment = load("return answer"), { answer = 42 }
        debug.upvaluejoin(fn, 1, function() return environment end, 1)
        storage.name, storage.first = debug.getupvalue(fn, 1), fn()
        debug.setupvalue(fn, 1, { answer = 43 })
        storage.second = debug.getinfo(fn, "f").func()
    """)
    assert game.storage() == {"name": "_ENV", "first": 42, "second": 43}
