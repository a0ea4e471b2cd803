"""What one server holds for as long as it runs: its port, and its folder of data.

The folder has `certificate.pem`, `bans.json`, `server.log`, and while the server runs
`console.json`, with which whoever may read it can give commands.
"""

import contextlib
import errno
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout
from msgspec import Struct

from torchfall.errors import Mistake
from torchfall.folders import data_folder, write_atomically
from torchfall.net.addresses import LOOPBACK, Address, is_everywhere, listening_address
from torchfall.net.certificate import digest_of, make_certificate
from torchfall.net.endpoints import Listener
from torchfall.net.identity import Identity
from torchfall.server.bans import Bans
from torchfall.server.config import Config

LOCK_SECONDS = 0.5  # `torchfall admin` holds the lock for a moment, to see whether it is free


class ConsoleAccess(Struct):
    """The contents of `console.json`: how `torchfall admin` connects, and its key."""

    address: Address
    certificate: bytes
    secret: bytes


def servers_folder() -> Path:
    return data_folder() / "servers"


def folder_of(config: Config, port: int) -> Path:
    host = config.bind.replace(":", "_")  # Windows allows no colon
    name = str(port) if is_everywhere(config.bind) else f"{host}-{port}"
    return Path(config.data_folder) if config.data_folder else servers_folder() / name


def console_access(folder: Path) -> ConsoleAccess | None:
    """None unless a server is running there."""
    try:
        data = (folder / "console.json").read_bytes()
        with FileLock(folder / "lock", timeout=0):
            return None
    except FileNotFoundError:
        return None
    except Timeout:
        return msgspec.json.decode(data, type=ConsoleAccess)
    except OSError as error:
        raise Mistake(f"{folder}: {error.strerror}. Run this as the server's user.") from None


def _listen(config: Config) -> Listener:
    host, port = listening_address(config.bind), config.port
    try:
        return Listener((host, port))
    except OSError as error:
        reasons = {
            errno.EADDRINUSE: f"Port {port} is in use. Close the other game, or choose another.",
            errno.EADDRNOTAVAIL: f"{host} is not an address of this computer.",
        }
        reason = reasons.get(error.errno or 0, f"Port {port} cannot be used: {error.strerror}.")
        raise Mistake(reason) from None


class ServerFolder:
    """A server's socket, certificate and bans. Unless `lasting`, none is stored on disk."""

    def __init__(self, config: Config, *, lasting: bool = True) -> None:
        self.path: Path | None = None
        self.console = Identity()
        with contextlib.ExitStack() as held:
            self.listener = _listen(config)
            held.callback(self.listener.close)
            if lasting:
                self.path = folder_of(config, self.listener.address[1])
                self._lock_folder(self.path, held)
            else:
                self._certify(make_certificate())
            self.bans = Bans(self.path / "bans.json" if self.path else None)
            self._held = held.pop_all()

    def _certify(self, pem: bytes) -> None:
        self.pem, self.certificate = pem, digest_of(pem)
        self.listener.certify(pem)

    def _lock_folder(self, folder: Path, held: contextlib.ExitStack) -> None:
        pem, console = folder / "certificate.pem", folder / "console.json"
        host, port = self.listener.address
        try:
            folder.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(folder / "lock", LOCK_SECONDS, thread_local=False))
            if not pem.exists():
                write_atomically(pem, make_certificate())
            self._certify(pem.read_bytes())
            address = LOOPBACK if is_everywhere(host) else host, port
            access = ConsoleAccess(address, self.certificate, self.console.secret)
            write_atomically(console, msgspec.json.encode(access), durable=False)
            held.callback(console.unlink, missing_ok=True)
        except Timeout:
            raise Mistake(f"Another server uses {folder}. Give each its own data_folder.") from None
        except OSError as error:
            raise Mistake(f"{error.filename or folder}: {error.strerror}") from None
        except ValueError:
            raise Mistake(f"{pem} is damaged. Delete it, and a new one is made.") from None

    def keep_alive(self) -> None:
        """While a mod holds up a tick, clients still hear from the server, and so stay."""
        self.listener.receive()
        self.listener.flush()

    def close(self) -> None:
        self._held.close()
