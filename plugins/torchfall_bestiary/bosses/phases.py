"""What all bosses share: an entrance, phases that divide their health evenly, and their lines."""

from collections.abc import Callable, Sequence
from itertools import cycle
from typing import NamedTuple

from torchfall.api import Died, Entity, Script, tr
from torchfall_bestiary.moves import dismiss, placed

Attack = Callable[[Entity], Script]
RISING_SECONDS, TURNING_SECONDS = 1.8, 1.2


class Lines(NamedTuple):
    """What a boss says as it rises, at each change of phase, and as it falls."""

    rising: str
    turning: tuple[str, ...]
    falling: str


def say(self: Entity, line: str) -> None:
    """To those in the room, the fallen too."""
    for player in self.game.players:
        if player.room is self.room:
            player.tell(tr('{name}: "{line}"', name=self.definition.name, line=line))


def fall(lines: Lines) -> Callable[[Entity, Died], None]:
    """A handler for a boss's death: its last words, and the end of all that served it."""

    def handler(self: Entity, event: Died) -> None:
        if event.entity is self:
            say(self, lines.falling)
            dismiss(self, event)
            for prop in placed(self):
                prop.remove()

    return handler


def _enter(self: Entity) -> Script:
    self.invulnerable, self.facing = True, self.angle_to_player()
    self.effect(sound="base:summon", shake=3)
    yield self.wait(RISING_SECONDS, animation="rise")
    self.invulnerable, self.data["phase"] = False, 0
    self.effect("base:shockwave", "base:roar", shake=6)
    yield self.wait(0.6, animation="cast")


def reign(
    self: Entity, phases: Sequence[Sequence[Attack]], turning: Attack, lines: Lines
) -> Script:
    """Goes round the attacks of each phase. `turning` opens every phase but the first."""

    def due() -> int:
        return min(int((1 - self.health / self.max_health) * len(phases)), len(phases) - 1)

    if "phase" not in self.data:
        say(self, lines.rising)
        yield from _enter(self)
    while True:
        for attack in cycle(phases[self.data["phase"]]):
            if due() > self.data["phase"]:
                break
            yield from attack(self)
        say(self, lines.turning[self.data["phase"]])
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
