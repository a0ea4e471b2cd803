"""Confines an error to the connection whose message caused it."""

import contextlib
import logging
from collections.abc import Iterator

from torchfall.net.endings import told
from torchfall.net.transport import Link
from torchfall.protocol.messages import Malformed
from torchfall.translatable import tr

log = logging.getLogger(__name__)


@contextlib.contextmanager
def contained(link: Link, *, debug: bool = False) -> Iterator[None]:
    """An error inside closes the link. With `debug`, one of the server's own goes through."""
    try:
        yield
    except Malformed as error:
        link.close(told(tr("Disconnected for sending {reason}.", reason=error)))
    except Exception:
        if debug:
            raise
        log.exception("A request from %s has failed", link.address[0])
        link.close(told(tr("The server has failed on a request of yours. Its log says why.")))
