"""Why a connection has ended: a cause for programs, and a sentence for the player."""

import json
import sys
from enum import IntEnum
from typing import NamedTuple

import msgspec

from torchfall.net.addresses import Address, written
from torchfall.text import shortened
from torchfall.translatable import Translatable, tr


class Cause(IntEnum):
    """Why a connection ended. It is QUIC's error code, so a number never changes its meaning."""

    LOST = 0
    LEFT = 1
    TOLD = 2
    """The sentence says it all."""
    VERSION = 3
    PASSCODE = 4
    NAME_TAKEN = 5
    PROFILE_IN_USE = 6
    NO_ANSWER = 7
    CERTIFICATE = 8
    """The server is not the one that was expected."""
    FULL = 9
    """But one may watch."""


class DisconnectReason(NamedTuple):
    """The cause of a connection's end, and the sentence that the player is shown."""

    cause: Cause
    text: str = ""


LOST = DisconnectReason(Cause.LOST, tr("The connection to the server was lost."))
LONGEST_PHRASE = 250
LEFT = DisconnectReason(Cause.LEFT)
BANNED = DisconnectReason(Cause.TOLD, tr("You are banned from this server."))
NETWORK_HINT = tr(
    "A firewall may be blocking Torchfall, or the Wi-Fi may keep its devices apart, as guest"
    " networks do."
)
PERMISSION_HINT = tr(
    "macOS may be keeping Torchfall off the local network. Allow it, or the terminal that started"
    " it, in System Settings, Privacy & Security, Local Network."
)


def told(text: str) -> DisconnectReason:
    return DisconnectReason(Cause.TOLD, text)


def as_phrase(ending: DisconnectReason) -> str:
    """For QUIC's closing packet. One for another version of the game is in plain English."""
    text = ending.text
    if isinstance(text, Translatable) and text.arguments and ending.cause is not Cause.VERSION:
        phrase = json.dumps((text.template, text.arguments), ensure_ascii=False)
        if not text.plural and len(phrase) <= LONGEST_PHRASE:
            return phrase
    return text[:LONGEST_PHRASE]


def from_phrase(phrase: str) -> str:
    try:
        template, arguments = msgspec.json.decode(phrase, type=tuple[str, dict[str, str | int]])
    except msgspec.DecodeError:
        return tr(shortened(phrase))
    return shortened(Translatable(template, arguments))


def no_answer(address: Address, *, has_no_route: bool = False) -> DisconnectReason:
    hint = PERMISSION_HINT if has_no_route and sys.platform == "darwin" else NETWORK_HINT
    words = tr("No answer from {address}. Check the address.", address=written(address))
    return DisconnectReason(Cause.NO_ANSWER, words + " " + hint)


class Refused(Exception):
    """Raised to refuse a join, with the ending that the client is sent."""

    def __init__(self, ending: DisconnectReason) -> None:
        self.ending = ending
