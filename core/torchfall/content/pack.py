"""`Pack`: the definitions, assets and hooks of one plugin or mod, before they are assembled."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import click

from torchfall import api
from torchfall.api import components, events
from torchfall.content.assets import Asset, passed_over, read_sounds, read_sprites
from torchfall.content.reports import Setting
from torchfall.errors import Mistake
from torchfall.text import snake_case

Keys = tuple[str | int, ...]


def _declared(module: object, parent: type, *but: type) -> dict[str, Any]:
    """The components or events that a module of the API declares, by their names in Lua."""
    found = (c for c in vars(module).values() if isinstance(c, type) and issubclass(c, parent))
    return {snake_case(each.__name__): each for each in found if each not in (parent, *but)}


class Reference(NamedTuple):
    """An id that a definition names, to be resolved once all packs are read."""

    kind: str
    id: str
    where: str
    """The definition and the field."""
    line: str = ""
    """In a mod, the file and line."""
    may_be_unknown: bool = False
    """Its definition then does without, and that is only a warning."""
    keys: Keys = ()
    """They lead from the definition to the id."""


@dataclass(eq=False)
class Pack:
    """All that one plugin or mod brings. A `line` is where a mod says something."""

    name: str
    namespace: str
    requires: Sequence[str] = ()
    package: str = ""
    definitions: list[tuple[api.Content, str]] = field(default_factory=list)
    references: list[Reference] = field(default_factory=list)
    changes: list[tuple[api.Change, str]] = field(default_factory=list)
    setups: list[Callable[[api.Game], object]] = field(default_factory=list)
    derive: Callable[..., list[Any]] | None = None
    """A plugin's hook for what it builds on the definitions of others."""
    field_line: Callable[[str, Keys], str] = lambda line, keys: line
    """From the line of a definition to that of one of its fields."""
    sprites: dict[str, Asset] = field(default_factory=dict)
    sounds: dict[str, Asset] = field(default_factory=dict)
    files: Mapping[str, bytes] = field(default_factory=dict)
    components: dict[str, type[api.Component]] = field(default_factory=dict)
    events: dict[str, type[api.Event]] = field(default_factory=dict)
    lua_functions: dict[str, Callable[..., Any]] = field(default_factory=dict)
    formats: list[api.FileFormat] = field(default_factory=list)
    settings: list[Setting] = field(default_factory=list)
    keywords: list[api.Keyword] = field(default_factory=list)
    commands: list[click.Command] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def add_assets(self, files: Mapping[str, bytes]) -> None:
        self.warnings += passed_over(files)
        for assets, read in ((self.sprites, read_sprites), (self.sounds, read_sounds)):
            for name, each in read(files, self.warnings).items():
                if assets.setdefault(f"{self.namespace}:{name}", each) is not each:
                    raise Mistake(f"two of its sprites or sounds are called {name}")


def core_pack() -> Pack:
    """The components and events of the API itself."""
    own_events = _declared(events, api.Event, api.Filter)
    return Pack("", "", components=_declared(components, api.Component), events=own_events)
