"""IPv4 addresses: those that people type, and those of this machine."""

import ipaddress
import os
import re
import socket
import unicodedata
from collections.abc import Iterable

import ifaddr

from torchfall.errors import Mistake
from torchfall.text import shortened
from torchfall.translatable import tr

Address = tuple[str, int]

DEFAULT_PORT = 27460
EVERYWHERE, LOOPBACK = "0.0.0.0", "127.0.0.1"
_TYPED = re.compile(r"(?:\w+://)?(?P<host>[\w.-]{1,253}) ?(?:: ?(?P<port>[0-9]{1,9}))?/?")


def written(address: Address) -> str:
    return "{}:{}".format(*address)


def parse(text: str) -> Address:
    """`HOST` or `HOST:PORT`, also with what pasting tends to bring along."""
    found = _TYPED.fullmatch(shortened(unicodedata.normalize("NFKC", text)).strip("\"'<>"))
    if not found:
        raise Mistake(
            tr(
                "'{text}' is not an address. Write an IPv4 address or a host name,"
                " such as 192.168.1.20:{default_port}.",
                text=shortened(text, 40),
                default_port=DEFAULT_PORT,
            )
        )
    port = int(found["port"] or DEFAULT_PORT)
    if not 0 < port < 65536:
        raise Mistake(tr("A port is from 1 to 65535, not {port}.", port=port))
    return found["host"], port


def is_loopback(host: str) -> bool:
    return host.startswith("127.")


def resolve(address: Address, interface: str) -> Address:
    """Looks a name up, which can take seconds."""
    name, port = address
    try:
        host = socket.gethostbyname(name)
    except (OSError, UnicodeError):
        raise Mistake(
            tr("No computer named {name} was found. Check the address.", name=name)
        ) from None
    host = LOOPBACK if host == EVERYWHERE else host
    if is_loopback(interface) and not is_loopback(host):
        raise Mistake(
            tr(
                "{name} is out of reach while the interface is set to {interface}.",
                name=name,
                interface=interface,
            )
        )
    return host, port


def checked_ip(text: str, what: str) -> str:
    try:
        return str(ipaddress.IPv4Address(text.strip()))
    except ValueError:
        raise Mistake(
            tr("{what} must be an IPv4 address, not '{text}'", what=what, text=shortened(text, 40))
        ) from None


def confinement(setting: str = "") -> str:
    """The one address to listen, announce and browse on; empty if any will do."""
    chosen = os.environ.get("TORCHFALL_INTERFACE") or setting
    return "" if chosen in ("", EVERYWHERE) else checked_ip(chosen, "TORCHFALL_INTERFACE")


def listening_address(bind: str) -> str:
    interface = confinement()
    if bind in ("", EVERYWHERE):
        return interface or EVERYWHERE
    if interface not in ("", bind):
        raise Mistake(f"cannot listen on {bind}, because TORCHFALL_INTERFACE is {interface}")
    return bind


def likeliest_first(hosts: Iterable[str]) -> list[str]:
    # Homes use 192.168 and 10; 172 is mostly containers, and 169.254 a cable with no router,
    # or on Windows any adapter that is not connected.
    order = {"192": 0, "10": 1, "172": 3, "169": 4}
    return sorted(hosts, key=lambda ip: order.get(ip.partition(".")[0], 2))


def own_addresses(confined_to: str = "") -> list[str]:
    """Where others can reach this machine, likeliest first. Loopback if there is nothing else."""
    if confined_to not in ("", EVERYWHERE):
        return [confined_to]
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    usable = [ip for ip in found if isinstance(ip, str) and not is_loopback(ip)]
    return likeliest_first(usable) or [LOOPBACK]
