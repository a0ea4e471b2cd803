"""From an index's address to playing, in the launcher itself, drawn offscreen."""

import json
import shutil
import threading

import pytest
from PIL import Image

from support.indexes import add_zip, mod
from support.programs import ROOT, wait_for
from torchfall.png import encode_png
from torchfall_launcher.app import App
from torchfall_launcher.screens.routes import ROUTES
from torchfall_launcher.screens.title import TitleScreen


class Player:
    """Presses a gamepad's buttons, or types."""

    def __init__(self):
        self.app = App(ROUTES, offscreen=True)
        self.app.profile.is_named = True
        self.screen = TitleScreen(self.app)

    def frame(self, *strokes):
        devices = self.app.devices

        def poll(now):
            devices.pressed, devices.strokes = list(strokes), list(strokes)

        devices.poll = poll
        self.screen = self.app.step(self.screen, 1 / 30)

    def until(self, condition, what):
        wait_for(lambda: self.frame() or condition(), what)

    def choose(self, *widgets):
        for widget in widgets:
            self.until(lambda widget=widget: widget in self.app.ui.areas, widget)
            self.app.ui.focus = widget
            self.frame("pad_face_a")


@pytest.fixture
def player(home):
    (home / "mods").mkdir(parents=True)
    (home / "settings.json").write_text(json.dumps({"window_size": [640, 360]}))
    player = Player()
    player.app.mods_folder = str(home / "mods")
    yield player
    player.app.close()


def test_from_an_address_to_a_mod_with_two_dependencies(player, site, web, versions):
    picture = {"pictures/a.png": encode_png(Image.new("RGB", (480, 270), "#00ff00"))}
    add_zip(site, "cloth"), add_zip(site, "dye", starts_off=True)
    add_zip(site, "hats", files=picture, requires={"cloth": "^1", "dye": "*"})
    mod("index", site)
    app, allowed = player.app, threading.Event()
    web.tricks["/dye-1.0.0.zip"] = lambda handler: allowed.wait(60) and handler.send_error(500)
    player.choose("Mods", "Get mods")
    player.until(lambda: app.ui.focus == "index", "the question for an index")
    player.frame(*web.url)
    assert not web.asked
    player.choose("Done", "offer hats")
    player.until(lambda: app.display.screenshot().getpixel((300, 100))[1] > 240, "the picture")
    player.choose("get", "agree")
    player.until(lambda: "/dye-1.0.0.zip" in web.asked, "frames while the server is silent")
    web.tricks.clear()
    allowed.set()
    player.until(lambda: "Try again" in app.ui.areas, "the failure")
    assert not versions()
    player.choose("Try again", "agree", "OK", "Done", "Sets")
    assert versions() == dict.fromkeys(("cloth", "dye", "hats"), "1.0.0")
    player.frame()
    player.choose("Done")
    reports = app.dialogs[-1][0]._reports
    player.until(lambda: [each.state for each in reports() or ()] == ["on"] * 3, "all to load")
    player.choose("Done")


def test_a_save_that_lacks_its_mod_offers_it_and_then_goes_on(player, site, home, versions):
    add_zip(site, "siege")
    mod("index", site)
    (home / "saves").mkdir()
    shutil.copy(ROOT / "tests" / "samples" / "saves-1" / "siege.save", home / "saves")
    player.screen = TitleScreen(player.app)
    player.choose("Continue", "host 0", "Indexes")
    player.until(lambda: player.app.ui.focus == "index", "the question for an index")
    player.frame(*str(site), "enter")
    player.choose("Done", "agree", "OK")
    assert versions() == {"siege": "1.0.0"}
    assert type(player.app.dialogs[-1][0]).__name__ == "HostPrompt"
