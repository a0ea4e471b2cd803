"""`torchfall mod test` and `make_bench`: each test runs once, and sees what a player would."""

import contextlib

import pytest

from support.mods import write
from torchfall.testing.fixtures import open_bench
from torchfall.tools.mod_tests import run_tests
from torchfall.tools.selected_mods import SelectedMods


def results(folder, tests):
    write(folder, {"m/init.lua": "", "m/tests/all.lua": tests})
    found = run_tests(SelectedMods([str(folder / "m")], str(folder)))
    return sorted((name, [fault.message for fault in faults]) for name, faults in found)


def test_each_test_runs_once_in_whatever_order_its_file_declares_them(tmp_path):
    found = results(
        tmp_path,
        """
        local numbers = { 1, 2, 3, 4, 5, 6 }
        math.randomseed(math.tointeger(os.clock() * 1e6 // 1))
        while numbers[1] do
          local number = table.remove(numbers, math.random(#numbers))
          game.test("case " .. number, function() error("ran " .. number) end)
        end
        for _, word in ipairs({ "a", "b" }) do game.test("twin", function() error(word) end) end
        """,
    )
    cases = [(f"case {number}", [f"ran {number}"]) for number in range(1, 7)]
    assert found == [*cases, ("twin", ["a"]), ("twin", ["b"])]


def test_a_test_that_cannot_be_run_fails_and_the_others_go_on(tmp_path):
    changing, missing, nested, sound = results(
        tmp_path,
        """
        game.test("changing " .. os.clock(), function() end)
        game.test("missing", function() end, { mode = "crwl" })
        game.test("nested", function() game.test("inner", function() error("unseen") end) end)
        game.test("sound", function() end)
        """,
    )
    assert "name must be the same each time" in changing[1][0] and "crawl" in missing[1][0]
    assert "not inside a test" in nested[1][0] and sound == ("sound", [])


def test_a_test_hears_menus_and_every_line_in_order(tmp_path):
    tests = """
        game.test("heard", function(t)
          t.player:tell("Hello")
          local function chosen(option) t.player:tell(option .. "!") end
          t.player:show_menu("Shop", { "Buy", "Leave" }, chosen,
            { text = "Welcome.", notes = { "5 coins" } })
          t:pick(t.player, "Buy")
          game.wait(0.1)
          local heard = t:heard(t.player)
          assert(heard == "Hello\\nShop\\nWelcome.\\nBuy 5 coins\\nLeave\\nBuy!", heard)
          t.player:show_menu("Again", { "Yes" }, print)
          assert(t:heard(t.player) == "Again\\nYes" and t:heard(t.player) == "")
          for line = 1, 50 do t.player:tell("line " .. line) game.wait(0) end
          assert(t:heard(t.player):find("^line 1\\n.*line 50$"))
        end)
    """
    assert results(tmp_path, tests) == [("heard", [])]


@pytest.mark.parametrize("path", ["some/mods", "some/mods/imps"])
def test_a_bench_takes_mods_as_text(make_bench, tmp_path, monkeypatch, path):
    write(tmp_path, {"some/mods/imps/init.lua": 'game.enemy("imp", { sprite = "base:bat" })'})
    monkeypatch.chdir(tmp_path)
    assert make_bench(mods=path).spawn("imps:imp").alive
    with pytest.raises(pytest.fail.Exception, match="there is no some/mobs"):
        make_bench(mods="some/mobs")


def test_leaving_a_plugin_out_hides_no_fault_of_another(make_bench, tmp_path, monkeypatch):
    assert "puzzles:puzzles" not in make_bench(without="puzzles").game.registry["modes"]
    files = {
        "pyproject.toml": '[project.entry-points.torchfall]\nimps = "imps_with_no_sprite"',
        "imps_with_no_sprite.py": """
            from torchfall import api

            @api.hookimpl
            def torchfall_enemies():
                return [api.Enemy("imp", sprite="base:batt")]
        """,
    }
    monkeypatch.syspath_prepend(write(tmp_path, files))
    with contextlib.ExitStack() as stack, pytest.raises(pytest.fail.Exception, match="base:batt"):
        open_bench(stack, tmp_path, without=["puzzles"])
