"""The list of players, in the lobby and in a run's menu. From it, one mutes, kicks and votes."""

from functools import partial

from torchfall.client.client import Seat
from torchfall.protocol import messages
from torchfall.text import plain
from torchfall.translatable import tr
from torchfall_launcher.app import App
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import LEFT, RIGHT, Rect
from torchfall_launcher.ui.dialogs import YesNoDialog, foot
from torchfall_launcher.ui.widgets import ROW

FEW_ROWS, ROWS, STEP = 4, 6, 15


def height(players: int) -> int:
    return 20 + STEP * min(max(players, FEW_ROWS), ROWS)


def _state(seat: messages.Seat) -> tuple[str, str]:
    if seat.spectates:
        return tr("Watching"), theme.BLUE
    if seat.playing or seat.ready:
        return tr("Playing") if seat.playing else tr("Ready"), theme.GREEN
    return tr("Idle") if seat.idle else tr("Picking"), theme.DIM


class PlayerDialog:
    """What can be done about another player."""

    def __init__(self, app: App, client: Seat, seat: int) -> None:
        self._app, self._client, self._seat = app, client, seat

    def frame(self) -> bool:
        ui, session, id = self._app.ui, self._client.session, self._seat
        if not (session and (lobby := session.lobby) and session.seat):
            return False
        if not (seat := next((each for each in lobby.seats if each.id == id), None)):
            return False
        is_ignored, choices = id in session.standing.ignored, dict[str, messages.Message]()
        choices[tr("Show their chat") if is_ignored else tr("Mute for me")] = messages.Mute(
            id, not is_ignored
        )
        if session.seat.admin and not seat.admin:
            label = tr("Let them write") if seat.muted else tr("Mute for all")
            choices |= {
                label: messages.Mute(id, not seat.muted, True),
                tr("Kick"): messages.Kick(id),
            }
        elif lobby.has_votes and not seat.admin:
            choices[tr("Vote to kick")] = messages.CallVote("kick", id)
        area = ui.dialog(plain(seat.name), 320, 88 + (ROW + 4) * len(choices))
        for row, (label, message) in enumerate(choices.items()):
            if ui.button(label, Rect(area.x, area.y + row * (ROW + 4), area.width, ROW)):
                self._choose(message, seat.name)
                return False
        return not (ui.button(tr("Back"), foot(area, LEFT)) or ui.back)

    def _choose(self, message: messages.Message, name: str) -> None:
        app, send = self._app, partial(self._client.send, message)
        if isinstance(message, messages.Kick):
            text = tr("{name} may join again. To keep them out, use /ban in chat.", name=name)
            app.open(YesNoDialog(app.ui, tr("Kick a player?"), text, (tr("No"), tr("Kick")), send))
        else:
            send()


class Roster:
    """The list of players with their classes and states, as a panel or a dialog."""

    def __init__(self, app: App, client: Seat) -> None:
        self._app, self._client, self._page = app, client, 0

    def draw(self, area: Rect) -> None:
        ui, canvas, session = self._app.ui, self._app.canvas, self._client.session
        if not (session and session.lobby and session.seat):
            return
        lobby, own = session.lobby, {each.you for each in session.seats.values()}
        count = sum(not each.spectates for each in lobby.seats)
        canvas.text(
            tr("Players {count}/{most}", count=count, most=lobby.max_players),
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
            is_muted = seat.muted or seat.id in session.standing.ignored
            name = Rect(row.x + 17, row.y, 112, STEP)
            canvas.label(plain(seat.name), name, theme.DIM if is_muted else theme.BRIGHT, LEFT)
            hero = "" if seat.spectates else plain(session.catalog.things[seat.hero].name)
            canvas.label(hero, Rect(row.x + 134, row.y, row.width - 206, STEP), theme.PALE, LEFT)
            state, tint = _state(seat)
            wide = 52 + 80 * seat.spectates
            canvas.label(state, Rect(row.right - 18 - wide, row.y, wide, STEP), tint, RIGHT)
            more = Rect(row.right - 15, row.y, 15, STEP)
            if seat.id not in own and ui.button(">", more, key=f"player {seat.id}"):
                self._app.open(PlayerDialog(self._app, self._client, seat.id))

    def frame(self) -> bool:
        """As a dialog of its own."""
        ui = self._app.ui
        area = ui.dialog(tr("Players"), 360, height(ROWS) + 88)
        self.draw(area._replace(height=height(ROWS)))
        return not (ui.button(tr("Done"), foot(area, RIGHT)) or ui.back)
