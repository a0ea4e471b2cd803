"""Applies the hits that a tick has queued, and picks out those that Python must look at."""

import math

import numpy as np

from torchfall.kernels.tables import NOBODY, Rows, Slots, kernel

LARGEST_SHOWN = 1e9


@kernel
def weigh_hits(bodies: Rows, hits: Rows) -> None:
    """Work out what each would deal, by its target's and its source's factors."""
    for index in range(len(hits)):
        hit = hits[index]
        body, source = bodies[hit.target], bodies[hit.source]
        hit.effect, hit.dealt = 0, hit.amount * (0.0 if body.immortal else body.vulnerability)
        if hit.source_id != 0 and source.id == hit.source_id:
            hit.dealt *= source.damage_factor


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
        hit.landed = body.id == hit.target_id and body.health > 0 and body.safe_ticks == 0
        if not hit.landed:
            continue
        source = bodies[hit.source]
        if hit.source_id != 0 and source.id == hit.source_id:
            source.damage_dealt += min(hit.dealt, body.health)
        body.damage_taken += min(hit.dealt, body.health)
        body.health = max(0.0, body.health - hit.dealt)
        body.safe_ticks = body.mercy_ticks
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
    """Of the first that have landed: room, x, y, id, kind, angle, amount and effect."""
    shown, count = np.empty((most, 8), np.int32), 0
    for index in range(len(hits)):
        hit = hits[index]
        if hit.landed and count < most:
            body, row = bodies[hit.target], shown[count]
            row[0], row[1], row[2] = body.room, round(body.x), round(body.y)
            row[3], row[4] = body.id, body.kind
            row[5] = round(math.degrees(math.atan2(hit.push_y, hit.push_x)))
            row[6], row[7] = math.ceil(min(hit.dealt, LARGEST_SHOWN) - 0.25), hit.effect
            count += 1
    return shown[:count]
