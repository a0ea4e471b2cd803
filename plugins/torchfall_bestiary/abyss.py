"""Who lives in the Starless Deep. Each gives some light, so that it is seen in the dark."""

import math

from torchfall.api import Box, Collider, Enemy, Entity, HitBox, Layer, Light, Script
from torchfall_bestiary.gloom import darken
from torchfall_bestiary.moves import ahead, draw_in, find_a_line, mark

LURE_STEPS, LURE_REACH, LURE_PULL = 13, 100, 44  # tenths of a second; pixels; pixels a second
PANES, SHARDS = 3, 10
MIRROR_STEPS = 20  # tenths of a second
BOUNCES, STAR_SPEED, WALL_NEAR = 3, 160, 12
GLANCES, GLANCE_SECONDS, STIRRING = 5, 0.3, 6  # the last in pixels
SNUFFED = 0.6


def lure(self: Entity) -> Script:
    while True:
        yield from find_a_line(self, 70)
        yield self.telegraph(seconds=0.4)
        mark(self, "base:void_mark", *ahead(self, self.facing, 16), LURE_STEPS / 10)
        self.effect("base:inhaling", "base:inhale")
        for _ in range(LURE_STEPS):
            draw_in(self, LURE_REACH, LURE_PULL)
            yield self.wait(0.1, animation="cast")
        self.effect(sound="base:bite")
        yield self.wait(0.4, animation="attack")
        yield self.wait(1.4)


GLOOM_ANGLER = Enemy(
    "gloom_angler", sprite="gloom_angler",
    description="Its lure drags you towards its jaws, a little slower than you can walk.",
    health=60, speed=36, touch_damage=10, flying=True, resists="frost", weak_to="shock", threat=4,
    tags=("fight", "abyss", "front"), first_floor=4, behaviour=lure, death_sound="splat",
    components=(
        Collider(mask=Layer.WALL | Layer.ENEMY, mass=4), HitBox(box=Box(20, 16, y=6)),
        Light(radius=60, colour="#807040", height=16),
    ),
)  # fmt: skip


def loom(self: Entity) -> Script:
    while True:
        broken = int(PANES * (1 - self.health / self.max_health))
        if broken > self.data.get("broken", 0):
            self.data["broken"] = broken
            yield self.telegraph(seconds=0.6)
            self.shoot("base:glass_shard", self.facing, count=SHARDS, spread=360)
            self.effect("base:void_burst", "base:glass", shake=2)
            yield self.wait(0.4, animation="attack")
        elif (yield self.chase(seconds=0.3, within=32, pace=1 + broken / 2)):
            mark(self, "base:void_mark", *ahead(self, self.angle_to_player(), 22), 0.8)
            yield self.telegraph(seconds=0.8)
            yield self.wait(0.7, animation="attack")


GLASS_HULK = Enemy(
    "glass_hulk", sprite="glass_hulk",
    description="With each third of it that you break, it bursts in shards and moves faster.",
    health=76, speed=28, touch_damage=14, resists="fire", weak_to="crush", threat=4.5, weight=0.8,
    tags=("fight", "abyss", "front"), first_floor=4, behaviour=loom, death_sound="glass",
    components=(
        Collider(width=14, height=10, mask=Layer.TERRAIN | Layer.ENEMY, mass=6),
        HitBox(box=Box(20, 22, y=7)), Light(radius=48, colour="#484070", height=12),
    ),
)  # fmt: skip


def mirror(self: Entity) -> Script:
    while True:
        yield from find_a_line(self, 120)
        prey = self.nearest_player() or self
        sum_x, sum_y = self.x + prey.x, self.y + prey.y
        for _ in range(MIRROR_STEPS):
            if (yield self.walk_to(sum_x - prey.x, sum_y - prey.y, seconds=0.1)):
                yield self.wait(0.1)
        yield self.telegraph(seconds=0.6)
        for speed in (90, 120, 150):
            self.shoot("base:glass_shard", self.facing, speed=speed)
        self.effect(sound="base:snipe")
        yield self.wait(0.7, animation="attack")


UMBRA = Enemy(
    "umbra", sprite="umbra",
    description="Mirrors each of your steps between its shots, so walk at it and it comes to you.",
    health=28, speed=80, resists="slash", weak_to="fire", threat=3,
    tags=("fight", "abyss", "ranged"), first_floor=4, behaviour=mirror, death_sound="wail",
    components=(HitBox(box=Box(12, 19, y=6)), Light(radius=44, colour="#504078")),
)  # fmt: skip


def ricochet(self: Entity) -> Script:
    while True:
        yield from find_a_line(self, 100)
        yield self.telegraph(seconds=0.7)
        heading = self.facing
        for _ in range(BOUNCES):
            self.effect(sound="base:chime")
            if not (yield self.rush(heading, speed=STAR_SPEED, seconds=2, animation="attack")):
                break
            sideways = 0 if math.cos(math.radians(heading)) > 0 else 180
            met_a_side = self.room.ray(self.x, self.y, sideways, WALL_NEAR)[0] < WALL_NEAR
            heading = 180 - heading if met_a_side else -heading
        yield self.wait(2, animation="dim")


STRAY_STAR = Enemy(
    "stray_star", sprite="stray_star",
    description="Hurls itself at you and glances from wall to wall, and then lies dim.",
    health=24, speed=50, touch_damage=12, flying=True, resists="fire", weak_to="frost", threat=2.5,
    tags=("fight", "abyss", "flank"), first_floor=4, behaviour=ricochet, death_sound="chime",
    components=(
        Collider(mask=Layer.WALL), HitBox(box=Box(14, 14, y=6)), Light(radius=56, colour="#887038"),
    ),
)  # fmt: skip


def stare(self: Entity) -> Script:
    while True:
        yield from find_a_line(self, 110)
        yield self.telegraph(seconds=0.8)
        prey = self.nearest_player() or self
        for _ in range(GLANCES):
            was = prey.x, prey.y
            yield self.wait(GLANCE_SECONDS, animation="cast")
            if math.dist(was, (prey.x, prey.y)) > STIRRING and self.sees(prey):
                self.shoot("base:dead_star", self.angle_to(prey), count=2, spread=24, speed=120)
                self.effect(sound="base:enemy_shot")
        if self.sees(prey):
            mark(self, "base:ink_mark", prey.x, prey.y, 0.9)
        yield self.wait(0.2, animation="attack")
        yield self.wait(2)


GAZER = Enemy(
    "gazer", sprite="gazer",
    description="Its open eye shoots at what moves, and as it shuts, it strikes where you stand.",
    health=30, speed=32, flying=True, resists="shock", weak_to="pierce", threat=3.5,
    tags=("fight", "abyss", "ranged"), first_floor=4, behaviour=stare, death_sound="splat",
    components=(HitBox(box=Box(16, 18, y=9)), Light(radius=44, colour="#603860")),
)  # fmt: skip


def snuff(self: Entity) -> Script:
    yield self.telegraph(seconds=1, animation="cast")
    self.effect(sound="base:inhale")
    darken(self, SNUFFED)
    while True:
        yield self.flee(seconds=1, beyond=80)
        yield from find_a_line(self, 110)
        yield self.telegraph(seconds=0.7)
        self.shoot("base:stolen_flame", self.facing, count=3, spread=70)
        self.effect(sound="base:flame")
        yield self.wait(0.4, animation="attack")
        yield self.wait(1.6)


SNUFFER = Enemy(
    "snuffer", sprite="snuffer",
    description="Keeps the room dark until it dies, and throws the flames that it has taken.",
    health=30, speed=40, flying=True, resists="fire", weak_to="slash", threat=3.5,
    tags=("fight", "abyss", "support"), first_floor=4, behaviour=snuff, death_sound="bell",
    components=(HitBox(box=Box(14, 20, y=9)), Light(radius=48, colour="#786038")),
)  # fmt: skip

ENEMIES = (GLOOM_ANGLER, GLASS_HULK, UMBRA, STRAY_STAR, GAZER, SNUFFER)
