"""The keys, addresses and prefixes that may not join, each with the name last seen there."""

import contextlib
import ipaddress
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from torchfall.errors import Mistake
from torchfall.folders import write_atomically
from torchfall.net.addresses import ip_of, network_of
from torchfall.text_files import read_json

MOST_BANS = 2000


Prefix = ipaddress.IPv4Network | ipaddress.IPv6Network


def prefix_of(text: str) -> Prefix | None:
    """An IPv6 address stands for all of its home, since a machine there can take any of them."""
    with contextlib.suppress(ValueError):
        ip = ip_of(text.strip("[]"))
        return ipaddress.ip_network(network_of(str(ip)) if ip else text, strict=False)
    return None


def written_prefix(prefix: Prefix) -> str:
    return str(prefix.network_address if prefix.num_addresses == 1 else prefix)


class _Stored(Struct, forbid_unknown_fields=True):
    """The contents of `bans.json`."""

    version: Literal[1]
    bans: dict[str, str]


class Bans:
    """A server's ban list, stored at `path` if there is one."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        self.names: dict[str, str] = {}
        self._use(self._read())  # a damaged file stops the server, or it would let them all in

    def _use(self, names: dict[str, str]) -> None:
        self.names, self._prefixes = names, [*filter(None, map(prefix_of, names))]

    def has_address(self, host: str) -> bool:
        ip = ip_of(host.partition("%")[0])
        return ip is not None and any(ip in prefix for prefix in self._prefixes)

    def _read(self) -> dict[str, str]:
        """Also before each change, since a person may have edited the file."""
        if not (self._path and self._path.exists()):
            return self.names
        stored = read_json(self._path, _Stored).bans
        return {banned.strip().lower(): name for banned, name in stored.items()}

    def add(self, banned: str, name: str) -> None:
        if len(names := self._read()) >= MOST_BANS:
            raise Mistake(f"There are {MOST_BANS} bans already. Lift some first.")
        self._store(names | {banned: name})

    def lift(self, lifted: list[str]) -> None:
        self._store({banned: name for banned, name in self._read().items() if banned not in lifted})

    def _store(self, names: dict[str, str]) -> None:
        if self._path:
            try:
                data = msgspec.json.format(msgspec.json.encode(_Stored(1, names)))
                write_atomically(self._path, data + b"\n")
            except OSError as error:
                raise Mistake(f"Nothing changed: {self._path}: {error.strerror}") from None
        self._use(names)
