"""Proves that both ends know a passcode, without sending it: SPAKE2, then a confirmation each way.

The server's certificate is part of the exchange, so one in the middle cannot pass it on. The client
confirms first, so the server sees every guess.
"""

import hmac
import unicodedata
from typing import NamedTuple

from spake2 import SPAKE2_A, SPAKE2_B

from torchfall.protocol.messages import Malformed


class Confirmations(NamedTuple):
    """The codes with which each end proves that it knows the passcode."""

    client: bytes
    server: bytes


class Exchange:
    """One end of a SPAKE2 exchange. Making it and finishing it each take milliseconds."""

    def __init__(self, passcode: str, certificate: bytes, *, as_server: bool) -> None:
        word = unicodedata.normalize("NFKC", passcode).strip().encode(errors="replace")
        self._spake = (SPAKE2_B if as_server else SPAKE2_A)(word, idA=b"player", idB=certificate)
        self.offer: bytes = self._spake.start()

    def finish(self, their_offer: bytes) -> Confirmations:
        try:
            key = self._spake.finish(their_offer)
        except Exception:  # the library has several kinds for a bad point, and bare assertions
            raise Malformed("a passcode exchange that makes no sense") from None
        return Confirmations(*(hmac.digest(key, side, "sha256") for side in (b"client", b"server")))
