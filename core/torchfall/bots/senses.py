"""What a bot makes of its view, for one moment of thought. Points are complex numbers."""

from typing import NamedTuple

import numpy as np

from torchfall.api import Layer, offset
from torchfall.client.view import RoomView, View, place_children, points_of, shot_motion
from torchfall.kernels.motion import cast_ray
from torchfall.protocol import messages, snapshots
from torchfall.protocol.catalog import GearInfo, ThingLook
from torchfall.protocol.cues import CueKind

WALL, PICKUP = int(Layer.WALL), int(Layer.PICKUP)
FRESH_TICKS = 12


class Seen(NamedTuple):
    """An actor that matters to a bot."""

    look: ThingLook
    at: complex
    id: int
    kind: int
    layer: int
    flags: int
    price: int
    health: int
    box_half_w: int

    @property
    def reach(self) -> float:
        """That of its hint."""
        return self.look.bot_hint[1] if self.look.bot_hint else 0

    @property
    def radius(self) -> float:
        return self.look.danger or self.box_half_w / snapshots.SUBPIXELS


class Senses:
    """The foes, wares and dangers in a bot's view, nearest first."""

    def __init__(self, view: View, here: complex) -> None:
        assert view.room and view.own and view.kit
        self.view, self.here = view, here
        self.room: RoomView = view.room
        self.own: messages.OwnState = view.own
        self.kit: messages.Kit = view.kit
        actors = view.frame.actors
        points = place_children(actors, points_of(actors))
        foes = view.are_foes(actors)
        notable = (
            foes | (actors["layer"] & PICKUP != 0) | (actors["flags"] & snapshots.PROMPTS != 0)
        )
        notable |= (actors["flags"] & snapshots.HARMFUL != 0) & (actors["team"] == 0)
        notable |= actors["id"] == self.kit.goal.entity * self.kit.goal.is_own
        things = view.catalog.things
        looks = (things[kind] for kind in actors["kind"].tolist())
        notable |= np.array([bool(look.danger or look.bot_hint) for look in looks], np.bool_)
        rows = actors[notable][list(Seen._fields[2:])].tolist()
        seen = [
            Seen(things[row[1]], complex(*at), *row)
            for row, at in zip(rows, points[notable].tolist(), strict=True)
        ]
        self.seen = sorted(seen, key=lambda each: abs(each.at - here))
        foe_ids = set(actors["id"][foes].tolist())
        self.enemies = [each for each in self.seen if each.id in foe_ids]
        self.health = self.own.health / max(1, self.own.max_health)
        self.gear: list[GearInfo | None] = [
            thing.gear if (thing := view.thing(slot)) else None for slot in self.kit.slots
        ]

    @property
    def errand(self) -> Seen | None:
        """The target of an objective that is this player's alone."""
        goal = self.kit.goal
        return next((each for each in self.seen if goal.is_own and each.id == goal.entity), None)

    def hinted(self, do: str) -> list[Seen]:
        """What has a `BotHint` to do that, nearest first."""
        return [each for each in self.seen if each.look.bot_hint and each.look.bot_hint[0] == do]

    def hostile_shots(self) -> list[tuple[complex, complex]]:
        """The place and velocity of each shot that can hurt."""
        shots = self.view.frame.shots
        if not len(shots := shots[self.view.are_harmful(shots)]):
            return []
        places, velocities = shot_motion(shots, self.view.tick)
        return list(
            zip(
                places.view(complex).ravel().tolist(),
                velocities.view(complex).ravel().tolist(),
                strict=True,
            )
        )

    def aim_lines(self) -> list[tuple[complex, complex]]:
        """The start and the span of each beam that an enemy has just drawn."""
        cues = self.view.frame.cues
        fresh = cues[(cues["kind"] == CueKind.BEAM) & (cues["tick"] > self.view.tick - FRESH_TICKS)]
        lines = [
            (complex(x, y), complex(*offset(angle, length)))
            for x, y, angle, length in fresh[["x", "y", "angle", "amount"]].tolist()
        ]
        return [line for line in lines if any(abs(e.at - line[0]) < 2 for e in self.enemies)]

    def clear(self, point: complex, mask: int = WALL) -> bool:
        line = point - self.here
        solid, here = self.room.solid[None], self.here
        return cast_ray(solid, 0, mask, here.real, here.imag, line.real, line.imag) == 1
