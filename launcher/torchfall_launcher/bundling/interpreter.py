"""The Python that a bundle holds: conda-forge's build, which runs from any folder.

The game starts `sys.executable -m`, so a freezer would break it. `pythons.json` pins each package
by its digest. A stick cannot hold links, so each library is one file, under the name that others
ask for.
"""

import hashlib
import io
import json
import os
import re
import ssl
import tarfile
import urllib.request
import zipfile
from pathlib import Path, PurePosixPath

import truststore

from torchfall.errors import Mistake
from torchfall.folders import cache_folder, write_atomically
from torchfall.zstandard import zstd
from torchfall_launcher.bundling.targets import Target

LOCK = Path(__file__).with_name("pythons.json")
CHANNEL, PATIENCE_SECONDS = "https://conda.anaconda.org/conda-forge", 60
LICENCES_PLATFORM = "linux-64"
_STANDARD_LIBRARY = re.compile(r"(lib/python3\.\d+|Lib|DLLs)/")
_UNUSED = re.compile(
    r"(^|/)(test|idlelib|tkinter|turtledemo|ensurepip|venv|lib2to3|pydoc_data|curses|__pycache__|config-3[^/]*)/"
    r"|/(_tkinter|_curses|readline|nis\.|_crypt|_test|_ctypes_test|xx|_xx)[^/]*\.(so|pyd)$|\.(pdb|ico|orig)$"
)
_WINDOWS_LIBRARY = re.compile(r"(Library/bin/)?(?!vcamp|vccorlib)[^/]+\.dll|pythonw?\.exe")
_LIBRARY = re.compile(r"lib/(?P<stem>lib[\w+-]+)(\.so\.\d+(\.0)?|\.\d+\.dylib|\.dylib)")
_NEEDED = re.compile(
    r"lib(z|bz2|lzma|ffi|expat|sqlite3|ssl|crypto|uuid|mpdec|zstd|gcc_s|stdc\+\+|icu\w+)"
)


def _fetched(platform: str, name: str, digest: str) -> bytes:
    """From the channel that `TORCHFALL_CONDA_CHANNEL` names, if any. It is then kept."""
    kept = cache_folder() / "pythons" / platform / name
    if kept.is_file() and hashlib.sha256(data := kept.read_bytes()).hexdigest() == digest:
        return data
    url = f"{os.environ.get('TORCHFALL_CONDA_CHANNEL', CHANNEL)}/{platform}/{name}"
    trust = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        with urllib.request.urlopen(url, timeout=PATIENCE_SECONDS, context=trust) as answer:
            data = bytes(answer.read())
    except OSError as error:
        raise Mistake(f"cannot fetch {url}: {getattr(error, 'reason', error)}") from None
    if hashlib.sha256(data).hexdigest() != digest:
        raise Mistake(f"{url} is not the file that was expected")
    write_atomically(kept, data, durable=False)
    return data


def _files(package: bytes, part: str) -> dict[str, bytes]:
    """Of a `.conda` file's `pkg` or `info`. A link has the bytes of what it points to."""
    with zipfile.ZipFile(io.BytesIO(package)) as outer:
        packed = outer.read(next(name for name in outer.namelist() if name.startswith(f"{part}-")))
    with tarfile.open(fileobj=io.BytesIO(zstd.decompress(packed))) as archive:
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


def _place(path: str, target: Target) -> str | None:
    """Where a package's file goes, if the game can use it."""
    if _STANDARD_LIBRARY.match(path):
        return None if _UNUSED.search(path) or "/site-packages/" in path else path
    if target.is_windows:
        return PurePosixPath(path).name if _WINDOWS_LIBRARY.fullmatch(path) else None
    if path == f"bin/python{target.python}":
        return target.executable
    library = _LIBRARY.fullmatch(path)
    return path if library and _NEEDED.fullmatch(library["stem"]) else None


def _write_licences(files: dict[str, bytes], folder: Path) -> None:
    for path, text in files.items():
        if "licenses/" in path:
            write_atomically(folder / path.rpartition("/")[2], text, private=False, durable=False)


def unpack_licences(folder: Path) -> None:
    """Those of the libraries inside Panda3D, from conda-forge's packages of the same."""
    for name, digest in json.loads(LOCK.read_bytes())["licences"].items():
        info = _files(_fetched(LICENCES_PLATFORM, name, digest), "info")
        _write_licences(info, folder / json.loads(info["info/index.json"])["name"])


def unpack_python(target: Target, folder: Path, licences: Path) -> list[tuple[str, str, str]]:
    """Gives each package's name, version and licence."""
    platform, held = target.system.conda, []
    lock = json.loads(LOCK.read_bytes())[platform]
    for name in lock["pythons"][target.python].split():
        package = _fetched(platform, name, lock["sha256"][name])
        files, info = _files(package, "pkg"), _files(package, "info")
        placed = {place: data for path, data in files.items() if (place := _place(path, target))}
        for place, data in placed.items():
            (folder / place).parent.mkdir(parents=True, exist_ok=True)
            (folder / place).write_bytes(data)
        about = json.loads(info["info/index.json"])
        if placed:
            _write_licences(files | info, licences / about["name"])
            held.append((about["name"], about["version"], about.get("license", "")))
    (folder / target.executable).chmod(0o755)
    return held
