"""What plugins and mods keep from run to run: a JSON file for each namespace."""

import json
import logging
import re
import time
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

from torchfall.errors import Mistake
from torchfall.folders import write_output
from torchfall.written import read_json

log = logging.getLogger(__name__)

MOST_BYTES, DEEPEST = 128 << 10, 32
SAVE_SECONDS = 1.0


class _Stored(Struct):
    version: Literal[1]
    values: dict[str, Any]


def _fits(value: Any, depth: int = 0) -> bool:
    if isinstance(value, dict):
        return all(isinstance(key, str) for key in value) and _fits([*value.values()], depth)
    if isinstance(value, list | tuple):
        return depth < DEEPEST and all(_fits(part, depth + 1) for part in value)
    return value is None or (isinstance(value, str | int | float) and value * 0 in (0, ""))


class Memory:
    """With no folder, it lasts only as long as it does itself."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder, self._saved_at = folder, 0.0
        self._texts: dict[str, dict[str, str]] = {}
        self._unsaved: dict[str, dict[str, str]] = {}
        """By namespace and name, as JSON. Only these are written over what the file has by then."""

    def _path(self, namespace: str) -> Path | None:
        return self._folder and self._folder / "remembered" / f"by-{namespace}.json"

    def _read(self, namespace: str) -> dict[str, str]:
        path = self._path(namespace)
        values = read_json(path, _Stored).values if path and path.exists() else {}
        return {name: json.dumps(value) for name, value in values.items()}

    def _of(self, name: str) -> tuple[str, str, dict[str, str]]:
        if not (parts := re.fullmatch(r"([\w-]{1,64}):(.{1,400})", name)):
            raise Mistake(f"a name to remember is `namespace:name`, and not {name[:80]!r}")
        if (namespace := parts[1]) not in self._texts:
            self._texts[namespace] = {}
            try:
                self._texts[namespace] = self._read(namespace)
            except Mistake as mistake:
                log.warning("%s. It is left as it is, and nothing is added to it.", mistake)
        return namespace, parts[2], self._texts[namespace]

    def recall(self, name: str) -> Any:
        _, key, texts = self._of(name)
        return json.loads(texts.get(key, "null"))

    def remember(self, name: str, value: Any) -> None:
        namespace, key, texts = self._of(name)
        if not _fits(value):
            raise Mistake("only booleans, numbers, text, lists, and tables by name can be kept")
        text = json.dumps(value)
        if len(json.dumps(texts | {key: text})) > MOST_BYTES:
            raise Mistake(f"{namespace} may remember at most {MOST_BYTES >> 10} kB")
        if text != texts.get(key, "null"):
            texts[key] = self._unsaved.setdefault(namespace, {})[key] = text
        if value is None:
            texts.pop(key, None)

    def save(self, *, now: bool = False) -> None:
        """Unless `now`, at most once a second. A file that cannot be read is never written."""
        if not self._unsaved or not (now or time.perf_counter() > self._saved_at + SAVE_SECONDS):
            return
        unsaved, self._unsaved, self._saved_at = self._unsaved, {}, time.perf_counter()
        for namespace, changed in unsaved.items():
            try:
                if path := self._path(namespace):
                    texts = self._read(namespace) | changed
                    values = {
                        key: json.loads(text) for key, text in texts.items() if text != "null"
                    }
                    write_output(path, json.dumps({"version": 1, "values": values}).encode())
            except Mistake as mistake:
                log.warning("Not saved: %s", mistake)
