import pytest

from torchfall.errors import Mistake
from torchfall.net.addresses import listening_address, parse, resolve


@pytest.mark.parametrize(
    ("typed", "address"),
    [
        ("192.168.1.20", ("192.168.1.20", 27460)),
        (" 192.168.1.20:99\r\n", ("192.168.1.20", 99)),
        ('"attic.local : 99"', ("attic.local", 99)),
        ("::1", ("::1", 27460)),
        ("[2001:DB8:0::7]:99", ("2001:db8::7", 99)),
        ("[fe80::1%eth0]:99", ("fe80::1%eth0", 99)),
        ("::ffff:10.0.0.7", ("10.0.0.7", 27460)),
        ("udp://attic:99/", ("attic", 99)),
        ("\u200battic\uff1a\uff19\uff19", ("attic", 99)),
    ],
)
def test_an_address_is_read_with_what_pasting_brings_along(typed, address):
    assert parse(typed) == address


@pytest.mark.parametrize(
    "typed", ["", "a b", "attic:0", "attic:65536", "attic:x", ":::1", ":99", "[::1", "1::2::3"]
)
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(Mistake):
        parse(typed)


def test_the_interface_confines_listening_and_calling():
    assert listening_address("") == listening_address("0.0.0.0") == "127.0.0.1"
    assert resolve(("localhost", 9), "127.0.0.1")[0] == ("127.0.0.1", 9)
    with pytest.raises(Mistake, match="TORCHFALL_INTERFACE"):
        listening_address("192.0.2.1")
    with pytest.raises(Mistake, match="out of reach"):
        resolve(("192.0.2.1", 9), "127.0.0.1")
