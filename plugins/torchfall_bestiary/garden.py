"""Who lives in the Withered Garden."""

from torchfall.api import (
    Box,
    Collider,
    Damage,
    Damaged,
    Enemy,
    Entity,
    HitBox,
    Layer,
    Lifetime,
    Light,
    Prop,
    Script,
    StatusEffect,
    Strike,
)
from torchfall_bestiary.moves import ahead, find_a_line, is_open, mark, place, swipe

REGROWTH_DELAY, REGROWTH = 2, 0.08  # seconds; of its health, twice a second
GUARD_SECONDS = 1.3
ZIGZAGS, ZIGZAG_ANGLE, DIVE_SECONDS = 3, 60, 0.25
HEDGE_PLACES, HEDGE_RADIUS, SPROUTING_SECONDS = 8, 30, 0.9
SHED_SEEDS = 6
BREATH_SECONDS = 1.4


def graze(self: Entity) -> Script:
    while True:
        is_left_alone = self.game.time - self.data.get("cut_at", 0) > REGROWTH_DELAY
        if is_left_alone and self.health < self.max_health:
            self.heal(self.max_health * REGROWTH)
            self.effect("base:healing")
        if (yield self.chase(seconds=0.5, within=30)):
            yield self.telegraph(seconds=0.6)
            swipe(self, 38, 12, knockback=300)
            yield self.wait(0.8, animation="attack")


def note_the_cut(self: Entity, hit: Damaged) -> None:
    if hit.target is self:
        self.data["cut_at"] = self.game.time


HEDGE_STAG = Enemy(
    "hedge_stag", sprite="hedge_stag",
    description="Tosses you on its antlers, and grows back if you leave it half cut.",
    health=46, speed=38, touch_damage=10, resists="pierce", weak_to="slash", threat=3,
    tags=("fight", "garden", "front"), first_floor=2, behaviour=graze, on={Damaged: note_the_cut},
    death_sound="rustle",
    components=(
        Collider(width=14, height=10, mask=Layer.TERRAIN | Layer.ENEMY, mass=3),
        HitBox(box=Box(20, 18, y=6)),
    ),
)  # fmt: skip


def duel(self: Entity) -> Script:
    while True:
        self.data["guarding"] = False
        yield from find_a_line(self, 50)
        self.data["guarding"] = True
        yield self.wait(GUARD_SECONDS, animation="guard")
        has_parried, self.data["guarding"] = not self.data["guarding"], False
        if has_parried:
            yield self.telegraph(seconds=0.45)
            self.effect(sound="base:thrust")
            yield self.rush(self.facing, speed=230, seconds=0.3, animation="attack")
        else:
            yield self.chase(seconds=1, within=26)
            yield self.telegraph(seconds=0.7)
            swipe(self, 32, 10)
            yield self.wait(0.3, animation="attack")
        yield self.wait(1.4)


def parry(self: Entity, hit: Damage) -> None:
    if hit.target is self and hit.source and not hit.status and self.data.get("guarding"):
        hit.cancelled, self.data["guarding"] = True, False
        self.effect("base:blocked", "base:parry")
        self.wake()


MANTIS = Enemy(
    "mantis", sprite="mantis",
    description="Strike while its blades are crossed, and it parries and lunges at you.",
    health=30, speed=48, touch_damage=12, resists="slash", weak_to="crush", threat=2.5,
    tags=("fight", "garden", "front"), first_floor=2, behaviour=duel, on={Damage: parry},
    death_sound="splat", components=(HitBox(box=Box(14, 20, y=6)),),
)  # fmt: skip


def sting(self: Entity) -> Script:
    while True:
        yield from find_a_line(self, 90)
        self.effect(sound="base:hornet_buzz")
        for leg in range(ZIGZAGS):
            veer = ZIGZAG_ANGLE if leg % 2 else -ZIGZAG_ANGLE
            yield self.rush(self.angle_to_player() + veer, speed=110, seconds=0.25)
        prey = self.nearest_player() or self
        x, y = prey.x, prey.y
        mark(self, "base:thorn_mark", x, y, 0.6 + DIVE_SECONDS)
        yield self.wait(0.6, animation="windup")
        self.glide(x, y, DIVE_SECONDS)
        yield self.wait(DIVE_SECONDS, animation="attack")
        self.move_to(self.x, self.y)
        yield self.wait(1.8, animation="stuck")


HORNET = Enemy(
    "hornet", sprite="hornet",
    description="Zigzags in and dives at where you stood, and then its sting is stuck there.",
    health=18, speed=66, touch_damage=0, flying=True, resists="poison", weak_to="frost", threat=2,
    tags=("fight", "garden", "flank"), first_floor=2, behaviour=sting, death_sound="splat",
    components=(HitBox(box=Box(14, 16, y=7)),),
)  # fmt: skip


def sow(self: Entity) -> Script:
    while True:
        yield self.flee(seconds=0.8, beyond=70)
        yield from find_a_line(self, 110)
        yield self.telegraph(seconds=0.6)
        prey = self.nearest_player() or self
        way_out = prey.angle_to(self) + self.random.choice((-90, 90))
        angles = (way_out + 360 * index / HEDGE_PLACES for index in range(2, HEDGE_PLACES - 1))
        hedge = [at for angle in angles if is_open(self, *(at := ahead(prey, angle, HEDGE_RADIUS)))]
        for x, y in (*hedge, (prey.x, prey.y)):
            mark(self, "base:thorn_mark", x, y, SPROUTING_SECONDS)
        self.effect(sound="base:scatter")
        yield self.wait(SPROUTING_SECONDS, animation="attack")
        for x, y in hedge:
            self.room.spawn("base:sown_briar", x, y)
        yield self.wait(2.6)


SOWER = Enemy(
    "sower", sprite="sower", description="Sows a hedge of briars around you, with one way out.",
    health=26, speed=36, resists="pierce", weak_to="fire", threat=3.5, weight=0.8,
    tags=("fight", "garden", "ranged"), first_floor=2, behaviour=sow, death_sound="rustle",
    components=(HitBox(box=Box(14, 20, y=7)),),
)  # fmt: skip


def drift(self: Entity) -> Script:
    while True:
        for _ in range(8):
            if not self.data.get("ruffled"):
                yield self.chase(seconds=0.3, within=70)
                yield self.wait(0.05)
        yield self.telegraph(seconds=0.45)
        count = SHED_SEEDS if self.data.pop("ruffled", False) else 1
        self.shoot("base:fluff", self.facing, count=count, spread=22 * (count - 1))
        self.effect(sound="base:puff")
        yield self.wait(0.4, animation="attack")
        yield self.wait(1)


def ruffle(self: Entity, hit: Damaged) -> None:
    if hit.target is self and not hit.status:
        self.data["ruffled"] = True


BLOWBALL = Enemy(
    "blowball", sprite="blowball",
    description="Lets go one seed at a time, but a whole cloud of them if a hit fails to kill it.",
    health=28, speed=28, resists="crush", weak_to="fire", threat=2.5,
    tags=("fight", "garden", "ranged"), first_floor=2, behaviour=drift, on={Damaged: ruffle},
    death_sound="puff", components=(HitBox(box=Box(14, 20, y=7)),),
)  # fmt: skip


def scream(self: Entity) -> Script:
    while True:
        yield from find_a_line(self, 36)
        yield self.telegraph(seconds=0.1)
        warning = place(self, "base:scream_mark", self.x, self.y)
        warning.attach(self)
        if strike := warning.get(Strike):
            strike.seconds = BREATH_SECONDS
        self.data["breath"] = warning.id
        yield self.wait(BREATH_SECONDS, animation="windup")
        was_cut_short = self.data.pop("breath", None) is None
        yield self.wait(0.6, animation="" if was_cut_short else "attack")
        yield self.flee(seconds=1.2, beyond=80)


def choke(self: Entity, hit: Damaged) -> None:
    is_struck = hit.target is self and not hit.status
    if is_struck and (warning := self.game.entity(self.data.pop("breath", 0))):
        warning.remove()
        self.effect(sound="base:squeak")
        self.wake()


MANDRAKE = Enemy(
    "mandrake", sprite="mandrake",
    description="Its scream leaves you reeling among the others, unless a hit cuts it short.",
    health=30, speed=52, touch_damage=6, resists="shock", weak_to="slash", threat=3,
    tags=("fight", "garden", "support"), first_floor=2, behaviour=scream, on={Damaged: choke},
    death_sound="scream",
    components=(HitBox(box=Box(12, 18, y=6)), Light(radius=36, colour="#404820")),
)  # fmt: skip

STATUSES = (
    StatusEffect(
        "reeling", description="Moves at half speed.", seconds=2, speed_factor=0.5,
        prop="reeling_notes",
    ),
)  # fmt: skip
PROPS = (
    Prop("reeling_notes", sprite="reeling_notes", tags=("unlisted",)),
    Prop(
        "sown_briar", sprite="sown_briar", health=1, touch_damage=6, damage_type="pierce",
        components=(Collider(mass=1000), HitBox(box=Box(10, 8)), Lifetime(seconds=3)),
    ),
)  # fmt: skip
ENEMIES = (HEDGE_STAG, MANTIS, HORNET, SOWER, BLOWBALL, MANDRAKE)
