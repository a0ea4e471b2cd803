"""The Gaoler. He chains the heroes in pairs, to dodge together. One left over gets a stake."""

from torchfall.api import (
    Box,
    Collider,
    Died,
    Enemy,
    Entity,
    HitBox,
    Lifetime,
    Light,
    Prop,
    Script,
    offset,
    tr,
)
from torchfall_bestiary.bosses.phases import Lines, fall, reign
from torchfall_bestiary.moves import ahead, call_up, line_of_points, mark, place

DAMAGE = 6
CHAIN_SECONDS, CHAIN_LENGTH, CHAIN_PULL = 8, 80, 45
STRAIN_STEPS, STRAIN_DAMAGE = 12, 4  # tenths of a second
CELL_RINGS = (54, 14), (34, 9), (16, 5), (0, 1)  # the radius of each, and its bars


def shackle(self: Entity) -> Script:
    yield self.chase(seconds=2, within=60, pace=1.4)
    yield self.telegraph(seconds=0.9, animation="cast")
    self.effect(sound="base:chain")
    free = list(self.room.players)
    while free:
        first = free.pop()
        second = min(free, key=first.distance_to, default=None)
        if second:
            free.remove(second)
            first.tell(tr("Chained: stay close to {name}", name=second.name))
            second.tell(tr("Chained: stay close to {name}", name=first.name))
        else:
            first.tell(tr("Chained: stay close to the stake"))
        anchor = place(self, "base:chain_stake", *ahead(first, first.angle_to(self), 16))
        anchor.data["ends"] = [first.id, (second or anchor).id]
        if second:
            anchor.animate("hidden")
    yield self.wait(1)


def bind(self: Entity) -> Script:
    """A chain that is stretched pulls its ends together, and after a moment hurts them."""
    strain = 0
    while True:
        found = (self.game.entity(id) for id in self.data.get("ends", ()))
        ends = [each for each in found if each and each.alive and each.room is self.room]
        if len(ends) < 2:
            break
        first, second = ends
        is_taut = first.distance_to(second) > CHAIN_LENGTH
        sprite = "base:taut_chain" if is_taut else "base:gaol_chain"
        self.room.beam(first.x, first.y, second.x, second.y, sprite)
        strain = strain + 1 if is_taut else 0
        for end, other in (first, second), (second, first):
            if is_taut and end is not self:
                end.push(end.angle_to(other), CHAIN_PULL)
                if strain % STRAIN_STEPS == 0:
                    end.damage(STRAIN_DAMAGE, "crush", source=self.master)
        yield self.wait(0.1)
    self.remove()


def hurl_ball(self: Entity) -> Script:
    """Out along a line, and dragged back along the same."""
    for _ in range(2):
        yield self.chase(seconds=1.2, within=70)
        yield self.telegraph(seconds=0.5)
        points = line_of_points(self, self.facing, 150)
        for delay, way in (0.65, points), (0.55, points[::-1]):
            for step, (x, y) in enumerate(way):
                mark(self, "base:earth_mark", x, y, delay + 0.05 * step, DAMAGE)
            self.effect(sound="base:chain")
            yield self.wait(1, animation="attack")


def scatter_keys(self: Entity) -> Script:
    yield self.telegraph(seconds=0.7, animation="cast")
    for throw in range(3):
        count, angle = 6 - throw % 2, self.angle_to_player()
        self.shoot("base:gaol_key", angle, count=count, spread=26 * (count - 1), damage=DAMAGE)
        self.effect(sound="base:coin")
        yield self.wait(0.8, animation="cast")
    yield self.wait(0.6)


def close_the_cell(self: Entity) -> Script:
    """Rings of bars close in, so the way out is over a ring that has just struck."""
    yield self.telegraph(seconds=0.6)
    prey = self.nearest_player() or self
    x, y = prey.x, prey.y
    for radius, bars in CELL_RINGS:
        for bar in range(bars):
            dx, dy = offset(360 * bar / bars, radius)
            mark(self, "base:earth_mark", x + dx, y + dy, 0.7, DAMAGE)
        self.effect(sound="base:gate_shut")
        yield self.wait(0.75, animation="cast")
    yield self.wait(0.6)


def unlock_a_cell(self: Entity) -> Script:
    call_up(self, "base:grave_rat", 2)
    yield self.wait(0.5)


LINES = Lines(
    tr("The light is in my custody. No visitors."),
    (tr("Resisting, is it? That is another hundred years."),),
    tr("Sentence... served."),
)
PHASES = (
    (hurl_ball, shackle, scatter_keys),
    (close_the_cell, shackle, scatter_keys, hurl_ball),
)

GAOLER = Enemy(
    "gaoler", name="The Gaoler", sprite="gaoler", tags=("boss", "crypt"),
    description="Do not strain at his chains.",
    health=660, speed=30, touch_damage=6, resists="slash", weak_to="shock", threat=24,
    behaviour=lambda self: reign(self, PHASES, unlock_a_cell, LINES), on={Died: fall(LINES)},
    death_sound="metal_death",
    components=(
        Collider(width=24, height=14, mass=30), HitBox(box=Box(30, 34, y=12)),
        Light(radius=100, colour="#685030", height=20),
    ),
)  # fmt: skip

STAKE = Prop(
    "chain_stake", sprite="chain_stake", behaviour=bind, tags=("unlisted",),
    components=(Lifetime(seconds=CHAIN_SECONDS),),
)  # fmt: skip
