"""Stills of the busiest fight on each floor, to be judged by eye, in colour and in grey.

    python tests/benchmarks/stills.py PICTURES TRUTH [FLOOR | FLOOR:BOSS ...]

Four bots with 20 relics each, two of them of one class, fight the floor's largest waves, or a boss.
`STILLS_SEED` in the environment gives other fights. Each still is from another player's window, at
the moment when most is in view. The folder TRUTH gets the window pixels of the own hero, the
friends, the enemies, the creatures that have been won over, the hazards and the hostile shots.
Shots that lie on one another are listed as one. What the window's edge cuts is listed apart, and is
no mistake whether it is pointed out or not.
"""

import contextlib
import json
import math
import os
import sys
from pathlib import Path
from random import Random

import numpy as np
from timing import run

from support.network import Table
from support.run_windows import RunWindow, seat_party
from torchfall import api
from torchfall.bots import Bot
from torchfall.client.timeline import SHOT_DELAY_TICKS
from torchfall.client.view import shot_motion
from torchfall.content.plugins import load_content
from torchfall.engine.floors import room_at
from torchfall.folders import cache_folder
from torchfall.protocol.snapshots import HARMFUL
from torchfall.render.hands import HAND_HEIGHT
from torchfall_dungeon import difficulty, encounters, fights

FLOORS = "crypt", "grotto", "garden", "forge", "archive", "spire", "abyss"
NAMES = "Ada", "Bram", "Cleo", "Dov"
RELICS, DEPTH, LINEUPS, TOUGHNESS = 20, 4, 2, 12
FIRST_TICK, LAST_TICK = 200, 560
LAUNCHED = 40  # window pixels from any enemy, for a shot to count
EDGE, BAR_REACH, ONE_SPOT = 16, 60, 8  # window pixels
SEED = int(os.environ.get("STILLS_SEED", "0"))
BUSIER = 1.08  # than the best so far, to be worth drawing


def apart(places):
    return [p for n, p in enumerate(places) if all(math.dist(p, q) > ONE_SPOT for q in places[:n])]


def truth_of(window):
    scene, view = window.scene, window.view
    actors, cache = scene.actors, scene.sprite_cache

    cut = []

    def in_window(points):
        places = [[round(side) for side in scene.stage.to_window(*point)] for point in points]
        inside = [min(x, y, 1280 - x, 720 - y) for x, y in places]
        cut.extend(
            each for each, far in zip(places, inside, strict=True) if -BAR_REACH < far < EDGE
        )
        return [each for each, far in zip(places, inside, strict=True) if far >= EDGE]

    middles = scene.points.copy()
    middles[:, 1] += cache.thing_top[actors["kind"]] / 2 + actors["z"] / 8
    is_own, shots = actors["id"] == view.own.entity, view.frame.shots
    is_harmful = (actors["flags"] & HARMFUL != 0) | cache.is_danger[actors["kind"]]
    flying = shot_motion(shots[view.are_harmful(shots)], view.tick - SHOT_DELAY_TICKS)[0]
    return {
        "own": in_window(middles[is_own])[0],
        "friends": in_window(middles[(actors["layer"] == api.Layer.PLAYER) & ~is_own]),
        "enemies": in_window(middles[view.are_foes(actors) & (actors["layer"] == api.Layer.ENEMY)]),
        "allies": in_window(middles[scene.sides.allies]),
        "hazards": in_window(middles[is_harmful & (actors["layer"] != api.Layer.ENEMY)]),
        "hostile_shots": apart(in_window(flying + np.array((0, HAND_HEIGHT)))),
        "cut_by_the_edge": cut,
    }


def begin_fight(world, floor, boss, random):
    """In the largest of the floor's rooms for a fight, or in the boss's."""
    plan = world.registry.find(api.FloorPlan, f"base:{floor}")
    world.open_floor(plan.floors[0], floor_plan=plan.id)
    plans = [each for each in world.room_plans if each.type == ("exit" if boss else "fight")]
    room = max((room_at(world, each) for each in plans), key=lambda it: it.width * it.height)
    relics = [each for each in world.content(api.Relic, "loot") if each.weight]
    for player in world.players:
        player.invulnerable = True
        for relic in random.sample(relics, RELICS):
            player.give(relic.id)
        player.enter(room, *random.choice(room.open_points()))
    budget, elites = difficulty.budget(world, DEPTH), difficulty.elites(world)
    wave = [each for _ in range(LINEUPS) for each in encounters.compose(world, budget, elites)]
    if boss:
        room.data["boss"], wave = f"base:{boss}", [[f"base:{boss}", ""]]
    fights.begin(room, [wave] * 3)

    def toughen(event):
        """Such builds would leave nothing to see of an early floor's enemies."""
        if isinstance(event.entity.definition, api.Enemy):
            event.entity.health *= TOUGHNESS

    world.on(api.Spawned, toughen)


def busiest(table, window, own):
    """The picture and the truth of the moment with most enemies and hostile shots in view."""
    bots = [Bot(client.session.view, client.who.name) for client in table.clients]
    best, most, aims = None, 0, {}
    for tick in range(LAST_TICK):
        for client, bot in zip(table.clients, bots, strict=True):
            table.player(client).energy = table.player(client).stat("max_energy")
            controls = bot.controls(*client.session.prediction.position())
            aims[client] = complex(controls.aim_x, controls.aim_y)
            client.play(controls)
        table.ticks += 1
        table.tick_server()
        for client in table.clients:
            client.poll()
        if tick % 4 == 0:
            if tick < FIRST_TICK // 2:  # who has joined is long past in a late fight
                own.session.notices.clear()
            window.draw(aims[own], 4 / 60)
        if tick % 20 == 0 and tick >= FIRST_TICK:
            truth = truth_of(window)
            enemies = truth["enemies"]
            flying = sum(
                all(math.dist(shot, enemy) > LAUNCHED for enemy in enemies)
                for shot in truth["hostile_shots"]
            )
            busy = 1 + len(enemies) + flying / 2
            if (busy := busy * (1 + len(truth["friends"]))) > most * BUSIER:
                best, most = (window.picture(), truth), busy
    return best


def still(registry, floor, boss):
    number = FLOORS.index(floor)
    random, heroes = (
        Random(f"{floor}{boss}{SEED}"),
        [each.id for each in registry.all(api.HeroClass)],
    )
    own, others = number % len(NAMES), random.sample(heroes, len(NAMES))
    others[own - 1] = others[own]
    with (
        Table(registry, cache_folder(), seed=SEED + number + 1) as table,
        contextlib.closing(RunWindow(table)) as window,
    ):
        begin_fight(seat_party(table, dict(zip(NAMES, others, strict=True))), floor, boss, random)
        table.tick(8)
        window.watch(table.clients[own])
        return busiest(table, window, table.clients[own])


def main():
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    pictures, truths, registry = Path(sys.argv[1]), Path(sys.argv[2]), load_content()
    for folder in (pictures, truths):
        folder.mkdir(parents=True, exist_ok=True)
    for wanted in sys.argv[3:] or FLOORS:
        floor, _, boss = wanted.partition(":")
        (picture, truth), name = still(registry, floor, boss), boss or floor
        picture.save(pictures / f"{name}.png")
        picture.convert("L").save(pictures / f"{name}-grey.png")
        (truths / f"{name}.json").write_text(json.dumps(truth))
        print(f"{name}: {len(truth['enemies'])} enemies, {len(truth['hostile_shots'])} shots")


if __name__ == "__main__":
    run(main)
