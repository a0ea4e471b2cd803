"""What is one player's, or the host's, reaches nobody else."""

import stat
import subprocess
import sys

import psutil
import pytest

from support.programs import COMMAND, serving, torchfall, torchfall_json
from torchfall import api


def test_an_entity_with_an_owner_is_sent_to_that_player_alone(table):
    clients = table.join("Ada"), table.join("Bob")
    world, (ada, bob) = table.start(), map(table.player, clients)
    seen = {client: set() for client in clients}

    def watch():
        for _ in range(8):
            table.tick()
            for client, ids in seen.items():
                frame, goal = client.session.view.frame, client.session.view.kit.goal
                ids.update(
                    frame.actors["id"].tolist(), frame.cues["entity"].tolist(), [goal.entity]
                )

    chest, lid, spark = (ada.room.spawn("base:pot", ada.x + 60, ada.y) for _ in range(3))
    lid.attach(chest)
    chest.owner = spark.owner = ada
    world.objective = api.Objective("Open it", chest)
    spark.kill()
    watch()
    secret = {chest.id, lid.id, spark.id}
    assert secret <= seen[clients[0]] and not secret & seen[clients[1]]
    chest.owner = bob
    watch()
    now = [set(client.session.view.frame.actors["id"].tolist()) & secret for client in clients]
    assert now == [set(), {chest.id, lid.id}]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_the_servers_file_and_its_log_are_their_owners_alone(tmp_path):
    assert torchfall("serve", "--write-config", file := tmp_path / "server.toml").returncode == 0
    with serving(tmp_path, TORCHFALL_HOME=str(tmp_path)):
        (log,) = tmp_path.rglob("server.log")
    assert [stat.S_IMODE(each.stat().st_mode) for each in (file, log)] == [0o600, 0o600]


def test_a_passcode_can_be_given_without_showing_in_the_list_of_processes(tmp_path):
    (file := tmp_path / "passcode.txt").write_bytes("\ufeffsésame\r\n\r\n".encode())
    with serving(tmp_path, "--passcode-file", file) as server:
        assert "sésame" not in " ".join(psutil.Process(server.process.pid).cmdline())
        assert torchfall_json("status", server.written)["locked"]
        bots = [*COMMAND, "bots", server.written, "--count=1", "--seconds=3", "--ask-passcode"]
        for typed, code in (("sésame", 0), ("wrong", 1)):
            done = subprocess.run(
                bots, input=typed, capture_output=True, encoding="utf-8", start_new_session=True
            )
            assert done.returncode == code, done.stderr


@pytest.mark.parametrize("text", ["", "one\ntwo"])
def test_a_file_with_no_clear_passcode_never_opens_the_server(tmp_path, text):
    (file := tmp_path / "passcode.txt").write_text(text)
    done = torchfall("serve", "--port", 0, "--passcode-file", file)
    assert done.returncode == 1 and "must have the passcode on one line" in done.stderr


def test_escapes_reach_no_log(tmp_path):
    home = tmp_path / "home\x1b[2J"
    with serving(tmp_path, "--name", "A\x1b[31m\nB\u202e", TORCHFALL_HOME=str(home)) as server:
        (log,) = home.rglob("server.log")
        for text in (server.said(), log.read_text("utf-8")):
            assert r"A\x1b[31m\nB\u202e is listening" in text and "\x1b" not in text
