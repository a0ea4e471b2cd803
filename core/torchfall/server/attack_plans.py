"""What a client needs to know in order to show its own attacks before the server has made them."""

from torchfall import api
from torchfall.api.space import ticks
from torchfall.engine.shots import Volley, first_of
from torchfall.engine.state import Player
from torchfall.engine.stats import stat
from torchfall.protocol import messages
from torchfall.protocol.controls import WEAPON_SLOTS
from torchfall.protocol.messages import FULL_RESERVE
from torchfall.rules import abilities, attacks, energy, slots
from torchfall.rules.energy import Energy

MOST_FORESEEN, LARGEST = 32, 1e6


def _share(player: Player, amount: float) -> float:
    is_paid = energy.on_use in player.world.hooks.on_use
    return min(LARGEST, FULL_RESERVE * amount / max(Energy.of(player).full, 1e-6)) * is_paid


def _shots(player: Player, volley: Volley | None) -> messages.ShotPlan | None:
    """None for those that circle, whose way a client cannot guess."""
    if not volley or volley.count > MOST_FORESEEN or (shot := first_of(player, volley)).orbit:
        return None
    figures = (min(max(0, each), LARGEST) for each in (volley.spread, shot.vx, shot.radius))
    spread, speed, radius = figures
    return messages.ShotPlan(
        shot.kind,
        volley.count,
        spread,
        speed,
        radius,
        shot.ticks,
        shot.tint,
        shot.mask,
        shot.pierce,
    )


def _weapons_shots(player: Player, weapon: api.Weapon) -> messages.ShotPlan | None:
    return _shots(player, attacks.volley_of(player, weapon, attacks.unfiltered(player, weapon, 1)))


def _weapon(player: Player, gear: api.Gear | None) -> messages.WeaponPlan | None:
    if not isinstance(gear, api.Weapon) or attacks.on_input not in player.world.hooks.on_input:
        return None
    charge = max(1, ticks(gear.charge)) if gear.charge else 0
    cost, reach = _share(player, energy.cost_of(player, gear)), round(100 * stat(player, "reach"))
    sound = player.world.registry["sounds"].number(gear.charge_sound)
    shots = player.world.faults.call(_weapons_shots, player, gear)
    return messages.WeaponPlan(gear.cooldown, charge, sound, cost, reach, shots)


def plans(player: Player) -> messages.Plans | None:
    """None for a client that shows nothing."""
    if not player.row.lag:
        return None
    registry, ability, look, shots = player.world.registry, player.hero.ability, None, None
    if ability and abilities.on_press in player.world.hooks.on_press:
        numbers = (
            registry["sprites"].number(ability.effect),
            registry["sounds"].number(ability.sound),
        )
        look = *numbers, round(ability.shake)
        shots = player.world.faults.call(_shots, player, abilities.volley_of(player, ability))
    weapons = [_weapon(player, slots.carried(player)[slot]) for slot in WEAPON_SLOTS]
    refill = _share(player, Energy.of(player).refill)
    return messages.Plans(weapons, look, "energy", refill, shots)


def trigger(player: Player) -> dict[str, float]:
    """The fields of `OwnState` from which a client goes on."""
    attack = attacks.Attack.of(player)
    return {
        "uses": attack.uses,
        "drawn": attack.drawn_ticks if attack.drawn else 0,
        "buffered": max(0, attack.buffered_until - player.world.tick),
        "attack_speed": min(max(stat(player, "attack_speed"), 1e-3), LARGEST),
        "reserve": int(_share(player, Energy.of(player).energy)),
    }
