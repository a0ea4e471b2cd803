"""Which screen each `Route` opens."""

import functools

from torchfall_launcher.app import App, Routes
from torchfall_launcher.screens.loading import LoadingScreen
from torchfall_launcher.screens.lobby import LobbyScreen
from torchfall_launcher.screens.play_menu import PlayMenuScreen
from torchfall_launcher.screens.run import RunScreen
from torchfall_launcher.screens.summary import SummaryScreen
from torchfall_launcher.screens.title import TitleScreen
from torchfall_launcher.ui.screen import Route, Screen


def _disconnect(app: App) -> Screen:
    if not (connection := app.connection) or not connection.back_to_editor:
        return PlayMenuScreen(app)
    trouble = connection.ending.text if connection.ending else ""
    app.leave()
    return connection.back_to_editor(trouble)


ROUTES: Routes = {
    Route.TITLE: TitleScreen,
    Route.PLAY_MENU: PlayMenuScreen,
    Route.LOADING: LoadingScreen,
    Route.QUICK_START: functools.partial(LoadingScreen, straight_in=True),
    Route.LOBBY: LobbyScreen,
    Route.RUN: RunScreen,
    Route.SUMMARY: SummaryScreen,
    Route.DISCONNECT: _disconnect,
    Route.QUIT: lambda app: None,
}
