"""A screen's link to a server. Call `poll` every frame, and `play` sixty times a second in a run.

When the connection is lost it reconnects by itself, and then has a new `session`.
"""

import contextlib
import time
from collections.abc import Callable, Generator
from pathlib import Path

from torchfall.client.call import Conversation, Credentials, ScriptedConnection, expect, greet
from torchfall.client.fetcher import Fetcher
from torchfall.client.installed import InstalledAssets
from torchfall.client.session import Session
from torchfall.errors import Mistake
from torchfall.net.addresses import Address
from torchfall.net.endings import LEFT, LOST, Cause, DisconnectReason, Refused, told
from torchfall.net.invites import Destination
from torchfall.net.transport import Link
from torchfall.protocol import messages
from torchfall.protocol.catalog import Catalog
from torchfall.protocol.controls import Button, Controls
from torchfall.protocol.messages import REPEATED_INPUTS, Message
from torchfall.translatable import tr

SILENT_SECONDS = 3.0
RECONNECT_SECONDS, REDIAL_SECONDS = 30.0, 1.0
ACTIVE_SECONDS = 5.0
MOST_EARLY_BYTES = 16 << 20
PASSING = Cause.LOST, Cause.NO_ANSWER, Cause.NAME_TAKEN, Cause.PROFILE_IN_USE
"""Worth another try. The last two only mean that the server has not yet missed the old link."""


class Seat:
    """One player of a client. It has a `session` once the server has seated it."""

    def __init__(self, client: "Client", place: int, who: Credentials) -> None:
        self._client, self.place, self.who = client, place, who
        self._active_at = time.perf_counter()

    @property
    def session(self) -> Session | None:
        return self._client.sessions.get(self.place)

    def send(self, message: Message) -> None:
        if self._client.call.settled and self.session:
            self._client.call.send(message, self.place)

    def show_activity(self) -> None:
        if time.perf_counter() > self._active_at + ACTIVE_SECONDS:
            self._active_at = time.perf_counter()
            self.send(messages.Active())

    def play(self, controls: Controls, tick: float | None = None) -> None:
        """Apply one tick of input here, and send it along with those not yet confirmed.

        `tick` is that at which the room is drawn, if it is. Hits are then judged by that picture.
        A server that has a crowd gets two at a time, unless a button has been pressed.
        """
        if (session := self.session) and self._client.gives_up_at is None:
            prediction = session.prediction
            session.advance(controls, tick)
            is_crowded = session.view.own and session.view.own.period > messages.USUAL_PERIOD
            if is_crowded and prediction.sent % 2 and controls.buttons <= Button.HOLD:
                return
            recent = list(prediction.unconfirmed)[-REPEATED_INPUTS:]
            first, acknowledged = prediction.sent - len(recent), session.timeline.acknowledged
            self._client.call.send_at_once(messages.Inputs(first, recent, acknowledged), self.place)


class Client(Seat):
    """A connection to a server, which reconnects by itself. It is also the first of its seats."""

    def __init__(
        self,
        server: Address | Destination,
        who: Credentials,
        cache: Path | None,
        interface: str = "",
        *,
        known: bytes = b"",
        installed: InstalledAssets | None = None,
    ) -> None:
        """`known` is the certificate that was there before. What is `installed` is not sent."""
        super().__init__(self, 0, who)
        self.server = server = Destination.of(server)
        self.fetcher, self._installed = Fetcher(), installed or InstalledAssets()
        self._catalog: tuple[str, Catalog] | None = None
        self._wanted: object = None
        self.sessions: dict[int, Session] = {}
        self.further: dict[int, Seat] = {}
        """By place, the other players at this screen."""
        self.ending: DisconnectReason | None = None
        self.gives_up_at: float | None = None
        """Set while it is reconnecting."""
        self.listener: Callable[[Session, int, Message, bytes], object] | None = None
        """Is told of each message that has been handled: for which place, and as it came."""
        self._cache, self._interface = cache, interface
        self._certificate = server.certificate or known
        self._dialled_at = time.perf_counter()
        self._is_companion = False
        self.call = ScriptedConnection(server, interface, self._converse)

    @property
    def link(self) -> Link:
        return self.call.link

    def _converse(self, call: ScriptedConnection) -> Conversation:
        yield from greet(call, self.who, self._certificate)
        while isinstance(message := (yield), messages.Snapshot | messages.ForSeat):
            pass  # on a return to a run, datagrams overtake the stream
        admitted, early = expect(message, messages.Admitted), list[tuple[Message, bytes]]()
        self.fetcher.start_again()
        call.is_admitted = True
        catalog = yield from self._fetch_catalog(call, admitted, early)
        try:
            welcome = messages.Welcome(admitted.you, catalog, admitted.name, admitted.motd)
            session = Session(welcome, self._cache, installed=self._installed)
            self.sessions = session.seats
            self._certificate, self.gives_up_at, call.settled = call.link.certificate, None, True
            for seat in self.further.values():
                self._ask_for(seat)
            for each in early:
                self._handle(session, *each)
            early.clear()
            while True:
                if self._wanted is not (missing := session.downloads.missing):
                    self._wanted = missing
                    self.fetcher.want({digest: each.size for digest, each in missing.items()})
                message = yield
                self._handle(session, message, call.received)
        except OSError as error:
            raise Refused(
                told(tr("The game's art cannot be stored: {reason}.", reason=error.strerror))
            ) from None

    def _fetch_catalog(
        self,
        call: ScriptedConnection,
        admitted: messages.Admitted,
        early: list[tuple[Message, bytes]],
    ) -> Generator[None, Message, Catalog]:
        """What else comes meanwhile is put into `early`. A return needs no second copy."""
        kept = 0
        if not (self._catalog and self._catalog[0] == admitted.catalog):
            self.fetcher.want({admitted.catalog: admitted.catalog_bytes}, only=False)
        while not (self._catalog and self._catalog[0] == admitted.catalog):
            if not isinstance(message := (yield), messages.Piece):
                early.append((message, call.received))
                if (kept := kept + len(call.received)) > MOST_EARLY_BYTES:
                    raise messages.Malformed("too much before its content")
            elif file := self.fetcher.add(message, time.perf_counter()):
                digest, data = file
                if digest == admitted.catalog:
                    self._catalog = digest, messages.read_catalog(data)
        return self._catalog[1]

    def _handle(self, session: Session, message: Message, data: bytes) -> None:
        now = time.perf_counter()
        if isinstance(message, messages.Piece):
            if file := self.fetcher.add(message, now):
                session.downloads.add(*file)
        elif isinstance(message, messages.NewPasscode):
            self.who = self.who._replace(passcode=message.passcode)
        else:
            place, message = session.handle(message, now)
            if self.listener:
                self.listener(session, place, message, data)

    def _ask_for(self, seat: Seat) -> None:
        identity, call = seat.who.identity, self.call
        proof = identity.prove(call.link.certificate, call.challenge)
        call.send(messages.Sit(seat.place, seat.who.name, identity.public, proof))

    def add_seat(self, place: int, who: Credentials) -> Seat:
        """It is asked for again after each reconnection. A refusal is in `session.refusals`."""
        self.remove_seat(place)
        self.further[place] = seat = Seat(self, place, who)
        if self.call.settled:
            self._ask_for(seat)
        return seat

    def remove_seat(self, place: int) -> None:
        if self.session:
            self.session.refusals.pop(place, None)
        if self.further.pop(place, None) and self.call.settled:
            self.call.send(messages.Stand(place))

    def poll(self) -> None:
        call, now = self.call, time.perf_counter()
        call.poll()
        for request in self.fetcher.requests(time.perf_counter()) if call.is_admitted else ():
            call.send_at_once(request)
        if self.session and call.link.silence > SILENT_SECONDS:
            call.close(LOST)
        if call.ending is None or self.ending:
            return
        if self.session and call.ending.cause in PASSING:
            self._reconnect(now)
        elif call.ending.cause is Cause.PROFILE_IN_USE and not self._is_companion:
            self._is_companion = True
            self.who = self.who._replace(identity=self.who.identity.companion(self.who.name))
            self.call = ScriptedConnection(self.server, self._interface, self._converse)
        else:
            self.ending = call.ending if call.ending.text else LOST

    def _reconnect(self, now: float) -> None:
        self.gives_up_at = self.gives_up_at or now + RECONNECT_SECONDS
        if now > self.gives_up_at:
            self.ending = LOST
        elif now > self._dialled_at + REDIAL_SECONDS:
            self._dialled_at, seat = now, self.session.seat if self.session else None
            self.who = self.who._replace(spectates=bool(seat and seat.spectates))
            with contextlib.suppress(Mistake):  # the interface is down, for now
                self.call = ScriptedConnection(self.server, self._interface, self._converse)

    def close(self, ending: DisconnectReason = LEFT) -> None:
        self.call.close(ending)
        self.ending = self.ending or ending
