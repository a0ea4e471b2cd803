"""How a `Translatable` travels: as a msgpack extension, wherever a message has a text."""

from typing import Annotated, Any

import msgpack
import msgspec
from msgspec import Meta

from torchfall.translatable import LONGEST_FILLED, Argument, Translatable, english

BARE, WHOLE = 1, 2
"""A template alone; or that, its arguments, its plural and its domain."""
DEEPEST, MOST_ARGUMENTS = 8, 64
_Text = Annotated[str, Meta(max_length=LONGEST_FILLED)]
_Arguments = Annotated[dict[_Text, _Text | int | list[Any]], Meta(max_length=MOST_ARGUMENTS)]
_Whole = tuple[_Text, _Arguments, _Text, _Text]


def _parts(text: Argument, depth: int) -> object:
    if not isinstance(text, Translatable):
        return text
    if depth == DEEPEST or len(text.arguments) > MOST_ARGUMENTS:
        return english(text)
    arguments = {name: _parts(each, depth + 1) for name, each in text.arguments.items()}
    return text.template, arguments, text.plural, text.domain


def packed(text: object) -> object:
    """An `enc_hook`. What is too large to be sent in parts is sent in English."""
    if not isinstance(text, Translatable) or not isinstance(parts := _parts(text, 0), tuple):
        return english(text)
    if not any(parts[1:]):
        return msgspec.msgpack.Ext(BARE, text.template.encode())
    data = msgpack.packb(parts)
    return msgspec.msgpack.Ext(WHOLE, data) if len(data) <= LONGEST_FILLED else english(text)


def _whole(parts: object, depth: int) -> Translatable:
    if depth == DEEPEST:
        raise ValueError("a text is nested too deeply")
    template, written, plural, domain = msgspec.convert(parts, _Whole)
    arguments = {
        name: _whole(each, depth + 1) if isinstance(each, list) else each
        for name, each in written.items()
    }
    if len(text := Translatable(template, arguments, plural, domain)) > LONGEST_FILLED:
        raise ValueError("a text is too long")
    return text


def unpacked(code: int, data: bytes) -> str:
    """An `ext_hook`. It raises `ValueError` or msgspec's `ValidationError`."""
    if code not in (BARE, WHOLE):
        raise ValueError("an unknown extension")
    if code == BARE:
        return Translatable(data.decode())
    return _whole(msgpack.unpackb(data, max_ext_len=0), 0)


def unpacked_as_english(code: int, data: bytes) -> str:
    return english(unpacked(code, data))
