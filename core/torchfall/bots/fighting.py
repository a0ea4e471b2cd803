"""How a bot fights: it picks a weapon, keeps that weapon's distance, and sidesteps what comes."""

import math

from torchfall.api import Layer
from torchfall.api.space import TICKS_PER_SECOND
from torchfall.bots.intent import Intent
from torchfall.bots.senses import Seen, Senses
from torchfall.protocol import snapshots
from torchfall.protocol.catalog import GearInfo
from torchfall.protocol.controls import ITEM_SLOTS, SLOT_COUNT, WEAPON_SLOTS, Button

FARTHEST_SHOT = 120
ITEM_RANGE = 80
LOW_HEALTH = 0.5
FORESIGHT_SECONDS, BURST_SECONDS = 0.55, 0.14
SHOT_BERTH, BODY_BERTH = 13, 13
PROBE, UPON_IT = 14, 30
CHARGE_SPEED = 120
TOO_NEAR, TOO_FAR = 0.55, 0.85  # of its weapon's reach


def worth(gear: GearInfo | None, level: int = 1) -> float:
    """How good a weapon is: its damage a second, and more for reach."""
    if gear is None or not gear.is_weapon:
        return 0
    return gear.damage_at(level) * gear.rate * math.sqrt(min(max(gear.range, 0), FARTHEST_SHOT))


def _weapon_slot(senses: Senses) -> int:
    def merit(slot: int) -> tuple[bool, float]:
        gear = senses.gear[slot]
        return bool(gear and senses.own.can_pay_for(slot)), worth(gear, senses.kit.levels[slot])

    return max(WEAPON_SLOTS, key=merit)


def _item_slot(senses: Senses, distance: float) -> int | None:
    """It cannot tell what an item does, so it spends those that run out only when in trouble."""
    for slot in ITEM_SLOTS:
        gear = senses.gear[slot]
        if gear is None or not gear.usable or senses.own.waits[slot] or distance > ITEM_RANGE:
            continue
        if senses.own.can_pay_for(slot) and (senses.health < LOW_HEALTH or not gear.consumed):
            return slot
    return None


def _escape(senses: Senses, velocities: dict[int, complex]) -> tuple[complex, bool]:
    """Which way is out of danger, and whether only a burst is quick enough.

    It does not shun an enemy's line of aim while it has an exact spot to stand on.
    """
    away, urgent = 0j, False
    coming = [(place, velocity, 0.0) for place, velocity in senses.hostile_shots()]
    coming += [
        (e.at, v, e.radius) for e in senses.enemies if abs(v := velocities[e.id]) > CHARGE_SPEED
    ]
    must_block = any(post.reach < SHOT_BERTH for post in senses.hinted("stand"))
    for start, span in () if must_block else senses.aim_lines():
        along = (senses.here - start) / (span or 1)
        if 0 < along.real < 1 and abs(along.imag * span) < SHOT_BERTH:
            away += 4 * span / abs(span or 1) * (1j if along.imag >= 0 else -1j)
    for place, velocity, width in coming:
        gap, speed = senses.here - place, abs(velocity) or 1
        along = gap / (velocity / speed or 1)
        seconds = along.real / speed
        if 0 < seconds < FORESIGHT_SECONDS and abs(along.imag) < SHOT_BERTH + width:
            side = velocity / speed * (1j if along.imag >= 0 else -1j)
            away += side / (seconds + 0.1)
            urgent |= seconds < BURST_SECONDS and abs(along.imag) < SHOT_BERTH / 2 + width
    for other in senses.seen:
        gap = senses.here - other.at
        harmful = other.flags & snapshots.HARMFUL or other.look.danger
        if harmful and abs(gap) < other.radius + BODY_BERTH:
            away += 4 * (gap / abs(gap) if gap else 1)
    return away, urgent


def _open_way(senses: Senses, wish: complex) -> complex:
    """The direction nearest to a wish that does not run into anything at once."""
    wish /= abs(wish)
    for turn in (1, (1 + 1j) / 2**0.5, (1 - 1j) / 2**0.5, 1j, -1j):
        if senses.clear(senses.here + wish * turn * PROBE, int(Layer.TERRAIN)):
            return wish * turn
    return wish


def _target(senses: Senses) -> Seen:
    """One that is hinted at comes first, unless another is upon it."""
    nearest = senses.enemies[0]
    wanted = (each for each in senses.hinted("attack") if each in senses.enemies)
    return nearest if abs(nearest.at - senses.here) < UPON_IT else next(wanted, nearest)


def strike(senses: Senses, thing: Seen) -> Intent:
    """Walk up to something that keeps still, and attack it."""
    is_near = abs(thing.at - senses.here) < UPON_IT
    return Intent(thing.at, _weapon_slot(senses), walk_to=thing.at, hold=is_near)


def fight(senses: Senses, velocities: dict[int, complex], press_on: bool) -> Intent:
    """`velocities` are the enemies', by id. With `press_on` it closes in regardless."""
    target = _target(senses)
    velocity = velocities[target.id]
    slot, gap = _weapon_slot(senses), target.at - senses.here
    weapon, distance = senses.gear[slot], abs(gap)
    reach = min(weapon.range, FARTHEST_SHOT) + target.radius if weapon else 0
    lead = velocity * distance / weapon.shot_speed if weapon and weapon.shot_speed else 0
    in_sight = senses.clear(target.at)
    intent = Intent(target.at + lead, slot, hold=in_sight and distance < reach + 4)
    away, urgent = _escape(senses, velocities)
    if away and not press_on:
        intent.step = _open_way(senses, away)
        intent.presses |= Button.BURST if urgent else 0
    elif (errand := senses.errand) and errand not in senses.enemies:
        intent.walk_to = errand.at
    elif (posts := senses.hinted("stand")) and not press_on:
        is_outside = abs(posts[0].at - senses.here) > posts[0].reach
        intent.walk_to = posts[0].at if is_outside else None
    elif press_on or not in_sight or distance > reach * TOO_FAR:
        intent.walk_to = target.at
    elif distance < reach * TOO_NEAR and gap:
        intent.step = _open_way(senses, -gap)
    hero = senses.view.catalog.things[senses.kit.hero].hero
    near = hero and distance < hero.ability_reach + target.radius
    if in_sight and near and not senses.own.waits[SLOT_COUNT]:
        intent.presses |= Button.ABILITY
    item = _item_slot(senses, distance) if in_sight else None
    if item is not None and senses.view.tick % TICKS_PER_SECOND < TICKS_PER_SECOND // 4:
        intent.presses |= Button.FIRST_ITEM if item == ITEM_SLOTS[0] else Button.SECOND_ITEM
    return intent
