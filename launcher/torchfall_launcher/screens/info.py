"""How to play, the controls, and the credits."""

from torchfall import VERSION
from torchfall.translatable import tr
from torchfall_launcher.app import App
from torchfall_launcher.screens.help import draw_controls
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import RIGHT, Rect
from torchfall_launcher.ui.dialogs import foot
from torchfall_launcher.ui.widgets import ROW

TABS = tr("How to play"), tr("Controls"), tr("Credits")
RULES = (
    ("torch", tr("Go down"), tr("On each floor, find the boss, defeat it and take the stairs.")),
    (
        "skeleton",
        tr("Fight"),
        tr("Doors stay shut until the room is clear. Dash through shots."),
    ),
    ("chest", tr("Gear up"), tr("Carry two weapons and two items. Coins go to the whole party.")),
    (
        "grave",
        tr("Help each other"),
        tr("Revive a fallen friend at their grave, before you all fall."),
    ),
    ("knight", tr("Play together"), tr("One of you hosts. The others find that game under Play.")),
)
CREDITS = (
    (f"Torchfall {VERSION}", tr("Its code, art and sound were made for this project.")),
    (
        tr("Fonts"),
        tr(
            "Press Start 2P, Noto Sans and GNU Unifont, by their projects' authors,"
            " under the SIL Open Font License."
        ),
    ),
    (tr("Languages"), tr("All but English are model-translated.")),
    (
        tr("Built with"),
        tr(
            "Python, Panda3D, NumPy, Numba, pluggy, msgspec, msgpack, qh3, cryptography, spake2,"
            " zeroconf, Pillow, Click and Rich, among others."
        ),
    ),
)


class Info:
    """The dialog that explains the game and its controls."""

    def __init__(self, app: App, tab: str = TABS[0]) -> None:
        self._app, self._tab = app, tab

    def frame(self) -> bool:
        app, ui, canvas = self._app, self._app.ui, self._app.canvas
        area = ui.dialog(tr("Info"), 540, 316)
        self._tab = ui.tabs(TABS, self._tab, Rect(area.x, area.y - 4, area.width + 2, ROW))
        x, y, width = area.x, area.y + 34, area.width
        if self._tab == "Controls":
            draw_controls(canvas, app.actions, Rect(x + 20, y, width - 40, 0))
            y += 130
            for line in (
                tr(
                    "With no mouse, attack with {key}: aim assist turns you to the nearest enemy.",
                    key=app.actions.key_label("use"),
                ),
                tr("On a gamepad, the left stick moves and the right one aims."),
                tr("Every control can be changed in Settings."),
            ):
                y = canvas.paragraph(line, x, y, width, theme.DIM) + 3
        for sprite, heading, text in RULES if self._tab == TABS[0] else ():
            canvas.icon(canvas.theme[sprite], x + 16, y + 10)
            canvas.text(heading, x + 42, y, theme.GOLD)
            canvas.paragraph(text, x + 42, y + 13, width - 42)
            y += 39
        for heading, text in CREDITS if self._tab == "Credits" else ():
            canvas.text(heading, x, y, theme.GOLD)
            y = canvas.paragraph(text, x, y + 14, width) + 10
        return not (ui.button(tr("Done"), foot(area, RIGHT)) or ui.back)
