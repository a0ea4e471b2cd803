"""A chest that is not one."""

from torchfall.api import Box, Collider, Enemy, Entity, HitBox, Layer, Light, Script

WAKING_DISTANCE, BITES = 34, 3


def _is_disturbed(self: Entity) -> bool:
    near = self.room.near(self.x, self.y, WAKING_DISTANCE, Layer.PLAYER)
    return bool(near) or self.health < self.max_health


def lurk(self: Entity) -> Script:
    if not self.data.get("awake"):
        self.animate("hidden")
        while not _is_disturbed(self):
            yield self.wait(0.1)
    self.data["awake"] = True
    self.effect(sound="base:roar", shake=3)
    while True:
        for _ in range(BITES):
            yield self.telegraph(seconds=0.55)
            self.effect(sound="base:bite")
            yield self.rush(self.facing, speed=160, seconds=0.3, animation="attack")
        self.shoot("base:bolt", self.facing, count=8, spread=360)
        yield self.wait(1.2)
        yield self.chase(seconds=2, within=50)


MIMIC = Enemy(
    "mimic", sprite="mimic", description="Passes for a chest, and bites thrice when disturbed.",
    health=90, speed=50, touch_damage=14, resists="pierce", weak_to="fire", threat=8,
    tags=("mimic",), first_floor=2, behaviour=lurk, death_sound="crack",
    components=(
        Collider(width=14, height=10, mass=4), HitBox(box=Box(18, 15, y=3)),
        Light(radius=72, colour="#806830"),
    ),
)  # fmt: skip
