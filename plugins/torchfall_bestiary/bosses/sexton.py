"""The Sexton. His bell sends rings with one gap; at half health the graves open under you."""

from torchfall.api import Box, Collider, Died, Enemy, Entity, HitBox, Light, Script, tr
from torchfall_bestiary.bosses.phases import Lines, fall, reign, ring_with_gap
from torchfall_bestiary.moves import call_up, mark

GAP, GRAVES = 72, 6
DAMAGE = 6  # less than his shots usually deal, since his is the first long fight


def toll(self: Entity) -> Script:
    yield self.walk_to(*self.room.centre, seconds=2, pace=1.4)
    yield self.telegraph(seconds=0.8, animation="cast")
    gap_at, way = self.facing, self.random.choice((-1, 1))
    for _ in range(3 + self.data["phase"]):
        ring_with_gap(self, "base:bolt", gap_at, count=30, gap=GAP, speed=62, damage=DAMAGE)
        self.effect(sound="base:toll", shake=2)
        gap_at += way * GAP / 2
        yield self.wait(1.05, animation="cast")
    yield self.wait(0.8)


def shovel(self: Entity) -> Script:
    for _ in range(2):
        yield self.chase(seconds=1.6, within=56, pace=1.3)
        yield self.telegraph(seconds=0.65)
        self.shoot("base:clod", self.facing, count=5, spread=64, speed=105, damage=DAMAGE)
        self.shoot("base:clod", self.facing, count=4, spread=48, speed=70, damage=DAMAGE)
        self.effect("base:dust", "base:dig", shake=2)
        yield self.wait(0.7, animation="attack")


def open_graves(self: Entity) -> Script:
    yield self.telegraph(seconds=0.5)
    for _ in range(GRAVES):
        for player in self.room.players:
            mark(self, "base:earth_mark", player.x, player.y, 0.8)
        yield self.wait(0.45, animation="attack")
    yield self.wait(0.9)


def wake_the_belfry(self: Entity) -> Script:
    call_up(self, "base:bat", 2)
    yield self.wait(0.5)


LINES = Lines(
    tr("Torches? This is a house of sleep. I will dig you a bed."),
    (tr("Up, my dears! Some guests will not lie down."),),
    tr("I only wanted a light to dig by."),
)
PHASES = (shovel, toll), (open_graves, shovel, toll)

SEXTON = Enemy(
    "sexton", name="The Sexton", sprite="sexton", tags=("boss", "crypt"),
    description="Every ring of his bell has a gap.",
    health=580, speed=32, touch_damage=DAMAGE, resists="frost", weak_to="shock", threat=24,
    behaviour=lambda self: reign(self, PHASES, wake_the_belfry, LINES), on={Died: fall(LINES)},
    death_sound="toll",
    components=(
        Collider(width=24, height=14, mass=30), HitBox(box=Box(28, 32, y=11)),
        Light(radius=100, colour="#585030", height=20),
    ),
)  # fmt: skip
