"""A first join at a round trip of 150 ms, with 30 ms of jitter each way and 5% loss.

    python tests/benchmarks/first_join.py [--joins 12]

A client with an empty cache joins a locked game, in real time. The clock runs from its first
packet until it has its seat and every asset. The mods are 5 MB of noise, which nothing can
compress, in 120 pictures, 60 short sounds and two long ones.
"""

import io
import random
import statistics
import tempfile
import time
import wave
from pathlib import Path

import click
from lag import WEATHER
from PIL import Image
from timing import judge, run

from support.network import Table
from torchfall.content.plugins import load_content
from torchfall.lua.mod_folders import ModFolders
from torchfall.lua.mods import Mods


def write_mod(folder):
    noise = random.Random(1).randbytes
    for part in ("sprites", "sounds"):
        (folder / part).mkdir(parents=True)
    (folder / "init.lua").touch()
    for number in range(120):
        Image.frombytes("RGBA", (48, 48), noise(48 * 48 * 4)).save(
            folder / f"sprites/s{number}.png"
        )
    for number, size in enumerate([20_000] * 60 + [1_460_000] * 2):
        with wave.open(file := io.BytesIO(), "wb") as sound:
            sound.setparams((2, 2, 44100, 0, "NONE", ""))
            sound.writeframes(noise(size))
        (folder / f"sounds/s{number}.wav").write_bytes(file.getvalue())
    return sum(each.stat().st_size for each in folder.rglob("*.*"))


def join(mods, seed):
    """Seconds until it can play, and until all is here."""
    with (
        tempfile.TemporaryDirectory() as cache,
        Table(mods.registry, Path(cache), mods=mods, pace=1 / 60, passcode="word") as table,
    ):
        proxy, began = table.proxy(**WEATHER, seed=seed), time.perf_counter()
        table._relay = lambda: proxy.relay(time.perf_counter())
        client = table.dial("Ada", "word", through=proxy)
        table.until(
            lambda: client.ending or ((s := client.session) and s.seat and s.downloads.has_art)
        )
        playable = time.perf_counter() - began
        assert table.settle(client) is None
        return playable, time.perf_counter() - began


@click.command()
@click.option("--joins", default=12)
def main(joins):
    registry = load_content()
    for has_mod, target in ((False, 5), (True, 20)):
        with tempfile.TemporaryDirectory() as folder:
            size = write_mod(Path(folder, "big")) if has_mod else 0
            with Mods(registry, ModFolders([Path(folder)])) as mods:
                assert len(mods.scripts) == has_mod
                playable, whole = zip(*(join(mods, seed) for seed in range(joins)), strict=True)
        judge(f"the slowest join with {size / 1e6:.1f} MB of mods", max(whole), "s", under=target)
        print(f"       median {statistics.median(whole):.1f} s", end="; ")
        print(f"playable after {statistics.median(playable):.1f} s")


if __name__ == "__main__":
    run(lambda: main(standalone_mode=False))
