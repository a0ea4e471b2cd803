"""The torches that a party may snuff before a run. Each is a condition that makes it harder."""

from torchfall.client.client import Client
from torchfall.protocol import messages
from torchfall.protocol.catalog import Catalog, ConditionInfo
from torchfall.records.daily import weekly_seed
from torchfall.render.batch import WHITE, colour
from torchfall.render.sprite_cache import SpriteCache
from torchfall.text import plain
from torchfall.translatable import joined, tr
from torchfall_launcher.app import App
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, LEFT, RIGHT, Rect
from torchfall_launcher.ui.dialogs import foot
from torchfall_launcher.ui.widgets import GREYED
from torchfall_launcher.user.achievements import way_to

COLUMNS, ROWS, STEP = 3, 4, 40
DARK = colour("#303050")


def offered(catalog: Catalog, mode: int) -> list[int]:
    numbered = enumerate(catalog.conditions)
    return [number for number, each in numbered if not each.retired and each.mode in (-1, mode)]


class ConditionsDialog:
    """All may look, and the lobby's owner chooses."""

    def __init__(self, app: App, client: Client, sprites: SpriteCache) -> None:
        self._app, self._client, self._sprites = app, client, sprites
        self._page, self._looked_at = 0, -1

    def _refusal(self, condition: ConditionInfo, lobby: messages.Lobby) -> str:
        seat = self._client.session.seat if self._client.session else None
        if lobby.running or not (seat and (seat.admin or seat.id == lobby.owner)):
            return tr("The lobby's owner chooses, before a run.")
        if lobby.seed == weekly_seed():
            return tr("The weekly run has the same ones for everybody.")
        if condition.unlock and condition.unlock not in self._app.profile.unlocks:
            return way_to(condition.unlock, self._sprites.catalog)
        return ""

    def frame(self) -> bool:
        ui, canvas, catalog = self._app.ui, self._app.canvas, self._sprites.catalog
        if not (lobby := self._client.session and self._client.session.lobby):
            return False
        area, each = ui.dialog(tr("Snuff torches"), 600, 320), COLUMNS * ROWS
        numbers, width = offered(catalog, lobby.mode), area.width // COLUMNS
        self._page = ui.pager("page", foot(area, CENTRE), self._page, len(numbers), each, of=area)
        for place, number in enumerate(numbers[self._page * each :][:each]):
            row, column = divmod(place, COLUMNS)
            cell = Rect(area.x + column * width, area.y + row * STEP, width - 3, STEP - 3)
            self._draw_torch(cell, number, lobby)
        y = area.y + ROWS * STEP + 8
        for condition in catalog.conditions[self._looked_at :][:1] if self._looked_at >= 0 else ():
            lines = (
                (condition.description, theme.BRIGHT),
                (self._refusal(condition, lobby), theme.DIM),
            )
            for text, tint in lines:
                y = (
                    canvas.paragraph(
                        plain(text), area.x, y, area.width, tint, align=CENTRE, most_lines=3
                    )
                    + 4
                )
        more = sum(
            each.embers for n, each in enumerate(catalog.conditions) if n in lobby.conditions
        )
        canvas.label(
            tr("{percent}% more embers", percent=more), foot(area, LEFT, 200), theme.ORANGE, LEFT
        )
        return not (ui.button(tr("Done"), foot(area, RIGHT)) or ui.back)

    def _draw_torch(self, cell: Rect, number: int, lobby: messages.Lobby) -> None:
        ui, canvas, condition = (
            self._app.ui,
            self._app.canvas,
            self._sprites.catalog.conditions[number],
        )
        is_out, is_refused = number in lobby.conditions, bool(self._refusal(condition, lobby))
        lit, pressed = ui.hot(f"condition {condition.id}", cell)
        self._looked_at = number if lit else self._looked_at
        canvas.panel(cell, "ui_button", "hover" if lit else "pressed" if is_out else "idle")
        canvas.stand(
            canvas.theme["torch"], cell.x + 14, cell.bottom - 8, tint=DARK if is_out else WHITE
        )
        tint = GREYED if is_refused and not is_out else WHITE
        canvas.icon(self._sprites.sprite(condition.icon), cell.x + 34, cell.centre[1], tint=tint)
        line = Rect(cell.x + 48, cell.y + 7, cell.width - 54, 11)
        canvas.label(plain(condition.name), line, theme.RED if is_out else theme.BRIGHT, LEFT)
        state = joined(", ", [tr("Snuffed")] * is_out + [f"+{condition.embers}%"])
        canvas.label(
            state, line._replace(y=line.bottom + 1), theme.ORANGE if is_out else theme.DIM, LEFT
        )
        if pressed:
            self._app.play("deny" if is_refused else "ui_select")
        if pressed and not is_refused:
            chosen = sorted({*lobby.conditions} ^ {number})
            self._client.send(messages.ChooseConditions(chosen[: messages.MOST_CONDITIONS]))
