"""Whom the classes' abilities and passives go for."""

from torchfall.api import Damage, Damaged, Entity


def is_fair_game(foe: Entity) -> bool:
    """A mimic keeps its secret until somebody has struck it."""
    is_hidden = "mimic" in foe.definition.tags and foe.health >= foe.max_health
    return foe.health > 0 and not (foe.invulnerable or is_hidden)


def foe_in_sight(seeker: Entity, reach: float) -> Entity | None:
    """The nearest."""
    near = seeker.room.near(seeker.x, seeker.y, reach, seeker.foes)
    return next((each for each in near if is_fair_game(each) and seeker.sees(each)), None)


def is_dealt_by(player: Entity, hit: Damage | Damaged) -> bool:
    """To another creature, and not to furniture."""
    return hit.source is player and hit.target is not player and bool(hit.target.team)
