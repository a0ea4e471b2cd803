"""A UDP socket that never blocks, and takes IPv4 and IPv6 addresses alike."""

import contextlib
import errno
import select
import socket
from collections.abc import Iterator

from torchfall.net.addresses import EVERYWHERE, EVERYWHERE_IPV4, Address, is_ipv6

PACKETS_PER_POLL, LONGEST_PACKET = 4096, 2048
SOCKET_BUFFER = 2 << 20
_MAPPED = "::ffff:"


class UdpSocket:
    """Bound to `EVERYWHERE` it has both families, or IPv4 alone on a system with no IPv6."""

    def __init__(self, bind: Address) -> None:
        host, port = bind
        if host == EVERYWHERE and not socket.has_dualstack_ipv6():
            host = EVERYWHERE_IPV4
        self._is_ipv6 = is_ipv6(host)
        family = socket.AF_INET6 if self._is_ipv6 else socket.AF_INET
        self._socket = socket.socket(family, socket.SOCK_DGRAM)
        try:
            if host == EVERYWHERE:
                self._socket.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
            self._socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, SOCKET_BUFFER)
            self._socket.bind(self._native((host, port)))
        except OSError:
            self._socket.close()
            raise
        self._socket.setblocking(False)
        self.address: Address = host, self._socket.getsockname()[1]
        self.has_no_route = False
        """Whether the system has refused to send, as macOS does without its permission."""

    def _native(self, address: Address) -> tuple[object, ...]:
        host, port = address
        if "%" in host:
            return socket.getaddrinfo(host, port, flags=socket.AI_NUMERICHOST)[0][4]
        return (_MAPPED + host, port) if self._is_ipv6 and not is_ipv6(host) else address

    def wait(self, seconds: float) -> None:
        """Sleep until a packet arrives, or the time is up."""
        select.select([self._socket], [], [], max(0.0, seconds))

    def send(self, packet: bytes, address: Address) -> None:
        """An error is one more lost packet."""
        try:
            self._socket.sendto(packet, self._native(address))
        except OSError as error:
            self.has_no_route |= error.errno == errno.EHOSTUNREACH

    def received(self) -> Iterator[tuple[bytes, Address]]:
        for _ in range(PACKETS_PER_POLL):
            try:
                data, sender = self._socket.recvfrom(LONGEST_PACKET)
            except BlockingIOError:
                return
            except OSError:
                continue  # Windows reports here that an earlier packet met a closed port
            if self._is_ipv6:
                host, port, _, scope = sender
                host = host.removeprefix(_MAPPED) if "." in host else host
                sender = f"{host.partition('%')[0]}%{scope}" if scope else host, port
            yield data, sender

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._socket.close()
