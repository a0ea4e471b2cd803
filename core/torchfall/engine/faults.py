"""Contains the errors of scripts: the call ends, the fault is named, and the game goes on."""

import logging
from collections import Counter, deque
from collections.abc import Callable
from pathlib import Path
from typing import Any

from msgspec import Struct

from torchfall.content.registry import Registry
from torchfall.errors import ModLimitExceeded, ModStopped, ScriptError, described, last_line_in
from torchfall.text import shortened

log = logging.getLogger(__name__)
MOST_OF_A_SOURCE, MOST_NEWS = 50, 16


class Fault(Struct, frozen=True):
    """An error in a mod's or a plugin's code: whose, at which line, and what."""

    source: str
    where: str
    message: str

    @classmethod
    def of(cls, error: ScriptError) -> "Fault":
        return cls(error.source, shortened(error.where), shortened(error.message))

    def __str__(self) -> str:
        return f"{self.source}{', ' * bool(self.where)}{self.where}: {self.message}"


class Faults:
    """Calls scripts' functions, and records their errors as the run's faults.

    One that repeats at a line is told again only at 10, 100, ... times.
    """

    def __init__(self, registry: Registry) -> None:
        self.registry = registry
        self.news: deque[str] = deque(maxlen=MOST_NEWS)
        """What admins have yet to be told."""
        self.level = logging.ERROR
        self.floods: dict[str, str] = {}
        """The mods that are to be stopped, and why."""
        self._by_source: dict[str, dict[str, Fault]] = {}
        self._counts: Counter[tuple[str, str]] = Counter()

    @property
    def all(self) -> list[Fault]:
        return [fault for faults in self._by_source.values() for fault in faults.values()]

    def forget(self, source: str) -> None:
        for where in self._by_source.pop(source, ()):
            del self._counts[source, where]

    def call(self, function: Callable[..., Any], *arguments: object, failed: Any = None) -> Any:
        """What a script's function returns, or `failed` if it raises."""
        try:
            return function(*arguments)
        except (Exception, SystemExit) as error:
            self.report(function, error)
            return failed

    def report(self, function: object, error: BaseException) -> None:
        if isinstance(error, ModLimitExceeded):
            self.floods.setdefault(error.author, str(error))
        elif not isinstance(error, ModStopped):
            self.add(self._named(function, error))

    def add(self, fault: Fault) -> None:
        known, place = self._by_source.setdefault(fault.source, {}), (fault.source, fault.where)
        if fault.where in known or len(known) < MOST_OF_A_SOURCE:
            known.setdefault(fault.where, fault)
            self._counts[place] += 1
            if (count := self._counts[place]) == 10 ** (len(str(count)) - 1):
                self.news.append(f"{fault}" + f" ({count} times)" * (count > 1))
                log.log(self.level, "%s", self.news[-1])

    def _named(self, function: object, error: BaseException) -> Fault:
        if isinstance(error, ScriptError):
            return Fault.of(error)
        if origin := getattr(function, "origin", None):
            return Fault.of(ScriptError(origin[0], origin[1], described(error)))
        if self.registry.debug:
            raise error
        if found := last_line_in(error, self.registry.packages):
            source, where = self.registry.packages[found[0]], found[1]
        else:
            source, where = self.registry.source_of(function), _origin(function)
        return Fault.of(ScriptError(source, where, described(error)))


def _origin(function: object) -> str:
    if code := getattr(function, "__code__", None):
        return f"{Path(code.co_filename).name}:{code.co_firstlineno}"
    return getattr(function, "__name__", "?")
