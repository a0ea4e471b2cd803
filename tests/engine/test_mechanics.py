"""A mode says which mechanics and which widgets it has."""

from msgspec.structs import replace

from support.worlds import CALM, Playing, arena_content
from torchfall import api
from torchfall.protocol.controls import Button
from torchfall.server import observe


def playing(*definitions, hero="base:pyromancer", **mode):
    registry = arena_content(replace(CALM, id="own", **mode), *definitions)
    return Playing(registry, "test:own", heroes=(hero,))


def icons(game):
    return [game.world.registry["sprites"].ids[each.icon] for each in observe.hud(game.player)]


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
    assert len(observe.hud(game.player)) == 3
    game.player.data |= {"rage": 7, "note": "Hello"}
    shown = [(each.place, each.text, each.bar) for each in observe.hud(game.player)[3:]]
    assert shown == [("vitals", "", 1), ("map", "Hello", None)]
