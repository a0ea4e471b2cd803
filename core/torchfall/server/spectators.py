"""Spectators: seats with no character, which follow one player after another.

One is sent that player's room, less what any player owns, and of the HUD only its public parts.
"""

from dataclasses import dataclass

from msgspec.structs import replace

from torchfall.engine.interface import public_parts
from torchfall.engine.state import Player
from torchfall.protocol import messages
from torchfall.protocol.controls import SLOT_COUNT
from torchfall.protocol.messages import encode
from torchfall.server import observe
from torchfall.server.feed import HUD_TURNS, Subscriber

NOBODY = -1


@dataclass(eq=False)
class Spectator(Subscriber):
    """Its `player` is the one whom it watches, and is only read."""

    def follow(self, players: list[Player], step: int = 0) -> None:
        """The next of the living, also when the one that it watches has fallen or gone."""
        if living := [each for each in players if each.alive]:
            place = living.index(self.watched) + step if self.watched in living else 0
            self.player = self.watched = living[place % len(living)]
        elif self.watched not in players:
            self.player = self.watched = players[0]

    @property
    def viewer(self) -> int:
        return NOBODY

    def told_of_itself(self, own: messages.OwnState) -> messages.OwnState:
        waits = [0] * len(own.waits)
        return replace(own, entity=0, alive=False, waits=waits, too_dear=0, charge=0, reserve=0)

    def send_hud(self, *, everything: bool) -> None:
        if not (everything or self.turns % HUD_TURNS == 0):
            return
        player = self.player
        goal = observe.goal(player, is_public=True)
        kit = messages.Kit(player.row.kind, [-1] * SLOT_COUNT, {}, None, goal)
        self.send_if_changed("kit", encode(kit))
        self.send_if_changed("minimap", encode(observe.minimap(player, is_public=True)))
        self.patch_windows(public_parts(player))
