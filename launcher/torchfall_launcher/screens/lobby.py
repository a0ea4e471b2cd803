"""Where a class is chosen, before each run."""

from torchfall.net import messages
from torchfall.render.wardrobe import Wardrobe
from torchfall_launcher import screens
from torchfall_launcher.app import App, Screen
from torchfall_launcher.screens.hero_picker import pick_hero
from torchfall_launcher.ui.canvas import Rect
from torchfall_launcher.visit import Visit


class Lobby:
    """While `hidden`, it only waits for a run that has already been asked for."""

    def __init__(self, app: App, visit: Visit, *, hidden: bool = False) -> None:
        assert visit.client and visit.client.session and visit.client.session.seat
        self._app, self._visit, self._hidden = app, visit, hidden
        self._client, self._session = visit.client, visit.client.session
        session = self._session
        self._wardrobe = Wardrobe(
            session.catalog, session.downloads.path, app.display.pictures.atlas
        )
        self._hero = visit.client.session.seat.hero

    def frame(self, seconds: float) -> Screen | None:
        app, visit, ui = self._app, self._visit, self._app.ui
        visit.poll()
        if visit.ended:
            return screens.Title(app, visit.ended)
        if self._session.view.complete:
            return screens.Run(app, visit)
        app.menu_scene()
        if self._session.notices:
            return screens.Title(app, self._session.notices[0].text)
        if self._hidden:
            return self
        area = ui.dialog("Choose a hero", 360, 336)
        self._hero = pick_hero(ui, area, self._wardrobe, self._hero)
        if ui.button("Descend", Rect(area.right - 120, area.bottom - 24, 120, 24)):
            self._client.send(messages.Choose(self._hero, True))
            self._client.send(messages.Start())
        if ui.button("Back", Rect(area.x, area.bottom - 24, 90, 24)) or ui.back:
            return screens.Title(app)
        return self
