"""A small real run with simulated players, in which time passes only when a test says so."""

from collections.abc import Callable
from typing import TypeVar

from torchfall import api
from torchfall.api.entity import AnyEvent
from torchfall.api.space import ticks
from torchfall.tools import mod_tests

_Result = TypeVar("_Result")


class Bench(mod_tests.Bench):
    """A run with no window. A plugin's exception, or a mod's fault, fails the test."""

    @property
    def game(self) -> api.Game:
        """The run."""
        return self._stage.world

    @property
    def room(self) -> api.Room:
        """Where the first player is."""
        return self.player.room

    @property
    def outcome(self) -> str | None:
        """`won` or `lost`, once the run has ended."""
        return self._stage.world.outcome

    def spawn(self, thing: str, dx: float = 0, dy: float = 0) -> api.Entity:
        """Put a thing so many pixels from the first player."""
        return self.room.spawn(thing, self.player.x + dx, self.player.y + dy)

    def record(self, event: type[AnyEvent]) -> list[AnyEvent]:
        """A list to which each event of a type is added, from now on."""
        heard: list[AnyEvent] = []
        self.game.on(event, heard.append)
        return heard

    def step(self, count: int = 1) -> None:
        """Let some ticks pass. There are 60 in a second."""
        for _ in range(count):
            self._run_errands()
            self._stage.run()
            if faults := self._stage.faults:
                raise AssertionError(faults[0])

    def wait(self, seconds: float) -> None:
        """Let some of the game's time pass."""
        self.step(ticks(seconds))

    def until(self, condition: Callable[[], _Result], seconds: float = 60) -> _Result:
        """Step until a function gives something true, and give that. Fails after `seconds`."""
        for _ in range(ticks(seconds) + 1):
            if result := condition():
                return result
            self.step()
        raise AssertionError(f"it is still not so after {seconds:g} seconds")

    def hud(self, player: api.Player) -> str:
        """The texts of a player's HUD widgets, a line each."""
        self._read_huds()
        return super().hud(player)
