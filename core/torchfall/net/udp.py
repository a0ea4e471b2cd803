"""A UDP socket that never blocks, and takes IPv4 and IPv6 addresses alike."""

import contextlib
import errno
import select
import socket
import sys
from collections import OrderedDict
from collections.abc import Iterator

from torchfall.net.addresses import EVERYWHERE, EVERYWHERE_IPV4, Address, is_everywhere, is_ipv6

PACKETS_PER_POLL, LONGEST_PACKET = 4096, 2048
SOCKET_BUFFER = 2 << 20
MOST_PEERS = 20_000
_MAPPED = "::ffff:"
_IP_PKTINFO, _INFO_BYTES = 8, 64  # Python names the first from 3.12 on
_Info = list[tuple[int, int, bytes]]


class UdpSocket:
    """Bound to `EVERYWHERE` it has both families, or IPv4 alone on a system with no IPv6.

    On Linux, one that `serves` answers each peer from the address that the peer has called. From
    another of the machine's, the peer's router would drop the answer.
    """

    def __init__(self, bind: Address, *, serves: bool = False) -> None:
        host, port = bind
        if host == EVERYWHERE and not socket.has_dualstack_ipv6():
            host = EVERYWHERE_IPV4
        self._is_ipv6 = is_ipv6(host)
        family = socket.AF_INET6 if self._is_ipv6 else socket.AF_INET
        self._socket = socket.socket(family, socket.SOCK_DGRAM)
        self._called: OrderedDict[Address, _Info] | None = None
        try:
            if host == EVERYWHERE:
                self._socket.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 0)
            if sys.platform == "linux" and serves and is_everywhere(host):
                six = socket.IPPROTO_IPV6, socket.IPV6_RECVPKTINFO
                self._socket.setsockopt(
                    *six if self._is_ipv6 else (socket.IPPROTO_IP, _IP_PKTINFO), 1
                )
                self._called = OrderedDict()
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
            if self._called and (info := self._called.get(address)):
                self._socket.sendmsg([packet], info, 0, self._native(address))
            else:
                self._socket.sendto(packet, self._native(address))
        except OSError as error:
            if self._called:  # this machine may no longer have that address
                self._called.pop(address, None)
            self.has_no_route |= error.errno == errno.EHOSTUNREACH

    def received(self) -> Iterator[tuple[bytes, Address]]:
        for _count in range(PACKETS_PER_POLL):
            try:
                if self._called is None:
                    data, sender = self._socket.recvfrom(LONGEST_PACKET)
                else:
                    data, info, _, sender = self._socket.recvmsg(LONGEST_PACKET, _INFO_BYTES)
            except BlockingIOError:
                return
            except OSError:
                continue  # Windows reports here that an earlier packet met a closed port
            if self._is_ipv6:
                host, port, _, scope = sender
                host = host.removeprefix(_MAPPED) if "." in host else host
                sender = f"{host.partition('%')[0]}%{scope}" if scope else host, port
            if self._called is not None and info:
                self._note_called(self._called, sender, *info[0])
            yield data, sender

    def _note_called(
        self,
        called: OrderedDict[Address, _Info],
        sender: Address,
        level: int,
        kind: int,
        info: bytes,
    ) -> None:
        """Less the number of the interface, so that the answer is routed as usual."""
        called[sender] = [
            (level, kind, info[:16] + bytes(4) if self._is_ipv6 else bytes(4) + info[4:])
        ]
        called.move_to_end(sender)
        if len(called) > MOST_PEERS:
            called.popitem(last=False)

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._socket.close()
