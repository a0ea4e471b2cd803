"""The notice of an achievement that has been earned, at the right edge. They come one by one."""

from torchfall.protocol.catalog import AchievementInfo
from torchfall.render.sprite_cache import SpriteCache
from torchfall.text import plain
from torchfall.translatable import tr
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import LEFT, Canvas, Rect
from torchfall_launcher.user.achievements import rewards_of

SECONDS, SLIDE_SECONDS = 4.0, 0.25
WIDTH, HEIGHT, ABOVE_THE_FOOT = 230, 36, 112  # the last clears a prompt's card


class AchievementNotice:
    """The one that is being shown, and since when."""

    def __init__(self) -> None:
        self._shown: tuple[float, AchievementInfo] | None = None

    def draw(self, canvas: Canvas, sprites: SpriteCache, waiting: list[AchievementInfo]) -> bool:
        """Takes the next from `waiting` when it is time. True if one has only now appeared."""
        is_over = self._shown is None or canvas.now > self._shown[0] + SECONDS
        if is_over:
            self._shown = (canvas.now, waiting.pop(0)) if waiting else None
        if self._shown is None:
            return False
        since, achievement = canvas.now - self._shown[0], self._shown[1]
        out = min(1, since / SLIDE_SECONDS, (SECONDS - since) / SLIDE_SECONDS)
        left, top = canvas.width - round((WIDTH + 6) * out), canvas.height - ABOVE_THE_FOOT - HEIGHT
        canvas.panel(Rect(left, top, WIDTH, HEIGHT))
        canvas.icon_within(sprites.sprite(achievement.icon), left + 19, top + HEIGHT / 2, 28)
        line = Rect(left + 34, top + 7, WIDTH - 42, 11)
        canvas.label(plain(achievement.name), line, theme.GOLD, LEFT)
        reward = next(iter(rewards_of(achievement, sprites.catalog)), tr("Achievement earned"))
        canvas.label(plain(reward), line._replace(y=line.bottom + 1), theme.PALE, LEFT)
        return is_over
