"""Opens a timed window on a virtual screen, and reads its frames."""

import json
import os
import sys
from pathlib import Path
from typing import NamedTuple


class Frame(NamedTuple):
    screen: str
    ended_at: float
    is_fighting: bool
    own: float
    """Milliseconds of the main thread's CPU, all but Panda3D's `render_frame`."""
    whole: float


class Window:
    def __init__(self, desk, *arguments):
        home = Path(os.environ["TORCHFALL_HOME"])
        (home / "settings.json").write_text('{"frame_cap": 60}')
        self._notes = home / "frames.jsonl"
        self._notes.write_text("")
        script = Path(__file__).with_name("timed_window.py")
        self.process = desk.start([sys.executable, "-P", script, self._notes, *arguments])

    @property
    def frames(self):
        return [Frame(*json.loads(line)) for line in self._notes.read_text().split("\n")[:-1]]
