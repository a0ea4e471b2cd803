"""A UDP socket with its links: a server's `Listener`, and a client's `Dialler`."""

import time
from collections import deque

from torchfall.net import relay_packets, transport
from torchfall.net.addresses import EVERYWHERE, Address, is_loopback
from torchfall.net.certificate import digest_of
from torchfall.net.endings import LEFT, LOST, DisconnectReason
from torchfall.net.invites import Destination
from torchfall.net.path_finder import PathFinder
from torchfall.net.rates import TokenBucket
from torchfall.net.relay_client import Registration
from torchfall.net.relay_packets import QUIC_BIT
from torchfall.net.transport import ID_BYTES, LONG_HEADER, QUIET_POLLS, Link
from torchfall.net.udp import UdpSocket

MAX_LINKS, MAX_LINKS_PER_NETWORK = 256, 160
HANDSHAKES, KNOCKS = (64, 100), (500, 500)  # at once, and each second
FAREWELL_SECONDS, FAREWELL_REPEATS = 3.0, 5
FEW_LINKS = 16
CARRIED = "100::"
"""A relay's channel is the path to an address with this prefix, which no machine has."""


class _Endpoint:
    def __init__(self, socket: UdpSocket) -> None:
        self.socket = socket
        self.address = self.socket.address
        self.links: dict[Address, Link] = {}
        """By the path on which each has begun."""
        self._farewells: dict[Address, tuple[float, list[bytes]]] = {}
        """Closing packets, to be sent again to one that goes on talking because it missed them."""

    def wait(self, seconds: float) -> None:
        self.socket.wait(seconds)

    def _send(self, packet: bytes, path: Address) -> None:
        raise NotImplementedError

    def _service(self, now: float) -> None:
        quiet_polls = QUIET_POLLS * (len(self.links) > FEW_LINKS)
        for link in self.links.values():
            link.unserviced += 1
            if link.unserviced >= quiet_polls:
                link.service(now)

    def flush(self, *, everything: bool = False) -> None:
        """Send what is due, and forget the links that have ended."""
        now = time.perf_counter()
        quiet_polls = QUIET_POLLS * (len(self.links) > FEW_LINKS and not everything)
        for first_path, link in list(self.links.items()):
            link.unflushed += 1
            if link.unflushed < quiet_polls and link.ending is None:
                continue
            packets = link.packets(now)
            for packet, path in packets:
                self._send(packet, path)
            if packets and packets[-1][1] != link.path:
                self._move(link, packets[-1][1])
            if link.ending is not None:
                self.links.pop(first_path).release()
                last = [packet for packet, _ in packets[-1:]]
                self._farewells[link.path] = now + FAREWELL_SECONDS, last * FAREWELL_REPEATS
        if self._farewells:
            self._farewells = {to: kept for to, kept in self._farewells.items() if kept[0] > now}

    def _move(self, link: Link, path: Address) -> None:
        link.address = link.path = path

    def close(self, ending: DisconnectReason = LEFT) -> None:
        for link in self.links.values():
            link.close(ending)
        self.flush()
        for path, (_, repeats) in self._farewells.items():
            for packet in repeats[:2]:  # nobody will be here to answer one who misses it
                self._send(packet, path)
        self._farewells.clear()
        self._leave()
        self.socket.close()

    def _leave(self) -> None:
        pass


class Listener(_Endpoint):
    """The server's end. Once it has a certificate, new links appear in `arrivals`."""

    def __init__(self, bind: Address) -> None:
        self.arrivals: deque[Link] = deque()
        self.registration: Registration | None = None
        self._handshakes, self._knocks = TokenBucket(*HANDSHAKES), TokenBucket(*KNOCKS)
        super().__init__(UdpSocket(bind, serves=True))

    def certify(self, certificate: bytes) -> None:
        self._configuration = transport.serving_with(certificate)
        self._digest = digest_of(certificate)

    def _send(self, packet: bytes, path: Address) -> None:
        if not path[0].startswith(CARRIED):
            self.socket.send(packet, path)
        elif self.registration:
            carried = relay_packets.carried(_channel_of(path), packet)
            self.socket.send(carried, self.registration.link.address)

    def _address_on(self, path: Address) -> Address:
        if self.registration and path[0].startswith(CARRIED):
            return self.registration.guests.get(_channel_of(path), (path,))[0]
        return path

    def _move(self, link: Link, path: Address) -> None:
        link.path, link.address = path, self._address_on(path)

    def receive(self) -> None:
        now, relay = time.perf_counter(), self.registration
        for packet, sender in self.socket.received():
            if packet and packet[0] & QUIC_BIT:
                self._take(packet, sender, now)
            elif channel := relay_packets.channel_of(packet):
                if relay and relay.is_open(channel, sender, now):
                    self._take(packet[relay_packets.CHANNEL.size :], _path_of(channel), now)
            else:
                self._take_signal(relay_packets.signal_in(packet), sender, now)
        if relay:
            relay.poll(now)
        self._service(now)

    def _take_signal(
        self, signal: relay_packets.Signal | None, sender: Address, now: float
    ) -> None:
        if isinstance(signal, relay_packets.Knock):
            if self._digest.startswith(signal.server) and self._knocks.take(now):
                self.socket.send(relay_packets.packet_of(relay_packets.Here(signal.nonce)), sender)
        elif self.registration:
            self.registration.hear(signal, sender, now)

    def _take(self, packet: bytes, path: Address, now: float) -> None:
        link = self.links.get(path)
        if not packet[0] & LONG_HEADER:
            id = packet[1 : 1 + ID_BYTES]
            if not (link and id in link.ids):
                link = next((each for each in self.links.values() if id in each.ids), link)
        elif not link:
            link = self._accept(packet, path, now)
        if link:
            link.take_packet(packet, path, now)
        elif repeats := self._farewells.get(path, (0, None))[1]:
            self._send(repeats.pop(), path)

    def _accept(self, packet: bytes, path: Address, now: float) -> Link | None:
        if self._handshakes.left(now) < 1:
            return None
        if not (link := transport.accepted(packet, path, self._configuration)):
            return None
        self._handshakes.take(now)
        link.address = self._address_on(path)
        if not self._make_room(link.network):
            return None
        self.links[path] = link
        self.arrivals.append(link)
        return link

    def _make_room(self, network: str) -> bool:
        """When full, the oldest unfinished handshake makes way, so those cannot keep anyone out."""
        rivals = [(path, link) for path, link in self.links.items() if link.network == network]
        if len(rivals) < MAX_LINKS_PER_NETWORK:
            rivals = list(self.links.items()) if len(self.links) >= MAX_LINKS else []
        if unfinished := next((path for path, link in rivals if not link.connected), None):
            self.links[unfinished].close(LOST)
            self.links.pop(unfinished).release()
        return bool(unfinished or not rivals)

    def _leave(self) -> None:
        if self.registration:
            self.registration.close()
        self.registration = None


def _path_of(channel: int) -> Address:
    return f"{CARRIED}1:{channel >> 16:x}:{channel & 0xFFFF:x}", 1


def _channel_of(path: Address) -> int:
    high, low = path[0].split(":")[-2:]
    return int(high, 16) << 16 | int(low, 16)


def source_for(hosts: list[str], interface: str) -> str:
    """What a client binds to. On loopback, no firewall asks the player anything."""
    if interface and not (is_loopback(interface) or all(map(is_loopback, hosts))):
        return interface
    return hosts[0] if all(map(is_loopback, hosts)) else interface or EVERYWHERE


class Dialler(_Endpoint):
    """A client's end, with its one `link`. That waits until `finder` has chosen a way."""

    def __init__(self, server: Address | Destination, interface: str = "") -> None:
        server = Destination.of(server)
        hosts = [host for host, _ in (*server.addresses, *server.relay)]
        super().__init__(UdpSocket((source_for(hosts, interface), 0)))
        self.finder = PathFinder(self.socket, server, interface, time.perf_counter())
        self.link = self.links[server.first] = transport.dialled(server.first)

    def _send(self, packet: bytes, path: Address) -> None:
        """A lost packet of the handshake would cost several trips, so each goes twice."""
        for _ in range(2 if packet[0] & LONG_HEADER else 1):
            self.finder.send(packet)

    def _move(self, link: Link, path: Address) -> None:
        """To qh3 there is one path, whichever way the packets go."""

    def receive(self) -> None:
        now, link, finder = time.perf_counter(), self.link, self.finder
        was_found = finder.address is not None
        for packet, sender in self.socket.received():
            if not (packet and packet[0] & QUIC_BIT):
                packet = finder.hear(packet, sender, now)
            elif not (finder.address and sender[1] == finder.address[1]):
                continue  # a server with several addresses may answer from another of them
            if packet and self.links:
                link.take_packet(packet, link.path, now)
        finder.poll(now)
        if finder.address:
            link.address = finder.address
            if not was_found:
                link.start_clock(now)
            self._service(now)

    def flush(self, *, everything: bool = False) -> None:
        if self.finder.address:
            super().flush()
