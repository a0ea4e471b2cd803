"""A floor's music gains a layer in fights."""

from pathlib import Path

import numpy as np
import pytest

import torchfall_assets
from support.media import sound
from support.mods import write
from torchfall import api
from torchfall.content.sounds import Sound
from torchfall.render import audio
from torchfall.render.layered_music import FALL_SECONDS, RISE_SECONDS, LayeredMusic

SOUNDS = Path(torchfall_assets.__file__).with_name("sounds")
RATE = 8000


def flac(samples, rate=RATE):
    return sound("FLAC", samples=np.asarray(samples, np.int16), rate=rate)


def one_pass(music):
    return np.concatenate(list(music.blocks()))[:, 0].astype(int)


def test_the_layer_fades_in_and_out_with_no_step():
    base, layer = (Sound(flac(np.full(3 * RATE, level))) for level in (1000, 4000))
    music = LayeredMusic(base, layer, False)
    calm = one_pass(music)
    music.is_layered = True
    fight = one_pass(music)
    music.is_layered = False
    after = one_pass(music)
    assert set(calm) == set(after[int(FALL_SECONDS * RATE) :]) == {1000}
    assert set(fight[int(RISE_SECONDS * RATE) :]) == {5000}
    assert np.abs(np.diff(np.concatenate((calm, fight, after)))).max() == 1


@pytest.mark.parametrize("length", [5000, 9000, 20_000])
def test_a_layer_of_any_length_keeps_time_in_every_pass(length):
    beats = (np.arange(20_000) % 1000 == 0) * 1000
    music = LayeredMusic(Sound(flac(beats[:9000])), Sound(flac(beats[:length])), True)
    expected = beats[:9000] * (1 + (np.arange(9000) < length))
    assert [one_pass(music).tolist() for _ in range(2)] == [expected.tolist()] * 2


def test_the_tune_goes_on_as_its_layer_comes_and_without_a_faulty_one(tmp_path):
    write(tmp_path, {"slow.flac": flac(np.ones(99))})
    speaker, crypt, forge = audio.Audio(), SOUNDS / "music_crypt.ogg", SOUNDS / "music_forge.ogg"
    try:
        speaker.music(crypt, SOUNDS / "music_crypt_fight.ogg", False)
        stream = speaker._track_streams[crypt]
        speaker.music(crypt, SOUNDS / "music_crypt_fight.ogg", True)
        assert speaker._track_streams[crypt] is stream and stream.sound.is_layered
        speaker.music(forge, tmp_path / "slow.flac", True)
        assert speaker._track_streams[forge].is_playing
    finally:
        speaker.close()


def test_every_floor_has_a_tune_of_its_own_and_a_layer_as_long(registry):
    plans = [plan for plan in registry.all(api.FloorPlan) if plan.id[5:] in plan.tags]
    assert len({plan.music for plan in plans}) == len(plans) == 7
    for plan in plans:
        base, layer = (
            Sound((SOUNDS / f"{id[5:]}.ogg").read_bytes()) for id in (plan.music, plan.music_layer)
        )
        assert base.stated_frames == layer.stated_frames > 30 * base.rate


def test_a_client_is_told_of_the_layer_until_the_room_has_other_music(lay_table, asset_cache):
    table = lay_table(asset_cache)
    session = table.join().session
    room = table.start().players[0].room
    room.locked = True
    table.tick(12)
    data, sounds = session.view.room.data, room.game.registry["sounds"]
    assert data.locked and data.music_layer == sounds.number("base:music_crypt_fight")
    room.music = "base:music_boss"
    table.tick(12)
    assert session.view.room.data.music_layer == -1
