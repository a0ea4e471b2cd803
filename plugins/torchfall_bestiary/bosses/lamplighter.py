"""The Lamplighter, who let the flame fall. He is never drawn for a floor: something must place him.

First he fights with his four lamps. Then he puts them out, and the dark shields him until the
heroes light them again. Last, light and dark take turns while the flame falls around him.
"""

import math

from torchfall.api import (
    Box,
    Collider,
    Died,
    Enemy,
    Entity,
    HitBox,
    Layer,
    Light,
    Prop,
    Script,
    direction,
    tr,
)
from torchfall_bestiary.bosses.phases import Lines, fall, reign, ring_with_gap
from torchfall_bestiary.gloom import darken
from torchfall_bestiary.moves import ahead, appear_at, call_up, mark, place, placed

LIT, DARK = "base:keepers_lamp", "base:keepers_dark_lamp"
LAMP_PLACES = (-100, -56), (100, -56), (100, 56), (-100, 56)  # from the middle of the room
LIGHTING_REACH = 22
DARKNESS, SHIELDING = 0.8, 0.5  # with every lamp out
DAMAGE = 14
BEACON_STEPS, BEACON_TURN = 26, 7
FALLING_FLAMES, FLAME_SCATTER = 9, 50


def _reckon_the_dark(self: Entity) -> None:
    share = len(placed(self, DARK)) / len(LAMP_PLACES)
    darken(self, DARKNESS * share)
    self.vulnerability = 1 - SHIELDING * share


def _set_lamps(self: Entity, kind: str) -> None:
    for lamp in (*placed(self, LIT), *placed(self, DARK)):
        lamp.remove()
    (x, y), points = self.room.centre, self.room.open_points()
    for dx, dy in LAMP_PLACES:
        place(self, kind, *min(points, key=lambda at: math.dist(at, (x + dx, y + dy))))
    _reckon_the_dark(self)


def await_a_torch(self: Entity) -> Script:
    while not self.room.near(self.x, self.y, LIGHTING_REACH, Layer.PLAYER):
        yield self.wait(0.1)
    self.remove()
    if (keeper := self.master) and keeper.alive:
        place(keeper, LIT, self.x, self.y).effect("base:sparkle", "base:flame")
        _reckon_the_dark(keeper)


def light_the_lamps(self: Entity) -> Script:
    """Each lamp flares in its turn."""
    yield self.telegraph(seconds=0.7, animation="cast")
    _set_lamps(self, LIT)
    for lamp in placed(self, LIT):
        lamp.effect("base:sparkle", "base:telegraph")
        self.room.beam(self.x, self.y, lamp.x, lamp.y, "base:mend_beam")
        yield self.wait(0.6, animation="cast")
        if any(player.has_in_view(lamp) for player in self.room.players):
            angle = lamp.angle_to_player()
            lamp.shoot("base:stolen_flame", angle, count=12, spread=360, damage=DAMAGE)
            lamp.effect(sound="base:fire_cast")
    yield self.wait(0.5)


def beacon(self: Entity) -> Script:
    """Three rays turn, as from a lighthouse, and then turn back."""
    yield self.walk_to(*self.room.centre, seconds=1.5, pace=1.6)
    yield self.telegraph(seconds=0.7, animation="cast")
    angle = self.facing - 60
    for step in range(BEACON_STEPS):
        angle += BEACON_TURN if step < BEACON_STEPS * 0.6 else -BEACON_TURN
        self.shoot("base:stolen_flame", angle, count=3, spread=360, speed=115, damage=DAMAGE)
        self.effect(sound="base:flame")
        yield self.wait(0.13, animation="cast")
    yield self.wait(0.5)


def sweep_the_pole(self: Entity) -> Script:
    yield self.chase(seconds=1.4, within=50, pace=1.6)
    yield self.telegraph(seconds=0.2)
    for side in range(-2, 3):
        at = ahead(self, self.facing + 35 * side, 44)
        mark(self, "base:blast_mark", *at, 0.9 + 0.07 * side)
    yield self.wait(0.75, animation="windup")
    self.shoot("base:stolen_flame", self.facing, count=7, spread=120, speed=100, damage=DAMAGE)
    yield self.wait(0.7, animation="attack")


def snuff_the_lamps(self: Entity) -> Script:
    yield self.telegraph(seconds=0.8, animation="cast")
    self.effect("base:inhaling", "base:inhale")
    _set_lamps(self, DARK)
    for player in self.room.players:
        player.tell(tr("The dark shields him: carry your torch to the lamps"))
    yield self.wait(0.8)


def step_from_the_dark(self: Entity) -> Script:
    for _ in range(2):
        prey, (x, y) = self.nearest_player() or self, self.room.centre
        angle = direction(x - prey.x, y - prey.y) + self.random.uniform(-70, 70)
        yield from appear_at(self, *ahead(prey, angle, 80), 0.6)
        for speed, count in (150, 3), (110, 4):
            self.shoot("base:glass_shard", self.facing, count=count, spread=54, speed=speed)
        self.effect(sound="base:glass")
        yield self.wait(0.9, animation="attack")


def eclipse(self: Entity) -> Script:
    """Rings whose gap swings from side to side."""
    yield self.telegraph(seconds=0.8, animation="cast")
    start = self.facing
    for swing in (0, 40, 0, -40):
        ring_with_gap(
            self, "base:dead_star", start + swing, count=28, gap=64, speed=78, damage=DAMAGE
        )
        self.effect(sound="base:toll")
        yield self.wait(0.85, animation="cast")
    yield self.wait(0.4)


def let_it_fall(self: Entity) -> Script:
    yield self.telegraph(seconds=0.5, animation="cast")
    for flame in range(FALLING_FLAMES):
        for player in self.room.players:
            mark(self, "base:fire_mark", player.x, player.y, 0.85)
            at = ahead(player, self.random.uniform(0, 360), FLAME_SCATTER)
            mark(self, "base:blast_mark", *at, 1)
        if flame % 3 == 2:
            self.shoot("base:stolen_flame", 20 * flame, count=10, spread=360, damage=DAMAGE)
        yield self.wait(0.4, animation="cast")
    yield self.wait(0.6)


def cast_shadows(self: Entity) -> Script:
    call_up(self, "base:umbra", self.data["phase"], 30)
    yield self.wait(0.4)


LINES = Lines(
    tr("I lit it every night for a thousand years. Nobody ever looked up."),
    (
        tr("So I opened my hand. Come and see how restful the dark is."),
        tr("No. I did not drop it for rest. I wanted someone to come after it."),
    ),
    tr("You came. Take my pole, and mind the top step."),
)
PHASES = (
    (light_the_lamps, sweep_the_pole, beacon, sweep_the_pole),
    (snuff_the_lamps, step_from_the_dark, eclipse, sweep_the_pole, step_from_the_dark, eclipse),
    (light_the_lamps, let_it_fall, beacon, snuff_the_lamps, step_from_the_dark, eclipse),
)

LAMPLIGHTER = Enemy(
    "lamplighter", name="The Lamplighter", sprite="lamplighter", tags=("boss", "hidden"), weight=0,
    description="When he puts out his lamps, light them again.",
    health=1100, speed=42, touch_damage=14, resists="fire", weak_to="shock", threat=50,
    behaviour=lambda self: reign(self, PHASES, cast_shadows, LINES), on={Died: fall(LINES)},
    death_sound="toll",
    components=(
        Collider(width=20, height=12, mass=30), HitBox(box=Box(22, 40, y=16)),
        Light(radius=90, colour="#887048", flicker=0.05, height=28),
    ),
)  # fmt: skip

LAMPS = (
    Prop(
        "keepers_lamp", name="Keeper's Lamp", sprite="keepers_lamp", tags=("unlisted",),
        components=(Light(radius=100, colour="#b08850", flicker=0.08, height=14),),
    ),
    Prop(
        "keepers_dark_lamp", name="Keeper's Dark Lamp", sprite="keepers_dark_lamp",
        behaviour=await_a_torch, tags=("unlisted",),
        components=(Light(radius=28, colour="#506088", height=10),),
    ),
)  # fmt: skip
