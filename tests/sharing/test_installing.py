"""`torchfall mod install`, `update` and `remove`, from folders and a real web server."""

import errno
import json
import os
import shutil
import zipfile

import pytest

from support.indexes import add_zip, mod, refusal
from support.mods import EXAMPLES
from torchfall.sharing import installing
from torchfall.tools.example_index import write_example_index


def test_the_examples_form_an_index_and_install_over_http(site, web, home, registry):
    write_example_index(site, registry)
    found = json.loads(mod("search", "--index", web.url, "--json"))
    assert [each["name"] for each in found] == list(EXAMPLES)
    assert all(each["tags"] and each["version"] for each in found)
    assert any(each["pictures"] for each in found)
    assert "warden" in (said := mod("search", "BOSS", "--index", site)) and "ferret" not in said
    mod("install", *EXAMPLES, "--index", web.url + "index.json", examples=True)
    loaded = [m for m in json.loads(mod("list", "--json")) if m["path"].startswith(str(home))]
    assert {m["name"]: m["state"] for m in loaded} == dict.fromkeys(EXAMPLES, "on")
    assert mod("update") == "There is nothing to update.\n"
    mod("remove", "ferret", examples=True)
    listed = json.loads(mod("list", "--json", examples=True))
    assert [each["state"] for each in listed if each["name"] == "ferret"] == ["off"]


def test_dependencies_are_resolved_updated_and_kept_while_needed(site, web, home, versions):
    add_zip(site, "cloth", "1.0.0", starts_off=True)
    add_zip(site, "cloth", "2.0.0")
    add_zip(site, "dye", "1.0.0", requires={"cloth": "^1"})
    add_zip(site, "dye", "1.1.0", requires={"cloth": "^2"})
    add_zip(site, "hats", requires={"cloth": "<2", "dye": "*", "base": "*"})
    add_zip(site, "hats", "2.0.0-rc.1")
    add_zip(site, "capes", requires={"cloth": ">=2"})
    add_zip(site, "bald", conflicts={"hats": "*"})
    add_zip(site, "wigs", requires={"hair": "*"})
    mod("index", site)
    clash = refusal("install", "hats@1.0.0", "capes", "--index", site)
    assert "hats 1.0.0 needs cloth <2" in clash and "capes 1.0.0 needs cloth >=2" in clash
    assert refusal("install", "wigs", "--index", site).startswith("wigs 1.0.0 needs hair, but no")
    assert "did you mean hats?" in refusal("install", "hatz", "--index", site)
    assert "there is no index yet" in refusal("install", "hats") and not versions()
    said = mod("install", "Hats", "--index", web.url)
    assert [line.split()[1] for line in said.splitlines()] == ["cloth", "dye", "hats", "3"]
    assert versions() == {"cloth": "1.0.0", "dye": "1.0.0", "hats": "1.0.0"}
    assert "bald 1.0.0 conflicts with hats" in refusal("install", "bald", "--index", site)
    assert "needs cloth" in refusal("install", "capes", "--index", site)
    assert "cloth 2.0.0 is held back" in (said := mod("update")) and "you asked" not in said
    assert "needs cloth" in refusal("remove", "cloth")
    mod("disable", "hats")
    mod("update")
    assert versions()["hats"] == "1.0.0-"
    mod("install", "hats", "--index", web.url)
    add_zip(site, "hats", "1.1.0", requires={"cloth": "^2", "dye": "*", "felt": "*"})
    add_zip(site, "felt", starts_off=True)
    mod("index", site)
    mod("update")
    assert versions() == {"cloth": "2.0.0", "dye": "1.1.0", "felt": "1.0.0", "hats": "1.1.0"}
    (remembered := home / "remembered" / "by-hats.json").parent.mkdir()
    remembered.write_text("{}")
    mod("remove", "felt", "hats")
    assert set(versions()) == {"cloth", "dye"} and remembered.exists()
    assert "comes with the game" in refusal("remove", "ferret", examples=True)


def test_a_mod_is_updated_only_from_the_index_that_it_came_from(site, tmp_path, versions):
    add_zip(site, "hats")
    add_zip(other := tmp_path / "other ä", "hats", "9.0.0")
    for place in (site, other):
        mod("index", place)
    mod("install", "hats", "--index", site)
    mod("indexes", "add", other.as_uri())
    assert mod("indexes") == f"{other}\n"
    mod("update")
    assert versions() == {"hats": "1.0.0"}
    shutil.rmtree(site)
    assert "no such file" in refusal("update")
    mod("update", "--index", other)
    assert versions() == {"hats": "9.0.0"}


@pytest.mark.parametrize("edit", ["in the zip", "beside the zip", "unpacked"])
def test_an_edited_mod_is_neither_updated_nor_removed(site, home, versions, edit):
    for version in ("1.0.0", "1.1.0"):
        for name in ("hats", "capes"):
            add_zip(site, name, version)
    mod("index", site)
    mod("install", "hats@1.0.0", "capes==1.0.0", "--index", site)
    with zipfile.ZipFile(path := home / "mods" / "hats.zip", "a") as archive:
        if edit == "in the zip":
            archive.writestr("hats/mine.lua", "-- mine")
        else:
            archive.extractall(path.parent)
    if edit == "unpacked":
        path.unlink()
    before = {p: p.is_file() and p.read_bytes() for p in path.parent.rglob("hats*")}
    assert "hats is left as it is" in mod("update")
    assert "hats is left as it is" in mod("install", "hats", "--index", site)
    assert "your own copy" in refusal("install", "hats@1.1.0", "--index", site)
    assert "hats is kept" in refusal("remove", "hats")
    assert before == {p: p.is_file() and p.read_bytes() for p in path.parent.rglob("hats*")}
    assert versions() == {"capes": "1.1.0", "hats": "1.0.0"}


def test_a_failed_update_leaves_every_old_version(site, web, home, versions, monkeypatch):
    add_zip(site, "cloth"), add_zip(site, "hats", requires={"cloth": "^1"})
    mod("index", site)
    mod("install", "hats", "--index", web.url)
    add_zip(site, "cloth", "2.0.0")
    data = add_zip(site, "hats", "2.0.0", requires={"cloth": "^2"}).read_bytes()
    mod("index", site)

    def files():
        return {path: path.read_bytes() for path in home.rglob("*.*") if path.suffix != ".lock"}

    def sends(body, length):
        def answer(handler):
            handler.send_response(200)
            handler.send_header("Content-Length", length)
            handler.end_headers()
            handler.wfile.write(body)

        return answer

    before = files()
    for trick, words in (
        (sends(data[:50], len(data)), "cut off"),
        (sends(data[::-1], len(data)), "SHA-256"),
        (sends(data * 9, len(data) * 9), "larger than"),
        (lambda handler: handler.send_error(503), "503"),
    ):
        web.tricks["/hats-2.0.0.zip"] = trick
        assert words in refusal("update") and files() == before
    web.tricks.clear()
    for call in ("fsync", "replace"):  # the disk is full at each write in turn
        for allowed in range(4):
            calls, real = [], getattr(os, call)

            def failing(*arguments, calls=calls, real=real, allowed=allowed):
                calls.append(arguments)
                if len(calls) == allowed + 1 + 2 * (real.__name__ == "replace"):
                    raise OSError(errno.ENOSPC, "No space left on device")
                return real(*arguments)

            with monkeypatch.context() as patch:
                patch.setattr(os, call, failing)
                assert "No space left" in refusal("update") and files() == before
    (left := home / "mods" / f"{installing.STAGING}1").mkdir()  # by a crash, long ago
    os.utime(left, (0, 0))
    mod("update")
    assert not left.exists()
    assert versions() == {"cloth": "2.0.0", "hats": "2.0.0"}
