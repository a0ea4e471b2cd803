"""What `torchfall mod check`, `catalogue` and `pack` make of pictures and sounds."""

import base64
import io
import os
import re
import sys
import zipfile

import numpy as np
import pytest
import soundfile
from click.testing import CliRunner
from PIL import Image

from support.media import PITCH, SOUNDS, aseprite, pitch, png, sound, tone
from support.mods import write
from torchfall_launcher import cli


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TORCHFALL_HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def folder(home):
    return write(home / "mods" / "m", {"init.lua": ""})


def mod(*words, code=0):
    result = CliRunner().invoke(cli.torchfall, ["mod", *map(str, words)], catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.stdout.splitlines()


def test_check_names_each_sound_that_cannot_be_decoded(folder):
    flac = sound("FLAC", samples=tone(2))
    faulty = {"cut.flac": flac[: len(flac) // 2], "empty.wav": sound("WAV", samples=np.zeros(0))}
    faulty["head.ogg"] = sound("OGG")[:70]
    write(folder / "sounds", faulty | {name: make() for name, make in SOUNDS.items()})
    lines = mod("check", "m", code=1)
    assert [line.partition(":")[0] for line in lines] == [f"m, sounds/{name}" for name in faulty]


def test_check_warns_of_each_file_that_is_ignored_even_if_the_mod_then_fails(folder):
    ignored = ["sounds/deep/a.ogg", "sounds/roar.m4a", "sprites/a.gif", "sprites/lone.toml"]
    write(folder, dict.fromkeys([*ignored, "sprites/Thumbs.db", "sounds/CREDITS.txt"], b""))
    write(folder, {"init.lua": 'game.enemy("imp", { sprite = "", hurt_sound = "roar" })'})
    *warnings, fault = mod("check", "m", code=1)
    assert sorted(re.match("warning: m, (.+?):", line)[1] for line in warnings) == ignored
    assert "unknown sound 'm:roar'" in fault


def test_check_warns_of_a_manifest_outside_the_mods_own_folder(home):
    write(home / "mods" / "m", {"src/init.lua": "", "mod.toml": 'version = "2"'})
    assert "mod.toml: it is ignored, since it lies outside" in mod("check", "m")[0]


def test_data_files_name_assets_as_their_files_are_spelt(folder):
    definition = '[enemies.imp]\nsprite = "Großer Käfer"\nhurt_sound = "m:AU"\n'
    write(folder, aseprite(name="Großer Ka\u0308fer") | {"sounds/AU.MP3": sound("MP3")})
    write(folder, {"content/imp.toml": definition})
    assert mod("check", "m") == ["m: no faults"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux allows such a name")
def test_a_name_that_is_not_utf8_is_a_fault(folder):
    write(folder, {os.fsdecode(b"sounds/r\x84uber.ogg"): sound("OGG")})
    assert "r?uber.ogg: its name is not UTF-8" in mod("check", "m", code=1)[0]


def test_check_finds_what_a_mod_requires_among_the_downloads_beside_it(home):
    files = {"fan/init.lua": "", "fan/mod.toml": 'requires = { hats = "*" }'}
    write(home / "work", files | {"hats-1.2.0/init.lua": ""})
    assert mod("check", "work/fan") == ["fan: no faults", "hats: no faults"]


def test_the_catalogue_holds_what_any_browser_shows_and_plays(folder, home):
    write(folder, aseprite(durations=[100, 300]))
    write(folder, {"sprites/grey.png": png(np.full((2, 2, 1), 0x8000), 16, 0)})
    write(folder / "sounds", {name: SOUNDS[name]() for name in ("ima.wav", "flac in.ogg")})
    mod("catalogue")
    page = (home / "catalogue.html").read_text("utf-8")
    images = {name: data for data, name in re.findall(r'base64,([^)"]+)\)"><code>m:(.+?)<', page)}
    grey = Image.open(io.BytesIO(base64.b64decode(images["grey"])))
    assert grey.getpixel((0, 0)) == (128, 128, 128, 255)
    assert "400ms linear(0 0.00% 25.00%, 0.5 25.00% 100.00%)" in page
    sounds = re.findall(r'<code>m:[^<]+</code><audio[^>]+audio/flac;base64,([^"]+)', page)
    decoded = [soundfile.read(io.BytesIO(base64.b64decode(each))) for each in sounds]
    assert [round(pitch(samples[:, 1], rate), -1) for samples, rate in decoded] == [PITCH] * 2


def test_pack_takes_every_asset_and_no_stray_file(folder, home):
    wanted = aseprite() | {
        "sounds/a.mp3": sound("MP3"),
        "mod.toml": 'Name = ""\nversion = "1.0.0-x"',
    }
    write(folder, wanted | {"server.toml": 'passcode = "secret"', "sprites/bug.aseprite": b""})
    mod("pack", "m")
    with zipfile.ZipFile(home / "m-1.0.0-x.zip") as packed:
        assert set(packed.namelist()) == {f"m/{name}" for name in (*wanted, "init.lua")}
    assert mod("check", "m-1.0.0-x.zip") == ["m: no faults"]
