"""The whole launcher, drawn offscreen and worked by a virtual gamepad."""

import json

import pytest

from support.pads import VirtualPad
from support.programs import wait_for
from support.screens import Spy
from torchfall_launcher.app import App
from torchfall_launcher.screens.lobby import LobbyScreen
from torchfall_launcher.screens.play_menu import PlayMenuScreen
from torchfall_launcher.screens.routes import ROUTES
from torchfall_launcher.screens.run import RunScreen
from torchfall_launcher.screens.title import TitleScreen


class Couch:
    def __init__(self):
        self.app, self.pad = App(ROUTES, offscreen=True), VirtualPad()
        self.screen = TitleScreen(self.app)
        self.frame()

    def frame(self):
        self.screen = self.app.step(self.screen, 1 / 30)

    def until(self, condition, what):
        wait_for(lambda: self.frame() or condition(), what)

    def tap(self, *buttons):
        for button in buttons:
            for held in ([button], [], []):
                self.pad.set(*held)
                self.frame()

    def reachable(self):
        """Every widget that the direction pad can get to from the focus."""
        ui, found = self.app.ui, {self.app.ui.focus}
        for start in (pending := [ui.focus]):
            steps = start in ("mode", "difficulty")  # left and right would change what is shown
            for way in ("up", "down") if steps else ("up", "down", "left", "right"):
                ui.focus = start
                self.tap(f"dpad_{way}")
                pending += {ui.focus} - found
                found.add(ui.focus)
        return found

    def choose(self, widget):
        self.app.ui.focus = widget
        self.tap("face_a")


@pytest.fixture
def couch(tmp_path, monkeypatch):
    monkeypatch.setenv("TORCHFALL_HOME", str(tmp_path))
    (tmp_path / "settings.json").write_text(json.dumps({"window_size": [640, 360]}))
    couch = Couch()
    couch.choose("OK")  # a new profile is asked its name
    yield couch
    couch.app.close()
    couch.pad.unplug()


@pytest.mark.parametrize(
    ("make", "labels"),
    [("xbox", "A B RT"), ("playstation", "\u00d7 ○ R2"), ("switch", "B A ZR")],
)
def test_each_make_has_the_same_places_under_its_own_labels(couch, make, labels):
    pad = VirtualPad(make)
    pad.set("face_x")
    couch.frame()
    pad.unplug()
    devices = couch.app.devices
    assert devices.pressed == ["pad_face_x"]
    assert [devices.label(f"pad_{n}") for n in ("face_a", "face_b", "rtrigger")] == labels.split()


def test_a_stick_has_a_round_dead_zone_and_keeps_its_angle(couch):
    couch.pad.set(left_x=0.12, left_y=-0.12, right_x=0.3, right_y=0.4, rtrigger=1)
    couch.frame()
    tilts = couch.app.sofa.pads[0].amounts
    assert set(tilts) == {"pad_right_right", "pad_right_up", "pad_rtrigger"}
    assert tilts["pad_right_right"] / tilts["pad_right_up"] == pytest.approx(3 / 4, abs=0.001)
    couch.app.settings.dead_zone = 10
    couch.frame()
    assert "pad_left_down" in couch.app.sofa.pads[0].amounts


@pytest.mark.parametrize(
    "way",
    [
        (),
        ("Info",),
        ("Play",),
        ("Play", "Host a game"),
        *(
            ("Settings", f"tab {tab}")
            for tab in ("Sound", "Display", "Controls", "Game", "Network")
        ),
    ],
    ids=" ".join,
)
def test_every_widget_of_a_screen_can_be_reached(couch, way):
    for widget in way:
        couch.choose(widget)
    couch.app._apply_settings = lambda: None  # on the way, left and right change every value
    assert couch.reachable() >= {key for key in couch.app.ui.areas if not key.startswith("bind")}


def test_a_gamepad_types_a_name_starts_a_run_moves_aims_and_leaves(couch, tmp_path, monkeypatch):
    spy, app = Spy(tmp_path), couch.app
    monkeypatch.setenv("PYTHONPATH", spy.environment["PYTHONPATH"])
    app.profile.name = "Ad"
    couch.tap("face_a", "dpad_up", "face_a", "dpad_down", "dpad_down", "face_a", "start")
    assert isinstance(couch.screen, PlayMenuScreen) and app.profile.name == "Ada"
    couch.tap("dpad_down", "face_a")
    couch.until(lambda: isinstance(couch.screen, LobbyScreen) and app.dialogs, "the opening")
    couch.tap("face_b")
    couch.until(lambda: "go" in app.ui.areas, "the lobby")
    assert couch.reachable() == set(app.ui.areas)
    couch.choose("go")
    couch.until(lambda: isinstance(couch.screen, RunScreen), "the run")
    start = spy.player()
    spy.order('game.players[0].room.spawn("spy:moth", game.players[0].x - 60, game.players[0].y)')
    couch.pad.set(right_x=-1, rtrigger=1)
    couch.until(lambda: spy.state()["kills"] == 1, "the moth to be slain")
    couch.pad.set(left_y=0.6)
    couch.until(lambda: spy.player()["y"] > start["y"] + 8, "the player to walk north")
    assert (start["name"], spy.player()["x"]) == ("Ada", pytest.approx(start["x"], abs=8))
    couch.pad.set()
    spy.offer_relics()

    def ids(keys):
        return {key.partition(" (")[0]: key for key in keys if key}

    couch.until(lambda: "card 2" in ids(app.ui.areas) or couch.tap("face_a"), "an offer")
    couch.until(
        lambda: couch.tap("dpad_right") or "card 2" in ids([app.ui.focus]), "the third card"
    )
    assert set(ids(couch.reachable())) >= {"card 0", "card 1", "option 0", "option 1", "option 2"}
    couch.choose(ids(app.ui.areas)["card 1"])
    couch.until(lambda: spy.player()["relics"], "a relic")
    couch.until(lambda: "card 1" not in ids(app.ui.areas), "the offer to close")
    couch.tap("start", "dpad_right", *["dpad_down"] * 3, "face_a")
    assert isinstance(couch.screen, TitleScreen)
    couch.tap("face_b")
    assert isinstance(couch.screen, TitleScreen)
