"""Finds games on the local network by multicast DNS. A record only says where to ask."""

import logging
import secrets
import threading

from zeroconf import Error, IPVersion, ServiceBrowser, ServiceInfo, ServiceStateChange, Zeroconf

from torchfall.net.addresses import (
    LOOPBACK,
    Address,
    is_ipv6,
    is_loopback,
    likeliest_first,
    own_addresses,
)

log = logging.getLogger(__name__)
logging.getLogger("zeroconf").setLevel(logging.CRITICAL)  # it reports each adapter that is down

SERVICE = "_torchfall._udp.local."
MOST_SERVERS, MOST_ADDRESSES = 64, 8
LOOK_UP_MILLISECONDS = 1500


def _open(interface: str) -> Zeroconf:
    """By IPv4 if this machine has that. A record has the addresses of both families."""
    hosts = own_addresses(interface)
    if four := [host for host in hosts if not is_ipv6(host)]:
        return Zeroconf(interfaces=four, ip_version=IPVersion.V4Only)
    if is_loopback(hosts[0]):  # that of IPv6 carries no multicast
        return Zeroconf(interfaces=[LOOPBACK], ip_version=IPVersion.V4Only)
    return Zeroconf(interfaces=hosts, ip_version=IPVersion.V6Only)


class Announcement:
    """A server's mDNS record, where it listens. If it fails, joining by address still works."""

    def __init__(self, listening: Address) -> None:
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._announce, args=listening, daemon=True)
        self._thread.start()

    def _announce(self, host: str, port: int) -> None:
        label = f"torchfall-{secrets.token_hex(6)}"
        name, server, addresses = f"{label}.{SERVICE}", f"{label}.local.", own_addresses(host)
        info = ServiceInfo(SERVICE, name, port, server=server, parsed_addresses=addresses)
        try:
            with _open(host) as zeroconf:
                # The label is random, so there is no need to ask first whether it is taken.
                zeroconf.register_service(info, cooperating_responders=True)
                self._stop.wait()
        except (OSError, Error, RuntimeError) as error:
            log.warning("The game cannot be announced on the local network: %s", error)

    def close(self) -> None:
        self._stop.set()
        self._thread.join(2)


class Browser:
    """An mDNS search. `found` has each announced server's addresses, even if it has stopped."""

    def __init__(self, interface: str) -> None:
        self.found: dict[str, list[Address]] = {}
        self.error = ""
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._browse, args=(interface,), daemon=True)
        self._thread.start()

    def _browse(self, interface: str) -> None:
        try:
            with _open(interface) as zeroconf, ServiceBrowser(zeroconf, SERVICE, [self._changed]):
                self._stop.wait()
        except (OSError, Error, RuntimeError) as error:
            self.error = f"Games on the network cannot be looked for: {error}"

    def _changed(
        self, zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        found = {other: addresses for other, addresses in self.found.items() if other != name}
        if state_change is not ServiceStateChange.Removed and not self._stop.is_set():
            try:
                info = zeroconf.get_service_info(service_type, name, LOOK_UP_MILLISECONDS)
            except Error:
                info = None
            if info and info.port:
                hosts = likeliest_first(info.parsed_scoped_addresses())[:MOST_ADDRESSES]
                found[name] = [(host, info.port) for host in hosts]
        self.found = dict(list(found.items())[-MOST_SERVERS:])  # replaced whole, for other threads

    def close(self) -> None:
        self._stop.set()
