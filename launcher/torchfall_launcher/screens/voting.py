"""Votes: the notice of one that is going on, and the dialog for calling or answering one."""

from torchfall.client.client import Seat
from torchfall.protocol import messages
from torchfall.text import plain
from torchfall.translatable import joined, tr
from torchfall_launcher.app import App
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, LEFT, RIGHT, Rect
from torchfall_launcher.ui.dialogs import foot, text_dialog
from torchfall_launcher.ui.font import LINE_HEIGHT
from torchfall_launcher.ui.widgets import ROW

YES_KEY, NO_KEY, WIDTH = "f1", "f4", 380


def _count(vote: messages.Vote) -> str:
    words = tr("{yes} for, {no} against, {needed} needed. {seconds} s")
    return tr(words, yes=vote.yes, no=vote.no, needed=vote.needed, seconds=vote.seconds)


def attend_to_vote(app: App, client: Seat) -> None:
    """Along the top of any screen, where it hides no fight."""
    session, canvas, devices = client.session, app.canvas, app.devices
    if not (session and session.lobby and (vote := session.lobby.vote)):
        return
    lines = [(plain(vote.question), theme.GOLD), (_count(vote), theme.PALE)]
    if session.standing.may_vote:
        keys = f"{devices.label(YES_KEY)}: " + tr("Yes"), f"{devices.label(NO_KEY)}: " + tr("No")
        how = tr("Answer in the menu") if devices.hands == "pad" else joined("   ", keys)
        lines.append((how, theme.BRIGHT))
        if {YES_KEY, NO_KEY} & {*devices.pressed}:
            client.send(messages.CastVote(YES_KEY in devices.pressed))
    area = Rect((canvas.width - WIDTH) // 2 + 24, 2, WIDTH, len(lines) * LINE_HEIGHT + 6)
    canvas.fill(area, theme.INK, 0.85)
    for row, (text, tint) in enumerate(lines):
        canvas.label(
            text, Rect(area.x + 4, area.y + 3 + row * LINE_HEIGHT, WIDTH - 8, LINE_HEIGHT), tint
        )


class VoteDialog:
    """A vote to kick is called from the list of players."""

    def __init__(self, app: App, client: Seat) -> None:
        self._app, self._client = app, client
        self._mode = client.session.lobby.mode if client.session and client.session.lobby else 0

    def _answer(self, vote: messages.Vote, may_vote: bool) -> bool:
        ui = self._app.ui
        area = text_dialog(ui, tr("Vote"), joined(" ", (vote.question, _count(vote))))
        for side, label, yes in ((CENTRE, tr("No"), False), (RIGHT, tr("Yes"), True)):
            if ui.button(label, foot(area, side), enabled=may_vote):
                self._client.send(messages.CastVote(yes))
                return False
        return not (ui.button(tr("Back"), foot(area, LEFT)) or ui.back)

    def frame(self) -> bool:
        ui, session = self._app.ui, self._client.session
        if not (session and (lobby := session.lobby)):
            return False
        if lobby.vote:
            return self._answer(lobby.vote, session.standing.may_vote)
        area, modes = ui.dialog(tr("Call a vote"), 400, 180), session.catalog.modes
        left, call = area._replace(width=area.width // 2 - 2, height=ROW), None
        numbers = [number for number, each in enumerate(modes) if not each.retired]
        self._mode = ui.stepper("vote mode", left, numbers, self._mode, lambda n: modes[n].name)
        if ui.button(tr("Play this mode"), left._replace(x=left.right + 4)):
            call = messages.CallVote("mode", mode=self._mode)
        second = Rect(area.x, area.y + ROW + 6, area.width, ROW)
        if ui.button(
            tr("End this run") if lobby.running else tr("Skip this mode"), second, key="skip"
        ):
            call = messages.CallVote("skip")
        hint = tr("To vote on a player, choose them in the list of players.")
        ui.canvas.paragraph(hint, area.x, second.bottom + 8, area.width, theme.DIM, most_lines=2)
        if call:
            self._client.send(call)
        return not (call or ui.button(tr("Back"), foot(area, LEFT)) or ui.back)
