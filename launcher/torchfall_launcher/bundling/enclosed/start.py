"""Installs the wheels beside this file for the user, once, and starts the game.

It runs before anything is installed, so it uses only the standard library. It writes nothing
beside itself, where a stick may be read-only. With `--suits` alone, its status tells the starter
whether this Python is the one that the wheels are for.
"""

import hashlib
import json
import os
import platform
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

HERE = Path(__file__).absolute().parent
CONTENTS = json.loads((HERE / "contents.json").read_text("utf-8"))
WINDOWS = sys.platform == "win32"
# pip runs from its own wheel, since Debian's Python comes without it.
PIP = (
    "import runpy, sys; sys.path.insert(0, sys.argv.pop(1));"
    "runpy.run_module('pip', run_name='__main__', alter_sys=True)"
)


def say(text: str) -> None:
    print(text, file=sys.stderr)


def suits() -> bool:
    # Windows names the processor, and not the one that this Python was built for.
    machine = sysconfig.get_platform()[len("win-") :].upper() if WINDOWS else platform.machine()
    version = ".".join(platform.python_version_tuple()[:2])
    return (
        [version, platform.system(), machine]
        == [CONTENTS["python"], CONTENTS["family"], CONTENTS["machine"]]
        and sys.implementation.name == "cpython"
        and sys.maxsize > 2**32
        and not sysconfig.get_config_var("Py_GIL_DISABLED")
    )


def cache_folder() -> Path:
    """The same folder as the game's."""
    if home := os.environ.get("TORCHFALL_HOME"):
        return Path(home, "cache")
    if WINDOWS:
        local = os.environ.get("LOCALAPPDATA") or Path.home() / "AppData/Local"
        return Path(local, "torchfall", "Cache")
    if platform.system() == "Darwin":
        return Path.home() / "Library/Caches/torchfall"
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "torchfall")


def program(folder: Path, name: str) -> Path:
    return folder / (f"Scripts/{name}.exe" if WINDOWS else f"bin/{name}")


def is_installed(folder: Path) -> bool:
    return (folder / "installed").exists() and program(folder, "python").exists()


def lock(descriptor: int) -> None:
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        sys.exit("Torchfall is being installed in another window. Wait for that one.")


def checked_wheels() -> list[Path]:
    """Goes by the list, since macOS leaves files of its own among the wheels on a stick."""
    wheels = [HERE / "wheels" / name for name in CONTENTS["wheels"]]
    for wheel, digest in zip(wheels, CONTENTS["wheels"].values(), strict=True):
        if not wheel.exists() or hashlib.sha256(wheel.read_bytes()).hexdigest() != digest:
            sys.exit(f"{wheel} is missing or damaged. Copy the whole folder again.")
    return wheels


def install(folder: Path) -> None:
    say(f"Installing Torchfall into {folder}\nThis happens once, and takes a minute or two.")
    wheels = checked_wheels()
    venv.create(folder, clear=True, symlinks=not WINDOWS)
    pip = next(wheel for wheel in wheels if wheel.name.startswith("pip-"))
    options = "--isolated", "install", "--no-index", "--quiet", "--disable-pip-version-check"
    unconfigured = os.environ | {"PIP_CONFIG_FILE": os.devnull}
    python = program(folder, "python")
    if subprocess.call([python, "-I", "-c", PIP, pip, *options, *wheels], env=unconfigured):
        sys.exit("The installation failed; pip says why above. Start again to retry.")
    (folder / "installed").touch()
    say(f"Installed. Without this bundle, start it as {program(folder, 'torchfall')}")


def installed_folder() -> Path:
    """Each set of wheels has its own, since a game from another bundle may be running."""
    fingerprint = hashlib.sha256(json.dumps(CONTENTS).encode()).hexdigest()[:12]
    (parent := cache_folder() / "bundles").mkdir(parents=True, exist_ok=True)
    folder = parent.resolve() / fingerprint  # Windows redirects the folders of its Store's Python
    if not is_installed(folder):
        with folder.with_suffix(".lock").open("ab") as file:
            lock(file.fileno())
            if not is_installed(folder):
                install(folder)
    return folder


def main(arguments: list[str]) -> int:
    if arguments == ["--suits"]:
        return 0 if suits() else 1
    if not suits():
        sys.exit("This bundle is for another Python or system. README.txt says which.")
    try:
        python = str(program(installed_folder(), "python"))
        command = [python, "-P", "-m", "torchfall_launcher", *arguments]
        if not WINDOWS:
            os.execv(python, command)  # so that signals reach the game itself
        return subprocess.call(command)
    except (OSError, ValueError) as error:
        sys.exit(f"Torchfall could not be installed or started: {error}")
    except KeyboardInterrupt:
        return 130


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
