"""Fog of war: what a side can see of a room, by the `Sight` of those who are on it."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from torchfall.engine.state import Entity, Player, Room
from torchfall.kernels.tables import BODILESS, FIRST_TEAM_BIT, Rows

Mask = NDArray[np.bool_]


def lookouts(room: Room, team: int, own: int = 0) -> Rows:
    """The bodies that see for a team. The one with the id `own` does, whomever it fights."""
    bodies, foes = room.world.bodies.used, room.world.teams.foes[team] >> FIRST_TEAM_BIT << 1
    bodies = bodies[(bodies["sight"] > 0) & (bodies["room"] == room.number)]
    is_friend = (bodies["team"] != 0) & (np.int64(foes) >> bodies["team"] & 1 == 0)
    has_body = bodies["layer"] & ~BODILESS != 0
    return np.asarray(bodies[has_body & (is_friend | (bodies["id"] == own))])


def are_seen(seeing: Rows, x: ArrayLike, y: ArrayLike) -> Mask:
    across, up = np.subtract.outer(x, seeing["x"]), np.subtract.outer(y, seeing["y"])
    return np.asarray((across**2 + up**2 <= seeing["sight"] ** 2).any(axis=-1))


def _bearer(entity: Entity) -> Entity:
    return _bearer(entity.parent) if entity.parent else entity


def hidden_from(player: Player, room: Room) -> set[int]:
    """The ids of its foes that are out of sight, with what serves them or is attached to them."""
    if not room.fog:
        return set()
    teams, team = room.world.teams, player.row.team
    pairs = ((each, _bearer(each)) for each in room.members.values())
    foes = [
        (each.row.id, bearer.row.x, bearer.row.y)
        for each, bearer in pairs
        if teams.are_hostile(team, bearer.row.team or bearer.answerable.row.team)
        if bearer is not player
    ]
    ids, x, y = np.array(foes).reshape(-1, 3).T
    return set(ids[~are_seen(lookouts(room, team, player.id), x, y)].astype(int).tolist())
