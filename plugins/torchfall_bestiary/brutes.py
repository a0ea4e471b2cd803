"""Enemies that fight with their bodies."""

from torchfall.api import Box, Collider, Died, Enemy, Entity, HitBox, Layer, Script, offset

SLIMELETS = 2


def lunge(self: Entity) -> Script:
    while True:
        if not (yield self.chase(seconds=4, within=38)):
            continue
        yield self.telegraph(seconds=0.45)
        self.effect(sound="base:swing")
        yield self.rush(self.facing, speed=150, seconds=0.22, animation="attack")
        yield self.wait(0.55)


SKELETON = Enemy(
    "skeleton", sprite="skeleton", description="Closes in, raises its sword, and lunges.",
    health=30, speed=44, touch_damage=12, resists="pierce", weak_to="crush", threat=2, weight=1.5,
    behaviour=lunge, death_sound="bones",
    components=(HitBox(box=Box(11, 16, y=4), states={"attack": Box(24, 18, x=6, y=3)}),),
)  # fmt: skip


def hop(self: Entity) -> Script:
    while True:
        yield self.wait(self.random.uniform(0.15, 0.6))
        yield self.wait(0.25, animation="windup")
        yield self.chase(seconds=0.4, pace=3, animation="attack")


def split(self: Entity, event: Died) -> None:
    if event.entity is self:
        for index in range(SLIMELETS):
            angle = self.facing + 90 + 360 * index / SLIMELETS
            dx, dy = offset(angle, 3)
            self.room.spawn("base:slimelet", self.x + dx, self.y + dy).push(angle, 110, lift=80)


SLIME = Enemy(
    "slime", sprite="slime", description="Hops at you, and splits in two when it dies.",
    health=26, speed=32, resists="crush", weak_to="fire", threat=2,
    behaviour=hop, on={Died: split}, death_sound="splat",
    components=(HitBox(box=Box(14, 12, y=2)),),
)  # fmt: skip

SLIMELET = Enemy(
    "slimelet", sprite="slimelet", description="What is left of a slime, and quicker.", tags=(),
    health=8, speed=38, touch_damage=5, resists="crush", weak_to="fire", threat=0.5,
    behaviour=hop, death_sound="splat",
    components=(
        Collider(width=8, height=6, mask=Layer.TERRAIN | Layer.ENEMY, weight=0.7),
        HitBox(box=Box(9, 8, y=1)),
    ),
)  # fmt: skip


def swoop(self: Entity) -> Script:
    while True:
        yield self.chase(seconds=3, within=70)
        clockwise = self.random.random() < 0.5
        yield self.circle(self.random.uniform(0.8, 2), radius=56, clockwise=clockwise)
        yield self.telegraph(seconds=0.4)
        self.effect(sound="base:screech")
        yield self.rush(self.facing, speed=170, seconds=0.5, animation="attack")
        yield self.wait(0.35)


BAT = Enemy(
    "bat", sprite="bat", description="Circles over pits and crates, then swoops.",
    health=14, speed=66, flying=True, resists="frost", weak_to="slash", threat=1.5,
    behaviour=swoop, death_sound="enemy_death",
    components=(HitBox(box=Box(14, 14, y=5)),),
)  # fmt: skip


def charge(self: Entity) -> Script:
    while True:
        yield self.chase(seconds=1, within=110)
        if not self.sees(self.nearest_player()):
            yield self.chase(seconds=0.4)
            continue
        yield self.telegraph(seconds=0.7)
        self.effect(sound="base:charge")
        if (yield self.rush(self.facing, speed=200, seconds=1.1, animation="attack")):
            self.effect("base:dust", "base:slam", shake=3)
            self.push(self.facing + 180, 220)
            yield self.wait(1.4, animation="stunned")
        else:
            yield self.wait(0.6)


TUSKER = Enemy(
    "tusker", sprite="tusker", description="Charges in a line, and is stunned if it hits a wall.",
    health=60, speed=34, touch_damage=16, resists="slash", weak_to="frost", threat=4, weight=0.7,
    behaviour=charge, death_sound="enemy_death",
    components=(
        Collider(width=14, height=10, mask=Layer.TERRAIN | Layer.ENEMY, weight=3),
        HitBox(box=Box(20, 14, y=2), states={"attack": Box(24, 14, x=3, y=2)}),
    ),
)  # fmt: skip

ENEMIES = (SKELETON, SLIME, SLIMELET, BAT, TUSKER)
