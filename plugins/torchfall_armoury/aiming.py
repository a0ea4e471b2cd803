"""Finding and reaching what a player aims at, for gear that is neither swung nor shot."""

import math

from torchfall.api import Collider, Entity, Layer, Player, turn

BREAKABLE_OR_FOE = Layer.ENEMY | Layer.PROP
LOB_FRICTION, LOB_LIFT, LONGEST_LOB = 5, 110, 130
LOBBED = Collider(width=6, height=6, mask=Layer.WALL, friction=LOB_FRICTION)


def living_foes(attacker: Entity) -> int:
    """What its attacks hit, without furniture: its foes, and with friendly fire its friends."""
    return attacker.targets & (attacker.foes | attacker.friends)


def in_reach(centre: Entity, reach: float, mask: int) -> list[Entity]:
    """Whatever else can be hurt and is in sight, nearest first."""
    near = centre.room.near(centre.x, centre.y, reach, mask)
    return [each for each in near if each is not centre and each.health and centre.sees(each)]


def ahead(player: Player, reach: float, width: float, cone: float = 0) -> list[Entity]:
    """What is along the aim: within `width` pixels of its line, or `cone` degrees."""

    def is_ahead(other: Entity) -> bool:
        slack = math.degrees(math.atan2(width, player.distance_to(other)))
        return abs(turn(player.facing, player.angle_to(other))) <= max(slack, cone)

    return list(filter(is_ahead, in_reach(player, reach, player.targets)))


def aim_distance(player: Player, most: float) -> float:
    """As far as the aim, but not through a wall."""
    wanted = min(most, math.dist((player.x, player.y), player.aim))
    return player.room.ray(player.x, player.y, player.facing, wanted)[0]


def lob(player: Player, thing: str) -> Entity:
    """The thing has the collider `LOBBED`, and so comes to rest where the player aims."""
    thrown = player.room.spawn(thing, player.x, player.y)
    thrown.master = player
    thrown.push(
        player.facing,
        aim_distance(player, LONGEST_LOB * player.stat("reach")) * LOB_FRICTION,
        lift=LOB_LIFT,
    )
    return thrown
