"""Who lives in the Crypt."""

from torchfall.api import (
    Box,
    Collider,
    Damage,
    Damaged,
    Died,
    Enemy,
    Entity,
    HitBox,
    Layer,
    Light,
    Prop,
    Script,
    StatusEffect,
    direction,
    turn,
)
from torchfall_bestiary.moves import call_up, dismiss, find_a_line, minions, swipe

SHIELD_ARC = 75  # degrees to each side
PAST_A_SHIELD = "crush", "fire", "poison"
MOST_RISEN = 2
STOLEN_COINS = 3
WATCHED_ARC, WEEPING_STEPS = 50, 24  # degrees to each side; tenths of a second
ARROW_SPEED, GLANCE_SECONDS = 150, 0.1
HEAP_SECONDS = 3
KINDLING_REACH = 100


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
    health=45, speed=44, touch_damage=12, resists="pierce", weak_to="crush", threat=2, weight=1.5,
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
    health=21, speed=66, flying=True, resists="frost", weak_to="shock", threat=1.5,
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
    health=39, speed=40, resists="fire", weak_to="pierce", threat=3, weight=1.3,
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
    health=54, speed=30, touch_damage=12, resists="fire", weak_to="shock", threat=3.5, weight=0.7,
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
    health=45, speed=34, resists="frost", weak_to="slash", threat=4,
    tags=("fight", "crypt", "support"), behaviour=raise_the_dead, on={Died: dismiss},
    death_sound="wail",
    components=(HitBox(box=Box(12, 20, y=6)), Light(radius=40, colour="#204830")),
)  # fmt: skip


def pilfer(self: Entity) -> Script:
    while True:
        if not (yield self.chase(seconds=4, within=32)):
            continue
        yield self.telegraph(seconds=0.45)
        self.effect(sound="base:squeak")
        yield self.rush(self.facing, speed=160, seconds=0.22, animation="attack")
        yield self.flee(seconds=2 if self.data.get("stolen") else 0.6, beyond=110)


def steal(self: Entity, hit: Damaged) -> None:
    for player in self.room.players if hit.source is self else ():
        if player is hit.target and (coins := min(player.coins, STOLEN_COINS)):
            player.coins -= coins
            self.data["stolen"] = [*self.data.get("stolen", ()), [player.id, coins]]
            self.effect("base:sparkle", "base:coin")


def give_back(self: Entity, event: Died) -> None:
    for owner, coins in self.data.pop("stolen", ()) if event.entity is self else ():
        for player in (each for each in self.game.players if each.id == owner):
            player.coins += coins
            player.effect("base:sparkle", "base:coin")


GRAVE_RAT = Enemy(
    "grave_rat", sprite="grave_rat",
    description="Nips at your purse and runs, and you get the coins back when it dies.",
    health=21, speed=68, touch_damage=6, resists="poison", weak_to="slash", threat=1.5,
    tags=("fight", "crypt", "flank"), behaviour=pilfer, on={Damaged: steal, Died: give_back},
    death_sound="squeak", components=(HitBox(box=Box(16, 11, y=2)),),
)  # fmt: skip


def _is_watched(self: Entity) -> bool:
    return any(
        abs(turn(player.facing, player.angle_to(self))) < WATCHED_ARC and player.sees(self)
        for player in self.room.players
    )


def mourn(self: Entity) -> Script:
    while True:
        for _ in range(WEEPING_STEPS):
            if _is_watched(self):
                yield self.wait(0.1, animation="still")
            elif (yield self.chase(seconds=0.1, within=24)):
                yield self.telegraph(seconds=0.55)
                swipe(self, 32, 12)
                yield self.wait(0.9, animation="attack")
        if _is_watched(self):
            yield self.telegraph(seconds=0.6)
            self.shoot("base:tear", self.facing, count=2, spread=10)
            self.effect(sound="base:wail")


MOURNER = Enemy(
    "mourner", sprite="mourner",
    description="Only weeps while someone faces it, and runs at a turned back.",
    health=48, speed=84, resists="slash", weak_to="crush", threat=3, weight=0.7,
    tags=("fight", "crypt", "flank"), behaviour=mourn, death_sound="crack",
    components=(
        Collider(mask=Layer.TERRAIN | Layer.ENEMY, mass=5), HitBox(box=Box(14, 18, y=6)),
    ),
)  # fmt: skip


def lead_the_shot(self: Entity) -> Script:
    while True:
        yield self.flee(seconds=0.7, beyond=70)
        yield from find_a_line(self, 120)
        yield self.telegraph(seconds=0.65)
        prey = self.nearest_player() or self
        was_x, was_y = prey.x, prey.y
        yield self.wait(GLANCE_SECONDS, animation="windup")
        lead = self.distance_to(prey) / ARROW_SPEED / GLANCE_SECONDS
        x, y = prey.x + (prey.x - was_x) * lead, prey.y + (prey.y - was_y) * lead
        self.shoot("base:barbed_arrow", direction(x - self.x, y - self.y), speed=ARROW_SPEED)
        self.effect(sound="base:bow")
        yield self.wait(0.3, animation="attack")
        yield self.wait(1.2)


BONE_ARCHER = Enemy(
    "bone_archer", sprite="bone_archer",
    description="Shoots at where you are going, so change your mind.",
    health=33, speed=38, resists="pierce", weak_to="crush", threat=2.5,
    tags=("fight", "crypt", "ranged"), behaviour=lead_the_shot, death_sound="bones",
    components=(HitBox(box=Box(12, 18, y=5)),),
)  # fmt: skip


def shamble(self: Entity) -> Script:
    while True:
        if (yield self.chase(seconds=4, within=26)):
            yield self.telegraph(seconds=0.6)
            swipe(self, 34, 11)
            yield self.wait(0.4, animation="attack")
            yield self.wait(0.5)


def collapse(self: Entity, event: Died) -> None:
    if event.entity is self and not self.data.get("risen"):
        self.room.spawn("base:bone_heap", self.x, self.y).team = self.team


def gather_itself(self: Entity) -> Script:
    yield self.wait(HEAP_SECONDS - 1)
    yield self.wait(1, animation="windup")
    risen = self.room.spawn("base:revenant", self.x, self.y)
    risen.team, risen.data["risen"] = self.team, True
    risen.effect("base:dust", "base:bones")
    self.remove()


REVENANT = Enemy(
    "revenant", sprite="revenant",
    description="Falls in a heap, and gets up once more unless you scatter that too.",
    health=36, speed=34, resists="frost", weak_to="fire", threat=2.5,
    tags=("fight", "crypt", "front"), behaviour=shamble, on={Died: collapse}, death_sound="bones",
    components=(HitBox(box=Box(14, 19, y=6)),),
)  # fmt: skip

BONE_HEAP = Enemy(
    "bone_heap", sprite="bone_heap", description="A revenant again in three seconds.", tags=(),
    health=10, speed=0, touch_damage=0, resists="frost", weak_to="fire", threat=0.1,
    behaviour=gather_itself, death_sound="bones",
    components=(Collider(mass=8), HitBox(box=Box(16, 12, y=2))),
)  # fmt: skip


def kindle(self: Entity) -> Script:
    while True:
        yield self.flee(seconds=0.8, beyond=70)
        yield from find_a_line(self, 110)
        near = self.room.near(self.x, self.y, KINDLING_REACH, self.friends)
        if others := [each for each in near if each.definition.id != self.definition.id]:
            yield self.telegraph(seconds=0.7, animation="cast")
            self.effect(sound="base:wisp")
            for other in others:
                self.room.beam(self.x, self.y, other.x, other.y, "base:mend_beam")
                other.apply("base:wight_lit")
        yield self.telegraph(seconds=0.6)
        self.shoot("base:stolen_flame", self.facing, damage=8)
        self.effect(sound="base:flame")
        yield self.wait(0.4, animation="attack")
        yield self.wait(1.4)


CANDLE_WIGHT = Enemy(
    "candle_wight", sprite="candle_wight",
    description="Lights a blue flame over the others, which hurries them on.",
    health=36, speed=30, resists="fire", weak_to="frost", threat=3,
    tags=("fight", "crypt", "support"), behaviour=kindle, death_sound="puff",
    components=(HitBox(box=Box(12, 18, y=6)), Light(radius=56, colour="#305878", flicker=0.15)),
)  # fmt: skip

STATUSES = (
    StatusEffect(
        "wight_lit", description="Moves 40% faster.", seconds=4, speed_factor=1.4,
        prop="wight_flame",
    ),
)  # fmt: skip
PROPS = (Prop("wight_flame", sprite="wight_flame", tags=("unlisted",)),)
ENEMIES = (
    SKELETON, BAT, CULTIST, TOMB_GUARD, BONECALLER,
    GRAVE_RAT, MOURNER, BONE_ARCHER, REVENANT, BONE_HEAP, CANDLE_WIGHT,
)  # fmt: skip
