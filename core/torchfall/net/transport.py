"""QUIC over one UDP socket, driven by polling. No other module knows of qh3.

A `Link` carries whole messages: on one reliable stream, each behind its length, or as datagrams.
Its owner calls `receive` on the endpoint, reads `link.inbox`, sends, and then calls `flush`.
"""

import contextlib
import select
import socket
import ssl
import struct
import time
from collections import deque
from collections.abc import Iterator

from qh3._hazmat import Buffer
from qh3.quic import events
from qh3.quic.configuration import QuicConfiguration
from qh3.quic.connection import QuicConnection, QuicConnectionError
from qh3.quic.packet import QuicPacketType, pull_quic_header

Address = tuple[str, int]

DEFAULT_PORT = 27460
MAX_DATAGRAM = 1100  # qh3 accepts one over about 1,250 bytes, and then the connection breaks
IDLE_SECONDS = 8.0
HEARTBEAT_SECONDS = 1.0
MAX_LINKS = 256
MAX_CLIENT_MESSAGE, MAX_SERVER_MESSAGE = 4096, 4 << 20
_PACKETS_PER_POLL = 4096
_SOCKET_BUFFER = 2 << 20
_SMALLEST_INITIAL = 1200
_STREAM = 0
_LENGTH = struct.Struct(">I")


def _configuration(is_client: bool) -> QuicConfiguration:
    # The certificate is self-made, so there is no authority to verify it against.
    return QuicConfiguration(
        is_client=is_client,
        alpn_protocols=["torchfall"],
        idle_timeout=IDLE_SECONDS,
        max_datagram_frame_size=MAX_DATAGRAM + 100,
        probe_datagram_size=False,
        initial_rtt=0.1,
        verify_mode=ssl.CERT_NONE,
        server_name="torchfall" if is_client else None,
    )


class Link:
    def __init__(self, quic: QuicConnection, address: Address, longest_message: int) -> None:
        self.address = address
        self.inbox: deque[bytes] = deque()
        self.connected = False
        self.closed: str | None = None
        """Once the link has ended: the reason that the other end gave, or an empty text."""
        self.bytes_in = self.bytes_out = 0
        self.round_trip = 0.0
        self._quic, self._longest = quic, longest_message
        self._partial = bytearray()
        self._pinged_at = 0.0
        self._pings = 0

    @property
    def backlog(self) -> int:
        """Bytes of the stream that are waiting to be sent for the first time."""
        return self._quic.get_send_buffer_size(_STREAM) if self.closed is None else 0

    def send(self, message: bytes) -> None:
        if self.closed is None:
            with self._guarded():
                self._quic.send_stream_data(_STREAM, _LENGTH.pack(len(message)) + message)

    def send_datagram(self, message: bytes) -> None:
        if len(message) > MAX_DATAGRAM:
            raise ValueError(f"a datagram of {len(message)} bytes is too long")
        if self.closed is None and self.connected:
            with self._guarded():
                self._quic.send_datagram_frame(message)

    def close(self, reason: str = "") -> None:
        """The reason travels in QUIC's own closing packet, so no backlog can hold it up."""
        if self.closed is None:
            self.closed = reason
            with contextlib.suppress(QuicConnectionError):
                self._quic.close(reason_phrase=reason[:200])

    @contextlib.contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except QuicConnectionError:
            self.close()

    def take_packet(self, data: bytes, now: float) -> None:
        self.bytes_in += len(data)
        with self._guarded():
            self._quic.receive_datagram(data, self.address, now)

    def service(self, now: float) -> None:
        """Run the timers, and move what has arrived into the inbox."""
        with self._guarded():
            if (timer := self._quic.get_timer()) is not None and timer <= now:
                self._quic.handle_timer(now)
            while event := self._quic.next_event():
                self._handle(event, now)
            if self.connected and self.closed is None and now > self._pinged_at + HEARTBEAT_SECONDS:
                self._pinged_at, self._pings = now, self._pings + 1
                self._quic.send_ping(self._pings)

    def _handle(self, event: events.QuicEvent, now: float) -> None:
        match event:
            case events.DatagramFrameReceived():
                self.inbox.append(event.data)
            case events.StreamDataReceived() if event.stream_id == _STREAM:
                self._partial += event.data
                self._split_messages()
            case events.StreamDataReceived():
                self.close("Disconnected for opening a second stream.")
            case events.HandshakeCompleted():
                self.connected = True
            case events.PingAcknowledged() if event.uid == self._pings:
                self.round_trip = now - self._pinged_at
            case events.ConnectionTerminated() if self.closed is None:
                ours = event.error_code == 0 and event.frame_type is None
                self.closed = event.reason_phrase if ours else ""

    def _split_messages(self) -> None:
        while len(self._partial) >= _LENGTH.size and self.closed is None:
            end = _LENGTH.size + _LENGTH.unpack_from(self._partial)[0]
            if end > self._longest + _LENGTH.size:
                self.close("Disconnected for a message that was too long.")
            elif len(self._partial) < end:
                break
            else:
                self.inbox.append(bytes(self._partial[_LENGTH.size : end]))
                del self._partial[:end]

    def packets(self, now: float) -> list[bytes]:
        packets = []
        with self._guarded():
            packets = [data for data, _ in self._quic.datagrams_to_send(now)]
        self.bytes_out += sum(map(len, packets))
        return packets


class _Endpoint:
    def __init__(self, bind: Address) -> None:
        self.links: dict[Address, Link] = {}
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        try:
            self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _SOCKET_BUFFER)
            self._socket.bind(bind)
        except OSError:
            self._socket.close()
            raise
        self._socket.setblocking(False)
        self.address: Address = self._socket.getsockname()

    def wait(self, seconds: float) -> None:
        """Sleep until a packet arrives, or the time is up."""
        select.select([self._socket], [], [], max(0.0, seconds))

    def _stranger(self, data: bytes, address: Address) -> Link | None:
        return None

    def receive(self) -> None:
        now = time.monotonic()
        for _ in range(_PACKETS_PER_POLL):
            try:
                data, address = self._socket.recvfrom(2048)
            except BlockingIOError:
                break
            except OSError:
                continue  # Windows reports here that an earlier packet met a closed port
            if link := self.links.get(address) or self._stranger(data, address):
                link.take_packet(data, now)
        for link in self.links.values():
            link.service(now)

    def flush(self) -> None:
        """Send what is due, and forget the links that have ended."""
        now = time.monotonic()
        for address, link in list(self.links.items()):
            for packet in link.packets(now):
                with contextlib.suppress(OSError):  # to QUIC, that is one more lost packet
                    self._socket.sendto(packet, address)
            if link.closed is not None:
                del self.links[address]

    def close(self, reason: str = "") -> None:
        for link in self.links.values():
            link.close(reason)
        self.flush()
        self._socket.close()


class Listener(_Endpoint):
    """The server's end. New links appear in `arrivals`."""

    def __init__(self, bind: Address, certificate: bytes) -> None:
        self.arrivals: deque[Link] = deque()
        self._configuration = _configuration(is_client=False)
        # Given both in one piece, qh3 misreads the certificate whenever its base64 has no padding.
        public, boundary, key = certificate.partition(b"-----BEGIN PRIVATE KEY-----")
        self._configuration.load_cert_chain(public, boundary + key)
        super().__init__(bind)

    def _stranger(self, data: bytes, address: Address) -> Link | None:
        if len(data) < _SMALLEST_INITIAL or len(self.links) >= MAX_LINKS:
            return None
        try:
            header = pull_quic_header(Buffer(data=data), self._configuration.connection_id_length)
        except ValueError:
            return None
        if header.packet_type != QuicPacketType.INITIAL:
            return None
        quic = QuicConnection(
            configuration=self._configuration,
            original_destination_connection_id=header.destination_cid,
        )
        link = self.links[address] = Link(quic, address, MAX_CLIENT_MESSAGE)
        self.arrivals.append(link)
        return link


class Dialler(_Endpoint):
    """A client's end, with its one `link`."""

    def __init__(self, server: Address, interface: str = "") -> None:
        super().__init__((interface, 0))
        quic = QuicConnection(configuration=_configuration(is_client=True))
        quic.connect(server, time.monotonic())
        self.link = self.links[server] = Link(quic, server, MAX_SERVER_MESSAGE)
