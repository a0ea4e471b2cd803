"""A tick's step for the players' inputs: a kernel moves them all, and mechanics get the buttons."""

import numpy as np

from torchfall.engine import floors, lag
from torchfall.engine.influences import refresh
from torchfall.engine.players import interrupt
from torchfall.engine.rooms import door_passed
from torchfall.engine.state import Player, World
from torchfall.kernels.inputs import AT_THE_EDGE, BEGAN_A_BURST, drive_all
from torchfall.kernels.tables import STEP
from torchfall.protocol.controls import FULL_TILT, Button

_PRESSES, _BURST = ~int(Button.HOLD), int(Button.BURST)


def apply_inputs(world: World) -> None:
    """One who is catching up has several inputs, and so there may be several rounds."""
    for player in world.players:
        if player.is_stopped != bool(player.actions_only):
            player.is_stopped, player.row.vx, player.row.vy = bool(player.actions_only), 0, 0
            interrupt(player)
            refresh(player)
        player.counts["seconds"] = player.counts.get("seconds", 0) + STEP
    for start in world.hooks.on_before_inputs:
        start(world)
    waiting = world.players
    while waiting := [player for player in waiting if player.pending]:
        _apply_one_each(world, waiting)
    for done in world.hooks.on_inputs_done:
        done(world)
    world.bus.actor = 0


def _apply_one_each(world: World, players: list[Player]) -> None:
    free, inputs = [], list[int]()
    for player in players:
        before, now = player.controls, player.pending.pop(0)
        player.controls = now
        if now.seen or before.seen:
            lag.note_input(player)
        if player.row.layer and not player.actions_only:
            if now.slot != before.slot:
                refresh(player)
            free.append(player)
            bursts = now.buttons & _BURST
            inputs += player.slot, now.move_x, now.move_y, now.aim_x, now.aim_y, bursts
    numbers, hooks, bus = np.array(inputs, np.int64), world.hooks, world.bus
    results = drive_all(world.bodies.rows, world.terrain.solid, numbers, FULL_TILT)
    for player, result in zip(free, results.tolist(), strict=True):
        row, buttons = player.row, player.controls.buttons
        if not row.layer:
            continue  # by what another has just done
        bus.actor = row.id
        for begin in hooks.on_late_input if row.lag else ():
            begin(player)
        if result & BEGAN_A_BURST:
            for burst in hooks.on_burst:
                burst(player)
        for hook in hooks.on_input:
            hook(player, buttons)
        if buttons & _PRESSES:
            for hook in hooks.on_press:
                hook(player, buttons)
        if result & AT_THE_EDGE and (door := door_passed(player.room, row.x, row.y)):
            bus.actor = 0
            floors.go_through(player, door)
