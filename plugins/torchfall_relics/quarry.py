"""Whom the relics of crits, dashes, thorns and summons go for."""

from torchfall.api import Entity, Triggered

FIGHT_REACH = 220


def is_boss(foe: Entity) -> bool:
    return "boss" in foe.definition.tags


def is_fair_game(foe: Entity) -> bool:
    """A mimic keeps its secret until somebody has struck it."""
    is_hidden = "mimic" in foe.definition.tags and foe.health >= foe.max_health
    return foe.health > 0 and not (foe.invulnerable or is_hidden)


def foes_around(centre: Entity, radius: float, player: Entity) -> list[Entity]:
    """The player's foes that the centre sees, nearest first."""
    near = centre.room.near(centre.x, centre.y, radius, player.foes)
    return [
        each for each in near if each is not centre and is_fair_game(each) and centre.sees(each)
    ]


def is_fighting(event: Triggered) -> bool:
    return bool(foes_around(event.player, FIGHT_REACH, event.player))


def living_foe(event: Triggered) -> Entity | None:
    """A trigger's target, unless that is dead, a trap or a friend."""
    foe = event.target
    if foe and foe.alive and foe.team and foe.game.are_hostile(event.player.team, foe.team):
        return foe
    return None
