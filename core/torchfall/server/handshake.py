"""The handshake of a new link: it checks the version, the proof of the key, and the passcode.

Each handshake is a coroutine that is resumed once a tick, and has `DEADLINE_SECONDS` to finish.
`admission.py` decides who then gets a seat.
"""

import logging
import secrets
import time
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

from torchfall import VERSION
from torchfall.net.endings import LOST, Cause, DisconnectReason, Refused, told
from torchfall.net.identity import is_proved, key_of
from torchfall.net.passcode import Confirmations, Exchange
from torchfall.net.rates import TokenBucket, TokenBuckets
from torchfall.net.transport import Link
from torchfall.protocol import messages
from torchfall.protocol.messages import Malformed, encode
from torchfall.server.containment import contained
from torchfall.server.folder import ServerFolder
from torchfall.text import shortened
from torchfall.translatable import tr

log = logging.getLogger(__name__)

DEADLINE_SECONDS = 15
GUESS_WAIT_SECONDS = 10
GUESSES_PER_ADDRESS, GUESSES_IN_ALL = (10, 0.2), (60, 3)  # at once, and each second
REFUND = 2  # for a right passcode, so that a party's typos never add up
MOST_REMEMBERED = 1024
LOGGED = 20, 0.2

Waiting = Generator[None, None, Any]
GetStatus = Callable[[], messages.Status]
CheckAccess = Callable[[str, str], None]
"""Gets a key and an address, and raises `Refused` if they may not join."""


class Arrival(NamedTuple):
    """A link that has passed the handshake, with the name that it asks for and its proved key."""

    link: Link
    name: str
    key: str
    challenge: bytes
    spectates: bool


class Handshakes:
    """The handshakes in progress, and the limits on guessing the passcode."""

    def __init__(self, folder: ServerFolder, passcode: str) -> None:
        self._folder, self._passcode = folder, passcode.strip()
        self._decode = messages.Decoder(messages.FromClient)
        self.pending: dict[Link, Waiting] = {}
        self._worker = ThreadPoolExecutor(1)
        self._guesses = TokenBuckets(*GUESSES_PER_ADDRESS, MOST_REMEMBERED)
        self._all_guesses, self._logged = TokenBucket(*GUESSES_IN_ALL), TokenBucket(*LOGGED)
        self._known: deque[str] = deque(maxlen=MOST_REMEMBERED)
        """Keys that have had the passcode right. Nobody's guessing can slow their return."""

    def use_passcode(self, passcode: str) -> None:
        """Whoever is halfway through a handshake has to begin again."""
        if passcode.strip() != self._passcode:
            self._passcode = passcode.strip()
            self._known.clear()
            for link in self.pending:
                link.close(LOST)

    def advance(self, status: GetStatus, check_access: CheckAccess) -> list[Arrival]:
        new, arrived, now = self._folder.listener.arrivals, [], time.perf_counter()
        while new:
            link = new.popleft()
            self.pending[link] = self._handshake(link, status, check_access)
        for link, handshake in list(self.pending.items()):
            if now > link.opened_at + DEADLINE_SECONDS:
                link.close(told(tr("The greeting took too long.")))
            with contained(link):
                try:
                    if link.ending is None:
                        next(handshake)
                        continue
                except StopIteration as done:
                    arrived.append(done.value)
                except Refused as refusal:
                    self.refuse(link, refusal.ending)
                except Malformed as error:
                    self.refuse(link, told(tr("Disconnected for sending {reason}.", reason=error)))
            del self.pending[link]
        return arrived

    def refuse(self, link: Link, ending: DisconnectReason) -> None:
        link.close(ending)
        if self._logged.take(time.perf_counter()):
            log.info("Turned %s away: %s", link.address[0], ending.text)

    def _next(self, link: Link, *kinds: type[messages.Message]) -> Waiting:
        while not link.inbox:
            yield
        if not isinstance(message := self._decode(link.inbox.popleft()), kinds):
            raise Malformed("a greeting in the wrong order")
        return message

    def _handshake(self, link: Link, status: GetStatus, check_access: CheckAccess) -> Waiting:
        hello = yield from self._next(link, messages.Hello, messages.Ask)
        if isinstance(hello, messages.Ask):
            link.send(encode(status()))
            yield from self._next(link)  # it hangs up when it has the answer
        if hello.protocol != messages.PROTOCOL:
            theirs = shortened(hello.version, 20) or "another version"
            text = tr(
                "The server runs Torchfall {version}, and you have {theirs}. They must match.",
                version=VERSION,
                theirs=theirs,
            )
            raise Refused(DisconnectReason(Cause.VERSION, text))
        challenge = secrets.token_bytes(16)
        link.send(encode(messages.Challenge(challenge, bool(self._passcode))))
        join = yield from self._next(link, messages.Join)
        if not is_proved(join.public_key, join.proof, self._folder.certificate, challenge):
            raise Malformed("a key that it cannot prove")
        key = key_of(join.public_key)
        if key != self._folder.console.key:
            check_access(key, link.address[0])
            if self._passcode:
                yield from self._check_passcode(link, key, join.offer)
        return Arrival(link, join.name, key, challenge, join.spectates)

    def _check_passcode(self, link: Link, key: str, offer: bytes) -> Waiting:
        allowances = [] if key in self._known else (yield from self._wait_for_guess(link))
        work = self._worker.submit(self._exchange, offer)
        while not work.done():
            yield
        our_offer, codes = work.result()
        link.send(encode(messages.Offer(our_offer)))
        confirm = yield from self._next(link, messages.Confirm)
        if not secrets.compare_digest(confirm.code, codes.client):
            raise Refused(DisconnectReason(Cause.PASSCODE, tr("That passcode is wrong.")))
        link.send(encode(messages.Confirm(codes.server)))
        for allowance in allowances:
            allowance.give_back(REFUND)
        if key not in self._known:
            self._known.append(key)

    def _exchange(self, offer: bytes) -> tuple[bytes, Confirmations]:
        exchange = Exchange(self._passcode, self._folder.certificate, as_server=True)
        return exchange.offer, exchange.finish(offer)

    def _wait_for_guess(self, link: Link) -> Waiting:
        """Every attempt counts as a wrong guess until it has turned out right."""
        allowances = [self._guesses[link.network], self._all_guesses]
        while any(allowance.left(time.perf_counter()) < 1 for allowance in allowances):
            if time.perf_counter() > link.opened_at + GUESS_WAIT_SECONDS:
                raise Refused(told(tr("There have been too many wrong passcodes. Try again soon.")))
            yield
        for allowance in allowances:
            allowance.take(time.perf_counter())
        return allowances

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)
