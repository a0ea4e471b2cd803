"""What a `Bench` does not show: a menu's icons, and a mod that is edited during a run."""

from support.worlds import Playing
from torchfall import api
from torchfall.engine import commands
from torchfall_puzzles.looks import PIECES


def pick(game, start):
    menu = game.player.menu
    commands.pick(game.player, menu.serial, [start in each for each in menu.options].index(True))
    game.run()


def test_the_level_select_marks_what_is_cleared(registry):
    game = Playing(registry, "puzzles:puzzles")
    pick(game, "The Glade (0/7)")
    pick(game, "Stepping Stone")
    for action in (*["right"] * 6, "levels"):
        commands.act(game.player, f"puzzles:{action}", 0, 0)
        game.run(2)
    pick(game, "The Glade (1/7)")
    done = registry["sprites"].number("puzzles:done")
    assert [icon == done for icon, _ in game.player.menu.details[:3]] == [False, True, False]


def test_a_set_is_dropped_in_and_follows_its_edits(modded, registry):
    files = {"m/puzzles/My Set/2.txt": "L.+", "m/puzzles/My Set/10.TXT": "L+"}
    game = modded(files, base=registry, mode="puzzles:puzzles")
    pick(game, "4. My Set (0/2)")
    pick(game, "1. 2")
    game.save({"m/puzzles/My Set/2.txt": "LR.+"})
    game.run()
    props = sorted(game.room.entities(api.Layer.PROP), key=lambda each: (-each.y, each.x))
    names = {f"puzzles:{name}": piece for piece, name in PIECES.items()} | {"puzzles:pine": "T"}
    lying = (names.get(each.definition.id) for each in props if each.parent is None)
    assert [*filter(None, lying)] == ["R", "+"]
    game.save({"m/puzzles/My Set/set.toml": '[[levels]]\nfile = "3.txt"'})
    assert game.faults == ["m, puzzles/My Set/set.toml:2: '3.txt' is not there"]
