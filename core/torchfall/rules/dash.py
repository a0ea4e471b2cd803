"""Dash: a burst of speed in the way that a player is moving, whose first half is invulnerable.

The movement kernel carries the burst out, so that a client can predict it.
"""

from collections.abc import Iterator

from torchfall import api
from torchfall.api.space import ticks
from torchfall.engine.bodies import cue
from torchfall.engine.state import Player
from torchfall.engine.stats import stat
from torchfall.protocol.catalog import CardFact
from torchfall.protocol.cues import CueKind
from torchfall.translatable import tr

OPTIONAL = True
DASH_TICKS, SPEED_FACTOR = 12, 4.0
SLOWEST_SECONDS = 1.0  # a class's card shows how far under this its cooldown is


def on_refresh(player: Player) -> None:
    row = player.row
    row.burst_length, row.burst_factor = DASH_TICKS, SPEED_FACTOR
    row.burst_rest = ticks(stat(player, "dash_cooldown"))


def on_burst(player: Player) -> None:
    # The tick that begins the dash takes one off before any hit is tested.
    player.row.safe_ticks = max(player.row.safe_ticks, DASH_TICKS // 2 + 1)
    cue(player, CueKind.BURST)
    player.world.bus.emit(api.Dashed(player))


def on_describe(thing: api.Thing) -> Iterator[CardFact]:
    if isinstance(thing, api.HeroClass):
        seconds = thing.dash_cooldown
        yield CardFact(
            tr("Dash"),
            1 - seconds / SLOWEST_SECONDS,
            tr("{seconds} s", seconds=f"{seconds:g}"),
            "#58a24e",
            is_a_share=True,
        )
