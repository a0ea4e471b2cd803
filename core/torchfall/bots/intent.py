"""What a bot has decided to do until it next thinks."""

from dataclasses import dataclass

from torchfall.api import Cell


@dataclass
class Intent:
    """A point to aim at, a slot, a way to go, and buttons."""

    aim: complex
    slot: int
    walk_to: complex | None = None
    step: complex = 0j
    """A direction to go in, if there is nowhere to walk to."""
    hold: bool = False
    presses: int = 0
    travel_to: Cell | None = None
    """A room to choose on the map."""
