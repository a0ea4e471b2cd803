"""Contains the errors of plugins: the script stops, the fault is named, and the game goes on."""

import logging
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from msgspec import Struct

from torchfall.content.registry import Registry
from torchfall.errors import Mistake

log = logging.getLogger(__name__)
_CORE = str(Path(__file__).parent.parent)


class Fault(Struct):
    source: str
    where: str
    message: str


class Faults:
    """The faults of a run. One that repeats at the same line is kept and logged once."""

    def __init__(self, registry: Registry) -> None:
        self._registry = registry
        self._by_place: dict[tuple[str, str], Fault] = {}

    @property
    def all(self) -> list[Fault]:
        return list(self._by_place.values())

    def call(self, function: Callable[..., Any], *arguments: object, failed: Any = None) -> Any:
        """What a plugin's function returns, or `failed` if it raises."""
        try:
            return function(*arguments)
        except Exception as error:
            self.report(function, error)
            return failed

    def report(self, function: object, error: Exception) -> None:
        frames = traceback.extract_tb(error.__traceback__)
        outside = [frame for frame in frames if not frame.filename.startswith(_CORE)]
        if outside:
            where = f"{Path(outside[-1].filename).name}:{outside[-1].lineno}"
        else:
            where = getattr(function, "__name__", "?")
        message = str(error) if isinstance(error, Mistake) else f"{type(error).__name__}: {error}"
        source = self._registry.source_of(function)
        if (source, where) not in self._by_place:
            self._by_place[source, where] = Fault(source, where, message)
            log.error("%s, %s: %s", source, where, message)
