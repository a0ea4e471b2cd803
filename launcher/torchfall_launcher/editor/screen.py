"""The editor's screen: a bar of commands, the open page, and a line of help and of problems."""

import contextlib
import tempfile
from collections.abc import Callable
from pathlib import Path

from torchfall.content.plugins import load_content
from torchfall.errors import Mistake
from torchfall.lua.choices import mod_folders
from torchfall.text import plain, shortened
from torchfall.translatable import joined, tr
from torchfall_launcher.app import App
from torchfall_launcher.editor import pages
from torchfall_launcher.editor.context import SQUARE, EditorContext
from torchfall_launcher.editor.draft import Draft
from torchfall_launcher.editor.open_page import OpenPage
from torchfall_launcher.editor.overview import ModOverview
from torchfall_launcher.editor.pages import Page
from torchfall_launcher.play.server_connection import PLAYTEST_KEY
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, LEFT, RIGHT, Rect
from torchfall_launcher.ui.dialogs import MessageDialog, foot, text_dialog
from torchfall_launcher.ui.screen import Route, Screen

TOP, BOTTOM = 24, 28
LOAD_SECONDS, LOOK_SECONDS = 0.25, 1.0
"""After the last change, until the mod is loaded again; and between looks at the disk."""
MOST_LISTED = 8


def open_draft(asked: str, mods_folder: str) -> Draft:
    return Draft(asked, mod_folders(mods_folder), load_content())


class EditorScreen:
    """The editor for one mod: undo, saving and playtests around the open page."""

    def __init__(self, app: App, draft: Draft) -> None:
        self._app, self._draft, self._context = app, draft, EditorContext(app, draft)
        self._overview = ModOverview(self._context, self._open, self._save)
        self._page: OpenPage | None = None
        self._changed, self._looked_at = (0, 0.0), 0.0
        self._trial = app.closing.enter_context(contextlib.ExitStack())
        app.closing.callback(draft.close)
        if draft.trouble:
            app.open(MessageDialog(app.ui, tr("A damaged file"), draft.trouble))
        elif draft.recovered:
            text = tr("What was not saved last time is back. Undo takes it away again.")
            if draft.recovered > 1:
                text += " " + tr(
                    "Another window's work comes back once you save and open the mod again."
                )
            app.open(MessageDialog(app.ui, tr("Unsaved work"), text))

    def _open(self, page: Page) -> None:
        self._page = OpenPage(self._context, page)

    def frame(self, seconds: float) -> Screen | Route:
        context, canvas = self._context, self._context.canvas
        self._app.audio.music(None)
        context.hint, area = "", Rect(0, TOP, canvas.width, canvas.height - TOP - BOTTOM)
        with context.attempt():
            self._keep_up()
        with context.attempt():
            (self._page or self._overview).draw(area)
        with context.attempt():
            self._draw_commands(Rect(0, 0, canvas.width, TOP))
            self._draft.write_journal()
        self._draw_foot(Rect(0, area.bottom, canvas.width, BOTTOM))
        return self

    def _keep_up(self) -> None:
        draft, now = self._draft, self._context.canvas.now
        if self._page and self._page.is_busy:
            return
        if now > self._looked_at + LOOK_SECONDS:
            self._looked_at = now
            if changed := draft.check_disk():
                self._context.say(
                    tr("Another program has changed {files}.", files=", ".join(changed)), theme.GOLD
                )
            draft.write_journal(retry=True)
        if self._changed[0] != draft.workspace.revision:
            self._changed = draft.workspace.revision, now
            if self._page and self._page.parsed.page not in self._overview.pages:
                self._page = None
        if now > self._changed[1] + LOAD_SECONDS:
            draft.load()

    def _draw_commands(self, bar: Rect) -> None:
        context, ui, workspace = self._context, self._context.ui, self._context.workspace
        ui.canvas.fill(bar, theme.INK)
        is_free = ui.listening and not (self._page and self._page.is_busy)
        strokes = context.devices.strokes if is_free else []
        if "undo" in strokes and not context.devices.held.isdisjoint(("lshift", "rshift")):
            strokes = ["redo"]
        play = Rect(bar.right - 82, 2, 80, SQUARE)
        commands: dict[str, tuple[str, object, Callable[[], None]]] = {
            "undo": (tr("Undo (Ctrl+Z)."), workspace.done, self._undo),
            "redo": (tr("Redo (Ctrl+Y)."), workspace.undone, self._redo),
            "save": (
                tr("Save (Ctrl+S) to {folder}", folder=self._draft.folder),
                workspace.unsaved,
                self._save,
            ),
        }
        for number, (name, (hint, possible, run)) in enumerate(commands.items(), -len(commands)):
            place = Rect(play.x + number * (SQUARE + 2) - 4, 2, SQUARE, SQUARE)
            if context.square(name, place, name, hint, enabled=bool(possible)) or name in strokes:
                run()
        key = context.devices.label(PLAYTEST_KEY)
        context.explain(play, tr("Play it as it is now, saved or not. {key} comes back.", key=key))
        has_key = is_free and PLAYTEST_KEY in context.devices.pressed
        if context.row("play", play, tr("Play {key}", key=key), "play") or has_key:
            self._play()
        self._draw_trail(Rect(62, 2, play.x - 140, SQUARE))
        label = tr("Back") if self._page else tr("Leave")
        if ui.button(label, Rect(2, 2, 54, SQUARE), key="back") or ui.back:
            self._back()

    def _draw_trail(self, area: Rect) -> None:
        canvas = self._context.canvas
        name = self._draft.name + "*" * bool(self._draft.workspace.unsaved)
        trail = list(map(plain, (name, *(self._page.trail if self._page else ()))))
        while len(trail) > 3 and canvas.font.width(joined(" > ", trail)) > area.width:
            trail[1:3] = ["..."]
        canvas.label(joined(" > ", trail), area, theme.PALE, LEFT)

    def _undo(self) -> None:
        self._report_step(tr("Undone: a change to {files}."), self._draft.workspace.undo())

    def _redo(self) -> None:
        self._report_step(tr("Redone: a change to {files}."), self._draft.workspace.redo())

    def _report_step(self, done: str, paths: list[str]) -> None:
        page = self._page.parsed.page if self._page else None
        if paths and not (page and pages.table_path(self._draft, page) in paths):
            self._context.say(tr(done, files=", ".join(paths)), theme.GOLD)

    def _problems(self) -> list[str]:
        parsed = self._page.parsed if self._page else None
        found = [str(each).removeprefix(f"{each.source}, ") for each in self._draft.mods.faults]
        if parsed:
            found += [each.text for each in parsed.problems] + [parsed.trouble] * (not found)
        source, left_out = self._draft.source, self._draft.mods.registry.left_out
        return [*filter(None, found), *left_out.get(source.name, ()), *source.data.warnings]

    def _draw_foot(self, bar: Rect) -> None:
        context, canvas, problems = self._context, self._context.canvas, self._problems()
        canvas.fill(bar, theme.INK)
        upper, lower = (Rect(6, bar.y + 2 + 12 * n, bar.width - 12, 12) for n in (0, 1))
        canvas.label(context.hint, upper, theme.PALE, LEFT)
        if context.notice:
            canvas.label(context.notice[0], lower, context.notice[1], LEFT)
        elif not problems:
            canvas.label(tr("No problems."), lower, theme.DIM, LEFT)
        else:
            context.sign("warning", lower.x + 6, lower.centre[1])
            more = " " + tr("(and {count} more)", count=len(problems) - 1)
            more = canvas.font.translator(more) * (len(problems) > 1)
            line = lower._replace(x=lower.x + 16, width=lower.width - 16)
            first = canvas.font.fitted(
                shortened(problems[0]), line.width - canvas.font.width(more) - 4
            )
            canvas.label(first + more, line, theme.RED, LEFT)
            if context.ui.hot("problems", lower)[1]:
                text = shortened(
                    " ".join(map(canvas.font.translator, problems[:MOST_LISTED])), 1000
                )
                context.app.open(MessageDialog(context.ui, tr("Problems"), text))

    def _save(self) -> None:
        had_changes, kept = bool(self._context.workspace.unsaved), self._draft.save()
        text = (
            tr("Saved to {folder}", folder=self._draft.folder)
            if had_changes
            else tr("Nothing has changed.")
        )
        text = (
            tr("Saved. What was there before is kept as {files}.", files=", ".join(kept))
            if kept
            else text
        )
        self._context.say(text, theme.GOLD if kept else theme.GREEN)

    def _back(self) -> None:
        if self._page:
            self._page = self._page if self._page.back() else None
        elif self._context.workspace.unsaved:
            self._app.open(_SaveFirstDialog(self._context, self._leave))
        else:
            self._leave()

    def _leave(self) -> None:
        self._draft.close()
        self._app.go(Route.TITLE)

    def _play(self) -> None:
        app, draft, page = self._app, self._draft, self._page
        draft.load()
        if draft.mods.faults:
            raise Mistake(tr("mend this first: {problem}", problem=self._problems()[0]))
        mode, given = pages.opened(draft, page.parsed.page).trial(page.keys) if page else ("", {})
        folder = self._trial.enter_context(tempfile.TemporaryDirectory(prefix="torchfall-"))
        mods = {name: {"enabled": True} for name in draft.copy_to(Path(folder))}
        server = app.solo_server(mode=mode, mods_folder=folder, mods=mods)
        server.options, server.is_trial = given, True
        app.connect(server).back_to_editor = self._come_back
        app.go(Route.QUICK_START)

    def _come_back(self, trouble: str) -> Screen:
        self._trial.close()
        if trouble:
            self._app.open(MessageDialog(self._app.ui, tr("It has ended"), trouble))
        return self


class _SaveFirstDialog:
    """Asks whether to save or discard the changes before leaving the editor."""

    def __init__(self, context: EditorContext, leave: Callable[[], object]) -> None:
        self._context, self._leave = context, leave

    def frame(self) -> bool:
        ui, draft = self._context.ui, self._context.draft
        area = text_dialog(
            ui, tr("Save first?"), tr("{name} has changes that are not saved.", name=draft.name)
        )
        answers: dict[str, tuple[float, Callable[[], list[str] | None]]] = {
            tr("Save"): (RIGHT, draft.save),
            tr("Throw away"): (CENTRE, draft.discard),
        }
        for label, (side, act) in answers.items():
            if ui.button(label, foot(area, side)):
                with self._context.attempt():
                    if kept := act():
                        text = tr(
                            "What was there before is kept as {files}.", files=", ".join(kept)
                        )
                        self._context.app.open(MessageDialog(ui, tr("Saved"), text))
                    self._leave()
                return False
        return not (ui.button(tr("Stay"), foot(area, LEFT)) or ui.back)
