"""A made-up language that is 40% longer than English, and a reader of what a frame shows in it."""

import itertools
import re
import string

import numpy as np
import polib

from torchfall.render.batch import SPRITE
from torchfall_launcher.ui.canvas import Rect

ACCENTED = str.maketrans(
    string.ascii_letters, "áþçðéŧģħíĵķĺŋñóþğŕšťúŭŵχýžÁßÇÐÉŦĢĦÍĴĶĹŊÑÓÞĞŔŠŤÚŬŴΞÝŽ"
)
LONGER = 0.4


def made_up(text):
    parts = re.split(r"(\{\w+\})", text)
    parts[::2] = (part.translate(ACCENTED) for part in parts[::2])
    extra = max(0, round(LONGER * sum(map(len, parts[::2]))) - 1)
    return "".join(parts) + "".join(itertools.islice(itertools.cycle("ñöë ášťé"), extra)) + "»"


def write_made_up(template, path):
    catalog = polib.pofile(str(template))
    for entry in catalog:
        if entry.msgid_plural:
            entry.msgstr_plural = dict(enumerate(map(made_up, (entry.msgid, entry.msgid_plural))))
        else:
            entry.msgstr = made_up(entry.msgid)
    path.parent.mkdir(exist_ok=True)
    catalog.save(str(path))


def _overlap(one, other):
    x, y = max(one.x, other.x), max(one.y, other.y)
    return Rect(x, y, min(one.right, other.right) - x, min(one.bottom, other.bottom) - y)


class Proofreader:
    """Each line's number rides in its letters' depth, which a canvas does not use."""

    def __init__(self, canvas):
        self._canvas, self._lines, self._rows = canvas, [""], None
        lay_line, end = canvas._lay_line, canvas.end

        def numbered(text, *place):
            rows = np.frombuffer(bytearray(lay_line(text, *place)), SPRITE)
            rows["depth"] = len(self._lines)
            self._lines.append(text)
            return rows.tobytes()

        def keep_rows():
            self._rows = np.frombuffer(canvas.drawn(0, canvas.count), SPRITE)
            end()

        canvas._line, canvas.end = numbered, keep_rows

    def shown(self):
        """Each line of the last frame: its text, its area, and its first sprite."""
        rows = self._rows
        for number in np.unique(rows["depth"][rows["depth"] > 0]):
            places = np.flatnonzero(rows["depth"] == number)
            if (text := self._lines[int(number)]).strip():
                yield text, self._canvas.bounds(rows[places].tobytes()).inset(1), places[0]

    def _is_covered(self, area, first, last):
        """By something that was drawn between two lines, such as a dialog."""
        between = self._rows[first:last]
        stretched = between[(between["depth"] == 0) & (between["scale_x"] > 2)]
        return any(self._canvas.bounds(row.tobytes()).holds(area.centre) for row in stretched)

    def faults(self, english=None):
        """With `english`, the pattern of all that may stay so, what is untranslated is one."""
        lines, screen = sorted(self.shown(), key=lambda line: line[2]), self._canvas.whole.inset(-1)
        for text, area, _ in lines:
            if english and re.search("[A-Za-z]{2}", re.sub(english, "", text)):
                yield f"untranslated: {text}"
            is_data = english and re.match(english, text)
            if type(text).__name__ == "Narrow" and text.endswith("...") and not is_data:
                yield f"cut short: {text}"
            if not (screen.holds(area[:2]) and screen.holds((area.right, area.bottom))):
                yield f"off the screen: {text}"
        for (one, a, first), (other, b, last) in itertools.combinations(lines, 2):
            both = _overlap(a, b)
            if any(
                len(each) == 1 or (english and re.match(english, each)) for each in (one, other)
            ):
                continue  # names and keys stand in the world, and may pass under the HUD
            if both.width > 0.5 and both.height > 2.5 and not self._is_covered(both, first, last):
                yield f"written over: {one} | {other}"
