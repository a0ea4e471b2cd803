"""The hooks that a plugin may implement. Its entry-point group is `torchfall`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import pluggy
from msgspec import Meta, Struct

from torchfall.api import definitions as kinds
from torchfall.api.fields import about
from torchfall.api.game import Game

API_VERSION = 1

hookimpl = pluggy.HookimplMarker("torchfall")
_hookspec = pluggy.HookspecMarker("torchfall")


class Manifest(Struct, frozen=True, kw_only=True):
    """What a plugin says of itself."""

    namespace: Annotated[
        str, Meta(pattern=r"^[\w-]*\Z", description="For its ids. Empty is its entry-point name.")
    ] = ""
    api: Annotated[int, about("The API version that it was written for.", 1, 1000)] = API_VERSION
    requires: Annotated[tuple[str, ...], about("Plugins that it needs, by name.")] = ()
    assets: Annotated[Path | None, about("A folder that holds `sprites/` and `sounds/`.")] = None


class Change(Struct, frozen=True):
    """New values for some fields of a definition, usually another plugin's.

    `on` adds to its handlers, and `components` replaces only those of the same types.
    """

    kind: Annotated[str, about("Such as `enemies`.")]
    id: Annotated[str, about("The definition to change.")]
    fields: Annotated[dict[str, Any], about("The new values, by field.")]


@_hookspec
def torchfall_manifest() -> Manifest:
    """The plugin's namespace, API version, dependencies and assets."""


@_hookspec
def torchfall_tiles() -> Iterable[kinds.Tile]:
    """Kinds of ground and wall."""


@_hookspec
def torchfall_props() -> Iterable[kinds.Prop]:
    """Furniture, decoration, traps and pickups."""


@_hookspec
def torchfall_projectiles() -> Iterable[kinds.Projectile]:
    """What weapons and enemies shoot."""


@_hookspec
def torchfall_enemies() -> Iterable[kinds.Enemy]:
    """Enemies, and bosses."""


@_hookspec
def torchfall_weapons() -> Iterable[kinds.Weapon]:
    """Melee and ranged weapons."""


@_hookspec
def torchfall_items() -> Iterable[kinds.Item]:
    """Active and passive items."""


@_hookspec
def torchfall_classes() -> Iterable[kinds.HeroClass]:
    """What players play as."""


@_hookspec
def torchfall_status_effects() -> Iterable[kinds.StatusEffect]:
    """Passing states, such as burning."""


@_hookspec
def torchfall_room_generators() -> Iterable[kinds.RoomGenerator]:
    """Ways to furnish a room."""


@_hookspec
def torchfall_floor_plans() -> Iterable[kinds.FloorPlan]:
    """Ways to lay out and dress a floor."""


@_hookspec
def torchfall_modes() -> Iterable[kinds.Mode]:
    """Rules for a run."""


@_hookspec
def torchfall_chat_commands() -> Iterable[kinds.ChatCommand]:
    """Commands that players type in chat."""


@_hookspec
def torchfall_hud_widgets() -> Iterable[kinds.HudWidget]:
    """Lines of text in the HUD."""


@_hookspec
def torchfall_actions() -> Iterable[kinds.Action]:
    """Things that players do with a key."""


@_hookspec
def torchfall_changes() -> Iterable[Change]:
    """Changes to definitions, applied once every plugin has given its own."""


@_hookspec
def torchfall_setup(game: Game) -> None:
    """Called before a run in any mode: the place to set handlers and timers."""
