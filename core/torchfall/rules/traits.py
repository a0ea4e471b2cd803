"""Traits and the other stats of an attack, as they go into the columns that kernels read.

A weapon's hit or shot is an attack however it comes about, from its `use` too. A weapon that has no
projectile throws waves for the traits that need a shot. Waves, and the sparks of a trail, are the
first projectiles with the tags `wave` and `spark`.
"""

import math
from collections import Counter
from functools import partial
from typing import Annotated, Any

import numpy as np

from torchfall import api
from torchfall.engine.damage_types import type_number
from torchfall.engine.hits import HitRequest, cause_now
from torchfall.engine.marks import DERIVED
from torchfall.engine.shots import Volley
from torchfall.engine.state import Entity, MechanicState, Player, World
from torchfall.engine.stats import stat
from torchfall.kernels import traits
from torchfall.kernels.guidance import TILE_LAYERS
from torchfall.kernels.tables import NOBODY, Slots
from torchfall.protocol.cues import CueKind
from torchfall.rules.relics import relics_of

FLIGHT = "split", "pierce", "bounce", "seek", "orbit", "return", "grow", "trail"
"""The traits that need a shot."""
FULL_POWER_SECONDS, LEAST_POWER = 0.45, 0.15
SEEK_DEGREES = 150
BOUNCE_TIME = 0.2  # of its time, for each point
RETURN_LIFETIME, TURNS_AFTER = 2.0, 0.55  # of its usual time
ENDLESS = 9  # a shot that pierces or bounces so often gains nothing from more
MOST_SHOWN = 10
_CUES = {traits.ARC: CueKind.ARC, traits.BLAST: CueKind.BLAST, traits.PULL: CueKind.PULL}


class Tint(MechanicState):
    """That of a player's shots, as in a snapshot."""

    tint: Annotated[int, DERIVED] = 0
    lasting: Annotated[object, DERIVED] = None
    """The player's, when that was worked out."""


class Offshoots(MechanicState):
    """A world's projectiles for traits, and whether anybody has ever had a trait."""

    wave: Annotated[str, DERIVED] = ""
    spark: Annotated[int, DERIVED] = NOBODY
    in_use: Annotated[bool, DERIVED] = False


def power_of(weapon: api.Weapon) -> float:
    """How likely each of its hits is to set off a trigger. Less for a quick one or a spray."""
    seconds = (weapon.cooldown + weapon.charge) / (weapon.count if weapon.projectile else 1) ** 0.7
    return min(1, max(LEAST_POWER, seconds / FULL_POWER_SECONDS))


def does_nothing_for(world: World, weapon: api.Weapon, trait: str) -> bool:
    if not (shot := world.registry["projectiles"].get(weapon.projectile)):
        return trait in FLIGHT and not Offshoots.of(world).wave
    has = {
        "pierce": shot.pierce >= ENDLESS,
        "bounce": shot.bounces >= ENDLESS,
        "return": shot.returns,
    }
    return bool(has.get(trait))


def _weapon_at_work(
    world: World, source: Entity | None, cause: str
) -> tuple[Player, api.Weapon] | None:
    player = source.answerable if source else None
    weapon = world.registry["weapons"].get(cause) if isinstance(player, Player) else None
    return (player, weapon) if weapon and isinstance(player, Player) else None


def attack_hit(player: Player, weapon: api.Weapon, hit: HitRequest) -> HitRequest:
    amount = hit.amount * stat(player, "attack_damage")
    return hit._replace(amount=amount, power=power_of(weapon), is_attack=True)


def hit_by(
    world: World,
    source: Entity | None,
    amount: float,
    damage_type: str,
    gives: str,
    author: str = "",
) -> HitRequest:
    """One that a script deals now. It is an attack if the code that is running is a weapon's."""
    hit = HitRequest(amount, damage_type, source, cause_now(world, source), gives, "", author)
    if at_work := _weapon_at_work(world, source, hit.cause):
        return attack_hit(*at_work, hit)
    return hit._replace(power=traits.LESSER_POWER) if world.bus.chain else hit


def _apply_traits(player: Player, weapon: api.Weapon, shot: Any) -> None:
    """In this order: amounts, then the traits of its flight."""
    shot.is_attack, shot.power, shot.tint = True, power_of(weapon), Tint.of(player).tint
    if not player.bonuses:
        return
    split, pierce, bounce, seek, orbit, back, grow, trail = (stat(player, each) for each in FLIGHT)
    quick, reach = stat(player, "shot_speed"), stat(player, "reach")
    shot.damage *= stat(player, "attack_damage")
    shot.vx, shot.vy, shot.radius = (
        shot.vx * quick,
        shot.vy * quick,
        shot.radius * stat(player, "size"),
    )
    shot.ticks = max(
        1, round(shot.ticks * reach / quick * (1 + BOUNCE_TIME * min(bounce, ENDLESS)))
    )
    shot.turns_at = round(shot.turns_at * reach / quick)
    shot.push *= stat(player, "knockback")
    shot.pierce, shot.bounces = shot.pierce + int(pierce), shot.bounces + int(bounce)
    shot.split, shot.grow, shot.trail = int(split), math.ceil(grow), math.ceil(trail)
    shot.homing += SEEK_DEGREES * seek
    if back and not shot.turns_at:
        out, shot.ticks = shot.ticks * TURNS_AFTER, round(shot.ticks * RETURN_LIFETIME)
        shot.turns_at, shot.pierce, shot.bounces = (
            round(shot.ticks - out),
            shot.pierce + int(back),
            shot.bounces + 1,
        )
    if orbit >= 1:
        shot.orbit = int(orbit) * traits.ORBIT_TICKS + 1
        shot.ticks, shot.cruise = shot.ticks + shot.orbit, math.hypot(shot.vx, shot.vy)
        shot.heading = -player.facing
        shot.walls, shot.mask = shot.mask & TILE_LAYERS, shot.mask & ~TILE_LAYERS


def attack_volley(player: Player, weapon: api.Weapon, volley: Volley) -> Volley:
    return volley._replace(modify=partial(_apply_traits, player, weapon))


def wave_volley(player: Player, weapon: api.Weapon, volley: Volley) -> Volley:
    """Its waves are of the weapon's own type of damage."""

    def modify(shot: Any) -> None:
        shot.damage_type, shot.status = damage_type, status
        _apply_traits(player, weapon, shot)
        shot.power *= traits.LESSER_POWER

    damage_type = type_number(player.world, weapon.damage_type or "plain")
    status = player.world.registry["status_effects"].number(weapon.status)
    return volley._replace(modify=modify)


def volley_by(shooter: Entity, volley: Volley) -> Volley:
    """As `hit_by`, for shots."""

    def mark(shot: Any) -> None:
        shot.chain, shot.power = bus.chain, traits.LESSER_POWER

    bus = shooter.world.bus
    if bus.cause and (at_work := _weapon_at_work(shooter.world, shooter, bus.cause)):
        return attack_volley(*at_work, volley)
    return volley._replace(modify=mark) if bus.chain else volley


def on_content(world: World) -> None:
    state, known = Offshoots.of(world), world.registry["projectiles"]
    wave, spark = (
        next((id for id, p in known.items() if tag in p.tags), "") for tag in ("wave", "spark")
    )
    state.wave, state.spark = wave, known.number(spark)


def on_refresh(player: Player) -> None:
    row = player.row
    row.crit_chance, row.crit_damage = stat(player, "crit_chance"), stat(player, "crit_damage")
    row.blast, row.chain, row.pull = (stat(player, each) for each in ("blast", "chain", "pull"))
    if not (offshoots := Offshoots.of(player.world)).in_use:
        offshoots.in_use = any(stat(player, each) for each in (*FLIGHT, "blast", "chain", "pull"))
    if (state := Tint.of(player)).lasting is player.lasting:
        return
    state.lasting = player.lasting
    tints = Counter(relic.tint for relic, _ in relics_of(player) if relic.tint != "#ffffff")
    red, green, blue = bytes.fromhex(tints.most_common(1)[0][0][1:]) if tints else (0, 0, 0)
    state.tint = red >> 3 << 10 | green >> 3 << 5 | blue >> 3


def _note_new_shots(world: World, count: int) -> None:
    shots = world.shots
    shots.last_id = (shots.last_id + count - shots.table.count) % (2**31 - 2 * traits.CROWDED)
    shots.table.count = count


def on_shots(world: World) -> None:
    if (state := Offshoots.of(world)).in_use:
        table, where = world.shots.table, (world.bodies.used, world.terrain.solid, world.tick)
        _note_new_shots(
            world,
            traits.work_shots(table.rows, table.count, *where, state.spark, world.shots.last_id),
        )


def on_shots_ended(world: World, ended: Slots) -> None:
    if Offshoots.of(world).in_use:
        table, when = world.shots.table, (world.terrain.awake, world.tick, world.shots.last_id)
        _note_new_shots(world, traits.split_shots(table.rows, table.count, ended, *when))


def on_hits_found(world: World, awake: Slots) -> None:
    if not Offshoots.of(world).in_use:
        return
    hits, shown = world.hits.queued, np.empty((MOST_SHOWN + len(world.players) // 2, 7))
    hits.count, noted = traits.spread_hits(world.bodies.used, awake, hits.rows, hits.count, shown)
    for what, room, x, y, first, second, by in shown[:noted].tolist():
        line = complex(first - x, second - y) if what == traits.ARC else complex(first)
        angle, length = round(api.direction(line.real, line.imag)), round(abs(line))
        cues = world.rooms[int(room)].cues
        cues.add(world.tick, _CUES[what], x, y, int(by), angle=angle, amount=length)
