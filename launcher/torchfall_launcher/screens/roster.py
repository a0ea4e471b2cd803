"""The list of players, in the lobby and in a run's menu. An admin can kick from it."""

from functools import partial

from torchfall.client.client import Seat
from torchfall.protocol import messages
from torchfall.text import plain
from torchfall.translatable import tr
from torchfall_launcher.app import App
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import LEFT, RIGHT, Rect
from torchfall_launcher.ui.dialogs import YesNoDialog, foot

FEW_ROWS, ROWS, STEP = 4, 6, 15


def height(players: int) -> int:
    return 20 + STEP * min(max(players, FEW_ROWS), ROWS)


def _state(seat: messages.Seat) -> tuple[str, str]:
    if seat.playing or seat.ready:
        return tr("Playing") if seat.playing else tr("Ready"), theme.GREEN
    return tr("Idle") if seat.idle else tr("Picking"), theme.DIM


class Roster:
    """The list of players with their classes and states, as a panel or a dialog."""

    def __init__(self, app: App, client: Seat) -> None:
        self._app, self._client, self._page = app, client, 0

    def draw(self, area: Rect) -> None:
        ui, canvas, session = self._app.ui, self._app.canvas, self._client.session
        if not (session and session.lobby and session.seat):
            return
        lobby, may_kick = session.lobby, session.seat.admin
        canvas.text(
            tr("Players {count}/{most}", count=len(lobby.seats), most=lobby.max_players),
            area.x,
            area.y + 3,
            theme.DIM,
        )
        pager = Rect(area.right - 80, area.y - 1, 80, 16)
        self._page = ui.pager("players", pager, self._page, len(lobby.seats), ROWS, of=area)
        canvas.panel(Rect(area.x, area.y + 16, area.width, area.height - 16), "ui_bar")
        seats = lobby.seats
        if len(seats) > ROWS:  # oneself first, and then those who are being waited for
            seats = sorted(seats, key=lambda s: (s.id != session.you, s.ready or s.idle))
        for index, seat in enumerate(seats[self._page * ROWS :][:ROWS]):
            row = Rect(area.x + 2, area.y + 18 + index * STEP, area.width - 4, STEP)
            if seat.id == session.you:
                canvas.fill(row, theme.SLATE, 0.7)
            if seat.id == lobby.owner:
                canvas.icon(canvas.theme["ui_crown"], row.x + 8, row.centre[1])
            canvas.label(plain(seat.name), Rect(row.x + 17, row.y, 112, STEP), align=LEFT)
            hero = plain(session.catalog.things[seat.hero].name)
            canvas.label(hero, Rect(row.x + 134, row.y, row.width - 206, STEP), theme.PALE, LEFT)
            state, tint = _state(seat)
            canvas.label(state, Rect(row.right - 70, row.y, 52, STEP), tint, RIGHT)
            cross = Rect(row.right - 15, row.y, 15, STEP)
            if may_kick and not seat.admin and ui.button("x", cross, key=f"kick {seat.id}"):
                text = tr(
                    "{name} may join again. To keep them out, use /ban in chat.", name=seat.name
                )
                kick = partial(self._client.send, messages.Kick(seat.id))
                self._app.open(
                    YesNoDialog(ui, tr("Kick a player?"), text, (tr("No"), tr("Kick")), kick)
                )

    def frame(self) -> bool:
        """As a dialog of its own."""
        ui = self._app.ui
        area = ui.dialog(tr("Players"), 360, height(ROWS) + 88)
        self.draw(area._replace(height=height(ROWS)))
        return not (ui.button(tr("Done"), foot(area, RIGHT)) or ui.back)
