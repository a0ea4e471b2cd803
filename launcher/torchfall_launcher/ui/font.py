"""Translates, measures, shortens and wraps text, and makes its letters frames of the atlas.

Names and figures have a pixel face. Sentences, and names that would not fit, have one that is
easier to read. Text is only looked up letter by letter, so nothing in it can act as formatting.
"""

import functools
import string

from uniseg.linebreak import line_break_boundaries

from torchfall.client.translator import Translator
from torchfall.render.atlas import Atlas
from torchfall_launcher.ui.faces import Faces, Letter

SIZE = 8
LINE_HEIGHT = 12
SENTENCE_ENDS = tuple(".!?…\u3002\uff01\uff1f")
Layout = tuple[list[tuple[Letter, float]], float]
"""Each letter and its distance from the start, and the line's width."""


class Reading(str):
    """A line in the face for reading."""


class Narrow(str):
    """A line in the condensed form of that face."""


_FACES: dict[type, str] = {Reading: "reading", Narrow: "narrow"}


def _last_break(text: str, start: int, end: int) -> int:
    """The last place after `start` at which a line may break, or else `end` itself.

    The library is slow, so it is first asked about the last few letters alone.
    """
    for first in (max(start, end - 5), max(start, end - 14), start):
        if found := [n for n in line_break_boundaries(text[first : end + 1]) if n <= end - first]:
            return first + int(found[-1])
    return end


class Font:
    """What `fitted` and `wrapped` give is translated, and its type says which face it has."""

    def __init__(self, atlas: Atlas) -> None:
        self.translator = Translator()
        self._faces = functools.cache(lambda unit: Faces(atlas, unit))
        self.unit: float = 1
        """Window pixels to a unit, for which the letters are drawn."""
        self._laid_out = functools.lru_cache(4096)(self._lay_out)
        self._fitted = functools.lru_cache(1024, typed=True)(self._fit)
        self._wrapped = functools.lru_cache(1024)(self._wrap)
        self.layout(string.ascii_letters + string.digits + string.punctuation)

    @property
    def state(self) -> tuple[object, ...]:
        """When this changes, all text must be laid out again."""
        return self.translator, self.translator.version, self.unit

    def _lay_out(self, text: str, face: str, unit: float) -> Layout:
        letters, pen, faces = [], 0.0, self._faces(unit)
        for letter in (faces.letter(each, face) for each in text):
            letters.append((letter, pen))
            pen += letter.advance
        return letters, max(0, pen - (face == "title"))

    def layout(self, text: str) -> Layout:
        return self._laid_out(self.translator(text), _FACES.get(type(text), "title"), self.unit)

    def width(self, text: str) -> int:
        return int(-(-self.layout(text)[1] // 1))

    def for_reading(self, text: str) -> str:
        return Reading(self.translator(text))

    def fitted(self, text: str, width: float) -> str:
        """A line in the widest face that fits, or else cut short with dots."""
        return self._fitted(self.translator(text), width, self.unit)

    def _fit(self, text: str, width: float, unit: float) -> str:
        for line in (text, Reading(text), Narrow(text)):
            if self.width(line) <= width:
                return line
        end = self._fitting(Narrow(text), width - self.width(Narrow("...")))
        return Narrow(text[:end].rstrip() + "...")

    def _fitting(self, text: str, width: float) -> int:
        """How many of its letters fit, and at least one."""
        letters = self.layout(text)[0]
        return max(1, sum(pen + letter.advance <= width for letter, pen in letters))

    def tail(self, text: str, width: float) -> str:
        """As much of a line's end as fits."""
        return text[max(0, len(text) - self._fitting(text[::-1], width)) :]

    def wrapped(self, text: str, width: float, most_lines: int = 1000) -> list[str]:
        """Broken by Unicode's rules. A few words that fit one line keep the pixel face."""
        return list(self._wrapped(self.translator(text), width, most_lines, self.unit))

    def _wrap(self, text: str, width: float, most_lines: int, unit: float) -> tuple[str, ...]:
        if self.width(text) <= width and not text.endswith(SENTENCE_ENDS):
            return (text,) * bool(text)
        for face in (Reading, Narrow):
            if len(starts := self._starts(face(text), width)) <= most_lines:
                break
        starts = starts[: max(1, most_lines)]
        lines = [face(text[a:b].rstrip()) for a, b in zip(starts, [*starts[1:], None], strict=True)]
        return *lines[:-1], self._fit(lines[-1], width, unit)

    def _starts(self, text: str, width: float) -> list[int]:
        """Where each line begins. A word that is longer than a line is broken anywhere."""
        if self.width(text) <= width:
            return [0]
        letters, starts = self.layout(text)[0], [0]
        for index, (letter, pen) in enumerate(letters):
            is_over = pen + letter.advance - letters[starts[-1]][1] > width
            if is_over and index > starts[-1] and not text[index].isspace():
                starts.append(_last_break(text, starts[-1], index))
        return starts
