"""Unlocks: what a player's profile has bought, which each of its new characters has."""

from collections.abc import Collection
from typing import Annotated

from torchfall import api
from torchfall.engine.marks import SAVED
from torchfall.engine.state import MechanicState, Player


class Unlocks(MechanicState):
    """Their ids."""

    unlocks: Annotated[list[str], SAVED] = []


def grant(player: Player, ids: Collection[str]) -> None:
    world, Unlocks.of(player).unlocks = player.world, sorted(ids)
    for unlock in world.registry.offered(api.Unlock, world.current_mode):
        if unlock.apply and unlock.id in ids:
            world.faults.call(unlock.apply, player)
