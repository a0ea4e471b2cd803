"""The crawl: its floors and rooms, its fights, its loot and its rules."""

from pathlib import Path

from torchfall.api import (
    Action,
    ChatCommand,
    Component,
    Enemy,
    Event,
    FloorPlan,
    HudWidget,
    Keyword,
    Manifest,
    Mode,
    Projectile,
    Prop,
    RoomGenerator,
    RunCondition,
    StatusEffect,
    Tile,
    Unlock,
    hookimpl,
    tr,
)
from torchfall_dungeon import (
    aim_things,
    aims,
    anvils,
    arenas,
    conditions,
    crawl,
    encounters,
    events,
    exits,
    fights,
    furniture,
    graves,
    halls,
    hazards,
    keywords,
    lair,
    loot,
    offers,
    pace,
    props,
    scenery,
    seals,
    secrets,
    shrines,
    signs,
    themes,
    traps,
    wisps,
)
from torchfall_dungeon.exits import FloorCleared
from torchfall_dungeon.fights import RoomCleared, Wave
from torchfall_dungeon.happenings import EventChosen, PlayerRevived, SecretFound, ShrineUsed
from torchfall_dungeon.loot import Stand
from torchfall_dungeon.offers import Offer

__all__ = [
    "EventChosen",
    "FloorCleared",
    "Offer",
    "PlayerRevived",
    "RoomCleared",
    "SecretFound",
    "ShrineUsed",
    "Stand",
    "Wave",
]


@hookimpl
def torchfall_manifest() -> Manifest:
    return Manifest(
        namespace="base", requires=("assets",), assets=Path(__file__).with_name("assets")
    )


@hookimpl
def torchfall_keywords() -> list[Keyword]:
    return [*keywords.KEYWORDS]


@hookimpl
def torchfall_modes() -> list[Mode]:
    return [crawl.CRAWL]


@hookimpl
def torchfall_floor_plans() -> list[FloorPlan]:
    return [*themes.PLANS]


@hookimpl
def torchfall_tiles() -> list[Tile]:
    return [*themes.TILES]


@hookimpl
def torchfall_room_generators() -> list[RoomGenerator]:
    return [*arenas.GENERATORS, *halls.GENERATORS, *events.GENERATORS]


@hookimpl
def torchfall_props() -> list[Prop]:
    return [
        *furniture.PROPS, *scenery.PROPS, *traps.PROPS,
        *props.PROPS, *hazards.PROPS, *loot.PROPS, *fights.PROPS, *exits.PROPS, *shrines.PROPS,
        encounters.CROWN, secrets.CRACK, offers.OFFER, anvils.ANVIL, signs.DOOR_SIGN, wisps.WISP,
        *aim_things.PROPS, *events.PROPS, *graves.PROPS, *lair.PROPS, *seals.PROPS,
        *conditions.PROPS,
    ]  # fmt: skip


@hookimpl
def torchfall_projectiles() -> list[Projectile]:
    return [hazards.VENT_FIRE]


@hookimpl
def torchfall_status_effects() -> list[StatusEffect]:
    return [hazards.SOAKED, traps.CHOKED, shrines.CURSED, pace.RECKLESS, *conditions.STATUS_EFFECTS]


@hookimpl
def torchfall_conditions() -> list[RunCondition]:
    return [*conditions.CONDITIONS]


@hookimpl
def torchfall_unlocks() -> list[Unlock]:
    return [conditions.SNUFFER]


@hookimpl
def torchfall_hud_widgets() -> list[HudWidget]:
    floor = HudWidget("floor", text=lambda player: crawl.floor_label(player.game), mode="crawl")
    return [floor, *aims.WIDGETS, graves.WIDGET, wisps.WIDGET]


@hookimpl
def torchfall_enemies() -> list[Enemy]:
    return [aim_things.THIEF]


@hookimpl
def torchfall_actions() -> list[Action]:
    return [wisps.FLARE]


@hookimpl
def torchfall_components() -> list[type[Component]]:
    return [Stand]


@hookimpl
def torchfall_events() -> list[type[Event]]:
    return [
        RoomCleared,
        FloorCleared,
        EventChosen,
        SecretFound,
        PlayerRevived,
        ShrineUsed,
        Wave,
        Offer,
    ]


@hookimpl
def torchfall_chat_commands() -> list[ChatCommand]:
    return [
        ChatCommand(
            "seed",
            description="Shows the seed, with which this dungeon can be played again.",
            run=lambda player, _: tr("The seed of this run is {seed}.", seed=player.game.seed),
        )
    ]
