"""Two network namespaces, joined by one cable and to nothing else."""

import json
import subprocess
import sys

import pytest

from support.namespaces import Namespaces
from support.programs import COMMAND, serving

ADDRESSES = "10.77.0.1", "10.77.0.2"
BROWSE = """
import time
from torchfall.client.queries import GameList
games = GameList("")
while not games.games:
    time.sleep(0.05)
print(games.games[0].status.name, "{}:{}".format(*games.games[0].address))
"""


@pytest.fixture
def machines():
    """For each, what to put before a command so that it runs there."""
    with Namespaces() as world:
        world.cable("a", f"{ADDRESSES[0]}/24", "b", f"{ADDRESSES[1]}/24")
        yield world.on("a"), world.on("b")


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
