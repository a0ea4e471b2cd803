"""Applies the hits that a tick has queued, and picks out those that Python must look at."""

import math

import numpy as np

from torchfall.kernels.tables import NOBODY, Rows, Slots, kernel

MOST_DEALT = 1e6  # which no health is above
CRITICAL = 3  # as in `HitStrength`


@kernel
def _chance(dice: int, index: int) -> float:
    """From 0 to 1. It has no state, so nothing of it needs saving."""
    mixed = (np.uint64(dice) + np.uint64(index)) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ mixed >> np.uint64(31)) * np.uint64(0xBF58476D1CE4E5B9)
    return float((mixed ^ mixed >> np.uint64(29)) >> np.uint64(11)) / 2.0**53


@kernel
def weigh_hits(bodies: Rows, hits: Rows, dice: int) -> None:
    """Work out what each would deal, by its target's and its source's stats."""
    for index in range(len(hits)):
        hit = hits[index]
        body, source = bodies[hit.target], bodies[hit.source]
        hit.effect, hit.dealt = 0, hit.amount * (0.0 if body.immortal else body.vulnerability)
        hit.critical = False
        if hit.source_id != 0 and source.id == hit.source_id:
            hit.critical = hit.power > 0 and _chance(dice, index) < source.crit_chance
            hit.dealt *= source.damage_factor * (source.crit_damage if hit.critical else 1.0)
        hit.dealt = min(hit.dealt, MOST_DEALT)


@kernel
def scale_hits(bodies: Rows, hits: Rows, types: Slots, effects: Rows) -> None:
    """`types` has a row of types of damage for each kind of body. The first that a hit is of picks
    its row of `effects`: a factor, and how it is shown.
    """
    for index in range(len(hits)):
        hit = hits[index]
        for column in range(len(effects) if hit.damage_type != NOBODY else 0):
            if types[bodies[hit.target].kind, column] == hit.damage_type:
                hit.dealt, hit.effect = hit.dealt * effects[column, 0], int(effects[column, 1])
                break


@kernel
def apply_hits(bodies: Rows, hits: Rows, all_heard: bool) -> Slots:
    """Take health and give knockback, noting in each hit what came of it. Lists those with more to
    come: a death, a status effect or a listener.
    """
    found, count = np.empty(len(hits), np.int32), 0
    for index in range(len(hits)):
        hit = hits[index]
        body = bodies[hit.target]
        hit.killed = False
        is_open = body.safe_ticks == 0 or hit.lingers  # a burn is not dodged, and shields nobody
        hit.landed = body.id == hit.target_id and body.health > 0 and is_open
        if not hit.landed:
            continue
        source = bodies[hit.source]
        hit.amount = min(hit.dealt, body.health)  # from here on, what it has really taken
        if hit.source_id != 0 and source.id == hit.source_id:
            source.damage_dealt += hit.amount
        body.damage_taken += hit.amount
        body.health = max(0.0, body.health - hit.dealt)
        body.safe_ticks = body.safe_ticks if hit.lingers else body.mercy_ticks
        body.push_x += hit.push_x / body.mass
        body.push_y += hit.push_y / body.mass
        hit.killed, hit.watched = body.health == 0, hit.watched or all_heard
        found[count] = index
        count += hit.killed or hit.watched or hit.status != NOBODY
    return found[:count]


@kernel
def watched_hits(bodies: Rows, hits: Rows) -> Slots:
    """Mark and list the hits to whose target or source someone listens."""
    found, count = np.empty(len(hits), np.int32), 0
    for index in range(len(hits)):
        hit = hits[index]
        source = bodies[hit.source]
        hit.watched = bodies[hit.target].watched or (source.id == hit.source_id and source.watched)
        found[count] = index
        count += hit.watched
    return found[:count]


@kernel
def shown_hits(bodies: Rows, hits: Rows, most: int) -> Slots:
    """Of the first that have landed: room, x, y, id, kind, angle, amount, effect, and whose."""
    shown, count = np.empty((most, 9), np.int32), 0
    for index in range(len(hits)):
        hit = hits[index]
        if hit.landed and count < most:
            body, row = bodies[hit.target], shown[count]
            row[0], row[1], row[2] = body.room, round(body.x), round(body.y)
            row[3], row[4] = body.id, body.kind
            row[5] = round(math.degrees(math.atan2(hit.push_y, hit.push_x)))
            row[6], row[7] = math.ceil(hit.dealt - 0.25), CRITICAL if hit.critical else hit.effect
            row[8] = body.id if body.driven else hit.source_id
            count += 1
    return shown[:count]


@kernel
def sums_by_cause(bodies: Rows, hits: Rows) -> Rows:
    """Of the hits that players have landed on foes: a row of slot, cause and sum for each pair."""
    sums, count = np.empty((len(hits), 3)), 0
    for index in range(len(hits)):
        hit = hits[index]
        source = bodies[hit.source]
        if hit.landed and source.driven and source.id == hit.source_id and bodies[hit.target].team:
            row = 0
            while row < count and (sums[row, 0] != hit.source or sums[row, 1] != hit.cause):
                row += 1
            if row == count:
                sums[row, 0], sums[row, 1], sums[row, 2], count = hit.source, hit.cause, 0, row + 1
            sums[row, 2] += hit.amount
    return sums[:count]
