"""Sprites from a real server, as a client lays them out for drawing."""

import numpy as np
import pytest
from msgspec.structs import replace

from support.media import aseprite, sound
from support.mods import write
from support.network import Table
from torchfall.content.sheets import Animation, Sheet
from torchfall.content.sounds import Sound
from torchfall.lua.mod_folders import ModFolders
from torchfall.lua.mods import Mods
from torchfall.protocol import messages
from torchfall.render import atlas
from torchfall.render.sprite_cache import SpriteCache


def test_a_mods_exported_files_reach_a_client(registry, tmp_path, asset_cache):
    files = aseprite([("idle", 0, 1), ("move", 2, 3)], [100, 900, 100, 100], name="Käfer 1")
    write(tmp_path / "m", files | {"init.lua": "", "sounds/Ö.MP3": sound("MP3")})
    with (
        Mods(registry, ModFolders([tmp_path])) as mods,
        Table(registry, asset_cache, mods=mods) as table,
    ):
        session = table.join().session
    wardrobe, (*_, heard) = SpriteCache(session, atlas.Atlas()), session.catalog.sounds
    assert (
        heard.id == "m:ö"
        and next(Sound(session.downloads.found(heard).read_bytes()).blocks()).any()
    )
    sprite, seconds = wardrobe.named("m:käfer 1"), np.array([0.05, 0.15, 0.25, 1.05])
    numbers = np.full(4, len(wardrobe.sprites) - 1)
    idle, move = (wardrobe.frames(numbers, each, seconds) for each in (0, wardrobe.move))
    assert (idle - sprite.clip("idle").first).tolist() == [0, 1, 1, 0]
    assert (move - sprite.clip("move").first).tolist() == [0, 1, 0, 0]


def test_a_server_cannot_ask_for_frames_without_end(table):
    session = table.join().session
    old, animations = session.catalog, {str(n): Animation(frames=64) for n in range(64)}
    huge = replace(old.sprites[0], sheet=Sheet((1024, 1024), (0, 0), animations))
    with pytest.raises(messages.Malformed, match="more sprites than can be drawn"):
        session.handle(messages.Revision.between(old, replace(old, sprites=[huge])), 0)
