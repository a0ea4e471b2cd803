"""Where a visit ends."""

from torchfall_launcher import screens
from torchfall_launcher.app import App, Screen

TRIAL_KEY = "f9"


def way_out(app: App, trouble: str = "") -> Screen:
    if not (visit := app.visit) or not visit.way_back:
        return screens.Play(app)
    trouble = trouble or (visit.ending.text if visit.ending else "")
    app.leave()
    return visit.way_back(trouble)
