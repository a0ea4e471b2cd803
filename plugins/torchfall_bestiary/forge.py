"""Who lives in the Cinder Forge."""

from torchfall.api import (
    Box,
    Collider,
    Damage,
    Enemy,
    Entity,
    HitBox,
    Layer,
    Lifetime,
    Light,
    Prop,
    Script,
    StatusEffect,
    offset,
)
from torchfall_bestiary.moves import find_a_line, mark
from torchfall_bestiary.shots import EMBER_LIGHT

FLIGHT_SECONDS, FLIGHT_LIFT = 1.1, 280
BURST_RADIUS, BURST_DAMAGE = 28, 20
ERUPTIONS, ERUPTION_STEP = 7, 19
BREATH_SHOTS, BREATH_ARC = 9, 64
TRAIL_STEPS = 5
PLATE_HITS, PLATING_REACH = 3, 110


def charge(self: Entity) -> Script:
    while True:
        yield self.chase(seconds=1, within=110)
        if not self.sees(self.nearest_player()):
            yield self.chase(seconds=0.4)
            continue
        yield self.telegraph(seconds=0.7)
        self.effect(sound="base:charge")
        if (yield self.rush(self.facing, speed=200, seconds=1.1, animation="attack")):
            self.effect("base:dust", "base:slam", shake=3)
            self.push(self.facing + 180, 220)
            yield self.wait(1.4, animation="stunned")
        else:
            yield self.wait(0.6)


TUSKER = Enemy(
    "tusker", sprite="tusker", description="Charges in a line, and is stunned if it hits a wall.",
    health=60, speed=34, touch_damage=16, resists="slash", weak_to="frost", threat=4, weight=0.7,
    tags=("fight", "forge", "front"), behaviour=charge, death_sound="enemy_death",
    components=(
        Collider(width=14, height=10, mask=Layer.TERRAIN | Layer.ENEMY, mass=3),
        HitBox(box=Box(20, 14, y=2), states={"attack": Box(24, 14, x=3, y=2)}),
    ),
)  # fmt: skip


def bombard(self: Entity) -> Script:
    while True:
        yield self.flee(seconds=0.9, beyond=70)
        yield self.chase(seconds=3, within=120)
        yield self.telegraph(seconds=0.5)
        if player := self.nearest_player():
            mark(self, "base:blast_mark", player.x, player.y, FLIGHT_SECONDS)
            bomb = self.room.spawn("base:lobbed_bomb", self.x, self.y)
            bomb.glide(player.x, player.y, FLIGHT_SECONDS)
            bomb.push(0, 0, lift=FLIGHT_LIFT)
            self.effect(sound="base:fuse")
        yield self.wait(0.4, animation="attack")
        yield self.wait(1.3)


SAPPER = Enemy(
    "sapper", sprite="sapper", description="Lobs bombs at where you stand, over any cover.",
    health=26, speed=46, resists="crush", weak_to="fire", threat=3,
    tags=("fight", "forge", "ranged"), behaviour=bombard, death_sound="enemy_death",
    components=(HitBox(box=Box(12, 15, y=3)),),
)  # fmt: skip


def blow_up(self: Entity) -> Script:
    while not (yield self.chase(seconds=4, within=26)):
        pass
    self.effect(sound="base:fuse")
    yield self.telegraph(seconds=0.75)
    self.room.effect(self.x, self.y, "base:explosion", "base:explosion", shake=4)
    self.room.blast(
        self.x, self.y, BURST_RADIUS, BURST_DAMAGE, "fire", source=self, knockback=220,
        mask=Layer.PLAYER | Layer.ENEMY,
    )  # fmt: skip
    self.kill()


CINDERLING = Enemy(
    "cinderling", sprite="cinderling", description="Runs up and explodes, hurting its kin too.",
    health=14, speed=72, touch_damage=6, resists="fire", weak_to="pierce", threat=1.5,
    tags=("fight", "forge", "flank"), behaviour=blow_up, death_sound="puff",
    components=(
        Collider(width=8, height=6, mask=Layer.TERRAIN | Layer.ENEMY, mass=0.6),
        HitBox(box=Box(11, 11, y=2)), Light(radius=44, colour="#884018", flicker=0.2),
    ),
)  # fmt: skip


def pound(self: Entity) -> Script:
    while True:
        yield from find_a_line(self, 100)
        yield self.telegraph(seconds=0.7)
        self.effect("base:dust", "base:slam", shake=3)
        length = self.room.ray(self.x, self.y, self.facing, ERUPTIONS * ERUPTION_STEP)[0]
        for step in range(1, int(length // ERUPTION_STEP) + 1):
            dx, dy = offset(self.facing, step * ERUPTION_STEP)
            mark(self, "base:fire_mark", self.x + dx, self.y + dy, 0.5 + 0.1 * step)
        yield self.wait(0.6, animation="attack")
        yield self.chase(seconds=1.8)


GOLEM = Enemy(
    "golem", sprite="golem", description="Pounds the ground, which erupts in a line towards you.",
    health=80, speed=22, touch_damage=14, resists="pierce", weak_to="shock", threat=5, weight=0.7,
    tags=("fight", "forge", "front"), behaviour=pound, death_sound="metal_death",
    components=(
        Collider(width=14, height=10, mask=Layer.TERRAIN | Layer.ENEMY, mass=8),
        HitBox(box=Box(20, 22, y=7)), Light(radius=52, colour="#703818", height=12),
    ),
)  # fmt: skip


def scorch(self: Entity) -> Script:
    while True:
        yield from find_a_line(self, 80)
        clockwise = self.random.random() < 0.5
        for _ in range(TRAIL_STEPS):
            x, y = self.x, self.y
            yield self.circle(0.3, radius=52, clockwise=clockwise)
            self.room.spawn("base:embers", x, y)  # behind it, so that it is not hidden by them
        yield self.telegraph(seconds=0.6)
        for shot in range(BREATH_SHOTS):
            self.shoot("base:gout", self.facing + BREATH_ARC * (shot / (BREATH_SHOTS - 1) - 0.5))
            self.effect(sound="base:flame")
            yield self.wait(0.07, animation="attack")
        yield self.wait(1.2)


SALAMANDER = Enemy(
    "salamander", sprite="salamander",
    description="Fences you in with a burning trail, and then sweeps you with its breath.",
    health=36, speed=56, resists="fire", weak_to="frost", threat=3.5,
    tags=("fight", "forge", "ranged"), behaviour=scorch, death_sound="splat",
    components=(HitBox(box=Box(20, 11, y=2)), Light(radius=40, colour="#406070")),
)  # fmt: skip


def rivet(self: Entity) -> Script:
    while True:
        yield self.flee(seconds=0.8, beyond=70)
        yield from find_a_line(self, 120)
        near = self.room.near(self.x, self.y, PLATING_REACH, self.friends)
        others = (each for each in near if each.definition.id != self.definition.id)
        if bare := next((each for each in others if not each.has("base:riveted")), None):
            yield self.telegraph(seconds=0.8, animation="cast")
            self.room.beam(self.x, self.y, bare.x, bare.y, "base:mend_beam")
            bare.data["base:plate_hits"] = PLATE_HITS
            bare.apply("base:riveted")
            bare.effect("base:spark", "base:parry")
        else:
            yield self.telegraph(seconds=0.6)
            self.shoot("base:rivet", self.facing, count=3, spread=30)
            self.effect(sound="base:snipe")
        yield self.wait(0.4, animation="attack")
        yield self.wait(1.4)


def take_on_the_plate(wearer: Entity, hit: Damage) -> None:
    if hit.target is wearer and not hit.status and wearer.data.get("base:plate_hits"):
        hit.cancelled = True
        wearer.data["base:plate_hits"] -= 1
        wearer.effect("base:blocked", "base:blocked")
        if not wearer.data["base:plate_hits"]:
            wearer.cure("base:riveted")


PLATER = Enemy(
    "plater", sprite="plater",
    description="Rivets plates onto the others, and each plate stops three hits of any size.",
    health=28, speed=44, resists="crush", weak_to="shock", threat=3.5,
    tags=("fight", "forge", "support"), behaviour=rivet, death_sound="metal_death",
    components=(HitBox(box=Box(13, 16, y=4)),),
)  # fmt: skip

STATUSES = (
    StatusEffect(
        "riveted", description=f"A plate stops the next {PLATE_HITS} hits.", seconds=12,
        prop="riveted_plate", on={Damage: take_on_the_plate},
    ),
)  # fmt: skip
PROPS = (
    Prop("riveted_plate", sprite="riveted_plate", tags=("unlisted",)),
    Prop("lobbed_bomb", sprite="bomb", components=(Lifetime(seconds=FLIGHT_SECONDS),)),
    Prop(
        "embers", sprite="embers", flat=True, touch_damage=6, damage_type="fire",
        components=(HitBox(box=Box(8, 6)), Lifetime(seconds=2.5), EMBER_LIGHT),
    ),
)  # fmt: skip

ENEMIES = (TUSKER, SAPPER, CINDERLING, GOLEM, SALAMANDER, PLATER)
