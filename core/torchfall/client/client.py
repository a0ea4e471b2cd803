"""A player's link to a server. Call `poll` every frame, and `play` sixty times a second in a run.

When the connection is lost it reconnects by itself, and then has a new `session`.
"""

import contextlib
import time
from pathlib import Path

from torchfall.client.call import Conversation, Credentials, ScriptedConnection, expect, greet
from torchfall.client.session import Session
from torchfall.errors import Mistake
from torchfall.net.addresses import Address
from torchfall.net.endings import LEFT, LOST, Cause, DisconnectReason, Refused, told
from torchfall.net.transport import Link
from torchfall.protocol import messages
from torchfall.protocol.controls import Button, Controls
from torchfall.protocol.messages import REPEATED_INPUTS, Message
from torchfall.translatable import tr

SILENT_SECONDS = 3.0
RECONNECT_SECONDS, REDIAL_SECONDS = 30.0, 1.0
ACTIVE_SECONDS = 5.0
PASSING = Cause.LOST, Cause.NO_ANSWER, Cause.NAME_TAKEN, Cause.PROFILE_IN_USE
"""Worth another try. The last two only mean that the server has not yet missed the old link."""


class Client:
    """A player's connection to a server, which reconnects by itself, and its session."""

    def __init__(
        self, server: Address, who: Credentials, cache: Path | None, interface: str = ""
    ) -> None:
        self.server, self.who = server, who
        self.session: Session | None = None
        self.ending: DisconnectReason | None = None
        self.gives_up_at: float | None = None
        """Set while it is reconnecting."""
        self._cache, self._interface = cache, interface
        self._certificate = b""
        self._dialled_at = self._active_at = time.perf_counter()
        self._is_companion = False
        self._call = ScriptedConnection(server, interface, self._converse)

    @property
    def link(self) -> Link:
        return self._call.link

    def _converse(self, call: ScriptedConnection) -> Conversation:
        yield from greet(call, self.who, self._certificate)
        while isinstance(message := (yield), messages.Snapshot):
            pass  # on a return to a run, datagrams overtake the long welcome
        welcome = expect(message, messages.Welcome)
        try:
            self.session = session = Session(welcome, self._cache)
            self._certificate, self.gives_up_at, call.settled = call.link.certificate, None, True
            while True:
                for request in session.downloads.requests():
                    call.send(request)
                message = yield
                session.handle(message, time.perf_counter())
        except OSError as error:
            raise Refused(
                told(tr("The game's art cannot be stored: {reason}.", reason=error.strerror))
            ) from None

    def send(self, message: Message) -> None:
        if self._call.settled:
            self._call.send(message)

    def show_activity(self) -> None:
        if time.perf_counter() > self._active_at + ACTIVE_SECONDS:
            self._active_at = time.perf_counter()
            self.send(messages.Active())

    def poll(self) -> None:
        call, now = self._call, time.perf_counter()
        call.poll()
        if self.session and call.link.silence > SILENT_SECONDS:
            call.close(LOST)
        if call.ending is None or self.ending:
            return
        if self.session and call.ending.cause in PASSING:
            self._reconnect(now)
        elif call.ending.cause is Cause.PROFILE_IN_USE and not self._is_companion:
            self._is_companion = True
            self.who = self.who._replace(identity=self.who.identity.companion(self.who.name))
            self._call = ScriptedConnection(self.server, self._interface, self._converse)
        else:
            self.ending = call.ending if call.ending.text else LOST

    def _reconnect(self, now: float) -> None:
        self.gives_up_at = self.gives_up_at or now + RECONNECT_SECONDS
        if now > self.gives_up_at:
            self.ending = LOST
        elif now > self._dialled_at + REDIAL_SECONDS:
            self._dialled_at = now
            with contextlib.suppress(Mistake):  # the interface is down, for now
                self._call = ScriptedConnection(self.server, self._interface, self._converse)

    def play(self, controls: Controls) -> None:
        """Apply one tick of input here, and send it along with those not yet confirmed.

        A server that has a crowd gets two at a time, unless a button has been pressed.
        """
        if (session := self.session) and self.gives_up_at is None:
            prediction = session.prediction
            prediction.advance(controls)
            is_crowded = session.view.own and session.view.own.period > messages.USUAL_PERIOD
            if is_crowded and prediction.sent % 2 and controls.buttons <= Button.HOLD:
                return
            recent = list(prediction.unconfirmed)[-REPEATED_INPUTS:]
            first, acknowledged = prediction.sent - len(recent), session.timeline.acknowledged
            self._call.send_at_once(messages.Inputs(first, recent, acknowledged))

    def close(self, ending: DisconnectReason = LEFT) -> None:
        self._call.close(ending)
        self.ending = self.ending or ending
