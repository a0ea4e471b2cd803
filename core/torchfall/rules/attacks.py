"""Attacks: using what is held. A weapon is charged, and then shoots or is swung."""

import math

from msgspec import Struct

from torchfall import api
from torchfall.api.space import TICKS_PER_SECOND, ticks
from torchfall.engine.bodies import cue
from torchfall.engine.hits import HitRequest, queue_hit
from torchfall.engine.rooms import within
from torchfall.engine.shots import Volley, fire
from torchfall.engine.state import MechanicState, Player
from torchfall.engine.targeting import targets
from torchfall.protocol.controls import Button
from torchfall.protocol.cues import CueKind
from torchfall.rules.cooldowns import start_cooldown, ticks_left
from torchfall.rules.slots import held, put

OPTIONAL = True
HANDS = "hands"
UNCHARGED = 0.25  # of a charged weapon's damage
BUFFER_TICKS = 9  # a press this early still counts when the cooldown ends
TARGET_RADIUS = 7  # how far to the side of the blade's line a target's middle may be


class Swing(Struct):
    """A melee attack that is under way."""

    weapon: str
    start: float
    damage: float
    sense: int
    """1 for anticlockwise, -1 for clockwise."""
    swept: float = 0
    struck: list[int] = []


class Attack(MechanicState):
    """What a player is doing with the gear in their hands."""

    uses: int = 0
    buffered_until: int = -1
    swing: Swing | None = None
    drawn: str = ""
    """The weapon that is being charged, and has been for `drawn_ticks`."""
    drawn_ticks: int = 0
    released_charge: float = 0
    """Its charge from when the weapon is let go until `Used` has been heard."""


def cooldown_name(gear: api.Gear) -> str:
    """Weapons share one cooldown, so that switching between them is no faster."""
    return HANDS if isinstance(gear, api.Weapon) else gear.id


def may_use(player: Player, gear: api.Gear) -> bool:
    """Whether the player can pay for it."""
    return all(hook(player, gear) for hook in player.world.hooks.on_may_use)


def charge(player: Player) -> float:
    attack = Attack.of(player)
    if not (weapon := player.world.registry["weapons"].get(attack.drawn)):
        return attack.released_charge
    return min(1, attack.drawn_ticks / max(1, ticks(weapon.charge)))


def on_input(player: Player, buttons: int) -> None:
    world, attack, pressed = player.world, Attack.of(player), bool(buttons & Button.USE)
    if pressed:
        attack.buffered_until = world.tick + BUFFER_TICKS
    if not (buttons & Button.HOLD or attack.drawn or world.tick <= attack.buffered_until):
        return
    gear = held(player)
    repeats = isinstance(gear, api.Weapon) and buttons & Button.HOLD
    wanted = bool(repeats) or world.tick <= attack.buffered_until
    if gear is None or attack.drawn != gear.id:
        attack.drawn = ""
    if gear is None or not (wanted or attack.drawn) or ticks_left(player, cooldown_name(gear)):
        return
    attack.buffered_until = -1
    if isinstance(gear, api.Weapon) and gear.charge and may_use(player, gear):
        if not attack.drawn:
            attack.drawn, attack.drawn_ticks = gear.id, 0
            player.effect(sound=gear.charge_sound)
        attack.drawn_ticks += 1
    if not (attack.drawn and wanted and charge(player) < 1):
        if not _use(player, gear, attack) and pressed:
            cue(player, CueKind.REFUSED)
        attack.drawn = ""


def _use(player: Player, gear: api.Gear, attack: Attack) -> bool:
    world = player.world
    if (isinstance(gear, api.Item) and gear.use is None) or not may_use(player, gear):
        return False
    if gear.use and world.bus.call_as(gear.id, gear.use, player, failed=False) is False:
        return False
    for hook in world.hooks.on_use:
        hook(player, gear)
    # Rounded up for some uses and down for others, so that holding it keeps its rate.
    wait = ticks((attack.uses + 1) * gear.cooldown) - ticks(attack.uses * gear.cooldown)
    start_cooldown(player, cooldown_name(gear), max(1, wait))
    attack.uses += 1
    cue(player, CueKind.USE, thing=player.row.held, angle=round(player.facing), detail=attack.uses)
    if isinstance(gear, api.Weapon):
        _strike(player, gear, attack)
    elif isinstance(gear, api.Item) and gear.consumed:
        put(player, player.controls.slot, "")
    if attack.drawn:
        attack.released_charge = charge(player)
    world.bus.emit(api.Used(player, gear.id), lambda _: setattr(attack, "released_charge", 0))
    return True


def _strike(player: Player, weapon: api.Weapon, attack: Attack) -> None:
    damage = weapon.damage * (UNCHARGED + (1 - UNCHARGED) * charge(player) if weapon.charge else 1)
    if weapon.projectile:
        volley = Volley(weapon.projectile, player.facing, weapon.count, weapon.spread, None, damage)
        player.world.faults.call(fire, player, volley)
    elif weapon.arc:
        sense = -1 if attack.uses % 2 else 1
        attack.swing = Swing(weapon.id, player.facing - sense * weapon.arc / 2, damage, sense)


def on_inputs_done(player: Player) -> None:
    """A swing sweeps on."""
    if not (swing := Attack.of(player).swing):
        return
    world, weapons = player.world, player.world.registry["weapons"]
    weapon: api.Weapon = weapons.by_number[weapons.number(swing.weapon)]
    swing.swept = min(weapon.arc, swing.swept + weapon.swing_speed / TICKS_PER_SECOND)
    middle = swing.start + swing.sense * swing.swept / 2
    blow = HitRequest(swing.damage, weapon.damage_type, player, weapon.id, weapon.status)
    for target in within(player.room, player.x, player.y, weapon.reach, targets(world, player)):
        radius = max(TARGET_RADIUS, target.row.box_half_w)
        distance = player.distance_to(target)
        slack = 180 if distance <= radius else math.degrees(math.asin(radius / distance))
        if (
            target.row.health
            and target is not player
            and target.id not in swing.struck
            and abs(api.turn(middle, player.angle_to(target))) <= swing.swept / 2 + slack
            and player.sees(target)
        ):
            swing.struck.append(target.id)
            queue_hit(target, blow, api.offset(player.angle_to(target), weapon.knockback))
            for hook in world.hooks.on_melee_hit:
                hook(player, target)
    if swing.swept == weapon.arc:
        Attack.of(player).swing = None


def on_interrupt(player: Player) -> None:
    Attack.of(player).swing = None


def on_player_death(player: Player) -> None:
    Attack.of(player).drawn = ""
