"""The page of the settings on which every control can be given other buttons."""

from torchfall.translatable import tr
from torchfall_launcher.app import App
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import LEFT, Rect
from torchfall_launcher.ui.dialogs import foot
from torchfall_launcher.user.bindings import PAD, bound, rebind

ROWS, STEP, CELL = 9, 20, 104
WAIT_SECONDS = 5


class RebindingPage:
    """A table of actions and their buttons, which takes the next press for a chosen cell."""

    def __init__(self, app: App) -> None:
        self._app, self._page, self._remark = app, 0, ""
        self._waiting: tuple[str, int, float] | None = None
        """For a press: the action, the column, and until when."""

    def listen(self) -> None:
        """Before anything is drawn, so that the press does nothing else."""
        if self._waiting is None:
            return
        app, ui, (action, column, until) = self._app, self._app.ui, self._waiting
        pressed = app.devices.pressed
        ui.consume_input()
        fitting = [button for button in pressed if button.startswith("pad_") == (column == PAD)]
        if "escape" in pressed or app.canvas.now > until or action not in app.actions.known:
            self._waiting = None
        elif fitting or "delete" in pressed:
            button = "" if "delete" in pressed else fitting[0]
            if loser := rebind(app.actions.controls, action, column, button, app.actions.known):
                taken = app.actions.known[loser].label
                self._remark = tr(
                    "{key} was taken from: {taken}", key=app.devices.label(button), taken=taken
                )
            self._waiting = None
            app.play("ui_select")

    def draw(self, area: Rect) -> None:
        app, ui, canvas = self._app, self._app.ui, self._app.canvas
        left = area.right - 3 * CELL
        for column, heading in enumerate((tr("Key"), tr("Other key"), tr("Gamepad"))):
            canvas.label(heading, Rect(left + column * CELL, area.y - 2, CELL, 10), theme.DIM)
        for row, action in enumerate(list(app.actions.known)[self._page * ROWS :][:ROWS]):
            y = area.y + 10 + row * STEP
            canvas.label(
                app.actions.known[action].label, Rect(area.x, y, 150, STEP - 1), theme.PALE, LEFT
            )
            for column, button in enumerate(bound(app.actions.controls, action, app.actions.known)):
                waits = self._waiting is not None and self._waiting[:2] == (action, column)
                cell = Rect(left + column * CELL + 2, y, CELL - 2, STEP - 1)
                label = tr("Press...") if waits else app.devices.label(button)
                if ui.button(label, cell, key=f"bind {action} {column}"):
                    self._waiting, self._remark = (action, column, canvas.now + WAIT_SECONDS), ""
        y = area.y + 14 + ROWS * STEP
        pager = Rect(left + 2, y, 3 * CELL - 2, 19)
        self._page = ui.pager("page", pager, self._page, len(app.actions.known), ROWS, of=area)
        remark = (
            tr("Press a button. Esc cancels, Delete clears.") if self._waiting else self._remark
        )
        canvas.label(remark, Rect(area.x, y + 26, area.width, 12), theme.GOLD)
        if ui.button(tr("Reset all"), foot(area, LEFT)):
            app.actions.controls.clear()
