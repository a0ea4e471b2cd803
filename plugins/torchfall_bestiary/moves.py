"""What several enemies do alike."""

from functools import partial

from torchfall.api import ENEMIES, Died, Entity, Layer, Script, Strike, offset

MARK_SPACING = 19


def find_a_line(self: Entity, distance: float) -> Script:
    """Come within a distance of the nearest player, with no wall between."""
    yield self.chase(seconds=5, within=distance)
    while not self.sees(self.nearest_player()):
        yield self.chase(seconds=0.3)


def ahead(start: Entity, angle: float, distance: float) -> tuple[float, float]:
    """The point at an angle and a distance from an entity."""
    dx, dy = offset(angle, distance)
    return start.x + dx, start.y + dy


def is_open(self: Entity, x: float, y: float) -> bool:
    """Whether a point is inside the room, with no wall between it and this enemy."""
    room = self.room
    return 0 < x < room.width and 0 < y < room.height and room.in_sight(self.x, self.y, x, y)


def place(self: Entity, thing: str, x: float, y: float) -> Entity:
    """Put down a prop that fights for this enemy."""
    prop = self.room.spawn(thing, x, y)
    prop.master = self
    return prop


def placed(self: Entity, thing: str = "") -> list[Entity]:
    """The props that this enemy has put down, or those of one kind."""
    own = (each for each in self.room.entities(Layer.PROP) if each.master is self)
    return [each for each in own if thing in ("", each.definition.id)]


def mark(
    self: Entity, thing: str, x: float, y: float, seconds: float, damage: float | None = None
) -> None:
    """Warn of a strike on the ground, which comes even if this enemy dies first."""
    inside = 0 < x < self.room.width and 0 < y < self.room.height
    if inside and (strike := (warning := self.room.spawn(thing, x, y)).get(Strike)):
        strike.seconds, strike.damage = seconds, strike.damage if damage is None else damage
        if self.team != ENEMIES:  # then the strike is for its new foes
            warning.master = self


def line_of_points(self: Entity, angle: float, length: float) -> list[tuple[float, float]]:
    """Where marks lie side by side, from this enemy as far as a wall."""
    steps = int(self.room.ray(self.x, self.y, angle, length)[0] // MARK_SPACING)
    return [ahead(self, angle, step * MARK_SPACING) for step in range(1, steps + 1)]


def swipe(self: Entity, reach: float, damage: float, knockback: float = 150) -> None:
    """Slash at what is in front."""
    x, y = ahead(self, self.facing, reach / 2)
    self.room.effect(self.x, self.y, "base:slash", "base:swing", angle=self.facing)
    self.room.blast(x, y, reach / 2, damage, "slash", source=self, knockback=knockback)


def draw_in(self: Entity, radius: float, speed: float) -> None:
    """Tug the foes who are near towards this enemy."""
    for foe in self.room.near(self.x, self.y, radius, self.foes):
        if self.sees(foe):
            foe.push(foe.angle_to(self), speed)


def beam_along(
    self: Entity,
    angle: float,
    sprite: str,
    length: float,
    damage: float = 0,
    damage_type: str = "frost",
) -> None:
    """As far as a wall; with damage, as far as the first foe. A player must be able to see it,
    and is hit by where it stands once it does.
    """
    mask = int(Layer.WALL) | self.foes if damage else Layer.WALL
    room, x, y = self.room, self.x, self.y
    reach, met = room.ray(x, y, angle, length, mask)
    room.beam(x, y, *ahead(self, angle, reach), sprite)
    if not damage:
        return

    def hit(target: Entity) -> None:
        if room.ray(x, y, angle, reach + 1, mask)[1] is target:
            target.damage(damage, damage_type, source=self, knockback=160)

    for player in room.players:
        if player.lag and player.has_in_view(self):
            self.game.after(player.lag, partial(hit, player))
        elif player is met and player.has_in_view(self):
            hit(player)
    if met and met not in room.players:
        hit(met)


def appear_at(self: Entity, x: float, y: float, seconds: float) -> Script:
    """And then warn of an attack. Meanwhile its touch is harmless, as it may be on someone."""
    self.touch_damage = 0
    self.move_to(x, y)
    self.effect("base:blink")
    yield self.telegraph(seconds=seconds)
    self.touch_damage = getattr(self.definition, "touch_damage", 0)


def minions(self: Entity) -> list[Entity]:
    return [each for each in self.room.entities(Layer.ENEMY) if each.master is self]


def call_up(self: Entity, enemy: str, count: int, distance: float = 26) -> None:
    for index in range(count):
        dx, dy = offset(self.facing + 90 + 360 * index / count, distance)
        minion = self.room.spawn(enemy, self.x + dx, self.y + dy)
        minion.master, minion.team = self, self.team
        minion.effect("base:blink", "base:summon")


def dismiss(self: Entity, event: Died) -> None:
    """Minions fall with their master."""
    for minion in minions(self) if event.entity is self else ():
        minion.kill()
