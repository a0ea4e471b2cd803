"""Who lives in the Rimed Spire."""

from torchfall.api import Box, Collider, Enemy, Entity, HitBox, Layer, Light, Script, offset
from torchfall_bestiary.moves import appear_at, beam_along, find_a_line, mark

SNIPE_RANGE, SNIPE_DAMAGE = 200, 18
TRACKING_STEPS, LOCKED_STEPS = 8, 5  # tenths of a second
BEHIND, CLAW_REACH, CLAW_DAMAGE = 30, 15, 15
SHUT = 0.2  # of the damage
SPIRAL_SHOTS, SPIRAL_STEP = 12, 17
ICICLES = 9


def snipe(self: Entity) -> Script:
    while True:
        yield self.flee(seconds=1.5, beyond=100)
        yield from find_a_line(self, 140)
        yield self.telegraph(seconds=0.2)
        for step in range(TRACKING_STEPS + LOCKED_STEPS):
            if step < TRACKING_STEPS:
                self.facing = self.angle_to_player()
            elif step == TRACKING_STEPS:
                self.effect("base:spark", "base:telegraph")
            beam_along(self, self.facing, "base:aim_line", SNIPE_RANGE)
            yield self.wait(0.1, animation="windup")
        beam_along(self, self.facing, "base:frost_beam", SNIPE_RANGE, SNIPE_DAMAGE)
        self.effect(sound="base:rail", shake=1)
        yield self.wait(0.4, animation="attack")
        yield self.wait(1.4)


MARKSMAN = Enemy(
    "marksman", sprite="marksman",
    description="Its line follows you, stops, and then strikes at once along its length.",
    health=26, speed=42, resists="frost", weak_to="slash", threat=3.5,
    tags=("fight", "spire", "ranged"), behaviour=snipe, death_sound="enemy_death",
    components=(HitBox(box=Box(12, 18, y=5)),),
)  # fmt: skip


def haunt(self: Entity) -> Script:
    while True:
        self.invulnerable = False
        yield self.chase(seconds=self.random.uniform(1.5, 2.5), within=40)
        self.effect(sound="base:wail")
        self.invulnerable = True
        yield self.wait(0.6, animation="fade")
        self.invulnerable, prey = False, self.nearest_player() or self
        dx, dy = offset(prey.facing + 180, BEHIND)
        yield from appear_at(self, prey.x + dx, prey.y + dy, 0.7)
        dx, dy = offset(self.facing, BEHIND - 8)
        self.room.effect(self.x, self.y, "base:slash", "base:swing", angle=self.facing)
        self.room.blast(self.x + dx, self.y + dy, CLAW_REACH, CLAW_DAMAGE, "slash", source=self)
        yield self.wait(0.4, animation="attack")
        yield self.wait(1)


WRAITH = Enemy(
    "wraith", sprite="wraith", description="Fades away, and comes back behind you with its claws.",
    health=30, speed=30, flying=True, resists="slash", weak_to="shock", threat=3,
    tags=("fight", "spire", "flank"), behaviour=haunt, death_sound="wail",
    components=(HitBox(box=Box(12, 18, y=6)), Light(radius=36, colour="#304060")),
)  # fmt: skip


def bowl(self: Entity) -> Script:
    while True:
        yield from find_a_line(self, 110)
        yield self.telegraph(seconds=0.8)
        self.shoot("base:snowball", self.facing)
        self.effect(sound="base:roll")
        yield self.wait(0.6, animation="attack")
        yield self.chase(seconds=2.2)


YETI = Enemy(
    "yeti", sprite="yeti", description="Bowls great snowballs that bounce from wall to wall.",
    health=72, speed=32, touch_damage=14, resists="frost", weak_to="fire", threat=4.5,
    tags=("fight", "spire", "front"), behaviour=bowl, death_sound="roar",
    components=(
        Collider(width=14, height=10, mask=Layer.TERRAIN | Layer.ENEMY, mass=4),
        HitBox(box=Box(20, 22, y=7)),
    ),
)  # fmt: skip


def spin(self: Entity) -> Script:
    while True:
        self.vulnerability = SHUT
        yield self.chase(seconds=1.5, within=60)
        yield from find_a_line(self, 110)
        self.vulnerability = 1
        yield self.telegraph(seconds=0.7)
        self.effect(sound="base:chime")
        for step in range(SPIRAL_SHOTS):
            self.shoot("base:snowflake", self.facing + 50 + step * SPIRAL_STEP, count=2, spread=360)
            yield self.wait(0.15, animation="attack")
        yield self.wait(2, animation="open")


PRISM = Enemy(
    "prism", sprite="prism", description="Hard as stone until it opens to spin out a spiral.",
    health=36, speed=26, flying=True, resists="shock", weak_to="crush", threat=4,
    tags=("fight", "spire", "support"), behaviour=spin, death_sound="ice_crash",
    components=(HitBox(box=Box(14, 18, y=7)), Light(radius=48, colour="#304868")),
)  # fmt: skip


def hunt(self: Entity) -> Script:
    while True:
        yield self.chase(seconds=3, within=80)
        self.data["called"], self.data["prowling"] = False, True
        yield self.circle(self.random.uniform(1.5, 3), radius=64, clockwise=self.id % 2 == 0)
        self.data["prowling"] = False
        if not self.data["called"]:
            self.effect(sound="base:howl")
            for other in self.room.entities(Layer.ENEMY):
                if other.data.get("prowling"):
                    other.data["called"] = True
                    other.wake()
        yield self.wait(0.4, animation="howl")
        for _ in range(2):
            yield self.telegraph(seconds=0.45)
            self.effect(sound="base:bite")
            yield self.rush(self.facing, speed=190, seconds=0.3, animation="attack")
        yield self.wait(1)


HOUND = Enemy(
    "hound", sprite="hound", description="The pack rings you, and at one howl all pounce twice.",
    health=26, speed=70, touch_damage=10, resists="frost", weak_to="pierce", threat=2.5,
    tags=("fight", "spire", "front"), behaviour=hunt, death_sound="enemy_death",
    components=(HitBox(box=Box(18, 12, y=3)),),
)  # fmt: skip


def overfly(self: Entity) -> Script:
    while True:
        yield from find_a_line(self, 80)
        yield self.telegraph(seconds=0.6)
        self.effect(sound="base:screech")
        heading = self.facing
        for _ in range(ICICLES):
            if (yield self.rush(heading, speed=150, seconds=0.12, animation="attack")):
                break
            mark(self, "base:ice_mark", self.x, self.y, 0.9)
        yield self.wait(1.5)


RIME_OWL = Enemy(
    "rime_owl", sprite="rime_owl",
    description="Sweeps past you, and icicles fall all along the way that it came.",
    health=26, speed=56, flying=True, resists="frost", weak_to="pierce", threat=3,
    tags=("fight", "spire", "flank"), behaviour=overfly, death_sound="screech",
    components=(HitBox(box=Box(16, 16, y=8)),),
)  # fmt: skip

ENEMIES = (MARKSMAN, WRAITH, YETI, PRISM, HOUND, RIME_OWL)
