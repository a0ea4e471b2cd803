"""Everything that is loaded. It is fixed for a run, and every reference in it resolves."""

from collections.abc import Callable, Iterable, Sequence
from random import Random
from typing import Any, Literal, TypeVar

from msgspec import Struct

from torchfall import api
from torchfall.content.assets import Asset
from torchfall.errors import Mistake, unknown

AnyContent = TypeVar("AnyContent", bound=api.Content)

KINDS: dict[str, type[api.Content]] = {
    kind.kind: kind
    for kind in (
        api.HeroClass, api.Enemy, api.Weapon, api.Item, api.Projectile, api.StatusEffect, api.Prop,
        api.Tile, api.RoomGenerator, api.FloorPlan, api.Mode, api.ChatCommand, api.HudWidget,
    )
}  # fmt: skip


class PluginReport(Struct):
    name: str
    status: Literal["loaded", "failed", "disabled"]
    error: str | None = None


class Numbered(dict[str, Any]):
    """One kind of content by id. Columns and the wire use each entry's number instead."""

    def __init__(self, what: str, entries: dict[str, Any]) -> None:
        super().__init__(entries)
        self.what = what
        self.ids = list(entries)
        self.by_number = list(entries.values())
        self._numbers = {name: number for number, name in enumerate(entries)}

    def __missing__(self, name: str) -> Any:
        raise unknown(self.what, name, self)

    def number(self, name: str) -> int:
        """An entry's number, or -1 for the empty id."""
        if name and name not in self:
            raise unknown(self.what, name, self)
        return self._numbers.get(name, -1)


class Registry:
    def __init__(
        self,
        definitions: Iterable[api.Content],
        sprites: dict[str, Asset],
        sounds: dict[str, Asset],
    ) -> None:
        definitions = list(definitions)

        def numbered(what: str, kind: type[api.Content]) -> Numbered:
            return Numbered(what, {each.id: each for each in definitions if isinstance(each, kind)})

        self._by_kind = {name: numbered(_singular(kind), kind) for name, kind in KINDS.items()} | {
            "things": numbered("enemy, prop, weapon or item", api.Thing),
            "sprites": Numbered("sprite", sprites),
            "sounds": Numbered("sound", sounds),
        }
        names = {name for each in sprites.values() if each.sheet for name in each.sheet.animations}
        self.animations = ["", *sorted(names)]
        self.plugins: list[PluginReport] = []
        self.setups: list[Callable[[api.Game], object]] = []
        self.packages: dict[str, str] = {}
        """The plugin that each top-level module belongs to."""

    def __getitem__(self, kind: str) -> Numbered:
        return self._by_kind[kind]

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
            raise Mistake(f"there is no {_singular(kind)} to play: no loaded plugin offers one")
        if not typed:
            return max(options, key=lambda option: option.weight)
        named = [
            o for o in options if typed.lower() in (o.id.lower(), o.id.partition(":")[2].lower())
        ]
        if len(named) == 1:
            return named[0]
        choices = ", ".join(option.id for option in named or options)
        problem = "ambiguous" if named else "unknown"
        raise Mistake(f"{problem} {_singular(kind)} {typed!r}: choose from {choices}")

    def source_of(self, function: object) -> str:
        """The plugin that a function comes from."""
        package = str(getattr(function, "__module__", "")).partition(".")[0]
        return self.packages.get(package, package)


def _singular(kind: type[api.Content]) -> str:
    irregular = {"classes": "class", "enemies": "enemy"}
    return irregular.get(kind.kind) or kind.kind.removesuffix("s").replace("_", " ")


def choose(options: Sequence[AnyContent], random: Random) -> AnyContent | None:
    """One of the definitions, by weight."""
    weights = [option.weight for option in options]
    return random.choices(options, weights)[0] if any(weights) else None
