"""IPv4 and IPv6 addresses: those that people type, and those of this machine."""

import contextlib
import functools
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
LOOPBACK = "127.0.0.1"
EVERYWHERE, EVERYWHERE_IPV4 = "::", "0.0.0.0"
"""The first stands for IPv4 too."""
HOME_PREFIX = 64  # bits of an IPv6 address. One home or one rented machine has all the rest.
_ANY_PUBLIC_IPV6 = "2001:db8::1", 9
_IPV6 = r"[0-9a-fA-F.]*:[0-9a-fA-F.]*:[0-9a-fA-F:.]*(?:%[\w.-]{1,32})?"
_TYPED = re.compile(
    rf"(?:\w+://)?(?:(?P<bare>{_IPV6})|(?:\[(?P<six>{_IPV6})\]|(?P<host>[\w.-]{{1,253}}))"
    r" ?(?:: ?(?P<port>[0-9]{1,9}))?)/?"
)


def written(address: Address) -> str:
    host, port = address
    return f"[{host}]:{port}" if is_ipv6(host) else f"{host}:{port}"


def ip_of(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    """None for a name."""
    try:
        ip = ipaddress.ip_address(host)
    except ValueError:
        return None
    return getattr(ip, "ipv4_mapped", None) or ip


def pasted_text(text: str) -> str:
    return shortened(unicodedata.normalize("NFKC", text)).strip("\"'<>`")


def parse(text: str, usual_port: int = DEFAULT_PORT) -> Address:
    """`HOST`, `HOST:PORT` or `[IPV6]:PORT`, also with what pasting tends to bring along."""
    found = _TYPED.fullmatch(pasted_text(text))
    host = found and (found["host"] or ip_of(found["bare"] or found["six"]))
    if not (found and host):
        raise Mistake(
            tr(
                "'{text}' is not an address. Write an IP address or a host name,"
                " such as 192.168.1.20:{default_port}.",
                text=shortened(text, 40),
                default_port=usual_port,
            )
        )
    port = int(found["port"] or usual_port)
    if not 0 < port < 65536:
        raise Mistake(tr("A port is from 1 to 65535, not {port}.", port=port))
    return str(host), port


def is_ipv6(host: str) -> bool:
    return ":" in host


def is_loopback(host: str) -> bool:
    return bool((ip := ip_of(host)) and ip.is_loopback)


def is_everywhere(host: str) -> bool:
    return host in ("", EVERYWHERE, EVERYWHERE_IPV4)


def is_public(host: str) -> bool:
    """Whether it is an address of the internet, and not of a home's own network."""
    return bool((ip := ip_of(host)) and ip.is_global)


@functools.lru_cache(1024)
def network_of(host: str) -> str:
    """What limits and bans count as one sender: an IPv4 address, or an IPv6 prefix."""
    if not is_ipv6(host):
        return host
    return str(ipaddress.IPv6Network((host.partition("%")[0], HOME_PREFIX), strict=False))


def is_in_reach(host: str, interface: str) -> bool:
    """Whether a socket that is confined to `interface` may and can send to an IP address."""
    if is_loopback(host) or not interface:
        return True
    return not is_loopback(interface) and is_ipv6(host) == is_ipv6(interface)


def resolve(address: Address, interface: str) -> list[Address]:
    """All that are in reach, IPv4 first. Looking a name up can take seconds."""
    name, port = address
    out_of_reach = tr(
        "{name} is out of reach while the interface is set to {interface}.",
        name=name,
        interface=interface,
    )
    if ip_of(name):
        hosts = [LOOPBACK if is_everywhere(name) else name]
    elif is_loopback(interface) and name.lower().rpartition(".")[2] != "localhost":
        raise Mistake(out_of_reach)  # not even a question about it leaves this machine
    else:
        try:
            found = socket.getaddrinfo(name, port, type=socket.SOCK_DGRAM)
        except (OSError, UnicodeError):
            raise Mistake(
                tr("No computer named {name} was found. Check the address.", name=name)
            ) from None
        hosts = sorted(dict.fromkeys(str(each[4][0]) for each in found), key=is_ipv6)
    if not (hosts := [host for host in hosts if is_in_reach(host, interface)]):
        raise Mistake(out_of_reach)
    return [(host, port) for host in hosts]


def checked_ip(text: str, what: str) -> str:
    if not (ip := ip_of(text.strip().strip("[]"))):
        raise Mistake(
            tr("{what} must be an IP address, not '{text}'", what=what, text=shortened(text, 40))
        )
    return str(ip)


def confinement(setting: str = "") -> str:
    """The one address to listen, announce and browse on; empty if any will do.

    The loopback addresses of IPv4 and IPv6 stand for each other.
    """
    chosen = os.environ.get("TORCHFALL_INTERFACE") or setting
    return "" if is_everywhere(chosen) else checked_ip(chosen, "TORCHFALL_INTERFACE")


def listening_address(bind: str) -> str:
    interface = confinement()
    if is_everywhere(bind):
        return interface or bind or EVERYWHERE
    is_its_twin = is_loopback(bind) and is_loopback(interface) and "::1" in (bind, interface)
    if interface not in ("", bind) and not is_its_twin:
        raise Mistake(f"cannot listen on {bind}, because TORCHFALL_INTERFACE is {interface}")
    return bind


def likeliest_first(hosts: Iterable[str]) -> list[str]:
    # Homes use 192.168 and 10; 172 is mostly containers, and 169.254 a cable with no router,
    # or on Windows any adapter that is not connected.
    order = {"192": 0, "10": 1, "172": 4, "169": 5}
    return sorted(hosts, key=lambda ip: 3 if is_ipv6(ip) else order.get(ip.partition(".")[0], 2))


def source_towards(address: Address) -> str:
    """The own address that the system would send from, or none. Nothing is sent."""
    family = socket.AF_INET6 if is_ipv6(address[0]) else socket.AF_INET
    with contextlib.suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as probe:
        probe.connect(address)
        return str(probe.getsockname()[0])
    return ""


def own_addresses(confined_to: str = "") -> list[str]:
    """Where others can reach this machine, likeliest first. Loopback if there is nothing else.

    Of its public IPv6 addresses there is only the one that it answers from, since a guest's
    firewall would drop an answer from another.
    """
    if not is_everywhere(confined_to):
        return [confined_to]
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    hosts = [ip if isinstance(ip, str) else ip[0] for ip in found]
    usable = [host for host in hosts if not is_ipv6(host)]
    if confined_to != EVERYWHERE_IPV4:
        six = [host for host in hosts if is_ipv6(host) and not host.startswith("fe80")]
        usual = source_towards(_ANY_PUBLIC_IPV6)
        usable += [each for each in six if not is_public(each) or usual in ("", each)]
    return likeliest_first(each for each in usable if not is_loopback(each)) or [LOOPBACK]
