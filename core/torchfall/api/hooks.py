"""The hooks that a plugin may implement. Its entry-point group is `torchfall`.

Each but the manifest and the settings may take one more parameter, `settings`.
"""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import click
import pluggy
from msgspec import Meta, Struct

from torchfall.api import builds, progress
from torchfall.api import definitions as kinds
from torchfall.api.components import Component
from torchfall.api.documents import FileFormat
from torchfall.api.events import Event
from torchfall.api.fields import LARGEST, about, refers_to
from torchfall.api.game import Game
from torchfall.api.stats import Stat
from torchfall.api.texts import for_players

API_VERSION = 1

Settings = Mapping[str, Any]
"""The values of a plugin's own settings, by name."""

hookimpl = pluggy.HookimplMarker("torchfall")
_hookspec = pluggy.HookspecMarker("torchfall")


class Manifest(Struct, frozen=True, kw_only=True):
    """What a plugin says of itself."""

    namespace: Annotated[
        str, Meta(pattern=r"^[\w-]*\Z", description="For its ids. Empty is its entry-point name.")
    ] = ""
    api: Annotated[int, about("The API version that it was written for.", 1, 1000)] = API_VERSION
    requires: Annotated[tuple[str, ...], about("Plugins that it needs, by name.")] = ()
    assets: Annotated[Path | None, about("A folder laid out as a mod is, but for Lua.")] = None


class PluginSetting(Struct, frozen=True):
    """Something of a plugin's that the host can edit. Its default decides its type."""

    name: Annotated[str, about("Up to 40 letters, digits and `_`.")]
    default: Annotated[
        bool | int | float | str, about("True or False, a number, or text. 1 is whole; 1.0 is not.")
    ]
    description: Annotated[str, about("A line for the host."), for_players] = ""
    min: Annotated[float, about("The least that a number may be.")] = -LARGEST
    max: Annotated[float, about("The most that a number may be.")] = LARGEST
    choices: Annotated[tuple[str, ...], about("All that a text may be.")] = ()


class Keyword(Struct, frozen=True):
    """A word that a plugin's code looks for. `mod check` and the catalogue then know of it."""

    family: Annotated[Literal["tag", "damage_type", "room_type"], about("What sort of word it is.")]
    word: Annotated[str, about("As definitions write it.")]
    description: Annotated[str, about("A sentence on what it means.")] = ""
    needed_by: Annotated[
        str, refers_to("modes", "For a room type: a mode in which every floor must have one.")
    ] = ""


@_hookspec
def torchfall_manifest() -> Manifest:
    """The plugin's namespace, API version, dependencies and assets."""


@_hookspec
def torchfall_settings() -> Iterable[PluginSetting]:
    """What the host can edit.

    Any hook but this and the manifest may take `settings` as its last parameter, and gets the
    values by name.
    """


@_hookspec
def torchfall_keywords() -> Iterable[Keyword]:
    """The tags, damage types and room types that the plugin's code looks for."""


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
    """Lines of text and bars in the HUD."""


@_hookspec
def torchfall_actions() -> Iterable[kinds.Action]:
    """Things that players do with a key."""


@_hookspec
def torchfall_systems() -> Iterable[kinds.System]:
    """What components do as time passes."""


@_hookspec
def torchfall_unlocks() -> Iterable[kinds.Unlock]:
    """What profiles can buy with the embers that they earn in runs."""


@_hookspec
def torchfall_stats() -> Iterable[Stat]:
    """Numbers of your own for gear, relics and status effects to change."""


@_hookspec
def torchfall_relics() -> Iterable[builds.Relic]:
    """What players collect for the run, in no slot."""


@_hookspec
def torchfall_synergies() -> Iterable[builds.Synergy]:
    """What relics and gear do together."""


@_hookspec
def torchfall_branches() -> Iterable[builds.Branch]:
    """What an anvil can work into a weapon."""


@_hookspec
def torchfall_conditions() -> Iterable[progress.RunCondition]:
    """Ways in which a party may make a run harder."""


@_hookspec
def torchfall_achievements() -> Iterable[progress.Achievement]:
    """What profiles can earn."""


@_hookspec
def torchfall_reactions() -> Iterable[builds.Reaction]:
    """What two status effects make on one enemy."""


@_hookspec
def torchfall_custom() -> Iterable[kinds.Custom]:
    """Definitions of kinds of your own, which are subclasses of `Custom`."""


@_hookspec
def torchfall_components() -> Iterable[type[Component]]:
    """Component classes that Lua and TOML may use, by their names in snake case."""


@_hookspec
def torchfall_events() -> Iterable[type[Event]]:
    """Event classes that Lua may hear and emit, by their names in snake case."""


@_hookspec
def torchfall_lua_functions() -> Iterable[Callable[..., Any]]:
    """Functions that mods call as `game.plugin("NAME").function(...)`.

    Lua's arguments are checked against the annotations. A first parameter called `game` gets the
    run. Mods are not trusted, so offer nothing that reaches files or the network.
    """


@_hookspec
def torchfall_file_formats() -> Iterable[FileFormat]:
    """Formats in which mods may bring levels, or any other definitions."""


@_hookspec
def torchfall_commands() -> Iterable[click.Command]:
    """Commands of `torchfall`. With `click.pass_obj`, one gets a `CommandContext`."""


@_hookspec
def torchfall_changes() -> Iterable[kinds.Change]:
    """Changes to definitions, applied once every plugin has given its own."""


@_hookspec
def torchfall_derived(find: Callable[[type, str], Any]) -> Iterable[kinds.Content | kinds.Change]:
    """Definitions and changes that reuse parts of other plugins' definitions.

    `find(Enemy, "base:bat")` gives one as it is before this hook's changes, so its functions can be
    passed on or wrapped. An enemy with no behaviour is given one that chases.
    """


@_hookspec
def torchfall_setup(game: Game) -> None:
    """Called before a run in any mode: the place to set handlers and timers."""
