"""The hazards of the garden, the archive and the deep. Each harms enemies as it does players."""

import math

from torchfall.api import (
    TILE,
    Box,
    Died,
    Entity,
    HitBox,
    Layer,
    Light,
    Prop,
    Script,
    StatusEffect,
    Strike,
    offset,
)

CREATURES = Layer.PLAYER | Layer.ENEMY
LOOK_SECONDS = 0.1
PUFFBALL_TOUCH, POLLEN_RADIUS = 6, 20
SWELL_SECONDS, POLLEN_SECONDS, FALLOW_SECONDS, GROW_SECONDS = 0.85, 3, 5, 1
BLADE_DAMAGE, BLADE_RADIUS, BLADE_SPEED, BLADE_RUN = 10, 7, 110, 6 * TILE
BLADE_REST_SECONDS, BLADE_WINDUP_SECONDS = (1.8, 2.8), 0.9
GAZE_DAMAGE, GAZE_RADIUS, STILL_WITHIN = 9, 40, 3
SLEEP_SECONDS, WAKE_SECONDS, STARE_SECONDS = (3, 5), 1.1, 1.2


def _is_watched_in_a_fight(trap: Entity) -> bool:
    return trap.room.locked and any(player.has_in_view(trap) for player in trap.room.players)


def _walkers(trap: Entity, radius: float) -> list[Entity]:
    near = trap.room.near(trap.x, trap.y, radius, CREATURES)
    return [each for each in near if not getattr(each.definition, "flying", False)]


def await_a_touch(self: Entity) -> Script:
    while not _walkers(self, PUFFBALL_TOUCH):
        yield self.wait(LOOK_SECONDS)
    self.kill()


def burst(puffball: Entity, event: Died) -> None:
    for thing in ("base:puffball_husk", "base:pollen_burst"):
        puffball.room.spawn(thing, puffball.x, puffball.y)


def swell_and_regrow(self: Entity) -> Script:
    if not self.data.get("has_burst"):
        yield self.wait(SWELL_SECONDS, animation="windup")
        self.data["has_burst"] = True
        self.room.spawn("base:pollen_cloud", self.x, self.y)
    yield self.wait(POLLEN_SECONDS + FALLOW_SECONDS)
    yield self.wait(GROW_SECONDS, animation="grow")
    self.room.spawn("base:puffball", self.x, self.y)
    self.remove()


def choke(self: Entity) -> Script:
    for _ in range(round(POLLEN_SECONDS / LOOK_SECONDS)):
        for creature in self.room.near(self.x, self.y, POLLEN_RADIUS, CREATURES):
            if not creature.has("base:choked"):
                creature.apply("base:choked")
        yield self.wait(LOOK_SECONDS)
    self.remove()


def _free_run(blade: Entity, angle: float) -> float:
    length, _ = blade.room.ray(blade.x, blade.y, angle, BLADE_RUN + TILE / 2, Layer.TERRAIN)
    return max(0, length - TILE / 2)


def _track(blade: Entity) -> list[list[float]]:
    """Its two ends: where the blade was put, and the end of the longest free run from there."""
    if "track" not in blade.data:
        inwards = sorted(
            (0, 90, 180, 270),
            key=lambda angle: math.dist(_ahead(blade, angle, TILE), blade.room.centre),
        )
        angle = max(inwards, key=lambda angle: round(_free_run(blade, angle)))
        blade.data["track"] = [[blade.x, blade.y], _ahead(blade, angle, _free_run(blade, angle))]
    track: list[list[float]] = blade.data["track"]
    return track


def _ahead(blade: Entity, angle: float, length: float) -> list[float]:
    dx, dy = offset(angle, length)
    return [blade.x + dx, blade.y + dy]


def _cut_along(self: Entity, x: float, y: float) -> Script:
    seconds = max(LOOK_SECONDS, math.dist((self.x, self.y), (x, y)) / BLADE_SPEED)
    self.glide(x, y, seconds)
    self.touch_damage, cut = BLADE_DAMAGE, set[int]()
    for _ in range(math.ceil(seconds / LOOK_SECONDS)):
        yield self.wait(LOOK_SECONDS, animation="attack")
        for enemy in _walkers(self, BLADE_RADIUS):
            if enemy.layer == Layer.ENEMY and enemy.id not in cut:
                cut.add(enemy.id)
                enemy.damage(BLADE_DAMAGE, "slash")


def sweep(self: Entity) -> Script:
    while True:
        self.touch_damage = 0
        yield self.wait(self.random.uniform(*BLADE_REST_SECONDS))
        if _is_watched_in_a_fight(self):
            x, y = max(_track(self), key=lambda end: math.dist(end, (self.x, self.y)))
            self.room.beam(self.x, self.y, x, y, "base:blade_track")
            self.effect(sound="base:ratchet")
            yield self.wait(BLADE_WINDUP_SECONDS, animation="windup")
            yield from _cut_along(self, x, y)


def watch(self: Entity) -> Script:
    while True:
        yield self.wait(self.random.uniform(*SLEEP_SECONDS))
        if _is_watched_in_a_fight(self):
            self.room.spawn("base:gaze", self.x, self.y).effect(sound="base:stare")
            yield self.wait(WAKE_SECONDS, animation="windup")
            yield self.wait(STARE_SECONDS, animation="attack")


def stare(self: Entity) -> Script:
    """Strikes each creature once, if it has moved since the last look. A late player's looks begin
    and end as it sees them do.
    """
    yield self.wait(WAKE_SECONDS)
    places, struck = dict[int, tuple[float, float]](), set[int]()
    looks = round(STARE_SECONDS / LOOK_SECONDS)
    late = {each.id: round(each.lag / LOOK_SECONDS) for each in self.room.players}
    for look in range(looks + max(late.values(), default=0)):
        near = self.room.near(self.x, self.y, GAZE_RADIUS, CREATURES)
        near = [each for each in near if 0 <= look - late.get(each.id, 0) < looks]
        seen = [each for each in near if self.distance_to(each) < GAZE_RADIUS and self.sees(each)]
        for creature in (each for each in seen if each.id in places and each.id not in struck):
            if math.dist(places[creature.id], (creature.x, creature.y)) > STILL_WITHIN:
                struck.add(creature.id)
                creature.damage(GAZE_DAMAGE, source=self)
                self.room.beam(self.x, self.y, creature.x, creature.y, "base:lightning")
        places = {each.id: (each.x, each.y) for each in seen}
        yield self.wait(LOOK_SECONDS, animation="attack")
    self.remove()


PUFFBALL = Prop(
    "puffball",
    description="Bursts at a touch or a hit, leaves a cloud of choking pollen, and grows again.",
    sprite="puffball",
    health=1,
    hurt_sound="splat",
    behaviour=await_a_touch,
    on={Died: burst},
    components=(HitBox(box=Box(10, 10, y=2)), Light(radius=30, colour="#605020", height=2)),
)
HUSK = Prop("puffball_husk", sprite="puffball_husk", tags=("unlisted",), behaviour=swell_and_regrow)
POLLEN_BURST = Prop(
    "pollen_burst",
    sprite="danger",
    flat=True,
    tags=("unlisted",),
    components=(
        Strike(
            seconds=SWELL_SECONDS, radius=POLLEN_RADIUS, damage=4, mask=CREATURES, sound="pollen"
        ),
        Light(radius=44, colour="#906080", height=0),
    ),
)
POLLEN = Prop(
    "pollen_cloud",
    sprite="pollen_cloud",
    flat=True,
    tags=("unlisted",),
    behaviour=choke,
    components=(Light(radius=52, colour="#606038", height=0),),
)
CHOKED = StatusEffect(
    "choked",
    description="Loses health, and deals half its damage.",
    seconds=1.5,
    damage_per_second=3,
    damage_factor=0.5,
)
CLOCK_BLADE = Prop(
    "clock_blade",
    description="In a fight it winds up, shows its track, and runs along it through all who walk.",
    sprite="clock_blade",
    flat=True,
    damage_type="slash",
    behaviour=sweep,
    components=(HitBox(box=Box(12, 10)), Light(radius=34, colour="#786858", height=0)),
)
FLOOR_EYE = Prop(
    "floor_eye",
    description="In a fight it opens, and strikes whoever moves within its ring.",
    sprite="floor_eye",
    flat=True,
    behaviour=watch,
    components=(Light(radius=34, colour="#402860", height=0),),
)
GAZE = Prop(
    "gaze",
    sprite="gaze",
    flat=True,
    tags=("unlisted",),
    behaviour=stare,
    components=(Light(radius=96, colour="#804070", height=0),),
)
PROPS = PUFFBALL, HUSK, POLLEN_BURST, POLLEN, CLOCK_BLADE, FLOOR_EYE, GAZE
