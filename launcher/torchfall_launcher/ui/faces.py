"""Draws single letters, each with a dark outline, from the first font that has them."""

import functools
import unicodedata
from pathlib import Path
from typing import NamedTuple

import fontpkg
import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

from torchfall.render.atlas import Atlas

PIXEL_SIZE, READING_SIZE, FALLBACK_GRID = 8, 10, 16
BASELINE, SPACE_WIDTH = 7, 4
READING_AXES = {"reading": [560.0, 100], "narrow": [560.0, 66]}  # weight and width
FALLBACK = Path(__file__).with_name("fonts") / "unifont.otf"
OUTLINE = 13, 11, 22
MOST_LETTERS = 6000
"""Past so many, a new one is drawn as a box, so that no chat can fill the atlas."""
NO_LETTER = "\U0010fffd"
ABOVE, DOTS = 230, "\u0308"
"""The combining class of accents that stand above a letter, and the umlaut."""
Face = ImageFont.FreeTypeFont


class Letter(NamedTuple):
    """A frame, the units to one of its pixels, and how far it moves the pen."""

    frame: int
    scale: float
    advance: float


def _has(face: Face, letter: str) -> bool:
    return bytes(face.getmask(letter)) != bytes(face.getmask(NO_LETTER))


def _open(path: object, size: int) -> Face:
    return ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)


class Faces:
    """The letters for one size of the interface, in which a unit has `unit` pixels."""

    def __init__(self, atlas: Atlas, unit: float) -> None:
        self._atlas, self._unit = atlas, unit
        self._letters: dict[tuple[str, str], Letter] = {}
        self._face = functools.cache(self._open_face)

    def _open_face(self, name: str) -> Face:
        if name == "title":
            return _open(fontpkg.path("Press Start 2P"), PIXEL_SIZE)
        if name == "fallback":  # a whole multiple of its grid is sharp
            return _open(
                FALLBACK, FALLBACK_GRID * int((self._unit + 1) // 2) if self._unit > 1 else 11
            )
        face = _open(fontpkg.path("Noto Sans"), round(READING_SIZE * self._unit))
        face.set_variation_by_axes(READING_AXES[name])
        return face

    def letter(self, letter: str, face: str) -> Letter:
        if (letter, face) not in self._letters:
            letter = letter if len(self._letters) < MOST_LETTERS else NO_LETTER
            if (letter, face) not in self._letters:
                self._letters[letter, face] = self._made(letter, face)
        return self._letters[letter, face]

    def _made(self, letter: str, face: str) -> Letter:
        if face != "fallback" and letter != " " and not _has(self._face(face), letter):
            return self.letter(letter, "reading" if face == "title" else "fallback")
        return self._pixel_letter(letter) if face == "title" else self._fine_letter(letter, face)

    def _frame(self, image: Image.Image, anchor: tuple[float, float], edge: int) -> int:
        ink = np.asarray(image)[..., None] / 255
        pixels = np.empty((image.height, image.width, 4), np.uint8)
        pixels[..., :3] = ink * 255 + (1 - ink) * OUTLINE
        pixels[..., 3] = np.asarray(image.filter(ImageFilter.MaxFilter(2 * edge + 1)))
        return self._atlas.once(pixels, anchor)

    def _pixels(self, letter: str) -> Image.Image:
        draw = ImageDraw.Draw(image := Image.new("L", (2 * PIXEL_SIZE,) * 2))
        draw.fontmode = "1"
        draw.text((PIXEL_SIZE // 2,) * 2, letter, 255, self._face("title"))
        return image

    def _pixel_letter(self, letter: str) -> Letter:
        padding, image = PIXEL_SIZE // 2, self._pixels(letter)
        base, *marks = list(unicodedata.normalize("NFD", letter))
        if base.isupper() and [unicodedata.combining(each) for each in marks] == [ABOVE]:
            # the font shrinks such a capital to fit its accent in, so that it reads as a small one
            accent = self._pixels(letter.lower()).crop((0, padding, image.width, padding + 2))
            (image := self._pixels(base)).paste(accent, (0, padding - 3 + (marks[0] == DOTS)))
        left, _, right, _ = image.getbbox() or (0, 0, SPACE_WIDTH - 1, 0)
        if letter.isdigit():  # figures are all one width, so that a count does not jiggle
            left, right = padding, padding + PIXEL_SIZE - 1
        return Letter(self._frame(image, (left, padding), 1), 1, right - left + 1)

    def _fine_letter(self, letter: str, name: str) -> Letter:
        face, unit = self._face(name), self._unit
        size = round(face.size)
        baseline = round(BASELINE * unit) + (size // 16 if name == "fallback" else unit // 2)
        image = Image.new("L", (4 * size, 3 * size))
        ImageDraw.Draw(image).text((size, size + baseline), letter, 255, face, anchor="ls")
        if name == "fallback" and size == FALLBACK_GRID:  # strokes of one pixel are too faint
            image = ImageChops.screen(
                image, ImageChops.offset(image, 1, 0).point(lambda v: v * 0.6)
            )
        frame = self._frame(image, (size, size), int((unit + 1) // 2))
        spacing = name == "fallback" and face.getlength(letter) >= size
        return Letter(frame, 1 / unit, (round(face.getlength(letter)) + spacing) / unit)
