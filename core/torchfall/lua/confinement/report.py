"""What the operating system denies a worker, as the worker tells the server when it starts."""

import json
from typing import NamedTuple

READING, WRITING, NETWORK, PROCESSES = EVERYTHING = (
    "reading files",
    "writing files",
    "network",
    "new processes",
)
UNCONFINED = "--unconfined"
"""The worker's argument, after one has not survived its confinement."""


class Confinement(NamedTuple):
    """The `means` that were applied, what they deny, and the errors of those that failed."""

    means: tuple[str, ...] = ()
    denied: tuple[str, ...] = ()
    errors: tuple[str, ...] = ()

    def __str__(self) -> str:
        allowed = [each for each in EVERYTHING if each not in self.denied]
        if not self.denied:
            return "; ".join(("not in force", *self.errors))
        parts = [f"in force ({', '.join(self.means)}): no {', no '.join(self.denied)}"]
        parts += [f"not in force for {', '.join(allowed)}"] * bool(allowed)
        return "; ".join((*parts, *self.errors))

    def encode(self) -> bytes:
        return json.dumps(self).encode()

    @classmethod
    def decode(cls, data: bytes) -> "Confinement":
        return cls(*map(tuple, json.loads(data)))
