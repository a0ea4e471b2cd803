"""One connection to a server, and the client's side of the greeting in `protocol/messages/`."""

import contextlib
import logging
import secrets
import time
from collections.abc import Callable, Generator
from typing import Any, NamedTuple

from torchfall import VERSION
from torchfall.errors import Mistake
from torchfall.net.addresses import Address
from torchfall.net.endings import LEFT, LOST, Cause, DisconnectReason, Refused, no_answer, told
from torchfall.net.endpoints import Dialler
from torchfall.net.identity import Identity
from torchfall.net.invites import Destination
from torchfall.net.passcode import Exchange
from torchfall.protocol import messages
from torchfall.protocol.messages import Malformed, Message, encode
from torchfall.translatable import tr

log = logging.getLogger(__name__)

ANSWER_SECONDS = 6.0
HANDSHAKE_SECONDS, MOST_DIALS = 3.0, 3
"""With 5% loss, one of qh3's handshakes in 400 breaks or stalls, and a new one is quicker."""
GREETING_SECONDS = 20.0
NEEDS_PASSCODE = DisconnectReason(Cause.PASSCODE, tr("This game needs a passcode."))
OTHER_SERVER = DisconnectReason(
    Cause.CERTIFICATE, tr("Another server answers at that address: its certificate differs.")
)
RELAY_FAILURES = {
    "unknown": tr("That game is not running, or has lost its relay. Ask the host."),
    "full": tr("The game's relay has no room for more guests."),
    "silent": tr("Neither the game nor its relay answers. Ask the host for a new invite."),
}

Conversation = Generator[None, Any, None]
"""One side of a conversation. Each `yield` waits for the server's next message."""


class Credentials(NamedTuple):
    """The name, key and passcode with which a player joins a server."""

    name: str
    identity: Identity
    passcode: str | None = ""
    """None for a key that the server does not ask it of."""
    spectates: bool = False


def expect(message: Any, kind: type[Message]) -> Any:
    if not isinstance(message, kind):
        raise Malformed("a greeting in the wrong order")
    return message


class ScriptedConnection:
    """A connection to a server that runs a `Conversation` until either ends, as `ending` says."""

    def __init__(
        self,
        server: Address | Destination,
        interface: str,
        script: Callable[["ScriptedConnection"], Conversation],
    ) -> None:
        self.ending: DisconnectReason | None = None
        self.challenge = self.received = b""
        """The server's greeting's, and the bytes of the message that the script has just got."""
        self.is_admitted = self.settled = False
        """Set by a script: once it has a seat, and once it has begun its session."""
        self._decode = messages.Decoder(messages.FromServer, translatable=True)
        self._server, self._interface, self._begin = Destination.of(server), interface, script
        self._opened_at, self._dials = time.perf_counter(), 0
        try:
            self._dial()
        except OSError as error:
            raise Mistake(
                tr(
                    "The interface {interface} cannot be used: {reason}.",
                    interface=interface,
                    reason=error.strerror,
                )
            ) from None

    def _dial(self) -> None:
        self._dialler = Dialler(self._server, self._interface)
        self.link, self._dials = self._dialler.link, self._dials + 1
        self._script = self._begin(self)
        next(self._script)

    @property
    def is_relayed(self) -> bool:
        return bool(self._dialler.finder.channel)

    def _silence(self) -> DisconnectReason:
        finder, socket = self._dialler.finder, self._dialler.socket
        if not finder.address and finder.refusal:
            return DisconnectReason(Cause.NO_ANSWER, RELAY_FAILURES[finder.refusal])
        return no_answer(self._server.first, has_no_route=socket.has_no_route)

    def _try_again(self) -> None:
        failed = self._dialler
        if self._dials < MOST_DIALS:
            with contextlib.suppress(OSError):
                self._dial()
        if self._dialler is failed:
            self.close(self._silence())
        else:
            failed.close()

    def send(self, message: Message, place: int = 0) -> None:
        self.link.send(messages.for_seat(place, encode(message)))

    def send_at_once(self, datagram: Message, place: int = 0) -> None:
        if self.ending is None:
            self.link.send_datagram(messages.for_seat(place, encode(datagram)))
            self._dialler.flush()

    def wait(self, seconds: float) -> None:
        self._dialler.wait(seconds)

    def poll(self) -> None:
        if self.ending:
            return
        link = self.link
        self._dialler.receive()
        try:
            while link.inbox:
                self.received = link.inbox.popleft()
                self._script.send(self._decode(self.received))
        except StopIteration:
            link.close()
        except Refused as refusal:
            link.close(refusal.ending)
        except Malformed as error:
            self.close(told(tr("The server sent {reason}.", reason=error)))
            return
        except Exception:  # it costs this call, but not the window or its list of games
            log.exception("A message from %s has failed", link.address[0])
            self.close(
                told(tr("The server sent something that the game has failed on. See its log."))
            )
            return
        waited = time.perf_counter() - self._opened_at
        is_found = self._dialler.finder.address is not None
        has_stalled = is_found and time.perf_counter() > link.opened_at + HANDSHAKE_SECONDS
        if not link.connected and waited > ANSWER_SECONDS * (1 + bool(self._server.relay) / 2):
            self.close(self._silence())
        elif not link.connected and (link.ending or has_stalled):
            self._try_again()
        elif link.ending or (waited > GREETING_SECONDS and not self.is_admitted):
            self.close(link.ending or LOST)
        else:
            self._dialler.flush()

    def close(self, ending: DisconnectReason = LEFT) -> None:
        if self.ending is None:
            self.ending = ending
            self._dialler.close(ending)


def greet(call: ScriptedConnection, who: Credentials, pinned: bytes = b"") -> Conversation:
    """Up to where `Admitted` is due. The digest of its certificate must begin with `pinned`."""
    call.send(messages.Hello(messages.PROTOCOL, VERSION))
    challenge = expect((yield), messages.Challenge)
    certificate, identity, exchange = call.link.certificate, who.identity, None
    if not certificate.startswith(pinned):
        raise Refused(OTHER_SERVER)
    if challenge.locked and who.passcode is not None:
        if not who.passcode.strip():
            raise Refused(NEEDS_PASSCODE)
        exchange = Exchange(who.passcode, certificate, as_server=False)
    call.challenge = challenge.challenge
    proof = identity.prove(certificate, challenge.challenge)
    offer = exchange.offer if exchange else b""
    call.send(messages.Join(who.name, identity.public, proof, offer, who.spectates))
    if exchange:
        codes = exchange.finish(expect((yield), messages.Offer).offer)
        call.send(messages.Confirm(codes.client))
        if not secrets.compare_digest(expect((yield), messages.Confirm).code, codes.server):
            raise Refused(
                told(tr("That server does not know the passcode, so it is not the right one."))
            )
