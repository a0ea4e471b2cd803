"""Old Crucible. He takes the floor away with slag, and is soft for a moment after he boils over."""

from torchfall.api import (
    Box,
    Collider,
    Died,
    Enemy,
    Entity,
    HitBox,
    Lifetime,
    Light,
    Prop,
    Script,
    rectangle,
    tr,
)
from torchfall_bestiary.bosses.phases import Lines, fall, reign
from torchfall_bestiary.moves import call_up, is_open, line_of_points, mark
from torchfall_bestiary.shots import EMBER_LIGHT

RIVER_LENGTH, RIVER_ANGLE, POURING_SECONDS = 140, 50, 0.9
MOULD_SIDE, MOULD_CELL, CASTING_SECONDS = 5, 34, 1.0
BOILING_SECONDS, COOLING_SECONDS, SOFT = 1.4, 2.6, 1.5


def pour(self: Entity) -> Script:
    self.vulnerability = 1
    yield self.chase(seconds=1.5, within=70)
    yield self.telegraph(seconds=0.5)
    sides = 1 + self.data["phase"]
    angles = [self.facing + RIVER_ANGLE * side for side in range(-sides, sides + 1)]
    points = [at for angle in angles for at in line_of_points(self, angle, RIVER_LENGTH)[1:]]
    for x, y in points:
        mark(self, "base:fire_mark", x, y, POURING_SECONDS)
    yield self.wait(POURING_SECONDS, animation="attack")
    for x, y in points:
        self.room.spawn("base:slag_pool", x, y)
    yield self.wait(0.8)


def spatter(self: Entity) -> Script:
    for _ in range(3):
        yield self.telegraph(seconds=0.5, animation="cast")
        for _ in range(7):
            angle, speed = self.facing + self.random.uniform(-35, 35), self.random.uniform(50, 105)
            self.shoot("base:cinder", angle, speed=speed)
        self.effect(sound="base:bubble")
        yield self.wait(0.5, animation="attack")


def cast_a_mould(self: Entity) -> Script:
    """A chequerboard, whose black squares strike and then its white."""
    yield self.telegraph(seconds=0.5, animation="cast")
    prey = self.nearest_player() or self
    x, y, half = prey.x, prey.y, MOULD_SIDE // 2
    for beat in range(2 + self.data["phase"]):
        for column, row in rectangle(-half, -half, MOULD_SIDE, MOULD_SIDE):
            at = x + column * MOULD_CELL, y + row * MOULD_CELL
            if (column + row + beat) % 2 == 0 and is_open(self, *at):
                mark(self, "base:blast_mark", *at, CASTING_SECONDS)
        yield self.wait(CASTING_SECONDS + 0.15, animation="cast")
    yield self.wait(0.5)


def boil_over(self: Entity) -> Script:
    yield self.chase(seconds=1.5, within=40, pace=1.5)
    yield self.telegraph(seconds=0.1)
    mark(self, "base:quake_mark", self.x, self.y, BOILING_SECONDS)
    self.effect(sound="base:fuse")
    yield self.wait(BOILING_SECONDS, animation="windup")
    self.shoot("base:cinder", self.facing + 12, count=14, spread=360, speed=70)
    self.vulnerability = SOFT
    self.effect("base:steam_burst", "base:vent")
    yield self.wait(COOLING_SECONDS, animation="spent")
    self.vulnerability = 1


def tap_the_dregs(self: Entity) -> Script:
    call_up(self, "base:cinderling", 3, 34)
    yield self.wait(0.5)


LINES = Lines(
    tr("Three hundred years cold, and now you want my fire?"),
    (tr("Impurities! I shall skim you off the top."),),
    tr("Cracked... and the last cast never poured."),
)
PHASES = (pour, spatter, cast_a_mould, boil_over), (cast_a_mould, pour, spatter, boil_over)

CRUCIBLE = Enemy(
    "crucible", name="Old Crucible", sprite="crucible", tags=("boss", "forge"),
    description="He is soft just after he has boiled over.",
    health=940, speed=30, touch_damage=9, resists="fire", weak_to="frost", threat=32,
    behaviour=lambda self: reign(self, PHASES, tap_the_dregs, LINES), on={Died: fall(LINES)},
    death_sound="metal_death",
    components=(
        Collider(width=24, height=14, mass=30), HitBox(box=Box(32, 32, y=12)),
        Light(radius=110, colour="#805028", flicker=0.06, height=24),
    ),
)  # fmt: skip

SLAG = Prop(
    "slag_pool", sprite="slag_pool", flat=True, touch_damage=6, damage_type="fire",
    components=(HitBox(box=Box(11, 7)), Lifetime(seconds=3.5), EMBER_LIGHT),
)  # fmt: skip
