"""The server that a window starts."""

import signal
import sys

import pytest

from support.network import identity, key
from support.programs import wait_for
from support.screens import install_plugin
from torchfall.client.call import Credentials
from torchfall.client.client import Client
from torchfall.client.hosting import HostedServer, ServerOptions


@pytest.fixture
def server(tmp_path, monkeypatch):
    """With a plugin that touches standard input as it loads, as some native libraries do."""
    environment = install_plugin(tmp_path, "nosy", "import sys; sys.stdin.read()")
    monkeypatch.setenv("PYTHONPATH", environment["PYTHONPATH"])
    server = HostedServer().begin(ServerOptions({"port": 0, "announce": False}, key("Ada")))
    try:
        wait_for(lambda: server.address or server.error, "the server to listen")
        yield server
    finally:
        server.stop()


def test_its_input_is_kept_from_plugins_and_still_ends_it(server):
    assert server.error is None
    server.stop()
    assert server.process.returncode == 0


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGHUP")
def test_it_leaves_a_closed_terminal_and_ctrl_c_to_the_window(server):
    for number in (signal.SIGHUP, signal.SIGINT):
        server.process.send_signal(number)
    client = Client(server.address, Credentials("Ada", identity("Ada"), ""), None)
    wait_for(lambda: client.poll() or client.session or client.ending, "an answer")
    client.close()
    server.stop()
    assert client.session and server.process.returncode == 0
