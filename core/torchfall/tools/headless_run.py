"""A run with no window, in which tools try a mod: an empty room, and players who obey."""

import logging
from collections.abc import Collection, Mapping
from typing import Any

from msgspec.structs import replace

from torchfall import api
from torchfall.engine.events import deliver_queued
from torchfall.engine.faults import Fault
from torchfall.engine.state import Player
from torchfall.engine.tick import step
from torchfall.engine.warmup import compile_kernels
from torchfall.engine.worlds import begin
from torchfall.handles.game import add_player, new_world
from torchfall.lua.mods import Mods
from torchfall.protocol.controls import Button, Controls
from torchfall.server.bot_players import BotPlayers

PRESSED_ONCE = Button.INTERACT | Button.DROP | Button.FIRST_ITEM | Button.SECOND_ITEM
EMPTY_ROOM = api.RoomPlan(0, 0, "empty", 0)


class HeadlessRun:
    """A world whose players hold the `controls` that they are given."""

    def __init__(
        self, mods: Mods, mode: str = "", seed: int = 1, heroes: tuple[str, ...] = ("",),
        options: Mapping[str, Any] | None = None, friendly_fire: bool = False,
        floors: int = 0, difficulty: str = "", conditions: Collection[str] = (),
    ) -> None:  # fmt: skip
        compile_kernels()
        mods.update(None)
        self.mods, registry = mods, mods.registry
        rules = registry.find(api.Mode, mode)
        self.world = world = new_world(
            registry, rules, seed, floors, options=options, difficulty=difficulty, under=conditions
        )
        world.teams.friendly_fire = friendly_fire
        world.faults.level = logging.DEBUG  # whoever runs this shows them
        self.players = [
            add_player(world, f"Player {number}", registry.find(api.HeroClass, hero))
            for number, hero in enumerate(heroes, 1)
        ]
        self.controls: dict[Player, Controls] = {}
        """What each player does on every tick."""
        self._bots = BotPlayers(world)
        begin(world)
        mods.update(world)

    def clear(self, plan: api.RoomPlan = EMPTY_ROOM) -> None:
        self.world.open_floor(self.world.floor, [plan])
        deliver_queued(self.world)
        for player in self.players:
            player.notices.clear()

    def run(self, ticks: int = 1) -> None:
        for _ in range(ticks):
            self.mods.update(self.world)
            for player in (each for each in self.players if not each.away):
                player.pending.append(held := self.controls.get(player, Controls()))
                self.controls[player] = replace(held, buttons=held.buttons & ~PRESSED_ONCE)
            self._bots.play()
            step(self.world)
        self.mods.update(self.world)

    @property
    def faults(self) -> list[Fault]:
        return [*self.mods.faults, *self.world.faults.all]
