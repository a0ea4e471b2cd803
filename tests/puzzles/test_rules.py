from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from torchfall.api import Mistake
from torchfall_puzzles import rules
from torchfall_puzzles.generator import OPTIONAL_PIECES, difficulty_of, generate
from torchfall_puzzles.sets import PuzzleSet
from torchfall_puzzles.solver import solve
from torchfall_puzzles.stages import PIECES, Stage, parse_stage


def stage(rows, **options):
    return replace(parse_stage("s.txt", rows.replace(" ", "\n")), **options)


def after(rows, moves, **options):
    _, verdict, *grid = rules.report(rules.played(stage(rows, **options), moves)).splitlines()
    return " ".join(grid) + " clear" * (verdict == "CLEAR")


@pytest.mark.parametrize(
    ("rows", "moves", "expected"),
    [
        ("L.+", "wasD", ".L+"),
        ("L.+", "dd", "..L clear"),
        ("L..", "d", "L.. clear"),
        ("L+.+", "d", ".L.+"),
        ("L~+", "d", ".~+"),
        ("L~+", "dd!d", ".~+"),
        ("L~+", "d!", "L~+"),
        ("L~+", "dd\n!", "L~+"),
        (".L+", "d!a", "L.+"),
        (".L+", "da!", "..L clear"),
        ("L...+", "d d\nd", "..L.+"),
        ("L...+", "dfd", ".L..+"),
        ("Lx.+", "dd", ".xL+"),
        ("Lx*.+", "dpdpd", "..*L+"),
        ("LT+", "d", "LT+"),
        ("LxTT+ ..T..", "dpdd", "..LT+ ..T.."),
        ("L*TT+ ..T.T", "dPd", "..L.+ ....T"),
        ("L*T.T+", "dpddd", "...LT+"),
        ("LR~+", "dd", "..L+"),
        ("LR~.+", "ddd", ".._L+"),
        ("LR_.+", "dd", "..LR+"),
        ("LR_..+", "ddd", ".._LR+"),
        *((f"LR{other}+", "d", f"LR{other}+") for other in "RT+x*o#!?&"),
        ("+LR", "d", "+LR"),
        ("LxR.+", "dpd", "..LR+"),
        ("Loo.+", "d", ".Loo+"),
        ("Loo~+", "d", ".Lo_+"),
        ("LxoR+", "dpd", "..LR+"),
        ("L*oT+ ..o..", "dpd", "..L.+ ....."),
        ("L#.~.x+", "d", ".L.~#x+"),
        ("L#.~~+", "d", ".L.~_+"),
        ("+L#..", "d", "+.L.#"),
        ("L!RTo+ .#....", "dpf", ".L..o+ ......"),
        ("L!!TTTTTT+", "dpdpF", "..L.....T+"),
        ("L!x.+", "dpdpd", "..xL+"),
    ],
)
def test_moves(rows, moves, expected):
    assert after(rows, moves) == expected


def test_a_flash_fades_with_each_move():
    lit = [rules.played(stage("L?...+ ......"), "dpf" + more).flashes for more in ("", "d", "dsaa")]
    assert lit == [((1, 4),), ((1, 3),), ()]


def test_bees_follow_sting_and_can_be_blown_up():
    def end(moves, **options):
        state = rules.played(stage("L!&......+", **options), moves)
        return state.walker(0).fate, [sorted(swarm.bees.values()) for swarm in state.swarms]

    assert end("dddddd") == ("", [[2, 3]])
    assert end("ddddddaa")[0] == "stung"
    assert end("dddda", bees=1, bee_lag=1)[0] == "stung"
    assert end("dpdddf", bees=1, bee_lag=1) == ("", [])


def test_players_pass_through_each_other_and_block_what_is_pushed():
    state = rules.opening(stage("LR.+ ...."), 1, 2)
    assert [walker.at for walker in state.walkers] == [0, 4]
    for move in "waadsddw":
        state = rules.moved(state, 2, move)[0] if move != "d" or state.walker(2).at else state
    assert state.walker(2).at == 2 and rules.moved(state, 1, "d") == (state, [])


grids = st.lists(st.text("..~_" + PIECES, min_size=5, max_size=5), min_size=3, max_size=3).map(
    lambda rows: Stage(("L" + rows[0][1:], *rows[1:]))
)


@given(grids, st.text("wasdpf", max_size=30))
def test_no_piece_comes_from_nowhere_and_a_restart_restores_all(grid, moves):
    first, last = rules.played(grid, ""), rules.played(grid, moves)
    assert all(last.pieces.count(piece) <= first.pieces.count(piece) for piece in PIECES)
    assert all(
        old == new or old + new == "~_" for old, new in zip(first.ground, last.ground, strict=True)
    )
    assert rules.played(grid, moves + "\n!") == first


@given(grids, st.text("wasdpf", max_size=12))
def test_the_solver_is_never_wrong(grid, moves):
    verdict = solve(grid, 20_000)
    if verdict.solution is not None:
        assert rules.played(grid, verdict.solution).clear
    elif verdict.certain:
        assert not rules.played(grid, moves).clear


@pytest.mark.parametrize("seed", range(3))
def test_a_generated_stage_is_cleared_by_its_solution(seed):
    made, verdict = generate(Random(seed), 5, 7, 1, OPTIONAL_PIECES)
    assert rules.played(parse_stage("", made.text), verdict.solution).clear
    assert difficulty_of(made, verdict) >= 1


def test_the_shipped_levels_are_solved_by_their_solutions_and_teach_each_piece(registry):
    sets = registry.all(PuzzleSet)
    for level in (level for each in sets for level in each.levels):
        state = rules.played(level.stage, level.entry.solution)
        assert state.clear and not state.walker(0).fate, level.title
    offered = [level.stage for each in sets if not each.dungeon for level in each.levels]
    assert len(offered) >= 15 and len({each.theme for each in sets if not each.dungeon}) >= 3
    assert set(PIECES) <= set("".join(row for each in offered for row in each.rows))
    assert sum(bool(each.darkness) for each in offered) >= 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2 3\nL..\n..", "line 3, column 3: this row has 2 cells"),
        ("L.\n.t", "line 2, column 2: unknown character 't'; case matters"),
        ("L.\n\n.L", "line 3, column 2: a second L"),
        ("..\n..", "line 1, column 1: the grid has no L"),
        ("3 3\n", "line 2, column 1: there is no grid"),
    ],
)
def test_a_mistake_in_a_stage_names_its_line_and_column(text, message):
    with pytest.raises(Mistake, match=f"s.txt, {message}"):
        parse_stage("s.txt", text)
