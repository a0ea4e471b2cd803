"""The Curator. He sets a seal on every hero, which bursts on any friend who stands too near."""

from torchfall.api import (
    Box,
    Collider,
    Died,
    Enemy,
    Entity,
    HitBox,
    Light,
    Prop,
    Script,
    offset,
    tr,
)
from torchfall_bestiary.archive import write
from torchfall_bestiary.bosses.phases import Lines, fall, reign
from torchfall_bestiary.moves import ahead, call_up, line_of_points, mark, place
from torchfall_bestiary.shots import WIDE

HOURS, HAND_LENGTH, HOUR_SECONDS = 12, 150, 0.4
LINE_HALF, LETTER_SPACING, SPACE = 8, 12, 4  # the first and the last in letters
SEAL_SECONDS, SEAL_DAMAGE = 2.6, 9


def strike_the_hours(self: Entity) -> Script:
    """A clock's hand goes round, and later two. At each quarter he throws cogs."""
    yield self.walk_to(*self.room.centre, seconds=2, pace=1.5)
    yield self.telegraph(seconds=0.6, animation="cast")
    start = self.facing + 60
    for hour in range(HOURS):
        for hand in range(1 + self.data["phase"]):
            angle = start - 360 * hour / HOURS + 180 * hand
            for x, y in line_of_points(self, angle, HAND_LENGTH):
                mark(self, "base:ink_mark", x, y, 0.8)
        if hour % 3 == 2:
            self.shoot("base:cog", self.angle_to_player(), count=3, spread=60)
        self.effect(sound="base:clockwork" if hour else "base:bell")
        yield self.wait(HOUR_SECONDS, animation="cast")
    yield self.wait(0.8)


def dictate(self: Entity) -> Script:
    """Lines of letters come at you side by side, each with one space."""
    for _ in range(2 + self.data["phase"]):
        yield self.telegraph(seconds=0.5)
        space = self.random.randint(-SPACE - 1, 2)
        x, y = ahead(self, self.facing + 180, 10)
        for index in range(-LINE_HALF, LINE_HALF + 1):
            if not space <= index < space + SPACE:
                dx, dy = offset(self.facing + 90, index * LETTER_SPACING)
                write(self, x + dx, y + dy, 0.8, self.facing)
        self.effect(sound="base:rustle")
        yield self.wait(1.3, animation="attack")
    yield self.wait(0.4)


def stamp(self: Entity) -> Script:
    yield self.telegraph(seconds=0.7)
    self.effect(sound="base:thump", shake=2)
    for player in self.room.players:
        seal = place(self, "base:wax_seal", player.x, player.y)
        seal.data["bearer"] = player.id
        seal.attach(player)
        if len(self.room.players) > 1:
            player.tell(tr("Sealed: keep your friends out of your ring"))
    self.shoot("base:cog", self.facing + 30, count=6, spread=360)
    yield self.wait(0.5, animation="attack")
    yield self.wait(SEAL_SECONDS)


def set_hard(self: Entity) -> Script:
    """It spares its bearer, who has only to step off the blot that it leaves."""
    yield self.wait(SEAL_SECONDS)
    if (curator := self.master) and curator.room is self.room:
        self.room.effect(self.x, self.y, "base:shockwave", "base:thump")
        for player in self.room.players:
            if player.id != self.data.get("bearer") and self.distance_to(player) < WIDE:
                player.damage(SEAL_DAMAGE, "crush", source=curator)
        mark(curator, "base:ink_mark", self.x, self.y, 0.8)
    self.remove()


def recall_loans(self: Entity) -> Script:
    call_up(self, "base:grimoire", 2, 30)
    yield self.wait(0.5)


LINES = Lines(
    tr("Flame, one, fallen. Catalogued. It is not for loan."),
    (tr("Silence in the stacks! You are overdue."),),
    tr("File me... under errors."),
)
PHASES = (dictate, strike_the_hours, stamp), (stamp, dictate, strike_the_hours)

CURATOR = Enemy(
    "curator", name="The Curator", sprite="curator", tags=("boss", "archive"),
    description="Read between his lines, and keep his seal from your friends.", first_floor=3,
    health=780, speed=32, touch_damage=9, resists="pierce", weak_to="shock", threat=32,
    behaviour=lambda self: reign(self, PHASES, recall_loans, LINES), on={Died: fall(LINES)},
    death_sound="toll",
    components=(
        Collider(width=24, height=14, mass=30), HitBox(box=Box(28, 36, y=14)),
        Light(radius=110, colour="#706040", height=24),
    ),
)  # fmt: skip

SEAL = Prop("wax_seal", sprite="wax_seal", flat=True, behaviour=set_hard, tags=("unlisted",))
