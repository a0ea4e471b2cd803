"""Mod sets: saved, switched, passed on, and given to a server."""

import json

from support.indexes import add_zip, mod, refusal
from torchfall.lua.choices import read_choices
from torchfall.lua.mods import watched_mods
from torchfall.server.config import read_config
from torchfall.sharing.fetching import Fetcher
from torchfall.sharing.installed import ModLibrary
from torchfall.sharing.mod_sets import find_set
from torchfall.sharing.set_switching import served_folders

SIZED = {"init.lua": 'game.setting("size", { default = 1 })'}


def test_sets_keep_exact_versions_and_settings(
    site, web, tmp_path, versions, monkeypatch, registry
):
    add_zip(site, "hats", files=SIZED), add_zip(site, "capes")
    mod("index", site)
    mod("install", "hats", "--index", web.url)
    mod("set", "hats", "size", "3")
    mod("sets", "save", "Old hats")
    add_zip(site, "hats", "2.0.0", SIZED)
    mod("index", site)
    mod("install", "hats", "capes", "--index", web.url)
    mod("set", "hats", "size", "5")
    mod("sets", "save", "new")
    web.asked.clear()
    assert "Switch off: capes" in mod("sets", "switch", "old HATS")
    assert versions() == {"capes": "1.0.0-", "hats": "1.0.0"}
    assert read_choices()["hats"].settings == {"size": 3}
    mod("sets", "switch", "new")
    assert versions() == {"capes": "1.0.0", "hats": "2.0.0"}
    mod("sets", "export", "old hats", "--out", file := tmp_path / "party.toml")
    (tmp_path / "server.toml").write_text('mod_set = "party.toml"')
    served = find_set(read_config(tmp_path / "server.toml").mod_set)
    folders = served_folders(served, ModLibrary(registry), Fetcher(), [])
    with watched_mods(folders) as mods:
        running = {each.name: each for each in mods.reports() if each.state == "on"}
    assert set(running) == {"arena", "hats", "siege", "skirmish"}
    assert (running["hats"].version, running["hats"].settings[0].value) == ("1.0.0", 3)
    assert versions()["hats"] == "2.0.0"
    mod("sets", "delete", "old hats")
    assert len([*(tmp_path / "home" / "sets" / "zips").iterdir()]) == 2

    monkeypatch.setenv("TORCHFALL_HOME", str(tmp_path / "friend"))
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    mod("sets", "import", file), mod("sets", "import", file)
    assert [each["name"] for each in json.loads(mod("sets", "--json"))] == ["Old hats"]
    assert f"{web.url}, which is not among your indexes" in refusal("sets", "switch", "old hats")
    assert not web.asked
    mod("sets", "switch", "old hats", "--index", web.url)
    assert versions() == {"hats": "1.0.0"}
    file.write_text(file.read_text("utf-8-sig").replace('"1.0.0"', '"one"'))
    assert "party.toml, line 5: the version must be" in refusal("sets", "import", file)
