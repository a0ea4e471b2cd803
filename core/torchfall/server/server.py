"""`Server`, the state of a running server, and its status. `tick.py` lists what is done with it."""

import time
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Any

from torchfall import VERSION
from torchfall.api.space import TICKS_PER_SECOND
from torchfall.content.registry import Registry
from torchfall.lua.mods import Mods
from torchfall.net.relay_packets import Advert
from torchfall.net.transport import Link
from torchfall.protocol import messages
from torchfall.remembered import RememberedValues
from torchfall.server.autosaver import Autosaver
from torchfall.server.config import Config, ConfigFile
from torchfall.server.folder import ServerFolder
from torchfall.server.handshake import Handshakes
from torchfall.server.lobby import Lobby
from torchfall.server.moderation import Moderation
from torchfall.server.reachability import Reachability
from torchfall.server.run import Run
from torchfall.server.served_content import ServedContent
from torchfall.text import shortened
from torchfall.translatable import english

MOST_LEAVERS, MOST_MODS, MOST_SAVE_ERRORS = 256, 64, 4


@dataclass(eq=False)
class Server:
    """The parts of one server, as plain data. It plays one run at a time."""

    mods: Mods
    config: Config
    folder: ServerFolder
    data: Path | None = None
    """The folder of saves, records and what mods remember. With none, those are not written."""
    _: KW_ONLY
    host: str = ""
    """The key of the player who hosts from a window."""
    hero: str | None = None
    """The class of a new seat."""
    options: Mapping[str, Any] | None = None
    clock: Callable[[], float] = time.perf_counter
    config_file: ConfigFile | None = None
    time_tick: Callable[[float], object] = float
    """Is told the seconds of work of each tick."""

    def __post_init__(self) -> None:
        self.memory, self.autosaver = RememberedValues(self.data), Autosaver(self.data)
        self.lobby = Lobby(self.mods.registry, self.config, self.host, self.hero)
        self.handshakes = Handshakes(self.folder, self.config.passcode)
        self.content = ServedContent(self.mods.registry)
        self.moderation, bans = Moderation(), self.folder.bans
        self.reachability = Reachability(self.folder, lambda host: not bans.has_address(host))
        self.run: Run | None = None
        self.stopping = False
        self.resume_failed_with: Registry | None = None
        """The content with which an interrupted run could not be resumed."""
        self.last_earnings: dict[str, messages.Earnings] = {}
        """By key, for a player who was not connected as their last run ended."""
        self.leavers: deque[tuple[str, str]] = deque(maxlen=MOST_LEAVERS)
        """Keys and names, so that one who has only just left can still be banned."""
        self.consoles: list[Link] = []
        """The links of `torchfall admin`, which have no seat."""
        self.unsent_save_errors: deque[str] = deque(maxlen=MOST_SAVE_ERRORS)
        self.opened_at, self.ticks, self.tick_seconds = self.clock(), 0, 0.0
        self.ticked_at: deque[float] = deque(maxlen=5 * TICKS_PER_SECOND)
        self.mods.shared.keep_alive = self.folder.keep_alive


def status_of(server: Server) -> messages.Status:
    config, run, times = server.config, server.run, server.ticked_at
    rate = (len(times) - 1) / (times[-1] - times[0]) if run and len(times) > 1 else 0
    added = [*server.content.added_plugins, *server.mods.names]
    return messages.Status(
        protocol=messages.PROTOCOL,
        version=VERSION,
        name=shortened(config.name),
        players=len(server.lobby.players),
        max_players=config.max_players,
        locked=bool(config.passcode.strip()),
        floor=run.world.floor if run else 0,
        mode=shortened(server.lobby.mode.name),
        mods=[shortened(name, 40) for name in added[:MOST_MODS]],
        uptime_seconds=int(server.clock() - server.opened_at),
        tick_microseconds=round(server.tick_seconds * 1e6),
        ticks_per_second=round(rate, 1),
    )


def advert_of(server: Server) -> Advert:
    now = status_of(server)
    name, mode = (shortened(english(each), messages.MAX_GAME_NAME) for each in (now.name, now.mode))
    return Advert(name, mode, now.players, now.max_players, now.locked, now.protocol)
