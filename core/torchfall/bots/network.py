"""Bots that join a server over the network, ready up, start and play, all in this one process."""

import secrets
import statistics
import time
from collections import Counter

from msgspec import Struct

from torchfall.api.space import TICKS_PER_SECOND
from torchfall.bots.bot import Bot
from torchfall.client.call import Credentials
from torchfall.client.client import Client, Seat
from torchfall.client.session import Session
from torchfall.net.addresses import Address
from torchfall.net.identity import Identity
from torchfall.net.invites import Destination
from torchfall.protocol import messages

JOINING_AT_ONCE = 8
ASK_SECONDS = 0.5
MOST_TICKS_BEHIND = 15


class BotReport(Struct):
    """What `torchfall bots --json` prints."""

    joined: int
    dropped: int
    snapshots_per_second: float
    down_bytes_per_second: float
    problems: dict[str, int]
    """Why any were refused or dropped, and how many."""


class NetworkBot:
    """The bots of one connection, and its traffic figures."""

    def __init__(self, client: Client, number: int) -> None:
        self.client, self._number = client, number
        self.was_lost = False
        self.seconds = self.snapshots = self.bytes_in = 0.0
        """Totals while in a run."""
        self._brains: dict[int, Bot] = {}
        self._asked_at = self._polled_at = 0.0

    def tick(self, now: float, may_start: bool) -> None:
        client, session, link = self.client, self.client.session, self.client.link
        playing = session is not None and session.view.complete and client.ending is None
        snapshots, bytes_in = session.snapshots if session else 0, link.bytes_in
        client.poll()
        self.was_lost |= bool(session and (client.ending or client.gives_up_at))
        if session and playing:
            self.seconds += now - self._polled_at
            self.snapshots += session.snapshots - snapshots
            self.bytes_in += link.bytes_in - bytes_in
        self._polled_at = now
        is_due = now > self._asked_at + ASK_SECONDS
        self._asked_at = now if is_due else self._asked_at
        for seat in () if client.ending else (client, *client.further.values()):
            seat.show_activity()
            if (session := seat.session) and session.view.complete:
                self._play(seat, session)
            elif session and is_due:
                self._get_going(seat, session, may_start)

    def _play(self, seat: Seat, session: Session) -> None:
        brain = self._brains.get(seat.place)
        if brain is None or brain.view is not session.view:
            brain = self._brains[seat.place] = Bot(session.view, seat.who.name)
        if not (session.lobby and session.lobby.paused):
            if message := brain.answer():
                seat.send(message)
            seat.play(brain.controls(*session.prediction.position()))

    def _get_going(self, player: Seat, session: Session, may_start: bool) -> None:
        lobby, seat = session.lobby, session.seat
        heroes = [
            number
            for number, thing in enumerate(session.catalog.things)
            if thing.hero and not thing.retired
        ]
        if not (lobby and seat):
            return
        if not seat.ready:
            player.send(messages.Choose(heroes[(self._number + player.place) % len(heroes)], True))
        elif (
            may_start
            and lobby.owner == seat.id
            and all(s.ready or s.idle or s.spectates for s in lobby.seats)
        ):
            player.send(messages.Start())


class NetworkBots:
    """The bots of one `torchfall bots` command."""

    def __init__(
        self,
        server: Address | Destination,
        count: int,
        passcode: str = "",
        interface: str = "",
        seats: int = 1,
    ) -> None:
        """`count` connections, each with so many `seats`."""
        self._seats = seats
        self.bots: list[NetworkBot] = []
        self._server, self._count = server, count
        self._passcode, self._interface = passcode, interface
        self._tag = secrets.token_hex(2)  # so that several crowds can share a server

    def tick(self) -> None:
        now = time.perf_counter()
        joining = sum(not (bot.client.session or bot.client.ending) for bot in self.bots)
        if (number := len(self.bots)) < self._count and joining < JOINING_AT_ONCE:
            who = Credentials(f"Bot {number + 1} {self._tag}", Identity(), self._passcode)
            client = Client(self._server, who, None, self._interface)
            for place in range(1, self._seats):
                name = f"Bot {number + 1}{'abcd'[place]} {self._tag}"
                client.add_seat(place, Credentials(name, Identity()))
            self.bots.append(NetworkBot(client, number * self._seats))
        for bot in self.bots:
            bot.tick(now, may_start=number == self._count and not joining)

    def run(self, seconds: float) -> None:
        """In real time. It ends early if none is left."""
        due = time.perf_counter()
        end = due + seconds
        while time.perf_counter() < end and not (
            self.bots and all(b.client.ending for b in self.bots)
        ):
            self.tick()
            due = max(due, time.perf_counter() - MOST_TICKS_BEHIND / TICKS_PER_SECOND)
            due += 1 / TICKS_PER_SECOND
            time.sleep(max(0.0, due - time.perf_counter()))

    def report(self) -> BotReport:
        played = [bot for bot in self.bots if bot.seconds]
        snapshots = [bot.snapshots / bot.seconds for bot in played] or [0]
        down = [bot.bytes_in / bot.seconds for bot in played] or [0]
        sessions = [bot.client.session for bot in self.bots if bot.client.session]
        return BotReport(
            joined=sum(len(bot.client.sessions) for bot in self.bots),
            dropped=sum(bot.was_lost for bot in self.bots),
            snapshots_per_second=round(statistics.fmean(snapshots), 2),
            down_bytes_per_second=round(statistics.fmean(down), 1),
            problems=Counter(bot.client.ending.text for bot in self.bots if bot.client.ending)
            + Counter(why for each in sessions for why in each.refusals.values()),
        )

    def close(self) -> None:
        for bot in self.bots:
            bot.client.close()
