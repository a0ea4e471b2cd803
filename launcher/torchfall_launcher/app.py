"""The window and its loop: read the devices, let the screen act and draw, show the frame."""

import time
from typing import Protocol

from torchfall.render.audio import Audio
from torchfall.render.display import Display
from torchfall_launcher.actions import Actions
from torchfall_launcher.devices import Devices
from torchfall_launcher.ui.backdrop import Backdrop
from torchfall_launcher.ui.canvas import Canvas
from torchfall_launcher.ui.widgets import Widgets
from torchfall_launcher.visit import Visit

WINDOW_SIZE = 1280, 720
FRAME_CAP = 240
LONGEST_FRAME = 0.25


class Screen(Protocol):
    def frame(self, seconds: float) -> "Screen | None":
        """Act and draw. Returns the screen for the next frame, or None to quit."""


class App:
    def __init__(self, display: Display) -> None:
        self.display = display
        self.audio = Audio()
        self.devices = Devices(display.window)
        self.actions = Actions(self.devices)
        self.canvas = Canvas(display)
        self.ui = Widgets(self.canvas, self.devices, self.play)
        self.backdrop = Backdrop()
        self.visit: Visit | None = None
        self.work = 0.0
        """How long the last frame took, the renderer's share aside."""
        self._fullscreen = False

    def play(self, sound: str) -> None:
        self.audio.play(self.canvas.theme.sound(sound))

    def menu_scene(self, *, company: bool = False) -> None:
        self.audio.music(self.canvas.theme.sound("music_menu"))
        self.backdrop.draw(self.canvas, company=company)

    def leave(self) -> None:
        if self.visit:
            self.visit.close()
        self.visit = None

    def step(self, screen: Screen, seconds: float) -> Screen | None:
        began = time.perf_counter()
        self.devices.poll()
        if self.actions.pressed("fullscreen"):
            self._fullscreen = not self._fullscreen
            self.display.configure(None, self._fullscreen)
        self.canvas.begin(time.monotonic())
        self.ui.begin()
        following = screen.frame(seconds)
        self.ui.end()
        if following is not screen:
            self.ui.focus = None
        if self.ui.pointer:
            self.canvas.icon(self.canvas.theme["ui_cursor"], *self.ui.pointer)
        self.canvas.end()
        self.audio.update(seconds)
        self.work = time.perf_counter() - began
        return None if self.display.show_frame() else following

    def run(self, first: Screen) -> None:
        screen: Screen | None = first
        before = time.monotonic()
        try:
            while screen:
                time.sleep(max(0.0, before + 1 / FRAME_CAP - time.monotonic()))
                seconds, before = (now := time.monotonic()) - before, now
                screen = self.step(screen, min(seconds, LONGEST_FRAME))
        finally:
            self.leave()
            self.audio.close()
            self.display.close()
