"""The dialog in which the mods of the user's indexes are searched, looked at and installed."""

import numpy as np

from torchfall.lua.versions import comparable
from torchfall.png import decode_png
from torchfall.render.atlas import Pixels
from torchfall.sharing.index_format import PICTURE_SIZE, Picture
from torchfall.sharing.installed import LocalMod, LocalMods
from torchfall.sharing.offers import Offer, Offers
from torchfall.sharing.plans import Plan, newer_offer, plan_install, plan_update
from torchfall.sharing.resolving import Demand
from torchfall.text import plain, written_size
from torchfall.translatable import tr
from torchfall_launcher.screens.mod_access import ModAccess
from torchfall_launcher.screens.mod_indexes import IndexesDialog
from torchfall_launcher.screens.mod_plan import PlanDialog, RemoveDialog
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.background_job import BackgroundJob
from torchfall_launcher.ui.canvas import CENTRE, LEFT, RIGHT, Rect
from torchfall_launcher.ui.dialogs import Dialog, foot
from torchfall_launcher.ui.widgets import ROW

LIST_WIDTH, ROWS, STEP, LONGEST_SEARCH = 216, 9, 23, 60
PICTURE_WIDTH, PICTURE_HEIGHT, KEPT_PICTURES = 240, 135, 32


class ModBrowser:
    """The list is fetched when it opens, and again whenever the indexes have changed."""

    def __init__(self, access: ModAccess) -> None:
        self._access, self._app = access, access.app
        self._indexes: tuple[str, ...] | None = None
        self._fetching: BackgroundJob[Offers] | None = None
        self._scanning: BackgroundJob[LocalMods] | None = None
        self._local: LocalMods = {}
        self._found: tuple[str, Offers, list[list[Offer]]] | None = None
        self._search, self._name, self._page, self._version, self._picture = "", "", 0, 0, 0
        self._pictures: dict[Picture, BackgroundJob[Pixels]] = {}

    def _open(self, dialog: Dialog) -> None:
        """What is installed is looked at again once it has closed."""
        self._app.open(dialog)
        self._scanning = None

    def _keep_up(self) -> None:
        app, access = self._app, self._access
        if self._indexes != app.settings.indexes:
            if self._indexes is None and not app.settings.indexes:
                app.open(IndexesDialog(app))
            self._indexes, self._pictures = app.settings.indexes, {}
            self._fetching = BackgroundJob(lambda _: access.offers()) if self._indexes else None
        if self._fetching and self._fetching.is_done and not self._scanning:
            self._scanning = BackgroundJob(lambda _: access.library.mods())
        if self._scanning and self._scanning.result is not None:
            self._local = self._scanning.result

    def frame(self) -> bool:
        self._keep_up()
        app, ui, access, job = self._app, self._app.ui, self._access, self._fetching
        area = ui.dialog(tr("Get mods"), 628, 352)
        body = area._replace(height=area.height - 30)
        if job and job.result and job.result.by_name:
            self._browse(job.result, body)
        else:
            self._explain(body)
        first = foot(area, LEFT, 104)
        if ui.button(tr("Indexes"), first):
            app.open(IndexesDialog(app))
        if ui.button(tr("Refresh"), first._replace(x=first.right + 8), enabled=bool(job)):
            self._indexes = ()
        if ui.button(tr("Update all"), first._replace(x=area.x + LIST_WIDTH + 14, width=130)):

            def make_plan() -> Plan:
                return plan_update(access.library, access.fetcher, access.places)

            self._open(PlanDialog(access, tr("Update"), make_plan))
        return not (ui.button(tr("Done"), foot(area, RIGHT)) or ui.back)

    def _explain(self, area: Rect) -> None:
        """Why there is no list."""
        job, tint = self._fetching, theme.PALE
        if not job:
            texts = [tr("You have no index yet. Add one under Indexes.")]
        elif not job.is_done:
            texts = [tr("Looking...")]
        elif troubles := job.result.troubles if job.result else [job.mistake]:
            texts, tint = [str(each) for each in troubles], theme.RED
        else:
            texts = [tr("Your indexes have no mods.")]
        y = area.y + 90 - 15 * len(texts)
        for text in texts:
            y = 6 + self._app.canvas.paragraph(
                plain(text), area.x, y, area.width, tint, align=CENTRE, most_lines=3
            )

    def _browse(self, offers: Offers, area: Rect) -> None:
        ui = self._app.ui
        line = Rect(area.x, area.y, LIST_WIDTH, ROW)
        self._search, _ = ui.entry("search", line, self._search, LONGEST_SEARCH, tr("Search"))
        if not self._found or self._found[0] != self._search or self._found[1] is not offers:
            self._found, self._page = (self._search, offers, offers.search(self._search)), 0
        side = Rect(line.right + 14, area.y, area.width - LIST_WIDTH - 14, area.height)
        if offers.troubles:
            trouble = plain(str(offers.troubles[0]))
            ui.canvas.paragraph(
                trouble, side.x, side.bottom - 24, side.width, theme.RED, most_lines=2
            )
        if found := self._found[2]:
            place = Rect(area.x, line.bottom + 5, LIST_WIDTH, area.height - ROW - 5)
            self._details(self._list(found, offers, place), side)
        else:
            ui.canvas.label(tr("No mod was found."), side._replace(height=200), theme.PALE)

    def _state(self, name: str, offers: Offers) -> tuple[str, str]:
        if not (mine := self._local.get(name)):
            return "", theme.DIM
        if mine.is_replaceable and newer_offer(mine, offers):
            return tr("Update"), theme.GOLD
        return {
            "installed": (tr("Installed"), theme.GREEN),
            "edited": (tr("Edited"), theme.BLUE),
            "own": (tr("Your own"), theme.BLUE),
            "example": (tr("Built in"), theme.DIM),
        }[mine.kind]

    def _list(self, found: list[list[Offer]], offers: Offers, area: Rect) -> list[Offer]:
        ui, shown = self._app.ui, found[self._page * ROWS :][:ROWS]
        chosen = next((each for each in shown if each[0].name == self._name), shown[0])
        for number, versions in enumerate(shown):
            name, row = versions[0].name, Rect(area.x, area.y + number * STEP, area.width, STEP - 2)
            if ui.button("", row, key=f"offer {name}"):
                if versions is chosen and ui.devices.hands != "mouse":
                    ui.focus = "get"
                chosen = versions
            (word, tint), inside = self._state(name, offers), row.inset(6)
            room = inside._replace(width=inside.width - 80 * bool(word))
            ui.canvas.label(name, room, theme.GOLD if versions is chosen else theme.BRIGHT, LEFT)
            ui.canvas.label(word, inside._replace(x=inside.right - 76, width=76), tint, RIGHT)
            if versions is chosen:
                ui.canvas.outline(row, theme.GOLD)
        pager = Rect(area.x, area.y + ROWS * STEP + 2, area.width, 19)
        self._page = ui.pager("offers", pager, self._page, len(found), ROWS, of=area)
        if chosen[0].name != self._name:
            self._name, self._version, self._picture = chosen[0].name, 0, 0
        return chosen

    def _details(self, versions: list[Offer], area: Rect) -> None:
        ui, canvas = self._app.ui, self._app.canvas
        offer = versions[min(self._version, len(versions) - 1)]
        release, left = offer.release, area.x + PICTURE_WIDTH + 8
        column = Rect(left, area.y, area.right - left, ROW)
        title = Rect(area.x, area.y, PICTURE_WIDTH, ROW)
        canvas.label(f"{offer.name} {release.version}", title, theme.GOLD, LEFT)
        self._actions(offer, column, is_best=offer is versions[0])
        below = column._replace(y=area.y + 2 * (ROW + 5))
        if len(versions) > 1:
            numbers = range(len(versions))
            self._version = ui.stepper(
                "version", below, numbers, self._version, lambda n: versions[n].release.version
            )
        y = below.bottom + 6
        for fact in filter(None, (written_size(release.size), release.author, release.license)):
            y = canvas.paragraph(fact, left, y, column.width, theme.DIM, most_lines=2) + 2
        self._show_picture(offer, Rect(area.x, area.y + ROW + 5, PICTURE_WIDTH, PICTURE_HEIGHT))
        y = area.y + ROW + PICTURE_HEIGHT + 12
        y = canvas.paragraph(release.description, area.x, y, area.width, most_lines=3) + 3
        needs = ", ".join(
            f"{n} {wanted}".removesuffix(" *") for n, wanted in release.requires.items()
        )
        for text, tint in (
            ("" if offer.can_run else tr("It needs a newer game."), theme.RED),
            (needs and tr("Needs {mods}", mods=plain(needs)), theme.BRIGHT),
            (", ".join(release.tags), theme.BLUE),
        ):
            y = canvas.paragraph(text, area.x, y, area.width, tint, most_lines=1)

    def _actions(self, offer: Offer, area: Rect, *, is_best: bool) -> None:
        ui, access, mine = self._app.ui, self._access, self._local.get(offer.name)
        label, is_needed = _action(offer, mine, is_best=is_best)
        assert self._found
        if ui.button(label, area, enabled=is_needed and offer.can_run, key="get"):
            demand, listed = Demand(offer.name, offer.release.version), [self._found[1]]

            def make_plan() -> Plan:
                """A further try asks the indexes again, since they may have changed."""
                known = listed.pop() if listed else access.offers()
                return plan_install(access.library, known, [demand], newest=False)

            self._open(PlanDialog(access, label, make_plan))
        is_installed = mine is not None and mine.kind == "installed"
        if is_installed and ui.button(tr("Remove"), area._replace(y=area.bottom + 5)):
            self._open(RemoveDialog(access, offer.name))

    def _fetch_picture(self, place: str, picture: Picture) -> Pixels:
        data = self._access.fetcher.file(place, picture)
        image = decode_png(data, PICTURE_SIZE[0] * PICTURE_SIZE[1])
        image.thumbnail(PICTURE_SIZE)
        return np.asarray(image)

    def _show_picture(self, offer: Offer, area: Rect) -> None:
        """Only the one that is looked at is fetched, and few at a time."""
        ui, pictures, jobs = self._app.ui, offer.release.pictures, self._pictures
        ui.canvas.fill(area, theme.INK)
        if not pictures:
            ui.canvas.label(tr("No picture"), area, theme.DIM)
            return
        picture = pictures[self._picture % len(pictures)]
        if picture not in jobs and sum(not job.is_done for job in jobs.values()) < 3:
            jobs[picture] = BackgroundJob(lambda _: self._fetch_picture(offer.place, picture))
            if len(jobs) > KEPT_PICTURES:
                del jobs[next(key for key, job in jobs.items() if job.is_done)]
        if (job := jobs.get(picture)) and job.result is not None:
            ui.canvas.picture(job.result, area)
        else:
            text = tr("No picture") if job and job.is_done else tr("Loading...")
            ui.canvas.label(text, area, theme.DIM)
        pager = Rect(area.right - 80, area.bottom - 19, 80, 19)
        self._picture = ui.pager("picture", pager, self._picture, len(pictures), 1, of=area)


def _action(offer: Offer, mine: LocalMod | None, *, is_best: bool) -> tuple[str, bool]:
    """The label of the button that gets a version, and whether it has anything to do."""
    if mine and mine.version == offer.release.version:
        return (tr("It is on"), False) if mine.is_on else (tr("Switch on"), True)
    is_newer = mine and is_best and comparable(offer.release.version) > comparable(mine.version)
    return tr("Update") if is_newer else tr("Install"), True
