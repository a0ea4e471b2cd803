"""What a server remembers of troublesome players while it runs. Bans that last are in `bans.py`."""

from collections import OrderedDict
from dataclasses import dataclass, field
from typing import Literal

MOST_REMEMBERED = 2048


@dataclass(eq=False)
class Vote:
    """One that is going on. `voters` has, by each one's key, the share that it has of a voice."""

    about: Literal["kick", "skip", "mode"]
    subject: str
    """A player's key, or a mode's id."""
    text: str
    ends_at: float
    voters: dict[str, float]
    cast: dict[str, bool] = field(default_factory=dict)


class Expiring:
    """Keys or networks, each until a time. Of too many, the oldest is forgotten."""

    def __init__(self) -> None:
        self._until: OrderedDict[str, float] = OrderedDict()

    def add(self, who: str, until: float = float("inf")) -> None:
        self._until[who] = until
        self._until.move_to_end(who)
        if len(self._until) > MOST_REMEMBERED:
            self._until.popitem(last=False)

    def remove(self, who: str) -> None:
        self._until.pop(who, None)

    def has(self, who: str, now: float = 0) -> bool:
        return who in self._until and self._until[who] > now


@dataclass
class Moderation:
    vote: Vote | None = None
    muted: Expiring = field(default_factory=Expiring)
    ignoring: dict[str, list[str]] = field(default_factory=dict)
    """By a connection's key, the keys of those whom it does not want to hear."""
    voted_out: Expiring = field(default_factory=Expiring)
    resting: Expiring = field(default_factory=Expiring)
    """Those whose vote has failed, and who may not call another yet."""
