"""Which screen each `Route` opens."""

import functools

from torchfall_launcher.app import App, Routes
from torchfall_launcher.screens.loading import Loading
from torchfall_launcher.screens.lobby import Lobby
from torchfall_launcher.screens.play import Play
from torchfall_launcher.screens.run import Run
from torchfall_launcher.screens.summary import Summary
from torchfall_launcher.screens.title import Title
from torchfall_launcher.ui.screen import Route, Screen


def _disconnect(app: App) -> Screen:
    if not (connection := app.connection) or not connection.way_back:
        return Play(app)
    trouble = connection.ending.text if connection.ending else ""
    app.leave()
    return connection.way_back(trouble)


ROUTES: Routes = {
    Route.TITLE: Title,
    Route.PLAY_MENU: Play,
    Route.LOADING: Loading,
    Route.QUICK_START: functools.partial(Loading, straight_in=True),
    Route.LOBBY: Lobby,
    Route.RUN: Run,
    Route.SUMMARY: Summary,
    Route.DISCONNECT: _disconnect,
    Route.QUIT: lambda app: None,
}
