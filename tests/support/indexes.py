"""Indexes of small mods, a real web server for them, and the real command line in this process."""

import contextlib
import functools
import http.server
import threading
import zipfile

import tomlkit
from click.testing import CliRunner

from torchfall.errors import Mistake
from torchfall.lua.choices import own_folder
from torchfall_launcher.cli import torchfall


def add_zip(folder, name, version="1.0.0", files=(), **manifest):
    folder.mkdir(parents=True, exist_ok=True)
    written = tomlkit.dumps({"name": name, "version": version} | manifest)
    with zipfile.ZipFile(path := folder / f"{name}-{version}.zip", "w") as archive:
        for file, data in ({"init.lua": "", "mod.toml": written} | dict(files)).items():
            archive.writestr(f"{name}/{file}", data)
    return path


def mod(*arguments, examples=False):
    """What `torchfall mod` prints. A user's mistake is raised. The examples take time to read."""
    own_folder().mkdir(parents=True, exist_ok=True)
    start = ["mod"] if examples else ["--mods", str(own_folder()), "mod"]
    return (
        CliRunner().invoke(torchfall, [*start, *map(str, arguments)], catch_exceptions=False).stdout
    )


def refusal(*arguments, **options):
    try:
        said = mod(*arguments, **options)
    except Mistake as mistake:
        return str(mistake)
    raise AssertionError(f"it was not refused: {said}")


class _Handler(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        self.server.clients.add(self.client_address[0])
        with contextlib.suppress(ConnectionError):
            self.server.tricks.get(self.path, http.server.SimpleHTTPRequestHandler.do_GET)(self)

    def log_message(self, *_):
        pass


@contextlib.contextmanager
def web_server(folder):
    """On loopback. It notes what is `asked`, and answers the paths in `tricks` by those."""
    handler = functools.partial(_Handler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.asked, server.clients, server.tricks = [], set(), {}
        server.url = f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield server
        finally:
            server.shutdown()
