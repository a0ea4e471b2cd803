"""Keeps text that people wrote plain and short, wherever it is shown."""

import re
import unicodedata

LONGEST_TEXT = 400
_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in several scripts


def plain(text: str) -> str:
    """One line with no control characters, so it can neither style a terminal nor fake a log."""
    line = " ".join(unicodedata.normalize("NFC", text).split())
    if line.isprintable():
        return text if line == text else line  # so that a `Translatable` stays one
    return "".join(c for c in line if c.isprintable() or c in _JOINERS).strip()


def escaped(text: str) -> str:
    """As it is, but with each control character written as its escape."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in _JOINERS else ascii(c)[1:-1] for c in text)


def shortened(text: object, length: int = LONGEST_TEXT) -> str:
    whole = str(text)
    whole = plain(whole if len(whole) <= 16 * length else whole[: 16 * length])
    return whole if len(whole) <= length else whole[: length - 1] + "…"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def written_size(size: int) -> str:
    return f"{size / (1 << 20):.1f} MB" if size >= 1 << 20 else f"{-(-size // 1024)} kB"


def snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


def field_name(written: str) -> str:
    """A key of a file as its field is named, whatever its case and hyphens."""
    return written.lower().replace("-", "_")


def folded(name: str) -> str:
    """A name as it is compared, since systems differ in how they keep case and accents."""
    return unicodedata.normalize("NFC", name).lower()
