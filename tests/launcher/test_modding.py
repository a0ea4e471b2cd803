"""A modder's first minutes, in a real window."""

import json

import numpy as np
from PIL import Image

from support.mods import write
from support.programs import torchfall, wait_for
from support.screens import Desk

PEDLAR = """
local ware = game.setting("ware", { default = "tea" })
game.action("pedlar", { keys = { "b" }, run = function(player)
  player:show_menu("Pedlar", { ware }, function(option) player:tell("Sold: " .. option) end)
end })
"""


def magenta_pixels(desk):
    red, green, blue = np.asarray(desk.picture().convert("RGB"), int).transpose(2, 0, 1)
    return np.count_nonzero((red > 250) & (green < 5) & (blue > 250))


def test_a_mod_is_spawned_repainted_broken_and_set_while_it_runs(tmp_path):
    assert torchfall("mod", "new", "imp", TORCHFALL_HOME=str(tmp_path)).returncode == 0
    mods = write(tmp_path / "mods", {"pedlar": PEDLAR})
    with Desk() as desk:
        desk.open(tmp_path, "play", "--sandbox")
        desk.read("Kills: 0")
        for command in ("god", "spawn creature"):
            desk.press("slash")
            desk.type(command + "\n")
        desk.read("Spawned imp:creature.")
        assert magenta_pixels(desk) == 0
        sheet = mods / "imp/sprites/creature.png"
        write(mods, {"imp/sprites/creature.toml": "frame = [16, 16]\nglow = true"})
        Image.new("RGBA", (16, 16), "#ff00ff").save(sheet)
        write(mods, {"imp/init.lua": 'game.projectile("p", { sprite = "creature", speed = 9 })'})
        desk.read("imp is reloaded")
        desk.press("grave")
        desk.type("me:shoot('imp:p', 90)\n")
        wait_for(lambda: magenta_pixels(desk) > 500, "the new sprite")
        write(mods, {"imp/init.lua": "\n\nif"})
        desk.read("imp, init.lua:2:")

        desk.press("Escape")
        desk.click("Mods")
        desk.read("The last version that loaded is running.")
        desk.click("mod pedlar")
        desk.click("Ware")
        desk.type("pot\n")
        desk.click("mod ferret")
        desk.click("Switch")
        desk.read("The mod ferret is loaded.")
        desk.click("Done")
        desk.click("Resume")
        desk.press("b")
        desk.read("teapot")
        wait_for(lambda: desk.press("Return") or desk.sees("Sold: teapot"), "the sale")
    assert json.loads((tmp_path / "mods.json").read_text())["mods"] == {
        "pedlar": {"settings": {"ware": "teapot"}},
        "ferret": {"enabled": True},
    }
