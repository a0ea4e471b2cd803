"""Who stands with a player, for the relics that act on friends."""

from torchfall.api import Entity, Player


def are_friends(player: Entity, other: Entity) -> bool:
    return other is player or not player.game.are_hostile(player.team, other.team)


def company(player: Player) -> list[Player]:
    """The player and its living friends in the room."""
    return [each for each in player.room.players if are_friends(player, each)]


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
