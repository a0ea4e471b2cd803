"""Draws a replay at any moment: for the viewer, for stills and clips, and for the summary."""

import contextlib
from collections.abc import Callable
from pathlib import Path

from torchfall.api.space import TICKS_PER_SECOND
from torchfall.errors import unknown
from torchfall.folders import cache_folder
from torchfall.render.scene import Scene
from torchfall.render.sprite_cache import SpriteCache
from torchfall.render.viewport import Box
from torchfall.replays.playback import Playback
from torchfall.replays.reader import Replay
from torchfall_launcher.app import App
from torchfall_launcher.input.steering import Steering
from torchfall_launcher.play.camera_control import CameraControl
from torchfall_launcher.play.hud.notices import NoticeLog
from torchfall_launcher.play.windows.interface import Interface
from torchfall_launcher.screens.hud_parts import HudParts
from torchfall_launcher.ui import theme

FOR_PLAYING = {"hints", "prompt_key"}
"""The parts of the HUD that only say which key to press."""
LEAD_IN_TICKS, LEAD_IN_STEP = 24, 4


class ReplayPicture:
    """A replay's file, its playback and its scene. `tick` may be between two."""

    def __init__(self, app: App, path: Path, art: SpriteCache | None = None) -> None:
        """Raises `Mistake`, as does any step in time. `art` is the same catalog's, if at hand."""
        self._app, self.zoom, self.is_heard = app, 1.0, False
        self.focus: complex | None = None
        """Of a free camera."""
        with contextlib.ExitStack() as stack:
            self.replay = stack.enter_context(contextlib.closing(Replay(path)))
            self.playback = Playback(self.replay, cache_folder() / "assets")
            session = self.playback.session
            art = art if art and art.looks[0] == session.catalog.edition else None
            self.scene = Scene(app.display, session, theme.FEEDBACK, self._play, art)
            stack.callback(self.scene.close)
            self.close: Callable[[], object] = stack.pop_all().close
        self.scene.predicts, self.scene.flashes = False, app.settings.flashes
        self.scene.shake_strength = app.settings.shake / 100
        self.tick, self._now, self._seconds = float(self.playback.tick), 0.0, 0.0
        self._shown: tuple[object, int] | None = None

    def _play(self, sound: Path | None) -> None:
        if self.is_heard:
            self._app.audio.play(sound)

    @property
    def seconds(self) -> float:
        return (self.tick - self.replay.first_tick) / TICKS_PER_SECOND

    @property
    def length(self) -> float:
        return (self.replay.last_tick - self.replay.first_tick) / TICKS_PER_SECOND

    def follow(self, name: str) -> None:
        """A player, whose view must have been recorded at this moment."""
        tracks = {each.name.casefold(): each for each in self.playback.tracks}
        if name.casefold() not in tracks:
            raise unknown("recorded player", name, [each.name for each in tracks.values()])
        self.playback.follow(tracks[name.casefold()])

    def seek(self, seconds: float) -> None:
        self.playback.seek(round(self.replay.first_tick + seconds * TICKS_PER_SECOND))
        self.tick = self.playback.tick

    def play(self, seconds: float) -> None:
        tick = min(self.tick + seconds * TICKS_PER_SECOND, self.replay.last_tick)
        self._seconds = (tick - self.tick) / TICKS_PER_SECOND
        self.tick, self._now = tick, self._now + self._seconds
        self.playback.advance(int(tick + 1e-6))

    def lead_in(self, seconds: float, box: Box) -> None:
        """As `seek`, but with the effects that are under way then."""
        self.seek(seconds - LEAD_IN_TICKS / TICKS_PER_SECOND)
        while (left := min(seconds, self.length) - self.seconds) > 1e-6:
            self.draw(box)
            self.play(min(left, LEAD_IN_STEP / TICKS_PER_SECOND))

    def _start_afresh(self) -> None:
        app, session = self._app, self.playback.session
        self.scene.restart(session)
        self._notices, self._camera = NoticeLog(), CameraControl(app.actions)
        self._parts = HudParts(app, session, self._notices, Steering(app.actions), self._camera)
        self._interface = Interface(app.ui, app.actions, self._parts, bool)

    def draw(self, box: Box, *, fill: bool = False) -> None:
        """The world."""
        scene, session = self.scene, self.playback.session
        if self._shown != (shown := (session, self.playback.jumps)):
            self._shown = shown
            self._start_afresh()
        view = session.view
        if not (view.room and view.own and view.kit):
            return
        here = session.prediction.position()
        self._camera.follow(view, scene, complex(*here), self._seconds)
        scene.focus = self._camera.focus if self.focus is None else self.focus
        zoom = min(max(self.zoom * view.room.data.zoom * self._camera.zoom, 0.5), 4)
        scene.stage.arrange(box, zoom, fill=fill)
        scene.draw(self._now, self.tick, here, 0j, view.own.watching)

    def draw_hud(self, box: Box | None, seconds: float) -> None:
        """As the followed player had it, by the replay's own clock."""
        canvas, scene, session = self._app.canvas, self.scene, self.playback.session
        view, interface, now = session.view, self._interface, canvas.now
        if not view.complete:
            return
        canvas.now, self._parts.scene = self._now, scene
        with canvas.region("replay", box, clips=True):
            self._notices.take(session.notices, self._now)
            interface.follow(
                {
                    number: nodes
                    for number, nodes in view.windows.items()
                    if not any(node.name in FOR_PLAYING for node in nodes)
                }
            )
            interface.draw_world(scene, view, seconds)
            interface.draw(scene, view, seconds, is_listening=False)
            interface.fading.apply(scene, seconds)
            if self.focus is None:
                interface.draw_modal(scene, seconds, is_listening=False)
        canvas.now = now

    def play_music(self) -> None:
        view, path_of = self.playback.session.view, self.scene.reactions.sound_path
        if view.room and view.kit:
            room, own = view.room.data, view.kit.music
            layer = path_of(room.music_layer if own < 0 else -1)
            self._app.audio.music(path_of(room.music if own < 0 else own), layer, room.locked)
