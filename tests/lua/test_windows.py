"""A mod's windows: how they are written, their mistakes and limits, and how long they last."""

import re

import pytest

from support.programs import ROOT
from support.saves import reloaded
from torchfall.engine.commands import pick
from torchfall.errors import Mistake
from torchfall.server import observe


def texts(player):
    return [node.text for nodes in observe.hud(player).values() for node in nodes if node.text]


def test_children_may_be_text_lists_and_gaps(modded):
    game = modded("")
    game.lua("game.show('w', game.ui.row{ 'a', false, { 'b', { 3 } }, nil, game.ui.text('d') })")
    assert texts(game.player)[-4:] == ["a", "b", "3", "d"]


MISTAKES = {
    "ui.rw{}": "unknown widget 'rw'; did you mean 'row'?",
    "ui.text{ 'a', colur = 'red' }": "text: unknown field 'colur'; did you mean 'colour'?",
    "ui.text{ 'a', colour = 'rot' }": 'text.colour must be such as "bright"',
    "ui.icon{ 'base:swrod' }": "did you mean 'base:sword'?",
    "ui.row{ { text = 'a' } }": "must be a widget",
    "ui.slider{ low = 5, high = 1 }": "`low` is above its `high`",
    "ui.circle{}": "needs an `entity` or a `room`",
    "(function() local t = 'x' for _ = 1, 13 do t = ui.row{ t } end return t end)()": "12 deep",
    "(function() local t = {} for n = 1, 512 do t[n] = n end return ui.row(t) end)()": "512 widgets",
}


def test_a_mistake_is_named_and_leaves_the_window_as_it_was(modded):
    game = modded("")
    game.lua("ui = game.ui; w = game.show('w', ui.text{ 'Kept', id = 'a' })")
    lines = {f"game.show('w', {written})": said for written, said in MISTAKES.items()}
    lines["w:set('aa', { text = 'x' })"] = "did you mean 'a'"
    lines["w:set('a', { enabled = false })"] = "a text has no `enabled`"
    for line, said in lines.items():
        with pytest.raises(Mistake, match=re.escape(said)):
            game.lua(line)
    assert texts(game.player)[-1] == "Kept"


def test_a_window_ends_with_its_time_its_entity_or_its_floor(modded):
    game = modded("")
    game.lua(
        "pot = me.room:spawn('base:pot', 60, 60) game.show('a', 'Timed', { seconds = 0.5 })"
        " game.show('b', 'Pot', { entity = pot }) game.show('c', 'Room', { room = me.room })"
        " game.show('d', 'Mine', { player = me }) game.show('d', 'Ours')"
    )
    assert {"Timed", "Pot", "Room", "Mine", "Ours"} <= set(texts(game.player))
    game.lua("pot:remove() game.hide('d', { player = me })")
    game.run(30)
    assert texts(game.player)[-2:] == ["Room", "Ours"]
    game.world.open_floor(2)
    game.run(60)
    assert [each.spec.name for each in game.world.windows.all] == ["console:d"]


def test_a_window_is_hidden_while_its_mod_is_broken_off_and_saved_without_functions(modded):
    script = """game.on("run_started", function()
      game.show("plain", game.ui.row{ game.ui.icon{ "base:coin" }, "Plain" }, { place = "left" })
      game.show("asking", game.ui.button{ "Press", on_use = print })
    end)"""
    game = modded(script)
    (game.folder / "subject.lua").unlink()
    game.save({})
    assert "Plain" not in texts(game.player)
    game.save({"subject": script})
    assert texts(game.player)[-2:] == ["Plain", "Press"]
    assert texts(reloaded(game, game.mods).player)[-1] == "Plain"


def test_a_mod_that_shows_without_end_is_stopped(modded):
    game = modded(
        """game.every(0, function()
          local row = {}
          for n = 1, 500 do row[n] = n end
          storage.n = (storage.n or 0) + 1
          game.show("w" .. storage.n, game.ui.row(row))
        end)"""
    )
    game.until(lambda: game.faults, 110)
    assert "50,000 widgets" in game.faults[0] and game.report().state == "stopped"


def test_the_built_in_hud_is_hidden_moved_and_replaced(modded):
    game = modded(
        """game.change("hud_widgets", "base:map", { place = "bottom_right" })
        game.change("hud_widgets", "base:prompt", { content = function(player)
          local offer = player.prompt
          return offer and ("%s at %d"):format(offer.entity.definition.name, offer.price)
        end })"""
    )
    game.spawn("base:whip", 4).price = 7
    game.player.hidden_widgets = ["base:slots"]
    game.run(3)
    roots = {nodes[0].id: nodes[0] for nodes in observe.hud(game.player).values()}
    assert roots["base:map"].place == "bottom_right" and "base:slots" not in roots
    assert "Whip at 7" in texts(game.player)


def test_a_dialogue_goes_page_by_page_to_its_choices(modded):
    game = modded("")
    game.lua(
        "me:show_dialogue('Ann', { 'One', 'Two' }, function(c) said = c end, { choices = { 'A', 'B' } })"
    )
    assert texts(game.player)[-3:] == ["Ann", "One", "Next"]
    pick(game.player, game.player.menu.serial, 0)
    assert texts(game.player)[-4:] == ["Ann", "Two", "A", "B"]
    game.player.choose("B")
    game.run()
    assert "B" in game.lua("said") and game.player.open_menu is None


@pytest.mark.parametrize("page", ["interface", "filters"])
def test_the_examples_of_the_manual_load_and_run(modded, page):
    blocks = re.findall(r"```lua\n(.*?)```", (ROOT / "docs" / f"{page}.md").read_text(), re.DOTALL)
    game = modded("\n".join(blocks))
    if page == "interface":
        game.world.emit(
            game.world.registry.events["interacted"](game.player, game.spawn("subject:hermit"))
        )
        game.world.registry["chat_commands"]["subject:bell"].run(game.player, "")
        game.run()
        assert {"Never rung", "Player 1", "Hermit", "Cold, is it not?"} <= set(texts(game.player))
    else:
        game.player.health = 10
        game.player.heal(10)
        game.run()
        assert game.player.health == 30
    assert game.faults == []
