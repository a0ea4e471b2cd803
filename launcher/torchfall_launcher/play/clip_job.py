"""Has another process draw a clip of a replay, so that the game goes on meanwhile."""

import subprocess
import sys
import time
from pathlib import Path

from torchfall.api.space import TICKS_PER_SECOND
from torchfall.errors import Mistake
from torchfall.folders import data_folder
from torchfall.replays.reader import Replay
from torchfall.translatable import tr
from torchfall_launcher.ui.background_job import BackgroundJob

CLIP_SECONDS = 15


class ClipJob:
    """For the seconds before `last_tick`. It is finished even if the window closes."""

    def __init__(self, replay: Path, last_tick: int, player: str) -> None:
        self.path = data_folder() / "clips" / time.strftime("%Y-%m-%d %H.%M.%S.gif")
        self._job = BackgroundJob(lambda _: self._make(replay, last_tick, player))

    def _make(self, replay: Path, last_tick: int, player: str) -> None:
        opened = Replay(replay)
        opened.close()
        end = (last_tick - opened.first_tick) / TICKS_PER_SECOND
        command = [sys.executable, "-P", "-X", "utf8", "-m", "torchfall_launcher", "replay"]
        command += [f"--clip={self.path}", f"--from={max(0, end - CLIP_SECONDS)}", f"--to={end}"]
        self.path.parent.mkdir(parents=True, exist_ok=True)
        done = subprocess.run(
            [*command, f"--player={player}", "--", str(replay)],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        if done.returncode:
            raise Mistake(done.stderr.strip().rpartition("\n")[2])

    def news(self) -> str:
        """Empty until it is done."""
        if self._job.mistake:
            return tr("The clip could not be made: {reason}", reason=self._job.mistake)
        return tr("The clip is saved as {path}", path=str(self.path)) if self._job.is_done else ""
