"""The one line of text that is being typed."""

from torchfall.errors import Mistake
from torchfall_launcher.ui.clipboard import pasted


class LineEditor:
    """The text, caret and selection of the entry that has the focus."""

    def __init__(self) -> None:
        self.key = self.text = self.trouble = ""
        self.caret = self._longest = 0
        self.selected = False
        """Whether all of it is, and so would be replaced."""
        self.returned = self.entered = False
        """Set by the keyboard on the screen: the text is for its entry, and whether it is done."""

    def take_up(self, key: str, text: str, longest: int) -> None:
        if key != self.key or (text != self.text and not self.returned):
            self.key, self.text, self.caret, self._longest = key, text, len(text), longest
            self.selected, self.trouble = False, ""

    def _replace(self, start: int, end: int, new: str) -> None:
        start, end = (0, len(self.text)) if self.selected else (max(0, start), end)
        before, after = self.text[:start], self.text[end:]
        new = new[: max(0, self._longest - len(before) - len(after))]
        self.text, self.caret, self.selected = before + new + after, start + len(new), False

    def apply(self, stroke: str) -> bool:
        """Whether the stroke has changed anything."""
        caret, before = self.caret, (self.text, self.caret)
        end = len(self.text)
        places = {"arrow_left": caret - 1, "arrow_right": caret + 1, "home": 0, "end": end}
        self.trouble = ""
        if len(stroke) == 1:
            self._replace(caret, caret, stroke)
        elif stroke == "paste":
            try:
                self._replace(caret, caret, pasted())
            except Mistake as mistake:
                self.trouble = str(mistake)
        elif stroke == "backspace":
            self._replace(caret - 1, caret, "")
        elif stroke == "delete":
            self._replace(caret, caret + 1, "")
        elif stroke == "select_all":
            self.selected = bool(self.text)
        elif stroke in places:
            self.caret, self.selected = min(max(0, places[stroke]), end), False
        return before != (self.text, self.caret)
