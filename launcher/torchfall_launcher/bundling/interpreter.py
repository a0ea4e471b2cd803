"""The Python that a bundle holds: conda-forge's build, which runs from any folder.

The game starts `sys.executable -m`, so a freezer would break it. `pythons.json` pins each package
by its digest. A stick cannot hold links, so each library is one file, under the name that others
ask for.
"""

import json
import re
from pathlib import Path, PurePosixPath

from torchfall_launcher.bundling import packages
from torchfall_launcher.bundling.licences import write_conda_licences
from torchfall_launcher.bundling.targets import Target

_STANDARD_LIBRARY = re.compile(r"(lib/python3\.\d+|Lib|DLLs)/")
_UNUSED = re.compile(
    r"(^|/)(test|idlelib|tkinter|turtledemo|ensurepip|venv|lib2to3|pydoc_data|curses|__pycache__"
    r"|config-3[^/]*|instrumented)/"
    r"|/(_tkinter|_curses|readline|nis\.|_crypt|_test|_ctypes_test|xx|_xx)[^/]*\.(so|pyd)$|\.(pdb|ico|orig)$"
)
_WINDOWS_LIBRARY = re.compile(r"(Library/bin/)?(?!vcamp|vccorlib|libzstd)[^/]+\.dll|pythonw?\.exe")
_LIBRARY = re.compile(r"lib/(?P<stem>lib[\w+-]+)(\.so\.\d+(\.0)?|\.\d+\.dylib|\.dylib)")
_SECOND_NAME = re.compile(r"lib/lib(crypto|ssl|ffi)\.dylib")  # all ask for the one with a number
_NEEDED = re.compile(r"lib(z|bz2|lzma|ffi|expat|sqlite3|ssl|crypto|uuid|mpdec|zstd|gcc_s)")


def _place(path: str, target: Target) -> str | None:
    """Where a package's file goes, if the game can use it."""
    if _STANDARD_LIBRARY.match(path):
        return None if _UNUSED.search(path) or "/site-packages/" in path else path
    if target.is_windows:
        return PurePosixPath(path).name if _WINDOWS_LIBRARY.fullmatch(path) else None
    if path == f"bin/python{target.python}":
        return target.executable
    library = None if _SECOND_NAME.fullmatch(path) else _LIBRARY.fullmatch(path)
    return path if library and _NEEDED.fullmatch(library["stem"]) else None


def unpack_python(target: Target, folder: Path, licences: Path) -> list[tuple[str, str, str]]:
    """Gives each package's name, version and licence."""
    platform, held = target.system.conda, []
    lock = packages.pins()[platform]
    for name in lock["pythons"][target.python].split():
        package = platform, name, lock["sha256"][name]
        files, info = packages.conda_files(*package, "pkg"), packages.conda_files(*package, "info")
        placed = {place: data for path, data in files.items() if (place := _place(path, target))}
        for place, data in placed.items():
            (folder / place).parent.mkdir(parents=True, exist_ok=True)
            (folder / place).write_bytes(data)
        about = json.loads(info["info/index.json"])
        if placed:
            write_conda_licences(files | info, licences / about["name"])
            held.append((about["name"], about["version"], about.get("license", "")))
    (folder / target.executable).chmod(0o755)
    return held
