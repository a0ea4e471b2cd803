"""The built-in HUD. A mode can hide a widget, and a mod can change one."""

import math

from torchfall.api import HudWidget, Player, RechargingShield
from torchfall_assets import menus


def _shield_left(player: Player) -> float | None:
    shield = player.get(RechargingShield)
    return 1 - shield.soaked / shield.strength if shield else None


WIDGETS = (
    HudWidget(
        "health",
        place="vitals",
        icon="ui_heart",
        colour="#cc2f42",
        bar=lambda player: player.health / max(1, player.max_health),
        text=lambda player: f"{math.ceil(player.health)}/{math.ceil(player.max_health)}",
    ),
    HudWidget(
        "shield",
        place="vitals",
        icon="ui_shield",
        colour="#b4bdd0",
        mechanic="shield",
        bar=_shield_left,
    ),
    HudWidget(
        "energy",
        place="vitals",
        icon="ui_energy",
        colour="#3595dc",
        mechanic="energy",
        bar=lambda player: player.energy / player.stat("max_energy"),
    ),
    HudWidget(
        "coins",
        place="vitals",
        icon="ui_coin",
        colour="#ffc73d",
        text=lambda player: str(player.coins),
    ),
    HudWidget("party", part="party", place="top_left", order=100),
    HudWidget("map", part="map", place="top_right", order=-100),
    HudWidget("objective", part="objective", place="top_right", order=100),
    HudWidget("slots", part="slots", place="bottom_left", order=-100),
    HudWidget("bosses", part="bosses", place="bottom", x=12, order=-100),
    *(
        HudWidget(name, part=name, place="usual")
        for name in (
            "names",
            "prices",
            "prompt_key",
            "relics",
            "hints",
            "reactions",
            "log",
            "banner",
        )
    ),
    *menus.WIDGETS,
)
