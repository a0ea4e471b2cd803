"""Travel: going at once from one calm room to another that the player has found."""

from torchfall.engine import players
from torchfall.engine.bodies import cue
from torchfall.engine.state import Player
from torchfall.protocol.cues import CueKind

TRAVEL_DEPTH = 2.5  # tiles inside a door


def travel(player: Player, x: int, y: int) -> None:
    """To the room at that place of the floor, if it and this one are waypoints."""
    here, found = player.room, (player.world.rooms[number] for number in player.discovered)
    goal = next((room for room in found if (room.plan.x, room.plan.y) == (x, y)), None)
    is_free = player.alive and not (player.actions_only or here.is_locked)
    if is_free and goal and goal is not here and goal.waypoint and here.waypoint:
        doors = (door for door in goal.doors if not door.side & goal.hidden_doors)
        players.enter(
            player, goal, *next((door.point(TRAVEL_DEPTH) for door in doors), goal.centre)
        )
    else:
        cue(player, CueKind.REFUSED)
