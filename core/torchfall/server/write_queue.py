"""Does a server's disk work on one thread, job after job, and tries a failed write again."""

import logging
from collections import deque
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from torchfall.saves.files import Unsavable
from torchfall.shared_files import Retry

log = logging.getLogger(__name__)

Job = Callable[[], Any]


class WriteQueue:
    """A thread for disk jobs. Each failure is added to `errors` once, until a write succeeds."""

    def __init__(self, errors: list[str]) -> None:
        self._errors = errors
        self.unwritten: dict[Hashable, tuple[Job, Job]] = {}
        """The newest write of each subject, until it has succeeded."""
        self._worker = ThreadPoolExecutor(1, "disk")
        self._jobs: deque[tuple[Future[Any], Callable[[Any], object]]] = deque()
        self._reported: set[str] = set()
        self._retry = Retry()

    def __len__(self) -> int:
        return len(self._jobs)

    def read(self, job: Job, then: Callable[[Any], object]) -> None:
        """`then` gets the result, in `poll`."""
        self._jobs.append((self._worker.submit(job), then))

    def write(self, subject: Hashable, job: Job, then: Job = bool) -> None:
        """It takes the place of any write of that subject that has failed. `then` follows
        its success.
        """

        def done(_: object) -> None:
            if self.unwritten.get(subject) is entry:
                del self.unwritten[subject]
            then()

        entry = self.unwritten[subject] = job, then
        self.read(job, done)

    def poll(self) -> None:
        self._take_results()
        if self._retry.is_due:
            self._try_again()

    def _take_results(self) -> None:
        while self._jobs and self._jobs[0][0].done():
            job, then = self._jobs.popleft()
            if not (error := job.exception()):
                then(job.result())
                continue
            if isinstance(error, Unsavable):
                then(None)
            else:
                self._retry.note_failure()
            if str(error) not in self._reported:
                self._reported.add(str(error))
                self._errors.append(str(error))
                log.debug("A job on the disk has failed", exc_info=error)
        if self._retry.is_failing and not self.unwritten:
            self._retry.note_success()
            self._reported.clear()
            log.info("All is saved again")

    def _try_again(self) -> None:
        for subject, entry in list(self.unwritten.items()) if not self._jobs else ():
            self.write(subject, *entry)

    def wait(self) -> None:
        """Until each job has been tried."""
        while self._jobs:
            self._jobs[-1][0].exception()
            self._take_results()

    def close(self) -> None:
        def write_all() -> None:
            self._try_again()
            self.wait()

        self.wait()
        self._retry.insist(write_all)
        self._worker.shutdown()
