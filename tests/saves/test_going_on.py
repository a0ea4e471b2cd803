"""A restored run goes on as the one that was saved does, tick for tick.

A save holds no coroutine, shot or timer, so these are saved between fights, on a timer's beat.
"""

from functools import partial

import msgspec
import pytest

from support.saves import saved
from torchfall import api
from torchfall.engine.commands import pick
from torchfall.engine.tick import step
from torchfall.lua.mods import Mods
from torchfall.rules.attacks import Attack
from torchfall.rules.travel import travel
from torchfall.saves.restore import restore
from torchfall.simulation import Simulation
from torchfall_dungeon.places import is_hazard

BEAT, TICKS = 60, 2400
WATCHED = api.Damaged, api.Died, api.Taken, api.RoomEntered, api.Used, api.Dashed, api.Spawned


def diary(world):
    """Each event from now on, with its tick, and with entities as their ids."""

    def note(event):
        fields = (getattr(each, "id", each) for each in msgspec.structs.astuple(event))
        told = [each.plan if hasattr(each, "plan") else each for each in fields]
        events.append((world.tick, type(event).__name__, told))

    events = []
    for event in WATCHED:
        world.on(event, note)
    return events


def is_calm(world):
    rooms = [player.room for player in world.players]
    is_moving = any(
        e.row.push_x or e.row.z or e.row.burst_wait for r in rooms for e in r.entities()
    )
    is_fighting = any("waves" in room.data or room.entities(api.Layer.ENEMY) for room in rooms)
    is_moving |= any(player.menu for player in world.players) or bool(world.glides)
    return world.kills and world.tick % BEAT == 0 and not (is_fighting or is_moving)


@pytest.mark.parametrize(("seed", "players"), [(1, 1), (2, 1), (3, 2), (4, 3)])
def test_the_same_inputs_bring_the_same_events_and_the_same_save(
    registry, monkeypatch, seed, players
):
    def pick_for_both(player, serial, option):
        twin = restored.entity(player.id)
        restored.commands.append(partial(pick, twin, twin.menu.serial, option))
        pick(player, serial, option)

    def travel_for_both(player, x, y):
        restored.commands.append(partial(travel, restored.entity(player.id), x, y))
        travel(player, x, y)

    simulation = Simulation(mods := Mods(registry), seed, players=players, invulnerable=True)
    while not is_calm(world := simulation.world):
        simulation.step()
        assert world.tick < 10 * TICKS
    for hazard in [
        e for room in world.rooms for e in room.entities(api.Layer.PROP) if is_hazard(e)
    ]:
        hazard.remove()  # its script would begin again
    restored = restore(saved(world, mods), mods)
    for player, twin in zip(world.players, restored.players, strict=True):
        twin.row.safe_ticks = player.row.safe_ticks  # a resumed run begins with a moment of safety
        Attack.of(twin).uses = Attack.of(player).uses  # which way the next swing goes
    monkeypatch.setattr("torchfall.server.bot_players.pick", pick_for_both)
    monkeypatch.setattr("torchfall.server.bot_players.travel", travel_for_both)
    first, second = diary(world), diary(restored)
    for _ in range(TICKS):
        simulation.step()
        for player, twin in zip(world.players, restored.players, strict=True):
            twin.pending.append(player.controls)
        step(restored)
    assert second == first and {"Damaged", "Died"} <= {name for _, name, _ in first}
    assert saved(restored, mods) == saved(world, mods)
