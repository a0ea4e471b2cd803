"""One room with 1,000 chasers and 10,000 projectiles: our whole tick against pymunk's step.

Both get the same walls, enemies and shots, and are stepped in alternating rounds. Shots bounce off
walls and are spent on enemies; four players walk about. Each side fires as many as it has spent, on
the clock, from guns all over the room: first one at a time, and then in rings of ten. Pymunk keeps
its spent bodies and fires those again, which is its fastest way. Its chasers are steered off the
clock.
"""

import statistics
import time
from random import Random

import pymunk
from timing import judge, run

from support.worlds import Arena
from torchfall import api
from torchfall.engine.tick import step
from torchfall.engine.warmup import compile_kernels
from torchfall.protocol.controls import Controls

CHASERS, SHOTS, SPEED, SHOT_SPEED = 1000, 10_000, 40, 120
ROUNDS, TICKS = 10, 30
TARGET, GUNS = 20, 200
WALL, ENEMY, SHOT = 1, 2, 4


def pillars(layout):
    for x, y in layout.mirrored([(9, 8), (15, 11)]):
        layout.paint("wall", api.rectangle(x, y, 2, 2))


class Ours:
    def __init__(self, ring):
        self.arena = arena = Arena(
            api.Enemy("chaser", sprite="base:skeleton", health=1e6, speed=SPEED),
            api.Projectile(
                "shot",
                sprite="base:arrow",
                damage=1,
                speed=SHOT_SPEED,
                lifetime=600,
                bounces=10**6,
                knockback=0,
            ),
            heroes=("base:knight",) * 4,
            paint=pillars,
            size=(41, 31),
        )
        self.random, self.points = Random(1), arena.room.open_points()
        for player in arena.players:
            player.invulnerable = True
            player.move_to(*self.random.choice(self.points))
        self.enemies = [arena.room.spawn("test:chaser", *self.somewhere()) for _ in range(CHASERS)]
        self.guns = [arena.room.spawn("base:bones", *self.somewhere()) for _ in range(GUNS)]
        self.ring, self.spent = ring, 0
        self.fire(self.volleys(SHOTS))

    def somewhere(self):
        x, y = self.random.choice(self.points)
        return x + self.random.uniform(-2, 2), y + self.random.uniform(-4, 4)

    def volleys(self, shots):
        """A gun and an angle for each."""
        count = shots // self.ring
        return [(self.random.choice(self.guns), self.random.uniform(0, 360)) for _ in range(count)]

    def fire(self, volleys):
        for gun, angle in volleys:
            gun.shoot("test:shot", angle, count=self.ring, spread=360)

    def tick(self):
        world = self.arena.world
        for index, player in enumerate(world.players):
            x, y = api.offset(world.tick * 2 + index * 90, 100)
            player.pending.append(Controls(round(x), round(y)))
        volleys = self.volleys(SHOTS - world.shots.table.count)
        began = time.perf_counter()
        self.fire(volleys)
        step(world)
        self.spent += len(volleys) * self.ring
        return time.perf_counter() - began


class Pymunk:
    def __init__(self, ours):
        self.ours, self.space = ours, pymunk.Space()
        self.space.use_spatial_hash(16, 40_000)
        for row, column in zip(*ours.arena.room.solid.nonzero(), strict=True):
            box = pymunk.BB(column * 16, row * 16, column * 16 + 16, row * 16 + 16)
            self.add(pymunk.Poly.create_box_bb(self.space.static_body, box), WALL, ENEMY | SHOT)
        self.chasers = [self.body(enemy.x, enemy.y) for enemy in ours.enemies]
        for body in self.chasers:
            self.add(pymunk.Poly.create_box(body, (12, 8)), ENEMY, WALL | ENEMY | SHOT)
        for shot in ours.arena.world.shots.table.used:
            body = self.body(shot.x, shot.y)
            body.velocity = shot.vx, shot.vy
            self.add(pymunk.Circle(body, 2), SHOT, WALL | ENEMY)
        self.hit = []
        self.space.on_collision(SHOT, ENEMY, begin=self.note_hit)
        self.spent = 0

    def body(self, x, y):
        body = pymunk.Body(1, float("inf"))
        body.position = x, y
        self.space.add(body)
        return body

    def add(self, shape, layer, mask):
        shape.filter, shape.collision_type = pymunk.ShapeFilter(categories=layer, mask=mask), layer
        shape.elasticity = float(layer != ENEMY)
        self.space.add(shape)

    def note_hit(self, arbiter, space, data):
        arbiter.process_collision = False
        self.hit.append(arbiter.shapes[0].body)

    def tick(self):
        players = [pymunk.Vec2d(player.x, player.y) for player in self.ours.arena.players]
        for body in self.chasers:
            target = min(players, key=body.position.get_distance_squared)
            body.velocity = (target - body.position).normalized() * SPEED
        spent, ring = list(dict.fromkeys(self.hit)), self.ours.ring
        volleys = [((gun.x, gun.y), angle) for gun, angle in self.ours.volleys(len(spent) + ring)]
        self.hit.clear()
        began = time.perf_counter()
        for index, body in enumerate(spent):
            body.position, angle = volleys[index // ring]
            body.velocity = api.offset(angle + 360 * index / ring, SHOT_SPEED)
        self.space.step(1 / 60)
        self.spent += len(spent)
        return time.perf_counter() - began


def compare(work, ring):
    ours = Ours(ring)
    times = {ours: [], Pymunk(ours): []}
    for _ in range(ROUNDS):
        for scene, taken in times.items():
            taken += [scene.tick() for _ in range(TICKS)]
    assert not ours.arena.world.faults.all
    means = [statistics.fmean(taken) * 1000 for taken in times.values()]
    for scene, mean in zip(times, means, strict=True):
        spent = scene.spent / ROUNDS / TICKS
        print(f"{type(scene).__name__:7}{mean:6.2f} ms a tick, {spent:.0f} shots fired a tick")
    judge(work, means[1] / means[0], "times cheaper", least=TARGET)


def main():
    compile_kernels()
    compare("firing one at a time", 1)
    compare("firing rings", 10)


if __name__ == "__main__":
    run(main)
