"""How a server can be reached from afar: its port on the router, its relay, and its invite."""

import logging
import threading
import time
from collections.abc import Callable

from torchfall.errors import Mistake
from torchfall.net import addresses
from torchfall.net.addresses import Address, is_ipv6, is_public, parse, resolve
from torchfall.net.invites import MOST_ADDRESSES, Invite
from torchfall.net.port_mapping import PortMapping
from torchfall.net.relay_client import Registration, RelayLink
from torchfall.net.relay_packets import DEFAULT_RELAY_PORT, Advert
from torchfall.protocol.messages import Access, RelayState, RouterState
from torchfall.server.config import Config
from torchfall.server.folder import ServerFolder

log = logging.getLogger(__name__)

LOOK_UP_SECONDS, OWN_ADDRESS_SECONDS = 60, 30
ROUTER_NEWS = {
    "open": "The router passes the port on.",
    "no router": "No router has answered the request for a port. Forward it, or use a relay.",
    "refused": "The router has refused to pass the port on. Forward it, or use a relay.",
    "not public": "The router has no public address of its own. Use a relay.",
}
RELAY_NEWS = {
    "registered": "The relay knows this server. `invite` shows what friends need.",
    "full": "The relay has no room for this server.",
    "silent": "The relay does not answer. It is asked again and again.",
    "unknown": "The relay's address is unknown or out of reach.",
}
GOOD_NEWS = "open", "registered"


def relay_of(config: Config) -> Address | None:
    return parse(config.relay, DEFAULT_RELAY_PORT) if config.relay else None


class Reachability:
    """`follow` keeps the router and the relay in step with the settings. It never waits."""

    def __init__(self, folder: ServerFolder, is_welcome: Callable[[str], bool]) -> None:
        self._folder, self._is_welcome = folder, is_welcome
        host = folder.listener.address[0]
        self._interface = "" if addresses.is_everywhere(host) else host
        self.assigned: Address | None = None
        """The public address that whatever runs this server has given it."""
        self._mapping: PortMapping | None = None
        self._given_back: PortMapping | None = None
        self._relay = ""
        self._found: tuple[str, list[Address]] | None = None
        """By the thread that looks the relay's name up."""
        self._looked_up_at, self._told = 0.0, ("", "")
        self._own: tuple[float, list[str]] = 0, []

    def follow(self, config: Config, advert: Callable[[], Advert]) -> None:
        is_settled = not self._given_back or self._given_back.is_over
        if config.open_port and not self._mapping and is_settled:
            interface = "" if is_ipv6(self._interface) else self._interface
            interface = addresses.LOOPBACK if self._interface == "::1" else interface
            self._mapping = PortMapping(self._folder.listener.address[1], interface)
        elif self._mapping and not config.open_port:
            self._give_port_back()
        if config.relay or self._relay:
            self._follow_relay(config, advert)
        if (states := (self.router_state, self.relay_state)) != self._told:
            for old, new, news in zip(self._told, states, (ROUTER_NEWS, RELAY_NEWS), strict=True):
                if new != old and new in news:
                    log.log(logging.INFO if new in GOOD_NEWS else logging.WARNING, "%s", news[new])
            self._told = states

    @property
    def news(self) -> list[str]:
        """What the router and the relay have last said, if they were asked."""
        said = ROUTER_NEWS.get(self.router_state), RELAY_NEWS.get(self.relay_state)
        return [line for line in said if line]

    def _look_up(self, written: str, relay: Address) -> None:
        try:
            self._found = written, resolve(relay, self._interface)
        except Mistake:
            self._found = written, []

    def _follow_relay(self, config: Config, advert: Callable[[], Advert]) -> None:
        listener, now = self._folder.listener, time.perf_counter()
        is_failing = self.relay_state in ("silent", "unknown")
        if config.relay != self._relay or (
            is_failing and now > self._looked_up_at + LOOK_UP_SECONDS
        ):
            if listener.registration:
                listener.registration.close()
            listener.registration, self._found = None, None
            self._relay, self._looked_up_at = config.relay, now
            if relay := relay_of(config):
                threading.Thread(
                    target=self._look_up, args=(self._relay, relay), daemon=True
                ).start()
        name, found = self._found or ("", [])
        if found and name == self._relay and not listener.registration:
            link = RelayLink(listener.socket, found)
            listener.registration = Registration(link, self._folder.pem, self._interface)
            listener.registration.is_welcome = self._is_welcome
        if listener.registration:
            listener.registration.advert = advert() if config.listed else None

    @property
    def router_state(self) -> RouterState:
        return self._mapping.state if self._mapping else ""

    @property
    def relay_state(self) -> RelayState:
        if not self._relay:
            return ""
        if registration := self._folder.listener.registration:
            return registration.state
        return "unknown" if self._found == (self._relay, []) else "asking"

    def invite(self, config: Config) -> Invite:
        """The public addresses first, and one place at the least for those of the home."""
        host, port = self._folder.listener.address
        if time.perf_counter() > self._own[0]:
            self._own = time.perf_counter() + OWN_ADDRESS_SECONDS, addresses.own_addresses(host)
        given = parse(config.public_address, port) if config.public_address else self.assigned
        mapped, own = self._mapping.address if self._mapping else None, self._own[1]
        public = [
            *filter(None, (given, mapped)),
            *((each, port) for each in own if is_public(each)),
        ]
        home = [] if self.assigned else [(each, port) for each in own if not is_public(each)]
        chosen = [*dict.fromkeys(public)][: MOST_ADDRESSES - bool(home)] + home
        return Invite(tuple(chosen[:MOST_ADDRESSES]), relay_of(config), self._folder.certificate)

    def access(self, config: Config) -> Access:
        return Access(str(self.invite(config)), self.router_state, self.relay_state)

    def _give_port_back(self) -> None:
        if self._mapping:
            self._mapping.stop()
            self._given_back, self._mapping = self._mapping, None

    def close(self) -> None:
        self._give_port_back()
        if self._given_back:
            self._given_back.wait()
