"""Makes stages by changing a cell at a time, and keeping the changes that leave one solvable and
no easier. So whenever it stops, it has a stage and a solution.
"""

from random import Random

from torchfall_puzzles import stages
from torchfall_puzzles.solver import Verdict, solve
from torchfall_puzzles.stages import EMPTY, MUSHROOM, PLAYER, TREE, WATER, Stage

USUAL_PIECES = stages.ROCK + stages.AXE + stages.FLAMETHROWER
OPTIONAL_PIECES = USUAL_PIECES + stages.LOG + stages.ICE + stages.BOMB
SCENERY = EMPTY * 2 + TREE * 3 + WATER * 3
DEEDS_PER_DIFFICULTY = 3
CELLS_PER_PIECE, CELLS_PER_MUSHROOM = 9, 24
MOST_TRIES, WORK_PER_TRY, MOST_WORK = 5000, 60_000, 12_000_000


def _stage(cells: list[str], width: int) -> Stage:
    return Stage(tuple("".join(cells[at : at + width]) for at in range(0, len(cells), width)))


def difficulty_of(stage: Stage, verdict: Verdict) -> int:
    return (verdict.deeds - "".join(stage.rows).count(MUSHROOM)) // DEEDS_PER_DIFFICULTY


def generate(
    random: Random, rows: int, columns: int, difficulty: int, pieces: str = USUAL_PIECES
) -> tuple[Stage, Verdict]:
    """It falls short of the difficulty only if the work allowed ran out."""
    cells = [EMPTY] * (rows * columns)
    mushrooms = min(1 + len(cells) // CELLS_PER_MUSHROOM, 3)
    player, *goals = random.sample(range(len(cells)), 1 + mushrooms)
    cells[player] = PLAYER
    for cell in goals:
        cells[cell] = MUSHROOM
    best, work = solve(_stage(cells, columns)), 0
    for _ in range(MOST_TRIES):
        if difficulty_of(_stage(cells, columns), best) >= difficulty or work > MOST_WORK:
            break
        tried = list(cells)
        for _ in range(random.randint(1, 3)):
            cell, other = random.sample(range(len(cells)), 2)
            crowded = sum(each in pieces for each in tried) > len(cells) // CELLS_PER_PIECE
            if tried[cell] in (PLAYER, MUSHROOM):
                tried[cell], tried[other] = tried[other], tried[cell]
            else:
                tried[cell] = random.choice(SCENERY + pieces * (not crowded))
        verdict = solve(_stage(tried, columns), WORK_PER_TRY)
        work += verdict.work
        if verdict.solution is not None and verdict.deeds >= best.deeds:
            cells, best = tried, verdict
    return _stage(cells, columns), best
