"""A run with no window, in which tools try a mod: an empty room, and players who obey."""

import logging
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from torchfall import api
from torchfall.lua.mods import Mods
from torchfall.protocol.controls import Button, Controls
from torchfall.sim.faults import Fault
from torchfall.sim.player import SimPlayer
from torchfall.sim.tick import step
from torchfall.sim.warmup import compile_kernels
from torchfall.sim.world import World

EMPTY_ROOM = api.RoomPlan(0, 0, "empty", 0)


class HeadlessRun:
    def __init__(
        self, mods: Mods, mode: str = "", seed: int = 1, heroes: tuple[str, ...] = ("",),
        options: Mapping[str, Any] | None = None, friendly_fire: bool = False,
    ) -> None:  # fmt: skip
        compile_kernels()
        mods.update(None)
        self.mods, registry = mods, mods.registry
        self.world = world = World(registry, registry.find(api.Mode, mode), seed, options=options)
        world.friendly_fire = friendly_fire
        world.faults.level = logging.DEBUG  # whoever runs this shows them
        self.players = [
            world.add_player(f"Player {number}", registry.find(api.HeroClass, hero))
            for number, hero in enumerate(heroes, 1)
        ]
        self.controls: dict[SimPlayer, Controls] = {}
        """What each player does on every tick."""
        world.begin()
        mods.update(world)

    def clear(self, plan: api.RoomPlan = EMPTY_ROOM) -> None:
        self.world.open_floor(self.world.floor, [plan])
        self.world.bus.drain()
        for player in self.players:
            player.notices.clear()

    def run(self, ticks: int = 1) -> None:
        for _ in range(ticks):
            self.mods.update(self.world)
            for player in self.players:
                player.pending.append(held := self.controls.get(player, Controls()))
                self.controls[player] = replace(held, buttons=held.buttons & ~Button.INTERACT)
            step(self.world)
        self.mods.update(self.world)

    @property
    def faults(self) -> list[Fault]:
        return [*self.mods.faults, *self.world.faults.all]
