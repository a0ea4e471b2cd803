"""One QUIC connection, driven by polling. No other module knows of qh3.

A `Link` carries whole messages: on one reliable stream, each behind its length, or as datagrams.
Its owner calls `receive` on its endpoint (`endpoints.py`), reads `link.inbox`, sends, and then
calls `flush`. A link ends by itself when the other end floods it, stops reading, falls silent, or
makes qh3 fail.
"""

import hashlib
import logging
import ssl
import struct
import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from qh3._hazmat import Buffer
from qh3.quic import events
from qh3.quic.configuration import QuicConfiguration
from qh3.quic.connection import QuicConnection, QuicConnectionError
from qh3.quic.packet import QuicPacketType, pull_quic_header

from torchfall.net.addresses import Address, network_of
from torchfall.net.endings import LEFT, LOST, Cause, DisconnectReason, as_phrase, from_phrase, told
from torchfall.net.rates import TokenBucket

log = logging.getLogger(__name__)

MAX_PACKET = 1200  # the least that QUIC allows, so that with its headers it fits a path of 1,280
MAX_DATAGRAM = 1100  # qh3 accepts one that fits no packet, and then the connection breaks
IDLE_SECONDS = 8.0
HEARTBEAT_SECONDS = 0.5
MAX_BACKLOG = 6 << 20
QUIET_POLLS = 5
"""Among many links, one with nothing urgent is attended to only at every so many polls. Its short
messages and its acknowledgements then share a packet with its next datagram."""
ID_BYTES, LONG_HEADER = 8, 0x80
"""A packet with no long header has the id of its connection after its first byte."""
MOST_EARLY = 6
FROM_ELSEWHERE = 200, 200  # packets at once, and each second
Configuration = QuicConfiguration
_SMALLEST_INITIAL = 1200
_STREAM = 0
_LENGTH = struct.Struct(">I")
_Result = TypeVar("_Result")

logging.getLogger("quic").setLevel(logging.CRITICAL)  # qh3 warns of every ordinary goodbye


class Limits(NamedTuple):
    """What the other end may send."""

    message_bytes: int
    burst: int
    per_second: int
    """Of packets, and also of messages."""


FROM_CLIENT, FROM_SERVER = Limits(4096, 1500, 600), Limits(4 << 20, 200_000, 100_000)


def _configuration(is_client: bool) -> QuicConfiguration:
    # The certificate is self-made, so there is no authority to verify it against. The handshake
    # still proves that the server holds its key.
    configuration = QuicConfiguration(
        is_client=is_client,
        alpn_protocols=["torchfall"],
        connection_id_length=ID_BYTES,
        idle_timeout=IDLE_SECONDS,
        max_datagram_size=MAX_PACKET,
        max_datagram_frame_size=MAX_PACKET,
        probe_datagram_size=False,
        initial_rtt=0.1,
        verify_mode=ssl.CERT_NONE,
        server_name="torchfall" if is_client else None,
    )
    if not is_client:
        configuration.max_data = configuration.max_stream_data = 16 * FROM_CLIENT.message_bytes
    return configuration


def _bare(path: Address) -> Address:
    """qh3 takes no scope after an IPv6 address."""
    return (path[0].partition("%")[0], path[1]) if "%" in path[0] else path


class Link:
    """One QUIC connection, with its inbox of whole messages."""

    def __init__(self, quic: QuicConnection, address: Address, limits: Limits) -> None:
        self.address = self.path = address
        """Where the other end is, and where its packets go. They differ if a relay is between."""
        self.ids: set[bytes] = set()
        """By which a server knows its packets, from whatever address they come."""
        self.inbox: deque[bytes] = deque()
        self.connected, self.connected_at = False, 0.0
        self.certificate = b""
        """The digest of the server's certificate, once connected."""
        self.ending: DisconnectReason | None = None
        self.bytes_in = self.bytes_out = 0
        self.round_trip = 0.0
        self.opened_at = self._heard_at = self._answered_at = self._now = time.perf_counter()
        self._quic, self._longest = quic, limits.message_bytes
        self._packets = TokenBucket(limits.burst, limits.per_second)
        self._messages = TokenBucket(limits.burst, limits.per_second)
        self._from_elsewhere, self._scoped = TokenBucket(*FROM_ELSEWHERE), {_bare(address): address}
        self._partial, self._early = bytearray(), list[bytes]()
        self._pinged_at: deque[float] = deque([0.0], maxlen=32)
        self._pings = 0
        self.is_held_up = False
        """Whether the stream has something that the last flush could not send."""
        self.unserviced = self.unflushed = QUIET_POLLS
        """For how many polls. Anything urgent sets one to `QUIET_POLLS`."""

    @property
    def network(self) -> str:
        return network_of(self.address[0])

    @property
    def silence(self) -> float:
        """Seconds since the other end was last heard, as of the last poll."""
        return self._now - self._heard_at

    @property
    def backlog(self) -> int:
        """Bytes of the stream that are waiting to be sent for the first time."""
        if self.ending is not None:
            return 0
        return self._guarded(self._quic.get_send_buffer_size, _STREAM) or 0

    def _guarded(self, call: Callable[..., _Result], *arguments: object) -> _Result | None:
        """Every call into qh3 goes through here, so that its errors end only this link."""
        try:
            return call(*arguments)
        except QuicConnectionError:
            pass  # the other end has closed, and its reason comes with a later event
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException:  # a panic in qh3's Rust is no `Exception`
            log.debug("The connection with %s has failed", self.address, exc_info=True)
            self.close(LOST)
        return None

    def send(self, message: bytes) -> None:
        if self.backlog > MAX_BACKLOG:
            self.close(told("Disconnected for not keeping up."))
        if self.ending is None:
            framed = _LENGTH.pack(len(message)) + message
            self._guarded(self._quic.send_stream_data, _STREAM, framed)
            self.unflushed = QUIET_POLLS if len(framed) > MAX_DATAGRAM else self.unflushed

    def send_datagram(self, message: bytes) -> None:
        if len(message) > MAX_DATAGRAM:
            raise ValueError(f"a datagram of {len(message)} bytes is too long")
        if self.ending is None and self.connected:
            self._guarded(self._quic.send_datagram_frame, message)
            self.unflushed = QUIET_POLLS

    def close(self, ending: DisconnectReason = LEFT) -> None:
        """The ending travels in QUIC's own closing packet, so no backlog can hold it up."""
        if self.ending is None:
            self.ending = ending
            self.inbox.clear()
            self._guarded(self._quic.close, int(ending.cause), None, as_phrase(ending))

    def take_packet(self, data: bytes, path: Address, now: float) -> None:
        """qh3 moves to another `path` once the other end has proved that it is there."""
        if path != self.path:  # anyone who has seen a packet can send these, so they end nothing
            if self.ending is None and self._from_elsewhere.take(now):
                self.unserviced = QUIET_POLLS
                self._guarded(self._receive, data, path, now)
            return
        self.bytes_in += len(data)
        self._heard_at, self.unserviced = now, QUIET_POLLS
        if not self._packets.take(now):
            self.close(told("Disconnected for flooding."))
        elif self.ending is None and not self._guarded(self._receive, data, path, now):
            self.close(LOST)

    def _receive(self, data: bytes, path: Address, now: float) -> bool:
        """qh3 drops a packet that has overtaken its keys, so early ones are given to it again.

        A server waits with that until the handshake is done, since it may answer an address that
        is unproved with only so many bytes for each that it gets.
        """
        self._quic.receive_datagram(data, _bare(path), now)
        if not self.connected:
            self._run_timers_and_events(now)
            for early in (
                self._early if self.connected or self._quic.configuration.is_client else ()
            ):
                self._quic.receive_datagram(early, _bare(path), now)
            self._early = [] if self.connected else [*self._early[-MOST_EARLY:], data]
        return True

    def start_clock(self, now: float) -> None:
        """For one whose way has only now been found."""
        self.opened_at = self._heard_at = self._answered_at = now

    def service(self, now: float) -> None:
        """Run the timers, and move what has arrived into the inbox."""
        self._now, self.unserviced = now, 0
        if self.ending is not None:  # after a hitch, a timer would discard the unsent goodbye
            return
        self._guarded(self._run_timers_and_events, now)
        # One that talks but acknowledges nothing would have us keep all that we send it.
        if now > self._answered_at + 2 * IDLE_SECONDS:
            self.close(LOST)

    def _run_timers_and_events(self, now: float) -> None:
        if (timer := self._quic.get_timer()) is not None and timer <= now:
            self._quic.handle_timer(now)
        while self.ending is None and (event := self._quic.next_event()):
            self._handle(event, now)
        # qh3 tells of a goodbye only after three timeouts, by when it would count as silence.
        if self.ending is None and (goodbye := self._quic._close_event):
            self._handle(goodbye, now)
        if self.connected and not self.ending and now > self._pinged_at[0] + HEARTBEAT_SECONDS:
            self._pinged_at.appendleft(now)
            self._pings += 1
            self._quic.send_ping(self._pings)

    def _handle(self, event: events.QuicEvent, now: float) -> None:
        match event:
            case events.DatagramFrameReceived():
                self._deliver(event.data)
            case events.StreamDataReceived() if event.stream_id == _STREAM:
                self._partial += event.data
                self._split_messages()
            case events.StreamDataReceived():
                self.close(told("Disconnected for opening a second stream."))
            case events.StopSendingReceived() | events.StreamReset():
                self.close(told("Disconnected for closing the stream."))
            case events.ConnectionIdIssued():
                self.ids.add(event.connection_id)
            case events.ConnectionIdRetired():
                self.ids.discard(event.connection_id)
            case events.HandshakeCompleted():
                self.connected, self.connected_at = True, now
                if found := self._quic.get_peercert():
                    self.certificate = hashlib.sha256(found.public_bytes()).digest()
            case events.PingAcknowledged() if self._pings - event.uid < len(self._pinged_at):
                self._answered_at = now
                self.round_trip = now - self._pinged_at[self._pings - event.uid]
            case events.ConnectionTerminated():
                ours = event.frame_type is None and 0 < event.error_code < len(Cause)
                reason = from_phrase(event.reason_phrase)
                self.ending = DisconnectReason(Cause(event.error_code), reason) if ours else LOST

    def _deliver(self, message: bytes) -> None:
        if self._messages.take(self._now):
            self.inbox.append(message)
        else:
            self.close(told("Disconnected for flooding."))

    def _split_messages(self) -> None:
        while len(self._partial) >= _LENGTH.size and self.ending is None:
            end = _LENGTH.size + _LENGTH.unpack_from(self._partial)[0]
            if end > self._longest + _LENGTH.size:
                self.close(told("Disconnected for a message that was too long."))
            elif len(self._partial) < end:
                break
            else:
                self._deliver(bytes(self._partial[_LENGTH.size : end]))
                del self._partial[:end]

    def packets(self, now: float) -> list[tuple[bytes, Address]]:
        packets = []
        for data, to in self._guarded(self._quic.datagrams_to_send, now) or ():
            packets.append((data, self._scoped.get(to[:2], to[:2])))
            self.bytes_out += len(data)
        self.is_held_up = self.backlog > 0
        self.unflushed = QUIET_POLLS if not self.connected or (packets and self.is_held_up) else 0
        return packets

    def release(self) -> None:
        """Once it has ended. qh3's connection refers to itself, so its megabytes of buffers would
        wait for a full collection, which is rare since Python does not count them.
        """
        vars(self._quic).clear()


def accepted(packet: bytes, path: Address, configuration: Configuration) -> Link | None:
    """A server's end of the connection that this packet opens, if it opens one."""
    if len(packet) < _SMALLEST_INITIAL or not packet[0] & LONG_HEADER:
        return None
    try:
        header = pull_quic_header(Buffer(data=packet), ID_BYTES)
    except Exception:  # qh3 has several kinds for a header that is cut short or makes no sense
        return None
    if header.packet_type != QuicPacketType.INITIAL:
        return None
    quic = QuicConnection(
        configuration=configuration, original_destination_connection_id=header.destination_cid
    )
    link = Link(quic, path, FROM_CLIENT)
    link.ids.add(quic.host_cid)
    return link


def dialled(path: Address) -> Link:
    """A client's end."""
    quic = QuicConnection(configuration=_configuration(is_client=True))
    quic.connect(_bare(path), time.perf_counter())
    return Link(quic, path, FROM_SERVER)


def serving_with(certificate: bytes) -> Configuration:
    # Given both in one piece, qh3 misreads the certificate whenever its base64 has no padding.
    public, boundary, key = certificate.partition(b"-----BEGIN PRIVATE KEY-----")
    (configuration := _configuration(is_client=False)).load_cert_chain(public, boundary + key)
    return configuration
