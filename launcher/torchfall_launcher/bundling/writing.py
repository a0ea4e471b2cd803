"""Writes a bundle's folder. It appears whole or not at all, and never in the place of anything."""

import contextlib
import hashlib
import json
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from torchfall import VERSION
from torchfall.errors import Mistake
from torchfall_launcher.bundling.targets import Target

ENCLOSED = Path(__file__).with_name("enclosed")
STARTERS = {"Windows": "Torchfall.bat", "Darwin": "Torchfall.command", "Linux": "Torchfall.sh"}
HOW_TO_START = {
    "Windows": "Double-click Torchfall.bat.",
    "Darwin": "Double-click Torchfall.command. If macOS refuses, open Terminal, type sh and\n"
    "a space, drag the file into the window, and press Return.",
    "Linux": "Open a terminal in this folder, and type: sh Torchfall.sh\n"
    'Where the file manager offers "Run in Terminal" for that file, that does too.',
}


@contextlib.contextmanager
def new_folder(place: Path) -> Iterator[Path]:
    """Gives a folder to fill, which takes its place if all goes well."""
    if os.path.lexists(place):
        raise Mistake(f"{place} exists already; remove it, or choose another folder with --in")
    try:
        with tempfile.TemporaryDirectory(prefix=".unfinished-", dir=place.parent) as beside:
            (folder := Path(beside, "bundle")).mkdir()
            yield folder
            folder.rename(place)
    except OSError as error:
        raise Mistake(f"cannot make {place}: {error.strerror or error}") from None


def pack(folder: Path, wheels: list[Path], target: Target) -> None:
    (folder / "wheels").mkdir()
    digests = {}
    for wheel in sorted(wheels, key=lambda path: path.name):
        shutil.copyfile(wheel, folder / "wheels" / wheel.name)
        digests[wheel.name] = hashlib.sha256(wheel.read_bytes()).hexdigest()
    system = target.system
    contents = {
        "python": target.python,
        "family": system.family,
        "machine": system.machine,
        "wheels": digests,
    }
    (folder / "contents.json").write_text(json.dumps(contents, indent=2) + "\n", "utf-8")
    shutil.copyfile(ENCLOSED / "start.py", folder / "start.py")

    starter, windows = STARTERS[system.family], system.family == "Windows"
    blanks = {
        "@VERSION@": VERSION,
        "@SYSTEM@": system.title,
        "@PYTHON@": target.python,
        "@PYTHON_DIGITS@": target.python.replace(".", ""),
        "@STARTER@": starter,
        "@HOW_TO_START@": HOW_TO_START[system.family],
    }
    forms = {starter: "starter.bat" if windows else "starter.sh", "README.txt": "README.txt"}
    for name, form in forms.items():
        text = (ENCLOSED / form).read_text("ascii")
        for blank, value in blanks.items():
            text = text.replace(blank, value)
        (folder / name).write_text(text, "ascii", newline="\r\n" if windows else "\n")
    with contextlib.suppress(OSError):  # FAT has no such permission
        (folder / starter).chmod(0o755)
