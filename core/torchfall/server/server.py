"""The server: it seats those who come through its door, and runs one run at a time for them."""

import logging
import time
from collections import deque
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from torchfall import VERSION
from torchfall.api.space import TICKS_PER_SECOND
from torchfall.content.assets import Asset
from torchfall.content.plugins import entry_points, is_built_in
from torchfall.content.registry import Registry
from torchfall.lua.choices import is_standard
from torchfall.lua.mods import Mods
from torchfall.net.endings import BANNED, Cause, Refused, told
from torchfall.net.transport import Link
from torchfall.protocol import messages
from torchfall.protocol.messages import encode
from torchfall.saves.files import summary
from torchfall.server import commands, mod_commands, requests, runs
from torchfall.server.admission import Admission, Arrival
from torchfall.server.autosaver import Autosaver
from torchfall.server.build_catalog import describe
from torchfall.server.config import Config
from torchfall.server.containment import contained
from torchfall.server.folder import ServerFolder
from torchfall.server.guest import Guest
from torchfall.server.lobby import Lobby
from torchfall.server.run import Run
from torchfall.sim.memory import Memory
from torchfall.text import shortened

log = logging.getLogger(__name__)

LOBBY_TICKS = 6
MOST_LEAVERS, MOST_MODS, MOST_TROUBLES = 256, 64, 4


def _added_plugins(registry: Registry) -> list[str]:
    own = [name for name, point in entry_points().items() if is_built_in(point)]
    return [p.name for p in registry.plugins if p.status == "loaded" and p.name not in own]


class Server:
    """`host` is the key of the player who hosts from a window; `hero` is a newcomer's class.

    Saves, records and what mods remember are kept in the folder `data`.
    """

    def __init__(
        self, mods: Mods, config: Config, folder: ServerFolder, *,
        host: str = "", hero: str | None = None, clock: Callable[[], float] = time.perf_counter,
        options: Mapping[str, Any] | None = None, data: Path | None = None,
    ) -> None:  # fmt: skip
        self.mods, self.config, self.folder = mods, config, folder
        self.registry = registry = mods.registry
        self.options, self.memory, self.autosaver = options, Memory(data), Autosaver(data)
        self.lobby = Lobby(registry, config, host, hero)
        self.run: Run | None = None
        self.stopping = False
        self.held_up: Registry | None = None
        """The content with which an interrupted run could not be resumed."""
        self.last_earnings: dict[str, messages.Earnings] = {}
        """By key, for a player who was not connected as their last run ended."""
        self.assets: dict[str, Asset] = {}
        self.former_assets: set[str] = set()
        """Digests that a client may still ask for, before it has heard of a change."""
        self.leavers: deque[tuple[str, str]] = deque(maxlen=MOST_LEAVERS)
        """Keys and names, so that one who has only just left can still be banned."""
        self._admission = Admission(folder, config.passcode, self.status, self._screen)
        self.clock, self._opened_at = clock, clock()
        self._plugins = _added_plugins(registry)
        self._catalog = describe(registry)
        self._take_up(registry)
        mods.shared.keep_alive = self._keep_alive
        self._decode = messages.Decoder(messages.FromClient)
        self._consoles: list[Link] = []
        self._troubles: deque[str] = deque(maxlen=MOST_TROUBLES)
        self._lobby_told: messages.Lobby | None = None
        self._ticks, self._tick_seconds = 0, 0.0
        self._ticked_at: deque[float] = deque(maxlen=5 * TICKS_PER_SECOND)

    def _take_up(self, registry: Registry) -> None:
        self.registry = registry
        self.former_assets.update(self.assets)
        self.assets = {a.digest: a for k in ("sprites", "sounds") for a in registry[k].by_number}
        added = [*self._plugins, *(script.name for script in self.mods.scripts)]
        self._added = [shortened(name, 40) for name in added[:MOST_MODS]]
        self.lobby.use(registry)
        self._mark_run()

    def follow_mods(self) -> None:
        if self.mods.registry is not self.registry:
            old, self._catalog = self._catalog, describe(self.mods.registry)
            self._take_up(self.mods.registry)
            self.lobby.broadcast(messages.Revision.between(old, self._catalog))

    def _keep_alive(self) -> None:
        """While a mod holds up a tick, clients still hear from the server, and so stay."""
        self.folder.listener.receive()
        self.folder.listener.flush()

    def tick(self) -> None:
        began, now = time.perf_counter(), self.clock()
        self.folder.listener.receive()
        for guest in list(self.lobby.guests):
            self._listen_to(guest, now)
        for arrival in self._admission.arrivals():
            with contained(arrival.link, debug=self.registry.debug):
                self._admit(arrival, now)
        self._listen_to_consoles()
        self.mods.update(self.run.world if self.run else None)
        self.follow_mods()
        self.lobby.update(now)
        if self.held_up not in (None, self.registry):
            runs.resume_if_interrupted(self)
        if self.run:
            self.lobby.mode = self.run.world.rules
            runs.play(self, self.run, now, self._tick_seconds)
        if self.lobby.starts_by_itself(now) and not self.run:
            runs.start(self)
        self._tell_troubles()
        self._publish_lobby(now)
        mod_commands.tell_admins(self, self._ticks)
        self.folder.listener.flush()
        runs.save_if_due(self)  # last, so that no snapshot waits for the copy or for its thread
        self.memory.save_if_due()
        self._ticks += 1
        self._ticked_at.append(began)
        self._tick_seconds += (time.perf_counter() - began - self._tick_seconds) / TICKS_PER_SECOND

    def close(self) -> None:
        runs.keep(self)
        self.autosaver.disk.wait()
        for guest in self.lobby.guests:
            if self.run and guest.subscriber:
                self.run.tell_earnings(guest.subscriber)
        self._tell_troubles()
        self.folder.listener.flush()
        who = "host has ended the game" if self.lobby.host else "server has stopped"
        self.folder.listener.close(told(f"The {who}."))
        self._admission.close()
        self.memory.close()
        self.autosaver.close()
        path = self.autosaver.path
        if (
            self.run
            and not self.run.world.outcome
            and path not in (None, *self.autosaver.disk.unwritten)
        ):
            log.info("The run is saved in %s", path)

    def status(self) -> messages.Status:
        config, times = self.config, self._ticked_at
        rate = (len(times) - 1) / (times[-1] - times[0]) if self.run and len(times) > 1 else 0
        return messages.Status(
            messages.PROTOCOL, VERSION, shortened(config.name), len(self.lobby.guests),
            config.max_players, bool(config.passcode.strip()),
            self.run.world.floor if self.run else 0, shortened(self.lobby.mode.name), self._added,
            int(self.clock() - self._opened_at), round(self._tick_seconds * 1e6), round(rate, 1),
        )  # fmt: skip

    def _screen(self, key: str, address: str) -> None:
        if self.lobby.is_admin(key):
            return
        if key in self.folder.bans.names or address in self.folder.bans.names:
            raise Refused(BANNED)
        if self.config.allow and key not in self.config.allow:
            raise Refused(told(f"This game is by invitation. Its host needs your key, {key}."))

    def _admit(self, arrival: Arrival, now: float) -> None:
        if arrival.key == self.folder.console.key:
            self._consoles.append(arrival.link)
            return
        try:
            self._screen(arrival.key, arrival.link.address[0])  # a ban may be newer than its call
            guest = self.lobby.seat(arrival, self.run.kept_seats if self.run else {}, now)
        except Refused as refusal:
            self._admission.turn_away(arrival.link, refusal.ending)
            return
        name, motd = shortened(self.config.name), shortened(self.config.motd)
        guest.send(messages.Welcome(guest.id, self._catalog, name, motd))
        self._lobby_told = None
        if earnings := self.last_earnings.get(guest.key):
            guest.send(earnings)
        if guest.admin:
            mod_commands.greet(self, guest)
        if self.run and self.run.knows(guest.key):
            self.run.enter(guest)
        news = f"{guest.name} {'is back' if guest.subscriber else 'has joined'}"
        log.info("%s, from %s with key %s", news, guest.link.address[0], guest.key)
        self.lobby.tell_all(f"{news}.", but=guest)

    def _listen_to(self, guest: Guest, now: float) -> None:
        link = guest.link
        with contained(link, debug=self.registry.debug):
            while link.inbox:
                requests.handle(self, guest, self._decode(link.inbox.popleft()), now)
            guest.upload()
        if link.ending is None:
            return
        lost = link.ending.cause is Cause.LOST
        self.lobby.remove(guest)
        self.leavers.append((guest.key, guest.name))
        if self.run:
            self.run.leave(guest.key, now, awaited=lost)
        news = f"{guest.name} has {'lost the connection' if lost else 'left'}."
        why = f" They were told: {link.ending.text}" if link.ending.text and not lost else ""
        log.info("%s%s", news, why)
        self.lobby.tell_all(news)

    def _listen_to_consoles(self) -> None:
        for link in self._consoles:
            with contained(link, debug=self.registry.debug):
                while link.inbox:
                    if isinstance(order := self._decode(link.inbox.popleft()), messages.Say):
                        link.send(encode(commands.obey(self, order.text, "torchfall admin")))
        self._consoles = [link for link in self._consoles if link.ending is None]

    def _publish_lobby(self, now: float) -> None:
        if self._lobby_told is None or self._ticks % LOBBY_TICKS == 0:
            offer = None if self.run else self.autosaver.offer
            saved = shortened(summary(offer.header)) if offer and offer.header else ""
            lobby = self.lobby.message(now, saved, self.run)
            if lobby != self._lobby_told:
                self._lobby_told = lobby
                self.lobby.broadcast(lobby)

    def take_up_run(self, run: Run | None, source: Path | None = None) -> None:
        """`source` is the save that it comes from."""
        self.run, self._lobby_told = run, None
        self._ticked_at.clear()
        if run:
            self.autosaver.begin(run.papers, source)
            self.held_up = None
            self._mark_run()
        else:
            self.autosaver.end()
            self.lobby.use(self.registry)

    def _mark_run(self) -> None:
        """Mods that come with the game and start on, as a further mode does, leave no mark."""
        if self.run:
            mods = [each.name for each in self.mods.scripts if not is_standard(each.source)]
            self.run.papers.mods = sorted({*self.run.papers.mods, *self._plugins, *mods})

    def note_console(self) -> None:
        if self.run:
            self.run.papers.console = True

    def _tell_troubles(self) -> None:
        self.autosaver.attend()
        while self.autosaver.news:
            self._troubles.append(self.autosaver.news.pop(0))
            log.warning("%s", self._troubles[-1])
        while self._troubles and self.lobby.guests:
            text = self._troubles.popleft()
            for guest in self.lobby.guests:
                told = text if guest.admin else "The server has trouble with saving. See its log."
                guest.send(messages.Notice("error", shortened(told)))
