"""Starts the game where there is no terminal, and shows a failure in a dialog that names the log.

The game is another process, so that a crash in a driver is shown too.
"""

import functools
import os
import signal
import subprocess
import sys
import textwrap
import warnings
from pathlib import Path

from torchfall.folders import data_folder
from torchfall.text import plain

MOST_LOG_BYTES, LONGEST_REASON = 1 << 20, 300
ASKED_TO_END = 0, 130, -signal.SIGINT, -signal.SIGTERM


def show_failure(reason: str, advice: str) -> None:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # it says whose binaries it uses
        import sdl2
    text = f"Torchfall has stopped.\n\n{textwrap.fill(plain(reason), 70)}\n\n{advice}"
    data = text.encode(errors="replace")
    sdl2.SDL_ShowSimpleMessageBox(sdl2.SDL_MESSAGEBOX_ERROR, b"Torchfall", data, None)


def run_game(log: Path) -> tuple[int, str]:
    """Its status, and the last line that it wrote."""
    log.parent.mkdir(parents=True, exist_ok=True)
    is_long = log.exists() and log.stat().st_size > MOST_LOG_BYTES
    private = functools.partial(os.open, mode=0o600)
    with open(log, "w+b" if is_long else "a+b", opener=private) as file:
        start = file.tell()
        python = sys.executable, "-P", "-X", "utf8", "-X", "faulthandler"
        command = *python, "-m", "torchfall_launcher", *sys.argv[1:]
        status = subprocess.call(command, stdin=subprocess.DEVNULL, stdout=file, stderr=file)
        file.seek(start)
        lines = file.read().decode(errors="replace").strip().splitlines()
    return status, lines[-1][:LONGEST_REASON] if lines and status in (1, 2) else ""


def main() -> int:
    log = data_folder() / "errors.log"
    try:
        status, reason = run_game(log)
    except OSError as error:
        show_failure(f"{error.strerror}.", f"It could not write its log:\n{log}")
        return 1
    if status not in ASKED_TO_END:
        reason = reason.removeprefix("torchfall: ") or f"It has crashed, with the status {status}."
        show_failure(reason, f"The log has more:\n{log}")
    return status


if __name__ == "__main__":
    sys.exit(main())
