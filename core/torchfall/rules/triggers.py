"""Triggers: what relics, synergies and branches do on a hit, a kill and the like, with a chance.

Each is a handler of one event, so it costs nothing in the others.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any, cast

from torchfall import api
from torchfall.api.builds import MOMENTS, Perk
from torchfall.api.space import ticks
from torchfall.engine.hits import queue_hit
from torchfall.engine.rooms import show_effect, within
from torchfall.engine.shots import Volley, fire
from torchfall.engine.state import Entity, Handler, Influence, Player, World
from torchfall.engine.stats import stat
from torchfall.engine.targeting import foes, nearest_foe
from torchfall.engine.worlds import random_stream
from torchfall.rules import statuses
from torchfall.rules.cooldowns import start_cooldown, ticks_left
from torchfall.rules.holdings import Held, amounts_for, chance_for
from torchfall.rules.traits import hit_by, power_of, volley_by

FIGHT_TICKS, FAN = 30, 12
FEIGNED = "hurt", "dash", "ability"
"""The moments with an event of their own that `player.trigger` can also bring about."""


def _occasion(player: Player, when: str, event: Any) -> tuple[float, Entity | None]:
    """How likely an event is to set off a trigger, which may be 0; and at whom."""
    match when:
        case "hit" | "crit":
            is_own = event.source is player and event.target.row.team and event.target is not player
            return event.power if is_own and (when == "hit" or event.critical) else 0, event.target
        case "hurt" if type(event) is not api.TriggerMoment:
            return event.target is player and event.amount > 0 and not event.status, event.source
        case "kill":
            return event.killer is player, event.enemy
        case "attack":
            weapon = player.world.registry["weapons"].get(event.gear)
            return power_of(weapon) if weapon else 0, None
    return event.player is player and getattr(event, "when", when) == when, getattr(
        event, "target", None
    )


def _carry_out(player: Player, trigger: api.Trigger, copies: int, target: Entity | None) -> None:
    world, (damage, heal, count) = player.world, amounts_for(trigger, copies)
    on_target = trigger.when in ("hit", "crit", "kill") or not (trigger.radius or trigger.shoots)
    centre = target if target and on_target else player
    if trigger.shoots:
        angle = player.angle_to(target) if target else player.facing
        spread = FAN * (count - 1) if target and trigger.when != "hurt" else 360
        fire(
            player,
            volley_by(player, Volley(trigger.shoots, angle, count, spread, None, damage or None)),
        )
    elif damage or trigger.gives:
        near = within(centre.room, centre.x, centre.y, trigger.radius, foes(player))
        for each in near if trigger.radius else [centre] * (centre is not player):
            if damage:
                queue_hit(each, hit_by(world, player, damage, trigger.damage_type, trigger.gives))
            else:
                statuses.begin(each, trigger.gives, player, world.bus.cause)
    if trigger.gains:
        statuses.begin(player, trigger.gains, player, world.bus.cause)
    if heal:
        player.heal(heal)
    if trigger.effect or trigger.sound:
        where = centre if damage or trigger.gives else player
        show_effect(where.room, where.x, where.y, trigger.effect, trigger.sound)


def _consider(
    influence: Influence, trigger: api.Trigger, name: str, player: Player, event: api.Event
) -> None:
    """`name` is that of its cooldown."""
    perk, world = influence.definition, player.world
    power, target = _occasion(player, trigger.when, event)
    if not (power and player.alive) or (trigger.cooldown and ticks_left(player, name)):
        return
    # One that has only a cooldown comes as soon as that is over, whatever the weapon.
    is_timed = trigger.cooldown and not trigger.chance
    chance = 1 if is_timed else power * chance_for(trigger, influence.copies, stat(player, "luck"))
    if chance < 1 and random_stream(world, "triggers").random() >= chance:
        return
    if trigger.when not in ("hit", "crit", "kill", "hurt"):
        target = target or nearest_foe(player)
    if trigger.run:
        holding = world.classes.holding(Held(player, perk, influence.copies))
        told = api.Triggered(player, target, getattr(event, "amount", 0), holding)
        if world.faults.call(trigger.run, told, failed=False) is False:
            return
    if trigger.cooldown:
        start_cooldown(player, name, ticks(trigger.cooldown))
    _carry_out(player, trigger, influence.copies, target)


def on_handlers(influence: Influence) -> Iterator[tuple[type[api.Event], Handler]]:
    for index, trigger in enumerate(cast(Perk, influence.definition).triggers):
        consider = partial(_consider, influence, trigger, f"{influence.definition.id}/{index}")
        yield MOMENTS.get(trigger.when, api.TriggerMoment), consider
        if trigger.when in FEIGNED:
            yield api.TriggerMoment, consider


def on_inputs_done(world: World) -> None:
    """The players take turns, so that no one tick has all their triggers."""
    for player in world.players[world.tick % FIGHT_TICKS :: FIGHT_TICKS]:
        if player.alive and api.TriggerMoment in player.handlers and (foe := nearest_foe(player)):
            world.bus.emit(api.TriggerMoment(player, "fight", foe))
