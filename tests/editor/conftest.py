import contextlib

import pytest

from support.editing import Author, Offscreen
from torchfall.lua.choices import mod_folders
from torchfall_launcher.editor.draft import Draft


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("TORCHFALL_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def drafted(registry, home):
    """Opens a mod, after writing any files of it into the user's folder."""
    with contextlib.ExitStack() as stack:

        def open_draft(files=(), name="keep", base=registry):
            for path, data in dict(files).items():
                (file := home / "mods" / name / path).parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(data if isinstance(data, bytes) else data.encode())
            draft = Draft(name, mod_folders(), base)
            stack.callback(draft.close)
            return draft

        yield open_draft


@pytest.fixture
def editing(drafted):
    with contextlib.ExitStack() as stack:

        def open_editor(*arguments, **options):
            desk = Offscreen(drafted(*arguments, **options))
            stack.callback(desk.app.close)
            return desk, Author(desk)

        yield open_editor
