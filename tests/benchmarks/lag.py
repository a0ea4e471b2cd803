"""How fair a fight is at a round trip of 150 ms, with 30 ms of jitter each way and 5% loss.

    python tests/benchmarks/lag.py [--seconds 60] [--first-seed 0] [--uncompensated]

For each class that shoots, and the Knight, a bot fights one floor's waves, of thrice their size,
through the real screen of a run, in real time. Two thirds of the time it runs among the foes and
does not dodge, so that it is hit often, and while it moves. Every frame's picture is noted, and
compared with what the server decided.

- An attack *shows at once* if the picture had it on the frame of its input. A *phantom* is one
  that was shown and never made; a double would be counted there.
- A shot that struck a foe in the picture *counts* if the server has a hit of a shot on that foe
  within a fifth of a second of that input. One that struck a foe who had died by then does not.
- A hit taken is a *clear miss* if, for a tenth of a second either side of the input that it was
  judged at, the picture had the shot, the body, the blast, the beam or the open gaze over 4 pixels
  from the hero's hit box. Any other script's hit is one if the hero had left the spot by that much.

With `--uncompensated`, the server is not told what the picture showed.
"""

import cmath
import contextlib
import math
import time
from collections import Counter
from random import Random
from typing import NamedTuple
from unittest import mock

import click
import numpy as np
from msgspec.structs import replace
from stills import FLOORS
from timing import judge, run

from support.network import Table
from support.run_windows import RunWindow
from torchfall import api
from torchfall.bots import Bot
from torchfall.client.timeline import SHOT_DELAY_TICKS, Timeline
from torchfall.client.view import points_of, shot_motion
from torchfall.content.plugins import load_content
from torchfall.engine import lag
from torchfall.engine.floors import room_at
from torchfall.engine.warmup import compile_kernels
from torchfall.folders import cache_folder
from torchfall.protocol import messages
from torchfall.protocol.cues import CueKind
from torchfall.protocol.snapshots import SUBPIXELS
from torchfall_dungeon import difficulty, encounters, fights
from torchfall_dungeon.traps import GAZE_RADIUS

WEATHER = {"round_trip": 0.15, "jitter": 0.03, "loss": 0.05}
HEROES = "ranger", "pyromancer", "tinker", "knight", "alchemist", "gravecaller", "cleric"
WHIM = 40  # inputs
CLEAR, AROUND, MATCHED = 4, 6, 12  # pixels; inputs; inputs


class Picture(NamedTuple):
    input: int
    tick: float
    boxes: dict
    """By entity: the middle and the half sizes of its hit box."""
    shots: list
    """The hostile ones: source, place and radius."""
    attacking: set
    """The entities that show their attack."""


def gap(box, point):
    away = point - box[0]
    return abs(complex(max(0, abs(away.real) - box[1].real), max(0, abs(away.imag) - box[1].imag)))


def picture_of(session, scene, tick):
    actors, shots = scene.actors, session.view.frame.shots
    side = np.where(np.abs(actors["facing"]) > 90, -1, 1)
    middles = scene.points @ (1, 1j) + (actors["box_x"] * side + 1j * actors["box_y"]) / SUBPIXELS
    halves = (actors["box_half_w"] + 1j * actors["box_half_h"]) / SUBPIXELS
    shots = shots[session.view.are_harmful(shots)]
    places = shot_motion(shots, tick - SHOT_DELAY_TICKS)[0] @ (1, 1j)
    boxes = dict(zip(actors["id"].tolist(), zip(middles, halves, strict=True), strict=True))
    flying = zip(shots["source"], places, shots["size"] / SUBPIXELS / 2, strict=True)
    attacking = actors["id"][actors["state"] == session.catalog.animations.index("attack")]
    return Picture(session.prediction.sent, tick, boxes, list(flying), set(attacking.tolist()))


class Fight:
    def __init__(self, table, window, client, floor):
        self.kinds, self.beams = {}, []
        self.table, self.window, self.session, self.floor = table, window, client.session, floor
        self.world, self.player, self.inputs = (
            table.world,
            table.player(client),
            table.seat(client).inputs,
        )
        self.pictures, self.taken, self.dealt, self.blasts = [], [], [], []
        self.struck, self.died, self.counts = {}, {}, Counter()
        self.world.on(api.Damage, self.note_hit)
        self.world.on(api.Damaged, self.note_wound)
        self.world.on(api.Died, lambda it: self.died.setdefault(it.entity.id, self.inputs.applied))
        self.world.on(api.Used, self.note_use)

    def note_use(self, used):
        self.counts["attacks"] += used.gear in self.world.registry["weapons"]

    def note_hit(self, hit):
        if hit.source is self.player and hit.cause in self.world.registry["projectiles"]:
            self.dealt.append((hit.target.id, self.inputs.applied))

    def note_wound(self, hit):
        if hit.target is self.player and not hit.status:
            is_shot = hit.cause in self.world.registry["projectiles"]
            source, spot = hit.source.id if hit.source else 0, complex(self.player.x, self.player.y)
            self.taken.append(
                (self.inputs.applied, self.world.tick, source, is_shot, spot, hit.cause)
            )

    def begin(self, random):
        world, plan = self.world, self.world.registry.find(api.FloorPlan, f"base:{self.floor}")
        world.open_floor(plan.floors[0], floor_plan=plan.id)
        rooms = (room_at(world, each) for each in world.room_plans if each.type == "fight")
        self.room = max(rooms, key=lambda it: it.width * it.height)
        self.player.enter(self.room, *random.choice(self.room.open_points()))
        budget = difficulty.budget(world, max(2, plan.floors[0]))
        fights.begin(self.room, [encounters.compose(world, 3 * budget, 0) for _ in range(60)])

    def play(self, seconds):
        table, window, session, scene = self.table, self.window, self.session, None
        bot, steering, due = (
            Bot(session.view, self.floor),
            window.play.steering,
            time.perf_counter(),
        )
        steering.read = lambda *_: None

        def controls():
            wish, turn = (
                bot.controls(*session.prediction.position()),
                session.prediction.sent // WHIM,
            )
            if turn % 3 == 0:
                return wish
            foes = session.view.frame.actors[session.view.are_foes(session.view.frame.actors)]
            places = points_of(foes) @ (1, 1j) - session.prediction.place
            way = min(places, key=abs, default=1) * cmath.rect(1, Random(turn).uniform(-1.3, 1.3))
            way *= 100 / (abs(way) or 1)
            return replace(
                wish,
                move_x=int(way.real),
                move_y=int(way.imag),
                buttons=wish.buttons * (turn % 3 == 1),
            )

        steering.controls, foes = controls, set()
        for _ in range(seconds * 60):
            time.sleep(max(0, (due := due + 1 / 60) - time.perf_counter()))
            self.player.health, table.ticks = self.player.max_health, table.ticks + 1
            table._relay()
            table.tick_server()
            table._relay()
            window.app.canvas.begin(now := time.perf_counter())
            window.app.ui.begin(listening=True)
            window.screen.frame(1 / 60)
            window.app.ui.end()
            window.app.canvas.end()
            if not scene:
                scene, react = window.scene, window.scene.reactions.react
                scene.reactions.react = lambda cue, *a, react=react, **k: (
                    self.note_cue(cue) or react(cue, *a, **k)
                )
            self.pictures.append(picture_of(session, scene, session.timeline.tick_at(now)))
            actors = session.view.frame.actors
            foes.update(actors["id"][session.view.are_foes(actors)].tolist())
            for shot in session.attacks.shots.all:
                for foe in foes.intersection(shot.struck):
                    self.struck.setdefault((shot.id, foe), session.prediction.sent)
            self.kinds |= {each.id: each.definition.id for each in self.player.room.entities()}

    def note_cue(self, cue):
        thing, sprites = self.session.view.thing(cue.thing), self.session.catalog.sprites
        if cue.kind == CueKind.BEAM and sprites[cue.sprite].id == "base:frost_beam":
            way = cmath.rect(1, math.radians(cue.angle))
            points = [complex(cue.x, cue.y) + way * step for step in range(cue.amount + 1)]
            self.beams.append((self.session.prediction.sent, points))
        if cue.kind == CueKind.USE and cue.entity == self.player.id and thing.gear.is_weapon:
            self.counts["shown late" if cue.id else "shown at once"] += 1

    def judge_shots(self):
        dealt, last = list(self.dealt), self.inputs.applied - MATCHED
        for (_, foe), number in (each for each in self.struck.items() if each[1] < last):
            match = next((h for h in dealt if h[0] == foe and abs(h[1] - number) <= MATCHED), None)
            dealt.remove(match) if match else None
            is_dead = self.died.get(foe, number + 9) <= number + 1
            self.counts["counted" if match else "on the dead" if is_dead else "lost"] += 1
            if not (match or is_dead):
                near = sorted((h[1] - number for h in self.dealt if h[0] == foe), key=abs)
                print(f"    lost on {self.kinds[foe]}; its nearest hits, in inputs: {near[:2]}")

    def distance(self, number, tick, source, is_shot, spot):
        """The least, in the picture, between the hero and what has hit it; and what that was."""
        near = [each for each in self.pictures if abs(each.input - number) <= AROUND]
        own, found = self.player.id, []
        circles = [c for when, c in self.blasts if 0 <= tick - when <= lag.MOST_LAG]
        for each in (each for each in near if own in each.boxes):
            box = each.boxes[own]
            if is_shot:
                flying = (s for s in each.shots if s[0] == source or not source)
                found += [(gap(box, place) - radius, "shot") for _, place, radius in flying]
            elif self.kinds.get(source) == "base:gaze":
                if source in each.attacking:
                    found.append((gap(box, each.boxes[source][0]) - GAZE_RADIUS, "gaze"))
            elif other := each.boxes.get(source):
                found.append((gap((box[0], box[1] + other[1]), other[0]), "touch"))
            found += [(gap(box, complex(x, y)) - radius, "blast") for x, y, radius in circles]
            beams = (points for shown, points in self.beams if shown == each.input and not is_shot)
            found += [(min(gap(box, point) for point in points), "beam") for points in beams]
        least = min(found, default=(99, "shot" if is_shot else "touch"))
        if least[0] > CLEAR and not is_shot:
            then = next((p for p in self.pictures if p.tick >= tick and own in p.boxes), None)
            if then and not any(
                when >= tick - lag.MOST_LAG for when, _ in self.blasts if when <= tick
            ):
                middle, halves = then.boxes[own]
                feet = middle - 1j * self.player.row.box_y
                return gap((feet, halves), spot), "script"
        return least

    def judge_wounds(self):
        for *hit, cause in self.taken:
            distance, kind = self.distance(*hit)
            self.counts[f"taken: {kind}"] += 1
            if distance > CLEAR:
                self.counts["clear misses"] += 1
                print(f"    a clear miss by {distance:.0f} px: {kind}, {cause}")


def fight(registry, hero, floor, seed, seconds):
    with (
        Table(registry, cache_folder(), seed=seed, pace=1 / 60) as table,
        contextlib.closing(RunWindow(table)) as window,
        contextlib.ExitStack() as stack,
    ):
        client = table.join(through=table.proxy(**WEATHER, seed=seed))
        ids = [thing.id for thing in client.session.catalog.things]
        client.send(messages.Choose(ids.index(f"base:{hero}"), False))
        table.until(lambda: client.session.seat.hero == ids.index(f"base:{hero}"))
        table.start()
        window.watch(client, is_live=True)
        it, hit_all = Fight(table, window, client, floor), lag.hit_all

        def noted(found, room, circle, mask, source, hit):
            if source is None or source.answerable is not it.player:
                it.blasts.append((it.world.tick, circle))
            hit_all(found, room, circle, mask, source, hit)

        stack.enter_context(mock.patch.object(lag, "hit_all", noted))
        it.begin(Random(seed))
        it.play(seconds)
        it.judge_shots()
        it.judge_wounds()
        delay = it.session.timeline.delay
        print(f"{hero} in the {floor}, others {delay:.1f} ticks back: {dict(it.counts)}")
        return it.counts


@click.command()
@click.option("--seconds", default=60)
@click.option("--first-seed", default=0)
@click.option("--uncompensated", is_flag=True)
def main(seconds, first_seed, uncompensated):
    if uncompensated:
        Timeline.seen_at = lambda *_: (0, 0)
    compile_kernels()
    registry, counts = load_content(), Counter()
    for number, hero in enumerate(HEROES):
        floor = FLOORS[(number + first_seed) % len(FLOORS)]
        counts += fight(registry, hero, floor, first_seed + number, seconds)
    print(dict(counts))
    attacks, taken = counts["attacks"], sum(n for k, n in counts.items() if k.startswith("taken"))
    judge("attacks that showed at once", 100 - 100 * counts["shown late"] / attacks, "%", least=99)
    phantoms = counts["shown at once"] + counts["shown late"] - attacks
    judge("phantoms", 100 * max(0, phantoms) / attacks, "%", under=1)
    living = counts["counted"] + counts["lost"] or 1
    every = living + counts["on the dead"]
    judge("shots that counted", 100 * counts["counted"] / every, "%", least=95)
    print(f"       of those on living foes: {100 * counts['counted'] / living:.1f}%")
    judge("hits taken that were clear misses", 100 * counts["clear misses"] / taken, "%", under=2)


if __name__ == "__main__":
    run(lambda: main(standalone_mode=False))
