"""Letters as frames of the atlas: a pixel font with a dark outline, spaced by each letter's width.

Text is only ever looked up letter by letter, so nothing in it can act as formatting.
"""

import functools
import string

import fontpkg
import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from torchfall.render.atlas import Atlas

SIZE = 8
LINE_HEIGHT = 12
SPACE_WIDTH = 4
OUTLINE = 13, 11, 22
_PADDING = 4


class Font:
    """Rasterises letters into the atlas, and measures, shortens and wraps text."""

    def __init__(self, atlas: Atlas) -> None:
        self._atlas = atlas
        self._face = ImageFont.truetype(fontpkg.path("Press Start 2P"), SIZE)
        self._letters: dict[str, tuple[int, int]] = {}
        self.layout = functools.lru_cache(maxsize=2048)(self._layout)
        self.layout(string.ascii_letters + string.digits + string.punctuation)

    def _letter(self, letter: str) -> tuple[int, int]:
        """Its frame, and how far it moves the pen."""
        if letter not in self._letters:
            image = Image.new("L", (SIZE + 2 * _PADDING,) * 2)
            draw = ImageDraw.Draw(image)
            draw.fontmode = "1"
            draw.text((_PADDING, _PADDING), letter, 255, self._face)
            left, _, right, _ = image.getbbox() or (0, 0, SPACE_WIDTH - 1, 0)
            if letter.isdigit():  # figures are all one width, so that a count does not jiggle
                left, right = _PADDING, _PADDING + SIZE - 1
            pixels = np.zeros((*image.size, 4), np.uint8)
            pixels[np.asarray(image.filter(ImageFilter.MaxFilter(3))) > 0] = (*OUTLINE, 255)
            pixels[np.asarray(image) > 0] = 255
            self._letters[letter] = self._atlas.once(pixels, (left, _PADDING)), right - left + 1
        return self._letters[letter]

    def _layout(self, text: str) -> tuple[list[tuple[int, int]], int]:
        """Each letter's frame and distance from the start, and the line's width."""
        letters, pen = [], 0
        for letter in text:
            frame, advance = self._letter(letter)
            letters.append((frame, pen))
            pen += advance
        return letters, max(0, pen - 1)

    def width(self, text: str) -> int:
        return self.layout(text)[1]

    def fitted(self, text: str, width: float) -> str:
        """A line cut short with dots, if it is too wide."""
        if self.width(text) <= width:
            return text
        return text[: self._fitting(text, width - self.width("..."))].rstrip() + "..."

    def _fitting(self, text: str, width: float) -> int:
        return max(1, sum(pen <= width + 1 for _, pen in self.layout(text + " ")[0]) - 1)

    def tail(self, text: str, width: float) -> str:
        """As much of a line's end as fits."""
        return text[max(0, len(text) - self._fitting(text[::-1], width)) :]

    def wrapped(self, text: str, width: float) -> list[str]:
        lines = []
        while self.width(text) > width:
            end = self._fitting(text, width)
            end = space if (space := text.rfind(" ", 0, end + 1)) > 0 else end
            lines.append(text[:end])
            text = text[end:].lstrip()
        return [*lines, text] if text else lines
