"""What several enemies do alike."""

from torchfall.api import ENEMIES, Died, Entity, Layer, Script, Strike, offset


def find_a_line(self: Entity, distance: float) -> Script:
    """Come within a distance of the nearest player, with no wall between."""
    yield self.chase(seconds=5, within=distance)
    while not self.sees(self.nearest_player()):
        yield self.chase(seconds=0.3)


def mark(self: Entity, thing: str, x: float, y: float, seconds: float) -> None:
    """Warn of a strike on the ground, which comes even if this enemy dies first."""
    inside = 0 < x < self.room.width and 0 < y < self.room.height
    if inside and (strike := (warning := self.room.spawn(thing, x, y)).get(Strike)):
        strike.seconds = seconds
        if self.team != ENEMIES:  # then the strike is for its new foes
            warning.master = self


def beam_along(self: Entity, angle: float, sprite: str, length: float, damage: float = 0) -> None:
    """As far as a wall; with damage, as far as the first foe. A player must be able to see it."""
    mask = int(Layer.WALL) | self.foes if damage else Layer.WALL
    length, met = self.room.ray(self.x, self.y, angle, length, mask)
    dx, dy = offset(angle, length)
    self.room.beam(self.x, self.y, self.x + dx, self.y + dy, sprite)
    if met and not any(each is met and not each.has_in_view(self) for each in self.room.players):
        met.damage(damage, "frost", source=self, knockback=160)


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
