"""The lobby: the connections and their seats, the owner, the next run's settings, and its start."""

import itertools
import math
import unicodedata
from collections import deque
from collections.abc import Callable
from typing import Literal

from torchfall import api
from torchfall.content.registry import Registry
from torchfall.engine.worlds import difficulty_in
from torchfall.net.endings import told
from torchfall.protocol import messages
from torchfall.protocol.messages import Message, encode
from torchfall.records.daily import weekly_conditions, weekly_seed
from torchfall.server.config import Config
from torchfall.server.connection import Connection, Seat
from torchfall.server.run import Run
from torchfall.server.seat_link import SeatLink
from torchfall.text import shortened
from torchfall.text_files import blaming
from torchfall.translatable import tr

IDLE_SECONDS = 120
COUNTDOWN_SECONDS = 3


def likeness(name: str) -> str:
    """The same for names that look the same but for case, width and invisible joiners."""
    return "".join(filter(str.isprintable, unicodedata.normalize("NFKC", name))).casefold()


def _waits_for(run: Run | None) -> Literal["", "mode", "entities"]:
    if not (run and run.world.waits_for_a_mod):
        return ""
    return "mode" if run.world.lacks_its_mode else "entities"


class Lobby:
    """Who is connected and what they will play. `host` is the key of one who hosts in a window."""

    def __init__(self, registry: Registry, config: Config, host: str, hero: str | None) -> None:
        self._registry, self.host = registry, host
        self._open_with(config)
        self._hero = registry.find(api.HeroClass, hero)
        self.wanted_conditions: list[str] = []
        self.connections: list[Connection] = []
        self.owner: Seat | None = None
        self.last_sent: messages.Lobby | None = None
        """None has the lobby sent again in this tick."""
        self.encoded = b""
        self._ids = itertools.count(1)
        self._start_at: float | None = None

    def _open_with(self, config: Config) -> None:
        with blaming("rotation" if config.rotation else "mode"):
            modes = [self._registry.find(api.Mode, id) for id in config.rotation or (config.mode,)]
        difficulty = config.difficulty
        if not any(difficulty in each.difficulties for each in modes[1:]):
            with blaming("difficulty"):
                difficulty = difficulty_in(modes[0], difficulty)
        self.config, self.mode, self.seed = config, modes[0], config.seed
        self._rotation = deque(each.id for each in modes)
        self.wanted_difficulty = self._opening_difficulty = difficulty

    def configure(self, config: Config) -> None:
        """What the party has chosen stays, unless the settings for it have changed."""
        names = "mode", "rotation", "difficulty", "seed"
        if any(getattr(config, name) != getattr(self.config, name) for name in names):
            self._open_with(config)
        self.config, self.last_sent = config, None

    def rotate(self) -> None:
        if self.config.rotation:
            self._rotation.rotate(-1)
            self.mode = self._first_mode()

    def use_registry(self, registry: Registry) -> None:
        """A choice that went with its mod gives way to the default."""
        self._registry = registry
        classes, usual = registry["classes"], registry.find(api.HeroClass, None)
        self._hero = classes.get(self._hero.id, usual)
        for seat in self.seats:
            seat.hero = classes.get(seat.hero.id, usual)
        self.mode = registry["modes"].get(self.mode.id) or self._first_mode()

    def _first_mode(self) -> api.Mode:
        """One of the rotation that has gone with its mod is passed over."""
        known = (self._registry["modes"].get(id) for id in self._rotation)
        mode: api.Mode | None = next(filter(None, known), None)
        return mode or self._registry.find(api.Mode, None)

    @property
    def difficulty(self) -> str:
        offered = self.wanted_difficulty in self.mode.difficulties
        return difficulty_in(self.mode, self.wanted_difficulty if offered else "")

    @property
    def conditions(self) -> list[str]:
        """The week's seed has its own."""
        offered = [each.id for each in self._registry.offered(api.RunCondition, self.mode)]
        if self.seed is not None and self.seed == weekly_seed():
            return weekly_conditions(self.seed, offered)
        return [id for id in offered if id in self.wanted_conditions]

    def is_admin(self, key: str) -> bool:
        return key == self.host or key in self.config.admins

    @property
    def seats(self) -> list[Seat]:
        return [seat for connection in self.connections for seat in connection.seats]

    @property
    def players(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.spectates]

    def add(self, connection: Connection, place: int, key: str, name: str, now: float) -> Seat:
        """It takes over from any earlier seat with its key, whose connection is closed."""
        old = next((each for each in self.seats if each.key == key), None)
        link = SeatLink(connection.link, place)
        seat = Seat(next(self._ids), connection, name, self._hero, now, key, link)
        connection.seats.append(seat)
        if not place:
            before = self.connections.index(old.connection) if old else len(self.connections)
            self.connections.insert(before, connection)
        if old:
            seat.id, seat.hero, seat.ready = old.id, old.hero, old.ready
            self.owner = seat if self.owner is old else self.owner
            old.connection.link.close(told(tr("You have joined from somewhere else.")))
            self.remove(old.connection)
        self.last_sent = None
        return seat

    def remove(self, connection: Connection) -> None:
        self.connections.remove(connection)
        self.last_sent = None
        connection.seats.clear()  # or the cycle would hold the link's buffers until a collection
        if not self.connections:  # what one party has chosen does not bind the next
            self.mode, self.wanted_conditions = self._first_mode(), []
            self.seed, self.wanted_difficulty = self.config.seed, self._opening_difficulty

    def unready(self, now: float) -> None:
        """Those who have played get the time to read the summary before they count as idle."""
        for seat in self.seats:
            if seat.subscriber:
                seat.active_at, seat.idle = now, False
            seat.subscriber, seat.spectator, seat.ready = None, None, False

    def update(self, now: float) -> None:
        for seat in self.seats:
            if seat.spectator or (seat.subscriber and not seat.subscriber.player.alive):
                seat.active_at = now  # one who watches has nothing to press
            seat.idle = now > seat.active_at + IDLE_SECONDS
        self.owner = min(
            self.players,
            key=lambda s: (s.link.place > 0, s.idle, s.key != self.host, s is not self.owner),
            default=None,
        )

    @property
    def can_start(self) -> bool:
        """An idle player holds nobody up, and can join the run later."""
        seats = self.players
        return any(seat.ready for seat in seats) and all(s.ready or s.idle for s in seats)

    def starts_by_itself(self, now: float) -> bool:
        if not (self.config.auto_start and self.can_start):
            self._start_at = None
        elif self._start_at is None:
            self._start_at = now + COUNTDOWN_SECONDS
        return self._start_at is not None and now >= self._start_at

    def message(
        self,
        now: float,
        saved: str,
        run: Run | None,
        vote: messages.Vote | None,
        is_muted: Callable[[str], bool],
    ) -> messages.Lobby:
        number, due = self._registry["things"].number, None if run else self._start_at
        conditions = (run.world.conditions if run else self.conditions)[: messages.MOST_CONDITIONS]
        playing = {seat for seat in self.seats if seat.subscriber}
        seats = [
            messages.Seat(
                s.id,
                s.name,
                number(s.hero.id),
                s.ready,
                s.connection.admin,
                s.idle,
                s in playing,
                s.spectates,
                is_muted(s.key),
            )
            for s in self.seats
        ]
        return messages.Lobby(
            seats=seats,
            owner=self.owner.id if self.owner else 0,
            mode=self._registry["modes"].number(self.mode.id),
            seed=self.seed,
            running=bool(run),
            paused=bool(run and run.paused),
            max_players=self.config.max_players,
            countdown=run.countdown if run else 0 if due is None else max(1, math.ceil(due - now)),
            difficulty=shortened(run.world.difficulty if run else self.difficulty),
            saved=saved,
            waits_for=_waits_for(run),
            conditions=[*map(self._registry["conditions"].number, conditions)],
            vote=vote,
            has_votes=self.config.votes,
            max_spectators=self.config.max_spectators,
        )

    def broadcast(self, message: Message, but: Connection | None = None) -> None:
        data = encode(message)
        for connection in self.connections:
            if connection is not but:
                connection.link.send(data)

    def tell_all(self, text: str, but: Connection | None = None) -> None:
        self.broadcast(messages.Notice("line", shortened(text)), but)
