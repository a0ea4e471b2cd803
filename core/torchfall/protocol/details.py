"""Kernels that cut a room's frame down to what one player is sent.

Each row has two tags. The first is the player who alone sees it, or 0. The second says whose detail
it is: 1 for the room's first player and so on, or 0 for nobody's. In a crowd, a player is sent the
details of only a few friends who stand near, and where the others face only roughly.
"""

import numpy as np
from numpy.typing import NDArray

from torchfall.api.space import MOST_GENERATIONS, Layer
from torchfall.kernels.packing import Matrix
from torchfall.kernels.tables import kernel
from torchfall.protocol.snapshots import ACTOR, PROMPTS, SHOT

STAYING = 0.4  # on the square of the distance of one who is near already, so that nothing flickers
ROUGH_DEGREES = 45
_X, _Y, _FACING, _TEAM = map((ACTOR.names or ()).index, ("x", "y", "facing", "team"))
_LAYER, _FLAGS, _PARENT = map((ACTOR.names or ()).index, ("layer", "flags", "parent"))
_PROP = int(Layer.PROP)
_HURTS = (SHOT.names or ()).index("hurts")
Shown = NDArray[np.bool_]


@kernel
def doers_of(actors: Matrix, masters: Matrix, all_shown: bool) -> Matrix:
    """Whose detail each actor is: its master's, or that of what it follows. `masters` has an id
    and then its master's, in turn. What can be used, taken or fought is nobody's.
    """
    doers, ids = np.zeros(len(actors), np.int32), actors[:, 0].copy()
    for at in range(0, 0 if all_shown else len(masters), 2):
        row = np.searchsorted(ids, masters[at])
        if row < len(ids) and ids[row] == masters[at]:
            doers[row] = masters[at + 1]
    for row in range(len(actors)):
        if actors[row, _LAYER] != _PROP or actors[row, _FLAGS] & PROMPTS:
            doers[row] = 0
        elif not doers[row]:
            doers[row] = actors[row, _PARENT]
    for _ in range(MOST_GENERATIONS - 1):  # what follows something is never sent without it
        for row in range(len(actors)):
            if actors[row, _PARENT]:
                parent = min(int(np.searchsorted(ids, actors[row, _PARENT])), len(ids) - 1)
                doers[row] = doers[parent] or doers[row]
    return doers


@kernel
def tag(owners: Matrix, doers: Matrix, players: Matrix) -> Matrix:
    """The tags of rows, from their owners and the ids of whose doing they are."""
    tags = np.zeros((len(doers), 2), np.int32)
    for row in range(len(doers)):
        tags[row, 0] = owners[row]
        place = np.searchsorted(players, doers[row])
        if place < len(players) and players[place] == doers[row]:
            tags[row, 1] = place + 1
    return tags


@kernel
def _choose_near(actors: Matrix, players: Matrix, centre: int, team: int, near: Matrix) -> Shown:
    """By tag, whose details are sent: all who are of another team, and those who are in `near`.

    `players` are rows of `actors`. `near` has ids, and is brought up to date.
    """
    shown, squares = np.ones(len(players) + 1, np.bool_), np.full(len(players), np.inf)
    middle = min(int(np.searchsorted(actors[:, 0], centre)), len(actors) - 1)
    for place in range(len(players) if len(near) else 0):
        actor = actors[players[place]]
        if actor[_TEAM] == team and actor[0] != centre:
            dx, dy = float(actor[_X] - actors[middle, _X]), float(actor[_Y] - actors[middle, _Y])
            shown[place + 1], squares[place] = False, dx * dx + dy * dy
            for id in near:
                squares[place] *= STAYING if id == actor[0] else 1.0
    for index in range(len(near) if len(players) else 0):
        nearest = np.argmin(squares)
        near[index], shown[nearest + 1] = actors[players[nearest], 0], True
        squares[nearest] = np.inf
    return shown


@kernel
def _select(table: Matrix, tags: Matrix, viewer: int, shown: Shown, danger: int) -> Matrix:
    """For shots, `danger` has the bit of the viewer's team: what can hurt it is always sent."""
    kept, count = np.empty(len(table), np.int32), 0
    for row in range(len(table)):
        owner, is_shown = tags[row, 0], shown[tags[row, 1]]
        if danger:
            is_shown |= table[row, _HURTS] & danger != 0
        kept[count] = row
        count += is_shown & ((owner == 0) | (owner == viewer))
    rows = np.empty((count, table.shape[1]), np.int32)
    for row in range(count):
        old, new = table[kept[row]], rows[row]
        for column in range(len(old)):
            new[column] = old[column]
    return rows


@kernel
def cut(
    actors: Matrix, shots: Matrix, cues: Matrix, tags: Matrix, players: Matrix,
    viewer: int, centre: int, team: int, near: Matrix,
) -> tuple[Matrix, Matrix, Matrix]:  # fmt: skip
    """`tags` has those of the three tables in turn. With `near` empty, all details are sent."""
    shown, first_cue = _choose_near(actors, players, centre, team, near), len(actors) + len(shots)
    seen = _select(actors, tags, viewer, shown, 0)
    row = 0
    for place in range(len(players) if len(near) else 0):
        while row < len(seen) - 1 and seen[row, 0] < actors[players[place], 0]:
            row += 1
        if not shown[place + 1] and seen[row, 0] == actors[players[place], 0]:
            seen[row, _FACING] = round(seen[row, _FACING] / ROUGH_DEGREES) * ROUGH_DEGREES
    danger = 1 << team >> 1
    return (
        seen,
        _select(shots, tags[len(actors) :], viewer, shown, danger),
        _select(cues, tags[first_cue:], viewer, shown, 0),
    )


def compile_kernels() -> None:
    ids, table = np.zeros(0, np.int32), np.zeros((0, 1), np.int32)
    cut(table, table, table, tag(ids, ids, ids), ids, 0, 0, 0, ids)
    doers_of(table, ids, False)
