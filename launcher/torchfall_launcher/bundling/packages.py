"""Fetches packages of conda-forge and of Debian, by their digests, and reads their files."""

import hashlib
import io
import json
import os
import ssl
import tarfile
import urllib.request
import zipfile
from pathlib import Path, PurePosixPath
from typing import Any

import truststore

from torchfall.errors import Mistake
from torchfall.folders import cache_folder, write_atomically
from torchfall.zstandard import zstd

LOCK = Path(__file__).with_name("pythons.json")
CONDA_FORGE, DEBIAN = "https://conda.anaconda.org/conda-forge", "http://deb.debian.org/debian"
PATIENCE_SECONDS = 60
AR_HEADER_BYTES = 60


def pins() -> Any:
    """What `lock_pythons` has written."""
    return json.loads(LOCK.read_bytes())


def _fetched(mirror: str, path: str, digest: str) -> bytes:
    """It is then kept."""
    kept = cache_folder() / "pythons" / path
    if kept.is_file() and hashlib.sha256(data := kept.read_bytes()).hexdigest() == digest:
        return data
    url, trust = f"{mirror}/{path}", truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        with urllib.request.urlopen(url, timeout=PATIENCE_SECONDS, context=trust) as answer:
            data = bytes(answer.read())
    except OSError as error:
        raise Mistake(f"cannot fetch {url}: {getattr(error, 'reason', error)}") from None
    if hashlib.sha256(data).hexdigest() != digest:
        raise Mistake(f"{url} is not the file that was expected")
    write_atomically(kept, data, durable=False)
    return data


def _files_in(tar: bytes) -> dict[str, bytes]:
    """A link has the bytes of what it points to."""
    with tarfile.open(fileobj=io.BytesIO(tar)) as archive:
        files = {m.name: f.read() for m in archive if m.isfile() and (f := archive.extractfile(m))}
        links = {
            m.name: str(PurePosixPath(m.name).parent / m.linkname) for m in archive if m.issym()
        }
    for name, target in links.items():
        while target in links:
            target = links[target]
        if target in files:
            files[name] = files[target]
    return files


def conda_files(platform: str, name: str, digest: str, part: str) -> dict[str, bytes]:
    """Those of a `.conda` file's `pkg` or `info`."""
    channel = os.environ.get("TORCHFALL_CONDA_CHANNEL", CONDA_FORGE)
    with zipfile.ZipFile(io.BytesIO(_fetched(channel, f"{platform}/{name}", digest))) as outer:
        packed = outer.read(next(each for each in outer.namelist() if each.startswith(f"{part}-")))
    return _files_in(zstd.decompress(packed))


def debian_files(path: str, digest: str) -> dict[str, bytes]:
    """A `.deb` is an `ar` archive, whose last member has them."""
    package = _fetched(os.environ.get("TORCHFALL_DEBIAN_MIRROR", DEBIAN), path, digest)
    return _files_in(package[package.index(b"data.tar") + AR_HEADER_BYTES :])
