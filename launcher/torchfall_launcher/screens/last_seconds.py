"""The seconds before a player fell, played over and over in the summary of a lost run."""

import logging
from pathlib import Path

from torchfall.api.space import TICKS_PER_SECOND
from torchfall.errors import Mistake
from torchfall.render.sprite_cache import SpriteCache
from torchfall_launcher.app import App
from torchfall_launcher.screens.replay_picture import ReplayPicture
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import Rect

log = logging.getLogger(__name__)

BEFORE, AFTER, SLOW_FROM = 4.0, 0.8, 1.0  # seconds from the death
SLOW, ZOOM = 0.4, 2.2


class LastSeconds:
    """A small picture of a replay, which slows down for the last blow."""

    def __init__(self, app: App, picture: ReplayPicture, name: str) -> None:
        self._app, self._picture, replay = app, picture, picture.replay
        deaths = [m.tick for m in replay.marks if m.kind == "death" and m.name == name]
        self._death = ([replay.last_tick, *deaths][-1] - replay.first_tick) / TICKS_PER_SECOND
        self._is_broken, picture.zoom = False, ZOOM
        picture.seek(self._death - BEFORE)

    @classmethod
    def of(cls, app: App, path: Path, name: str, art: SpriteCache) -> "LastSeconds | None":
        """None if the replay could not be written."""
        try:
            return cls(app, ReplayPicture(app, path, art), name)
        except Mistake as mistake:
            log.warning("%s", mistake)
            return None

    def draw(self, area: Rect, seconds: float) -> None:
        app, picture = self._app, self._picture
        app.canvas.fill(area.inset(-1), theme.SLATE)
        try:
            if picture.seconds >= min(self._death + AFTER, picture.length):
                picture.seek(self._death - BEFORE)
            picture.play(seconds * (SLOW if picture.seconds > self._death - SLOW_FROM else 1))
        except Mistake:
            self._is_broken = True
        picture.draw(app.canvas.to_window(area), fill=True)
        is_covered = any(each.dialogs for each in app.sofa.seats)
        picture.scene.stage.show(not (is_covered or self._is_broken), over_the_interface=True)

    def close(self) -> None:
        self._picture.close()
