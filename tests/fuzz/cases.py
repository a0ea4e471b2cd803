"""What a target is given, and what it may answer."""

import contextlib
import logging
import re
from typing import NamedTuple

import msgpack

_PYTHONS_WORDS = re.compile(r"\b[A-Z]\w*(Error|Exception): ")


class Case(NamedTuple):
    """`parts` are messages in their order, or one file. `setting` says where they arrive."""

    setting: str
    parts: list[bytes]

    def to_bytes(self):
        return msgpack.packb(self)

    @classmethod
    def from_bytes(cls, data):
        return cls(*msgpack.unpackb(data))


class Target:
    """`use` gives the product's refusal, or nothing if all was taken. A finding is raised."""

    seeds: list[Case]
    is_a_series = True
    """Whether parts may be dropped, repeated and borrowed from other cases."""
    most_piled = 0
    words = ()
    """Texts that mean something to the reader, besides those in the seeds."""

    def form_of(self, case):
        return "msgpack"

    def screen(self, case, part):
        """The reader's first, cheap checks, which raise. Changes that pass are piled up, since
        using a case takes far longer than making one.
        """
        raise NotImplementedError

    def use(self, case):
        raise NotImplementedError

    def close(self):
        pass


class Unclear(AssertionError):
    """The product has caught one of Python's own errors, and passes that off as a reason."""


def clear(reason):
    if found := _PYTHONS_WORDS.search(str(reason)):
        raise Unclear(str(reason)[found.start() :], str(reason))
    return str(reason)


@contextlib.contextmanager
def nothing_swallowed():
    """A server outlives a run that fails, and only logs it. Here that is raised again."""

    class Listener(logging.Handler):
        def emit(self, record):
            if record.exc_info and record.levelno >= logging.ERROR:
                errors.append(record.exc_info[1])

    errors, listener, log = [], Listener(), logging.getLogger()
    log.addHandler(listener)
    try:
        yield
    finally:
        log.removeHandler(listener)
        if errors:
            raise errors[0]
