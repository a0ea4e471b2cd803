"""Props that serve a player for as long as they hold a relic, and go from room to room."""

from collections.abc import Callable
from typing import cast

from torchfall.api import Entity, Event, GearGained, Holding, Player, RoomEntered, Trigger


def keeper_of(servant: Entity, relic: str) -> tuple[Player, Holding] | None:
    """Its master and their relic. With either gone it goes too, and is made anew when wanted."""
    player = cast("Player | None", servant.master)
    if player in servant.room.players and player and (holding := player.holding(relic)):
        return player, holding
    servant.remove()
    return None


def servants(player: Player, holding: Holding) -> list[Entity]:
    found = map(player.game.entity, holding.data.get("servants", ()))
    return [each for each in found if each and each.master is player]


def enlist(player: Player, holding: Holding, thing: str, at: Entity, most: int = 1) -> Entity:
    """A new one. Beyond the most, the oldest makes way."""
    servant = player.room.spawn(thing, at.x, at.y)
    servant.master = player
    every = [*servants(player, holding), servant]
    for each in every[:-most]:
        each.remove()
    holding.data["servants"] = [each.id for each in every[-most:]]
    return servant


class Muster:
    """A relic's handlers and trigger, which keep its familiars at the player's side."""

    def __init__(self, relic: str, thing: str, most: int = 1) -> None:
        self._relic, self._thing, self._most = relic, thing, most
        self.on: dict[type[Event], Callable[[Player, Event], object]] = {
            GearGained: self._gather,
            RoomEntered: self._gather,
        }
        self.trigger = Trigger(when="fight", run=lambda event: self._gather(event.player, event))

    def _gather(self, player: Player, event: Event) -> None:
        if not (player.alive and (holding := player.holding(self._relic))):
            return
        present = servants(player, holding)
        for each in present:
            if each.room is not player.room:
                each.enter(player.room, player.x, player.y)
        for place in range(len(present), min(holding.copies, self._most)):
            servant = enlist(player, holding, self._thing, player, self._most)
            servant.data["place"] = place
            servant.effect("base:sparkle")
