import pytest

from support.indexes import web_server
from torchfall.content import plugins
from torchfall.lua.choices import own_folder
from torchfall.sharing.installed import ModLibrary


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, registry):
    """A new user. Each command would load the same plugins again."""
    monkeypatch.setenv("TORCHFALL_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(plugins, "load_content", lambda **_: registry)
    return tmp_path / "home"


@pytest.fixture
def site(tmp_path):
    (tmp_path / "site").mkdir()
    return tmp_path / "site"


@pytest.fixture
def web(site):
    with web_server(site) as server:
        yield server


@pytest.fixture
def versions(home, registry):
    """Of the mods in the user's own folder, each with a `-` if it is off."""

    def now():
        mods = ModLibrary(registry, str(own_folder())).mods().values()
        return {m.name: m.version + "-" * (not m.is_on) for m in mods}

    return now
