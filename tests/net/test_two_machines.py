"""Two network namespaces, joined by one cable and to nothing else."""

import contextlib
import json
import os
import subprocess
import sys

import pytest

from support.programs import COMMAND, need, serving, unavailable

ADDRESSES = "10.77.0.1", "10.77.0.2"
BROWSE = """
import time
from torchfall.client.queries import GameList
games = GameList("")
while not games.games:
    time.sleep(0.05)
print(games.games[0].status.name, "{}:{}".format(*games.games[0].address))
"""


def ip(words):
    return subprocess.run(["ip", *words.split()], capture_output=True, text=True, check=True)


@pytest.fixture
def machines(monkeypatch):
    """For each, what to put before a command so that it runs there."""
    need("ip")
    one, two = names = [f"torchfall-{os.getpid()}-{side}" for side in "ab"]
    with contextlib.ExitStack() as stack:
        try:
            for name in names:
                ip(f"netns add {name}")
                stack.callback(ip, f"netns delete {name}")
        except subprocess.CalledProcessError as error:
            unavailable(f"needs the right to make network namespaces: {error.stderr}")
        ip(f"link add cable netns {one} type veth peer name cable netns {two}")
        for name, address in zip(names, ADDRESSES, strict=True):
            ip(f"-n {name} address add {address}/24 dev cable")
            ip(f"-n {name} link set cable up")
            ip(f"-n {name} link set lo up")
        yield [f"ip netns exec {name} env -u TORCHFALL_INTERFACE".split() for name in names]


def test_a_game_is_found_and_played_from_another_machine(tmp_path, machines):
    for number in range(1, 13):  # as Windows gives to each adapter that is not connected
        unreachable = f"ip address add 169.254.0.{number}/16 dev lo".split()
        subprocess.run([*machines[0], *unreachable], check=True)

    def on_the_other(*command):
        done = subprocess.run([*machines[1], *command], capture_output=True, text=True, timeout=90)
        assert done.returncode == 0, done.stderr
        return done.stdout

    with serving(tmp_path, "--name", "Attic", prefix=machines[0]) as server:
        name, address = on_the_other(sys.executable, "-c", BROWSE).split()
        assert (name, address) == ("Attic", f"{ADDRESSES[0]}:{server.address[1]}")
        arguments = f"bots {address} --count 2 --seconds 3 --json".split()
        report = json.loads(on_the_other(*COMMAND, *arguments))
        assert (report["joined"], report["dropped"]) == (2, 0)
        assert report["snapshots_per_second"] > 0
        assert f"from {ADDRESSES[1]}" in server.said()
