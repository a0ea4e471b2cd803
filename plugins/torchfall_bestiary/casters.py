"""Enemies that fight from a distance."""

from torchfall.api import Box, Enemy, Entity, HitBox, Light, Script

BURST_SHOTS = 3


def find_a_line(self: Entity, distance: float) -> Script:
    """Come within a distance of the nearest player, with no wall between."""
    yield self.chase(seconds=5, within=distance)
    while not self.sees(self.nearest_player()):
        yield self.chase(seconds=0.3)


def cast_fans(self: Entity) -> Script:
    while True:
        yield from find_a_line(self, 100)
        clockwise = self.random.random() < 0.5
        yield self.circle(self.random.uniform(0.7, 1.5), radius=85, clockwise=clockwise, pace=0.7)
        yield self.telegraph(seconds=0.55)
        self.shoot(
            "base:bolt", self.angle_to_player(), count=min(5, 2 + self.game.floor), spread=44
        )
        self.effect(sound="base:enemy_shot")
        yield self.wait(0.6, animation="attack")


CULTIST = Enemy(
    "cultist", sprite="cultist", description="Sidles around you, casting fans of bolts.",
    health=26, speed=40, resists="fire", weak_to="pierce", threat=3, weight=1.3,
    behaviour=cast_fans, death_sound="enemy_death",
    components=(HitBox(box=Box(12, 17, y=4)), Light(radius=34, colour="#402848")),
)  # fmt: skip


def snipe(self: Entity) -> Script:
    while True:
        yield self.flee(seconds=1.2, beyond=110)
        yield from find_a_line(self, 150)
        yield self.telegraph(seconds=0.8)
        for _ in range(BURST_SHOTS):
            self.facing = self.angle_to_player()
            self.shoot("base:needle", self.facing)
            self.effect(sound="base:snipe")
            yield self.wait(0.2, animation="attack")
        yield self.wait(1.2)


WATCHER = Enemy(
    "watcher", sprite="watcher", description="Keeps away, and fires bursts of fast needles.",
    health=24, speed=36, resists="frost", weak_to="pierce", threat=3.5, first_floor=2,
    behaviour=snipe, death_sound="splat",
    components=(HitBox(box=Box(14, 18, y=5)), Light(radius=36, colour="#204060")),
)  # fmt: skip


def puff(self: Entity) -> Script:
    while True:
        yield from find_a_line(self, 60)
        yield self.telegraph(seconds=0.7)
        self.shoot("base:spore", self.random.uniform(0, 360), count=10, spread=360)
        self.effect(sound="base:puff")
        yield self.wait(0.5, animation="attack")
        yield self.chase(seconds=1.4, pace=0.6)


PUFFCAP = Enemy(
    "puffcap", sprite="puffcap", description="Waddles close and puffs a slow ring of spores.",
    health=36, speed=28, resists="pierce", weak_to="slash", threat=2.5,
    behaviour=puff, death_sound="puff",
    components=(HitBox(box=Box(14, 16, y=4)),),
)  # fmt: skip

ENEMIES = (CULTIST, WATCHER, PUFFCAP)
