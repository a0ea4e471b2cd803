"""What a screen is, and the names by which screens lead to each other without importing each other.

`screens/routes.py` maps the names to the screens.
"""

from enum import Enum, auto
from typing import Protocol


class Route(Enum):
    """The name of a screen."""

    TITLE = auto()
    PLAY_MENU = auto()
    LOADING = auto()
    QUICK_START = auto()
    """Loading, and then straight into a run."""
    LOBBY = auto()
    RUN = auto()
    SUMMARY = auto()
    DISCONNECT = auto()
    """Back to the play menu, or to the editor from a playtest."""
    QUIT = auto()


class Screen(Protocol):
    """What fills the window. One is shown at a time."""

    def frame(self, seconds: float) -> "Screen | Route":
        """Act and draw. Returns the screen for the next frame, which is usually itself."""
