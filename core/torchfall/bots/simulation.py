"""A whole run with no window or socket, as fast as it goes. Bots see what a client would."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from torchfall import api
from torchfall.bots import Bot
from torchfall.client.view import RoomView, View
from torchfall.engine.faults import Fault
from torchfall.engine.state import Player, World
from torchfall.engine.tick import step
from torchfall.engine.worlds import begin
from torchfall.handles.game import add_player, new_world
from torchfall.lua.mods import Mods
from torchfall.saves.state_hash import state_hash
from torchfall.server import observe
from torchfall.server.build_catalog import describe

TICKS_PER_FLOOR = 60 * 60 * 20
PROGRESS_TICKS = 600


class Result(Struct):
    """How a simulated run has ended, as `torchfall simulate --json` prints it."""

    outcome: Literal["won", "lost", "timeout"]
    ticks: int
    floors_cleared: int
    kills: int
    state_hash: str
    faults: list[Fault]
    winner: str


class Simulation:
    """A world in which every player is a bot. Classes are dealt in turn, starting by the seed."""

    def __init__(
        self,
        mods: Mods,
        seed: int,
        *,
        players: int = 1,
        floors: int = 0,
        mode: str | None = None,
        difficulty: str = "",
        invulnerable: bool = False,
    ) -> None:
        self._mods, registry = mods, mods.registry
        rules = registry.find(api.Mode, mode)
        self.world = world = new_world(registry, rules, seed, floors, difficulty=difficulty)
        registry.find(api.HeroClass, None)
        heroes, catalog = registry.all(api.HeroClass), describe(registry)
        self._bots: list[tuple[Player, View, Bot]] = []
        self._stamps: dict[int, tuple[object, ...]] = {}
        for index in range(players):
            player = add_player(world, f"Bot {index + 1}", heroes[(seed + index) % len(heroes)])
            player.invulnerable = invulnerable
            view = View(catalog)
            self._bots.append((player, view, Bot(view, f"{seed}/{index}")))
        begin(world)

    def step(self) -> None:
        frames: dict[int, observe.RoomFrame] = {}
        self._mods.update(self.world)
        if self._bots[0][1].catalog.edition != self.world.registry.edition:
            catalog = describe(self.world.registry)
            for _, view, _ in self._bots:
                view.catalog = catalog
        for player, view, bot in self._bots:
            if bot.about_to_think:
                self._show(player, view, frames)
            player.pending.append(bot.controls(player.x, player.y))
        step(self.world)

    def _show(self, player: Player, view: View, frames: dict[int, observe.RoomFrame]) -> None:
        room = player.room
        if self._stamps.get(player.id) != (stamp := observe.room_stamp(room)):
            self._stamps[player.id] = stamp
            view.room = RoomView(observe.room_data(room), view.catalog)
            view.minimap = observe.minimap(player)
        if room.serial not in frames:
            frames[room.serial] = observe.RoomFrame(room)
        view.tick, view.frame = self.world.tick, frames[room.serial].seen_by(player)
        view.own, view.kit, view.widgets = (
            observe.own(player),
            observe.kit(player),
            observe.hud(player),
        )

    def run(self, ticks: int = 0, progress: Callable[[World], object] | None = None) -> Result:
        world = self.world
        limit = ticks or TICKS_PER_FLOOR * world.last_floor
        while world.outcome is None and world.tick < limit and not world.waits_for_a_mod:
            self.step()
            if progress and world.tick % PROGRESS_TICKS == 0:
                progress(world)
        self._mods.update(world)
        return Result(
            world.outcome or "timeout", world.tick, world.floors_cleared, world.kills,
            state_hash(world), [*self._mods.faults, *world.faults.all], world.winner,
        )  # fmt: skip
