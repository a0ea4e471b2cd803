"""Pings: a mark that a player puts on a place for the others to see."""

from torchfall.engine.state import Player
from torchfall.protocol.controls import Button
from torchfall.protocol.cues import CueKind
from torchfall.rules.cooldowns import start_cooldown, ticks_left

OPTIONAL = True
PING_TICKS = 30


def on_press(player: Player, buttons: int) -> None:
    if buttons & Button.PING and not ticks_left(player, "ping"):
        start_cooldown(player, "ping", PING_TICKS)
        player.room.cues.add(player.world.tick, CueKind.PING, *player.aim, entity=player.id)
