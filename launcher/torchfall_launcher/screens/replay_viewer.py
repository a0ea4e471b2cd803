"""Watches a replay: at any speed, from any moment, as any of its players or with a free camera."""

import contextlib
from pathlib import Path

from torchfall.api.space import TICKS_PER_SECOND
from torchfall.errors import Mistake
from torchfall.replays.format import Mark
from torchfall.text import plain
from torchfall.translatable import tr
from torchfall_launcher.app import App
from torchfall_launcher.play.clip_job import ClipJob
from torchfall_launcher.screens.replay_picture import ReplayPicture
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, LEFT, RIGHT, Rect
from torchfall_launcher.ui.dialogs import MessageDialog
from torchfall_launcher.ui.screen import Route, Screen

SPEEDS, ZOOMS = (0.25, 0.5, 1, 2, 4, 8), (0.5, 0.75, 1, 1.5, 2, 3)
BAR_HEIGHT, SKIP_SECONDS, NEWS_SECONDS, PAN_SPEED = 56, 5, 8, 0.75
BEFORE_A_MARK, NEAR_A_MARK = 3, 4  # seconds, and units
MARK_COLOURS = {"boss": theme.GOLD, "death": theme.RED}
PAN_KEYS = {"w": 1j, "a": -1, "s": -1j, "d": 1}
HINT = tr("Space: pause   , . step   [ ] speed   WASD: free camera   - = zoom   H: HUD")


def clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"


def _stepped(options: tuple[float, ...], value: float, step: int) -> float:
    return options[min(max(options.index(value) + step, 0), len(options) - 1)]


class ReplayScreen:
    """The picture, over a timeline and a row of buttons. Raises `Mistake` for a damaged file."""

    def __init__(self, app: App, path: Path, *, then: Route = Route.TITLE) -> None:
        self._app, self._then = app, then
        self.picture = ReplayPicture(app, path)
        self._open = app.closing.enter_context(contextlib.ExitStack())
        self._open.callback(self.picture.close)
        self.speed: float = 1
        self.is_playing = self._has_hud = True
        self._clip: ClipJob | None = None
        self._news = "", 0.0
        catalog, downloads = (
            self.picture.playback.session.catalog,
            self.picture.playback.session.downloads,
        )
        paths = ((each.id, downloads.found(each)) for each in catalog.translations)
        app.local_catalogs = {id: path.read_bytes() for id, path in paths if path}

    def frame(self, seconds: float) -> Screen | Route:
        app, canvas, picture = self._app, self._app.canvas, self.picture
        bar = Rect(0, canvas.height - BAR_HEIGHT, canvas.width, BAR_HEIGHT)
        box = canvas.to_window(Rect(0, 0, canvas.width, bar.y))
        try:
            if app.ui.listening:
                self._read_keys(seconds)
            self.is_playing &= picture.seconds < picture.length
            picture.play(seconds * self.speed * self.is_playing)
            picture.is_heard = self.speed <= 2
            picture.draw(box, fill=True)
            if self._has_hud:
                picture.draw_hud(box, seconds)
            picture.play_music()
            leaves = self._draw_bar(bar)
        except Mistake as mistake:
            app.open(MessageDialog(app.ui, tr("Replays"), str(mistake)))
            leaves, self._then = True, Route.TITLE
        if leaves or app.ui.back:
            self._open.close()
            app.local_catalogs = {}
            return self._then
        return self

    def _step(self, ticks: int) -> None:
        picture, self.is_playing = self.picture, False
        if ticks > 0:
            picture.play(ticks / TICKS_PER_SECOND)
        else:
            picture.seek(picture.seconds + ticks / TICKS_PER_SECOND)

    def _toggle(self) -> None:
        if self.picture.seconds >= self.picture.length:
            self.picture.seek(0)
        self.is_playing = not self.is_playing

    def _read_keys(self, seconds: float) -> None:
        app, picture, pressed = self._app, self.picture, self._app.devices.pressed
        if "space" in pressed or "pad_start" in pressed:
            app.ui.accept = False
            self._toggle()
        if step := ("." in pressed or "pad_rtrigger" in pressed) - (
            "," in pressed or "pad_ltrigger" in pressed
        ):
            self._step(step)
        faster = ("]" in pressed or "pad_rshoulder" in pressed) - (
            "[" in pressed or "pad_lshoulder" in pressed
        )
        self.speed = _stepped(SPEEDS, self.speed, faster)
        nearer = app.actions.pressed("zoom_in") - app.actions.pressed("zoom_out")
        nearer += ("wheel_up" in pressed) - ("wheel_down" in pressed)
        picture.zoom = _stepped(ZOOMS, picture.zoom, nearer)
        self._has_hud ^= "h" in pressed or "pad_face_y" in pressed
        way = app.actions.stick("aim_") + sum(
            w for k, w in PAN_KEYS.items() if k in app.devices.held
        )
        if way and (room := picture.playback.session.view.room):
            at = self._free_camera() + way * picture.scene.stage.size[0] * PAN_SPEED * seconds
            (width, height), size = picture.scene.stage.size, (room.width, room.height)
            x, y = (
                min(max(side, min(seen, whole) / 2), whole - min(seen, whole) / 2)
                for side, seen, whole in zip((at.real, at.imag), (width, height), size, strict=True)
            )
            picture.focus = complex(x, y)
        if app.actions.pressed("clip"):
            self._save_clip()

    def _free_camera(self) -> complex:
        stage = self.picture.scene.stage
        left, top, width, height = stage.box
        if self.picture.focus is None:
            self.picture.focus = complex(*stage.to_world(left + width / 2, top + height / 2))
        return self.picture.focus

    def _save_clip(self) -> None:
        picture = self.picture
        if not self._clip:
            self._clip = ClipJob(
                picture.replay.path, int(picture.tick), picture.playback.track.name
            )

    def _seconds_of(self, mark: Mark) -> float:
        return (mark.tick - self.picture.replay.first_tick) / TICKS_PER_SECOND

    def _draw_timeline(self, area: Rect) -> str:
        """Returns the words for the mark that is pointed at, or has just been passed."""
        ui, canvas, picture = self._app.ui, self._app.canvas, self.picture
        length, words, line = max(picture.length, 1e-3), "", area.inset(2)
        toggles = ui.accept and ui.focus == "timeline"
        lit, share = ui.dragged_share("timeline", area.inset(-3), line)
        canvas.bar(area, picture.seconds / length, theme.BLUE if lit else theme.DIM)
        wanted = None if share is None else share * length
        for mark in picture.replay.marks:
            x = line.x + line.width * (at := self._seconds_of(mark)) / length
            canvas.diamond(x, area.centre[1], 4, MARK_COLOURS[mark.kind])
            is_pointed_at = bool(
                ui.pointer
                and area.inset(-3).holds(ui.pointer)
                and abs(ui.pointer[0] - x) < NEAR_A_MARK
            )
            if is_pointed_at or (not words and abs(picture.seconds - at) < BEFORE_A_MARK):
                name = plain(mark.name)
                words = tr(name) if mark.kind == "boss" else tr("{name} has fallen", name=name)
            wanted = at - BEFORE_A_MARK if is_pointed_at and share is not None else wanted
        if step := ui.sideways("timeline"):
            wanted = picture.seconds + step * SKIP_SECONDS * max(1, self.speed)
        if wanted is not None and abs(wanted - picture.seconds) > 0.1:
            picture.seek(wanted)
        if toggles:
            self._toggle()
        return words

    def _draw_bar(self, bar: Rect) -> bool:
        """Returns whether to leave."""
        ui, canvas, picture = self._app.ui, self._app.canvas, self.picture
        canvas.fill(bar, theme.NIGHT)
        words = self._draw_timeline(Rect(52, bar.y + 4, bar.width - 104, 10))
        canvas.label(clock(picture.seconds), Rect(6, bar.y + 4, 44, 10), align=LEFT)
        canvas.label(
            clock(picture.length), Rect(bar.right - 50, bar.y + 4, 44, 10), theme.DIM, RIGHT
        )
        if self._clip and (news := self._clip.news()):
            self._clip, self._news = None, (news, canvas.now + NEWS_SECONDS)
        news = (
            tr("Making a clip")
            if self._clip
            else self._news[0]
            if canvas.now < self._news[1]
            else ""
        )
        line = Rect(6, bar.y + 17, bar.width - 12, 12)
        tint = theme.GOLD if news or words else theme.DIM
        canvas.label(canvas.font.for_reading(news or words or HINT), line, tint, CENTRE)
        widths = 84, 22, 22, 70, 130, 122, 70, 76
        x, places = (bar.width - sum(widths) - 4 * len(widths)) // 2, []
        for width in widths:
            places.append(Rect(x, bar.bottom - 24, width, 21))
            x += width + 4
        toggle, back, onward, speed, player, camera, clip, leave = places
        if ui.button(tr("Pause") if self.is_playing else tr("Go on"), toggle, key="play"):
            self._toggle()
        if step := ui.button(">", onward) - ui.button("<", back):
            self._step(step)
        self.speed = ui.stepper("speed", speed, SPEEDS, self.speed, "\u00d7{:g}".format)
        playback = picture.playback
        tracks = playback.tracks or [playback.track]
        track = ui.stepper("player", player, tracks, playback.track, lambda t: plain(t.name))
        if track != playback.track:
            playback.follow(track)
        if ui.button(
            tr("Free camera") if picture.focus is None else tr("Follow"), camera, key="camera"
        ):
            picture.focus = self._free_camera() if picture.focus is None else None
        if ui.button(tr("Clip"), clip):
            self._save_clip()
        return ui.button(tr("Back"), leave)
