"""A client is told of builds: cards, the row of relics, a teammate's page, and the summary."""

from torchfall import api
from torchfall.protocol import messages
from torchfall.protocol.controls import Button
from torchfall_dungeon import offers


def test_an_offer_is_picked_and_shows_on_the_hud_the_build_page_and_the_summary(table):
    ada, ben = table.join("Ada"), table.join("Ben")
    table.start()
    player, view = table.player(ada), ada.session.view
    offers.make(player.room, player.x, player.y)
    table.until(lambda: view.kit.prompt)
    table.tick(buttons=Button.INTERACT)
    card = table.until(lambda: view.menu.cards)[1]
    tick = table.world.tick
    table.tick(5)
    assert card.lines and table.world.tick == tick + 5
    ada.send(messages.Pick(view.menu.serial, 1))
    assert table.until(lambda: view.relics.relics) == [(card.thing, 1)]
    table.until(lambda: ben.session.view.party[0].motes == [card.thing])
    player.give("base:winged_boots")
    ben.send(messages.AskBuild(player.id))
    build = table.until(lambda: ben.session.view.build)
    (speed,) = (row for row in build.stats if row.name == "Speed")
    assert build.held[-1].name == card.name and "Winged Boots \u00d71.25" in [
        x.text for x in speed.lines
    ]
    player.room.spawn("base:skeleton", player.x + 14, player.y)
    table.until(lambda: player.row.damage_dealt, buttons=Button.HOLD)
    for each in table.world.players:
        each.kill()
    result = table.until(lambda: ada.session.summary).players[0]
    assert result.relics == [(card.thing, 1)]
    assert sum(amount for _, _, amount in result.sources) == result.damage_dealt > 0


def test_a_foes_build_is_not_told(table):
    ada, ben = table.join("Ada"), table.join("Ben")
    table.start()
    table.player(ada).team = api.ENEMIES
    for who in (ben, ada):
        who.send(messages.AskBuild(table.player(ada).id))
    table.until(lambda: ada.session.view.build)
    assert ben.session.view.build is None
