"""Invites, votes, mutes and spectators: what a party needs when its players are strangers."""

from typing import Annotated, Literal

from msgspec import Meta

from torchfall.protocol.catalog import Number, Text
from torchfall.protocol.messages.base import MAX_PASSCODE, Count, Message, PartySized

_Passcode = Annotated[str, Meta(max_length=MAX_PASSCODE)]
RouterState = Literal["", "asking", "open", "no router", "refused", "not public"]
RelayState = Literal["", "asking", "registered", "full", "silent", "unknown"]


class OpenUp(Message, frozen=True):
    """From the player who hosts: how others are to get in."""

    passcode: _Passcode
    open_port: bool
    relay: Text
    listed: bool


class Access(Message, frozen=True):
    """For admins: the invite, and how the ways in stand. An empty state is one that is off."""

    invite: Annotated[str, Meta(pattern=r"^[a-z0-9]{0,1000}\Z")]
    router: RouterState
    relay: RelayState


class NewPasscode(Message, frozen=True):
    """For those who are in already, so that they can return after a drop."""

    passcode: _Passcode


class CallVote(Message, frozen=True):
    about: Literal["kick", "skip", "mode"]
    seat: Count = 0
    mode: Number = 0


class CastVote(Message, frozen=True):
    yes: bool


class Mute(Message, frozen=True):
    """Hides a player's chat from this connection, or as an admin's `for_all`, from everyone."""

    seat: Count
    is_muted: bool
    for_all: bool = False


class Standing(Message, frozen=True):
    """What of the lobby differs from one connection to the next."""

    ignored: Annotated[list[Count], PartySized] = []
    """The seats that it has muted for itself."""
    may_vote: bool = False


class Spectate(Message, frozen=True):
    """Gives up a player's seat for a spectator's, or the reverse."""

    spectates: bool


class Dismissed(Message, frozen=True):
    """A spectator is no longer shown the run."""
