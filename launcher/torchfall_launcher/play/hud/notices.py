"""The notices that the server sends: banners, and the log of lines and chat."""

from collections import deque

from torchfall.protocol.messages import Notice
from torchfall.text import plain
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, Canvas, Rect
from torchfall_launcher.ui.font import LINE_HEIGHT

BANNER_SECONDS, LINE_SECONDS, ERROR_SECONDS = 3.0, 9.0, 20.0
ECHO_SECONDS = 0.5
KEPT_LINES, SCROLL_LINES = 100, 3
STRIP_LEFT, STRIP_RIGHT = 150, 102
"""From the window's sides: between the vitals and the minimap."""


class NoticeLog:
    """The recent chat and message lines, and the current banner."""

    def __init__(self) -> None:
        self._lines: deque[tuple[float, str, str]] = deque(maxlen=KEPT_LINES)
        self._banner: tuple[float, Notice] | None = None
        self._back = 0
        """How many lines the log is scrolled back."""

    def add(self, text: str, now: float) -> None:
        self._lines.append((now, plain(text), theme.GOLD))

    def take(self, notices: deque[Notice], now: float) -> bool:
        """Empty the queue. True if somebody spoke."""
        spoke = False
        while notices:
            notice, self._back = notices.popleft(), 0
            if notice.style == "banner":
                self._banner = now, notice
            elif notice.style == "chat":
                self._lines.append((now, plain(f"{notice.detail}: {notice.text}"), theme.BRIGHT))
                spoke = True
            elif notice.style == "error":
                self._lines.append(
                    (now + ERROR_SECONDS - LINE_SECONDS, plain(notice.text), theme.RED)
                )
            elif notice.style == "mod":
                self._lines.append((now, plain(notice.text), theme.GREEN))
            else:
                self.add(notice.text, now)
        return spoke

    def take_new(self, notices: deque[Notice], now: float) -> None:
        """Those of a further player at the screen, but for what another has just been told too."""
        if not notices:
            return
        fresh = {text for when, text, _ in self._lines if now < when + ECHO_SECONDS}
        self.take(deque(each for each in notices if plain(each.text) not in fresh), now)
        notices.clear()

    def scroll(self, steps: int) -> None:
        self._back += steps * SCROLL_LINES

    def has_news_of_a_mod(self, now: float) -> bool:
        """What a mod prints, or its error, is shown whole even in a fight."""
        fresh = (tint for when, _, tint in self._lines if now < when + LINE_SECONDS)
        return any(tint in (theme.RED, theme.GREEN) for tint in fresh)

    def draw_log(self, canvas: Canvas, area: Rect, *, fading: bool) -> None:
        fit = int(area.height // LINE_HEIGHT)
        lines, wanted = list[tuple[str, str, float]](), fit + max(0, self._back)
        for when, text, tint in reversed(self._lines):
            wrapped = canvas.font.wrapped(text, area.width)
            if len(lines) >= wanted or (fading and lines and len(lines) + len(wrapped) > fit):
                break  # the end of an older message would make no sense by itself
            opacity = min(1, LINE_SECONDS - (canvas.now - when)) if fading else 1
            lines += [(line, tint, opacity) for line in reversed(wrapped)]
        del lines[wanted:]
        self._back = 0 if fading else max(0, len(lines) - fit)
        for row, (line, tint, opacity) in enumerate(lines[self._back :][:fit], 1):
            y = area.bottom - row * LINE_HEIGHT
            if opacity > 0 and tint == theme.RED:
                behind = Rect(area.x - 2, y - 2, canvas.font.width(line) + 4, LINE_HEIGHT)
                canvas.fill(behind, theme.INK, 0.85 * opacity)
            if opacity > 0:
                canvas.text(line, area.x, y, tint, opacity=opacity)

    def draw_banner(self, canvas: Canvas, top: float, *, is_small: bool) -> None:
        """Large over a calm room, or else small and as high as it may be."""
        if not (self._banner and (age := canvas.now - self._banner[0]) < BANNER_SECONDS):
            return
        notice, opacity = self._banner[1], min(1, age * 4, (BANNER_SECONDS - age) * 2)
        if not is_small:
            x, y = canvas.width // 2, max(top + 4, canvas.height // 5)
            title = canvas.font.fitted(notice.text, canvas.width / 2 - 10)
            canvas.text(title, x, y, theme.GOLD, align=CENTRE, scale=2, opacity=opacity)
            detail = canvas.font.fitted(notice.detail, canvas.width - 20)
            canvas.text(detail, x, y + 22, align=CENTRE, opacity=opacity)
            return
        width = canvas.width - STRIP_LEFT - STRIP_RIGHT
        lines = [(canvas.font.fitted(notice.text, width - 8), theme.GOLD)] * bool(notice.text)
        lines += [(line, theme.BRIGHT) for line in canvas.font.wrapped(notice.detail, width - 8, 2)]
        for row, (line, tint) in enumerate(lines):
            x, y, half = (
                STRIP_LEFT + width // 2,
                top + row * LINE_HEIGHT,
                canvas.font.width(line) // 2 + 4,
            )
            canvas.fill(Rect(x - half, y - 2, 2 * half, LINE_HEIGHT), theme.INK, 0.6 * opacity)
            canvas.text(line, x, y, tint, align=CENTRE, opacity=opacity)
