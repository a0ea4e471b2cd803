"""Cooldowns: the ticks until a player may do something again, by a name for that thing."""

from typing import Annotated

from torchfall.engine.marks import SAVED
from torchfall.engine.state import MechanicState, Player
from torchfall.protocol.messages import Count


class Cooldowns(MechanicState):
    """Only those that are running."""

    cooldowns: Annotated[dict[str, Count], SAVED] = {}


def ticks_left(player: Player, name: str) -> int:
    return Cooldowns.of(player).cooldowns.get(name, 0)


def start_cooldown(player: Player, name: str, ticks: int) -> None:
    Cooldowns.of(player).cooldowns[name] = ticks


def on_before_inputs(player: Player) -> None:
    if (state := Cooldowns.of(player)).cooldowns:
        state.cooldowns = {name: left - 1 for name, left in state.cooldowns.items() if left > 1}
