"""The table of projectiles: firing them, flying them, and telling scripts where some ended."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from torchfall import api
from torchfall.api import Layer
from torchfall.api.fields import LARGEST
from torchfall.api.space import ticks
from torchfall.engine import lag, targeting
from torchfall.engine.bodies import is_on_screen
from torchfall.engine.damage_types import type_number
from torchfall.engine.events import is_heard
from torchfall.engine.hits import HitRequest, queue_hit
from torchfall.engine.numbers import number
from torchfall.engine.rooms import in_sight, show_effect, within
from torchfall.engine.state import MOST_SHOTS, Entity, Player, Room, World
from torchfall.engine.teams import PLAYERS_TEAM, team_bit
from torchfall.errors import Mistake, ModLimitExceeded
from torchfall.kernels.contacts import Grid, drop_ended_shots, fly_shots
from torchfall.kernels.guidance import guide_shots
from torchfall.kernels.tables import NOBODY, Slots
from torchfall.kernels.volleys import LAST_ID, clear_circle, fan_out

MOST_OF_A_MOD, MOST_IN_A_VOLLEY = 12_000, 360
_WALL, _PLAYER, _ENEMY = int(Layer.WALL), int(Layer.PLAYER), int(Layer.ENEMY)


class Volley(NamedTuple):
    """Shots that are fired at once. With no speed or damage, they have their projectile's."""

    projectile: str
    angle: float
    count: int = 1  # type: ignore[assignment]
    spread: float = 0
    speed: float | None = None
    damage: float | None = None
    modify: Callable[[Any], None] | None = None
    """Gets the row that each shot is a copy of, once that is filled in. It flies east."""


def _authors_mark(world: World, author: str, count: int) -> int:
    """Raises `ModLimitExceeded` if that many more would be too many for a mod."""
    table, spare = world.shots.table, MOST_OF_A_MOD - count
    mark = world.shots.authors.setdefault(author, len(world.shots.authors) + 1)
    if table.count > spare and np.count_nonzero(table.used["author"] == mark) > spare:
        raise ModLimitExceeded(author, f"it has more than {MOST_OF_A_MOD:,} shots in the air")
    return mark


def withdraw_shots(world: World, author: str) -> None:
    shots = world.shots.table.used
    kept = shots[shots["author"] != world.shots.authors.get(author, NOBODY)]
    shots[: len(kept)], world.shots.table.count = kept, len(kept)


def _pattern(shooter: Entity, kind: api.Projectile, author: str) -> Any:
    """A row with what is the same each time that such a shooter fires this."""
    world, body, shot = shooter.world, shooter.row, shooter.world.shots.table.blank()
    usual = _WALL | targeting.targets(world, shooter, kind.layer)
    shot.mask = shot.seeks = targeting.sides(world, shooter, kind.mask) if kind.mask else usual
    if shooter.answerable.row.driven and shot.mask & _ENEMY:
        # With friendly fire a player's shot can hit a friend, but it still seeks only foes.
        shot.seeks &= ~targeting.sides(world, shooter, _PLAYER)
    shot.kind = world.registry["projectiles"].number(kind.id)
    shot.side = kind.layer or team_bit(body.team) or body.layer
    shot.vx, shot.radius, shot.ticks = kind.speed, kind.size / 2, max(1, ticks(kind.lifetime))
    shot.homing, shot.turns_at = kind.homing, kind.returns * shot.ticks * 2 // 3
    shot.damage, shot.push = kind.damage, kind.knockback
    shot.damage_type = type_number(world, kind.damage_type or "plain", author)
    shot.status = world.registry["status_effects"].number(kind.status)
    shot.pierce, shot.bounces = kind.pierce, kind.bounces
    shot.reported = bool(kind.on_end or kind.splash or kind.end_effect or kind.end_sound)
    return shot


def _pattern_for(shooter: Entity, projectile: str, author: str) -> Any:
    world, body, source = shooter.world, shooter.row, shooter.answerable.row
    sides = world.teams.friendly_fire, world.teams.foes[body.team or source.team or PLAYERS_TEAM]
    key = projectile, body.kind, body.layer, body.team, source.kind, source.team, sides
    if (pattern := world.shots.patterns.get(key)) is None:
        kind: api.Projectile = world.registry["projectiles"][projectile]
        pattern = world.shots.patterns[key] = _pattern(shooter, kind, author)
    return pattern


def first_of(shooter: Entity, volley: Volley) -> Any:
    """A row in no table, as each shot of a volley would be if it flew east."""
    pattern = _pattern_for(shooter, volley.projectile, shooter.author)
    shot = type(pattern).from_buffer_copy(pattern)
    if volley.modify:
        volley.modify(shot)
    return shot


def fire(shooter: Entity, volley: Volley, author: str = "", is_foreseen: bool = False) -> int:
    """Returns how many have been fired, which are the last of the table.

    A volley `is_foreseen` if its shooter's client has shown it already.
    """
    world, body, shots = shooter.world, shooter.row, shooter.world.shots
    (projectile, angle, count, spread, speed, damage, modify), table = volley, shots.table
    pattern = _pattern_for(shooter, projectile, author := author or shooter.author)
    count = int(number(count, "count", 0, MOST_IN_A_VOLLEY))
    fan = number(angle, "angle"), number(spread, "spread", 0)
    speed = pattern.vx if speed is None else number(speed, "speed", 0)
    damage = pattern.damage if damage is None else number(min(damage, LARGEST), "damage", 0)
    unseen = body.layer == _ENEMY and pattern.mask & _PLAYER and not is_on_screen(shooter)
    if shooter.removed or unseen or not count:
        return 0
    mark = _authors_mark(world, author, count) if author else 0
    if table.count + count > MOST_SHOTS:
        raise Mistake(f"at most {MOST_SHOTS} shots can be in the air")
    shot, source = table.fill(table.count, pattern), shooter.answerable
    shot.author, shot.room, shot.x, shot.y = mark, body.room, body.x, body.y
    shot.origin_tick = world.tick if shots.have_flown else world.tick - 1
    shot.source, shot.source_id, shot.vx, shot.damage = source.slot, source.row.id, speed, damage
    if is_foreseen and isinstance(shooter, Player):
        shot.lag, shot.lag_origin = body.lag, shot.origin_tick
        shot.x, shot.y = lag.own_place(shooter)
    if modify:
        modify(shot)
    fired = fan_out(table.rows, table.count, count, *fan, world.terrain.solid, shots.last_id)
    table.count, shots.last_id = table.count + fired, (shots.last_id + fired) % LAST_ID
    if fired and is_heard(api.Fired, shooter):
        handles = [world.classes.shot(world, table.count - n) for n in range(fired, 0, -1)]
        world.bus.emit_limited(api.Fired(shooter, handles), None, author)
    return fired


def fire_filtered(shooter: Entity, volley: Volley, author: str, is_foreseen: bool = False) -> None:
    """As `fire`, but later in the tick if anything listens for the `Attack` filter."""
    if not is_heard(api.Attack, shooter):
        fire(shooter, volley, author, is_foreseen)
        return

    def carry_out(it: api.Attack) -> None:
        changed = it.projectile, it.angle, it.count, it.spread, volley.speed, it.damage
        if it.projectile:
            fire(shooter, Volley(*changed, volley.modify), author, is_foreseen)

    kind: api.Projectile = shooter.world.registry["projectiles"][volley.projectile]
    damage = kind.damage if volley.damage is None else volley.damage
    asked = api.Attack(shooter, "", kind.id, damage, volley.angle, volley.count, volley.spread)
    shooter.world.bus.emit_limited(asked, carry_out, author)


def clear_shots(room: Room, x: float, y: float, radius: float, mask: int) -> int:
    """Those of some sides. How many there were."""
    circle = float(x), float(y), float(radius)
    lag.announce_clearing(room, circle, mask)
    return clear_circle(room.world.shots.table.used, room.number, int(mask), *circle)


def fly(world: World, grid: Grid, slots: Slots) -> None:
    table, hits, bodies = world.shots.table, world.hits.queued, world.bodies.used
    if not table.count:
        return
    for hook in world.hooks.on_shots:
        hook(world)
    guide_shots(shots := table.used, bodies, slots, world.tick)
    solid, awake = world.terrain.solid, world.terrain.awake
    lag.note_shots(world)
    hits.count, ended = fly_shots(
        shots, bodies, grid, solid, awake, world.tick, hits.rows, hits.count, world.past.bodies
    )
    for after in world.hooks.on_shots_ended if len(ended) else ():
        after(world, ended)
    table.count, reported = drop_ended_shots(table.used, ended, world.shots.ended.rows)
    for shot in map(world.shots.ended.row, range(reported)):
        world.bus.chain, world.bus.actor = shot.chain, shot.source_id
        world.faults.call(_end, world, shot)
    world.bus.chain = world.bus.actor = 0


def _splash(room: Room, shot: Any, radius: float, blow: HitRequest) -> None:
    x, y, push, struck = shot.x, shot.y, shot.push, shot.last_hit

    def hit(target: Entity) -> None:
        spared = target is blow.source or target.id == struck or not target.row.health
        if not spared and in_sight(room, x, y, target.x, target.y):
            queue_hit(target, blow, api.offset(api.direction(target.x - x, target.y - y), push))

    found = within(room, x, y, radius, shot.mask)
    lag.hit_all(found, room, (x, y, radius), shot.mask, blow.source, hit)


def _end(world: World, shot: Any) -> None:
    room, source = world.rooms[shot.room], world.population.by_id.get(shot.source_id)
    kind: api.Projectile = world.registry["projectiles"].by_number[shot.kind]
    if kind.end_effect or kind.end_sound:
        show_effect(room, shot.x, shot.y, kind.end_effect, kind.end_sound)
    blow = HitRequest(min(shot.damage, LARGEST), kind.damage_type, source, kind.id, kind.status)
    if kind.splash:
        _splash(room, shot, kind.splash, blow)
    if kind.on_end:
        ended = api.ShotEnded(room, shot.x, shot.y, source)
        world.bus.call_as(kind.id, world.bus.emit, ended, kind.on_end)
