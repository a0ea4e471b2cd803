"""The own shots, from the moment of the press.

Each flies on the client, and ends on foes and props as they are drawn, as the server judges it
too. The server's row for it is hidden. If that row takes another course, the shot glides onto it.
Where a foe is swallowing shots it ends too, and shows again if its row flies on after all.
"""

import cmath
import math
from dataclasses import dataclass

import numpy as np

from torchfall.api.space import TICKS_PER_SECOND, Layer
from torchfall.client.view import Points, RoomView, Rows, View, shot_motion
from torchfall.kernels.contacts import entry_time
from torchfall.kernels.motion import cast_ray
from torchfall.kernels.volleys import MUZZLE, heading_of
from torchfall.protocol.cues import CueKind
from torchfall.protocol.messages import OwnState, ShotPlan
from torchfall.protocol.snapshots import SAFE, SHOT, SHOT_SUBPIXELS, SUBPIXELS

MOST_SHOTS = 128
EARLY, UNCLAIMED, HIDDEN = 3, 10, 30  # inputs
ASIDE, ALONG, TURNED = 8.0, 30.0, 0.6  # pixels and radians by which a row may differ and be its own
SAME_SPEED, GLIDE = 3.0, 0.4  # pixels a second; and of its speed
CLEARING_TICKS = 4  # what has cleared shots so lately is taken to go on with it
LATER = 2**30  # a row with this tick is drawn where it says that it is


@dataclass(eq=False)
class OwnShot:
    id: int
    """Less than 0, as no row's is."""
    input: int
    plan: ShotPlan
    start: complex
    place: complex
    step: complex
    """For one tick."""
    age: int = 0
    ended_at: int = 0
    struck: tuple[int, ...] = ()
    is_cleared: bool = False
    row: int = 0
    """The id of the server's shot."""
    offset: complex | None = None
    """From that, once it has left its course."""


def _clear_share(room: RoomView, mask: int, start: complex, way: complex) -> float:
    return cast_ray(room.solid[None], 0, mask, start.real, start.imag, way.real, way.imag)


def _targets(view: View, points: Points, mask: int) -> list[tuple[int, complex, float, float]]:
    """What a shot can hit: each one's id, and the middle and the half sizes of its hit box."""
    actors = view.frame.actors
    is_prop = (actors["team"] == 0) & (actors["layer"] & (mask & Layer.PROP.value) != 0)
    is_meant = view.are_foes(actors) | is_prop
    is_open = is_meant & (actors["health"] > 0) & (actors["flags"] & SAFE == 0)
    rows = actors[is_open][["id", "facing", "box_x", "box_y", "box_half_w", "box_half_h"]].tolist()
    found = []
    for (id, facing, *box), (x, y) in zip(rows, points[is_open].tolist(), strict=True):
        dx, dy, wide, high = (each / SUBPIXELS for each in box)
        found.append((id, complex(x + (-dx if abs(facing) > 90 else dx), y + dy), wide, high))
    return found


def _entry(gap: complex, way: complex, wide: float, high: float) -> float:
    return entry_time(gap.real, gap.imag, way.real, way.imag, wide, high)


def _clearings(view: View) -> list[tuple[complex, int]]:
    """The middle and the radius of each circle in which the player's shots are being ended."""
    cues = view.frame.cues
    is_fresh = (cues["kind"] == CueKind.CLEARING) & (cues["tick"] >= view.tick - CLEARING_TICKS)
    cues = cues[is_fresh & (cues["detail"] & view.own_team_bit != 0)]
    return [(complex(x, y), radius) for x, y, radius in cues[["x", "y", "amount"]].tolist()]


def _motion(rows: Rows, tick: float) -> list[tuple[int, complex, complex]]:
    places, velocities = (each.view(complex).ravel().tolist() for each in shot_motion(rows, tick))
    return list(zip(rows["id"].tolist(), places, velocities, strict=True))


class OwnShots:
    """Those that have been `fire`d. They `fly` once for each input."""

    def __init__(self) -> None:
        self.all: list[OwnShot] = []
        self._known: set[int] = set()
        self._count, self._input, self._flown_at = 0, 0, 0.0

    def clear(self) -> None:
        self.all = []

    def fire(
        self, plan: ShotPlan, room: RoomView, input: int, place: complex, angle: float
    ) -> None:
        for index in range(plan.count if len(self.all) < MOST_SHOTS else 0):
            way = cmath.rect(1, math.radians(heading_of(index, plan.count, angle, plan.spread)))
            start = place + way * MUZZLE * _clear_share(room, plan.mask, place, way * MUZZLE)
            self._count += 1
            step = way * plan.speed / TICKS_PER_SECOND
            self.all.append(OwnShot(self._count % LATER - LATER, input, plan, start, start, step))

    def fly(self, view: View, input: int, tick: float, points: Points) -> None:
        """`points` are where the actors are drawn."""
        assert view.room
        self._input, self._flown_at, clearings = input, tick, _clearings(view)
        targets = {mask: _targets(view, points, mask) for mask in {s.plan.mask for s in self.all}}
        for shot in self.all:
            if shot.offset:
                shot.offset *= max(0, 1 - GLIDE * abs(shot.step) / abs(shot.offset))
            if shot.ended_at or shot.offset is not None:
                continue
            if any(abs(shot.place - middle) <= radius for middle, radius in clearings):
                shot.ended_at, shot.is_cleared = input, True
                continue
            share, radius = (
                _clear_share(view.room, shot.plan.mask, shot.place, shot.step),
                shot.plan.radius,
            )
            way, shot.age = shot.step * share, shot.age + 1
            entries = (
                (_entry(shot.place - middle, way, wide + radius, high + radius), id)
                for id, middle, wide, high in targets[shot.plan.mask]
                if id not in shot.struck
            )
            # As on the server, one that has pierced does not strike what it is already inside.
            ahead = (each for each in entries if each[0] > 0 or not shot.struck)
            if (first := min(ahead, default=(math.inf, 0)))[0] <= 1:
                shot.struck += (first[1],)
            shot.place += way
            if share < 1 or shot.age >= shot.plan.ticks or len(shot.struck) > shot.plan.pierce:
                shot.ended_at = input

    def _owner_of(
        self, kind: int, place: complex, velocity: complex, applied: int
    ) -> OwnShot | None:
        found, least = None, math.inf
        for shot in (s for s in self.all if not s.row and s.input <= applied + EARLY and s.step):
            gap = (place - shot.start) / (shot.step / abs(shot.step))
            along = abs(gap.real - abs(shot.step) * (applied - shot.input + 1))
            turn = abs(cmath.phase(velocity / shot.step))
            leeway = (
                1 if kind == shot.plan.kind else 0.1
            )  # a filter may have changed the projectile
            misfit = abs(gap.imag) / (ASIDE * leeway), along / ALONG, turn / (TURNED * leeway)
            if max(misfit) < 1 and sum(misfit) < least:
                found, least = shot, sum(misfit)
        return found

    def correct(self, view: View, own: OwnState) -> None:
        rows = view.frame.shots
        if not (self.all or self._known or len(rows)):
            return
        rows = rows[rows["source"] == own.entity]
        flying = {id: each for id, *each in _motion(rows, view.tick)}
        for (id, (place, velocity)), kind in zip(
            flying.items(), rows["kind"].tolist(), strict=True
        ):
            is_new = id not in self._known and velocity
            if is_new and (shot := self._owner_of(kind, place, velocity, own.applied)):
                shot.row = id
        self._known, kept = set(flying), []
        for shot in self.all:
            if shot.row in flying:
                place, velocity = flying[shot.row]
                has_turned = abs(velocity - shot.step * TICKS_PER_SECOND) > SAME_SPEED
                is_spent = shot.struck and self._input < shot.ended_at + HIDDEN
                has_escaped = shot.is_cleared and own.applied > shot.ended_at + CLEARING_TICKS
                is_astray = has_escaped or (has_turned and not (shot.ended_at and is_spent))
                if is_astray and shot.offset is None:
                    shot.offset, shot.ended_at = 0j if shot.ended_at else shot.place - place, 0
                kept.append(shot)
            elif not shot.row and own.applied < shot.input + UNCLAIMED:
                kept.append(shot)
        self.all = kept

    def shown(self, rows: Rows, tick: float, delay: float, source: int) -> Rows:
        """A room's shots with these in place of their rows. The others are `delay` ticks behind."""
        if not self.all:
            return rows
        is_taken = np.isin(rows["id"], [shot.row for shot in self.all])
        taken = dict(zip(rows["id"][is_taken].tolist(), rows[is_taken], strict=True))
        flying = {id: each for id, *each in _motion(rows[is_taken], tick - delay)}
        behind, visible = (
            1 - min(max(tick - self._flown_at, 0), 1),
            [s for s in self.all if not s.ended_at],
        )
        made = np.zeros(len(visible), SHOT)
        for shot, row in zip(visible, made, strict=True):
            place, velocity, plan = (
                shot.place - shot.step * behind,
                shot.step * TICKS_PER_SECOND,
                shot.plan,
            )
            looks = plan.kind, round(2 * plan.radius * SUBPIXELS), plan.tint
            if (real := taken.get(shot.row)) is not None:
                looks = real["kind"], real["size"], real["tint"]
                if shot.offset is not None:
                    place, velocity = flying[shot.row][0] + shot.offset, flying[shot.row][1]
            place, velocity = place * SHOT_SUBPIXELS, velocity * SHOT_SUBPIXELS
            row["id"], row["tick"], row["source"] = shot.id, LATER, source
            row["x"], row["y"], row["vx"], row["vy"] = (
                place.real,
                place.imag,
                velocity.real,
                velocity.imag,
            )
            row["kind"], row["size"], row["tint"] = looks
        both = np.concatenate((made, rows[~is_taken]))
        return both[both["id"].argsort()]
