"""What plugins and mods keep from run to run: a JSON file for each namespace.

Several servers may share the files. Each sees what the others write, and writes only its changes.
"""

import base64
import json
import logging
import math
import re
import time
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from torchfall import lasting_data
from torchfall.errors import Mistake
from torchfall.folders import write_output
from torchfall.shared_files import Retry, file_stamp, locked, read_or_set_aside
from torchfall.text_files import read_json

log = logging.getLogger(__name__)

MOST_BYTES, DEEPEST = 128 << 10, 32
MOST_PLAYERS_KEPT = 256
SAVE_SECONDS = 1.0
LOCK_SECONDS = 0.005  # it is saved between two ticks
FORGOTTEN = "null"
Texts = dict[str, str | bytes]
"""By name: a value as JSON, or where JSON cannot hold it, as `lasting_data.packed` gives it."""


class _Stored(Struct):
    version: Literal[1, 2]
    values: dict[str, Any]
    packed: dict[str, bytes] = {}


def _fits_json(value: Any, seen: set[int], depth: int = 0) -> bool:
    if not isinstance(value, dict | list | tuple):
        return not isinstance(value, bytes)
    if depth == DEEPEST or id(value) in seen:
        return False
    if not isinstance(value, tuple):
        seen.add(id(value))
    is_named = not isinstance(value, dict) or all(isinstance(key, str) for key in value)
    parts = value.values() if isinstance(value, dict) else value
    return is_named and all(_fits_json(part, seen, depth + 1) for part in parts)


def _encoded(value: Any) -> str | bytes:
    flattening = lasting_data.Flattening()
    flattening.place_of([value])
    tables = flattening.tables()
    parts = (part for t in tables for part in (t.values() if isinstance(t, dict) else t))
    if flattening.strays or any(isinstance(p, float) and not math.isfinite(p) for p in parts):
        raise Mistake("only booleans, finite numbers, text and plain tables can be remembered")
    return json.dumps(value) if _fits_json(value, set()) else lasting_data.packed(tables)


def _texts(stored: _Stored | None) -> Texts:
    values, packed = (stored.values, stored.packed) if stored else ({}, {})
    return {**{name: json.dumps(value) for name, value in values.items()}, **packed}


def _file(texts: Texts) -> bytes:
    values = {k: json.loads(t) for k, t in texts.items() if isinstance(t, str) and t != FORGOTTEN}
    packed = {k: base64.b64encode(t).decode() for k, t in texts.items() if isinstance(t, bytes)}
    return json.dumps({"version": 2, "values": values, "packed": packed}).encode()


class RememberedValues:
    """The remembered values of one server. With no folder, they are lost when it ends."""

    def __init__(self, folder: Path | None = None, within: str = "remembered") -> None:
        self._folder, self._saved_at, self._retry = folder and folder / within, 0.0, Retry()
        self._players: dict[str, RememberedValues] = {}
        self._read: dict[str, tuple[object, Texts]] = {}
        """By namespace: the stamp of its file, and what that had."""
        self._unsaved: dict[str, Texts] = {}

    def _path(self, namespace: str) -> Path | None:
        return self._folder and self._folder / f"by-{namespace}.json"

    def of_player(self, key: str) -> "RememberedValues":
        """One who has no profile's key, as a bot, has no files."""
        if key not in self._players:
            if len(self._players) >= MOST_PLAYERS_KEPT:
                self._players = {k: each for k, each in self._players.items() if each._unsaved}
            folder = self._folder if key.isalnum() else None
            self._players[key] = RememberedValues(folder, f"players/{key}")
        return self._players[key]

    def _stored(self, namespace: str) -> Texts:
        known, texts = self._read.get(namespace, (None, {}))
        if (path := self._path(namespace)) and (stamp := file_stamp(path)) != known:
            try:
                texts = _texts(read_json(path, _Stored) if stamp else None)
            except Mistake as mistake:
                log.warning("%s", mistake)
            self._read[namespace] = stamp, texts
        return texts

    def _of(self, name: str) -> tuple[str, str, Texts]:
        if not (parts := re.fullmatch(r"([\w-]{1,64}):(.{1,400})", name)):
            raise Mistake(f"a name to remember is `namespace:name`, and not {name[:80]!r}")
        namespace, key = parts.groups()
        return namespace, key, self._stored(namespace) | self._unsaved.get(namespace, {})

    def recall(self, name: str) -> Any:
        _, key, texts = self._of(name)
        text = texts.get(key, FORGOTTEN)
        return json.loads(text) if isinstance(text, str) else lasting_data.unpacked(text)[0][0]

    def remember(self, name: str, value: Any) -> None:
        namespace, key, texts = self._of(name)
        if (text := _encoded(value)) == texts.get(key, FORGOTTEN):
            return
        if value is not None and len(_file(texts | {key: text})) > MOST_BYTES:
            raise Mistake(f"{namespace} may remember at most {MOST_BYTES >> 10} kB")
        self._unsaved.setdefault(namespace, {})[key] = text

    def save_if_due(self) -> None:
        """At most once a second, also after a failure."""
        if self._unsaved and time.perf_counter() > self._saved_at + SAVE_SECONDS:
            self._save()
        now = time.perf_counter()
        for each in self._players.values():  # one in a tick, since a crowd's files would be a hitch
            if each._unsaved and now > each._saved_at + SAVE_SECONDS:
                each._save()
                break

    def close(self) -> None:
        for each in self._players.values():
            each.close()
        self._retry.insist(self._save)

    def _save(self) -> None:
        self._saved_at, failures = time.perf_counter(), []
        for namespace in list(self._unsaved):
            try:
                if path := self._path(namespace):
                    self._write(path, namespace)
            except Mistake as mistake:
                failures.append(mistake)
        if failures and not self._retry.is_failing:
            log.warning("Not saved yet, and tried again each second: %s", failures[0])
        (self._retry.note_failure if failures else self._retry.note_success)()

    def _write(self, path: Path, namespace: str) -> None:
        with locked(path, LOCK_SECONDS):
            stored, trouble = read_or_set_aside(path, _Stored)
            if trouble:
                log.warning("%s", trouble)
            texts = self._read.get(namespace, (None, {}))[1] if trouble else _texts(stored)
            write_output(path, _file(texts | self._unsaved[namespace]))
        del self._unsaved[namespace]
        self._read.pop(namespace, None)
