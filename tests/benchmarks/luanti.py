"""Runs `luanti.lua` in a Luanti server on loopback. Debian's package is `luanti-server`."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

FOLDERS = os.pathsep.join([os.environ["PATH"], "/usr/games"])
SETTINGS = {
    "bind_address": "127.0.0.1",
    "enable_ipv6": "false",
    "server_announce": "false",
    "mg_name": "singlenode",
    "dedicated_server_step": 1 / 60,
    "max_forceloaded_blocks": 100,
    "max_objects_per_block": 1000,
    "active_block_mgmt_interval": 0.2,
}


def _free_port():
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def step_milliseconds(walkers, period):
    """Of the whole process's CPU. Every one of the walkers must have decided at each `period`."""
    if not (program := shutil.which("luantiserver", path=FOLDERS)):
        raise SystemExit(__doc__)
    settings = SETTINGS | {"port": _free_port(), "peer_period": period}
    with tempfile.TemporaryDirectory() as home:
        for name, text in {
            "settings": "".join(f"{key} = {value}\n" for key, value in settings.items()),
            "world/world.mt": "gameid = peer\nbackend = dummy\n",
            "world/game/game.conf": "title = Peer\n",
            "world/game/mods/peer/init.lua": Path(__file__).with_suffix(".lua").read_text(),
        }.items():
            Path(home, name).parent.mkdir(parents=True, exist_ok=True)
            Path(home, name).write_text(text)
        command = [program, "--config", "settings", "--world", "world", "--logfile", ""]
        said = subprocess.check_output(
            command, cwd=home, env={"HOME": home}, stderr=subprocess.STDOUT, text=True, timeout=120
        )
    found = json.loads(next(line for line in said.splitlines() if line.startswith("{")))
    assert round(found["decisions"] * period) == walkers, found
    return found["milliseconds"]
