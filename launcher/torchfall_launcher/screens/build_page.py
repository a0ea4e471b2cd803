"""The build page: what each thing that a player holds does, and each stat with its sources."""

from collections.abc import Callable

from torchfall.client.client import Seat
from torchfall.client.view import View
from torchfall.protocol import messages
from torchfall.protocol.catalog import Line
from torchfall.protocol.controls import SLOT_COUNT
from torchfall.render.sprite_cache import SpriteCache
from torchfall.text import plain
from torchfall.translatable import tr
from torchfall_launcher.app import App
from torchfall_launcher.ui import cards, theme
from torchfall_launcher.ui.canvas import LEFT, RIGHT, Rect
from torchfall_launcher.ui.dialogs import foot

CELL, COLUMNS, ROWS = 26, 7, 7
STAT_WIDTH, STAT_STEP, STAT_ROWS = 186, 14, 17
ASK_SECONDS = 1.0


class BuildPage:
    """The dialog for the own build or a teammate's. `drop` lays down what is in a slot."""

    def __init__(
        self, app: App, client: Seat, sprite_cache: SpriteCache, drop: Callable[[int], object]
    ) -> None:
        self._app, self._client, self._sprite_cache, self._drop = app, client, sprite_cache, drop
        self._player = self._page = self._stat_page = 0
        self._asked_at, self._slot = -ASK_SECONDS, -1
        self._shown: tuple[str, tuple[str, str], list[Line]] | None = None

    def frame(self) -> bool:
        app, ui, session = self._app, self._app.ui, self._client.session
        if not (session and session.view.own):
            return False
        view, area = session.view, ui.dialog(tr("Build"), 624, 352)
        own = session.view.own.entity
        names = {each.entity: plain(each.name) for each in view.party if not each.away}
        chosen = self._player if self._player in names else own
        if len(names) > 1:
            chosen = ui.stepper(
                "whose",
                foot(area, LEFT, COLUMNS * CELL),
                list(names),
                chosen,
                lambda id: names.get(id, ""),
            )
        if chosen != self._player or app.canvas.now > self._asked_at + ASK_SECONDS:
            self._shown = self._shown if chosen == self._player else None
            self._player, self._asked_at = chosen, app.canvas.now
            self._client.send(messages.AskBuild(chosen))
        if (build := view.build) and build.player == chosen:
            self._draw_things(view, build, area)
            self._draw_stats(
                build, Rect(area.right - STAT_WIDTH, area.y, STAT_WIDTH, STAT_STEP * STAT_ROWS)
            )
            left = area.x + COLUMNS * CELL + 10
            self._draw_shown(
                Rect(left, area.y, area.right - STAT_WIDTH - 10 - left, area.height - 30)
            )
            can_drop = chosen == own and self._slot >= 0 and build.slots[self._slot]
            if can_drop and ui.button(
                tr("Drop it"), Rect(area.centre[0] - 50, area.bottom - 24, 100, 24)
            ):
                self._drop(self._slot)
                return False
        return not (
            ui.button(tr("Done"), foot(area, RIGHT, 90)) or ui.back or app.actions.pressed("build")
        )

    def _draw_things(self, view: View, build: messages.Build, area: Rect) -> None:
        for slot, card in enumerate(build.slots):
            cell = Rect(area.x + slot * CELL + slot // 2 * 6, area.y, CELL - 2, CELL - 2)
            self._cell(view, card, slot, cell)
        each, top = COLUMNS * ROWS, area.y + CELL + 18
        self._app.canvas.text(
            tr("Synergies and relics") if build.held else tr("No relics yet"),
            area.x,
            top - 12,
            theme.DIM,
        )
        for place, index in enumerate(range(len(build.held))[self._page * each :][:each]):
            cell = Rect(
                area.x + place % COLUMNS * CELL, top + place // COLUMNS * CELL, CELL - 2, CELL - 2
            )
            self._cell(view, build.held[index], SLOT_COUNT + index, cell)
        grid = Rect(area.x, top, COLUMNS * CELL, ROWS * CELL)
        pager = Rect(area.x, grid.bottom + 4, grid.width, 22)
        self._page = self._app.ui.pager("relics", pager, self._page, len(build.held), each, of=grid)

    def _cell(self, view: View, card: messages.Card | None, index: int, cell: Rect) -> None:
        canvas, cache = self._app.canvas, self._sprite_cache
        lit = card is not None and self._app.ui.hot(f"thing {index}", cell)[0]
        canvas.panel(cell, "ui_button", "hover" if lit or index == self._slot else "idle")
        if card is None:
            return
        if card.thing < 0:
            canvas.outline(cell.inset(2), theme.PURPLE)
        canvas.icon(
            cache.sprite(card.icon) if card.icon < len(cache.sprites) else None, *cell.centre
        )
        if card.count > 1:
            canvas.text(str(card.count), cell.right + 1, cell.bottom - 8, align=RIGHT)
        if lit or self._shown is None:
            thing = view.thing(card.thing)
            kind = (
                (thing.gear.summary(), theme.BLUE) if thing and thing.gear else cards.kind_of(thing)
            )
            self._shown = (
                plain(card.name) + f" \u00d7{card.count}" * (card.count > 1),
                kind,
                card.lines,
            )
            self._slot = index if index < SLOT_COUNT else -1

    def _draw_stats(self, build: messages.Build, area: Rect) -> None:
        ui, canvas = self._app.ui, self._app.canvas
        for row, stat in enumerate(build.stats[self._stat_page * STAT_ROWS :][:STAT_ROWS]):
            line = Rect(area.x, area.y + row * STAT_STEP, area.width, STAT_STEP)
            if lit := ui.hot(f"stat {row}", line)[0]:
                canvas.fill(line, theme.SLATE)
                self._shown, self._slot = (
                    (plain(stat.name), (plain(stat.value), theme.BLUE), stat.lines),
                    -1,
                )
            canvas.label(
                plain(stat.name),
                line._replace(x=line.x + 3, width=line.width - 60),
                theme.GOLD if lit else theme.PALE,
                LEFT,
            )
            canvas.label(
                plain(stat.value), line._replace(width=line.width - 3), theme.BRIGHT, RIGHT
            )
        pager = Rect(area.x, area.bottom + 4, area.width, 22)
        self._stat_page = ui.pager(
            "stats", pager, self._stat_page, len(build.stats), STAT_ROWS, of=area
        )

    def _draw_shown(self, area: Rect) -> None:
        canvas, inside = self._app.canvas, area.inset(7)
        canvas.fill(area, theme.INK, 0.5)
        if self._shown:
            title, (kind, tint), lines = self._shown
            y = canvas.paragraph(title, inside.x, inside.y, inside.width, theme.GOLD, most_lines=2)
            y = canvas.paragraph(kind, inside.x, y, inside.width, tint, most_lines=2) if kind else y
            cards.draw_lines(canvas, lines, inside._replace(y=y + 4, height=inside.bottom - y))
