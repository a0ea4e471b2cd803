"""Statistics, history, best times and leaderboards: this computer's, or the joined server's."""

from torchfall.client.client import Client
from torchfall.errors import Mistake
from torchfall.folders import data_folder
from torchfall.protocol import messages
from torchfall.protocol.records import Report
from torchfall.records.database import records_path
from torchfall.records.report import read_report
from torchfall.text import plain
from torchfall.translatable import tr
from torchfall_launcher.app import App
from torchfall_launcher.ui import record_tables as tables
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, LEFT, RIGHT, Rect
from torchfall_launcher.ui.dialogs import foot
from torchfall_launcher.ui.widgets import ROW

TABLES = {
    tr("Totals"): tables.totals,
    tr("History"): tables.history,
    tr("Best times"): tables.best_times,
}
TABS = *TABLES, tr("Leaders")
HERE, THERE = tr("This computer"), tr("This server")
LINE, ROWS, BOARD_ROWS = 15, 13, 10


def _local(app: App) -> messages.Records:
    try:
        return messages.Records(read_report(records_path(data_folder()), app.profile.identity.key))
    except Mistake as mistake:
        return messages.Records(Report(), str(mistake))


class RecordsDialog:
    """The tables of records. With a `client`, also those of that client's server."""

    def __init__(self, app: App, client: Client | None = None) -> None:
        self._app, self._client, self._local = app, client, _local(app)
        self._tab, self._place, self._page, self._board = TABS[0], THERE if client else HERE, 0, 0
        if client:
            client.send(messages.AskRecords())

    def frame(self) -> bool:
        ui, session = self._app.ui, self._client.session if self._client else None
        area = ui.dialog(tr("{name}'s records", name=plain(self._app.profile.name)), 620, 350)
        tab = ui.tabs(TABS, self._tab, Rect(area.x, area.y - 4, area.width + 2, ROW))
        self._tab, self._page = tab, self._page * (tab == self._tab)
        if session:
            self._place = ui.stepper("place", foot(area, LEFT, 150), (THERE, HERE), self._place)
        records = session.records if session and self._place == THERE else self._local
        body = Rect(area.x, area.y + 28, area.width, area.height - 56)
        if records is None or records.trouble:
            self._say(body, records.trouble if records else tr("Asking the server..."))
        elif tab in TABLES:
            self._draw(TABLES[tab](records.report), body, ROWS, area)
        elif boards := [tables.leaderboard(each) for each in records.report.leaderboards]:
            top, titles = body._replace(height=ROW), [plain(each.title) for each in boards]
            before = min(self._board, len(boards) - 1)
            self._board = ui.stepper("board", top, range(len(boards)), before, titles.__getitem__)
            below = Rect(body.x, body.y + 30, body.width, body.height - 30)
            self._draw(boards[self._board], below, BOARD_ROWS, area)
        else:
            self._say(body, tr("Nobody has cleared a level here yet."))
        return not (ui.button(tr("Done"), foot(area, RIGHT)) or ui.back)

    def _say(self, body: Rect, text: str) -> None:
        self._app.canvas.paragraph(plain(text), body.x, body.y + 70, body.width, align=CENTRE)

    def _draw(self, table: tables.ReportTable, body: Rect, most: int, area: Rect) -> None:
        ui, canvas = self._app.ui, self._app.canvas
        if not table.rows:
            self._say(body, tr("Nothing yet. Go and play!"))
            return
        self._page = ui.pager(
            "page", foot(area, CENTRE), self._page, len(table.rows), most, of=body
        )
        shown = table.rows[self._page * most :][:most]
        unit = body.width / sum(table.columns.values())
        for index, row in enumerate([list(table.columns), *shown]):
            x, y = body.x + 4, body.y + index * LINE
            if index % 2:
                canvas.fill(Rect(body.x, y, body.width, LINE), theme.SLATE, 0.45)
            for text, share in zip(row, table.columns.values(), strict=True):
                cell = Rect(round(x), y, share * unit - 4, LINE)
                canvas.label(plain(text), cell, theme.BRIGHT if index else theme.DIM, LEFT)
                x += share * unit
        if any(cell.endswith("*") for row in shown for cell in row):
            canvas.text(
                tables.MARKS,
                body.right,
                body.y + (most + 1) * LINE + 6,
                theme.DIM,
                align=RIGHT,
            )
