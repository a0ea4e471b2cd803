"""Reads the files of an index, from a folder or over HTTP, within limits of size and time.

Nothing outside the index's folder or host is ever read, and with an interface, traffic leaves
only from that address.
"""

import contextlib
import hashlib
import http.client
import ipaddress
import socket
import ssl
import threading
import time
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import SplitResult, quote, urljoin, urlsplit

import truststore

from torchfall import VERSION
from torchfall.errors import Mistake
from torchfall.net.addresses import confinement
from torchfall.sharing.index_format import (
    INDEX_FILE,
    MOST_INDEX_BYTES,
    Index,
    Picture,
    Release,
    parse_index,
)
from torchfall.sharing.places import is_url
from torchfall.text import shortened
from torchfall.translatable import tr

CHUNK_BYTES, MOST_REDIRECTS = 64 << 10, 5
PATIENCE_SECONDS, SLOWEST_BYTES_A_SECOND = 20.0, 4 << 10
_REDIRECTS = 301, 302, 303, 307, 308
_HEADERS = {"User-Agent": f"Torchfall/{VERSION}", "Cache-Control": "no-cache"}

Progress = Callable[[int], object]
"""Told of each further number of bytes. It may raise, to stop the download."""


def _is_this_computer(host: str) -> bool:
    with contextlib.suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def _connection(url: SplitResult, interface: str) -> http.client.HTTPConnection:
    host, source = url.hostname or "", (interface, 0) if interface else None
    if _is_this_computer(interface) and not _is_this_computer(host):  # so it is not even looked up
        raise Mistake(tr("it is out of reach while the interface is set to {ip}", ip=interface))
    if url.scheme == "http":
        return http.client.HTTPConnection(host, url.port or 80, PATIENCE_SECONDS, source)
    trust = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    return http.client.HTTPSConnection(
        host, url.port or 443, timeout=PATIENCE_SECONDS, source_address=source, context=trust
    )


def _redirected(url: SplitResult, location: str) -> SplitResult:
    """On the same server, or from its HTTP to its HTTPS."""
    new = urlsplit(urljoin(url.geturl(), location))
    is_same = (new.scheme, new.port) == (url.scheme, url.port)
    is_secured = (new.scheme, new.port or 443) == ("https", 443)
    if new.hostname != url.hostname or not (is_same or is_secured):
        elsewhere = shortened(new.geturl(), 100)
        raise Mistake(tr("it leads to another server, {url}", url=elsewhere))
    return new


@contextlib.contextmanager
def _deadline(link: socket.socket, received: Callable[[], int]) -> Iterator[None]:
    """Cuts off a server that sends just enough for no single read to time out."""
    start, done, late = time.perf_counter(), threading.Event(), threading.Event()

    def watch() -> None:
        while not done.wait(PATIENCE_SECONDS / 20):
            allowed = PATIENCE_SECONDS + received() / SLOWEST_BYTES_A_SECOND
            if time.perf_counter() > start + allowed:
                late.set()
                with contextlib.suppress(OSError):
                    socket.socket.shutdown(link, socket.SHUT_RDWR)
                return

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        done.set()
        if late.is_set():
            raise TimeoutError


def _download(url: SplitResult, interface: str, data: bytearray) -> Generator[int, None, None]:
    for _ in range(MOST_REDIRECTS + 1):
        with contextlib.closing(_connection(url, interface)) as connection:
            connection.connect()
            with _deadline(connection.sock, data.__len__):
                target = url._replace(scheme="", netloc="", fragment="").geturl()
                connection.request("GET", target or "/", headers=_HEADERS)
                with connection.getresponse() as answer:
                    if answer.status in _REDIRECTS:
                        url = _redirected(url, answer.getheader("Location", ""))
                        continue
                    if answer.status == http.HTTPStatus.NOT_FOUND:
                        raise FileNotFoundError
                    if answer.status != http.HTTPStatus.OK:
                        raise Mistake(tr("the server answers with {code}", code=answer.status))
                    while chunk := answer.read1(CHUNK_BYTES):
                        data += chunk
                        yield len(chunk)
                    if answer.length:
                        raise http.client.IncompleteRead(b"")
                    return
    raise Mistake(tr("it is redirected too often"))


def _copy(folder: Path, file: str, data: bytearray) -> Generator[int, None, None]:
    path = (folder / file).resolve(strict=True)
    if not (path.is_relative_to(folder.resolve()) and path.is_file()):
        raise Mistake(tr("it is a link out of the index, or no ordinary file"))
    with path.open("rb") as opened:
        while chunk := opened.read(CHUNK_BYTES):
            data += chunk
            yield len(chunk)


def _reason(error: Exception) -> str:
    match error:
        case Mistake():
            return str(error)
        case FileNotFoundError() | NotADirectoryError():
            return tr("there is no such file")
        case socket.gaierror():
            return tr("no computer of that name was found")
        case ConnectionRefusedError():
            return tr("no server answers there")
        case TimeoutError():
            return tr("the server is too slow")
        case ssl.SSLCertVerificationError():
            return tr("the server's certificate is not trusted")
        case http.client.IncompleteRead() | ConnectionError():
            return tr("the download was cut off")
        case OSError(strerror=str(said)):
            return shortened(said, 100)
    return tr("the answer is not that of a web server")


@dataclass(frozen=True)
class Fetcher:
    """Fetches from indexes. `interface` is the user's setting, which the environment overrides."""

    interface: str = ""

    def _read(self, place: str, file: str, most: int, progress: Progress | None) -> bytes:
        data, where = bytearray(), _where(place, file)
        if is_url(place):
            steps = _download(urlsplit(where), confinement(self.interface), data)
        else:
            steps = _copy(Path(place), file, data)
        try:
            for count in steps:
                if len(data) > most:
                    raise Mistake(tr("it is larger than {size} bytes", size=most))
                if progress:
                    progress(count)
        except (Mistake, OSError, ValueError, RuntimeError, http.client.HTTPException) as error:
            message = tr("{file} cannot be fetched: {reason}", file=where, reason=_reason(error))
            raise Mistake(message) from None
        finally:
            with contextlib.suppress(TimeoutError):
                steps.close()
        return bytes(data)

    def index(self, place: str) -> Index:
        data = self._read(place, INDEX_FILE, MOST_INDEX_BYTES, None)
        return parse_index(_where(place, INDEX_FILE), data)

    def file(self, place: str, of: Release | Picture, progress: Progress | None = None) -> bytes:
        """Exactly the bytes whose digest the index gives."""
        data = self._read(place, of.file, of.size, progress)
        if hashlib.sha256(data).hexdigest() != of.sha256:
            where = _where(place, of.file)
            raise Mistake(tr("{file} is damaged: its SHA-256 is not the index's", file=where))
        return data


def _where(place: str, file: str) -> str:
    return place + quote(file) if is_url(place) else str(Path(place, file))
