"""What a server is done with is freed without waiting for Python's own collections."""

import gc
import sys
import weakref

import pytest

from support.mods import CULTIST, write
from support.network import Table
from torchfall.lua.mod_folders import ModFolders
from torchfall.lua.mods import Mods
from torchfall.server import runs
from torchfall.server.loop import GarbageCollection


@pytest.fixture(autouse=True)
def no_automatic_collections():
    gc.disable()
    yield
    gc.enable()


def test_the_buffers_of_a_connection_are_freed_when_its_player_leaves(registry):
    with Table(registry) as table:
        client = table.join()
        buffers = table.seat(
            client
        ).connection.link._quic._core  # native, so it takes no weak reference
        table.leave(client)
        table.tick()
        alone = object()
        assert sys.getrefcount(buffers) == sys.getrefcount(alone)
        assert client.link.certificate == table.server.folder.certificate


def test_a_replaced_mod_and_a_past_world_are_swept_up(registry, tmp_path):
    shelf = ModFolders([write(tmp_path, {"subject": CULTIST})])
    with Mods(registry, shelf) as mods, Table(registry, mods=mods) as table:
        sweeper = GarbageCollection(table.server)

        def play():
            for _ in range(3):
                table.tick()
                sweeper.collect_if_due()

        table.join()
        world, script = weakref.ref(table.start()), weakref.ref(mods.scripts[0])
        play()
        write(tmp_path, {"subject": f"{CULTIST}-- edited"})
        mods.refresh()
        play()
        assert script() is None
        runs.finish(table.server, "it was ended")
        play()
        table.start()
        play()
        assert world() is None
