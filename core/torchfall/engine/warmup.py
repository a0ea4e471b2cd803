"""Compiles every kernel that a run needs, so that none is compiled in the middle of one."""

import numpy as np

from torchfall.engine.state import Past
from torchfall.engine.terrain import Terrain
from torchfall.kernels import (
    batches,
    contacts,
    guidance,
    history,
    inputs,
    motion,
    paths,
    searches,
    traits,
    volleys,
)
from torchfall.kernels.hits import (
    apply_hits,
    scale_hits,
    shown_hits,
    sums_by_cause,
    watched_hits,
    weigh_hits,
)
from torchfall.kernels.tables import BODY, HIT, SHOT, Table
from torchfall.protocol import details, frames, snapshots


def compile_kernels() -> None:
    """Seconds the first time on a machine; after that the kernels come from numba's cache."""
    table, terrain = Table(BODY, 1), Terrain(1)
    bodies, shots, hits = table.used, Table(SHOT, 1).used, Table(HIT, 1).used
    solid, awake, past = terrain.solid, terrain.awake, Past()
    slots = motion.awake_slots(bodies, awake)
    inputs.drive_all(bodies, solid, np.zeros(0, np.int64), 1)
    motion.move_bodies(bodies, slots, solid)
    guidance.guide_shots(shots, bodies, slots, 0)
    motion.cast_ray(solid, 0, 0, 0.0, 0.0, 0.0, 0.0)
    motion.overlaps(solid, 0, 0, 0.0, 0.0, 0.0, 0.0)
    motion.nearest_free(solid, 0, 0, 0.0, 0.0, 1.0, 1.0)
    paths.fill_field(terrain.fields[0], solid[0], 0, np.zeros((1, 2), np.int32))
    paths.fields_followed(bodies, slots, 0)
    paths.steer(bodies, slots, terrain.fields)
    paths.cells_sought(bodies, slots, 0, 0, 0)
    paths.nearest_sought(table.rows, 0, 0)
    grid = contacts.build_grid(bodies, slots, awake, 1, 1, True)
    contacts.press_crowds(bodies, grid)
    contacts.touch(bodies, grid, hits, 0)
    contacts.fly_shots(shots, bodies, grid, solid, awake, 0, hits, 0, past.bodies)
    history.note_bodies(bodies, slots, past.bodies, 0)
    history.note_shots(shots, bodies, past.late, solid, past.flights, past.flight_counts, 0)
    history.judge_touches(bodies, slots, past.late, past.bodies, hits, 0)
    history.judge_shots(shots, bodies, past.late, past.flights, past.flight_counts, hits, 0)
    history.put_back(table.rows, history.rewind(bodies, past.bodies, 0, 0))
    contacts.drop_ended_shots(shots, slots, shots)
    watched_hits(bodies, hits)
    weigh_hits(bodies, hits, 0)
    scale_hits(bodies, hits, np.zeros((0, 2), np.int32), np.zeros((0, 2)))
    sums_by_cause(bodies, hits)
    traits.spread_hits(bodies, slots, hits, 0, np.zeros((1, 7)))
    traits.work_shots(shots, 0, bodies, solid, 0, 0, 0)
    traits.split_shots(shots, 0, slots, awake, 0, 0)
    apply_hits(bodies, hits, False)
    shown_hits(bodies, hits, 1)
    searches.within_reach(bodies, 0, 0, 0.0, 0.0, 0.0)
    searches.nearest_first(bodies, 0, 0, 0.0, 0.0, 0.0)
    searches.in_sector(table.rows, 0, 0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0)
    searches.near_any(table.rows, 0, slots, np.zeros(1, np.int32), 0.0)
    searches.standing_near(table.rows, 0, slots, 0.0)
    searches.nearest_driven(table.rows, 0)
    searches.first_on_ray(bodies, 0, 0, 0.0, 0.0, 0.0, 0.0)
    volleys.fan_out(Table(SHOT, 1).rows, 0, 0, 0.0, 0.0, solid, 0)
    volleys.clear_circle(shots, 0, 0, 0.0, 0.0, 0.0)
    batches.update_seen(bodies, np.zeros(1, batches.SEEN))
    batches.take_due(bodies, awake, 1)
    batches.give_orders(bodies, 1, np.frombuffer(b"", np.float64))
    batches.share_field(table.rows, np.zeros(1, np.int32), 0)
    frames.copy_actors(bodies, frames.in_room(bodies, 0), np.zeros(0, snapshots.ACTOR))
    frames.copy_shots(shots, frames.in_room(shots, 0), np.zeros(0, snapshots.SHOT))
    details.compile_kernels()
    snapshots.compile_kernels()
