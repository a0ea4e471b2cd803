"""In Lua a translatable text is just its English. It is known again by that when it comes back."""

from torchfall.translatable import Translatable

MOST_BARE, MOST_FILLED = 16_384, 4096


class KnownTexts:
    """Those that one mod has made or been given. Of those with arguments, the latest."""

    def __init__(self) -> None:
        self._bare: dict[str, Translatable] = {}
        self._filled: dict[str, Translatable] = {}

    def note(self, text: Translatable) -> None:
        known, most = (self._filled, MOST_FILLED) if text.arguments else (self._bare, MOST_BARE)
        known.pop(text, None)
        known[text] = text
        if len(known) > most:
            del known[next(iter(known))]

    def restored(self, text: str) -> str:
        if found := self._filled.get(text):
            self.note(found)
        return found or self._bare.get(text, text)
