"""1,000 Lua enemies that collide with walls only: our whole tick against Luanti's step.

On both sides each turns towards a moving point, first on every step and then twice a second, and
walks on meanwhile. Luanti moves and collides in three dimensions, and we in two. CPU is counted, of
the server and the worker together. Neither side has a client, so neither sends snapshots. Rounds
alternate, and medians are compared.
"""

import statistics
import tempfile
import time
from pathlib import Path
from random import Random

import psutil
from luanti import step_milliseconds
from timing import judge, run

from support.mods import Modded
from support.worlds import arena_content
from torchfall import api
from torchfall.engine.warmup import compile_kernels

ENEMIES, ROUNDS, TICKS = 1000, 5, 1200
TARGETS = {1: 5, 30: 8}
"""By the ticks from one decision to the next."""
MOVING_POINT = """
local target_x, target_y = 0, 0
game.on("tick", function(event)
  local dx, dy = game.offset(event.number, 320)
  target_x, target_y = 648 + dx, 648 + dy
end)
"""
ENEMY = """
game.enemy("mob", {
  sprite = "base:skeleton", speed = 32, touch_damage = 0,
  components = { collider = { mask = game.Layer.TERRAIN } },
  behaviour = function(self) %s end,
})
"""
BEHAVIOURS = {
    1: """
        local atan, deg = math.atan, math.deg
        while true do self:steer(deg(atan(target_y - self.y, target_x - self.x)), 32) end
    """,
    30: """
        local atan, deg = math.atan, math.deg
        self:wait(math.random() / 2)
        while true do self:rush(deg(atan(target_y - self.y, target_x - self.x)), 32, 0.5) end
    """,
}


def pillars(layout):
    for x, y in layout.mirrored([(x, y) for x in range(8, 36, 9) for y in range(8, 36, 9)]):
        layout.paint("wall", api.rectangle(x, y, 2, 2))


def ours(period):
    base, random = arena_content(paint=pillars, size=(81, 81)), Random(1)
    files = {"bench": MOVING_POINT + ENEMY % BEHAVIOURS[period]}
    with tempfile.TemporaryDirectory() as folder, Modded(Path(folder), files, base=base) as game:
        points, worker = (
            game.room.open_points(),
            psutil.Process(game.mods.shared.worker.process.pid),
        )
        mobs = [game.room.spawn("bench:mob", *random.choice(points)) for _ in range(ENEMIES)]
        game.run(60)
        began = time.process_time() + sum(worker.cpu_times()[:2])
        for leg in range(TICKS // 100):
            x, y = api.offset(90 * leg, 100)
            game.run(100, move_x=round(x), move_y=round(y))
        spent = time.process_time() + sum(worker.cpu_times()[:2]) - began
        assert not game.faults and all(mob.row.vx or mob.row.vy for mob in mobs[:20]), game.faults
        return spent / TICKS * 1000


def main():
    compile_kernels()
    for period, target in TARGETS.items():
        rounds = [(ours(period), step_milliseconds(ENEMIES, period)) for _ in range(ROUNDS)]
        own, peer = map(statistics.median, zip(*rounds, strict=True))
        print(f"Ours {own:.2f} ms, Luanti {peer:.2f} ms")
        judge(f"deciding {60 // period} times a second", peer / own, "times cheaper", least=target)


if __name__ == "__main__":
    run(main)
