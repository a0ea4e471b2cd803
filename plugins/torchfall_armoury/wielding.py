"""What a weapon's code asks about its own copy and its own hits."""

from typing import Any

from torchfall.api import Damage, Damaged, Entity, Player


def memory(player: Player, id: str) -> dict[str, Any]:
    """The lasting state of the player's own copy of a weapon, or of a branch."""
    holding = player.holding(id)
    return holding.data if holding else {}


def is_holding(player: Player, weapon: str) -> bool:
    return player.held is not None and player.held.id == weapon


def is_cut_of(weapon: str, carrier: Entity, hit: Damage | Damaged) -> bool:
    """A weapon's handlers also hear of the hits of all else that its carrier has."""
    return hit.source is carrier and hit.cause == weapon and not hit.status


def is_nth(player: Player, id: str, every: int) -> bool:
    """Count one more, and tell whether that ends a round of so many."""
    state = memory(player, id)
    state["beat"] = (state.get("beat", 0) + 1) % every
    return not state["beat"]
