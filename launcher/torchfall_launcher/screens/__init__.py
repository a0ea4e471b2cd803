"""The screens. Each draws itself once a frame, and names the one that follows it."""

from torchfall_launcher.screens.loading import Loading
from torchfall_launcher.screens.lobby import Lobby
from torchfall_launcher.screens.play import Play
from torchfall_launcher.screens.run import Run
from torchfall_launcher.screens.summary import Summary
from torchfall_launcher.screens.title import Title

__all__ = ["Loading", "Lobby", "Play", "Run", "Summary", "Title"]
