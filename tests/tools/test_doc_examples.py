"""The Lua examples of the modders' pages load, and pass `mod check`."""

import re

import pytest

from support.mods import write
from support.programs import ROOT, torchfall


@pytest.mark.parametrize("page", ["builds", "floors", "modding", "progress"])
def test_a_pages_examples_make_a_mod_with_no_fault(tmp_path, page):
    text = (ROOT / "docs" / f"{page}.md").read_text("utf-8")
    blocks = re.findall(r"```lua\n(.*?)```", text, re.DOTALL)
    write(tmp_path, {"page": "\n".join(blocks)})
    done = torchfall("mod", "check", tmp_path / "page.lua")
    assert len(blocks) > 1 and done.stdout == "page: no faults\n", done.stdout + done.stderr


def test_the_floor_the_event_and_the_condition_of_those_pages_work(tmp_path):
    texts = ((ROOT / "docs" / f"{page}.md").read_text("utf-8") for page in ("floors", "progress"))
    script = "\n".join(re.findall(r"```lua\n(.*?)```", "".join(texts), re.DOTALL))
    test = """
        game.test("it", function(bench)
          local player = bench.player
          game.open_floor(2, nil, "page:cellar")
          player.coins, player.health = 11, 50
          bench:hold(player, { move_x = 1, dash = true })
          game.wait(0.1)
          bench:hold(player)
          game.wait(1)
          player.room:spawn("page:beggar", player.x, player.y + 12)
          game.wait(0.5)
          bench:hold(player, { interact = true })
          game.wait(0.5)
          bench:pick(player, "Give all your coins")
          game.wait(0.5)
          assert(player.health == 60 and player:progress("base:well_met") == 1, player.health)
        end, { mode = "crawl", conditions = { "toll" } })
    """
    write(tmp_path, {"page/init.lua": script, "page/tests/test_page.lua": test})
    done = torchfall("mod", "test", tmp_path / "page")
    assert done.returncode == 0 and "1 passed" in done.stdout, done.stdout + done.stderr
