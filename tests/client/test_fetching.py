"""Which assets are sent to a client, in what order, and what a bad link does to that."""

import io
import random
import wave

import pytest

from support.network import Table
from support.programs import ROOT
from torchfall.client.fetcher import FIRST_WINDOW, Fetcher
from torchfall.client.installed import InstalledAssets
from torchfall.lua.mod_folders import ModFolders
from torchfall.lua.mods import Mods
from torchfall.net.endings import LOST
from torchfall.protocol import messages
from torchfall.server import uploads

PICTURE = (ROOT / "assets/torchfall_assets/sprites/ui_star.png").read_bytes() + b"ours"


def sound(samples):
    with wave.open(file := io.BytesIO(), "wb") as written:
        written.setparams((1, 2, 22050, 0, "NONE", ""))
        written.writeframes(samples)
    return file.getvalue()


FILES = {
    "sounds/a_song.wav": sound(random.Random(1).randbytes(600_000)),
    "sounds/b_hum.wav": sound(bytes(range(200)) * 2000),
    "sounds/c_click.wav": sound(random.Random(2).randbytes(3000)),
    "sprites/star.png": PICTURE,
}


@pytest.fixture(scope="module")
def mods(registry, tmp_path_factory):
    folder = tmp_path_factory.mktemp("mods")
    for name, data in (FILES | {"init.lua": b""}).items():
        (path := folder / "band" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    with Mods(registry, ModFolders([folder])) as loaded:
        yield loaded


@pytest.fixture
def table(mods, tmp_path):
    with Table(mods.registry, tmp_path, mods=mods) as table:
        yield table


def has_everything(client, registry):
    catalog, found = client.session.catalog, client.session.downloads.found
    infos = [(kind, info) for kind in ("sprites", "sounds") for info in getattr(catalog, kind)]
    return all(found(info).read_bytes() == registry[kind][info.id].data for kind, info in infos)


def test_only_what_is_not_here_is_sent_compressed_and_in_order_of_need(table, mods, tmp_path):
    first = table.dial()
    missing = table.until(lambda: first.session).downloads.missing
    assert [each.id for each in missing.values()] == [
        f"band:{n}" for n in ("star", "c_click", "b_hum", "a_song")
    ]
    table.until(lambda: first.session.downloads.has_art)
    assert not first.session.downloads.done
    table.settle(first)
    assert has_everything(first, mods.registry) and first.link.bytes_in < 850_000
    next(tmp_path.glob("*.png")).write_bytes(b"damaged")
    second = table.join("Bob")
    assert has_everything(second, mods.registry) and second.link.bytes_in < 150_000


def test_a_mod_that_is_installed_here_too_is_not_sent(table, mods):
    client = table.join(installed=InstalledAssets(FILES.values()))
    assert has_everything(client, mods.registry) and client.link.bytes_in < 150_000


def test_on_a_lossy_link_it_goes_on_after_a_drop(table, mods):
    client = table.dial(through=table.proxy(round_trip=0.1, jitter=0.03, loss=0.1))
    table.until(
        lambda: (
            client.session
            and client.fetcher.bytes_on_hand > 400_000
            and len(client.session.downloads.missing) == 1
        )
    )
    before = client.session
    client.call.close(LOST)
    table.until(lambda: client.session is not before)
    table.settle(client)
    assert has_everything(client, mods.registry) and client.link.bytes_in < 400_000


def test_a_client_that_asks_again_and_again_is_served_only_slowly(table):
    connection, client = table.seat(client := table.join()).connection, client
    before, wanted = (
        client.link.bytes_in,
        messages.Wanted(bytes.fromhex(connection.catalog.digest), 0, 0, 64),
    )
    connection.uploads._credit = 0
    for _ in range(40):
        client.send(messages.WantPieces([wanted]))
        table.tick()
    assert client.link.bytes_in - before < 2 * uploads.FURTHER_PIECES[0] * messages.PIECE_BYTES


@pytest.mark.parametrize("queue", [20, 2000])
def test_a_narrow_path_is_filled_but_not_flooded(queue):
    """It passes 100 pieces a second, after 0.1 s, and has room for so many to wait."""
    fetcher, flying, passed, dropped, free_at = Fetcher(), [], 0, 0, 0.0
    fetcher.want({"0" * 64: 8 << 20})
    for step in range(2000):
        now = step / 100
        for wanted in (each for request in fetcher.requests(now) for each in request.wanted):
            for number in range(wanted.first, wanted.first + wanted.pieces):
                if free_at - now > queue / 100:
                    dropped += 1
                else:
                    flying.append(((free_at := max(free_at, now) + 0.01) + 0.1, number))
        while flying and flying[0][0] <= now:
            fetcher.add(messages.Piece(0, flying.pop(0)[1], 7990, b""), now)
            passed += 1
    assert fetcher.bytes_on_hand > 1600 * messages.PIECE_BYTES
    assert dropped < 0.15 * passed and len(flying) < FIRST_WINDOW
