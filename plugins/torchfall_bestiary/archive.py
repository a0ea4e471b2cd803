"""Who lives in the Hollow Archive."""

from torchfall.api import (
    Box,
    Collider,
    Enemy,
    Entity,
    HitBox,
    Layer,
    Lifetime,
    Light,
    Prop,
    Script,
    offset,
)
from torchfall_bestiary.moves import ahead, find_a_line, is_open, mark, place, swipe
from torchfall_bestiary.shots import MARK_LIGHT, WITCH_LIGHT

SLASH_WARNINGS = 0.7, 0.55, 0.45, 0.4
UNWOUND, WINDING_SECONDS = 2, 2.4  # on the damage that it takes
ORBIT_SECONDS, ORBIT_STEP, ORBIT_SPEED = 3.2, 0.05, 230  # the last in degrees a second
ORBIT_RADIUS, ORBIT_GROWTH = 42, 60
GAPE_STEPS, GAPE_RADIUS, MOST_SPAT = 24, 30, 7
LETTERS, LETTER_SPACING = 5, 15
REWIND_SECONDS = 2


def march(self: Entity) -> Script:
    while True:
        self.vulnerability = 1
        yield from find_a_line(self, 50)
        for warning in SLASH_WARNINGS:
            yield self.telegraph(seconds=warning)
            yield self.rush(self.facing, speed=130, seconds=0.16, animation="attack")
            swipe(self, 30, 12)
            yield self.wait(0.15, animation="attack")
        self.vulnerability = UNWOUND
        self.effect(sound="base:clockwork")
        yield self.wait(WINDING_SECONDS, animation="winding")


TIN_SENTRY = Enemy(
    "tin_sentry", sprite="tin_sentry",
    description="Slashes four times, ever faster, and takes double damage while it winds itself.",
    health=60, speed=44, touch_damage=10, resists="pierce", weak_to="shock", threat=3.5,
    tags=("fight", "archive", "front"), first_floor=3, behaviour=march, death_sound="metal_death",
    components=(
        Collider(mask=Layer.TERRAIN | Layer.ENEMY, mass=2.5), HitBox(box=Box(13, 22, y=7)),
    ),
)  # fmt: skip


def revolve(self: Entity) -> Script:
    while True:
        yield from find_a_line(self, 56)
        yield self.telegraph(seconds=0.7)
        weight = place(self, "base:armillary_weight", self.x, self.y)
        weight.data["angle"] = self.facing + 180
        self.effect(sound="base:whirl")
        yield self.chase(seconds=ORBIT_SECONDS, pace=0.4, animation="attack")
        yield self.wait(1.6)


def orbit(self: Entity) -> Script:
    while (hub := self.master) and hub.alive:
        radius = min(ORBIT_RADIUS, self.data.get("radius", 0) + ORBIT_GROWTH * ORBIT_STEP)
        angle = self.data.get("angle", 0) + ORBIT_SPEED * ORBIT_STEP
        self.data |= {"radius": radius, "angle": angle}
        self.glide(*ahead(hub, angle, radius), ORBIT_STEP)
        yield self.wait(ORBIT_STEP)
    self.remove()


ARMILLARY = Enemy(
    "armillary", sprite="armillary",
    description="Swings a planet round itself: stay outside its orbit, or well inside.",
    health=66, speed=32, resists="slash", weak_to="crush", threat=4.5, weight=0.7,
    tags=("fight", "archive", "front"), first_floor=3, behaviour=revolve, death_sound="metal_death",
    components=(
        Collider(mask=Layer.TERRAIN | Layer.ENEMY, mass=6), HitBox(box=Box(16, 20, y=7)),
        Light(radius=44, colour="#605028"),
    ),
)  # fmt: skip


def devour(self: Entity) -> Script:
    while True:
        yield from find_a_line(self, 60)
        eaten = 0
        self.effect(sound="base:rustle")
        for _ in range(GAPE_STEPS):
            eaten += self.room.clear_shots(self.x, self.y, GAPE_RADIUS, Layer.PLAYER)
            yield self.wait(0.05, animation="open")
        yield self.telegraph(seconds=0.5)
        if count := min(eaten, MOST_SPAT):
            self.shoot("base:rune", self.facing, count=count, spread=14 * (count - 1))
            self.effect(sound="base:enemy_shot")
            yield self.wait(0.4, animation="attack")
        else:
            self.effect(sound="base:bite")
            yield self.rush(self.facing, speed=180, seconds=0.4, animation="attack")
        yield self.wait(1.3)


GRIMOIRE = Enemy(
    "grimoire", sprite="grimoire",
    description="While open it swallows shots, and spits them back; left hungry, it bites.",
    health=26, speed=58, touch_damage=10, flying=True, resists="shock", weak_to="fire", threat=2.5,
    tags=("fight", "archive", "flank"), first_floor=3, behaviour=devour, death_sound="rustle",
    components=(HitBox(box=Box(14, 16, y=8)),),
)  # fmt: skip


def fold(self: Entity) -> Script:
    while True:
        yield from find_a_line(self, 90)
        yield self.telegraph(seconds=0.6)
        self.shoot("base:paper_dart", self.facing, count=3, spread=44)
        self.effect(sound="base:rustle")
        yield self.wait(0.3, animation="attack")
        yield self.circle(2.4, radius=80, clockwise=self.random.random() < 0.5)


PAPER_CRANE = Enemy(
    "paper_crane", sprite="paper_crane",
    description="Its darts fly past you, and then come back to wherever it has flown.",
    health=22, speed=48, flying=True, resists="crush", weak_to="slash", threat=3,
    tags=("fight", "archive", "ranged"), first_floor=3, behaviour=fold, death_sound="rustle",
    components=(HitBox(box=Box(16, 14, y=7)),),
)  # fmt: skip


def write(self: Entity, x: float, y: float, seconds: float, angle: float | None = None) -> None:
    """A letter that hangs in the air, and then flies at an angle, or else at the nearest player."""
    if is_open(self, x, y):
        place(self, "base:hanging_rune", x, y).data |= {"seconds": seconds, "angle": angle}


def hang(self: Entity) -> Script:
    yield self.wait(self.data.get("seconds", 1))
    is_seen = any(player.has_in_view(self) for player in self.room.players)
    if is_seen and self.master and self.master.alive:
        angle = self.data.get("angle")
        if angle is None:
            self.shoot("base:rune", self.angle_to_player())
        else:
            self.shoot("base:rune", angle, speed=70)
        self.effect(sound="base:enemy_shot")
    self.remove()


def inscribe(self: Entity) -> Script:
    while True:
        yield self.flee(seconds=1, beyond=80)
        yield from find_a_line(self, 120)
        yield self.telegraph(seconds=0.4)
        x, y = ahead(self, self.facing, 18)
        across = self.facing + 90
        for index in range(LETTERS):
            dx, dy = offset(across, (index - LETTERS // 2) * LETTER_SPACING)
            write(self, x + dx, y + dy, 1.2 + 0.12 * index)
            yield self.wait(0.15, animation="cast")
        yield self.wait(1.2, animation="attack")
        yield self.wait(1.6)


INK_SCRIBE = Enemy(
    "ink_scribe", sprite="ink_scribe",
    description="Writes letters in the air that fly at you one by one, unless it dies first.",
    health=28, speed=38, resists="frost", weak_to="pierce", threat=3.5,
    tags=("fight", "archive", "ranged"), first_floor=3, behaviour=inscribe, death_sound="splat",
    components=(HitBox(box=Box(13, 18, y=6)), Light(radius=36, colour="#283860")),
)  # fmt: skip


def turn_back(self: Entity) -> Script:
    while True:
        yield self.flee(seconds=0.8, beyond=70)
        yield from find_a_line(self, 120)
        yield self.telegraph(seconds=0.5)
        prey = self.nearest_player() or self
        dial = place(self, "base:time_dial", prey.x, prey.y)
        self.effect(sound="base:clockwork")
        yield self.wait(REWIND_SECONDS, animation="cast")
        if prey.alive and prey.room is self.room:
            self.room.beam(prey.x, prey.y, dial.x, dial.y, "base:mend_beam")
            prey.move_to(dial.x, dial.y)
            prey.effect("base:blink", "base:cuckoo")
            mark(self, "base:ink_mark", dial.x, dial.y, 0.9)
        yield self.wait(0.6, animation="attack")
        yield self.wait(2.4)


CUCKOO = Enemy(
    "cuckoo", sprite="cuckoo",
    description="When it calls, you are back on its dial, where you stood two seconds ago.",
    health=34, speed=34, resists="fire", weak_to="crush", threat=3.5,
    tags=("fight", "archive", "support"), first_floor=3, behaviour=turn_back, death_sound="cuckoo",
    components=(HitBox(box=Box(16, 21, y=7)),),
)  # fmt: skip

PROPS = (
    Prop(
        "armillary_weight", sprite="armillary_weight", touch_damage=14, damage_type="crush",
        behaviour=orbit, tags=("unlisted",),
        components=(HitBox(box=Box(9, 9)), Lifetime(seconds=ORBIT_SECONDS), WITCH_LIGHT),
    ),
    Prop(
        "hanging_rune", sprite="hanging_rune", behaviour=hang, tags=("unlisted",),
        components=(Collider(width=4, height=4, mask=Layer.WALL), WITCH_LIGHT),
    ),
    Prop(
        "time_dial", sprite="time_dial", flat=True, tags=("unlisted",),
        components=(Lifetime(seconds=REWIND_SECONDS), MARK_LIGHT),
    ),
)  # fmt: skip
ENEMIES = (TIN_SENTRY, ARMILLARY, GRIMOIRE, PAPER_CRANE, INK_SCRIBE, CUCKOO)
