"""Why a connection has ended: a cause for programs, and a sentence for the player."""

from enum import IntEnum
from typing import NamedTuple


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


class DisconnectReason(NamedTuple):
    """The cause of a connection's end, and the sentence that the player is shown."""

    cause: Cause
    text: str = ""


LOST = DisconnectReason(Cause.LOST, "The connection to the server was lost.")
LEFT = DisconnectReason(Cause.LEFT)
BANNED = DisconnectReason(Cause.TOLD, "You are banned from this server.")
NETWORK_HINT = (
    "A firewall may be blocking Torchfall, or the Wi-Fi may keep its devices apart, as guest"
    " networks do."
)


def told(text: str) -> DisconnectReason:
    return DisconnectReason(Cause.TOLD, text)


def no_answer(address: tuple[str, int]) -> DisconnectReason:
    where = "{}:{}".format(*address)
    return DisconnectReason(
        Cause.NO_ANSWER, f"No answer from {where}. Check the address. {NETWORK_HINT}"
    )


class Refused(Exception):
    """Raised to refuse a join, with the ending that the client is sent."""

    def __init__(self, ending: DisconnectReason) -> None:
        self.ending = ending
