import shutil

from support.network import Table, heard
from support.programs import ROOT
from torchfall.lua.mod_folders import ModFolders
from torchfall.lua.mods import Mods
from torchfall.protocol import messages


def test_two_clients_build_and_share_the_bounty(registry, tmp_path):
    folder = shutil.copytree(ROOT / "mods" / "siege", tmp_path / "siege").parent
    with Mods(registry, ModFolders([folder])) as mods, Table(registry, mods=mods) as table:
        ada, ben = table.join("Ada"), table.join("Ben")
        catalog = ada.session.catalog
        ada.send(messages.ChooseMode([mode.id for mode in catalog.modes].index("siege:siege")))
        world, actions = table.start(), [action.id for action in catalog.actions]
        for client in (ada, ben):
            table.player(client).move_to(120, 160)
            view, column = client.session.view, 8 if client is ada else 10
            client.send(messages.Act(actions.index("siege:build"), 0, 0))
            table.until(lambda view=view: view.menu.options)
            client.send(messages.Pick(view.menu.serial, 0))
            cursor = table.until(lambda view=view: view.kit.cursor)
            for cell in ((9, 11), (30, 3), (column, 11)):  # the road, too far, and bare ground
                client.send(messages.PointAt(cursor.serial, cell))
            table.until(lambda view=view: view.coins == 70)
        ben.send(messages.Act(actions.index("siege:call_wave"), 0, 0))
        table.until(lambda: world.kills)
        table.tick(12)
        assert ada.session.view.coins == ben.session.view.coins > 80
        seen = [catalog.things[kind].id for kind in ben.session.view.frame.actors["kind"]]
        assert seen.count("siege:ballista_1") == 2 and "The Long Gallery" in heard(ben)
        assert world.faults.all == []
