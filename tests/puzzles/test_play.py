import msgspec
import pytest

from torchfall import api
from torchfall.testing import Input
from torchfall_puzzles import rules
from torchfall_puzzles.cases import check_case
from torchfall_puzzles.looks import PIECES
from torchfall_puzzles.mode import Given
from torchfall_puzzles.scenery import OVERHEAD
from torchfall_puzzles.sets import Entry, Level, PuzzleSet
from torchfall_puzzles.stages import Stage

ACTIONS = {
    "w": "up", "a": "left", "s": "down", "d": "right", "p": "take", "f": "set_off",
    "!": "restart", "z": "undo", "q": "leave",
}  # fmt: skip


def play(bench, moves, player=None):
    for move in moves:
        bench.act(player or bench.player, f"puzzles:{ACTIONS[move]}")
        bench.step(2)


def pick(bench, start):
    bench.pick(bench.player, next(o for o in bench.options(bench.player) if start in o))
    bench.step()


def pieces(room):
    """Those that lie on the board, each with its tile."""
    names = {f"puzzles:{name}": piece for piece, name in PIECES.items()} | {"puzzles:pine": "T"}
    carried = [pytest.approx((each.x, each.y + OVERHEAD), abs=0.1) for each in room.players]
    props = (each for each in room.entities(api.Layer.PROP) if (each.x, each.y) not in carried)
    return sorted(
        (-int(p.y // api.TILE), int(p.x // api.TILE), names[p.definition.id])
        for p in props
        if p.definition.id in names
    )


def alone(make_bench, *rows, record="", **more):
    given = Given(Level(Entry(file="a.txt"), Stage(rows)), "glade", record)
    return make_bench(mode="puzzles", options=msgspec.to_builtins(given), **more)


def test_every_level_is_cleared_in_turn_and_shown_as_the_rules_have_it(make_bench):
    bench = make_bench(mode="puzzles")
    sets = sorted(
        (s for s in bench.game.content(PuzzleSet) if not s.dungeon), key=lambda s: s.order
    )
    levels = [level for each in sets for level in each.levels]
    for level in levels:
        assert bench.hud(bench.player).startswith(level.title)
        play(bench, level.entry.solution)
        bench.wait(1.5)
        state, shown = rules.played(level.stage, level.entry.solution), pieces(bench.room)
        down, right = divmod(state.walker(0).at, level.stage.width)
        top, left = -int(bench.player.y // api.TILE) - down, int(bench.player.x // api.TILE) - right
        cells = [((row - top) * level.stage.width + column - left, p) for row, column, p in shown]
        assert cells == [(cell, p) for cell, p in enumerate(state.pieces) if p != rules.NOTHING]
        bench.wait(1)
    assert (bench.outcome, bench.game.floors_cleared) == ("won", len(levels))


def test_the_level_select_counts_what_is_cleared(make_bench):
    bench = make_bench(mode="puzzles")
    pick(bench, "The Glade (0/7)")
    pick(bench, "Stepping Stone")
    play(bench, "dddddd")
    assert "Clear! In 6 moves" in bench.heard(bench.player)
    bench.act(bench.player, "puzzles:levels")
    bench.step(2)
    pick(bench, "The Glade (1/7)")
    pick(bench, "All sets")
    pick(bench, "Finish")
    assert bench.outcome == "won"


def test_undo_and_restart_put_back_pieces_and_water_and_the_play_is_recorded(make_bench, tmp_path):
    bench = alone(make_bench, "LR~~+", record=str(tmp_path / "case.toml"))
    bench.wait(0.3)
    x, y, before = bench.player.x, bench.player.y, pieces(bench.room)
    play(bench, "ddd")
    bench.wait(0.3)
    assert (
        bench.room.tile_at(x + 32, y) == "puzzles:paved" and "Drowned" in bench.game.objective.text
    )
    play(bench, "!zzzz")
    bench.wait(0.3)
    assert (bench.player.x, pieces(bench.room)) == (x, before)
    assert bench.room.tile_at(x + 32, y) == "puzzles:water"
    play(bench, "dw!d")
    assert 'moves = "d!d"' in (tmp_path / "case.toml").read_text()
    check_case(tmp_path / "case.toml")


def test_the_largest_stage_is_playable(make_bench):
    bench = alone(make_bench, "L*" + "T" * 97 + "+", *["T" * 100] * 99)
    play(bench, "dpd")
    bench.wait(11)
    assert [piece for _, _, piece in pieces(bench.room)] == ["+"]


@pytest.fixture
def vault(make_bench, tmp_path):
    (folder := tmp_path / "m/puzzles/v").mkdir(parents=True)
    (folder / "a.txt").write_text("~~~\n+L+\n~~~")
    (folder / "set.toml").write_text('dungeon = true\n[[levels]]\nfile = "a.txt"\ndifficulty = 5')
    bench = make_bench(players=2, mods=tmp_path)
    bench.game.open_floor(5, [api.RoomPlan(0, 0, "puzzle", 0)])
    (shrine,) = (p for p in bench.room.entities() if p.definition.id == "puzzles:shrine")
    for player in bench.players:
        player.move_to(shrine.x, shrine.y)
    bench.wait(1)
    for player in bench.players:
        bench.hold(player, Input(interact=True))
    bench.wait(0.3)
    return bench


def test_a_vault_is_solved_together_for_a_reward(vault):
    first, second = vault.players
    assert first.actions_only and second.actions_only
    play(vault, "w", first)
    vault.wait(1)
    assert first.health == first.max_health - 10
    play(vault, "!a", first)
    play(vault, "da", second)
    play(vault, "dd", first)
    vault.wait(1)
    assert not (first.actions_only or second.actions_only)
    loot = [each for each in vault.room.entities() if isinstance(each.definition, api.Item)]
    assert [item.owner for item in loot] == [first, second]


def test_nobody_is_left_on_a_vaults_board(vault):
    first, second = vault.players
    play(vault, "q", first)
    second.kill()
    vault.step()
    assert not (first.actions_only or second.actions_only)
    assert all(vault.room.tile_at(p.x, p.y).startswith("base:") for p in vault.players)


def test_some_floors_have_a_vault(make_bench):
    bench = make_bench(mode="crawl")
    found = []
    for number in range(1, 11):
        bench.game.open_floor(number)
        found += [plan for plan in bench.plans if plan.type == "puzzle"]
    assert 2 < len(found) < 10 and all(plan.doors in list(api.Side) for plan in found)
