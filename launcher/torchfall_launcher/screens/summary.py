"""How a run ended, and what each player did in it."""

from torchfall.errors import Mistake
from torchfall.folders import data_folder
from torchfall.protocol.messages import PlayerResult
from torchfall.render.sprite_cache import SpriteCache
from torchfall.replays.folder import ReplayFolder
from torchfall.text import plain
from torchfall.translatable import joined, tr, trn
from torchfall_launcher.app import App
from torchfall_launcher.screens.connected import ConnectedScreen
from torchfall_launcher.screens.earned import EarnedDialog
from torchfall_launcher.screens.last_seconds import LastSeconds
from torchfall_launcher.screens.story import StoryDialog
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, LEFT, RIGHT, Rect
from torchfall_launcher.ui.dialogs import MessageDialog, foot
from torchfall_launcher.ui.screen import Route, Screen

DEAF_SECONDS = 0.8  # so that the last blows of a fight do not dismiss it
WIDTH, FRAME, ROW, MOST_ROWS = 600, 150, 28, 3
RESULT_ROW = 18
BUILD_HEIGHT, RELIC_STEP, RELIC_COLUMNS, SOURCE_ROWS = 104, 18, 14, 6
FEWER_COLUMNS, INSET_WIDTH = 9, 170
NAME_WIDTH, SLOT, COLUMN = 160, 22, 54
FIGURES = {
    tr("Kills"): "kills",
    tr("Dealt"): "damage_dealt",
    tr("Taken"): "damage_taken",
    tr("Coins"): "coins",
    tr("Falls"): "deaths",
    tr("Embers"): "embers",
}


class SummaryScreen(ConnectedScreen):
    """The screen after a run."""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        assert self._session.summary
        self._summary, self._session.summary, self._shown = self._session.summary, None, 0.0
        self._sprite_cache, self._page = SpriteCache(self._session, app.display.pictures.atlas), 0
        self._chosen, app.ui.focus = 0, "Continue"
        self._own = self._session.seat.name if self._session.seat else ""
        self._rank_by("Kills")
        self._connection.has_played, sync = True, self._connection.profile_sync
        self._earned, sync.earned, sync.unannounced = sync.earned, [], []
        lobby, modes = self._session.lobby, self._session.catalog.modes
        self._ending = modes[lobby.mode] if lobby and self._summary.won else None
        self._last_seconds: LastSeconds | None = None
        self._seconds = 0.0
        recorder, is_lost = (
            self._connection.recorder,
            not (self._summary.won or self._summary.unfinished),
        )
        self._replay = recorder.writer if recorder and not recorder.is_recording else None
        if self._replay and is_lost and not self._summary.results:
            self._replay.wait()
            self._last_seconds = LastSeconds.of(
                app, self._replay.path, self._own, self._sprite_cache
            )
        if self._last_seconds:
            self._connection.with_the_scenes.callback(self._last_seconds.close)
        if not self._summary.unfinished:
            app.play("victory" if self._summary.won else "defeat")

    def _rank_by(self, name: str) -> None:
        """One's own row stays first."""
        ranked = sorted(self._summary.players, key=lambda each: -getattr(each, FIGURES[name]))
        self._ranked_by, self._page, self._chosen = name, 0, 0
        self._ranks = {each.name: rank for rank, each in enumerate(ranked, 1)}
        self._players = sorted(ranked, key=lambda each: each.name != self._own)

    def _draw_headings(self, area: Rect) -> None:
        """A party that fills more than a page is ranked by the one that is clicked."""
        is_ranked = len(self._players) > MOST_ROWS
        for column, name in enumerate(FIGURES):
            place, lit = (
                Rect(_column(area, column) - COLUMN + 4, area.y + 49, COLUMN - 2, 14),
                False,
            )
            if is_ranked:
                lit, is_pressed = self._app.ui.hot(f"by {name}", place)
                if is_pressed:
                    self._rank_by(name)
            tint = theme.BRIGHT if lit else theme.DIM
            tint = theme.GOLD if is_ranked and name == self._ranked_by else tint
            heading = Rect(_column(area, column) - COLUMN + 6, area.y + 52, COLUMN - 6, 8)
            self._app.canvas.label(name, heading, tint, RIGHT)

    @property
    def _title(self) -> tuple[str, str]:
        if self._summary.unfinished:
            return tr("The run is saved") if self._summary.saved else tr(
                "The run is over"
            ), theme.BLUE
        if self._summary.winner and not self._summary.won:
            return tr("Won by {winner}", winner=plain(self._summary.winner)), theme.RED
        return (
            (tr("Victory!"), theme.GOLD)
            if self._summary.won
            else (tr("The torch falls"), theme.RED)
        )

    def show(self, seconds: float) -> Screen | Route:
        self._seconds = seconds
        if (following := self._show(seconds)) is not self:
            self._connection.close_scene()
        return following

    def _keep_replay(self, area: Rect) -> None:
        app, replay = self._app, self._replay
        if replay and replay.path.parent == ReplayFolder(data_folder()).kept:
            app.canvas.label(tr("Replay kept"), area, theme.DIM)
        elif replay and app.ui.button(tr("Keep replay"), area):
            replay.wait()
            try:
                replay.path = ReplayFolder(data_folder()).keep(replay.path)
            except Mistake as mistake:
                app.open(MessageDialog(app.ui, tr("Replays"), str(mistake)))

    def _show(self, seconds: float) -> Screen | Route:
        app, ui = self._app, self._app.ui
        if self._session.view.complete:  # an admin has started another
            return Route.RUN
        if self._connection.goes_again:
            return Route.LOBBY
        if self._ending and self._ending.ending and not self._connection.back_to_editor:
            app.open(StoryDialog(app, self._sprite_cache, self._ending, "ending"))
        elif self._earned and not app.dialogs and self._shown > DEAF_SECONDS:
            app.open(EarnedDialog(app, self._sprite_cache, self._earned))
            self._earned = []
        self._ending, self._shown = None, self._shown + seconds
        app.audio.music(None)
        app.backdrop.draw(app.canvas)
        title, tint = self._title
        if results := self._summary.results:
            area = ui.dialog(title, WIDTH, FRAME + RESULT_ROW * len(results), tint)
            self._draw_results(results, area)
        else:
            height = FRAME + BUILD_HEIGHT + ROW * min(len(self._players), MOST_ROWS)
            self._draw_party(area := ui.dialog(title, WIDTH, height, tint))
        self._draw_run(area)
        again = ui.button(tr("Try again (R)"), foot(area, RIGHT, 130), key="Again")
        self._keep_replay(foot(area, CENTRE, 116)._replace(x=area.x + 112))
        again |= ui.listening and "r" in app.devices.pressed
        if again and self._shown > DEAF_SECONDS and not self._connection.back_to_editor:
            self._connection.goes_again = True
        if (
            ui.button(tr("Continue"), foot(area, CENTRE, 120)._replace(x=area.right - 254))
            or ui.back
        ) and self._shown > DEAF_SECONDS:
            return Route.DISCONNECT if self._connection.back_to_editor else Route.LOBBY
        return self

    def _draw_results(self, rows: list[list[str]], area: Rect) -> None:
        canvas, inside = self._app.canvas, area.width - NAME_WIDTH - 16
        width = inside / max(1, *(len(row) - 1 for row in rows))
        for index, row in enumerate(rows):
            line = Rect(area.x, area.y + 64 + index * RESULT_ROW, area.width, RESULT_ROW - 2)
            canvas.fill(line, theme.SLATE, 0.5 * (index % 2))
            for column, text in enumerate(map(plain, row)):
                x = area.x + 8 + (NAME_WIDTH + (column - 1) * width if column else 0)
                cell = line._replace(x=x, width=width if column else NAME_WIDTH)
                tint = theme.GOLD if not index else theme.BRIGHT if column else theme.PALE
                canvas.label(text, cell, tint, RIGHT if column else LEFT)

    def _draw_party(self, area: Rect) -> None:
        ui, players = self._app.ui, self._players
        self._draw_headings(area)
        for row, index in enumerate(range(len(players))[self._page * MOST_ROWS :][:MOST_ROWS]):
            place = Rect(area.x, area.y + 64 + row * ROW, area.width, ROW - 2)
            self._chosen = index if ui.hot(f"player {index}", place)[0] else self._chosen
            self._draw_player(players[index], place, lit=index == self._chosen and len(players) > 1)
        for result in players[self._chosen :][:1]:
            self._draw_build(
                result, Rect(area.x, area.bottom - 26 - BUILD_HEIGHT, area.width, BUILD_HEIGHT)
            )
        self._page = ui.pager(
            "page", foot(area, LEFT, 108), self._page, len(players), MOST_ROWS, of=area
        )

    def _draw_run(self, area: Rect) -> None:
        canvas, summary = self._app.canvas, self._summary
        figures = {
            tr("{floors} cleared", floors=plain(summary.floors_called)): str(
                summary.floors_cleared
            ),
            tr("Enemies slain"): str(summary.kills),
            tr("Time"): f"{summary.seconds // 60}:{summary.seconds % 60:02}",
        }
        if summary.results:
            figures = dict([figures.popitem()])
        for index, (name, value) in enumerate(figures.items()):
            x = area.x + area.width * (index + 1) / (len(figures) + 1)
            canvas.text(name, x, area.y + 4, theme.PALE, align=CENTRE)
            canvas.text(value, x, area.y + 18, align=CENTRE, scale=2)
        rules = joined(
            ", ", filter(None, (plain(summary.difficulty), tr("Seed {seed}", seed=summary.seed)))
        )
        canvas.text(canvas.font.fitted(rules, NAME_WIDTH + 90), area.x + 4, area.y + 52, theme.DIM)

    def _draw_build(self, result: PlayerResult, area: Rect) -> None:
        """Its relics, and its damage by source."""
        canvas, cache, columns = self._app.canvas, self._sprite_cache, RELIC_COLUMNS
        left = area.x + columns * RELIC_STEP + 24
        if self._last_seconds:
            columns, left = FEWER_COLUMNS, area.x + FEWER_COLUMNS * RELIC_STEP + INSET_WIDTH + 24
            inset = Rect(left - INSET_WIDTH - 10, area.y + 2, INSET_WIDTH, area.height - 22)
            self._last_seconds.draw(inset, self._seconds)
        canvas.text(
            trn("{n} relic", "{n} relics", sum(n for _, n in result.relics)),
            area.x + 4,
            area.y + 4,
            theme.DIM,
        )
        if result.killed_by:
            line = Rect(area.x + 4, area.bottom - 16, left - area.x - 10, 12)
            canvas.label(
                tr("Fell to {killed_by}", killed_by=plain(result.killed_by)), line, theme.RED, LEFT
            )
        for place, (number, count) in enumerate(result.relics[: columns * 3]):
            x, y = (
                area.x + 12 + place % columns * RELIC_STEP,
                area.y + 27 + place // columns * 20,
            )
            canvas.icon(cache.sprite(cache.catalog.things[number].sprite), x, y)
            if count > 1:
                canvas.text(str(min(count, 99)), x + 10, y + 2, align=RIGHT, scale=0.5)
        canvas.text(tr("Damage by source"), left, area.y + 4, theme.DIM)
        for row, (name, icon, amount) in enumerate(result.sources[:SOURCE_ROWS]):
            line = Rect(left, area.y + 17 + row * 14, area.right - 8 - left, 13)
            share = amount / max(1, *(each for _, _, each in result.sources))
            canvas.fill(line._replace(width=max(1, round(line.width * share))), theme.SLATE)
            canvas.icon(cache.sprite(icon), line.x + 10, line.centre[1])
            canvas.label(
                plain(name), line._replace(x=line.x + 26, width=line.width - 90), theme.PALE, LEFT
            )
            canvas.label(str(amount), line._replace(width=line.width - 3), theme.BRIGHT, RIGHT)

    def _draw_player(self, result: PlayerResult, row: Rect, *, lit: bool) -> None:
        canvas, sprite_cache, middle = self._app.canvas, self._sprite_cache, row.centre[1]
        canvas.panel(row, "ui_button", "hover" if lit else "idle")
        places = [
            row.x + 16,
            *(row.x + NAME_WIDTH + SLOT * (n + 0.5) for n in range(len(result.slots))),
        ]
        for thing, x in zip((result.hero, *result.slots), places, strict=True):
            if 0 <= thing < len(sprite_cache.catalog.things):
                canvas.icon(
                    sprite_cache.sprite(sprite_cache.catalog.things[thing].sprite), x, middle
                )
        name = row._replace(x=row.x + 32, width=NAME_WIDTH - 34)
        rank = f"{self._ranks[result.name]}. " * (len(self._players) > MOST_ROWS)
        canvas.label(rank + plain(result.name), name, theme.BRIGHT, LEFT)
        for column, field in enumerate(FIGURES.values()):
            canvas.text(str(getattr(result, field)), _column(row, column), middle - 4, align=RIGHT)


def _column(area: Rect, number: int) -> float:
    return area.right - 8 - COLUMN * (len(FIGURES) - 1 - number)
