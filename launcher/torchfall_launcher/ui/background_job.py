"""Work that would hold up the window, such as a download, done on a thread of its own."""

import logging
import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from torchfall.errors import Mistake, described

log = logging.getLogger(__name__)
_Result = TypeVar("_Result")


class _Cancelled(Exception):
    """Ends a job's work at its next step."""


class BackgroundJob(Generic[_Result]):
    """Once `is_done`, it has a `result` or a `mistake`, unless it was cancelled.

    The work is given a function to call with each further number of bytes.
    """

    def __init__(self, work: Callable[[Callable[[int], None]], _Result]) -> None:
        self.result: _Result | None = None
        self.mistake: Mistake | None = None
        self.progress = 0
        self.is_done = self.is_cancelled = False
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    def _advance(self, count: int) -> None:
        if self.is_cancelled:
            raise _Cancelled
        self.progress += count

    def _run(self, work: Callable[[Callable[[int], None]], _Result]) -> None:
        try:
            self.result = work(self._advance)
        except _Cancelled:
            pass
        except Mistake as mistake:
            self.mistake = mistake
        except Exception as error:
            log.exception("A job has failed.")
            self.mistake = Mistake(described(error))
        self.is_done = True
