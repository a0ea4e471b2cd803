"""A log for people to read: one line an event, in a file that is rotated."""

import datetime
import functools
import io
import json
import logging
import os
import sys
from logging.handlers import RotatingFileHandler
from pathlib import Path

from torchfall.errors import Mistake
from torchfall.folders import data_folder
from torchfall.text import escaped

LOG_BYTES, OLD_LOGS = 2 << 20, 5


class PlainFormatter(logging.Formatter):
    """Shows control characters as escapes, so that no text can style a terminal or fake a line."""

    def formatMessage(self, record: logging.LogRecord) -> str:
        return escaped(super().formatMessage(record))

    def format(self, record: logging.LogRecord) -> str:
        return "\n".join(map(escaped, super().format(record).split("\n")))  # with any traceback


class JsonFormatter(logging.Formatter):
    """One object a line, in ASCII: `time`, `level`, `logger`, `message`, and any `traceback`."""

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.datetime.fromtimestamp(record.created, datetime.UTC)
        fields = {
            "time": time.isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
        }
        fields |= {"logger": record.name, "message": record.getMessage()}
        if record.exc_info:
            fields["traceback"] = self.formatException(record.exc_info)
        return json.dumps(fields)


class _PrivateFile(RotatingFileHandler):
    """Only its owner may read it, since it has chat and players' addresses."""

    def _open(self) -> io.TextIOWrapper:
        private = functools.partial(os.open, mode=0o600)
        return open(self.baseFilename, "a", encoding="utf-8", opener=private)


def launcher_log() -> Path:
    return data_folder() / "launcher.log"


def _formatter(*, as_json: bool) -> logging.Formatter:
    plain = PlainFormatter("%(asctime)s %(levelname)-7s %(message)s", "%Y-%m-%d %H:%M:%S")
    return JsonFormatter() if as_json else plain


def log_to_terminal(*, everything: bool = False, as_json: bool = False) -> None:
    """Warnings alone, and bare, until there is a file or `everything` is asked for."""
    terminal = logging.StreamHandler(sys.stderr)
    terminal.setFormatter(_formatter(as_json=as_json) if everything else PlainFormatter())
    logging.basicConfig(handlers=[terminal], force=everything)
    if everything:
        logging.getLogger("torchfall").setLevel(logging.INFO)


def keep_log(path: Path, *, echo: bool = False, as_json: bool = False) -> None:
    """With `echo`, standard error gets the same lines. Without, it gets only warnings."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        file = _PrivateFile(path, maxBytes=LOG_BYTES, backupCount=OLD_LOGS)
    except OSError as error:
        raise Mistake(f"{path}: {error.strerror}") from None
    terminal = logging.StreamHandler(sys.stderr)
    terminal.setLevel(logging.INFO if echo else logging.WARNING)
    for handler in (file, terminal):
        handler.setFormatter(_formatter(as_json=as_json))
    logging.basicConfig(handlers=(file, terminal), force=True)
    logging.getLogger("torchfall").setLevel(logging.INFO)
    sys.excepthook = lambda *error: logging.critical("Torchfall has crashed", exc_info=error)
