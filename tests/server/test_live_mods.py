"""Mods on a real server with real clients, their files changing under it."""

import io

import msgpack
import msgspec
import pytest
from PIL import Image

from support.mods import CULTIST, write
from support.network import Table, heard, key
from support.programs import ROOT
from torchfall import api
from torchfall.engine.floors import room_at
from torchfall.lua.choices import Choice
from torchfall.lua.mods import watched_mods
from torchfall.protocol import messages
from torchfall.protocol.catalog import Catalog
from torchfall.protocol.texts import unpacked
from torchfall.server import requests
from torchfall.server.server import status_of


@pytest.fixture
def folder(tmp_path):
    return tmp_path


@pytest.fixture
def table(folder, asset_cache):
    with (
        watched_mods(str(folder)) as mods,
        Table(None, asset_cache, mods=mods, admins=[key("Ada")]) as table,
    ):
        yield table


def seen(client, name):
    things, actors = client.session.catalog.things, client.session.view.frame.actors
    return [actor for actor in actors if things[actor["kind"]].id == name]


def errors(client):
    return [notice.text for notice in client.session.notices if notice.style == "error"]


def test_the_cultist_is_dropped_in_met_edited_broken_and_mended(table, folder):
    ada, ben = table.join("Ada"), table.join("Ben")
    world, players = table.start(), [table.player(ada), table.player(ben)]
    write(folder, {"cultist": CULTIST})
    table.until(lambda: "The mod cultist is loaded." in heard(ada))

    def fight_until_it_turns_up():
        for plan in (plan for plan in world.layout.plans.values() if plan.type == "fight"):
            room = room_at(world, plan)
            for player in players:
                player.invulnerable = True
                player.enter(room)
            table.tick()
            while "waves" in room.data:
                table.tick(10)
                if seen(ben, "cultist:cultist"):
                    return True
                for enemy in room.entities(api.Layer.ENEMY):
                    if enemy.definition.id != "cultist:cultist":
                        enemy.kill()

    def fan():
        """How many shots the client next sees leave together."""
        for enemy in players[0].room.entities(api.Layer.ENEMY)[::-1]:
            cultists = [
                e for e in players[0].room.entities() if e.definition.id == "cultist:cultist"
            ]
            if enemy is not cultists[0]:
                enemy.kill()
        cultists[0].move_to(players[0].x + 90, players[0].y)
        cultists[0].speed, since = 0, world.tick + 1
        ticks = table.until(lambda: [t for t in ben.session.view.frame.shots["tick"] if t > since])
        return ticks.count(ticks[0])

    assert fight_until_it_turns_up()
    assert fan() == 5
    health = seen(ben, "cultist:cultist")[0]["max_health"]
    kills = world.storage("cultist")["kills"]

    edited = CULTIST.replace("health = 30", "health = 300").replace("count = 5", "count = 2")
    write(folder, {"cultist": edited})
    table.until(lambda: seen(ben, "cultist:cultist")[0]["max_health"] > 9 * health)
    assert fan() == 2

    write(folder, {"cultist": edited.replace("while true do", "while true")})
    (error,) = table.until(lambda: errors(ada))
    assert error.startswith("cultist, cultist.lua:6: 'do' expected") and errors(ben) == []
    assert fan() == 2

    ada.session.notices.clear()
    write(folder, {"cultist": edited.replace("count = 2", "count = 7")})
    table.until(lambda: "The mod cultist is reloaded." in heard(ada))
    assert fan() == 7 and world.storage("cultist")["kills"] >= kills > 0

    (folder / "cultist.lua").unlink()
    table.until(lambda: not seen(ben, "cultist:cultist"))
    assert ada.ending is ben.ending is None and world.faults.all == []


def sprite(colour):
    Image.new("RGBA", (8, 8), colour).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def test_sprites_and_sounds_reach_clients_as_they_are_saved(table, folder):
    client = table.join("Ben")
    table.start()

    def has(kind, data):
        session = client.session
        infos = [info for info in getattr(session.catalog, kind) if info.id == "art:a"]
        path = infos and session.downloads.found(infos[0])
        return path and path.read_bytes() == data

    sound = (ROOT / "mods/storm_rod/sounds/zap.ogg").read_bytes()
    write(folder, {"art/init.lua": "", "art/sounds/a.ogg": sound})
    table.until(lambda: has("sounds", sound))
    for colour in ("red", "blue", "red"):
        write(folder, {"art/sprites/a.png": sprite(colour)})
        table.until(lambda colour=colour: has("sprites", sprite(colour)))
    assert status_of(table.server).mods == ["art"]


def test_a_reload_sends_only_what_has_changed(table, folder):
    def read(data):
        return msgspec.convert(msgpack.unpackb(data, ext_hook=unpacked), Catalog)

    client = table.join("Ben")
    for files in ({"cultist": CULTIST}, {"cultist": CULTIST.replace("30", "31")}, {"cultist": ""}):
        edition, before = client.session.catalog.edition, client.link.bytes_in
        write(folder, files)
        table.until(lambda edition=edition: client.session.catalog.edition > edition)
        whole = messages.encode(table.server.content.catalog)
        assert read(whole) == client.session.catalog
        assert client.link.bytes_in - before < len(whole) / 10


def test_nobody_is_dropped_while_a_mod_holds_up_the_game(table, folder):
    ada = table.join("Ada")
    table.start()
    session, pumped = ada.session, table.server.mods.shared.keep_alive

    def client_goes_on():
        ada.send(messages.Active())
        ada.poll()
        pumped()
        ada.poll()
        silences.append(ada.link.silence)

    silences, table.server.mods.shared.keep_alive = [], client_goes_on
    write(folder, {"slow": 'game.after(0, function() (("a"):rep(9999)):find(".-.-.-.-b") end)'})
    assert "slow.lua:1: it has used too much time" in table.until(lambda: errors(ada))[0]
    tick = session.view.tick
    table.until(lambda: session.view.tick > tick + 10)
    assert silences and ada.session is session and ada.gives_up_at is None


def test_commands_keys_and_menus_reach_a_mod(table, folder):
    write(folder, {"shop": """
        game.action("open", { keys = { "b" }, run = function(player, x, y)
          player:show_menu("Shop", { "Tea", "Cake" }, function(option)
            player:tell(option .. " at " .. math.floor(x - player.x + 0.5))
          end)
        end })
        game.action("cheat", { admin = true, run = function(player) player.coins = 999 end })
        game.chat_command("hi", { run = function(player, text) return "Hello, " .. text end })
    """})  # fmt: skip
    ada, ben = table.join("Ada"), table.join("Ben")
    table.start()

    def actions():
        return [action.id for action in ben.session.catalog.actions]

    table.until(lambda: "shop:open" in actions())
    ben.send(messages.Act(actions().index("shop:cheat"), 0, 0))
    ben.send(messages.Act(actions().index("shop:open"), 30, 0))
    assert [each[0] for each in table.until(lambda: ben.session.view.menu.options)] == [
        "Tea",
        "Cake",
    ]
    assert table.answer(ben, messages.Pick(ben.session.view.menu.serial, 1)) == "Cake at 30"
    assert table.player(ben).coins == 0 and ben.session.view.menu.options == []
    assert table.answer(ben, "/hi there") == "Hello, there"
    assert table.answer(ben, "/lua 1") == "Only an admin may use /lua."
    assert table.answer(ada, "/lua me.name, 1 + 1") == '"Ada", 2'
    table.answer(ada, "/profile")
    table.until(lambda: any(line.startswith("shop: ") and " MB" in line for line in heard(ada)))


def test_a_class_and_a_mode_come_and_go_in_the_lobby(table, folder):
    ada = table.join("Ada")
    write(folder, {"monk": """
        game.hero_class("monk", { sprite = "base:knight" })
        game.mode("zen", { setup = print, won = print, lost = print })
    """})  # fmt: skip
    table.until(lambda: ada.session.catalog.things[-1].id == "monk:monk")
    monk, zen = len(ada.session.catalog.things) - 1, len(ada.session.catalog.modes) - 1
    ada.send(messages.Choose(monk, False))
    ada.send(messages.ChooseMode(zen))
    table.until(lambda: (ada.session.seat.hero, ada.session.lobby.mode) == (monk, zen))
    (folder / "monk.lua").unlink()
    table.until(lambda: ada.session.seat.hero != monk and ada.session.lobby.mode != zen)
    assert table.answer(ada, messages.Choose(monk, False)) == "That has gone with its mod."


def test_an_admin_who_comes_later_is_told_what_failed(table, folder):
    write(folder, {"bad": "error('at load')"})
    table.until(lambda: table.server.mods.faults)
    ada = table.join("Ada")
    assert table.until(lambda: errors(ada)) == ["bad: bad.lua:1: at load"]


def test_a_misspelt_mod_in_a_servers_file_is_warned_of(folder, caplog):
    write(folder, {"ferret": ""})
    with watched_mods(str(folder), {"feret": Choice(enabled=True)}):
        assert "unknown mod 'feret'; did you mean 'ferret'?" in caplog.text


def test_what_players_and_admins_ask_for_is_done_inside_the_tick(table, folder):
    write(folder, {"m": """
        local function note() storage.seen = (storage.seen or 0) + 1 return "Done" end
        game.action("poke", { run = note })
        game.chat_command("poke", { run = note })
    """})  # fmt: skip
    ada = table.join("Ada")
    table.start()
    table.until(lambda: "m:poke" in [action.id for action in ada.session.catalog.actions])
    poke = [action.id for action in ada.session.catalog.actions].index("m:poke")
    for message in (
        messages.Act(poke, 0, 0),
        messages.Say("/poke"),
        messages.Say("/lua @m storage.seen = 10"),
    ):
        table.seat(ada).connection.link.inbox.append(messages.encode(message))
    requests.read_connection(table.server, table.seat(ada).connection, table.server.clock())
    assert len(table.world.commands) == 3 and table.world.storage("m") == {}
    table.tick()
    assert table.world.storage("m") == {"seen": 10}
