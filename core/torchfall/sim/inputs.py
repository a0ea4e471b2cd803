"""Applies one tick of a player's input, and takes the player through a door that it reaches."""

from __future__ import annotations

import math

from torchfall import api
from torchfall.kernels.motion import DASH_TICKS, drive
from torchfall.protocol.controls import Button, Controls
from torchfall.protocol.cues import CueKind
from torchfall.sim import gear, interaction
from torchfall.sim.player import SimPlayer
from torchfall.sim.room import ARRIVAL_DEPTH

PING_TICKS = 30


def apply_controls(player: SimPlayer, controls: Controls) -> None:
    world, buttons = player.world, controls.buttons
    switched = controls.slot != player.controls.slot
    player.controls = controls
    if not player.alive or player.actions_only:
        return
    if switched:
        player.refresh()
    if controls.aim_x or controls.aim_y:
        player.row.facing = api.direction(controls.aim_x, controls.aim_y)
    x, y = player.x, player.y
    if drive(world.bodies.rows, player.slot, world.terrain.solid, *controls.movement):
        # The tick that begins the dash takes one off before any hit is tested.
        player.row.safe_ticks = max(player.row.safe_ticks, DASH_TICKS // 2 + 1)
        player.cue(CueKind.DASH)
        world.bus.emit(api.Dashed(player))
    if controls.move_x or controls.move_y:
        player.tally["distance"] += math.hypot(player.x - x, player.y - y) / api.TILE
    gear.use_held(player, buttons)
    if buttons > Button.HOLD | Button.USE | Button.DASH:
        _rarer_presses(player, buttons)
    if door := player.place.door_passed(player.x, player.y):
        _go_through(player, door)


def _rarer_presses(player: SimPlayer, buttons: int) -> None:
    world = player.world
    if buttons & Button.ABILITY:
        gear.use_ability(player)
    if buttons & Button.INTERACT:
        world.faults.call(interaction.interact, player)
    if buttons & Button.DROP:
        world.faults.call(player.drop_slot, player.controls.slot)
    if buttons & Button.PING and player.ready_at.get("ping", 0) <= world.tick:
        player.ready_at["ping"] = world.tick + PING_TICKS
        player.place.cues.add(world.tick, CueKind.PING, *player.aim, entity=player.id)


def _go_through(player: SimPlayer, door: api.Door) -> None:
    world = player.world
    room = world.room_at(world.layout.beyond(player.place.plan, door.side))
    arrival = next(other for other in room.doors if other.side == door.side.opposite)
    (from_x, from_y), (x, y) = door.point(), arrival.point(ARRIVAL_DEPTH)
    # Keeping the offset across the doorway makes a walk through it look unbroken.
    if door.side.step[0]:
        player.enter(room, x, y + player.y - from_y)
    else:
        player.enter(room, x + player.x - from_x, y)
