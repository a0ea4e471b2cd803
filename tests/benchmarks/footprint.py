"""Whether a process's resident memory and open files stay flat once it has warmed up."""

import itertools
import statistics

from timing import judge

PARTS, MOST_NEW_FILES = 8, 3


def _medians(samples):
    ends = [len(samples) * part // PARTS for part in range(PARTS + 1)]
    return [statistics.median(samples[start:end]) for start, end in itertools.pairwise(ends)]


class Footprint:
    """The first eighth of the samples is the warming up. The second is compared with the last."""

    def __init__(self, name, process, most_growth):
        self._name, self._process, self._most_growth = name, process, most_growth
        self._megabytes, self._files = [], []

    def sample(self):
        process = self._process
        self._megabytes.append(process.memory_info().rss / 1e6)
        self._files.append((getattr(process, "num_fds", None) or process.num_handles)())

    def judge(self):
        name, sizes, files = self._name, _medians(self._megabytes), _medians(self._files)
        print(f"MB of {name}, by eighths:", *(f"{size:.1f}" for size in sizes))
        judge(f"growth of {name}", sizes[-1] - sizes[1], "MB", under=self._most_growth)
        judge(f"more open in {name}", files[-1] - files[1], "files", under=MOST_NEW_FILES)
