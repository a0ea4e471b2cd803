"""What the families fire, frost, storm and venom share with the reactions."""

from torchfall.api import Entity, Layer, Script, Triggered, offset
from torchfall_relics.company import company

BURNING, OILED, CHILLED, FROZEN = "base:burning", "base:oiled", "base:chilled", "base:frozen_solid"
WET, SHOCKED, POISONED, BLEEDING = "base:wet", "base:shocked", "base:poisoned", "base:bleeding"
IN_VIEW = 150
MOST_PLACED = 8
PULSE_SECONDS = 0.5
BODY_RADIUS = 8


def has_any(entity: Entity | None, *statuses: str) -> bool:
    return entity is not None and any(map(entity.has, statuses))


def is_boss(entity: Entity) -> bool:
    return "boss" in entity.definition.tags


def foes_near(player: Entity, centre: Entity, radius: float) -> list[Entity]:
    """Nearest first."""
    near = centre.room.near(centre.x, centre.y, radius, player.foes)
    return [each for each in near if each.health]


def foes_along(player: Entity, start: complex, end: complex) -> list[Entity]:
    """Those that a line touches."""
    line, middle = end - start, (start + end) / 2

    def is_touched(foe: Entity) -> bool:
        point = complex(foe.x, foe.y) - start
        share = min(1, max(0, (point / line).real)) if line else 0
        return abs(point - share * line) <= BODY_RADIUS + 2

    near = player.room.near(middle.real, middle.imag, abs(line) / 2 + BODY_RADIUS, player.foes)
    return [each for each in near if each.health and is_touched(each)]


def point_of(entity: Entity, angle: float = 0, distance: float = 0) -> complex:
    return complex(entity.x, entity.y) + complex(*offset(angle, distance))


def around_party(event: Triggered, radius: float, damage_type: str, status: str) -> bool:
    """Deal the holding's `harm`, once, to each foe near any of the party. False with none."""
    player = event.player
    foes = {foe.id: foe for each in company(player) for foe in foes_near(player, each, radius)}
    for foe in foes.values():
        foe.damage(event.holding.number("harm"), damage_type, source=player, status=status)
    return bool(foes)


def is_nth_hit(event: Triggered, foe: Entity, hits: int) -> bool:
    """Counts a player's hits on one foe, and starts again at the last."""
    name = f"{event.holding.definition.id}/{event.player.id}"
    foe.data[name] = (foe.data.get(name, 0) + 1) % hits
    return not foe.data[name]


def freeze(foe: Entity, source: Entity | None) -> None:
    """A boss is only chilled."""
    foe.apply(CHILLED if is_boss(foe) else FROZEN, source=source)
    foe.effect("base:ice_burst", "base:ice_crash")


def place(thing: str, where: Entity, master: Entity | None, harm: float) -> Entity:
    """Put down a prop that deals some harm. Of too many in a room, the oldest goes."""
    others = [each for each in where.room.entities(Layer.PROP) if each.definition.id == thing]
    if len(others) >= MOST_PLACED:
        min(others, key=lambda each: each.id).remove()
    placed = where.room.spawn(thing, where.x, where.y)
    placed.master, placed.data["harm"] = master, harm
    return placed


def linger(self: Entity, radius: float, damage_type: str, status: str) -> Script:
    """The behaviour of a placed prop that harms the foes who stand in it."""
    while True:
        yield self.wait(PULSE_SECONDS)
        harm = self.data.get("harm", 0) * PULSE_SECONDS
        for foe in foes_near(self, self, radius):
            foe.damage(harm, damage_type, source=self, status=status)
