"""Zips as each system writes them, and the names of the mods in them."""

import bz2
import io
import lzma
import struct
import zipfile
import zlib

import inflate64
import pytest

from support.media import aseprite, sound
from support.saves import RUN_INFO, reloaded, saved
from torchfall.lua import zips
from torchfall.lua.choices import Choice, choose
from torchfall.remembered import RememberedValues
from torchfall.saves.capture import capture
from torchfall.saves.files import SaveFolder

SCRIPT = b'storage.loaded = true\ngame.enemy("imp", { sprite = "" })\n'


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("TORCHFALL_HOME", str(folder := tmp_path_factory.mktemp("home")))
    return folder


def archive(files, method=0, pack=bytes, flags=0, extra=lambda name: b"", mode=0, size=None):
    """Names are bytes, as they stand in the file."""
    body = directory = b""
    for name, data in files.items():
        packed, more = pack(data), extra(name)
        sizes = zlib.crc32(data), len(packed), size or len(data), len(name), len(more)
        header = struct.pack("<3H4x3I2H", 20, flags, method, *sizes)
        place = struct.pack("<6xII", mode << 16, len(body))
        directory += b"PK\1\2\x14\0" + header + place + name + more
        body += b"PK\3\4" + header + name + more + packed
    end = struct.pack("<4x2H2I2x", len(files), len(files), len(directory), len(body))
    return body + directory + b"PK\5\6" + end


def deflate64(data):
    deflater = inflate64.Deflater()
    return deflater.deflate(data) + deflater.flush()


def zip_lzma(data):
    alone = lzma.compress(data, lzma.FORMAT_ALONE, preset=0)
    return b"\x10\2\5\0" + alone[:5] + alone[13:]


METHODS = {
    0: bytes,
    8: lambda data: zlib.compress(data, wbits=-15),
    9: deflate64,
    12: bz2.compress,
    14: zip_lzma,
    93: zips.zstd.compress,
    95: lambda data: lzma.compress(data, preset=0),
}


@pytest.mark.parametrize("method", METHODS)
def test_every_method_is_unpacked_and_no_further_than_is_stated(modded, method):
    files = {b"init.lua": SCRIPT + b"-- padding\n" * 9000, b"empty.lua": b""}
    liar = archive({b"init.lua": b" " * (2 << 20)}, method, METHODS[method], size=9)
    game = modded({"subject.zip": archive(files, method, METHODS[method]), "liar.zip": liar})
    assert game.storage() == {"loaded": True}
    assert game.faults == ["liar, liar.zip: the zip cannot be read: init.lua is damaged"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"flags": 1}, "it has a password"),
        ({"method": 98}, "zip it again with Deflate"),
        ({"mode": 0o120777}, "init.lua: it is a link out of the mod"),
        *(({"method": method}, "subject.zip: ") for method in METHODS if method),
    ],
)
def test_a_zip_that_cannot_be_unpacked_is_named(modded, options, words):
    assert words in modded({"subject.zip": archive({b"init.lua": SCRIPT}, **options)}).faults[0]


def test_a_link_within_a_zip_is_followed(modded):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as packed:
        (link := zipfile.ZipInfo("m/init.lua")).external_attr = 0o120777 << 16
        packed.writestr(link, "src/main.lua")
        packed.writestr("m/src/main.lua", SCRIPT)
    assert modded({"subject.zip": data.getvalue()}).storage() == {"loaded": True}


def unicode_path(name):
    body = b"\1" + struct.pack("<I", zlib.crc32(name)) + name.replace(b"????", "гром".encode())
    return struct.pack("<HH", 0x7075, len(body)) + body


@pytest.mark.parametrize(
    ("name", "written", "options"),
    [
        ("Räuber", "Räuber".encode("cp437"), {}),
        ("søm", "søm".encode("cp850"), {}),
        ("Żółw", "Żółw".encode("cp852"), {}),
        ("Бес", "Бес".encode("cp866"), {}),
        ("ソード", "ソード".encode("cp932"), {}),  # which holds the byte of a backslash
        ("幽灵", "幽灵".encode("gbk"), {}),
        ("гром", b"????", {"extra": unicode_path}),
        ("Démon", "De\u0301mon".encode(), {}),
        ("Démon", "De\u0301mon".encode(), {"flags": 0x800}),
    ],
)
def test_names_are_read_in_any_encoding(modded, name, written, options):
    script = f'game.enemy("imp", {{ sprite = "{name}", hurt_sound = "{name}" }})'
    files = {b"M\\": b"", b"M\\init.lua": script.encode()}
    files[b"M\\Sprites\\" + written + b".PNG"] = aseprite()["sprites/bug.png"]
    files[b"M/sounds/" + written + b".flac"] = sound("FLAC")
    files[b"__MACOSX/M/._init.lua"] = files[b"M/sounds/._a.ogg"] = files[b"M/Sprites/Thumbs.db"] = (
        b"0"
    )
    game = modded({"subject.zip": archive(files, **options)})
    assert (game.faults, game.report().warnings) == ([], [])
    assert game.spawn("subject:imp").definition.sprite == f"subject:{name.lower()}"


def zipped(folder):
    return archive({f"{folder}/init.lua".encode(): SCRIPT})


def names(game):
    return {report.name: report.state for report in game.mods.reports()}


DOWNLOADS = (
    "hats-1.2.0",
    "Hats-v1.2.0",
    "hats-v2",
    "hats_1.2",
    "Hats 1.2 (1)",
    "hats-1.2.0-rc.1+7",
    "hats-1.2-beta",
    "hats-main",
    "hats-main 2",
    "hats-master (3)",
    "hats (1)",
    "hats-3f9c2ab",
    f"hats-{'3f9c2ab0' * 5}",
)


@pytest.mark.parametrize("stem", DOWNLOADS)
@pytest.mark.parametrize("is_unpacked", [False, True])
def test_a_download_is_named_without_its_version(modded, stem, is_unpacked):
    files = {f"{stem}/init.lua": SCRIPT} if is_unpacked else {f"{stem}.zip": zipped("src")}
    game = modded(files | {"fan/init.lua": "", "fan/mod.toml": 'requires = { hats = "*" }'})
    assert names(game) == {"fan": "on", "hats": "on"} and not game.report("hats").warnings


def test_the_folder_within_names_a_zip_and_other_names_stay(modded):
    stay = "level-2", "room-101", "my-v8-engine", "old-facade", "v2", "main", "day-20240101"
    files = {"v1.2.0.zip": zipped("hats-1.2.0/src"), "Source code.zip": zipped("caps-0.3")}
    game = modded(files | {f"{name}/init.lua": "" for name in stay})
    assert names(game) == dict.fromkeys(("hats", "caps", *stay), "on")


def chosen(home):
    choose("hats-1_2_0", Choice(settings={"size": 2}))


def remembered(home):
    (memory := RememberedValues(home / "servers" / "7777")).remember("hats-1_2_0:best", 5)
    memory.close()


def unlocked(home):
    (home / "profiles").mkdir()
    (home / "profiles" / "ada.json").write_text('{"unlocks": ["hats-1_2_0:fez"]}')


@pytest.mark.parametrize("store", [chosen, remembered, unlocked])
def test_a_mod_keeps_the_name_under_which_something_is_stored(modded, home, store):
    store(home)
    game = modded({"hats-1.2.0.zip": zipped("hats-1.2.0"), "caps-1.0.zip": zipped("caps-1.0")})
    assert names(game) == {"caps": "on", "hats-1_2_0": "on"}
    assert "it is not called hats, since your saves" in game.report("hats-1_2_0").warnings[0]


def test_a_save_made_under_the_long_name_goes_on(modded, home, tmp_path):
    before = modded({"hats-1_2_0.zip": zipped("src")})
    before.spawn("hats-1_2_0:imp")
    save, folder = capture(before.world, RUN_INFO, ["hats-1_2_0"]), SaveFolder(home)
    folder.write(folder.claim(save.header.run_info, None), save)
    (folder.path / "damaged.save").write_bytes(b"nonsense")
    (tmp_path / "hats-1_2_0.zip").rename(tmp_path / "hats-1.2.0.zip")
    after = modded({})
    reloaded(after, after.mods, saved(before.world, before.mods))
    assert after.storage("hats-1_2_0") == {"loaded": True}


@pytest.mark.parametrize(
    "fan",
    [
        {"fan/init.lua": "", "fan/mod.toml": 'requires = { "hats-1.2.0" = "*" }'},
        {"fan": 'game.change("enemies", "hats-1_2_0:imp", { health = 5 })'},
    ],
)
def test_a_mod_keeps_the_name_by_which_another_knows_it(modded, fan):
    game = modded({"hats-1.2.0.zip": zipped("src")} | fan)
    assert names(game) == {"fan": "on", "hats-1_2_0": "on"}


def test_of_several_versions_the_newest_has_the_short_name(modded):
    files = {f"{stem}.zip": zipped("src") for stem in ("hats-1.9", "hats-1.10", "boss", "boss-v2")}
    game = modded(files)
    assert names(game) == dict.fromkeys(("hats", "hats-1_9", "boss", "boss-v2"), "on")
    assert "hats-1.10.zip is; if that is the same mod" in game.report("hats-1_9").warnings[0]
