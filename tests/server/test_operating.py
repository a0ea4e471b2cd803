"""A real dedicated server as a host runs it: its file, metrics and log, and under Agones."""

import contextlib
import http.server
import json
import socket
import threading
import urllib.request

import pytest
from prometheus_client.parser import text_string_to_metric_families

from support.network import key
from support.programs import serving, torchfall, wait_for
from torchfall.net.invites import read_invite
from torchfall.server import agones, commands
from torchfall.server.config import ConfigFile


@pytest.fixture
def sidecar(monkeypatch):
    """A stand-in that answers as the documents of Agones's REST interface say."""
    calls, status = [], {"address": "192.0.2.8", "ports": [{"name": "game", "port": 7042}]}

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            calls.append((self.command, self.path, json.loads(body or "null")))
            self.send_response(200)
            self.end_headers()
            self.wfile.write(
                json.dumps({"status": status} if self.command == "GET" else {}).encode()
            )

        do_POST = do_PUT = do_GET

        def log_message(self, *_):
            pass

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as web:
        monkeypatch.setenv("AGONES_SDK_HTTP_PORT", str(web.server_port))
        threading.Thread(target=web.serve_forever, args=(0.02,), daemon=True).start()
        yield calls
        web.shutdown()


def posted(calls):
    return [path for method, path, _ in calls if method == "POST" and path != "/health"]


def test_metrics_a_json_log_an_invite_and_agones_from_the_command_line(tmp_path, sidecar):
    with socket.create_server(("127.0.0.1", 0)) as trial:
        where = "{}:{}".format(*trial.getsockname())
    flags = "--bind=::1", f"--metrics={where}", "--log-format=json", "--agones"
    with serving(tmp_path, *flags) as server:
        invite = wait_for(
            lambda: [body["value"] for verb, _, body in sidecar if verb == "PUT"], "it"
        )[0]
        assert read_invite(invite).addresses == (("192.0.2.8", 7042),)
        assert torchfall("admin", f"--port={server.address[1]}", "invite").stdout == invite + "\n"
        assert torchfall("status", server.written).returncode == 0
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
            f"http://{where}/metrics"
        ) as page:
            found = {
                each.name: each for each in text_string_to_metric_families(page.read().decode())
            }
    assert found["torchfall_players"].samples[0].value == 0
    ticks = found["torchfall_tick_seconds"]
    assert ticks.type == "histogram" and ticks.samples[-3].value > 0
    lines = [json.loads(line) for line in server.said().splitlines()]
    assert (lines[-1]["level"], lines[-1]["message"]) == ("info", "Stopped")
    assert posted(sidecar) == ["/ready", "/shutdown"]


def test_agones_keeps_a_server_with_a_party_and_hears_nothing_of_one_that_hangs(
    table, sidecar, monkeypatch
):
    monkeypatch.setattr(agones, "HEALTH_SECONDS", 0.01)
    with contextlib.closing(agones.Agones(table.server)):
        wait_for(lambda: len(sidecar) > 8, "a few reports")
        assert [path for _, path, _ in sidecar].count("/health") == 1 and posted(sidecar) == [
            "/ready"
        ]
        ada = table.join()
        table.until(lambda: "/allocate" in posted(sidecar))
        monkeypatch.setattr(agones, "EMPTY_SECONDS", 0)
        table.tick(20)
        assert not table.server.stopping
        table.leave(ada)
        table.until(lambda: table.server.stopping)


def test_the_file_is_followed_without_a_restart(table, tmp_path, caplog):
    caplog.set_level("INFO", "torchfall")
    (path := tmp_path / "server.toml").write_text("")
    table.server.config_file = ConfigFile(path, {"max_players": 8, "port": 0, "announce": False})
    ada, eve = table.join(), table.join("Eve")

    def save(text):
        path.write_text(text, "utf-8-sig", newline="\r\n")
        for _ in range(3):
            table.skipped += 1
            table.tick(6)

    keys = f'admins = ["{key("Ada")}"]\nallow = ["{key("Bob")}"]\n'
    save(f'{keys}passcode = "word"\nmax_players = 1\nmode = "puzzles"\nlog_format = "json"')
    assert ada.session.seat.admin and "by invitation" in table.until(lambda: eve.ending).text
    assert table.server.lobby.mode.id.endswith(":puzzles") and "passcode" in table.refusal("Bob")
    assert table.join("Bob", "word") and "next start: log_format" in caplog.text
    settings = table.server.config
    for broken in ("", 'passcode = "', 'mode = "chess"', '\nrelay = "a b"'):
        save(broken)
        assert table.server.config == settings
    answer = commands.execute(table.server, "reload", "")
    assert "line 2" in answer.lines[0] and not answer.done
    for setting in ('mode = "chess"', 'Rotation = ["crawl", "chess"]', 'difficulty = "chess"'):
        save(f"\n\n{setting}")
        (said,) = commands.execute(table.server, "reload", "").lines
        assert f"{path}, line 3: " in said and "chess" in said
