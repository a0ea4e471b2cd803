"""Whom an entity's attacks hit and whom its orders go for, by its team."""

from typing import cast

from torchfall import api
from torchfall.api import Layer
from torchfall.engine.state import Entity, Player, World
from torchfall.engine.teams import ALL_TEAMS, ENEMIES_TEAM, NO_TEAM, PLAYERS_TEAM, team_bit
from torchfall.kernels.paths import nearest_sought
from torchfall.kernels.searches import nearest_driven

FEW_PLAYERS = 4  # so few are looked through sooner than a kernel is called
_PLAYER, _ENEMY, _PROP = int(Layer.PLAYER), int(Layer.ENEMY), int(Layer.PROP)
_ANY_PLAYER = ALL_TEAMS & ~team_bit(ENEMIES_TEAM)


def usual_team(definition: api.Thing) -> int:
    if isinstance(definition, api.HeroClass):
        return PLAYERS_TEAM
    return ENEMIES_TEAM if isinstance(definition, api.Enemy) else NO_TEAM


def fights_for(entity: Entity | None) -> tuple[int, bool]:
    """A team, and whether as an enemy. With none of its own it takes its master's, or players'."""
    member = entity and (entity if entity.row.team else entity.answerable)
    if member and member.row.team:
        return member.row.team, isinstance(member.definition, api.Enemy)
    return PLAYERS_TEAM, False


def sides(world: World, attacker: Entity | None, mask: int) -> int:
    """What a mask of layers stands for when this entity uses it."""
    team, of_an_enemy = fights_for(attacker)
    if mask & _PLAYER and not (attacker and (attacker.row.team or attacker.answerable.row.team)):
        mask = int(mask) | _ANY_PLAYER  # a hazard is on nobody's side
    return world.teams.sides(int(mask), team, of_an_enemy=of_an_enemy)


def with_friendly_fire(world: World, attacker: Entity | None, mask: int) -> int:
    """If that is on, what a player or their prop aims at enemies hits friends too."""
    is_a_players = attacker is not None and isinstance(attacker.answerable, Player)
    return mask | _PLAYER if world.teams.friendly_fire and is_a_players and mask & _ENEMY else mask


def targets(world: World, attacker: Entity | None, layer: int = 0) -> int:
    """The sides that its attacks hit unless told otherwise: as an enemy's do, or else props too."""
    if layer == _ENEMY or (not layer and attacker and isinstance(attacker.definition, api.Enemy)):
        return sides(world, attacker, _PLAYER)
    return sides(world, attacker, with_friendly_fire(world, attacker, _ENEMY | _PROP))


def foes(entity: Entity) -> int:
    return entity.world.teams.foes[entity.row.team or fights_for(entity)[0]]


def refresh_sides(entity: Entity) -> None:
    """A prop with no team goes for players, and hurts those who touch it."""
    world, row = entity.world, entity.row
    row.seeks = world.teams.foes[row.team] if row.team else 0
    if isinstance(entity, Player):
        row.touch_mask = sides(world, entity, with_friendly_fire(world, entity, _ENEMY))
    else:
        row.touch_mask = row.seeks or sides(world, None, _PLAYER)


def nearest_foe(entity: Entity) -> Entity | None:
    slot = nearest_sought(entity.world.bodies.used, entity.slot, foes(entity))
    return None if entity.removed else entity.world.population.by_slot.get(slot)


def nearest_player(entity: Entity) -> Player | None:
    players = entity.room.players
    if len(players) <= FEW_PLAYERS or entity.removed:
        embodied = (each for each in players if not each.is_bodiless)
        return min(embodied, key=entity.distance_to, default=None)
    slot = nearest_driven(entity.world.bodies.used, entity.slot)
    return cast("Player | None", entity.world.population.by_slot.get(slot))
