"""Everything that is loaded. Every reference in it resolves, and it never changes.

When mods change, a new registry follows the old one, and every id keeps its number.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any, Literal, TypeVar

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from torchfall import api
from torchfall.content.assets import Asset
from torchfall.content.pack import Pack
from torchfall.errors import Mistake, unknown
from torchfall.text import snake_case

AnyContent = TypeVar("AnyContent", bound=api.Content)

KINDS: dict[str, type[api.Content]] = {
    kind.kind: kind
    for kind in (
        api.HeroClass, api.Enemy, api.Weapon, api.Item, api.Projectile, api.StatusEffect, api.Prop,
        api.Tile, api.RoomGenerator, api.FloorPlan, api.Mode, api.ChatCommand, api.HudWidget,
        api.Action, api.System, api.Unlock, api.Stat, api.Relic, api.Synergy, api.Branch,
        api.Reaction, api.RunCondition, api.Achievement, api.Custom,
    )
}  # fmt: skip


class PluginReport(Struct):
    """Whether one plugin has loaded, and if not, why."""

    name: str
    status: Literal["loaded", "failed", "disabled"]
    error: str | None = None


class Numbered(dict[str, Any]):
    """One kind of content by id. Columns and the wire use each entry's number instead.

    An entry of `before` that is gone is retired: it is no longer found by its id, but what is
    left of it in a run can still be named by its number.
    """

    def __init__(self, what: str, entries: dict[str, Any], before: Numbered | None) -> None:
        super().__init__(entries)
        self.what = what
        ever = (
            dict(zip(before.ids, before.by_number, strict=True)) if before is not None else {}
        ) | entries
        self.ids: list[str] = list(ever)
        self.by_number: list[Any] = list(ever.values())
        self._numbers = {name: number for number, name in enumerate(ever)}

    def __missing__(self, name: str) -> Any:
        raise unknown(self.what, name, self)

    def number(self, name: str) -> int:
        """An entry's number, or -1 for the empty id."""
        if name and name not in self._numbers:
            raise unknown(self.what, name, self)
        return self._numbers.get(name, -1)


class Registry:
    """All loaded definitions, sprites and sounds, by kind and id."""

    def __init__(
        self,
        definitions: Iterable[api.Content],
        sprites: dict[str, Asset],
        sounds: dict[str, Asset],
        before: Registry | None = None,
        translations: dict[str, Asset] | None = None,
    ) -> None:
        definitions = list(definitions)

        def of(kind: type[api.Content]) -> dict[str, Any]:
            return {each.id: each for each in definitions if isinstance(each, kind)}

        listed = {name: (singular(kind), of(kind)) for name, kind in KINDS.items()} | {
            "things": ("enemy, prop, weapon, item or relic", of(api.Thing)),
            "sprites": ("sprite", sprites),
            "sounds": ("sound", sounds),
            "translations": ("translation", translations or {}),
        }
        self._by_kind = {
            name: Numbered(what, entries, before[name] if before else None)
            for name, (what, entries) in listed.items()
        }
        names = {name for each in sprites.values() if each.sheet for name in each.sheet.animations}
        known: list[str] = before.animations if before else [""]
        self.animations: list[str] = [*known, *sorted(names.difference(known))]
        self.edition: int = before.edition + 1 if before else 0
        self.plugins: list[PluginReport] = before.plugins if before else []
        self.packs: list[Pack] = before.packs if before else []
        """What the plugins that loaded have brought."""
        self.conflicts: list[tuple[str, str]] = []
        """Who changed a field that another had changed, and a sentence that says so."""
        self.left_out: dict[str, list[str]] = {}
        """By plugin or mod, a warning for each unknown id that its maps do without."""
        self.debug: bool = before.debug if before else False
        """Whether plugins' exceptions go through, instead of being contained."""
        self.components: dict[str, type[api.Component]] = {}
        self.events: dict[str, type[api.Event]] = {}
        """As with components, those that Lua can name."""
        self.setups: list[Callable[[api.Game], object]] = []
        self.packages: dict[str, str] = {}
        """The plugin that each top-level module belongs to."""

    def __getitem__(self, kind: str) -> Numbered:
        return self._by_kind[kind]

    def lookup(self, kind: str, id: str) -> api.Content | None:
        found: api.Content | None = self[kind].get(id)
        return found

    @functools.cached_property
    def component_kinds(self) -> dict[str, type[api.Component]]:
        """By name: those that are declared, and those that only a system or a definition uses."""
        used = [type(part) for thing in self["things"].values() for part in thing.components]
        used += [system.component for system in self["systems"].values()]
        return {snake_case(kind.__name__): kind for kind in used} | self.components

    @functools.cached_property
    def tile_layers(self) -> NDArray[np.uint16]:
        """By a tile's number, the layers that it blocks as."""
        return np.array([tile.layer for tile in self["tiles"].by_number], np.uint16)

    @functools.cached_property
    def animation_numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.animations)}

    @property
    def largest_kind(self) -> int:
        return max(len(numbered.ids) for numbered in self._by_kind.values())

    def all(self, kind: type[AnyContent]) -> list[AnyContent]:
        """Every definition of a kind, or of a family of kinds such as `Gear`."""
        return [
            each
            for each in self[getattr(kind, "kind", "things")].values()
            if isinstance(each, kind)
        ]

    def find(self, kind: type[AnyContent], typed: str | None) -> AnyContent:
        """What a person means by an id, whose namespace they may leave out; or else the default."""
        options = self.all(kind)
        if not options:
            raise Mistake(f"there is no {singular(kind)} to play: no loaded plugin offers one")
        if not typed:
            return max(options, key=lambda option: option.weight)
        named = [
            o for o in options if typed.lower() in (o.id.lower(), o.id.partition(":")[2].lower())
        ]
        if len(named) == 1:
            return named[0]
        choices = ", ".join(option.id for option in named or options)
        problem = "ambiguous" if named else "unknown"
        raise Mistake(f"{problem} {singular(kind)} {typed!r}: choose from {choices}")

    def source_of(self, function: object) -> str:
        """The plugin that a function comes from."""
        package = str(getattr(function, "__module__", "")).partition(".")[0]
        return self.packages.get(package, package)

    def offered(self, kind: type[AnyContent], mode: api.Mode) -> list[AnyContent]:
        """The commands, widgets, actions or systems that a mode has."""
        return [each for each in self.all(kind) if getattr(each, "mode", "") in ("", mode.id)]


def singular(kind: type[api.Content]) -> str:
    irregular = {"classes": "class", "enemies": "enemy", "custom": "definition"}
    irregular |= {"synergies": "synergy", "branches": "branch"}
    return irregular.get(kind.kind) or kind.kind.removesuffix("s").replace("_", " ")


def choose(options: Sequence[AnyContent], random: Random) -> AnyContent | None:
    """One of the definitions, by weight."""
    weights = [option.weight for option in options]
    return random.choices(options, weights)[0] if any(weights) else None
