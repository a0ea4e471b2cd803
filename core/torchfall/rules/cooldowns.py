"""Cooldowns: the ticks until a player may do something again, by a name for that thing."""

from typing import Annotated

from torchfall.engine.marks import SAVED
from torchfall.engine.state import MechanicState, Player, World
from torchfall.protocol.messages import Count

TIDY_TICKS = 60


class Cooldowns(MechanicState):
    """When each ends, by a clock of the player's own that stands still while it is away."""

    cooldowns: Annotated[dict[str, Count], SAVED] = {}
    cooldown_clock: Annotated[Count, SAVED] = 0


def ticks_left(player: Player, name: str) -> int:
    state = Cooldowns.of(player)
    end, now = state.cooldowns.get(name, 0), state.cooldown_clock
    return end - now if end > now else 0


def start_cooldown(player: Player, name: str, ticks: int) -> None:
    state = Cooldowns.of(player)
    state.cooldowns[name] = state.cooldown_clock + ticks


def _advance(state: Cooldowns) -> None:
    state.cooldown_clock = now = state.cooldown_clock + 1
    if now >= TIDY_TICKS:
        state.cooldowns = {name: end - now for name, end in state.cooldowns.items() if end > now}
        state.cooldown_clock = 0


def on_before_inputs(world: World) -> None:
    for player in world.players:
        state, row = Cooldowns.of(player), player.row
        if state.cooldowns and not (row.lag and row.layer and not player.actions_only):
            _advance(state)


def on_late_input(player: Player) -> None:
    """Its clock goes by its inputs, however unevenly they come, so that its client is right."""
    if (state := Cooldowns.of(player)).cooldowns:
        _advance(state)
