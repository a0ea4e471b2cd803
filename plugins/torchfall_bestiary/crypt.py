"""Who lives in the Crypt."""

from torchfall.api import (
    Box,
    Collider,
    Damage,
    Died,
    Enemy,
    Entity,
    HitBox,
    Layer,
    Light,
    Script,
    turn,
)
from torchfall_bestiary.moves import call_up, dismiss, find_a_line, minions

SHIELD_ARC = 75  # degrees to each side
PAST_A_SHIELD = "crush", "fire", "poison"
MOST_RISEN = 2


def lunge(self: Entity) -> Script:
    while True:
        if not (yield self.chase(seconds=4, within=38)):
            continue
        yield self.telegraph(seconds=0.45)
        self.effect(sound="base:swing")
        yield self.rush(self.facing, speed=150, seconds=0.22, animation="attack")
        yield self.wait(0.55)


SKELETON = Enemy(
    "skeleton", sprite="skeleton", description="Closes in, raises its sword, and lunges.",
    health=30, speed=44, touch_damage=12, resists="pierce", weak_to="crush", threat=2, weight=1.5,
    tags=("fight", "crypt", "front"), behaviour=lunge, death_sound="bones",
    components=(HitBox(box=Box(11, 16, y=4), states={"attack": Box(24, 18, x=6, y=3)}),),
)  # fmt: skip


def swoop(self: Entity) -> Script:
    while True:
        yield self.chase(seconds=3, within=70)
        clockwise = self.random.random() < 0.5
        yield self.circle(self.random.uniform(0.8, 2), radius=56, clockwise=clockwise)
        yield self.telegraph(seconds=0.4)
        self.effect(sound="base:screech")
        yield self.rush(self.facing, speed=170, seconds=0.5, animation="attack")
        yield self.wait(0.35)


BAT = Enemy(
    "bat", sprite="bat", description="Circles over pits and crates, then swoops.",
    health=14, speed=66, flying=True, resists="frost", weak_to="shock", threat=1.5,
    tags=("fight", "crypt", "flank"), behaviour=swoop, death_sound="enemy_death",
    components=(HitBox(box=Box(14, 14, y=5)),),
)  # fmt: skip


def cast_fans(self: Entity) -> Script:
    while True:
        yield from find_a_line(self, 100)
        clockwise = self.random.random() < 0.5
        yield self.circle(self.random.uniform(0.7, 1.5), radius=85, clockwise=clockwise, pace=0.7)
        yield self.telegraph(seconds=0.55)
        self.shoot(
            "base:bolt", self.angle_to_player(), count=min(5, 2 + self.game.floor), spread=44
        )
        self.effect(sound="base:enemy_shot")
        yield self.wait(0.6, animation="attack")


CULTIST = Enemy(
    "cultist", sprite="cultist", description="Sidles around you, casting fans of bolts.",
    health=26, speed=40, resists="fire", weak_to="pierce", threat=3, weight=1.3,
    tags=("fight", "crypt", "ranged"), behaviour=cast_fans, death_sound="enemy_death",
    components=(HitBox(box=Box(12, 17, y=4)), Light(radius=34, colour="#402848")),
)  # fmt: skip


def advance(self: Entity) -> Script:
    while True:
        self.data["guarding"] = True
        if not (yield self.chase(seconds=4, within=34)):
            continue
        yield self.telegraph(seconds=0.65)
        self.effect(sound="base:swing_heavy")
        yield self.rush(self.facing, speed=170, seconds=0.2, animation="attack")
        self.data["guarding"] = False
        yield self.wait(1.6, animation="exposed")


def block(self: Entity, hit: Damage) -> None:
    if hit.target is self and hit.source and self.data.get("guarding"):
        in_front = abs(turn(self.facing, self.angle_to(hit.source))) < SHIELD_ARC
        if in_front and hit.damage_type not in PAST_A_SHIELD:
            hit.cancelled = True
            self.effect("base:blocked", "base:blocked")


TOMB_GUARD = Enemy(
    "tomb_guard", sprite="tomb_guard",
    description="Its shield stops all but fire and crushing blows, until it has bashed.",
    health=36, speed=30, touch_damage=12, resists="fire", weak_to="shock", threat=3.5, weight=0.7,
    tags=("fight", "crypt", "front"), behaviour=advance, on={Damage: block}, death_sound="bones",
    components=(
        Collider(mask=Layer.TERRAIN | Layer.ENEMY, mass=2.5), HitBox(box=Box(14, 18, y=5)),
    ),
)  # fmt: skip


def raise_the_dead(self: Entity) -> Script:
    while True:
        yield self.flee(seconds=1.2, beyond=90)
        yield from find_a_line(self, 130)
        if len(minions(self)) < MOST_RISEN:
            yield self.telegraph(seconds=1.3, animation="cast")
            call_up(self, "base:skeleton", 1)
        else:
            yield self.telegraph(seconds=0.6)
            self.shoot("base:skull", self.facing)
            self.effect(sound="base:wail")
        yield self.wait(1.8)


BONECALLER = Enemy(
    "bonecaller", sprite="bonecaller",
    description="Raises skeletons, which fall when it does, and sends skulls after you.",
    health=30, speed=34, resists="frost", weak_to="slash", threat=4,
    tags=("fight", "crypt", "support"), behaviour=raise_the_dead, on={Died: dismiss},
    death_sound="wail",
    components=(HitBox(box=Box(12, 20, y=6)), Light(radius=40, colour="#204830")),
)  # fmt: skip

ENEMIES = (SKELETON, BAT, CULTIST, TOMB_GUARD, BONECALLER)
