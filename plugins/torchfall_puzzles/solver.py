"""Finds a solution with the fewest deeds, or shows that there is none.

A deed is a move that changes the board. Walks between deeds are free, so all states that differ
only in where the player stands within one area count as one. With bees out, each step is a deed.
"""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from torchfall_puzzles.rules import (
    ALONE,
    ITEMS,
    NOTHING,
    PICK_UP,
    SET_OFF,
    STEPS,
    State,
    moved,
    opening,
)
from torchfall_puzzles.stages import BOMB, FLASH, WATER, Stage

MOST_WORK = 5_000_000


class Verdict(NamedTuple):
    solution: str | None
    deeds: int
    certain: bool
    """False if the search gave up, so that there may yet be a solution."""
    work: int


def _walks(state: State, ways: list[list[tuple[str, int]]]) -> dict[int, str]:
    """The moves to each cell that can be reached without changing anything."""
    walks = {state.walker(ALONE).at: ""}
    queue = [] if state.swarms else list(walks)
    for cell in queue:
        for move, other in ways[cell]:
            open_ = state.pieces[other] == NOTHING or state.pieces[other] in ITEMS
            if open_ and other not in walks and state.ground[other] != WATER:
                walks[other] = walks[cell] + move
                queue.append(other)
    return walks


def _deeds(
    state: State, walks: dict[int, str], ways: list[list[tuple[str, int]]]
) -> Iterator[tuple[State, str]]:
    walker = state.walker(ALONE)
    for cell, walk in walks.items():
        moves = [
            m for m, other in ways[cell] if other not in walks and state.ground[other] != WATER
        ]
        moves += [PICK_UP] * (state.pieces[cell] in ITEMS)
        moves += [SET_OFF] * (BOMB in walker.held or (walker.held == FLASH and not walk))
        there = state._replace(walkers=(walker._replace(at=cell),)) if moves else state
        for move in moves:
            after, happenings = moved(there, ALONE, move)
            if happenings and (after.clear or not after.walker(ALONE).fate):
                yield after, walk + move


def solve(stage: Stage, most_work: int = MOST_WORK) -> Verdict:
    """Work is counted in cells looked at, so a large stage gives up as soon as a small one."""
    first = opening(stage, ALONE)
    if first.clear:
        return Verdict("", 0, True, 0)
    ways = [
        [(move, other) for move in STEPS if (other := first.beside(cell, move)) is not None]
        for cell in range(len(first.ground))
    ]
    queue, seen, work = deque([(first, "", 0)]), set[object](), 0
    while queue:
        state, moves, deeds = queue.popleft()
        walks = _walks(state, ways)
        key = state.ground, state.pieces, state.walker(ALONE).held, state.swarms, min(walks)
        if key in seen:
            continue
        seen.add(key)
        for after, more in _deeds(state, walks, ways):
            if after.clear:
                return Verdict(moves + more, deeds + 1, True, work)
            if (work := work + len(ways)) > most_work:
                return Verdict(None, 0, False, work)
            queue.append((after, moves + more, deeds + 1))
    return Verdict(None, 0, True, work)
