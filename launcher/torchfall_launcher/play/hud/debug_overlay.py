"""The performance figures that F3 shows, averaged over a second."""

from torchfall.client.client import Client
from torchfall.translatable import tr
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import Canvas, Rect
from torchfall_launcher.ui.font import LINE_HEIGHT


class DebugOverlay:
    """Measures and draws the frame rate, tick time, ping and traffic."""

    def __init__(self) -> None:
        self._since = self._work = 0.0
        self._frames = 0
        self._totals = 0, 0, 0
        self._lines = [tr("Measuring...")]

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
            tr(
                "frame {rate}/s, {time} ms",
                rate=round(self._frames / seconds),
                time=round(self._work / self._frames * 1000, 1),
            ),
            tr(
                "tick {tick}, {time} ms",
                tick=view.tick,
                time=round(session.view.own.tick_microseconds / 1000, 2),
            ),
            tr(
                "ping {time} ms, {rate} snapshots/s",
                time=round(link.round_trip * 1000),
                rate=round(snapshots),
            ),
            tr("down {down} kB/s, up {up} kB/s", down=f"{down / 1000:.1f}", up=f"{up / 1000:.1f}"),
            tr(
                "{actors} actors, {shots} shots",
                actors=len(view.frame.actors),
                shots=len(view.frame.shots),
            ),
            tr(
                "at {x}, {y}, off by {error}",
                x=f"{x:.1f}",
                y=f"{y:.1f}",
                error=f"{session.prediction.last_correction:.2f}",
            ),
        ]
        self._since, self._frames, self._work, self._totals = now, 0, 0.0, totals

    def draw(self, canvas: Canvas) -> None:
        left = canvas.width // 2 - 150
        canvas.fill(Rect(left, 6, 250, LINE_HEIGHT * len(self._lines) + 6), theme.INK, 0.7)
        for index, line in enumerate(self._lines):
            canvas.text(line, left + 5, 11 + index * LINE_HEIGHT, theme.GREEN)
