"""1,000 Lua enemies that collide with walls only: our whole tick against Luanti's step.

Luanti's steer towards a moving point on every step. Ours do the same with `steer`, or else decide
twice a second and `chase` a walking player. CPU is counted, of the server and the worker together.
Neither side has a client, so neither sends snapshots. Rounds alternate, and medians are compared.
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
TARGETS = {"steering": 4, "orders": 15}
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
    "steering": """
        local atan, deg = math.atan, math.deg
        while true do self:steer(deg(atan(target_y - self.y, target_x - self.x)), 32) end
    """,
    "orders": """
        self:wait(math.random() / 2)
        while true do self:chase({ seconds = 0.5 }) end
    """,
}


def pillars(layout):
    for x, y in layout.mirrored([(x, y) for x in range(8, 36, 9) for y in range(8, 36, 9)]):
        layout.paint("wall", api.rectangle(x, y, 2, 2))


def ours(behaviour):
    base, random = arena_content(paint=pillars, size=(81, 81)), Random(1)
    files = {"bench": MOVING_POINT * (behaviour == "steering") + ENEMY % BEHAVIOURS[behaviour]}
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
    rounds = [
        {"Luanti": step_milliseconds(ENEMIES), **{name: ours(name) for name in TARGETS}}
        for _ in range(ROUNDS)
    ]
    medians = {name: statistics.median(each[name] for each in rounds) for name in rounds[0]}
    print(", ".join(f"{name} {median:.2f} ms" for name, median in medians.items()))
    for name, target in TARGETS.items():
        judge(name, medians["Luanti"] / medians[name], "times cheaper", least=target)


if __name__ == "__main__":
    run(main)
