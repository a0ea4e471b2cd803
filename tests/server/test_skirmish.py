"""Skirmish, played to its end by two clients that send only what a window would."""

import shutil

from support.network import Table
from support.programs import ROOT
from torchfall.lua.mod_folders import ModFolders
from torchfall.lua.mods import Mods
from torchfall.protocol import messages


def seen(client, kind):
    view = client.session.view
    return [a for a in view.frame.actors if view.thing(a["kind"]).id == f"skirmish:{kind}"]


def act(table, client, name, x, y, dragged_from=None):
    number = table.world.registry["actions"].number(f"skirmish:{name}")
    player = table.player(client)
    client.send(messages.Act(number, round(x - player.x), round(y - player.y), dragged_from))
    table.tick(4)


def test_two_clients_see_only_their_own_and_one_razes_the_others_hall(registry, tmp_path):
    folder = shutil.copytree(ROOT / "mods" / "skirmish", tmp_path / "skirmish").parent
    (folder / "haste.lua").write_text("""
        game.on("spawned", function(event)
          local unit = event.entity
          if unit.definition.id == "skirmish:blue_worker" then unit.speed = 200 end
          if unit.definition.id == "skirmish:red_hall" then unit.health = 20 end
        end)
    """)
    with (
        Mods(registry, ModFolders([folder])) as mods,
        Table(registry, mods=mods, mode="skirmish", pace=0.002) as table,
    ):
        ada, ben = table.join("Ada"), table.join("Ben")
        world = table.start()
        table.until(lambda: seen(ada, "blue_hall") and seen(ben, "red_hall"))
        assert [len(seen(ada, kind)) for kind in ("blue_worker", "red_worker", "red_hall")] == [
            4,
            0,
            0,
        ]
        assert not seen(ben, "blue_worker") and not seen(ben, "blue_hall")

        blue, red = (
            next(e for e in world.rooms[0].entities() if e.definition.id == f"skirmish:{side}_hall")
            for side in ("blue", "red")
        )
        act(table, ada, "select", blue.x + 200, blue.y + 200, (-200, -200))
        act(table, ada, "order", red.x, red.y - 30)
        table.until(lambda: seen(ada, "red_hall") and seen(ben, "blue_worker"))
        act(table, ada, "order", red.x, red.y)
        table.until(lambda: ada.session.summary and ben.session.summary)
        assert (ada.session.summary.won, ben.session.summary.won) == (True, False)
        assert ben.session.summary.winner == "Blue" and world.faults.all == []
        assert ["Buildings razed", "1", "0"] in ben.session.summary.results
