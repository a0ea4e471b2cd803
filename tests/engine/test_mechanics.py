"""A mode says which mechanics and which widgets it has."""

from typing import Annotated

import pytest
from msgspec.structs import replace

from support.saves import reloaded
from support.worlds import CALM, Playing, arena_content
from torchfall import api
from torchfall.engine.marks import SAVED
from torchfall.engine.mechanics import check_saved_names
from torchfall.engine.state import Mechanic, MechanicState
from torchfall.handles.game import CLASSES
from torchfall.lua.mods import Mods
from torchfall.protocol.controls import Button
from torchfall.server import observe


def playing(*definitions, hero="base:pyromancer", **mode):
    registry = arena_content(replace(CALM, id="own", **mode), *definitions)
    return Playing(registry, "test:own", heroes=(hero,))


def icons(game):
    nodes = (node for nodes in observe.hud(game.player).values() for node in nodes)
    return [game.world.registry["sprites"].ids[each.sprite] for each in nodes if each.sprite >= 0]


def test_a_mode_with_every_mechanic_has_dashes_and_spends_energy():
    game = playing()
    dashes, full = game.record(api.Dashed), game.player.energy
    game.run(30, move_x=100, buttons=Button.BURST | Button.HOLD | Button.USE)
    assert dashes and game.player.energy < full
    assert icons(game) == ["base:ui_heart", "base:ui_energy", "base:ui_coin"]


def test_a_mode_does_without_those_that_it_names():
    game = playing(without_mechanics=("dash", "energy"), hidden_widgets=("base:coins",))
    dashes, uses, game.player.energy = game.record(api.Dashed), game.record(api.Used), 0
    game.run(30, move_x=100, buttons=Button.BURST | Button.HOLD | Button.USE)
    assert uses and not dashes and icons(game) == ["base:ui_heart"]


def test_a_misspelt_mechanic_is_named():
    (fault,) = playing(without_mechanics=("dahs",)).world.faults.all
    assert "'dahs'" in fault.message and "dash" in fault.message


def test_a_widget_is_a_bar_or_a_line_and_may_hide():
    game = playing(
        api.HudWidget("rage", place="vitals", bar=lambda player: player.data.get("rage")),
        api.HudWidget("note", text=lambda player: player.data.get("note", "")),
    )
    before = observe.hud(game.player)
    game.player.data |= {"rage": 7, "note": "Hello"}
    added = [nodes for number, nodes in observe.hud(game.player).items() if number not in before]
    shown = [(nodes[0].place, nodes[-1].kind, nodes[-1].text, nodes[-1].value) for nodes in added]
    assert shown == [("top_left", "bar", "", 1), ("top_right", "text", "Hello", 0)]


class Mana(MechanicState):
    mana: Annotated[int, SAVED] = 0


def test_a_mechanics_marked_state_is_saved_on_a_player_an_enemy_and_the_world(monkeypatch):
    mechanics = (*CLASSES.mechanics, Mechanic("mana", {}, (Mana,), False))
    monkeypatch.setattr("torchfall.handles.game.CLASSES", CLASSES._replace(mechanics=mechanics))
    game = playing()
    game.mods, dummy = Mods(game.world.registry), game.spawn("test:dummy", 40)
    for amount, holder in enumerate((game.player, dummy, game.world), 1):
        Mana.of(holder).mana = amount
    world = reloaded(game, game.mods).world
    assert [Mana.of(each).mana for each in (game.player, world.entity(dummy.id), world)] == [
        1,
        2,
        3,
    ]
    with pytest.raises(TypeError, match="'mana'"):
        check_saved_names((*mechanics, mechanics[-1]))
