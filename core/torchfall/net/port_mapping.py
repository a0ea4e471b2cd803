"""Asks the home's router, by UPnP, to pass a UDP port on to this machine, and gives it back.

The lease is short and is renewed, so a crash leaves the port open for an hour at the most. Some
routers take only leases with no end.
"""

import asyncio
import contextlib
import logging
import threading
from datetime import timedelta
from ipaddress import IPv4Address
from typing import TYPE_CHECKING, Literal

from torchfall.net.addresses import Address, is_loopback, is_public, source_towards

if TYPE_CHECKING:
    from async_upnp_client.profiles.igd import IgdDevice

log = logging.getLogger(__name__)

ROUTERS, SEARCH_PORT = "239.255.255.250", 1900
GATEWAY = "urn:schemas-upnp-org:device:InternetGatewayDevice:1"
SEARCHES, SEARCH_SECONDS, HTTP_SECONDS, CLOSING_SECONDS = 3, 1, 3, 4
LEASE, RENEW_SECONDS, RETRY_SECONDS = timedelta(hours=1), 1200, 60
PORTS_TRIED, PORT_IS_TAKEN, ONLY_ENDLESS_LEASES = 8, 718, 725
ANYONE = IPv4Address(0)
State = Literal["asking", "open", "no router", "refused", "not public"]


class _Anyone(IPv4Address):
    """The standard's wildcard is an empty text, and some routers take 0.0.0.0 at its word."""

    @property
    def exploded(self) -> str:
        return ""


class PortMapping:
    """Works in a thread. While `state` is `open`, `address` is where the internet reaches us."""

    def __init__(self, port: int, interface: str) -> None:
        self.state: State = "asking"
        self.address: Address | None = None
        self._port, self._interface = port, interface
        self._target = interface if is_loopback(interface) else ROUTERS, SEARCH_PORT
        self._stop = threading.Event()
        self._thread = threading.Thread(target=lambda: asyncio.run(self._keep()), daemon=True)
        self._thread.start()

    async def _pause(self, seconds: float) -> None:
        end = asyncio.get_running_loop().time() + seconds
        while not self._stop.is_set() and asyncio.get_running_loop().time() < end:
            await asyncio.sleep(0.05)

    async def _search(self) -> tuple[str, str]:
        """The address of a router and the URL of its description, or two empty texts."""
        from async_upnp_client.search import SsdpSearchListener

        answers = asyncio.Queue[tuple[str, str]]()
        search = SsdpSearchListener(
            callback=lambda it: answers.put_nowait((it["_host"], it.get_lower("location", ""))),
            source=(self._interface or str(ANYONE), 0), target=self._target,
            timeout=SEARCH_SECONDS, search_target=GATEWAY,
        )  # fmt: skip
        await search.async_start()
        host = location = ""
        try:
            for _ in range(SEARCHES):
                search.async_search()
                with contextlib.suppress(TimeoutError):
                    host, location = await asyncio.wait_for(answers.get(), SEARCH_SECONDS + 0.2)
                if host or self._stop.is_set():
                    break
        finally:
            search.async_stop()
        return host, location

    async def _ask(self, host: str, location: str) -> None:
        from aiohttp import ClientHandlerType, ClientRequest, ClientResponse, ClientSession
        from async_upnp_client.aiohttp import AiohttpSessionRequester
        from async_upnp_client.client_factory import UpnpFactory
        from async_upnp_client.profiles.igd import IgdDevice

        async def confine(request: ClientRequest, send: ClientHandlerType) -> ClientResponse:
            """Whatever has answered must not send us to other machines, even by a redirect."""
            if request.url.host != host:
                raise ValueError(f"{host} has named another machine")
            return await send(request)

        self._own = IPv4Address(self._interface or source_towards((host, SEARCH_PORT)))
        async with ClientSession(middlewares=(confine,)) as session:
            requester = AiohttpSessionRequester(session, timeout=HTTP_SECONDS)
            device = await UpnpFactory(requester, non_strict=True).async_create_device(location)
            await self._hold(IgdDevice(device, None))

    async def _map(self, router: "IgdDevice", first: int) -> int:
        """Gives the outer port, or 0."""
        from async_upnp_client.exceptions import UpnpActionError

        port, lease = first, LEASE
        for _ in range(PORTS_TRIED):
            try:
                await router.async_add_port_mapping(
                    _Anyone(0), port, "UDP", self._port, self._own, True, "Torchfall", lease
                )
                return port
            except UpnpActionError as error:
                if error.error_code == ONLY_ENDLESS_LEASES and lease:
                    lease = timedelta()
                elif error.error_code == PORT_IS_TAKEN:
                    port = port % 65535 + 1
                else:
                    break
        return 0

    async def _hold(self, router: "IgdDevice") -> None:
        port = 0
        try:
            while not self._stop.is_set():
                outside = await router.async_get_external_ip_address() or ""
                if not is_public(outside):
                    self.state = "not public" if outside else "refused"
                    return
                if not (mapped := await self._map(router, port or self._port)):
                    self.state = "refused"
                    return
                port = mapped
                self.address, self.state = (outside, port), "open"
                await self._pause(RENEW_SECONDS)
        finally:
            self.address = None
            if port:
                await router.async_delete_port_mapping(_Anyone(0), port, "UDP")

    async def _keep(self) -> None:
        while not self._stop.is_set():
            try:
                host, location = await self._search()
                if host:
                    await self._ask(host, location)
                else:
                    self.state = "no router"
            except Exception as error:  # routers answer in every way but the standard's
                log.info("The router has failed on the request for a port: %r", error)
                self.state = "refused"
            await self._pause(RETRY_SECONDS)

    def stop(self) -> None:
        """It gives the port back by itself. `wait` sees that done."""
        self._stop.set()

    @property
    def is_over(self) -> bool:
        return not self._thread.is_alive()

    def wait(self) -> None:
        self._thread.join(CLOSING_SECONDS)
