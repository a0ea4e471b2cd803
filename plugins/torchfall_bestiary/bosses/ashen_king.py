"""The Ashen King. At half health he is enraged: faster, with denser patterns and a guard."""

from torchfall.api import Box, Collider, Died, Enemy, Entity, HitBox, Layer, Light, Script, tr
from torchfall_bestiary.bosses.phases import Lines, fall, reign
from torchfall_bestiary.moves import call_up

MACE_REACH, SLAM_RADIUS, SLAM_DAMAGE = 21, 30, 15
SPIRAL_STEP = 13
GUARDS = 2


def slam(self: Entity) -> Script:
    yield self.chase(seconds=2.2, within=40, pace=1.3)
    yield self.telegraph(seconds=0.7)
    yield self.wait(0.1, animation="attack")
    x = self.x + (MACE_REACH if abs(self.facing) <= 90 else -MACE_REACH)
    self.room.effect(x, self.y, "base:shockwave", "base:slam", shake=6)
    self.room.blast(x, self.y, SLAM_RADIUS, SLAM_DAMAGE, "crush", source=self, knockback=260)
    self.shoot("base:cinder", self.facing + 10, count=16 + 4 * self.data["phase"], spread=360)
    yield self.wait(0.9)


def spiral(self: Entity) -> Script:
    yield self.walk_to(*self.room.centre, seconds=2, pace=1.5)
    yield self.telegraph(seconds=0.7, animation="cast")
    start, sense = self.facing + 60, self.random.choice((-1, 1))
    for step in range(16):
        angle = start + sense * step * SPIRAL_STEP
        self.shoot("base:cinder", angle, count=4 + self.data["phase"], spread=360, speed=72)
        self.effect(sound="base:enemy_shot")
        yield self.wait(0.18, animation="cast")
    yield self.wait(0.8)


def volleys(self: Entity) -> Script:
    yield self.telegraph(seconds=0.6, animation="cast")
    for volley in range(3 + self.data["phase"]):
        self.facing = self.angle_to_player()
        self.shoot(
            "base:orb", self.facing, count=5 - volley % 2, spread=88 - 22 * (volley % 2), speed=80
        )
        self.effect(sound="base:fire_cast")
        yield self.wait(0.65, animation="cast")
    yield self.wait(0.5)


def enrage(self: Entity) -> Script:
    self.speed *= 1.3
    self.effect("base:flame_ring")
    call_up(self, "base:skeleton", GUARDS, 30)
    yield self.wait(0.4)


LINES = Lines(
    tr("Kneel. The flame chose my brazier, and so I am king."),
    (tr("I burned one realm to keep warm. What are you to me?"),),
    tr("A crown of ash... it was always ash."),
)
PHASES = (slam, volleys, slam, spiral), (spiral, slam, volleys, slam)

KING = Enemy(
    "ashen_king", name="The Ashen King", sprite="ashen_king", tags=("boss", "forge"),
    description="Slams his brazier down, and fills the hall with cinders.",
    health=760, speed=34, touch_damage=9, resists="fire", weak_to="frost", threat=32,
    behaviour=lambda self: reign(self, PHASES, enrage, LINES), on={Died: fall(LINES)},
    death_sound="roar",
    components=(
        Collider(width=24, height=14, mask=Layer.TERRAIN, mass=30),
        HitBox(box=Box(28, 34, y=11)),
        Light(radius=110, colour="#804020", flicker=0.06, height=24),
    ),
)  # fmt: skip
