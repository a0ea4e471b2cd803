"""What all bosses share: an entrance, and phases that divide their health evenly."""

from collections.abc import Callable, Sequence
from itertools import cycle

from torchfall.api import Entity, Script

Attack = Callable[[Entity], Script]
RISING_SECONDS, TURNING_SECONDS = 1.8, 1.2


def _enter(self: Entity) -> Script:
    self.invulnerable, self.facing = True, self.angle_to_player()
    self.effect(sound="base:summon", shake=3)
    yield self.wait(RISING_SECONDS, animation="rise")
    self.invulnerable, self.data["phase"] = False, 0
    self.effect("base:shockwave", "base:roar", shake=6)
    yield self.wait(0.6, animation="cast")


def reign(self: Entity, phases: Sequence[Sequence[Attack]], turning: Attack) -> Script:
    """Goes round the attacks of each phase. `turning` opens every phase but the first."""

    def due() -> int:
        return min(int((1 - self.health / self.max_health) * len(phases)), len(phases) - 1)

    if "phase" not in self.data:
        yield from _enter(self)
    while True:
        for attack in cycle(phases[self.data["phase"]]):
            if due() > self.data["phase"]:
                break
            yield from attack(self)
        self.data["phase"] += 1
        self.room.clear_shots(self.x, self.y, self.room.width + self.room.height)
        self.effect("base:shockwave", "base:roar", shake=7)
        yield self.wait(TURNING_SECONDS, animation="cast")
        yield from turning(self)


def ring_with_gap(
    self: Entity, shot: str, gap_at: float, *, count: int, gap: float, speed: float, damage: float
) -> None:
    """Too dense to slip through, but for `gap` degrees around one angle."""
    self.shoot(shot, gap_at + 180, count=count, spread=360 - gap, speed=speed, damage=damage)
