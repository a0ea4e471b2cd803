"""A log for people to read: one line an event, in a file that is rotated."""

import logging
import sys
from logging.handlers import RotatingFileHandler
from pathlib import Path

from torchfall.errors import Mistake
from torchfall.folders import data_folder

LOG_BYTES, OLD_LOGS = 2 << 20, 5


def launcher_log() -> Path:
    return data_folder() / "launcher.log"


def keep_log(path: Path, *, echo: bool = False) -> None:
    """With `echo`, standard error gets the same lines. Without, it gets only warnings."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        file = RotatingFileHandler(path, maxBytes=LOG_BYTES, backupCount=OLD_LOGS, encoding="utf-8")
    except OSError as error:
        raise Mistake(f"{path}: {error.strerror}") from None
    terminal = logging.StreamHandler(sys.stderr)
    terminal.setLevel(logging.INFO if echo else logging.WARNING)
    logging.basicConfig(
        format="%(asctime)s %(levelname)-7s %(message)s",
        datefmt="%Y-%m-%d %H:%M:%S",
        handlers=(file, terminal),
        force=True,
    )
    logging.getLogger("torchfall").setLevel(logging.INFO)
    sys.excepthook = lambda *error: logging.critical("Torchfall has crashed", exc_info=error)
