"""The Star Eater. It stares one hero down, and a friend who steps between blinds it."""

import cmath
import math

from torchfall.api import (
    BotHint,
    Box,
    Collider,
    Died,
    Enemy,
    Entity,
    HitBox,
    Layer,
    Lifetime,
    Light,
    Player,
    Prop,
    Script,
    offset,
    tr,
)
from torchfall_bestiary.bosses.phases import Lines, fall, reign
from torchfall_bestiary.moves import ahead, beam_along, call_up, draw_in, mark, place, placed

STARE_LENGTH, STARE_DAMAGE = 220, 18
TRACKING_STEPS, LOCKED_STEPS = 14, 5  # tenths of a second
BLINDED, BLINDED_SECONDS = 1.5, 2.5  # on the damage that it takes
SWALLOW_STEPS, SWALLOW_PULL = 18, 42
STARS, STAR_STEP = 7, 36
ARMS, ARM_STARS = 3, 14
COVER_FROM, COVER_SHORT = 30, 14  # pixels from the eye, and from its prey
MOST_FRIENDS = 8
COVER = Prop(
    "cover_spot", sprite="cover_spot", flat=True, tags=("unlisted",),
    components=(BotHint(do="stand", reach=3), Lifetime(seconds=0.5)),
)  # fmt: skip


def _is_covered(self: Entity, prey: Entity) -> bool:
    angle, distance = self.angle_to(prey), self.distance_to(prey)
    met = self.room.ray(self.x, self.y, angle, distance, int(Layer.WALL) | self.foes)[1]
    return met is not prey and met in self.room.players


def _show_cover(self: Entity, prey: Entity, friends: list[Player]) -> None:
    """Each friend is shown the nearest spot of the line."""
    spots, way = placed(self, "base:cover_spot"), cmath.rect(1, math.radians(self.facing))
    for friend in (each for each in friends if each.alive and each.room is self.room):
        along = (complex(friend.x - self.x, friend.y - self.y) / way).real
        farthest = self.distance_to(prey) - COVER_SHORT
        x, y = ahead(self, self.facing, min(max(along, COVER_FROM), farthest))
        spot = next((each for each in spots if each.owner is friend), None)
        spot = spot or place(self, "base:cover_spot", x, y)
        spot.owner = friend
        spot.move_to(x, y)
        spot.add((Lifetime(seconds=0.25),))


def stare(self: Entity) -> Script:
    """At the farthest hero. Alone, that one steps aside once the line stops following."""
    self.vulnerability = 1
    yield self.telegraph(seconds=0.3)
    in_view = [each for each in self.room.players if each.has_in_view(self)]
    if not (prey := max(in_view, key=self.distance_to, default=None)):
        return
    friends = [each for each in self.room.players if each is not prey][:MOST_FRIENDS]
    for friend in friends:
        friend.tell(tr("Step between {name} and the eye!", name=prey.name))
    for step in range(TRACKING_STEPS + LOCKED_STEPS):
        if step < TRACKING_STEPS:
            self.facing = self.angle_to(prey)
        elif step == TRACKING_STEPS:
            self.effect("base:spark", "base:telegraph")
        if step >= TRACKING_STEPS // 2 and _is_covered(self, prey):
            self.vulnerability = BLINDED
            self.effect("base:blocked", "base:parry", shake=4)
            yield self.wait(BLINDED_SECONDS, animation="blinded")
            self.vulnerability = 1
            return
        _show_cover(self, prey, friends)
        beam_along(self, self.facing, "base:aim_line", STARE_LENGTH)
        yield self.wait(0.1, animation="windup")
    beam_along(self, self.facing, "base:frost_beam", STARE_LENGTH, STARE_DAMAGE, "plain")
    self.shoot("base:glass_shard", self.facing + 180, count=9, spread=280)
    self.effect(sound="base:rail", shake=3)
    yield self.wait(0.7, animation="attack")


def swallow(self: Entity) -> Script:
    """It breathes the room in, bites, and spits out what is left of the stars."""
    yield self.chase(seconds=1.5, within=70)
    yield self.telegraph(seconds=0.4, animation="cast")
    mark(self, "base:quake_mark", self.x, self.y, SWALLOW_STEPS / 10)
    self.effect("base:inhaling", "base:inhale")
    for _ in range(SWALLOW_STEPS):
        draw_in(self, 200, SWALLOW_PULL)
        yield self.wait(0.1, animation="cast")
    for ring in range(2):
        self.shoot("base:dead_star", self.facing + 13 * ring, count=14, spread=360)
        yield self.wait(0.6, animation="attack")


def spin_a_galaxy(self: Entity) -> Script:
    """Each star of an arm is faster than the last, so the arm straightens and then bends back."""
    yield self.walk_to(*self.room.centre, seconds=1.5, pace=1.5)
    yield self.telegraph(seconds=0.7, animation="cast")
    start, arms = self.facing, ARMS + self.data["phase"]
    for star in range(ARM_STARS):
        self.shoot("base:dead_star", start + 11 * star, count=arms, spread=360, speed=45 + 5 * star)
        self.effect(sound="base:chime")
        yield self.wait(0.16, animation="cast")
    yield self.wait(0.9)


def drop_a_constellation(self: Entity) -> Script:
    """Stars fall in a crooked line that starts on each hero."""
    for _ in range(2):
        yield self.telegraph(seconds=0.5, animation="cast")
        for player in self.room.players[:4]:
            x, y, angle = player.x, player.y, self.random.uniform(0, 360)
            for star in range(STARS):
                mark(self, "base:void_mark", x, y, 0.9 + 0.12 * star)
                angle += self.random.choice((-60, 60))
                dx, dy = offset(angle, STAR_STEP)
                x, y = x + dx, y + dy
        yield self.wait(1.2, animation="attack")


def cough_up_stars(self: Entity) -> Script:
    call_up(self, "base:stray_star", self.data["phase"], 30)
    yield self.wait(0.5)


LINES = Lines(
    tr("I have eaten every star. Yours is only crumbs."),
    (tr("It burns going down. I like that."), tr("Put it out! Put it OUT! It is looking at me!")),
    tr("So that... is what morning was."),
)
PHASES = (
    (spin_a_galaxy, stare, swallow),
    (drop_a_constellation, stare, spin_a_galaxy, swallow),
    (stare, spin_a_galaxy, drop_a_constellation, stare, swallow),
)

EATER = Enemy(
    "star_eater", name="The Star Eater", sprite="star_eater", tags=("boss", "abyss"),
    description="Step out of its stare, or into a friend's.", first_floor=4,
    health=900, speed=34, touch_damage=12, resists="frost", weak_to="slash", threat=40,
    behaviour=lambda self: reign(self, PHASES, cough_up_stars, LINES), on={Died: fall(LINES)},
    death_sound="glass",
    components=(
        Collider(width=24, height=14, mass=30), HitBox(box=Box(32, 34, y=15)),
        Light(radius=120, colour="#605088", height=24),
    ),
)  # fmt: skip
