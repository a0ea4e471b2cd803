"""Using what a player carries: cooldowns, energy, shots, swings and the class's ability."""

from __future__ import annotations

import math
from dataclasses import dataclass, field

from torchfall import api
from torchfall.api.space import TICKS_PER_SECOND, ticks
from torchfall.protocol.controls import Button
from torchfall.protocol.cues import CueKind
from torchfall.sim.player import SimPlayer

HANDS, ABILITY = "hands", "ability"
MELEE_ENERGY = 5
UNCHARGED = 0.25  # of a charged weapon's damage
BUFFER_TICKS = 9  # a press this early still counts when the cooldown ends
TARGET_RADIUS = 7  # how far to the side of the blade's line a target's middle may be


@dataclass
class Swing:
    weapon: api.Weapon
    start: float
    damage: float
    sense: int
    """1 for anticlockwise, -1 for clockwise."""
    swept: float = 0
    struck: set[int] = field(default_factory=set)


def cooldown_name(gear: api.Gear) -> str:
    """Weapons share one cooldown, so that switching between them is no faster."""
    return HANDS if isinstance(gear, api.Weapon) else gear.id


def _cooldown_ticks(gear: api.Gear, uses: int) -> int:
    """Rounded up for some uses and down for others, so that holding it keeps its rate."""
    return max(1, ticks((uses + 1) * gear.cooldown) - ticks(uses * gear.cooldown))


def use_held(player: SimPlayer, buttons: int) -> None:
    world, gear = player.world, player.held
    pressed = bool(buttons & Button.USE)
    if pressed:
        player.buffered_until = world.tick + BUFFER_TICKS
    repeats = isinstance(gear, api.Weapon) and buttons & Button.HOLD
    wanted = bool(repeats) or world.tick <= player.buffered_until
    if player.drawn is not gear:
        player.drawn = None
    if gear is None or not (wanted or player.drawn):
        return
    if player.ready_at.get(cooldown_name(gear), 0) > world.tick:
        return
    player.buffered_until = -1
    if isinstance(gear, api.Weapon) and gear.charge and player.energy >= gear.energy:
        _draw(player, gear)
    if not (player.drawn and wanted and player.charge < 1):
        _use(player, gear, pressed)
        player.drawn = None


def _draw(player: SimPlayer, weapon: api.Weapon) -> None:
    if not player.drawn:
        player.drawn, player.drawn_ticks = weapon, 0
        player.effect(sound=weapon.charge_sound)
    player.drawn_ticks += 1


def _use(player: SimPlayer, gear: api.Gear, pressed: bool) -> None:
    world = player.world
    passive = isinstance(gear, api.Item) and gear.use is None
    if (
        passive
        or player.energy < gear.energy
        or (gear.use and world.bus.call_as(gear.id, gear.use, player, failed=False) is False)
    ):
        if pressed:
            player.cue(CueKind.REFUSED)
        return
    player.energy -= gear.energy
    player.ready_at[cooldown_name(gear)] = world.tick + _cooldown_ticks(gear, player.uses)
    player.uses += 1
    player.cue(CueKind.USE, thing=player.row.held, angle=round(player.facing), detail=player.uses)
    if isinstance(gear, api.Weapon):
        _attack(player, gear)
    elif isinstance(gear, api.Item) and gear.consumed:
        player.gear[player.controls.slot] = None
        player.refresh()
    if player.drawn:
        player.released_charge = player.charge
    world.bus.emit(api.Used(player, gear.id), lambda _: setattr(player, "released_charge", 0))


def _attack(player: SimPlayer, weapon: api.Weapon) -> None:
    damage = weapon.damage * (UNCHARGED + (1 - UNCHARGED) * player.charge if weapon.charge else 1)
    if weapon.projectile:
        player.world.faults.call(
            player.world.shots.fire, player, weapon.projectile, player.facing,
            weapon.count, weapon.spread, None, damage,
        )  # fmt: skip
    elif weapon.arc:
        sense = -1 if player.uses % 2 else 1
        player.swing = Swing(weapon, player.facing - sense * weapon.arc / 2, damage, sense)


def use_ability(player: SimPlayer) -> None:
    world, ability = player.world, player.hero.ability
    if ability is None:
        return
    waiting = player.ready_at.get(ABILITY, 0) > world.tick
    if waiting or world.bus.call_as(player.hero.id, ability.use, player, failed=False) is False:
        player.cue(CueKind.REFUSED)
    else:
        player.ready_at[ABILITY] = world.tick + ticks(ability.cooldown)


def advance(player: SimPlayer) -> None:
    """One tick of what goes on by itself: energy refills, and a swing sweeps on."""
    if player.energy < player.hero.energy:
        factor = math.prod(getattr(gear, "energy_factor", 1) for gear in player.carried())
        player.energy += player.hero.energy_refill * factor / TICKS_PER_SECOND
    if not (swing := player.swing):
        return
    weapon, room = swing.weapon, player.place
    swing.swept = min(weapon.arc, swing.swept + weapon.swing_speed / TICKS_PER_SECOND)
    middle = swing.start + swing.sense * swing.swept / 2
    for target in room.within(player.x, player.y, weapon.reach, player.foes):
        radius = max(TARGET_RADIUS, target.row.box_half_w)
        distance = player.distance_to(target)
        slack = 180 if distance <= radius else math.degrees(math.asin(radius / distance))
        if (
            target.health
            and target is not player
            and target.id not in swing.struck
            and abs(api.turn(middle, player.angle_to(target))) <= swing.swept / 2 + slack
            and player.sees(target)
        ):
            swing.struck.add(target.id)
            push = api.offset(player.angle_to(target), weapon.knockback)
            player.world.combat.queue(
                target, swing.damage, weapon.damage_type, player, push, weapon.status, weapon.id
            )
            if target.row.layer == api.Layer.ENEMY:
                player.energy += MELEE_ENERGY
    if swing.swept == weapon.arc:
        player.swing = None
