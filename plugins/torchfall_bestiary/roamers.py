"""The mini-bosses that prowl a floor. `roaming` moves them about, and pays for them."""

from collections.abc import Callable
from itertools import cycle

from torchfall.api import Box, Collider, Enemy, Entity, HitBox, Lifetime, Light, Prop, Script
from torchfall_bestiary.moves import ahead, find_a_line, is_open, line_of_points, mark

POUNCES = 3
FLASKS, FLASK_SECONDS = 3, 1.0
COINS_PER_SHOT, FEWEST_SHOTS, MOST_SHOTS = 10, 6, 16


def _in_turn(*moves: Callable[[Entity], Script]) -> Callable[[Entity], Script]:
    def behaviour(self: Entity) -> Script:
        for move in cycle(moves):
            yield from move(self)

    return behaviour


def behead(self: Entity) -> Script:
    yield self.chase(seconds=2.5, within=60, pace=1.2)
    yield self.telegraph(seconds=0.3)
    for step, (x, y) in enumerate(line_of_points(self, self.facing, 100)):
        mark(self, "base:slam_mark", x, y, 0.9 + 0.04 * step, 14)
    yield self.wait(0.9, animation="windup")
    yield self.wait(1.2, animation="attack")


def throw_the_axe(self: Entity) -> Script:
    yield from find_a_line(self, 100)
    yield self.telegraph(seconds=0.7)
    self.shoot("base:hurled_axe", self.facing)
    self.effect(sound="base:boomerang")
    yield self.wait(0.4, animation="attack")
    yield self.circle(1.8, radius=70, pace=1.3)


HEADSMAN = Enemy(
    "headsman", name="The Headsman", sprite="headsman", tags=("roamer",), first_floor=2,
    boss_bar=True,
    description="Splits the floor with his axe, and throws it so that it comes back.",
    health=900, speed=36, touch_damage=10, resists="slash", weak_to="pierce", threat=12,
    behaviour=_in_turn(behead, behead, throw_the_axe), death_sound="roar",
    components=(
        Collider(width=14, height=10, mass=15), HitBox(box=Box(22, 28, y=10)),
        Light(radius=70, colour="#683838", height=14),
    ),
)  # fmt: skip


def pounce(self: Entity) -> Script:
    yield from find_a_line(self, 80)
    for _ in range(POUNCES):
        yield self.telegraph(seconds=0.55)
        mark(self, "base:void_mark", self.x, self.y, 1, 10)
        self.effect(sound="base:bite")
        yield self.rush(self.facing, speed=210, seconds=0.42, animation="attack")
    yield self.wait(1.6)


def bay(self: Entity) -> Script:
    yield self.telegraph(seconds=0.9, animation="cast")
    self.effect(sound="base:howl", shake=2)
    self.shoot("base:skull", self.facing, count=5, spread=360)
    yield self.wait(1.6, animation="cast")


GRIM = Enemy(
    "grim", name="The Grim", sprite="grim", tags=("roamer",), first_floor=2,
    boss_bar=True,
    description="The ground bursts where it has pounced from, and its howl sends skulls after you.",
    health=800, speed=58, touch_damage=11, resists="frost", weak_to="fire", threat=12,
    behaviour=_in_turn(pounce, bay), death_sound="howl",
    components=(
        Collider(width=14, height=10, mass=12), HitBox(box=Box(28, 20, y=6)),
        Light(radius=70, colour="#406858", height=10),
    ),
)  # fmt: skip


def throw_flasks(self: Entity) -> Script:
    yield from find_a_line(self, 110)
    yield self.telegraph(seconds=0.6)
    prey = self.nearest_player() or self
    around = (ahead(prey, self.facing + 360 * index / FLASKS, 40) for index in range(FLASKS))
    points = [at for at in ((prey.x, prey.y), *around) if is_open(self, *at)]
    for x, y in points:
        mark(self, "base:flask_mark", x, y, FLASK_SECONDS)
    yield self.wait(FLASK_SECONDS, animation="attack")
    for x, y in points:
        self.room.spawn("base:bile_pool", x, y)
    yield self.wait(0.7)


def let_blood(self: Entity) -> Script:
    yield self.flee(seconds=0.8, beyond=80, pace=1.4)
    for count in (3, 4):
        yield self.telegraph(seconds=0.6)
        self.shoot("base:needle", self.facing, count=count, spread=20 * (count - 1), speed=140)
        self.effect(sound="base:snipe")
        yield self.wait(0.5, animation="attack")
    yield self.wait(1)


DOCTOR = Enemy(
    "plague_doctor", name="The Plague Doctor", sprite="plague_doctor", tags=("roamer",),
    description="Hems you in with pools of bile, and then throws his lancets.", first_floor=2,
    health=800, speed=40, resists="poison", weak_to="slash", threat=12,
    behaviour=_in_turn(throw_flasks, let_blood), death_sound="shatter",
    components=(
        Collider(width=14, height=10, mass=12), HitBox(box=Box(18, 28, y=10)),
        Light(radius=70, colour="#506830", height=14),
    ),
)  # fmt: skip


def assess(self: Entity) -> Script:
    """The fuller the fullest purse, the denser his rings."""
    yield from find_a_line(self, 90)
    yield self.telegraph(seconds=0.8, animation="cast")
    richest = max((player.coins for player in self.room.players), default=0)
    count = min(FEWEST_SHOTS + richest // COINS_PER_SHOT, MOST_SHOTS)
    for ring in range(3):
        self.shoot("base:false_coin", self.facing + ring * 180 / count, count=count, spread=360)
        self.effect(sound="base:coin")
        yield self.wait(0.6, animation="cast")
    yield self.wait(0.8)


def drop_the_sack(self: Entity) -> Script:
    yield self.chase(seconds=2.5, within=36, pace=1.4)
    yield self.telegraph(seconds=0.1)
    mark(self, "base:quake_mark", self.x, self.y, 1.3, 14)
    yield self.wait(1.3, animation="windup")
    yield self.wait(1.4, animation="attack")


TITHE_TAKER = Enemy(
    "tithe_taker", name="The Tithe Taker", sprite="tithe_taker", tags=("roamer",), first_floor=2,
    boss_bar=True,
    description="The more coins you carry, the more he throws, and his sack shakes the ground.",
    health=950, speed=32, touch_damage=10, resists="crush", weak_to="shock", threat=12,
    behaviour=_in_turn(assess, drop_the_sack), death_sound="chest",
    components=(
        Collider(width=14, height=10, mass=15), HitBox(box=Box(26, 26, y=9)),
        Light(radius=70, colour="#786030", height=14),
    ),
)  # fmt: skip

PROPS = (
    Prop(
        "bile_pool", sprite="bile_pool", flat=True, touch_damage=6, damage_type="poison",
        components=(HitBox(box=Box(16, 8)), Lifetime(seconds=5)),
    ),
)  # fmt: skip
ENEMIES = (HEADSMAN, GRIM, DOCTOR, TITHE_TAKER)
