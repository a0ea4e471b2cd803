"""Lag compensation: hits on and by a player are judged by what that player saw.

A window's input says which tick it showed. That player is *late*, by `MOST_LAG` ticks at the most:

- Its swings, its scripts' searches and its straight shots meet the others where they were then.
- Its swings and shots start where it saw itself, if a knockback that it had yet to see moved it.
- Touches, shots and blasts that are no player's pass through it, and are tried against it once
  its input says that it has seen their tick. Each tick is tried once, so none can be left out.

Between two players, the attacker's view counts. A bot's input names no tick, and costs nothing.
"""

import contextlib
import math
from collections.abc import Callable, Iterator

import numpy as np

from torchfall.api import Layer
from torchfall.api.fields import LARGEST
from torchfall.api.space import TICKS_PER_SECOND
from torchfall.engine.rooms import within
from torchfall.engine.state import Blast, Entity, Judged, Player, Room, World
from torchfall.engine.teams import team_bit
from torchfall.kernels import history
from torchfall.kernels.motion import cast_ray
from torchfall.kernels.tables import FIRST_TEAM_BIT, KEPT_TICKS, Slots
from torchfall.protocol.controls import PLACE_SUBPIXELS
from torchfall.protocol.cues import CueKind

MOST_LAG = KEPT_TICKS - 2
MOST_BLASTS = 1024
LONGEST_STEP = 32.0  # a player who is farther from where it was last judged has been teleported
USUAL_ERROR = 4.0  # pixels by which a screen may be wrong about its player, with no knockback
Circle = tuple[float, float, float]


def note_input(player: Player) -> None:
    seen = player.controls.seen
    player.row.lag = min(max(player.world.tick - seen, 1), MOST_LAG) if seen else 0


def seconds_late(player: Player) -> float:
    """As it sees shots and cues, which are drawn sooner than bodies."""
    return max(0, int(player.row.lag) - player.controls.shots_ahead) / TICKS_PER_SECOND


def own_place(player: Player) -> tuple[float, float]:
    """Where it saw itself. Its input is believed only for a short way, and through no wall."""
    world, row = player.world, player.row
    if not (row.lag and player.controls.place and (judged := world.past.judged.get(player))):
        return row.x, row.y
    x, y = (each / PLACE_SUBPIXELS for each in player.controls.place)
    was_pushed = row.push_x or row.push_y or world.tick - judged.pushed_at <= MOST_LAG
    way = x - row.x, y - row.y
    is_near = math.hypot(*way) <= (LONGEST_STEP if was_pushed else USUAL_ERROR)
    walls = world.terrain.solid, row.room, int(Layer.WALL)
    return (x, y) if is_near and cast_ray(*walls, row.x, row.y, *way) >= 1 else (row.x, row.y)


@contextlib.contextmanager
def as_seen_by(player: Player) -> Iterator[None]:
    """Meanwhile, the others in its room stand where it saw them."""
    world = player.world
    if not player.row.lag:
        yield
        return
    then = world.tick - player.row.lag
    moved = history.rewind(world.bodies.used, world.past.bodies, player.slot, then)
    try:
        yield
    finally:
        history.put_back(world.bodies.rows, moved)


def hit_all(
    found: list[Entity], room: Room, circle: Circle, mask: int, source: Entity | None,
    hit: Callable[[Entity], object],
) -> None:  # fmt: skip
    """Those `found` in a circle. A late player is hit later, if it is inside by then."""
    past, is_a_players = room.world.past, source is not None and source.answerable.row.driven
    waits = bool(past.judged) and not is_a_players and len(past.blasts) < MOST_BLASTS
    if waits:
        tick = room.world.tick + room.world.shots.have_flown
        past.blasts.append(Blast(tick, room, circle, mask, hit))
    for target in found:
        if not (waits and target.row.lag):
            hit(target)


def announce_clearing(room: Room, circle: Circle, mask: int) -> None:
    """If it ends the shots of a late player, whose picture would else show them fly on and hit."""
    if any(each.room is room and team_bit(each.row.team) & mask for each in room.world.past.judged):
        x, y, radius = (min(max(-LARGEST, each), LARGEST) for each in circle)  # a cue holds no more
        details = {"amount": round(radius), "detail": mask >> FIRST_TEAM_BIT}
        room.cues.add(room.world.tick, CueKind.CLEARING, x, y, **details)


def _advance(player: Player, before: Judged | None) -> Judged:
    """Nothing counts from before it came into its room, or rose."""
    tick, row, controls = player.world.tick, player.row, player.controls
    pushed_at = tick if row.push_x or row.push_y else before.pushed_at if before else -KEPT_TICKS
    if before is None or before.room is not player.room:
        return Judged(player.room, tick - 1, tick - 1, row.x, row.y, pushed_at)
    earliest = tick - MOST_LAG
    bodies = min(max(controls.seen, earliest, before.bodies), tick - 1)
    shots = min(max(controls.seen + controls.shots_ahead, earliest, before.shots), tick - 1)
    return Judged(player.room, bodies, shots, row.x, row.y, pushed_at)


def _land_blasts(player: Player, first: int, last: int) -> None:
    world = player.world
    for blast in [each for each in world.past.blasts if first <= each.tick <= last]:
        if blast.room is player.room and player in within(blast.room, *blast.circle, blast.mask):
            world.faults.call(blast.hit, player)


def judge(world: World, slots: Slots) -> None:
    """After everything has moved: note where it is, and try what the late have now seen."""
    past, rows = world.past, []
    if (
        not (late := [each for each in world.players if each.row.lag and each.alive])
        and not past.judged
    ):
        return
    before, past.judged = (
        past.judged,
        {each: _advance(each, past.judged.get(each)) for each in late},
    )
    for player, now in past.judged.items():
        old = before.get(player)
        old = old if old and old.room is now.room else now
        start = old if abs(old.x - now.x) + abs(old.y - now.y) < LONGEST_STEP else now
        ticks = old.bodies + 1, now.bodies, old.shots + 1, now.shots
        rows.append((start.x, start.y, player.slot, *ticks))
        if past.blasts:
            _land_blasts(player, old.shots + 1, now.shots)
    past.blasts = [each for each in past.blasts if each.tick > world.tick - KEPT_TICKS and late]
    past.late, bodies, hits = np.array(rows, history.JUDGED), world.bodies.used, world.hits.queued
    history.note_bodies(bodies, slots, past.bodies, world.tick)
    hits.count = history.judge_touches(bodies, slots, past.late, past.bodies, hits.rows, hits.count)
    flown = past.flights, past.flight_counts, hits.rows, hits.count
    hits.count = history.judge_shots(world.shots.table.used, bodies, past.late, *flown)


def note_shots(world: World) -> None:
    """Just before they fly."""
    past = world.past
    if past.judged:
        where = world.bodies.used, past.late, world.terrain.solid
        flown = past.flights, past.flight_counts, world.tick
        history.note_shots(world.shots.table.used, *where, *flown)
