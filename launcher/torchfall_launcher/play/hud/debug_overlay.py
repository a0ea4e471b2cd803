"""The performance figures that F3 shows, averaged over a second."""

from torchfall.client.client import Client
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import Canvas, Rect
from torchfall_launcher.ui.font import LINE_HEIGHT


class DebugOverlay:
    """Measures and draws the frame rate, tick time, ping and traffic."""

    def __init__(self) -> None:
        self._since = self._work = 0.0
        self._frames = 0
        self._totals = 0, 0, 0
        self._lines = ["Measuring..."]

    def count(self, client: Client, now: float, work: float) -> None:
        """`work` is the time that the last frame took before it was handed to the renderer."""
        self._frames, self._work = self._frames + 1, self._work + work
        session, link, seconds = client.session, client.link, now - self._since
        if seconds < 1 or session is None or session.view.own is None:
            return
        totals = link.bytes_in, link.bytes_out, session.snapshots
        down, up, snapshots = (
            (new - old) / seconds for new, old in zip(totals, self._totals, strict=True)
        )
        view, (x, y) = session.view, session.prediction.position()
        self._lines = [
            f"frame {self._frames / seconds:.0f}/s, {self._work / self._frames * 1000:.1f} ms",
            f"tick {view.tick}, {session.view.own.tick_microseconds / 1000:.2f} ms",
            f"ping {link.round_trip * 1000:.0f} ms, {snapshots:.0f} snapshots/s",
            f"down {down / 1000:.1f} kB/s, up {up / 1000:.1f} kB/s",
            f"{len(view.frame.actors)} actors, {len(view.frame.shots)} shots",
            f"at {x:.1f}, {y:.1f}, off by {session.prediction.last_correction:.2f}",
        ]
        self._since, self._frames, self._work, self._totals = now, 0, 0.0, totals

    def draw(self, canvas: Canvas) -> None:
        left = canvas.width // 2 - 150
        canvas.fill(Rect(left, 6, 250, LINE_HEIGHT * len(self._lines) + 6), theme.INK, 0.7)
        for index, line in enumerate(self._lines):
            canvas.text(line, left + 5, 11 + index * LINE_HEIGHT, theme.GREEN)
