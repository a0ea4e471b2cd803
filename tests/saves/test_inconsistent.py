"""A save whose checksum is right, and whose parts do not fit together."""

import gzip

import msgpack
import pytest

from support.programs import ROOT
from torchfall.engine.floors import bring_back
from torchfall.engine.tick import step
from torchfall.errors import Mistake
from torchfall.lua.mods import Mods
from torchfall.saves.capture import capture
from torchfall.saves.format import from_bytes, to_bytes
from torchfall.saves.restore import restore

SAMPLE = ROOT / "tests" / "samples" / "saves-1" / "crawl.save"


def changed(path, value):
    node = plain = msgpack.unpackb(gzip.decompress(SAMPLE.read_bytes()), strict_map_key=False)
    for key in path[:-1]:
        node = node[key]
    node[path[-1]] = value
    return from_bytes(gzip.compress(msgpack.packb(plain, unicode_errors="surrogateescape")))


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        (("entities", 0, "room"), 99, "names a room"),
        (("entities", 0, "character", "discovered"), [99], "names a room"),
        (("entities", 0, "data"), 9999, "names a table"),
        (("storages", "base"), 9999, "names a table"),
        (("tables", 0), {"more": [9999]}, "names a table"),
        (("tables", 0), {"more": []}, "names a table"),
        (("rooms", 0, "tiles", 0, 0), 99, "names a tile"),
        (("rooms", 0, "tiles", 0), [0], "rows differ"),
        (("rooms", 0, "plan", "x"), 99, "not those of its floor"),
        (("streams", "loot"), [1, 2], "random numbers"),
        (("entities", 0, "components"), {"light": {"radius": "far"}}, "Light in it does not fit"),
        (("header", "tick"), 2**31 - 1, "counts further"),
        (("last_id",), 2**31 - 1, "counts further"),
    ],
)
def test_it_is_refused_with_a_reason(registry, path, value, reason):
    with Mods(registry) as mods, pytest.raises(Mistake, match=reason):
        restore(changed(path, value), mods)


def test_a_status_of_the_greatest_age_wears_on_and_is_saved_again(registry):
    burning = {"id": "base:burning", "ticks_left": 99, "age": 2**31 - 1}
    save = changed(("entities", 0, "statuses"), [burning])
    with Mods(registry) as mods:
        world = restore(save, mods)
        for player in list(world.absent):
            bring_back(player)
        step(world)
        again = from_bytes(to_bytes(capture(world, save.header.run_info, [])))
    assert [each["ticks_left"] for each in again.entities[0].states["statuses"]] == [98]
