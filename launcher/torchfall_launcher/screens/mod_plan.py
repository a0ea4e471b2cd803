"""The dialogs that change which mods the user has: one lists, asks and installs; one removes."""

from collections.abc import Callable

from torchfall.errors import Mistake
from torchfall.sharing.fetching import Fetcher, Progress
from torchfall.sharing.installed import ModLibrary
from torchfall.sharing.installing import carry_out, remove
from torchfall.sharing.plans import Plan
from torchfall.sharing.set_switching import IndexNotAdded
from torchfall.text import plain, written_size
from torchfall.translatable import tr
from torchfall_launcher.screens.mod_access import ModAccess
from torchfall_launcher.screens.mod_indexes import IndexesDialog
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.background_job import BackgroundJob
from torchfall_launcher.ui.canvas import CENTRE, LEFT, RIGHT, Rect
from torchfall_launcher.ui.dialogs import foot, text_dialog
from torchfall_launcher.ui.font import LINE_HEIGHT
from torchfall_launcher.user.indexes import with_index

WIDTH, HEIGHT, LINES = 520, 290, 13
Line = tuple[str, str]
"""A text and its colour."""


def _lines(plan: Plan) -> list[Line]:
    lines, place = [], ""
    for offer, old in plan.downloads:
        if not offer.copy_in and place != (place := offer.place):
            lines.append((tr("From {place}", place=plain(place)), theme.DIM))
        mod, size = f"{offer.name} {offer.release.version}", written_size(offer.release.size)
        if old and old.kind == "installed":
            text = tr("{mod} in the place of {old} ({size})", mod=mod, old=old.version, size=size)
        else:
            text = tr("{mod} ({size})", mod=mod, size=size)
        lines.append((text, theme.BRIGHT))
    if names := ", ".join(plan.switched(True)):
        lines.append((tr("Switch on: {mods}", mods=names), theme.GREEN))
    if names := ", ".join(plan.switched(False)):
        lines.append((tr("Switch off: {mods}", mods=names), theme.PALE))
    lines += [(note, theme.GOLD) for note in plan.notes]
    return lines + [(str(trouble), theme.RED) for trouble in plan.troubles]


class PlanDialog:
    """Works a plan out and lists it. If the user agrees, carries it out and then calls `done`."""

    def __init__(
        self,
        access: ModAccess,
        title: str,
        make_plan: Callable[[], Plan],
        done: Callable[[], object] = lambda: None,
        follow: Callable[[Plan, ModLibrary, Fetcher, Progress], None] = carry_out,
    ) -> None:
        self._access, self._ui, self._title = access, access.app.ui, title
        self._make_plan, self._done, self._follow = make_plan, done, follow
        self._plan_again()

    def _plan_again(self) -> None:
        self._planning = BackgroundJob(lambda _: self._make_plan())
        self._working: BackgroundJob[bool] | None = None
        self._indexes, self._page, self._stage = self._access.app.settings.indexes, 0, ""

    def _start(self, plan: Plan) -> None:
        def work(progress: Progress) -> bool:
            self._follow(plan, self._access.library, self._access.fetcher, progress)
            return True

        self._working = BackgroundJob(work)

    def frame(self) -> bool:
        if self._indexes != self._access.app.settings.indexes:
            self._plan_again()
        area = self._ui.dialog(self._title, WIDTH, HEIGHT)
        planning, working = self._planning, self._working
        if not planning.is_done:
            self._ui.canvas.label(tr("Looking..."), area._replace(height=180), theme.PALE)
            return not self._cancelled(area)
        if mistake := (working or planning).mistake:
            return self._failed(area, mistake)
        plan = planning.result
        assert plan is not None
        return self._progress(area, plan, working) if working else self._question(area, plan)

    def _cancelled(self, area: Rect) -> bool:
        return self._ui.button(tr("Cancel"), foot(area, LEFT)) or self._ui.back

    def _focus_once(self, stage: str, key: str) -> None:
        if stage != self._stage:
            self._stage, self._ui.focus = stage, key

    def _list(self, area: Rect, lines: list[Line]) -> None:
        canvas = self._ui.canvas
        rows = [
            (row, tint)
            for text, tint in lines
            for row in canvas.font.wrapped(plain(text), area.width)
        ]
        for number, (row, tint) in enumerate(rows[self._page * LINES :][:LINES]):
            canvas.text(row, area.x, area.y + number * (LINE_HEIGHT + 1), tint)
        pager = Rect(area.right - 120, area.bottom - 48, 120, 19)
        self._page = self._ui.pager("page", pager, self._page, len(rows), LINES, of=area)

    def _question(self, area: Rect, plan: Plan) -> bool:
        ui = self._ui
        if not (plan.downloads or plan.choices):
            self._list(area, _lines(plan) or [(tr("There is nothing to change."), theme.PALE)])
            return not (ui.button(tr("OK"), foot(area, CENTRE)) or ui.back)
        self._list(area, _lines(plan))
        if plan.downloads:
            total = tr("{size} in all", size=written_size(plan.size))
            ui.canvas.label(total, foot(area, CENTRE, 200), theme.PALE)
        self._focus_once("question", "agree")
        if ui.button(
            tr("Install") if plan.downloads else tr("Switch"), foot(area, RIGHT), key="agree"
        ):
            self._start(plan)
            return True
        return not self._cancelled(area)

    def _progress(self, area: Rect, plan: Plan, job: BackgroundJob[bool]) -> bool:
        ui = self._ui
        self._list(area, _lines(plan))
        if not job.is_done:
            bar = Rect(area.x + 130, area.bottom - 18, area.width - 130, 12)
            ui.canvas.bar(bar, job.progress / max(1, plan.size), theme.GOLD)
            job.is_cancelled |= self._cancelled(area)
            is_past_stopping = job.progress >= plan.size
            return is_past_stopping or not job.is_cancelled
        if not job.result:
            return job.mistake is not None
        said = tr("It is done.")
        ui.canvas.label(said, foot(area, LEFT, area.width - 130), theme.GREEN, LEFT)
        self._focus_once("done", "OK")
        if is_closed := ui.button(tr("OK"), foot(area, RIGHT)) or ui.back:
            self._done()
        return not is_closed

    def _failed(self, area: Rect, mistake: Mistake) -> bool:
        app, ui = self._access.app, self._ui
        self._list(area, [(tr("Nothing has been changed."), theme.PALE), (str(mistake), theme.RED)])
        self._focus_once("failed", "Back")
        is_closed = ui.button(tr("Back"), foot(area, LEFT)) or ui.back
        if isinstance(mistake, IndexNotAdded):
            if ui.button(tr("Add that index"), foot(area, CENTRE, 180)):
                try:
                    app.settings.indexes = with_index(app.settings.indexes, mistake.place)
                except Mistake:  # the list is full
                    app.open(IndexesDialog(app))
        elif ui.button(tr("Indexes"), foot(area, CENTRE)):
            app.open(IndexesDialog(app))
        if ui.button(tr("Try again"), foot(area, RIGHT)):
            self._plan_again()
        return not is_closed


class RemoveDialog:
    """Asks whether to remove an installed mod, and does so or says why not."""

    def __init__(self, access: ModAccess, name: str) -> None:
        self._access, self._name = access, name
        self._job: BackgroundJob[object] | None = None

    def frame(self) -> bool:
        ui, job = self._access.app.ui, self._job
        if job and job.is_done:
            if not job.mistake:
                return False
            area = text_dialog(ui, tr("Not removed"), str(job.mistake))
            return not (ui.button(tr("OK"), foot(area, CENTRE)) or ui.back)
        text = tr("{mod} will be deleted. Its settings and what it remembers stay.", mod=self._name)
        area = text_dialog(ui, tr("Remove it?"), text)
        is_kept = ui.button(tr("Keep"), foot(area, LEFT), enabled=not job) or ui.back
        if ui.button(tr("Remove"), foot(area, RIGHT), enabled=not job):
            self._job = BackgroundJob(lambda _: remove(self._access.library, [self._name]))
        return bool(self._job) or not is_kept
