"""The HUD of a level set that has no mode of a mod's around it, and the command `/level`."""

import math
from collections.abc import Callable

from torchfall.api import ChatCommand, Game, HudWidget, Player, tr
from torchfall_levels.progress import Progress, open_level, progress
from torchfall_levels.sets import is_plain


def _widget(id: str, text: Callable[[Game, Progress], str]) -> HudWidget:
    def shown(player: Player) -> str:
        return text(player.game, progress(player.game)) if is_plain(player.game) else ""

    return HudWidget(id, text=shown)


def _clock(game: Game, now: Progress) -> str:
    if now.deadline is None:
        return ""
    minutes, seconds = divmod(max(0, math.ceil(now.deadline - game.time)), 60)
    return tr("Time {time}", time=f"{minutes}:{seconds:02}")


def _go_to_level(player: Player, text: str) -> str:
    levels = progress(player.game).levels
    if text.strip() not in map(str, range(1, levels + 1)):
        return (
            tr("Give a level from 1 to {levels}.", levels=levels)
            if levels
            else tr("This mode has no level set.")
        )
    open_level(player.game, int(text))
    return ""


WIDGETS = (
    _widget(
        "level", lambda game, now: tr("Level {level}/{levels}", level=now.level, levels=now.levels)
    ),
    _widget(
        "wave",
        lambda game, now: (
            tr("Wave {wave}/{waves}", wave=now.wave, waves=now.waves) * bool(now.waves)
        ),
    ),
    _widget(
        "lives",
        lambda game, now: tr("Lives {lives}", lives=now.lives) * any(r.paths for r in game.rooms),
    ),
    _widget("time", _clock),
)
LEVEL = ChatCommand("level", run=_go_to_level, admin=True, description="Opens level N of a set.")
