"""What a mod with 60 million pixels costs: the start, memory, a reload and the longest frame.

The mod is generated: 240 creatures, each a sheet of 512 x 512 with 64 frames, no two alike. A real
window plays Sandbox, once without the mod and once with it. With it, twelve creatures stand around
the hero, and every half second three are replaced by new ones, until each has been seen. Frames are
timed by the main thread's CPU, with its part in drawing. The server is a child of the window.
"""

import os
import statistics
import time
from pathlib import Path

import numpy as np
import psutil
from PIL import Image
from timing import judge, run
from windows import Window

from support.mods import write
from support.programs import wait_for
from support.screens import Desk
from torchfall.content.plugins import load_content
from torchfall.lua.mod_folders import ModFolders
from torchfall.lua.mods import Mods
from torchfall.png import encode_png

SHEETS, SIDE, FRAME, SECONDS = 240, 512, 64, 42
ANIMATIONS = "idle", "move", "windup", "attack", "death", "hurt", "cast", "sleep"
SCRIPT = f"""
for n = 1, {SHEETS} do game.prop("c" .. n, {{ sprite = "c" .. n }}) end
game.on("run_started", function()
  local shown, count = {{}}, 0
  game.every(0.5, function()
    local hero = game.players[1]
    for _ = 1, 3 do
      local slot = count % 12
      if shown[slot] then shown[slot]:remove() end
      local x, y = hero.x + slot % 6 * 64 - 160, hero.y + slot // 6 * 110 - 80
      shown[slot] = hero.room:spawn("c" .. count % {SHEETS} + 1, x, y)
      count = count + 1
    end
  end)
end)
"""


def generate(folder):
    random, span = np.random.default_rng(1), (np.arange(SIDE) % FRAME + 0.5) / FRAME * 2 - 1
    inside = np.hypot(*np.meshgrid(span, span)) < 0.95
    rows = (f"[animations.{name}]\nrow = {n}\nframes = 8\n" for n, name in enumerate(ANIMATIONS))
    files = {"init.lua": SCRIPT}
    description = f"frame = [{FRAME}, {FRAME}]\n" + "".join(rows)
    for number in range(1, SHEETS + 1):
        palette = random.integers(0, 256, (8, 4), np.uint8) | np.uint8((0, 0, 0, 255))
        blots = random.integers(0, 8, (SIDE // 2, SIDE // 2)).repeat(2, 0).repeat(2, 1)
        pixels = palette[blots] * inside[..., None]
        files[f"sprites/c{number}.png"] = encode_png(Image.fromarray(pixels))
        files[f"sprites/c{number}.toml"] = description
    write(folder / "conversion", files)
    print(f"{SHEETS * SIDE**2:,} pixels in {sum(map(len, files.values())) / 1e6:.0f} MB")


def play(desk, mods, seconds):
    """The seconds until the run shows, its frames, and the most MB of window and server."""
    began, window = time.time(), Window(desk, "play", "--sandbox", "--mods", mods)
    first = wait_for(lambda: [f for f in window.frames if f.screen == "RunScreen"], "a run")[0]
    client, sizes = psutil.Process(window.process.pid), []
    while not sizes or time.time() < first.ended_at + seconds:
        server = sum(each.memory_info().rss for each in client.children(recursive=True))
        sizes.append((client.memory_info().rss / 1e6, server / 1e6))
        time.sleep(0.5)
    window.process.terminate()
    window.process.wait()
    time.sleep(2)  # for its server to end
    frames = [frame.whole for frame in window.frames if frame.ended_at > first.ended_at]
    return first.ended_at - began, frames, *np.max(sizes, axis=0)


def reload_seconds(folder):
    with Mods(load_content(), ModFolders([folder])) as mods:
        write(folder, {"conversion/init.lua": f"{SCRIPT}\n-- changed"})
        began = time.perf_counter()
        mods.refresh()
        assert not mods.faults
        return time.perf_counter() - began


def main():
    home = Path(os.environ["TORCHFALL_HOME"])
    plain, large = write(home / "plain", {"empty": ""}), home / "large"
    generate(large)
    with Desk() as desk:
        play(desk, plain, 0)  # which fills the caches
        without = play(desk, plain, 10)
        print(f"The first start, which fetches the sheets: {play(desk, large, 0)[0]:.1f} s")
        with_it = play(desk, large, SECONDS)
    for name, (start, frames, client, server) in {"Without": without, "With": with_it}.items():
        print(
            f"{name}: start {start:.1f} s; window {client:.0f} MB; server {server:.0f} MB; frames"
            f" {statistics.fmean(frames):.1f} ms on average, {np.percentile(frames, 99):.1f} at the"
            f" 99th percentile, {max(frames):.1f} at most"
        )
    print(f"Reloading after a script is saved: {reload_seconds(large):.2f} s")
    judge("longer start", with_it[0] - without[0], "s", under=1)
    judge("more memory in the window", with_it[2] - without[2], "MB", under=150)
    judge("more memory in the server", with_it[3] - without[3], "MB", under=100)
    judge("the longest frame", max(with_it[1]), "ms", under=50)


if __name__ == "__main__":
    run(main)
