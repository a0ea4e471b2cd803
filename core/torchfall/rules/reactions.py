"""Reactions: two status effects on one enemy make a third thing, the more so from two players."""

from functools import partial
from typing import Annotated

from torchfall import api
from torchfall.api.space import ticks
from torchfall.engine.bodies import cue
from torchfall.engine.chains import extended
from torchfall.engine.hits import queue_hit
from torchfall.engine.marks import DERIVED
from torchfall.engine.rooms import show_effect, within
from torchfall.engine.state import Entity, MechanicState, Player, World
from torchfall.engine.stats import stat
from torchfall.engine.teams import team_bit
from torchfall.protocol.cues import CueKind
from torchfall.rules import statuses
from torchfall.rules.traits import hit_by

OPTIONAL = True


class Reactions(MechanicState):
    """A world's reactions by status effect, each behind the other one that it needs."""

    by_status: Annotated[dict[str, list[tuple[str, api.Reaction]]], DERIVED] = {}


class Resting(MechanicState):
    """By a reaction's id, the tick from which an enemy can have it again."""

    until: dict[str, int] = {}


def on_content(world: World) -> None:
    by_status = Reactions.of(world).by_status = {}
    for each in world.registry.all(api.Reaction):
        for one, other in (each.statuses, each.statuses[::-1]):
            by_status.setdefault(one, []).append((other, each))


def _react(
    reaction: api.Reaction, target: Entity, source: Entity | None, event: api.Reacted
) -> None:
    world, room = target.world, target.room
    damage = reaction.damage * event.strength
    near = within(room, target.x, target.y, reaction.radius, team_bit(target.row.team))
    for each in dict.fromkeys([target, *near] if reaction.radius else [target]):
        push = api.offset(target.angle_to(each), reaction.knockback * (each is not target))
        if damage or any(push):
            queue_hit(
                each, hit_by(world, source, damage, reaction.damage_type, reaction.gives), push
            )
        elif reaction.gives:
            statuses.begin(each, reaction.gives, source, reaction.id)
    show_effect(room, target.x, target.y, reaction.effect, reaction.sound)
    if reaction.run:
        world.faults.call(reaction.run, event)


def _is_a_rivals(entity: Entity, id: str) -> bool:
    """Whether it is a player who has that status from a player of a hostile team."""
    if not isinstance(entity, Player) or entity.world.teams.are_usual:
        return False
    by_id, teams = entity.world.population.by_id, entity.world.teams
    givers = (by_id.get(each.source) for each in statuses.statuses_of(entity) if each.id == id)
    return any(
        isinstance(g, Player) and teams.are_hostile(g.row.team, entity.row.team) for g in givers
    )


def on_status(entity: Entity, id: str) -> None:
    world = entity.world
    if not (isinstance(entity.definition, api.Enemy) or _is_a_rivals(entity, id)):
        return
    for other, reaction in Reactions.of(world).by_status.get(id, ()):
        if not (statuses.has(entity, other) and statuses.has(entity, id)):
            continue
        if world.tick < Resting.of(entity).until.get(reaction.id, 0):
            continue
        by_id = world.population.by_id
        given = {each.id: by_id.get(each.source) for each in statuses.statuses_of(entity)}
        if (chain := extended(world, reaction.id)) is None:
            continue
        Resting.of(entity).until[reaction.id] = world.tick + ticks(reaction.cooldown)
        source, first = given[id] or given[other], given[other]
        is_shared = isinstance(first, Player) and isinstance(source, Player) and first is not source
        partner = first if isinstance(first, Player) and is_shared else None
        strength = stat(source, "reaction_damage") if source else 1
        strength *= reaction.together if partner else 1
        event = api.Reacted(entity, source, partner, reaction.id, strength)
        before, world.bus.chain = world.bus.chain, chain
        world.bus.call_as(
            reaction.id, world.bus.emit, event, partial(_react, reaction, entity, source)
        )
        world.bus.chain = before
        number = world.registry["reactions"].number(reaction.id)
        cue(entity, CueKind.REACTION, detail=number, amount=is_shared)
        for each in reaction.statuses if reaction.consumes else ():
            statuses.end(entity, each)
