"""A modder's slips cost a real server's run nothing."""

import shutil
import threading

import pytest

from support.mods import write
from support.programs import ROOT
from support.served import Served
from torchfall.protocol import messages
from torchfall.saves.files import read_save

RACE = """
    game.item("charm", { sprite = "base:potion" })
    game.mode("race", { won = function() end, lost = function() end, setup = function()
      storage.score = 0
      game.every(0.1, function() while storage.hang do storage.hang = nil while true do end end end)
    end })
"""


def waits(served, ada):
    served.until(lambda: ada.session.lobby.waits_for and ada.session.lobby.paused)
    tick = served.until(lambda: ada.session.view.tick)
    served.until(lambda: served.saves() and read_save(served.saves()[0]).header.tick >= tick)


def goes_on(served, ada):
    tick = ada.session.view.tick
    served.until(lambda: not ada.session.lobby.paused and ada.session.view.tick > tick + 10)


def test_a_siege_waits_while_its_mod_is_off_and_goes_on_with_its_towers(tmp_path):
    shutil.copytree(ROOT / "mods" / "siege", tmp_path / "mods" / "siege")
    with Served(tmp_path, mode="siege").start() as served:
        ada = served.play()
        tower = served.lua("me.room:spawn('siege:mortar_1', me.x + 16, me.y).id")
        served.lua(f"@siege game.entity({tower}).data.spent = 50")
        things = served.lua("#me.room:entities(game.Layer.PROP)")
        for verb, check in (("disable", waits), ("enable", goes_on)):
            words = "--mods", served.mods, "mod", verb, "siege"
            (switching := threading.Thread(target=served.command, args=words)).start()
            check(served, ada)
            switching.join()
        assert served.lua(f"@siege game.entity({tower}).data.spent") == "50"
        assert int(served.lua("#me.room:entities(game.Layer.PROP)")) >= int(things)
        assert ada.session.catalog.modes[ada.session.lobby.mode].name == "Siege"
        served.stop()
        assert served.outcomes() == ["unfinished"] and len(served.saves()) == 1
        assert "Kept dormant" in served.server.said() and "siege:mortar_1" in served.server.said()


@pytest.mark.parametrize("slip", ["an endless loop", "a misspelt id"])
def test_a_run_waits_for_its_mode_also_across_a_restart(tmp_path, slip):
    with Served(tmp_path, {"m": RACE}, mode="race").start() as served:
        ada = served.play()
        served.lua("@m storage.score = 500")
        if slip == "an endless loop":
            served.lua("@m storage.hang = true")
        else:
            write(served.mods, {"m": RACE.replace('"race"', '"rcae"')})
        waits(served, ada)
        served.stop()
        write(served.mods, {"m": RACE.replace('"race"', '"rcae"')})
        ada = served.start().join()
        assert "it needs the mode m:race" in served.server.said()
        write(served.mods, {"m": RACE})
        served.until(lambda: ada.session.view.complete)
        goes_on(served, ada)
        assert served.lua("@m storage.score") == "500" and served.outcomes() == ["unfinished"]


def test_an_item_outlives_a_start_with_its_id_misspelt(tmp_path):
    with Served(tmp_path, {"m": RACE}).start() as served:
        served.play()
        served.lua("me:give('m:charm')")
        served.stop()
        write(served.mods, {"m": RACE.replace("charm", "chram")})
        served.start().stop()
        assert "Kept dormant until its mod or plugin is back: m:charm" in served.server.said()
        write(served.mods, {"m": RACE})
        ada = served.start().join()
        served.until(lambda: ada.session.view.complete)
        assert "m:charm" in [ada.session.catalog.things[n].id for n in ada.session.view.kit.slots]


def test_a_run_waits_for_an_entity_that_it_depends_on_until_the_host_says_to_go_on(tmp_path):
    guard = """
        game.mode("guard", { won = function() end, setup = function() end,
          lost = function() return storage.ward and not game.entity(storage.ward) end })
    """
    ward = 'game.prop("ward", { sprite = "base:pot" })'
    with Served(tmp_path, {"m": guard, "w": ward}, mode="guard").start() as served:
        ada = served.play()
        served.lua("@m storage.ward = game.rooms[1]:spawn('w:ward', 60, 60).id")
        write(served.mods, {"w": ward.replace("ward", "wrad")})
        waits(served, ada)
        assert ada.session.lobby.waits_for == "entities"
        ada.send(messages.Say("/resume"))
        assert not served.until(lambda: ada.session.summary).won
