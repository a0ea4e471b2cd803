"""`torchfall serve` as its own process, and the commands that call it."""

import json
import subprocess
import sys

import psutil
import pytest

from support.network import heard, identity, key
from support.programs import free_port, serving, torchfall, torchfall_json, wait_for
from torchfall.client.call import Credentials
from torchfall.client.client import Client


@pytest.fixture
def join():
    clients = []

    def join(server, name, passcode=""):
        clients.append(
            client := Client(server.address, Credentials(name, identity(name), passcode), None)
        )
        until(client, lambda: client.ending or (client.session and client.session.seat))
        return client

    yield join
    for client in clients:
        client.close()


def until(client, condition):
    return wait_for(lambda: client.poll() or condition(), "the server")


def admin(server, *words):
    return torchfall("admin", "--port", server.address[1], *words)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGTERM")
def test_it_outlives_its_input_loads_no_panda_and_tells_players_of_a_sigterm(tmp_path, join):
    with serving(tmp_path, "--name", "Кузня", "--passcode", "sesame") as server:
        ada = join(server, "Ada", "sesame")
        status = torchfall_json("status", server.written)
        assert (status["name"], status["players"], status["locked"]) == ("Кузня", 1, True)
        if sys.platform == "linux":
            files = [each.path for each in psutil.Process(server.process.pid).memory_maps()]
            assert any("numba" in file for file in files)
            assert not any("panda" in file for file in files)
        server.process.terminate()
        assert until(ada, lambda: ada.ending).text == "The server has stopped."
        assert server.process.wait(30) == 0
    assert "Traceback" not in server.said()


def test_the_console_and_admin_command_it_and_bans_outlast_it(tmp_path, join):
    file = tmp_path / "server.toml"
    file.write_text(f'data_folder = "data"\nmotd = "Mind the pits"\nadmins = ["{key("Cy")}"]')
    with serving(tmp_path, "--config", file, stdin=subprocess.PIPE) as server:
        ada, bob = join(server, "Ada"), join(server, "Bob")
        assert ada.session.motd == "Mind the pits"
        server.process.stdin.write(b"say back in five\nstatus\nban Bob\nstatsu\n")
        server.process.stdin.flush()
        until(ada, lambda: "[Server] back in five" in heard(ada))
        assert "banned" in until(bob, lambda: bob.ending).text
        until(ada, lambda: "did you mean 'status'" in server.said())
        assert f"Ada: key {key('Ada')}" in server.said()
        failed = torchfall("admin", "--config", file, "kick", "Nobody")
        assert failed.returncode == 1 and "Nobody here is called" in failed.stderr
        file.write_text((sound := file.read_text()) + "\nmax_players = 999")
        assert torchfall("admin", "--config", file, "stop").stdout == "Stopping.\n"
        file.write_text(sound)
        assert server.process.wait(30) == 0
    assert "The console: ban Bob" in (tmp_path / "data" / "server.log").read_text()
    assert "no such server" in torchfall("admin", "--config", file, "status").stderr

    with serving(tmp_path, "--config", file) as server:
        assert "banned" in join(server, "Bob").ending.text
        assert torchfall("admin", "--config", file, "unban", "bob").returncode == 0
        assert join(server, "Bob").session
        assert torchfall("admin", "--config", file, "ban", "127.0.0.1").returncode == 0
        assert "banned" in join(server, "Dee").ending.text
        assert join(server, "Cy").session
    assert json.loads((tmp_path / "data" / "bans.json").read_text())["bans"] == {"127.0.0.1": ""}


def test_two_servers_keep_their_data_apart_and_one_takes_bots(tmp_path, join, monkeypatch):
    monkeypatch.setenv("TORCHFALL_HOME", str(tmp_path))
    with serving(tmp_path) as one, serving(tmp_path, "--passcode", "x") as two:
        assert "several servers" in torchfall("admin", "status").stderr
        assert admin(one, "ban", key("Ada")).returncode == 0
        ada = join(two, "Ada", "x")
        assert join(one, "Ada").ending and not ada.ending
        ada.close()
        taken = torchfall("serve", "--port", one.address[1])
        assert taken.returncode == 1 and f"Port {one.address[1]} is in use" in taken.stderr
        assert len({pem.read_bytes() for pem in tmp_path.glob("servers/*/certificate.pem")}) == 2

        assert "--ask-passcode" in torchfall("bots", two.written, "--count", 1).stderr
        report = torchfall_json(
            "bots", two.written, "--count", 3, "--seconds", 4, "--passcode", "x"
        )
        assert (report["joined"], report["dropped"]) == (3, 0)
        assert report["snapshots_per_second"] > 0 and report["down_bytes_per_second"] > 0
        wait_for(lambda: "the party left" in two.said(), "the server to go back to its lobby")


def test_status_fails_where_nothing_answers():
    done = torchfall("status", f"127.0.0.1:{free_port()}")
    assert done.returncode == 1 and "firewall" in done.stderr


def test_the_doctor_reports_what_is_missing_as_well(tmp_path):
    facts = torchfall_json("doctor", TORCHFALL_HOME=str(tmp_path))
    assert facts["addresses"] == "127.0.0.1:27460" and facts["data"] == str(tmp_path)
    assert "dungeon" in facts["plugins"]
    assert sys.platform != "linux" or "display" in facts["graphics"]
    assert facts["sandbox"].startswith("in force (") and "no new processes" in facts["sandbox"]
    assert facts["key"] in torchfall("doctor", TORCHFALL_HOME=str(tmp_path)).stdout
