"""A real server is made to send what no honest one would."""

import hashlib
import math

import msgpack
import pytest
from msgspec.structs import replace

from torchfall.client import installed
from torchfall.protocol import messages, own_state
from torchfall.protocol.controls import Controls
from torchfall.protocol.messages import encode
from torchfall.protocol.snapshots import NOTHING, deflate, encode_change, matrices_of
from torchfall.server.served_content import CatalogFile
from torchfall.zstandard import zstd

BOMB = deflate(bytes(50 << 20))


def keyframe(view, data=None, own=None):
    data = encode_change(NOTHING, matrices_of(view.frame))[0] if data is None else data
    values = own_state.change(own_state.UNKNOWN, own_state.flat(own or view.own))
    return messages.Snapshot(view.room.serial, view.tick + 500, 0, 0, 1, *values, data)


def with_motion(view, **changes):
    return replace(view.own, motion=replace(view.own.motion, **changes))


def revision(view, numbers):
    older = replace(view.catalog, sprites=view.catalog.sprites[:-1])
    honest = messages.Revision.between(older, view.catalog)
    return replace(honest, numbers=[numbers, *honest.numbers[1:]])


BAD_MESSAGES = {
    "noise": lambda view: b"\xc1",
    "oversize": lambda view: bytes(5 << 20),
    "a class that is not": lambda view: replace(view.kit, hero=8000),
    "gear that is not": lambda view: replace(view.kit, slots=[8000] * 4),
    "a huge room": lambda view: replace(view.room.data, width=100_000),
    "a room that inflates": lambda view: replace(view.room.data, tiles=BOMB),
    "a snapshot without end": lambda view: keyframe(view, b"\1" * 1_000_000),
    "a snapshot of noise": lambda view: keyframe(view, b"noise"),
    "an asset not asked for": lambda view: messages.Piece(9000, 0, 1, b"data"),
    "no place": lambda view: keyframe(view, own=with_motion(view, x=math.nan)),
    "friction that speeds up": lambda view: keyframe(view, own=with_motion(view, friction=-1e9)),
    "a state with a value missing": lambda view: replace(keyframe(view), own=[]),
    "a first state that is a change": lambda view: replace(keyframe(view), own_changed=0, own=[]),
    "a party with a gap": lambda view: messages.Party(3, []),
    "news of nobody": lambda view: messages.Party(1, [], [(7, 1, 0, 0)]),
    "content with a gap": lambda view: revision(view, [8000]),
    "content with no number": lambda view: revision(view, []),
}


@pytest.mark.parametrize("make", BAD_MESSAGES.values(), ids=BAD_MESSAGES)
def test_a_bad_message_ends_the_visit_with_a_sentence(table, make):
    client = table.join()
    table.start()
    message = make(client.session.view)
    table.seat(client).connection.link.send(
        message if isinstance(message, bytes) else encode(message)
    )
    assert table.until(lambda: client.ending).text.startswith(("The server sent", "Disconnected"))


def test_a_dash_in_no_direction_leaves_the_player_in_a_place(table):
    session = table.join().session
    table.start()
    view, prediction = session.view, session.prediction
    prediction.correct(with_motion(view, burst_x=0, burst_y=0, burst_ticks=99), view.room)
    prediction.advance(Controls())
    assert prediction.position() == pytest.approx((view.own.motion.x, view.own.motion.y), abs=1)


def with_first_sound(table, **changes):
    content = table.server.content
    catalog = msgpack.unpackb(zstd.decompress(content.catalog_file.packed), strict_map_key=False)
    catalog["sounds"][0] |= changes
    data = msgpack.packb(catalog)
    content._file = CatalogFile(hashlib.sha256(data).hexdigest(), len(data), zstd.compress(data))


@pytest.fixture
def no_sounds_installed(monkeypatch):
    monkeypatch.delitem(installed.PLACES, "sounds")


@pytest.mark.parametrize(
    "changes", [{"digest": "../" * 21 + "x"}, {"suffix": "/../../x.py"}, {"size": 1 << 40}]
)
def test_an_asset_cannot_choose_its_path_or_size(lay_table, tmp_path, changes):
    table = lay_table(tmp_path / "cache")
    with_first_sound(table, **changes)
    assert table.refusal().startswith("The server sent unreadable content")
    assert list(tmp_path.iterdir()) == []


def test_an_assets_name_never_becomes_a_path(lay_table, tmp_path, no_sounds_installed):
    table = lay_table(tmp_path / "deep" / "cache")
    with_first_sound(table, id="../../outside")
    table.join()
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert {path.parent.name for path in files} == {"cache"}
    assert all(path.stem == hashlib.sha256(path.read_bytes()).hexdigest() for path in files)


def test_an_asset_must_match_its_digest(lay_table, tmp_path, no_sounds_installed):
    table = lay_table(tmp_path)
    asset = table.server.content.registry["sounds"].by_number[0]
    digest = asset.digest
    table.server.content.assets[digest] = replace(asset, data=bytes(len(asset.data)))
    assert "does not match its digest" in table.refusal()
    assert not list(tmp_path.glob(f"{digest}*"))


def test_an_asset_that_changes_only_its_suffix_is_still_found(lay_table, asset_cache):
    session = lay_table(asset_cache).join().session
    old = session.catalog
    renamed = replace(old.sprites[0], suffix=".wav")
    session.handle(messages.Revision.between(old, replace(old, sprites=[renamed])), 0)
    assert session.catalog.sprites[0] == renamed and session.downloads.found(renamed).is_file()
