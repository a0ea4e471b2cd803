"""Who lives in the Drowned Grotto."""

from torchfall.api import Box, Collider, Died, Enemy, Entity, HitBox, Layer, Light, Script, offset
from torchfall_bestiary.moves import find_a_line, mark

SLIMELETS = 2
BURST_SHOTS = 3
LEVEL = 8  # pixels north or south
MEND_REACH, MEND_HEALTH, MEND_PULSES = 110, 5, 4
BURROW_BERTH = 16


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
    tags=("fight", "grotto", "front"), behaviour=hop, on={Died: split}, death_sound="splat",
    components=(HitBox(box=Box(14, 12, y=2)),),
)  # fmt: skip

SLIMELET = Enemy(
    "slimelet", sprite="slimelet", description="What is left of a slime, and quicker.", tags=(),
    health=8, speed=38, touch_damage=5, resists="crush", weak_to="fire", threat=0.5,
    behaviour=hop, death_sound="splat",
    components=(
        Collider(width=8, height=6, mask=Layer.TERRAIN | Layer.ENEMY, mass=0.7),
        HitBox(box=Box(9, 8, y=1)),
    ),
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
    health=24, speed=36, resists="shock", weak_to="pierce", threat=3.5,
    tags=("fight", "grotto", "ranged"), behaviour=snipe, death_sound="splat",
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
    tags=("fight", "grotto", "ranged"), behaviour=puff, death_sound="puff",
    components=(HitBox(box=Box(14, 16, y=4)),),
)  # fmt: skip


def _is_crowded(self: Entity) -> bool:
    others = (each for each in self.room.entities(Layer.ENEMY) if each.id < self.id)
    return any(self.distance_to(each) < BURROW_BERTH for each in others)


def tunnel(self: Entity) -> Script:
    bite = getattr(self.definition, "touch_damage", 0)
    while True:
        self.invulnerable, self.touch_damage = True, 0
        yield self.chase(seconds=3, within=10, animation="hidden")
        for _ in range(3):  # or two would come up in one hole, and look like one
            if _is_crowded(self):
                yield self.rush(self.random.uniform(0, 360), 80, 0.25, animation="hidden")
        mark(self, "base:earth_mark", self.x, self.y, 0.7)
        yield self.wait(0.7, animation="windup")
        self.invulnerable, self.touch_damage = False, bite
        self.shoot("base:clod", self.random.uniform(0, 360), count=5, spread=360, speed=60)
        yield self.wait(0.4, animation="attack")
        yield self.wait(1.9)
        self.effect(sound="base:dig")
        yield self.wait(0.4, animation="dig")


BURROWER = Enemy(
    "burrower", sprite="burrower",
    description="Safe under the ground, until it bursts up beneath you.",
    health=30, speed=62, resists="shock", weak_to="slash", threat=3,
    tags=("fight", "grotto", "flank"), behaviour=tunnel, death_sound="splat",
    components=(
        Collider(mass=6),
        HitBox(box=Box(13, 18, y=5), states={"hidden": Box(0, 0), "windup": Box(0, 0)}),
    ),
)  # fmt: skip


def _patient(self: Entity) -> Entity | None:
    near = self.room.near(self.x, self.y, MEND_REACH, self.friends)
    others = (each for each in near if each.definition.id != self.definition.id)
    hurt = [each for each in others if each.health < each.max_health and self.sees(each)]
    return min(hurt, key=lambda each: each.health / each.max_health, default=None)


def mend(self: Entity) -> Script:
    while True:
        yield self.flee(seconds=0.8, beyond=80)
        yield from find_a_line(self, 120)
        if patient := _patient(self):
            self.effect(sound="base:mend")
            for _ in range(MEND_PULSES):
                if patient.alive:
                    self.room.beam(self.x, self.y, patient.x, patient.y, "base:mend_beam")
                    patient.heal(MEND_HEALTH)
                yield self.wait(0.3, animation="cast")
        else:
            yield self.telegraph(seconds=0.6)
            self.shoot("base:bubble", self.facing)
            self.effect(sound="base:bubble")
            yield self.wait(0.4, animation="attack")
        yield self.wait(0.9)


MENDER = Enemy(
    "mender", sprite="mender", description="Heals the others. With none hurt, it blows bubbles.",
    health=24, speed=42, resists="frost", weak_to="crush", threat=3,
    tags=("fight", "grotto", "support"), behaviour=mend, death_sound="splat",
    components=(HitBox(box=Box(12, 15, y=3)), Light(radius=44, colour="#305828")),
)  # fmt: skip


def sidle(self: Entity) -> Script:
    while True:
        yield from find_a_line(self, 110)
        prey = self.nearest_player() or self
        yield self.walk_to(self.x, prey.y, seconds=1.2)
        if abs(prey.y - self.y) > LEVEL:
            yield self.chase(seconds=0.4)
            continue
        yield self.telegraph(seconds=0.6)
        self.facing = 0 if prey.x > self.x else 180
        self.effect(sound="base:bite")
        yield self.rush(self.facing, speed=190, seconds=0.8, animation="attack")
        yield self.wait(1)


SNAPPER = Enemy(
    "snapper", sprite="snapper",
    description="Draws level with you and scuttles across, but cannot charge north or south.",
    health=40, speed=50, touch_damage=12, resists="slash", weak_to="shock", threat=3,
    tags=("fight", "grotto", "front"), behaviour=sidle, death_sound="crack",
    components=(
        Collider(mask=Layer.TERRAIN | Layer.ENEMY, mass=2), HitBox(box=Box(20, 13, y=3)),
    ),
)  # fmt: skip

ENEMIES = (SLIME, SLIMELET, WATCHER, PUFFCAP, BURROWER, MENDER, SNAPPER)
