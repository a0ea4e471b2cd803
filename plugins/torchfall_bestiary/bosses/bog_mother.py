"""The Bog Mother. She leaps at you; at half health thrice in a row, and her brood joins in."""

import math

from torchfall.api import Box, Collider, Died, Enemy, Entity, HitBox, Light, Script, tr
from torchfall_bestiary.bosses.phases import Lines, fall, reign
from torchfall_bestiary.moves import call_up, find_a_line, mark, minions

LEAP_SECONDS, LEAP_LIFT = 1.0, 255
STREAM_SHOTS, STREAM_SWAY = 16, 38


def leap(self: Entity) -> Script:
    weight = getattr(self.definition, "touch_damage", 0)
    for _ in range(1 + 2 * self.data["phase"]):
        yield self.telegraph(seconds=0.5)
        prey = self.nearest_player() or self
        mark(self, "base:slam_mark", prey.x, prey.y, LEAP_SECONDS)
        self.touch_damage = 0
        self.glide(prey.x, prey.y, LEAP_SECONDS)
        self.push(0, 0, lift=LEAP_LIFT)
        self.effect(sound="base:croak")
        yield self.wait(LEAP_SECONDS, animation="attack")
        self.move_to(self.x, self.y)  # she is larger than her prey, and may not fit where it stood
        self.touch_damage = weight
        self.shoot("base:spore", self.facing + 15, count=16, spread=360, speed=78)
        yield self.wait(0.5)
    yield self.wait(0.9)


def stream(self: Entity) -> Script:
    yield from find_a_line(self, 110)
    yield self.telegraph(seconds=0.7, animation="cast")
    for shot in range(STREAM_SHOTS):
        self.facing = self.angle_to_player()
        self.shoot("base:bubble", self.facing + STREAM_SWAY * math.sin(shot * 0.7), speed=92)
        self.effect(sound="base:bubble")
        yield self.wait(0.14, animation="cast")
    yield self.wait(1.2)


def spawn_brood(self: Entity) -> Script:
    yield self.telegraph(seconds=0.6, animation="cast")
    call_up(self, "base:slimelet", max(0, 3 - len(minions(self))), 30)
    yield self.wait(0.8)


LINES = Lines(
    tr("It fell in my pond, and it keeps my eggs warm. Go away."),
    (tr("Children! Supper has come down the stairs."),),
    tr("Cold... the water is so cold again."),
)
PHASES = (leap, leap, stream), (leap, stream, spawn_brood)

MOTHER = Enemy(
    "bog_mother", name="The Bog Mother", sprite="bog_mother", tags=("boss", "grotto"),
    description="Do not be where her shadow falls.",
    health=800, speed=30, touch_damage=10, resists="shock", weak_to="pierce", threat=28,
    behaviour=lambda self: reign(self, PHASES, spawn_brood, LINES), on={Died: fall(LINES)},
    death_sound="croak",
    components=(
        Collider(width=24, height=14, mass=30), HitBox(box=Box(34, 26, y=8)),
        Light(radius=100, colour="#305860", height=20),
    ),
)  # fmt: skip
