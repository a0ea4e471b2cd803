"""What a connected player notices when a mod is saved, and when it runs wild.

    python tests/benchmarks/live_mods.py

A real `torchfall serve` has the five example mods on, and one client in a run. A reload is timed
from the save until the client shows the new text of a HUD widget, or has the new sprite's file.
For a runaway, the longest gap between two snapshots in the next three seconds is taken.
"""

import io
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image

sys.path.insert(0, str(Path(__file__).parents[1]))
from support.mods import EXAMPLES, write
from support.network import identity
from support.programs import serving
from support.runaways import RUNAWAYS
from torchfall.client.call import Credentials
from torchfall.client.client import Client
from torchfall.client.prediction import compile_kernels
from torchfall.lua.choices import Choice, choose, own_folder
from torchfall.protocol import messages
from torchfall.protocol.controls import Controls

SAVES, WATCHED_SECONDS = 20, 3


def play_until(client, condition):
    """The seconds that it took, and the longest of them without a new snapshot."""
    began = heard = time.monotonic()
    gap, tick = 0, None
    while not condition(time.monotonic() - began):
        time.sleep(1 / 60)
        client.poll()
        assert client.ending is None and client.gives_up_at is None, "the client was dropped"
        if client.session and client.session.view.complete:
            client.play(Controls())
            gap = max(gap, time.monotonic() - heard)
            if tick != client.session.view.tick:
                tick, heard = client.session.view.tick, time.monotonic()
    return time.monotonic() - began, gap


def save_script(client, number):
    write(
        own_folder(),
        {"a/init.lua": f'game.hud_widget("w", {{ text = function() return "{number}" end }})'},
    )
    return play_until(
        client,
        lambda _: str(number) in client.session.view.texts,
    )


def save_sprite(client, number):
    Image.new("RGBA", (64, 64), (number, 0, 0, 255)).save(data := io.BytesIO(), "PNG")
    write(own_folder(), {"a/sprites/a.png": data.getvalue()})

    def arrived(_):
        path = client.session.downloads.found(client.session.catalog.sprites[-1])
        return path and path.read_bytes() == data.getvalue()

    return play_until(client, arrived)


def measure(home):
    os.environ |= {"TORCHFALL_HOME": str(home), "TORCHFALL_INTERFACE": "127.0.0.1"}
    for name in EXAMPLES:
        choose(name, Choice(enabled=True))
    with serving(home) as server:
        client = Client(server.address, Credentials("Ada", identity("Ada"), ""), home / "art")
        play_until(
            client,
            lambda _: client.session and client.session.seat and client.session.downloads.done,
        )
        client.send(messages.Choose(client.session.seat.hero, True))
        client.send(messages.Start())
        play_until(client, lambda _: client.session.view.complete)
        for save in (save_script, save_sprite):
            times, gaps = zip(*(save(client, number) for number in range(SAVES)), strict=True)
            print(
                f"{save.__name__}: {statistics.median(times):.2f} s, at worst {max(times):.2f};"
                f" longest gap {max(gaps):.2f} s"
            )
        for name, (code, _) in RUNAWAYS.items():
            stops = server.said().count("The mod is stopped")
            write(own_folder(), {"subject": f'game.on("tick", function() {code} end)'})
            gap = play_until(client, lambda seconds: seconds > WATCHED_SECONDS)[1]
            print(
                f"{name}: {gap:.2f} s, stopped {server.said().count('The mod is stopped') - stops}"
            )
        client.close()


if __name__ == "__main__":
    compile_kernels()
    with tempfile.TemporaryDirectory() as folder:
        measure(Path(folder))
