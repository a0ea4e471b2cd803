"""The Rose Regent. She buds once for each hero, far apart, and every bud that opens heals her."""

import math

from torchfall.api import Box, Collider, Died, Enemy, Entity, HitBox, Light, Prop, Script, tr
from torchfall_bestiary.bosses.phases import Lines, fall, reign
from torchfall_bestiary.moves import ahead, call_up, is_open, mark, place

MOST_BUDS, BUD_DISTANCE, BUD_SECONDS = 4, 105, 8
BUDS_HEALTH, BUDS_HEALING = 0.012, 0.05  # of her own health, shared among the buds
VINE_JOINTS, VINE_CURL = 9, 8
PETAL_WAVES, PETAL_SWAY = 10, 32


def bud(self: Entity) -> Script:
    yield self.telegraph(seconds=0.8, animation="cast")
    count, points = max(1, min(len(self.room.players), MOST_BUDS)), self.room.open_points()
    for index in range(count):
        wish = ahead(self, self.facing + 360 * index / count, BUD_DISTANCE)
        shoot = place(self, "base:rose_bud", *min(points, key=lambda at: math.dist(at, wish)))
        shoot.health = shoot.max_health = self.max_health * BUDS_HEALTH / count
        shoot.team, shoot.data["healing"] = self.team, self.max_health * BUDS_HEALING / count
        shoot.effect("base:thorn_burst", "base:rustle")
    for player in self.room.players:
        player.tell(
            tr("Split up, and cut the buds!") if count > 1 else tr("Cut the bud before it opens!")
        )
    yield self.wait(2)


def swell(self: Entity) -> Script:
    rose = self.master
    for second in range(BUD_SECONDS):
        if rose:
            self.room.beam(self.x, self.y, rose.x, rose.y, "base:mend_beam")
        yield self.wait(1, animation="windup" if second >= BUD_SECONDS - 2 else "")
    if rose and rose.alive:
        rose.heal(self.data.get("healing", 0))
        rose.effect("base:healing", "base:mend")
        if any(player.has_in_view(self) for player in self.room.players):
            self.team = ""  # so that its petals are on her side
            self.shoot("base:petal", 0, count=10, spread=360)
    self.remove()


def creep(self: Entity) -> Script:
    """Vines curl out from her, one way and then the other."""
    vines = 4 + self.data["phase"]
    for curl in (VINE_CURL, -VINE_CURL):
        yield self.telegraph(seconds=0.6)
        for vine in range(vines):
            for joint in range(1, VINE_JOINTS + 1):
                angle = self.facing + 360 * vine / vines + curl * (joint - 3)
                if is_open(self, *(at := ahead(self, angle, 8 + 15 * joint))):
                    mark(self, "base:thorn_mark", *at, 0.7 + 0.07 * joint)
        yield self.wait(1.2, animation="attack")


def shed_petals(self: Entity) -> Script:
    """Lanes of petals that sway from side to side."""
    yield self.walk_to(*self.room.centre, seconds=1.5, pace=1.5)
    yield self.telegraph(seconds=0.7, animation="cast")
    start = self.facing + 25
    for wave in range(PETAL_WAVES):
        angle = start + PETAL_SWAY * math.sin(wave * 0.6)
        self.shoot("base:petal", angle, count=7 + 2 * self.data["phase"], spread=360)
        self.effect(sound="base:puff")
        yield self.wait(0.36, animation="cast")
    yield self.wait(0.9)


def call_the_court(self: Entity) -> Script:
    call_up(self, "base:hornet", 2, 30)
    yield self.wait(0.5)


LINES = Lines(
    tr("At last, a sun of my own. You are standing in it."),
    (tr("Weeds! Weeds in my court! Pull them up!"),),
    tr("One summer more... was that so much?"),
)
PHASES = (creep, bud, shed_petals, creep, shed_petals), (shed_petals, creep, bud, creep)

REGENT = Enemy(
    "rose_regent", name="The Rose Regent", sprite="rose_regent", tags=("boss", "garden"),
    description="Every bud that opens heals her.", first_floor=2,
    health=840, speed=20, touch_damage=7, resists="pierce", weak_to="fire", threat=28,
    behaviour=lambda self: reign(self, PHASES, call_the_court, LINES), on={Died: fall(LINES)},
    death_sound="scream",
    components=(
        Collider(width=24, height=14, mass=30), HitBox(box=Box(28, 36, y=14)),
        Light(radius=110, colour="#706040", height=24),
    ),
)  # fmt: skip

BUD = Prop(
    "rose_bud", sprite="rose_bud", health=30, behaviour=swell, death_sound="rustle",
    tags=("unlisted",),
    components=(
        Collider(mass=1000), HitBox(box=Box(14, 18, y=6)), Light(radius=44, colour="#803848"),
    ),
)  # fmt: skip
