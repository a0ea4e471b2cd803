"""The built-in HUD, from the top down. A mode can hide a widget, and a mod can change one."""

import math

from torchfall.api import HudWidget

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
        "energy",
        place="vitals",
        icon="ui_energy",
        colour="#3595dc",
        mechanic="energy",
        bar=lambda player: player.energy / getattr(player.definition, "energy", 1),
    ),
    HudWidget(
        "coins",
        place="vitals",
        icon="ui_coin",
        colour="#ffc73d",
        text=lambda player: str(player.coins),
    ),
)
