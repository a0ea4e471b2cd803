"""The Winter Queen, in three phases: snow, then hail, and last her lances of frost."""

from torchfall.api import (
    Box,
    Collider,
    Died,
    Enemy,
    Entity,
    HitBox,
    Light,
    Script,
    direction,
    offset,
    tr,
)
from torchfall_bestiary.bosses.phases import Lines, fall, reign
from torchfall_bestiary.moves import appear_at, beam_along, call_up, mark

PETALS, BLOOMS = 6, 5
HAILSTONES, HAIL_SCATTER = 8, 44
LANCES, LANCE_LENGTH, LANCE_DAMAGE, WARNING_STEPS = 6, 200, 16, 9
STEP_DISTANCE = 90


def step_through(self: Entity) -> Script:
    """She comes out towards the middle from her prey, with a fan of needles."""
    self.room.effect(self.x, self.y, "base:frost_ring", "base:blink")
    prey, (x, y) = self.nearest_player() or self, self.room.centre
    angle = direction(x - prey.x, y - prey.y) + self.random.uniform(-50, 50)
    dx, dy = offset(angle, STEP_DISTANCE)
    yield from appear_at(self, prey.x + dx, prey.y + dy, 0.55)
    self.shoot("base:needle", self.facing, count=3 + 2 * self.data["phase"], spread=50, speed=160)
    self.effect(sound="base:snipe")
    yield self.wait(0.5, animation="attack")


def bloom(self: Entity) -> Script:
    """Each snowflake has six petals, with lanes between them."""
    yield self.telegraph(seconds=0.7, animation="cast")
    for count in range(BLOOMS):
        angle = self.facing + count * 180 / PETALS
        for side, speed in ((0, 96), (-7, 84), (7, 84)):
            self.shoot("base:snowflake", angle + side, count=PETALS, spread=360, speed=speed)
        self.effect(sound="base:chime")
        yield self.wait(0.45, animation="cast")
    yield self.wait(0.3)


def avalanche(self: Entity) -> Script:
    yield self.chase(seconds=1.5, within=80)
    yield self.telegraph(seconds=0.8)
    self.shoot("base:snowball", self.facing, count=3, spread=70)
    self.effect(sound="base:roll", shake=2)
    yield self.wait(0.6, animation="attack")
    yield self.wait(0.4)


def hail(self: Entity) -> Script:
    yield self.telegraph(seconds=0.5, animation="cast")
    for _ in range(HAILSTONES):
        for player in self.room.players:
            dx, dy = offset(self.random.uniform(0, 360), HAIL_SCATTER)
            mark(self, "base:ice_mark", player.x, player.y, 0.9)
            mark(self, "base:ice_mark", player.x + dx, player.y + dy, 0.9)
        yield self.wait(0.4, animation="cast")
    yield self.wait(0.4)


def lances(self: Entity) -> Script:
    for _ in range(3):
        yield self.telegraph(seconds=0.2)
        angles = [self.facing + 360 * index / LANCES for index in range(LANCES)]
        for _ in range(WARNING_STEPS):
            for angle in angles:
                beam_along(self, angle, "base:aim_line", LANCE_LENGTH)
            yield self.wait(0.1, animation="windup")
        for angle in angles:
            beam_along(self, angle, "base:frost_beam", LANCE_LENGTH, LANCE_DAMAGE)
        self.effect(sound="base:rail", shake=3)
        yield self.wait(0.5, animation="attack")
    yield self.wait(0.4)


def call_hound(self: Entity) -> Script:
    call_up(self, "base:hound", self.data["phase"], 30)
    yield from step_through(self)


LINES = Lines(
    tr("Hush. In my ice it will never burn down."),
    (
        tr("You would spend it on streets and kitchens?"),
        tr("Then freeze, and be kept for ever too."),
    ),
    tr("Take it, then. See how soon it gutters."),
)
PHASES = (
    (bloom, step_through, avalanche, step_through),
    (hail, step_through, bloom, step_through, avalanche),
    (lances, step_through, bloom, step_through, hail),
)

QUEEN = Enemy(
    "winter_queen", name="The Winter Queen", sprite="winter_queen", tags=("boss", "spire"),
    description="She keeps the first torch in a cage of ice.",
    health=800, speed=38, touch_damage=14, resists="frost", weak_to="fire", threat=40,
    behaviour=lambda self: reign(self, PHASES, call_hound, LINES), on={Died: fall(LINES)},
    death_sound="ice_crash",
    components=(
        Collider(width=20, height=12, mass=30), HitBox(box=Box(22, 36, y=14)),
        Light(radius=120, colour="#506890", height=24),
    ),
)  # fmt: skip
