"""What the game has to say: banners, the log of lines and chat, the objective, and a boss's bar."""

import itertools
from collections import deque

import numpy as np

from torchfall.client.view import View
from torchfall.protocol.messages import Notice
from torchfall.render.scene import Scene
from torchfall.text import plain
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, RIGHT, Canvas, Rect
from torchfall_launcher.ui.font import LINE_HEIGHT

BANNER_SECONDS, LINE_SECONDS, ERROR_SECONDS = 3.0, 9.0, 20.0
KEPT_LINES, SCROLL_LINES = 100, 3
LONE_WIDTH = 336


class News:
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

    def scroll(self, steps: int) -> None:
        self._back += steps * SCROLL_LINES

    def draw_log(self, canvas: Canvas, area: Rect, *, fading: bool) -> None:
        fit = int(area.height // LINE_HEIGHT)
        newest_first = (
            (line, tint, min(1, LINE_SECONDS - (canvas.now - when)) if fading else 1)
            for when, text, tint in reversed(self._lines)
            for line in reversed(canvas.font.wrapped(text, area.width))
        )
        lines = list(itertools.islice(newest_first, fit + max(0, self._back)))
        self._back = 0 if fading else max(0, len(lines) - fit)
        for row, (line, tint, opacity) in enumerate(lines[self._back :][:fit], 1):
            y = area.bottom - row * LINE_HEIGHT
            if opacity > 0 and tint == theme.RED:
                behind = Rect(area.x - 2, y - 2, canvas.font.width(line) + 4, LINE_HEIGHT)
                canvas.fill(behind, theme.INK, 0.85 * opacity)
            if opacity > 0:
                canvas.text(line, area.x, y, tint, opacity=opacity)

    def draw_banner(self, canvas: Canvas, *, low: bool = False) -> None:
        if self._banner and (age := canvas.now - self._banner[0]) < BANNER_SECONDS:
            notice, opacity = self._banner[1], min(1, age * 4, (BANNER_SECONDS - age) * 2)
            x, y = canvas.width // 2, canvas.height - 96 if low else canvas.height // 5
            title = canvas.font.fitted(notice.text, canvas.width / 2 - 10)
            canvas.text(title, x, y, theme.GOLD, align=CENTRE, scale=2, opacity=opacity)
            detail = canvas.font.fitted(notice.detail, canvas.width - 20)
            canvas.text(detail, x, y + 22, align=CENTRE, opacity=opacity)


def _draw_widgets(canvas: Canvas, scene: Scene, view: View, right: float, y: float) -> float:
    for icon, text in view.kit.widgets if view.kit else ():
        width = canvas.text(canvas.font.fitted(text, 200), right - 1, y, align=RIGHT)
        sprite = scene.sprite_cache.sprite(icon)
        canvas.icon(sprite, right - width - 10, y + 4)
        y += LINE_HEIGHT + 3 * bool(sprite)
    return y


def draw_lone_objective(canvas: Canvas, scene: Scene, view: View) -> None:
    """A floor of one room needs no minimap, which leaves the top of the window free."""
    assert view.kit
    _draw_widgets(canvas, scene, view, canvas.width - 8, 10)
    goal, left = view.kit.goal, (canvas.width - LONE_WIDTH) // 2
    y = canvas.paragraph(goal.text, left, 10, LONE_WIDTH, theme.BRIGHT, align=CENTRE, most_lines=3)
    if goal.seconds is not None:
        canvas.text(str(goal.seconds), canvas.width // 2, y + 2, theme.GOLD, align=CENTRE, scale=2)


def draw_objective(canvas: Canvas, scene: Scene, view: View, under: Rect) -> None:
    assert view.kit
    y, goal = _draw_widgets(canvas, scene, view, under.right, under.bottom + 5), view.kit.goal
    fighting = view.room is not None and view.room.data.locked
    if not fighting:
        canvas.paragraph(
            goal.text, under.right - 121, y, 120, theme.PALE, align=RIGHT, most_lines=3
        )
    if goal.seconds is not None:
        canvas.text(goal.text, canvas.width // 2, 44, align=CENTRE)
        canvas.text(str(goal.seconds), canvas.width // 2, 58, theme.GOLD, align=CENTRE, scale=2)


def draw_boss_bar(canvas: Canvas, scene: Scene, view: View) -> bool:
    """True if there is a boss."""
    bosses = np.flatnonzero(scene.sprite_cache.is_boss[scene.actors["kind"]])[:2]
    for row, index in enumerate(bosses):
        boss = scene.actors[index]
        area = Rect(canvas.width // 2 - 120, canvas.height - 22 - 28 * row, 264, 12)
        canvas.label(
            view.catalog.things[boss["kind"]].name, area._replace(y=area.y - 13), theme.RED
        )
        canvas.bar(area, boss["health"] / max(1, boss["max_health"]), theme.HEALTH)
    return bool(len(bosses))
