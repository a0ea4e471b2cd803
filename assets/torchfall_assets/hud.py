"""The built-in HUD, from the top down. A mode can hide a widget, and a mod can change one."""

import math

from torchfall.api import HudWidget, Player, RechargingShield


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
)
