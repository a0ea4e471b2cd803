"""The achievements that a run has earned, with what each has given."""

from torchfall.protocol.catalog import AchievementInfo
from torchfall.render.sprite_cache import SpriteCache
from torchfall.text import plain
from torchfall.translatable import tr
from torchfall_launcher.app import App
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, LEFT, RIGHT, Rect
from torchfall_launcher.ui.dialogs import foot
from torchfall_launcher.user.achievements import reward_of

STEP, ROWS = 34, 6


class EarnedDialog:
    """Lies over the summary."""

    def __init__(self, app: App, sprites: SpriteCache, earned: list[AchievementInfo]) -> None:
        self._app, self._sprites, self._earned, self._page = app, sprites, earned, 0

    def frame(self) -> bool:
        ui, canvas, count = self._app.ui, self._app.canvas, len(self._earned)
        area = ui.dialog(tr("Achievements"), 600, 88 + STEP * min(count, ROWS))
        for row, each in enumerate(self._earned[self._page * ROWS :][:ROWS]):
            place = Rect(area.x, area.y + row * STEP, area.width, STEP - 2)
            canvas.panel(place, "ui_button")
            canvas.icon_within(self._sprites.sprite(each.icon), place.x + 17, place.centre[1], 28)
            line = Rect(place.x + 34, place.y + 5, place.width - 42, 11)
            canvas.label(plain(each.name), line, theme.GOLD, LEFT)
            canvas.label(plain(reward_of(each, self._sprites.catalog)), line, theme.GREEN, RIGHT)
            canvas.label(plain(each.description), line._replace(y=line.bottom), theme.PALE, LEFT)
        is_done = ui.button(tr("OK"), foot(area, CENTRE)) or ui.back
        self._page = ui.pager("page", foot(area, LEFT), self._page, count, ROWS, of=area)
        return not is_done
