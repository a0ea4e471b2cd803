"""A server's self-made certificate."""

import datetime

from cryptography import x509
from cryptography.exceptions import InvalidSignature, UnsupportedAlgorithm
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

LIFETIME = datetime.timedelta(days=100 * 365)


def make_certificate() -> bytes:
    """A P-256 certificate followed by its key, as PEM."""
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "torchfall")])
    start = datetime.datetime(2020, 1, 1, tzinfo=datetime.UTC)
    certificate = x509.CertificateBuilder(
        name, name, key.public_key(), x509.random_serial_number(), start, start + LIFETIME
    ).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + secret


def digest_of(pem: bytes) -> bytes:
    """What clients know a server by."""
    return x509.load_pem_x509_certificate(pem).fingerprint(hashes.SHA256())


def signed(pem: bytes, statement: bytes) -> tuple[bytes, bytes]:
    """The certificate as DER, and its key's signature of a statement."""
    key = serialization.load_pem_private_key(pem, None)
    if not isinstance(key, ec.EllipticCurvePrivateKey):
        raise ValueError("not a key of this game's")
    public = x509.load_pem_x509_certificate(pem).public_bytes(serialization.Encoding.DER)
    return public, key.sign(statement, ec.ECDSA(hashes.SHA256()))


def is_signed(der: bytes, signature: bytes, statement: bytes) -> bool:
    try:
        key = x509.load_der_x509_certificate(der).public_key()
        if not isinstance(key, ec.EllipticCurvePublicKey):
            return False
        key.verify(signature, statement, ec.ECDSA(hashes.SHA256()))
    except (InvalidSignature, UnsupportedAlgorithm, ValueError, x509.InvalidVersion):
        return False
    return True
