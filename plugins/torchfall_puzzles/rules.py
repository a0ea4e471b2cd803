"""The rules, for the command, the solver and the game alike. They know nothing of the window.

A state never changes: a move gives the next one, and says what happened on the way. A cell is its
index in reading order.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from torchfall_puzzles.stages import (
    AXE,
    BEEHIVE,
    BOMB,
    EMPTY,
    FLAMETHROWER,
    FLASH,
    GROUNDS,
    ICE,
    LOG,
    MUSHROOM,
    PAVED,
    PLAYER,
    ROCK,
    TREE,
    WATER,
    Stage,
)

NOTHING = " "
STEPS = {"w": (0, -1), "a": (-1, 0), "s": (0, 1), "d": (1, 0)}
PICK_UP, SET_OFF, RESTART = "p", "f", "!"
TOOLS, ITEMS = (AXE, FLAMETHROWER), (AXE, FLAMETHROWER, BOMB, FLASH)
WOOD, PUSHED, OBSTACLES = (TREE, LOG), (ROCK, LOG, ICE), (TREE, LOG, ROCK, ICE)
FIRST_BLAST, FURTHER_BLAST = 2, 3
ALONE = 0
"""The id of the walker in a game for one."""


class Walker(NamedTuple):
    id: int
    at: int
    held: str = ""
    """One item, or any number of bombs."""
    fate: Literal["", "drowned", "stung"] = ""


class Swarm(NamedTuple):
    walker: int
    trail: tuple[int, ...]
    """Where its walker has been since the hive, the newest first."""
    lags: tuple[int, ...]
    """For each bee, how many steps behind it is."""

    @property
    def bees(self) -> dict[int, int]:
        """The cell of each that is out of the hive, by its lag."""
        return {lag: self.trail[lag] for lag in self.lags if lag < len(self.trail)}


class Happening(NamedTuple):
    what: Literal[
        "step", "push", "sink", "fell", "burn", "collect", "take", "release", "blast", "flash",
        "drowned", "stung",
    ]  # fmt: skip
    at: int
    to: int = -1


class State(NamedTuple):
    stage: Stage
    ground: str
    pieces: str
    walkers: tuple[Walker, ...] = ()
    swarms: tuple[Swarm, ...] = ()
    flashes: tuple[tuple[int, int], ...] = ()
    """Each with its cell, and how far it still lights."""

    @property
    def clear(self) -> bool:
        return MUSHROOM not in self.pieces

    def walker(self, id: int) -> Walker:
        return next(each for each in self.walkers if each.id == id)

    def beside(self, cell: int, move: str) -> int | None:
        """None is off the grid."""
        (right, down), width = STEPS[move], self.stage.width
        inside = 0 <= cell % width + right < width and 0 <= cell + down * width < len(self.ground)
        return cell + right + down * width if inside else None

    def around(self, cell: int) -> Iterator[int]:
        return (other for move in STEPS if (other := self.beside(cell, move)) is not None)

    def steps_between(self, cell: int, other: int) -> int:
        width = self.stage.width
        return abs(cell // width - other // width) + abs(cell % width - other % width)


def opening(stage: Stage, *walkers: int) -> State:
    cells = "".join(stage.rows)
    ground = "".join(cell if cell in GROUNDS else EMPTY for cell in cells)
    state = State(stage, ground, "".join(NOTHING if c in GROUNDS + PLAYER else c for c in cells))
    for walker in walkers:
        state = joined(state, walker)
    return state


def joined(state: State, walker: int) -> State:
    """A newcomer stands on `L`, or beside it if that is taken."""
    start = "".join(state.stage.rows).index(PLAYER)
    taken = [each.at for each in state.walkers if not each.fate]
    bare = [
        c for c, piece in enumerate(state.pieces) if piece == NOTHING and state.ground[c] != WATER
    ]
    distance = state.steps_between
    at = min(bare, key=lambda c: (max(1, distance(start, c)), taken.count(c), distance(start, c)))
    return state._replace(walkers=(*state.walkers, Walker(walker, at)))


def departed(state: State, walker: int) -> State:
    return state._replace(
        walkers=tuple(each for each in state.walkers if each.id != walker),
        swarms=tuple(swarm for swarm in state.swarms if swarm.walker != walker),
    )


def _put(cells: str, cell: int, character: str) -> str:
    return cells[:cell] + character + cells[cell + 1 :]


class _Turn:
    """One move being worked out. Each of its ways to move is False if that changes nothing."""

    def __init__(self, state: State, walker: Walker) -> None:
        self.before, self.walker = state, walker
        self.ground, self.pieces, self.swarms = state.ground, state.pieces, state.swarms
        self.flashes = tuple((at, reach - 1) for at, reach in state.flashes if reach > 1)
        self.happenings: list[Happening] = []

    def _clear_away(self, cells: list[int]) -> None:
        pieces = list(self.pieces)
        for cell in cells:
            pieces[cell] = NOTHING
        self.pieces = "".join(pieces)

    def _has_room(self, cell: int) -> bool:
        walkers = self.before.walkers
        return self.pieces[cell] == NOTHING and all(w.at != cell or w.fate for w in walkers)

    def _shift(self, cell: int, to: int) -> None:
        piece, self.pieces = self.pieces[cell], _put(self.pieces, cell, NOTHING)
        self.happenings.append(Happening("push", cell, to))
        if self.ground[to] == WATER:
            self.ground = _put(self.ground, to, PAVED)
            self.happenings.append(Happening("sink", to))
        else:
            self.pieces = _put(self.pieces, to, piece)

    def _push(self, cell: int, move: str) -> bool:
        piece, row, beside = self.pieces[cell], [cell], self.before.beside
        while (to := beside(row[-1], move)) is not None and piece == LOG == self.pieces[to]:
            row.append(to)
        if to is None or not self._has_room(to):
            return False
        while (
            piece == ICE and (further := beside(to, move)) is not None and self._has_room(further)
        ):
            to = further
        for each in reversed(row):
            self._shift(each, to)
            to = each
        return True

    def _cut(self, cell: int) -> bool:
        tool, cells, found = self.walker.held, [cell], {cell}
        if tool not in TOOLS or self.pieces[cell] not in WOOD:
            return False
        for each in cells if tool == FLAMETHROWER else ():
            new = [c for c in self.before.around(each) if c not in found and self.pieces[c] in WOOD]
            cells += new
            found.update(new)
        self._clear_away(cells)
        self.happenings += [Happening("fell" if tool == AXE else "burn", each) for each in cells]
        self.walker = self.walker._replace(held="")
        return True

    def step(self, move: str) -> bool:
        at, stage = self.walker.at, self.before.stage
        if (to := self.before.beside(at, move)) is None:
            return False
        piece = self.pieces[to]
        if piece in OBSTACLES and not ((piece in PUSHED and self._push(to, move)) or self._cut(to)):
            return False
        self.happenings.append(Happening("step", at, to))
        self.walker = self.walker._replace(at=to)
        self.swarms = tuple(
            s._replace(trail=(to, *s.trail[: max(s.lags)])) if s.walker == self.walker.id else s
            for s in self.swarms
        )
        if piece in (MUSHROOM, BEEHIVE):
            self.pieces = _put(self.pieces, to, NOTHING)
            self.happenings.append(Happening("collect" if piece == MUSHROOM else "release", to))
        if piece == BEEHIVE:
            lags = tuple(range(stage.bee_lag, stage.bee_lag + stage.bees))
            self.swarms += (Swarm(self.walker.id, (to,), lags),)
        if self.ground[to] == WATER:
            self.walker = self.walker._replace(fate="drowned")
            self.happenings.append(Happening("drowned", to))
        elif self._crosses_a_bee(at, to):
            self.walker = self._stung(self.walker)
        return True

    def _crosses_a_bee(self, at: int, to: int) -> bool:
        return any(
            cell == to and new.bees[lag] == at
            for old, new in zip(self.before.swarms, self.swarms, strict=False)
            for lag, cell in old.bees.items()
        )

    def _stung(self, walker: Walker) -> Walker:
        self.happenings.append(Happening("stung", walker.at))
        return walker._replace(fate="stung")

    def pick_up(self) -> bool:
        at, held = self.walker.at, self.walker.held
        item = self.pieces[at]
        if item not in ITEMS or (held and not item == held[0] == BOMB):
            return False
        self.pieces, self.walker = (
            _put(self.pieces, at, NOTHING),
            self.walker._replace(held=held + item),
        )
        self.happenings.append(Happening("take", at))
        return True

    def set_off(self) -> bool:
        at, held, stage = self.walker.at, self.walker.held, self.before.stage
        if held == FLASH:
            self.flashes += ((at, (stage.width + stage.height) // 2),)
            self.happenings.append(Happening("flash", at))
        elif BOMB in held:
            self._blast(at, FIRST_BLAST + FURTHER_BLAST * (len(held) - 1))
        else:
            return False
        self.walker = self.walker._replace(held="")
        return True

    def _blast(self, at: int, reach: int) -> None:
        cells = [c for c in range(len(self.pieces)) if self.before.steps_between(at, c) <= reach]
        self._clear_away([cell for cell in cells if self.pieces[cell] in OBSTACLES])
        self.happenings += [Happening("blast", cell) for cell in cells]
        self.swarms = tuple(
            swarm._replace(lags=lags)
            for swarm in self.swarms
            if (lags := tuple(lag for lag in swarm.lags if swarm.bees.get(lag) not in cells))
        )

    def outcome(self) -> State:
        bees = {cell for swarm in self.swarms for cell in swarm.bees.values()}
        walkers = [self.walker if w.id == self.walker.id else w for w in self.before.walkers]
        return State(
            self.before.stage, self.ground, self.pieces,
            tuple(self._stung(w) if w.at in bees and not w.fate else w for w in walkers),
            self.swarms, self.flashes,
        )  # fmt: skip


def moved(state: State, walker: int, move: str) -> tuple[State, list[Happening]]:
    """After a step, `p` or `f`. A move that is blocked gives the same state, and no happenings."""
    turn = _Turn(state, state.walker(walker))
    if state.clear or turn.walker.fate:
        return state, []
    done = (
        turn.step(move) if move in STEPS else turn.pick_up() if move == PICK_UP else turn.set_off()
    )
    return (turn.outcome(), turn.happenings) if done else (state, [])


def moves_of(stage: Stage) -> str:
    """With nothing to set off, `f` is no move, as in the game that the base pieces come from."""
    cells = "".join(stage.rows)
    return "".join(STEPS) + PICK_UP + SET_OFF * (BOMB in cells or FLASH in cells)


def played(stage: Stage, moves: str) -> State:
    """The state of a game for one, after lines of moves."""
    state = first = opening(stage, ALONE)
    known = {spelt: move for move in moves_of(stage) for spelt in (move, move.upper())}
    for line in moves.split("\n"):
        for character in line:
            if character == RESTART:
                state = first
            elif character not in known or state.clear or state.walker(ALONE).fate:
                break
            else:
                state = moved(state, ALONE, known[character])[0]
    return state


def report(state: State) -> str:
    """The header, `CLEAR` or `NO CLEAR`, and the grid. Bees are not drawn."""
    cells = [g if p == NOTHING else p for g, p in zip(state.ground, state.pieces, strict=True)]
    for walker in (each for each in state.walkers if not each.fate):
        cells[walker.at] = PLAYER
    width = state.stage.width
    rows = ("".join(cells[start : start + width]) for start in range(0, len(cells), width))
    return "\n".join((state.stage.size_line, "CLEAR" if state.clear else "NO CLEAR", *rows, ""))
