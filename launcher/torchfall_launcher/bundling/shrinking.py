"""Makes the files that a bundle keeps smaller. Each function is given the folder of its Python."""

import platform
import shutil
import struct
import subprocess
import zipfile
from collections.abc import Iterable
from pathlib import Path

from torchfall_launcher.bundling.targets import Target
from torchfall_launcher.bundling.writing import every_file

WITH_SYMBOLS = (
    "lib/*.so.*",
    "lib/*/lib-dynload/*.so",
    "lib/*/site-packages/PIL/_imaging.*.so",
    *(
        f"lib/*/site-packages/{name}/**/*.so"
        for name in (
            "numba", "cryptography", "aiohttp", "multidict", "propcache", "frozenlist", "msgpack",
            "qh3", "watchfiles",
        )
    ),
)  # fmt: skip
"""`strip` is known to spoil the files in `.libs` folders."""
LLVM = "lib/*/site-packages/llvmlite/binding/*.so"
UNWINDING = ".eh_frame", ".eh_frame_hdr", ".gcc_except_table"
"""Sections for exceptions, of which LLVM throws none."""
UNIVERSAL = b"\xca\xfe\xba\xbe"
SLICE = struct.Struct(">5I")  # processor, its variant, offset, size and alignment
PROCESSORS = {"x86_64": 0x1000007, "arm64": 0x100000C}
KEPT_WHOLE = "libCg.dylib"  # its licence allows no change
PACKAGES_ZIP = "packages.zip"
ZIPPED = (
    "anyio", "async_upnp_client", "attr", "click", "filelock", "idna", "markdown_it", "packaging",
    "pip", "prometheus_client", "pygments", "rich", "sdl2", "tomlkit", "uniseg", "zeroconf",
)  # fmt: skip
"""The larger of the packages that can run from a zip."""


def strip_symbols(python: Path, target: Target) -> None:
    """Of Linux's files, if this computer has a `strip` for that processor."""
    machine = target.system.machine
    is_native = (platform.system(), platform.machine()) == ("Linux", machine)
    strip = shutil.which("strip" if is_native else f"{machine}-linux-gnu-strip")
    if not (strip and target.system.family == "Linux"):
        return
    files = [path for pattern in WITH_SYMBOLS for path in python.glob(pattern)]
    subprocess.run([strip, "--strip-unneeded", python / target.executable, *files], check=True)
    for llvm in python.glob(LLVM):
        removals = (f"--remove-section={name}" for name in UNWINDING)
        subprocess.run([strip, "--strip-unneeded", *removals, llvm], check=True)


def keep_one_processor(python: Path, target: Target) -> None:
    """A universal file of macOS has a slice for each processor, which is signed by itself."""
    if target.system.family != "Darwin":
        return
    for path in every_file(python):
        if not (data := path.read_bytes()).startswith(UNIVERSAL):
            continue
        table = data[8 : 8 + SLICE.size * int.from_bytes(data[4:8])]
        spans = {kind: (at, at + size) for kind, _, at, size, _ in SLICE.iter_unpack(table)}
        if not (span := spans.get(PROCESSORS[target.system.machine])):
            path.unlink()
        elif path.name != KEPT_WHOLE:
            path.write_bytes(data[slice(*span)])


def _move_into_zip(archive: Path, folder: Path, entries: Iterable[Path]) -> None:
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as packed:
        for entry in sorted(entries):
            for path in every_file(entry) if entry.is_dir() else [entry]:
                packed.write(path, path.relative_to(folder))
            shutil.rmtree(entry) if entry.is_dir() else entry.unlink()


def zip_modules(python: Path, target: Target) -> None:
    """Once they are compiled, since Python keeps nothing that it compiles from a zip.

    It looks for its standard library's zip by itself. A `.pth` file names the other.
    """
    site = python / target.site
    standard = site.parent
    _move_into_zip(site / PACKAGES_ZIP, site, (p for p in site.iterdir() if p.name in ZIPPED))
    (site / "packages.pth").write_text(PACKAGES_ZIP + "\n", "ascii")
    modules = (p for p in standard.iterdir() if p.name not in (site.name, "lib-dynload"))
    _move_into_zip(
        standard.with_name(f"python{target.python.replace('.', '')}.zip"), standard, modules
    )
