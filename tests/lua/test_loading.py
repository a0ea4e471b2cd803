"""Finding mods as people really keep them, their order, and the host's choices."""

import io
import zipfile

import pytest
from PIL import Image

from support.programs import ROOT
from torchfall.content.sheets import MAX_PACK_PIXELS
from torchfall.lua.choices import Choice, choices_path, choose
from torchfall.lua.loader import MOST_PIXELS

ENEMY = 'game.enemy("imp", { sprite = "imp", hurt_sound = "Ouch" })'
SOUND = (ROOT / "mods/storm_rod/sounds/zap.ogg").read_bytes()


def png(size=(8, 8), colour="red"):
    Image.new("RGBA", size, colour).save(data := io.BytesIO(), "PNG")
    return data.getvalue()


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def claiming(archive, size):
    """The zip, whose first file is said to unpack to a size."""
    at = archive.index(b"PK\1\2") + 24
    return archive[:at] + size.to_bytes(4, "little") + archive[at + 4 :]


def under(prefix, init="init.lua"):
    files = {init: "\ufeff" + ENEMY + "\r\n", "Sprites/IMP.PNG": png(), "sounds/ouch.ogg": SOUND}
    return {prefix + name: content for name, content in files.items()}


LITTER = {"__MACOSX/x/._init.lua": b"\0", "__MACOSX/init.lua": b"\0", ".git/init.lua": "error()"}


@pytest.mark.parametrize(
    ("files", "name"),
    [
        (under("imps/") | LITTER | {"README.md": "", "._imps.lua": b"\0"}, "imps"),
        (under("My Démons/", "Init.LUA"), "my_démons"),
        (under("De\u0301mons-main/"), "démons"),
        (under("download/Imps-main/") | {f"download/{n}": c for n, c in LITTER.items()}, "imps"),
        ({"imps.zip": zipped(under(""))}, "imps"),
        ({"Imps (1).ZIP": zipped(under("src/"))}, "imps"),
        ({"x y.zip": zipped(under("Бесы-main/") | LITTER)}, "бесы"),
        (under("v2/") | {"v2/Mod.toml": '\ufeffName = "Imps"\r\n\r\nversion = "2.0"\r\n'}, "imps"),
    ],
)
def test_a_mod_loads_however_it_was_saved(modded, files, name):
    game = modded(files)
    assert [(report.name, report.state) for report in game.mods.reports()] == [(name, "on")]
    assert game.spawn(f"{name}:imp").definition.hurt_sound == f"{name}:ouch"


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"subject.lua": "-- é".encode("latin-1")}, "subject.lua: it must be saved as UTF-8"),
        ({"subject/main.lua": ""}, "it has no init.lua"),
        ({"subject/a/init.lua": "", "subject/b/init.lua": ""}, "it holds several mods: a, b"),
        ({"subject.zip": b"PK nonsense"}, "subject.zip: the zip cannot be read"),
        ({"subject.zip": claiming(zipped({"a.png": "", "init.lua": ""}), 201 << 20)}, "a mod may have 10,000 files"),
        ({"subject.zip": zipped({"init.lua": ""} | {f"{n}.lua": "" for n in range(10_001)})}, "a mod may"),
        (under("subject/") | {"subject/sprites/big.png": png((2000, 9))}, "sprites/big.png: a sheet may"),
        (under("subject/") | {"subject/sprites/cut.png": png((99, 99))[:70]}, "sprites/cut.png: the PNG"),
        (under("subject/") | dict.fromkeys((f"subject/sprites/z{n:02}.png" for n in range(64)), png((1024, 1024))), "sprites/z63.png: all sheets"),
        (under("subject/") | {"subject/sounds/a.ogg": b"ID3"}, "sounds/a.ogg: it is not WAV, Ogg"),
        (under("subject/") | {"subject/mod.toml": 'api = 1\nverson = "1"'}, "mod.toml:2: unknown field 'verson'; did"),
        (under("subject/") | {"subject/mod.toml": "# new\napi = 99"}, "mod.toml:2: it needs API version 99"),
        (under("subject/") | {"subject/mod.toml": '\n\nname = "x'}, "mod.toml"),
        (under("subject/") | {"subject/mod.toml": '[requires]\na = "new"'}, "mod.toml:2: a range is such as"),
    ],
)  # fmt: skip
def test_a_mod_that_cannot_be_read_is_named_and_the_rest_load(modded, files, message):
    game = modded(files | {"other": "storage.loaded = true"})
    assert game.report().state == "failed" and game.report().errors[0].startswith(message)
    assert game.storage("other") == {"loaded": True}


def test_a_link_out_of_a_mod_is_refused(modded, tmp_path, tmp_path_factory):
    (outside := tmp_path_factory.mktemp("outside") / "secret.lua").write_text("return 1")
    (tmp_path / "subject").mkdir()
    (tmp_path / "subject" / "secret.lua").symlink_to(outside)
    assert "it is a link out of the mod" in modded({"subject/init.lua": ""}).report().errors[0]


def needing(**manifests):
    script = 'game.on("run_started", function() game.announce("%s") end)'
    files = {f"{name}/mod.toml": text for name, text in manifests.items()}
    return files | {f"{name}/init.lua": script % name for name in manifests}


def test_order_follows_dependencies_and_a_lack_skips_only_those_concerned(modded):
    game = modded(
        needing(
            a='requires = { z = ">=1.2, <2", base = "*" }\noptional = { m = "*", absent = "*" }',
            z='version = "1.10"', m="",
            old='requires = { z = "1.0" }', needy='requires = { absent = "*" }',
            chain='requires = { needy = "*" }',
            egg='requires = { hen = "*" }', hen='requires = { egg = "*" }',
            asleep="starts_off = true", waiting='requires = { asleep = "*" }', heroes="",
        )
    )  # fmt: skip
    assert [text for _, text, _ in game.player.notices] == ["m", "z", "a"]
    errors = {
        report.name: report.errors for report in game.mods.reports() if report.state == "skipped"
    }
    cycle = errors["egg"]
    assert cycle[0] in [
        f"its dependencies form a cycle: {x} -> {y} -> {x}"
        for x, y in (("egg", "hen"), ("hen", "egg"))
    ]
    assert errors == {
        "old": ["it needs z 1.0, and finds version 1.10"],
        "needy": ["it needs absent, which is missing"],
        "chain": ["it needs needy, which is skipped"],
        "egg": cycle, "hen": cycle,
        "waiting": ["it needs asleep, which is off"],
        "heroes": ["the name heroes is the game's or a plugin's: rename the mod"],
    }  # fmt: skip


def test_an_optional_mod_that_comes_or_goes_reloads_those_that_care(modded):
    game = modded({
        "subject/mod.toml": 'optional = { extra = "*" }',
        "subject/init.lua": 'storage.extra = game.has_mod("extra")',
    })  # fmt: skip
    assert game.storage() == {"extra": False}
    game.save({"extra": ""})
    assert game.storage() == {"extra": True}


def test_two_mods_with_one_name_are_told_apart(modded):
    game = modded({"subject.lua": "", "subject.zip": zipped({"init.lua": ""})})
    assert game.faults == ["subject: subject.zip and subject.lua have one name"]


SETTINGS = """
storage.lives = game.setting("lives", { default = 3, min = 1, max = 9 })
storage.mood = game.setting("mood", { default = "calm", choices = { "calm", "wild" } })
"""


def test_the_host_switches_mods_and_sets_their_settings(modded, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("TORCHFALL_HOME", str(tmp_path_factory.mktemp("home")))
    game = modded(SETTINGS, choices={"subject": Choice(settings={"mood": "wild"})})
    assert game.storage() == {"lives": 3, "mood": "wild"}
    choose("subject", Choice(settings={"lives": 5, "mood": "calm"}))
    game.mods.refresh()
    assert game.storage() == {"lives": 5, "mood": "wild"}
    choose("subject", Choice(settings={"lives": 50, "livs": 1}))
    game.mods.refresh()
    assert game.storage()["lives"] == 3 and game.report().warnings == [
        "subject: the setting lives must be a whole number from 1 to 9, so its default is used",
        "subject: unknown setting 'livs'; did you mean 'lives'?",
    ]
    choose("subject", Choice(enabled=False))
    game.mods.refresh()
    assert game.report().state == "off" and game.mods.scripts == []
    choices_path().write_text("{ damaged")
    game.mods.refresh()
    assert game.report().state == "off" and "mods.json, line 1" in game.mods.notices[-1][1]


def test_no_worker_is_started_without_a_mod(modded):
    assert (
        modded({"asleep/init.lua": "", "asleep/mod.toml": "starts_off = true"}).mods.shared.worker
        is None
    )


def test_the_games_own_sprites_leave_room_for_the_largest_mod(registry):
    own = sum(asset.sheet.pixels for asset in registry["sprites"].by_number)
    assert MOST_PIXELS - own > MAX_PACK_PIXELS > 60_000_000
