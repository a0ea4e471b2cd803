"""Arena, played to its end by two clients that send only what a window would."""

import shutil

from support.network import Table
from support.programs import ROOT
from torchfall.bots import Bot
from torchfall.lua.mod_folders import ModFolders
from torchfall.lua.mods import Mods
from torchfall.protocol import messages
from torchfall.protocol.messages.interface import keys_of


def use(table, client, id, value=""):
    def answer():
        for number, nodes in client.session.view.windows.items():
            for node, key in zip(nodes, keys_of(nodes), strict=True):
                if node.id == id:
                    return messages.UseWidget(number, key, value)

    client.send(table.until(answer))
    table.tick(6)


def test_two_clients_set_the_rules_fight_draft_and_are_told_who_has_won(registry, tmp_path):
    folder = shutil.copytree(ROOT / "mods" / "arena", tmp_path / "arena").parent
    with (
        Mods(registry, ModFolders([folder])) as mods,
        Table(registry, mods=mods, mode="arena", pace=0.002) as table,
    ):
        ada, ben = table.join("Ada"), table.join("Ben")
        world = table.start()
        for id, value in (("fighters", 2.0), ("rounds", 2.0), ("map 1", "")):
            use(table, ada, id, value)
        use(table, ada, "team Blue"), use(table, ben, "team Red"), use(table, ada, "start")
        (one, other), bot = world.players, Bot(ada.session.view, "Ada")
        other.max_health = 5  # so that one blow ends a round
        ada.play = lambda _, play=ada.play: play(bot.controls(*ada.session.prediction.position()))
        table.until(
            lambda: (
                "Draft a relic" in [n.title for w in ben.session.view.windows.values() for n in w]
            )
        )
        for client in (ada, ben, ben):
            use(table, client, "card 1")
            table.tick(12)
        table.until(lambda: ada.session.summary and ben.session.summary)
        assert (ada.session.summary.won, ben.session.summary.won) == (True, False)
        assert ben.session.summary.winner == one.team == "Blue" and world.faults.all == []
        results = ben.session.summary.players
        assert [(each.kills, sum(n for _, n in each.relics)) for each in results] == [
            (2, 1),
            (0, 2),
        ]
