"""Making an index, and reading one that cannot be trusted."""

import hashlib
import json
import shutil
import threading
import zipfile

import pytest
from PIL import Image

from support.indexes import add_zip, mod, refusal, web_server
from support.programs import ROOT
from torchfall.png import encode_png
from torchfall.sharing import fetching
from torchfall.sharing.places import place_of

SAMPLE = ROOT / "tests" / "samples" / "sharing-1"


def test_an_index_describes_its_zips_and_keeps_their_text_as_text(site):
    picture = encode_png(Image.new("RGBA", (1920, 1080), "red"))
    about = {"description": "<script>\x1b[2J[bold]x", "author": '"><b>', "tags": ["<i>", "Fun"]}
    path = add_zip(site, "шляпы", "1.2.0", {"pictures/a.png": picture}, license="CC0", **about)
    add_zip(site, "шляпы", "1.10.0-rc.1")
    (site / "torn.zip").write_bytes(path.read_bytes()[:90])
    assert refusal("index", site).startswith("left out of the index: torn.zip: the zip cannot")
    (found,) = json.loads(mod("search", "fun", "--index", site, "--json"))
    assert (found["name"], found["versions"]) == ("шляпы", ["1.2.0", "1.10.0-rc.1"])
    assert (found["size"], found["license"], found["api"]) == (path.stat().st_size, "CC0", 1)
    assert found["sha256"] == hashlib.sha256(path.read_bytes()).hexdigest()
    assert Image.open(site / found["pictures"][0]["file"]).size == (480, 270)
    assert "<script>[2J[bold]x" in mod("search", "--index", site)
    for name in ("torn.zip", "шляпы-1.10.0-rc.1.zip"):
        (site / name).unlink()
    mod("index", site)
    page = (site / "index.html").read_text("utf-8")
    assert "&lt;script&gt;" in page and not any(t in page for t in ("<script", '"><b>', "<i>"))
    (site / "index.html").write_text("My own page")
    path.unlink()
    mod("index", site)
    assert (site / "index.html").read_text() == "My own page" and not [*site.glob("pictures/*")]


def test_an_index_names_nothing_outside_itself_and_cannot_lie(site, tmp_path, versions):
    path = add_zip(site, "hats")
    mod("index", site)
    honest = (site / "index.json").read_text()
    shutil.copy(path, tmp_path / "outside.zip")
    (site / "link.zip").symlink_to(tmp_path / "outside.zip")

    def refused(name="hats", **changes):
        index = json.loads(honest)
        index["mods"][0]["name"] = name
        index["mods"][0]["versions"][0] |= changes
        (site / "index.json").write_text(json.dumps(index))
        return refusal("install", name, "--index", site)

    for file in ("../outside.zip", str(tmp_path / "outside.zip"), "..\\x", "http://127.0.0.1/x"):
        assert "no file within the index" in refused(file=file)
    assert "link out of the index" in refused(file="link.zip")
    assert "no name for a mod" in refused("../hats")
    assert "not what its index says" in refused("capes")
    assert "not what its index says" in refused(version="3.0.0")
    assert "newer game" in refused(api=2)
    assert "size" in refused(size=1 << 40)
    with zipfile.ZipFile(
        bomb := add_zip(site, "hats"), "a", zipfile.ZIP_DEFLATED, True, 1
    ) as packed:
        packed.writestr("hats/sprites/big.png", bytes(201 << 20))
    assert bomb.stat().st_size < 2 << 20 and "200 MB" in refusal("index", site)
    bomb.unlink()
    for text, words in (
        ("[" * 100_000, "nested"),
        ("<html>", "line 1 is not JSON"),
        ('{"version": 2, "mods": []}', "newer game"),
        ('{"version": "1", "mods": []}', "Expected `int`"),
        (" " * (5 << 20), "larger than"),
    ):
        (site / "index.json").write_text(text)
        assert words in refusal("search", "--index", site)
    assert not versions()


def test_traffic_is_confined_and_redirects_stay_on_the_server(site, web, monkeypatch):
    def to(location):
        def answer(handler):
            handler.send_response(302)
            handler.send_header("Location", location)
            handler.end_headers()

        return answer

    mod("index", site)
    with web_server(site) as other:
        web.tricks |= {"/old/index.json": to("/index.json"), "/loop/index.json": to("index.json")}
        web.tricks["/away/index.json"] = to(other.url + "index.json")
        assert mod("search", "--index", web.url + "old", "--json") == "[]\n"
        assert "redirected too often" in refusal("search", "--index", web.url + "loop")
        assert "another server" in refusal("search", "--index", web.url + "away")
        assert not other.asked
    assert "no server answers" in refusal("search", "--index", other.url)
    with monkeypatch.context() as patch:
        patch.setattr("socket.getaddrinfo", lambda *_: pytest.fail("it was looked up"))
        assert "out of reach" in refusal("search", "--index", "https://mods.invalid")
    monkeypatch.setenv("TORCHFALL_INTERFACE", "127.0.0.2")
    mod("search", "--index", web.url)
    assert web.clients == {"127.0.0.1", "127.0.0.2"}


def test_a_server_that_trickles_is_given_up(web, monkeypatch):
    def trickle(handler):
        handler.wfile.write(b"HTTP/1.0 200 OK\r\nSlow: ")
        for _ in range(500):
            threading.Event().wait(0.01)
            handler.wfile.write(b"x")

    web.tricks["/index.json"] = trickle
    monkeypatch.setattr(fetching, "PATIENCE_SECONDS", 0.1)
    assert "too slow" in refusal("search", "--index", web.url)


def test_a_place_is_the_same_however_it_is_typed():
    for typed in (" <HTTPS://Mods.invalid/a b/index.html?x#y> ", "mods.invalid/a%20b/"):
        assert place_of(typed) == "https://mods.invalid/a%20b/"
    assert place_of("localhost:8000") == "http://localhost:8000/"
    assert "is no index" in refusal("search", "--index", "ftp://mods.invalid")


def test_the_samples_of_an_index_a_record_and_a_set_open(home, versions):
    (found,) = json.loads(mod("search", "--index", SAMPLE, "--json"))
    written = json.loads((SAMPLE / "index.json").read_bytes())["mods"][0]["versions"][0]
    assert found.items() >= written.items()
    shutil.copy(SAMPLE / "hats-1.2.0.zip", home / "mods" / "hats.zip")
    shutil.copy(SAMPLE / "installed.json", home / "mods" / ".installed.json")
    mod("sets", "import", SAMPLE / "set.toml")
    assert json.loads(mod("sets", "--json"))[0]["mods"]["hats"]["settings"] == {"size": 3}
    mod("sets", "switch", "Party hats")
    assert mod("remove", "hats") == "Removed hats 1.2.0.\n"
