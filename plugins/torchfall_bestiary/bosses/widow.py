"""The Widow. She wraps one hero in silk, which a friend tears far faster than its captive can."""

from torchfall.api import (
    Box,
    Collider,
    Damage,
    Died,
    Enemy,
    Entity,
    HitBox,
    Light,
    Prop,
    Script,
    StatusEffect,
    tr,
)
from torchfall_bestiary.bosses.phases import Lines, fall, reign
from torchfall_bestiary.moves import call_up, mark, place

DAMAGE, BITE = 8, 12
SPOKES, SPOKE_SPEEDS = 7, (46, 60, 74, 88)
WARNING_STEPS, WRAPPED_STEPS = 9, 40  # tenths of a second
STRANDS_ALONE, STRANDS, TORN_BY_A_FRIEND = 2, 6, 3
DROP_SECONDS, DROP_LIFT = 1.1, 280


def skitter(self: Entity) -> Script:
    for clockwise in (True, False):
        yield self.circle(0.9, radius=64, clockwise=clockwise, pace=2)
        yield self.telegraph(seconds=0.65)
        self.shoot("base:tear", self.facing, count=4, spread=54, speed=100, damage=DAMAGE)
        self.effect(sound="base:bite")
        yield self.wait(0.9, animation="attack")


def weave(self: Entity) -> Script:
    """The spokes of a web, each time where the last left room."""
    yield self.telegraph(seconds=0.8, animation="cast")
    start = self.facing
    for wheel in range(3 + self.data["phase"]):
        angle = start + wheel * 180 / SPOKES
        for speed in SPOKE_SPEEDS:
            self.shoot("base:needle", angle, count=SPOKES, spread=360, speed=speed, damage=DAMAGE)
        self.effect(sound="base:whip")
        yield self.wait(1, animation="cast")
    yield self.wait(0.6)


def wrap(self: Entity) -> Script:
    yield self.telegraph(seconds=0.2, animation="cast")
    if not (players := [each for each in self.room.players if each.has_in_view(self)]):
        return
    prey = self.random.choice(players)
    for _ in range(WARNING_STEPS):
        self.room.beam(self.x, self.y, prey.x, prey.y, "base:silk_line")
        yield self.wait(0.1, animation="cast")
    if prey.alive and self.sees(prey):
        is_alone = len(self.room.players) == 1
        # Her captive could dodge nothing.
        self.room.clear_shots(self.x, self.y, self.room.width + self.room.height)
        cocoon = place(self, "base:web_cocoon", prey.x, prey.y)
        cocoon.team = self.team
        cocoon.data |= {"captive": prey.id, "strands": STRANDS_ALONE if is_alone else STRANDS}
        cocoon.attach(prey, y=-2)
        cocoon.effect(sound="base:rustle")
        for player in self.room.players:
            player.tell(
                tr("Cut your way out!")
                if player is prey
                else tr("Cut {name} free!", name=prey.name)
            )
        while cocoon.alive and cocoon.room is self.room:
            yield self.wait(0.2, animation="windup")
    yield self.wait(0.8)


def hold(self: Entity) -> Script:
    captive = self.game.entity(self.data.get("captive", 0))
    for _ in range(WRAPPED_STEPS):
        if not (captive and captive.alive and self.master and self.master.room is captive.room):
            break
        captive.apply("base:wrapped")
        yield self.wait(0.1)
    else:
        if captive:
            captive.damage(BITE, "poison", source=self.master)
            captive.effect("base:venom_puff", "base:bite")
    self.remove()


def tear(self: Entity, hit: Damage) -> None:
    """Strands part by the number of hits, whatever their size."""
    if hit.target is self:
        hit.cancelled = True
        if hit.source and not hit.status:
            is_captive = hit.source.id == self.data.get("captive")
            torn = 1 if is_captive else TORN_BY_A_FRIEND
            self.data["strands"] = self.data.get("strands", 0) - torn
            self.room.effect(self.x, self.y, "base:dust", "base:rustle")
            if self.data["strands"] <= 0:
                self.remove()


def drop_in(self: Entity) -> Script:
    """Up her thread, and down on a hero, with a leg on every side."""
    yield self.telegraph(seconds=0.5)
    prey = self.nearest_player() or self
    mark(self, "base:slam_mark", prey.x, prey.y, DROP_SECONDS, BITE)
    self.glide(prey.x, prey.y, DROP_SECONDS)
    self.push(0, 0, lift=DROP_LIFT)
    yield self.wait(DROP_SECONDS, animation="cast")
    self.move_to(self.x, self.y)
    self.shoot("base:tear", 22.5, count=8, spread=360, speed=80, damage=DAMAGE)
    yield self.wait(1.1, animation="attack")


def empty_the_larder(self: Entity) -> Script:
    call_up(self, "base:skeleton", 1)
    yield self.wait(0.5)


LINES = Lines(
    tr("Such a pretty light. It brings me such pretty moths."),
    (tr("You have torn my veil. I shall wear you instead."),),
    tr("Who will sit up with my husbands now?"),
)
PHASES = (skitter, weave, wrap), (drop_in, weave, skitter, wrap)

WIDOW = Enemy(
    "widow", name="The Widow", sprite="widow", tags=("boss", "crypt"),
    description="Cut her silk before she bites, a friend's most of all.",
    health=760, speed=34, touch_damage=0, resists="poison", weak_to="fire", threat=24,
    behaviour=lambda self: reign(self, PHASES, empty_the_larder, LINES), on={Died: fall(LINES)},
    death_sound="screech",
    components=(
        Collider(width=24, height=14, mass=30), HitBox(box=Box(32, 30, y=11)),
        Light(radius=100, colour="#605060", height=20),
    ),
)  # fmt: skip

COCOON = Prop(
    "web_cocoon", sprite="web_cocoon", health=1, behaviour=hold, on={Damage: tear},
    tags=("unlisted",), components=(HitBox(box=Box(22, 22, y=5)),),
)  # fmt: skip
WRAPPED = StatusEffect("wrapped", description="Held by silk.", seconds=0.2, speed_factor=0.15)
