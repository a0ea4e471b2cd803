"""What real clients are sent of a mod's windows, fog and chat, and what they may answer."""

import contextlib
import json

import pytest

from support.mods import write
from support.network import Table, heard
from torchfall.lua.mod_folders import ModFolders
from torchfall.lua.mods import Mods
from torchfall.protocol import messages
from torchfall.protocol.messages.interface import keys_of

SHOP = """
local ui = game.ui
local function note(player, value) storage[#storage + 1] = player.name .. " " .. tostring(value) end
game.on("run_started", function()
  game.show("shop", ui.panel{
    ui.text{ "Open", id = "sign" },
    ui.button{ "Buy", on_use = note },
    ui.button{ "Steal", enabled = false, on_use = note },
    ui.button{ "Secret", visible = false, on_use = note },
    ui.slider{ id = "bid", low = 2, high = 10, step = 2, value = 2, on_use = note },
    ui.text_field{ id = "name", longest = 5, on_use = note },
  }, { player = game.players[1] })
  game.players[2].team = "red"
  game.show("plan", "Go left", { team = "red" })
  game.show("news", "For all", { modal = true, on_close = note })
end)
"""


@pytest.fixture
def host(tmp_path, registry):
    with contextlib.ExitStack() as stack:

        def start(script, *names, **config):
            folders = ModFolders([write(tmp_path / "mods", {"subject": script})])
            mods = stack.enter_context(Mods(registry, folders))
            table = stack.enter_context(Table(None, mods=mods, **config))
            table.lua = lambda line: mods.console.run(f"@subject {line}", table.world, None)
            return table, *(table.join(name) for name in names)

        yield start


def texts(client):
    return client.session.view.texts


def answer_to(client, name, value):
    for number, nodes in client.session.view.windows.items():
        for node, key in zip(nodes, keys_of(nodes), strict=True):
            if name in (node.id, node.text):
                return messages.UseWidget(number, key if node.depth else None, value)


def test_each_sees_its_own_and_one_field_travels_alone_and_all_is_there_after_a_rejoin(host):
    table, ada, ben = host(SHOP, "Ada", "Ben")
    table.start()
    table.until(lambda: "For all" in texts(ada) and "For all" in texts(ben))
    assert {"Open", "Go left", "Secret"} & set(texts(ada)) == {"Open"}
    assert {"Open", "Go left"} & set(texts(ben)) == {"Go left"}
    patches, view = [], ada.session.view
    view.patch_window = lambda patch, real=view.patch_window: (patches.append(patch), real(patch))
    table.lua("game.window('shop', { player = game.players[1] }):set('sign', { text = 'Shut' })")
    table.tick(30)
    assert [patch.changes for patch in patches] == [[(2, {"text": "Shut"})]]
    table.leave(ada, dropping=True)
    ada = table.join("Ada")
    table.until(lambda: "Shut" in texts(ada))


def test_the_server_takes_only_answers_that_the_player_could_have_given(host):
    table, ada, ben = host(SHOP, "Ada", "Ben")
    table.start()
    table.until(lambda: "Buy" in texts(ada) and "For all" in texts(ben))
    ben.send(answer_to(ada, "Buy", "Buy"))
    wrong = ("Steal", "Steal"), ("Buy", "Sell"), ("Open", "Open"), ("bid", "9"), ("name", 1.0)
    right = ("Buy", "Buy"), ("bid", 999.0), ("bid", 4.7), ("name", "\x1b[2Jabcdef")
    for name, value in (*wrong, ("subject:shop", ""), *right, ("subject:news", "")):
        ada.send(answer_to(ada, name, value))
    table.until(lambda: "For all" not in texts(ada))
    notes = list(table.world.storage("subject").values())
    assert notes == ["Ada nil", "Ada 10", "Ada 4", "Ada [2Ja", "Ada nil"]
    assert "For all" in texts(ben) and "Buy" in texts(ada)


def test_a_second_press_picks_nothing_from_the_menu_that_follows(host):
    script = """local function ask(p)
      p:show_menu("Pick", { "One" }, function() storage.picks = (storage.picks or 0) + 1 ask(p) end)
    end
    game.on("run_started", function() ask(game.players[1]) end)"""
    table, ada = host(script, "Ada")
    table.start()
    press = table.until(lambda: answer_to(ada, "option 0", "One"))
    ada.send(press), ada.send(press)
    table.tick(12)
    assert table.world.storage("subject") == {"picks": 1}


def test_in_fog_nothing_of_an_unseen_foe_is_sent(host):
    script = """game.prop("tower", { sprite = "base:pot", health = 9,
      components = { obstacle = {}, name_plate = { text = "Tower" }, sight = { radius = 30 } } })"""
    table, ada, ben = host(script, "Ada", "Ben", mode="sandbox")
    table.start()
    one, other, room = table.player(ada), table.player(ben), table.player(ada).room
    other.team, room.fog = "red", True
    one.move_to(48, 48), other.move_to(room.width - 48, room.height - 48)
    table.tick(8)
    sent = ada.session.view.room
    tower = room.spawn("subject:tower", other.x - 32, other.y)
    tower.team = "red"
    other.shoot("base:bolt", 90, speed=1), other.effect("base:dust")
    table.lua(
        f"game.show('flag', game.ui.marker{{ 'Base' }}, {{ entity = game.entity({tower.id}) }})"
    )
    table.tick(12)

    def known(client):
        view = client.session.view
        cell = view.room.solid[int(tower.y // 16), int(tower.x // 16)]
        ids, cues = view.frame.actors["id"], view.frame.cues["entity"]
        named = [text in view.texts for text in ("Tower", "Base")]
        return [
            other.id in ids,
            tower.id in ids,
            len(view.frame.shots),
            other.id in cues,
            cell,
            *named,
        ]

    assert all(known(ben)) and not any(known(ada)) and ada.session.view.room is sent
    assert room.is_seen_by("red", tower.x, tower.y) and not room.is_seen_by(
        "players", tower.x, tower.y
    )
    one.move_to(other.x - 80, other.y)
    table.tick(8)
    assert all(known(ada))


def test_chat_and_joining_are_filtered(host):
    script = """game.on("join", function(e)
      e.cancelled, e.reason = e.name == "Eve", "No snakes."
      e.team, e.hero_class = e.name, "base:cleric"
    end)
    game.on("chat", function(e)
      e.cancelled, e.team = e.text == "rude", e.text == "psst" and e.player.team or ""
      e.text = e.text:upper()
    end)"""
    table, ada, ben = host(script, "Ada", "Ben")
    world = table.start()
    assert [(p.team, p.definition.id) for p in world.players] == [
        (name, "base:cleric") for name in ("Ada", "Ben")
    ]
    eve = table.join("Eve")
    assert table.answer(eve, messages.Choose(eve.session.seat.hero, True)) == "No snakes."
    for line in ("rude", "psst", "hello"):
        ada.send(messages.Say(line))
    table.until(lambda: "HELLO" in heard(ben))
    assert heard(ada)[-2:] == ["PSST", "HELLO"] and not {"PSST", "RUDE", "rude"} & set(heard(ben))
    assert len(world.players) == 2


def test_what_is_remembered_of_a_player_is_theirs_on_a_later_server(host, tmp_path):
    script = """game.on("player_joined", function(e)
      storage[e.player.name] = e.player:recall("visits") or 0
      e.player:remember("visits", storage[e.player.name] + 1)
    end)"""
    for names in (["Ada"], ["Ben", "Ada"]):
        table, *_ = host(script, *names, data=tmp_path)
        visits = table.start().storage("subject")
        table.server.memory.close()
    assert visits == {"Ada": 1, "Ben": 0}
    files = tmp_path.glob("remembered/players/*/by-subject.json")
    assert sorted(json.loads(each.read_text())["values"]["visits"] for each in files) == [1, 2]


def test_bots_hold_no_seat_and_keep_no_run_going(host):
    script = "game.on('run_started', function() game.add_bot('Robo', 'base:knight') end)"
    table, ada = host(script, "Ada")
    bot = table.start().players[1]
    start = bot.x, bot.y
    table.until(lambda: (bot.x, bot.y) != start and len(ada.session.view.party) == 2)
    assert [each.name for each in table.server.run.characters] == ["Ada"]
    table.leave(ada)
    table.until(lambda: table.server.run is None)
