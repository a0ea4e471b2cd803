"""Where a visit ends."""

from torchfall_launcher import screens
from torchfall_launcher.app import App, Screen

TRIAL_KEY = "f9"


def leave_server(app: App, trouble: str = "") -> Screen:
    if not (connection := app.connection) or not connection.way_back:
        return screens.Play(app)
    trouble = trouble or (connection.ending.text if connection.ending else "")
    app.leave()
    return connection.way_back(trouble)
