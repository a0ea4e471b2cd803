"""Achievements: how far each player has advanced them in this run. Its profile does the rest."""

from typing import Annotated, Any

from torchfall import api
from torchfall.api.fields import LARGEST
from torchfall.engine.marks import DERIVED, SAVED
from torchfall.engine.numbers import number
from torchfall.engine.run_handlers import call_each_second, listen
from torchfall.engine.state import MechanicState, Player, World
from torchfall.protocol.messages import Count


class Progress(MechanicState):
    """A player's, by an achievement's id."""

    progress: Annotated[dict[str, Count], SAVED] = {}


class Achievements(MechanicState):
    """Those of a world's mode."""

    offered: Annotated[list[Any], DERIVED] = []
    listening: Annotated[list[Any], DERIVED] = []


def advance(player: Player, id: str, amount: int) -> None:
    achievement: api.Achievement = player.world.registry["achievements"][id]
    progress, more = Progress.of(player).progress, int(number(amount, "amount", 0, LARGEST))
    if more:
        progress[id] = min(progress.get(id, 0) + more, achievement.goal)


def on_content(world: World) -> None:
    state = Achievements.of(world)
    state.offered = world.registry.offered(api.Achievement, world.current_mode)
    state.listening = listen(world, state.listening, state.offered)


def on_tick(world: World) -> None:
    call_each_second(world, Achievements.of(world).offered)
