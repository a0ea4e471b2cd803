"""The events of the crawl that other plugins and mods may hear."""

from torchfall.api import Event, Player, Room


class EventChosen(Event):
    """In the crawl: a player has made a choice at an event. `event` is its prop's id."""

    player: Player
    event: str
    choice: str


class SecretFound(Event):
    """In the crawl: the way from this room into a secret one has been broken open."""

    room: Room


class PlayerRevived(Event):
    """In the crawl: a player has been raised at their grave by another."""

    player: Player
    by: Player


class ShrineUsed(Event):
    """In the crawl: a player has taken what a shrine offers. `shrine` is its prop's id."""

    player: Player
    shrine: str
