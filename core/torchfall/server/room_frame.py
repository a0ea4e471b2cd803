"""A room at one moment, and what each player is sent of it."""

from collections.abc import Sequence

import numpy as np

from torchfall import api
from torchfall.engine.fog import are_seen, hidden_from, lookouts
from torchfall.engine.state import Entity, Player, Room
from torchfall.kernels.packing import Matrix
from torchfall.kernels.tables import STEP, Rows
from torchfall.protocol import details, frames, snapshots
from torchfall.protocol.cues import Cue
from torchfall.protocol.snapshots import Matrices, frame_of, matrix_of
from torchfall.rules.prompts import verb_for

CROWD = 12
"""With more players in a room, each is sent the shots, servants and cues of only the nearest."""
NEAR_FRIENDS = 3
FEW_CUES, CUES_PER_PLAYER = 192, 64
_ENTITY = Cue._fields.index("entity")
_NOBODY = np.zeros(0, np.int32)


def _family(entity: Entity) -> list[Entity]:
    return [entity, *(each for child in entity.children for each in _family(child))]


def _actors(room: Room) -> Rows:
    bodies = room.world.bodies.used
    inside = frames.in_room(bodies, room.number)
    unseen = [*room.world.absent, *(each for each in room.world.players if each.is_bodiless)]
    if hidden := [e.slot for p in unseen if p.room is room for e in _family(p)]:
        inside = inside[~np.isin(inside, hidden)]
    actors = np.empty(len(inside), snapshots.ACTOR)
    frames.copy_actors(bodies, inside, actors)
    interactive = room.world.population.by_component.get(api.Interactive, {})
    if ids := [id for id, each in interactive.items() if each.room is room and verb_for(each)]:
        actors["flags"][actors["id"].searchsorted(ids)] |= snapshots.PROMPTS
    if served := [each for each in room.members.values() if each.master]:
        ids, masters = np.array([(e.row.id, e.answerable.row.id) for e in served], np.int32).T
        places, shown = snapshots.find(actors["id"], ids)
        actors["master"][places[shown]] = masters[shown]
    return actors


def _shots(room: Room) -> Rows:
    flying = room.world.shots.table.used
    inside = frames.in_room(flying, room.number)
    shots = np.empty(len(inside), snapshots.SHOT)
    frames.copy_shots(flying, inside, shots)
    return shots


def _doers(room: Room, actors: Rows) -> Matrix:
    """With friendly fire, a friend's servant may be a danger."""
    served = actors["master"] != 0
    masters = np.column_stack((actors["id"][served], actors["master"][served])).ravel()
    return details.doers_of(matrix_of(actors), masters, room.world.teams.friendly_fire)


def _without_fog(matrices: Matrices, room: Room, player: Player) -> Matrices:
    """Less the foes, shots and cues that are out of its side's sight."""
    (actors, shots, cues), seeing = frame_of(matrices), lookouts(room, player.row.team, player.id)
    hidden, flown = list(hidden_from(player, room)), (room.world.tick - shots["tick"]) * STEP
    x, y = ((shots[at] + shots[f"v{at}"] * flown) / snapshots.SHOT_SUBPIXELS for at in "xy")
    actors = actors[~np.isin(actors["id"], hidden)]
    actors["sight"] *= np.isin(actors["id"], seeing["id"])
    cues = cues[are_seen(seeing, cues["x"], cues["y"]) | (cues["entity"] == player.id)]
    return matrix_of(actors), matrix_of(shots[are_seen(seeing, x, y)]), matrix_of(cues)


class RoomFrame:
    """A room's three tables, and whose each row is."""

    def __init__(self, room: Room) -> None:
        world, actors, shots = room.world, _actors(room), _shots(room)
        cues = room.cues.recent(world.tick, FEW_CUES + CUES_PER_PLAYER * len(room.players))
        self._whole = matrix_of(actors), matrix_of(shots), cues.copy()
        owners, self._is_crowded = world.population.owners, len(room.players) > CROWD
        self._room, self._is_crowded = room, self._is_crowded and not room.fog
        named = cues[:, _ENTITY].tolist() if owners else []
        of_cues = [] if owners.keys().isdisjoint(named) else [owners.get(id, 0) for id in named]
        self._is_public = not (self._is_crowded or any(of_cues) or actors["owner"].any())
        if self._is_public:
            return
        seen_by = np.zeros(sum(map(len, self._whole)), np.int32)
        seen_by[: len(actors)], seen_by[len(seen_by) - len(of_cues) :] = actors["owner"], of_cues
        doers, players = seen_by, _NOBODY
        if self._is_crowded:
            doers = np.concatenate((_doers(room, actors), shots["source"], cues[:, -1]))
            ids = [each.row.id for each in room.players if not each.is_bodiless]
            players = np.sort(np.array(ids, np.int32))
        self._players = actors["id"].searchsorted(players).astype(np.int32)
        self._tags = details.tag(seen_by, doers, players)

    def _tags_for(self, viewer: int, also: Sequence[int]) -> Matrix:
        """What is for the others at its screen is for the viewer, and their details are shown."""
        tags, ids = self._tags.copy(), self._whole[0][self._players, 0].tolist()
        for other in also:
            tags[tags[:, 0] == other, 0] = viewer
            if other in ids:
                tags[tags[:, 1] == ids.index(other) + 1, 1] = 0
        return tags

    def seen_by(
        self,
        player: Player,
        centre: int = 0,
        near: Matrix = _NOBODY,
        also: Sequence[int] = (),
        viewer: int = 0,
    ) -> Matrices:
        """Without what another player owns. It is the same tuple for all who see the same.

        In a crowd, `near` is kept filled with the friends nearest to the player `centre`. It is
        `also` for the players with those ids. A `viewer` is owner in the player's place.
        """
        seen = self._whole
        if not self._is_public:
            row, near = player.row, near if self._is_crowded and len(self._players) else _NOBODY
            tags = self._tags_for(row.id, also) if also else self._tags
            seen = details.cut(*seen, tags, self._players, viewer or row.id, centre, row.team, near)
        return _without_fog(seen, self._room, player) if self._room.fog else seen
