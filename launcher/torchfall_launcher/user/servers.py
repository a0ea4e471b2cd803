"""The servers that the user has joined, in `servers.json`: favourites, and their certificates."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from torchfall.errors import Mistake
from torchfall.folders import data_folder
from torchfall.net.invites import Invite, read_invite
from torchfall.shared_files import locked, read_or_set_aside, write_json

log = logging.getLogger(__name__)

MOST_SERVERS = 200


class KnownServer(Struct, kw_only=True):
    address: str
    """As it was typed, or an invite."""
    name: str = ""
    certificate: Annotated[str, Meta(pattern=r"^([0-9a-f]{64})?\Z")] = ""
    favourite: bool = False

    @property
    def invite(self) -> Invite | None:
        try:
            return read_invite(self.address)
        except Mistake:
            return None

    def is_at(self, invite: Invite) -> bool:
        """An invite's server is known by its certificate, wherever it has moved."""
        if (own := self.invite) and own.certificate and invite.certificate:
            return own.certificate == invite.certificate
        return str(own).lower() == str(invite).lower()


class _Stored(Struct):
    version: Literal[1]
    servers: list[KnownServer]
    """The last joined first."""


def _path() -> Path:
    return data_folder() / "servers.json"


def known_servers() -> list[KnownServer]:
    """A damaged file is set aside. One that cannot be read just now raises `Mistake`."""
    stored, trouble = read_or_set_aside(_path(), _Stored)
    if trouble:
        log.warning("%s", trouble)
    return stored.servers if stored else []


def certificate_at(invite: Invite) -> bytes:
    """The one that was there at the last visit, if there was one."""
    found = (each.certificate for each in known_servers() if each.is_at(invite))
    return bytes.fromhex(next(found, ""))


def _change(invite: Invite, name: str, change: Callable[[KnownServer], bool]) -> None:
    """`change` says whether the server moves to the top. Of too many, no favourite is dropped."""
    with locked(_path()):
        servers = known_servers()
        if not (server := next((each for each in servers if each.is_at(invite)), None)):
            servers.append(server := KnownServer(address=""))
        server.address, server.name = str(invite), name or server.name
        if change(server):
            servers.sort(key=lambda each: each is not server)
        kept = [each for n, each in enumerate(servers) if n < MOST_SERVERS or each.favourite]
        write_json(_path(), _Stored(1, kept))


def note_visit(invite: Invite, name: str, certificate: bytes) -> None:
    def visit(server: KnownServer) -> bool:
        server.certificate = certificate.hex()
        return True

    _change(invite, name, visit)


def set_favourite(invite: Invite, name: str, *, is_favourite: bool) -> None:
    def mark(server: KnownServer) -> bool:
        server.favourite = is_favourite
        return False

    _change(invite, name, mark)
