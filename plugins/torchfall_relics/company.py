"""Who stands with a player, for the relics that act on friends."""

from collections.abc import Sequence
from itertools import islice
from typing import cast

from torchfall.api import Entity, Layer, Player

MOST_IN_COMPANY, CROWD_REACH = 8, 160
"""Or else the work, and the strength of a team's relics, would grow with the square of a crowd."""


def are_friends(player: Entity, other: Entity) -> bool:
    return other is player or not player.game.are_hostile(player.team, other.team)


def company(player: Entity) -> list[Player]:
    """The player and its living friends in the room. In a crowd, those are the nearest few."""
    here: Sequence[Entity] = player.room.players
    if len(here) > MOST_IN_COMPANY:
        here = player.room.near(player.x, player.y, CROWD_REACH, Layer.PLAYER)
    friends = (each for each in here if are_friends(player, each))
    return cast("list[Player]", list(islice(friends, MOST_IN_COMPANY)))


def most_hurt(player: Player) -> Player:
    return min(company(player), key=lambda each: each.health / each.max_health, default=player)


def foes_near(player: Entity, centre: Entity, radius: float) -> list[Entity]:
    near = centre.room.near(centre.x, centre.y, radius, player.foes)
    return [each for each in near if each.health and centre.sees(each)]


def is_first_here(player: Player, name: str) -> bool:
    """True once for each player in each room."""
    if is_first := player.id not in (done := player.room.data.setdefault(name, [])):
        done.append(player.id)
    return is_first


def shoot_at_a_foe(shooter: Entity, projectile: str, damage: float, count: int = 1) -> None:
    foe = shooter.nearest_foe()
    angle = shooter.angle_to(foe) if foe else shooter.facing
    shooter.shoot(projectile, angle, count=count, spread=12 * (count - 1), damage=damage)


def bleed(player: Player, amount: float) -> None:
    """A price in health, which nothing blocks and which never kills."""
    player.health = max(min(1, player.health), player.health - amount)
