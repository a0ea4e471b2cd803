"""A player is an Ed25519 key pair. People see and write its public half as a short `key`.

A proof signs the server's certificate along with the server's challenge, so it is worthless at
any other server.
"""

import base64
import hashlib
import re
import secrets

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from torchfall.errors import Mistake
from torchfall.text import shortened

SECRET_BYTES = 32
KEY_LETTERS = 24  # 120 bits


def key_of(public: bytes) -> str:
    return base64.b32encode(hashlib.sha256(public).digest()).decode().lower()[:KEY_LETTERS]


def checked_key(text: str) -> str:
    if not re.fullmatch(f"[a-z2-7]{{{KEY_LETTERS}}}", key := text.strip().lower()):
        raise Mistake(
            f"'{shortened(text, 40)}' is not a player's key, which has {KEY_LETTERS} letters and"
            " digits; `torchfall doctor` shows a player their own"
        )
    return key


def _statement(certificate: bytes, challenge: bytes) -> bytes:
    return b"torchfall join" + certificate + challenge


class Identity:
    """A player's Ed25519 key pair."""

    def __init__(self, secret: bytes | None = None) -> None:
        self.secret = secret or secrets.token_bytes(SECRET_BYTES)
        self._private = Ed25519PrivateKey.from_private_bytes(self.secret)
        self.public = self._private.public_key().public_bytes_raw()
        self.key = key_of(self.public)

    def prove(self, certificate: bytes, challenge: bytes) -> bytes:
        return self._private.sign(_statement(certificate, challenge))

    def companion(self, name: str) -> "Identity":
        """Another lasting identity, for a second window on the same profile."""
        return Identity(hashlib.sha256(self.secret + name.encode()).digest())


def is_proved(public: bytes, proof: bytes, certificate: bytes, challenge: bytes) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(public).verify(proof, _statement(certificate, challenge))
    except (InvalidSignature, ValueError):
        return False
    return True
