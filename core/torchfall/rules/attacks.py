"""Attacks: using what is held. A weapon is charged, and then shoots or is swung."""

from msgspec import Struct

from torchfall import api
from torchfall.api.space import TICKS_PER_SECOND, ticks
from torchfall.engine import lag
from torchfall.engine.bodies import cue
from torchfall.engine.events import deliver, is_heard
from torchfall.engine.hits import HitRequest, queue_hit
from torchfall.engine.influences import refresh
from torchfall.engine.periods import ROUNDING
from torchfall.engine.shots import Volley, fire
from torchfall.engine.state import Entity, MechanicState, Player, World
from torchfall.engine.stats import stat
from torchfall.engine.targeting import targets
from torchfall.kernels.searches import in_sector
from torchfall.protocol.controls import BUFFER_TICKS, ITEM_SLOTS, Button
from torchfall.protocol.cues import CueKind
from torchfall.rules import traits
from torchfall.rules.cooldowns import start_cooldown, ticks_left
from torchfall.rules.slots import Slots, empty, held, selected

OPTIONAL = True
HANDS = "hands"
UNCHARGED = 0.25  # of a charged weapon's damage
ECHO_TICKS = 9
FAN = 9  # degrees between an attack's further shots
WAVE_DAMAGE = 0.25  # of a weapon's damage
ITEM_BUTTONS = dict(zip((Button.FIRST_ITEM, Button.SECOND_ITEM), ITEM_SLOTS, strict=True))
_HOLD, _USE, _FIRST_ITEM = int(Button.HOLD), int(Button.USE), int(Button.FIRST_ITEM)
TARGET_RADIUS = 7.0  # how far to the side of the blade's line a target's middle may be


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
    echoes: float = 0
    """Grows by the stat with each attack, and each whole one is an attack that happens twice."""
    echo: tuple[int, str, float] | None = None
    """The tick of the one that is to come, its weapon and its charge."""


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
    return min(1, attack.drawn_ticks * stat(player, "attack_speed") / max(1, ticks(weapon.charge)))


def _use_item(player: Player, slot: int) -> None:
    """By its own key. It is what the player holds only while its `use` runs."""
    Slots.of(player).using = slot
    item = held(player)
    if not (item and not ticks_left(player, item.id) and _use(player, item, Attack())):
        cue(player, CueKind.REFUSED)
    Slots.of(player).using = None
    refresh(player)


def on_input(player: Player, buttons: int) -> None:
    world, attack = player.world, Attack.of(player)
    is_idle = buttons <= _HOLD and world.tick > attack.buffered_until and not attack.drawn
    if is_idle and (not buttons or ticks_left(player, HANDS)):
        return  # as on most ticks
    for button, slot in ITEM_BUTTONS.items() if buttons >= _FIRST_ITEM else ():
        if buttons & button:
            _use_item(player, slot)
    pressed = bool(buttons & _USE)
    if pressed:
        attack.buffered_until = world.tick + BUFFER_TICKS
    if not (buttons & _HOLD or attack.drawn or world.tick <= attack.buffered_until):
        return
    gear = held(player)
    repeats = isinstance(gear, api.Weapon) and buttons & _HOLD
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
    asked = _asked(player, gear, charge(player)) if isinstance(gear, api.Weapon) else None
    if asked and asked.cancelled:
        return False
    if gear.use:
        with lag.as_seen_by(player):
            if world.bus.call_as(gear.id, gear.use, player, failed=False) is False:
                return False
    for hook in world.hooks.on_use:
        hook(player, gear)
    # Rounded up for some uses and down for others, so that holding it keeps its rate.
    seconds = gear.cooldown / (stat(player, "attack_speed") if isinstance(gear, api.Weapon) else 1)
    wait = ticks((attack.uses + 1) * seconds) - ticks(attack.uses * seconds)
    start_cooldown(player, cooldown_name(gear), max(1, wait))
    _show_use(player, gear, attack)
    if isinstance(gear, api.Weapon) and asked:
        _strike(player, gear, attack, asked, is_foreseen=True)
        attack.echoes += stat(player, "echo")
        if attack.echoes >= 1 - ROUNDING and not attack.echo:
            attack.echoes -= 1
            attack.echo = world.tick + min(ECHO_TICKS, max(1, wait // 2)), gear.id, charge(player)
    elif isinstance(gear, api.Item) and gear.consumed and held(player) is gear:
        empty(player, selected(player))
    if attack.drawn:
        attack.released_charge = charge(player)
    world.bus.emit(api.Used(player, gear.id), lambda _: setattr(attack, "released_charge", 0))
    return True


def _show_use(player: Player, gear: api.Gear, attack: Attack) -> None:
    attack.uses += 1
    kind, reach = (
        player.world.registry["things"].number(gear.id),
        round(100 * stat(player, "reach")),
    )
    cue(
        player,
        CueKind.USE,
        thing=kind,
        angle=round(player.facing),
        detail=attack.uses,
        amount=reach,
    )


def unfiltered(player: Player, weapon: api.Weapon, charged: float) -> api.Attack:
    damage = weapon.damage * (UNCHARGED + (1 - UNCHARGED) * charged if weapon.charge else 1)
    return api.Attack(
        player, weapon.id, weapon.projectile, damage, player.facing, weapon.count, weapon.spread
    )


def _asked(player: Player, weapon: api.Weapon, charged: float) -> api.Attack:
    """As the filter leaves it."""
    asked = unfiltered(player, weapon, charged)
    if is_heard(api.Attack, player):
        deliver(player.world, asked)
    return asked


def volley_of(player: Player, weapon: api.Weapon, asked: api.Attack) -> Volley | None:
    """The shots of an attack, or the waves of a swing."""
    extra, damage, angle = int(stat(player, "count")), asked.damage, asked.angle
    if asked.projectile:
        count, spread = asked.count + extra, asked.spread + FAN * extra
        volley = Volley(asked.projectile, angle, count, spread, None, damage)
        return traits.attack_volley(player, weapon, volley)
    needs_a_shot = extra or (player.bonuses and any(stat(player, each) for each in traits.FLIGHT))
    if needs_a_shot and (wave := traits.Offshoots.of(player.world).wave):
        volley = Volley(wave, angle, 1 + extra, 2 * FAN * extra, None, damage * WAVE_DAMAGE)
        return traits.wave_volley(player, weapon, volley)
    return None


def _strike(
    player: Player, weapon: api.Weapon, attack: Attack, asked: api.Attack, *, is_foreseen: bool
) -> None:
    if weapon.arc and not asked.projectile:
        sense = -1 if attack.uses % 2 else 1
        start = asked.angle - sense * _arc(player, weapon) / 2
        attack.swing = Swing(weapon.id, start, asked.damage, sense)
    if volley := volley_of(player, weapon, asked):
        player.world.faults.call(fire, player, volley, "", is_foreseen)


def _arc(player: Player, weapon: api.Weapon) -> float:
    return min(360.0, weapon.arc * stat(player, "size"))


def _echo(player: Player, attack: Attack, id: str, charged: float) -> None:
    """A weapon whose `use` does all has that called again."""
    if isinstance(weapon := held(player), api.Weapon) and weapon.id == id:
        if (asked := _asked(player, weapon, charged)).cancelled:
            return
        if weapon.use and not (weapon.arc or weapon.projectile):
            attack.released_charge = charged
            player.world.bus.call_as(id, weapon.use, player)
            attack.released_charge = 0
        _show_use(player, weapon, attack)
        _strike(player, weapon, attack, asked, is_foreseen=False)


def on_inputs_done(world: World) -> None:
    for player in world.players:
        attack = Attack.of(player)
        if (attack.swing or attack.echo) and player.alive:
            world.bus.actor = player.row.id
            world.faults.call(_go_on, player, attack)


def _go_on(player: Player, attack: Attack) -> None:
    if attack.echo and player.world.tick >= attack.echo[0] and not attack.swing:
        (_, id, charged), attack.echo = attack.echo, None
        _echo(player, attack, id, charged)
    if attack.swing:
        with lag.as_seen_by(player):
            _sweep(player, attack.swing)


def _sweep(player: Player, swing: Swing) -> None:
    world, weapons = player.world, player.world.registry["weapons"]
    weapon: api.Weapon = weapons.by_number[weapons.number(swing.weapon)]
    arc, pace = _arc(player, weapon), stat(player, "attack_speed") * stat(player, "size")
    swing.swept = min(arc, swing.swept + weapon.swing_speed * pace / TICKS_PER_SECOND)
    middle, reach = swing.start + swing.sense * swing.swept / 2, stat(player, "reach")
    sector = *lag.own_place(player), weapon.reach * reach, middle, swing.swept / 2, TARGET_RADIUS
    for slot in in_sector(world.bodies.used, player.slot, targets(world, player), *sector).tolist():
        target = world.population.by_slot[slot]
        if target.id not in swing.struck and player.sees(target):
            swing.struck.append(target.id)
            _hit(player, weapon, swing.damage, target)
    if swing.swept == arc:
        Attack.of(player).swing = None


def _hit(player: Player, weapon: api.Weapon, damage: float, target: Entity) -> None:
    hit = HitRequest(damage, weapon.damage_type, player, weapon.id, weapon.status)
    push = api.offset(player.angle_to(target), weapon.knockback * stat(player, "knockback"))
    queue_hit(target, traits.attack_hit(player, weapon, hit), push)
    for hook in player.world.hooks.on_melee_hit:
        hook(player, target)


def on_interrupt(player: Player) -> None:
    Attack.of(player).swing = Attack.of(player).echo = None


def on_player_death(player: Player) -> None:
    Attack.of(player).drawn = ""
