"""Makes floors and rooms from a seed, with no world: `torchfall map` shows the very same rooms.

Each room has its own random stream, so the order of visits changes nothing. Whatever a generator
painted, every door, every open tile and everything placed to be used is joined up on foot.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from torchfall import api
from torchfall.api import Cell, Layer, Layout, RoomPlan, Side
from torchfall.api.layout import BORDER, Placement
from torchfall.api.problems import Standing
from torchfall.content.registry import Registry, choose
from torchfall.content.validation import checked
from torchfall.engine.faults import Faults
from torchfall.engine.generator_choice import choose_generators, suits
from torchfall.errors import Mistake

MAX_ROOMS = 1000
BARE_SIZE = 21, 15
SMALLEST_POCKET = 6  # a cut-off patch with fewer tiles is filled in instead of being dug out


@dataclass
class Blueprint:
    """A finished room, before anything lives in it. Arrays are [row, column], south first."""

    plan: RoomPlan
    doors: list[api.Door]
    tiles: NDArray[np.uint16]
    walkable: NDArray[np.bool_]
    placements: list[Placement]
    icon: str
    paths: dict[str, list[tuple[float, float]]]
    darkness: float
    generator: str = ""
    data: dict[str, Any] = field(default_factory=dict)


def choose_floor_plan(
    registry: Registry, seed: int, number: int, mode: str = "", failed: Collection[str] = ()
) -> api.FloorPlan:
    """Past the last floor that any plan names, the plans come round again."""
    usable = [plan for plan in registry.all(api.FloorPlan) if plan.id not in failed]
    usable = [plan for plan in usable if not plan.is_inserted]
    plans = [plan for plan in usable if plan.mode == mode] or [p for p in usable if not p.mode]
    cycle = max((floor for plan in plans for floor in plan.floors), default=1)
    fitting = [plan for plan in plans if not plan.floors or (number - 1) % cycle + 1 in plan.floors]
    chosen = choose(fitting, Random(f"{seed}/plan/{number}"))
    if chosen is None:
        raise Mistake(f"no loaded plugin has a working floor plan for floor {number}")
    return chosen


class Floor:
    """Which rooms a floor has. `build` furnishes one of them."""

    def __init__(
        self, registry: Registry, faults: Faults, seed: int, number: int,
        rooms: Sequence[RoomPlan] | None = None, mode: str = "", floor_plan: str = "",
    ) -> None:  # fmt: skip
        """A floor plan that fails gives way to the next."""
        self.registry, self._faults = registry, faults
        self._seed, self._stream = seed, f"{seed}/floor/{number}"
        self.marks: dict[tuple[int, int, str, int], str] = {}
        """The sprites on its map, by x, y, name, and the id of their owner or 0."""
        self._chosen: dict[Cell, api.RoomGenerator | None] = {}
        self._chosen_edition = -1
        self.number, self.is_given = number, rooms is not None
        self.plans = {} if rooms is None else joined_up(rooms)
        self.definition: api.FloorPlan = (
            registry["floor_plans"][floor_plan]
            if floor_plan
            else choose_floor_plan(registry, seed, number, mode)
        )
        if self.definition.is_inserted:  # or it would repeat the floor whose number it shares
            self._stream += f"/{self.definition.id}"
        failed: list[str] = []
        while not self.plans:
            try:
                self.plans = joined_up(self.definition.plan(Random(self._stream), number))
            except Exception as error:
                faults.report(self.definition.plan, error)
                failed.append(self.definition.id)
                self.definition = choose_floor_plan(registry, seed, number, mode, failed)
        for generator in registry.all(api.RoomGenerator) if rooms is None else ():
            if generator.side_room:
                self._add_side_room(generator)
        self.start = next(iter(self.plans.values()))

    def _add_side_room(self, generator: api.RoomGenerator) -> None:
        """From a stream of its own, so that the rest of the floor is as it would be without."""
        random = Random(f"{self._stream}/side/{generator.id}")
        if not suits(generator, self.definition, self.number):
            return
        if random.random() >= generator.side_room:
            return
        openings = [
            (plan, side, place)
            for plan in self.plans.values()
            if plan.type in self.definition.branches_from
            for side in Side
            if (place := (plan.x + side.step[0], plan.y + side.step[1])) not in self.plans
        ]
        if openings and generator.types and len(self.plans) < MAX_ROOMS:
            plan, side, place = random.choice(openings)
            self.plans[plan.x, plan.y] = replace(plan, doors=plan.doors | side)
            self.plans[place] = RoomPlan(
                *place, generator.types[0], int(side.opposite), plan.depth + 1, generator.id
            )

    def beyond(self, plan: RoomPlan, side: Side) -> RoomPlan:
        return self.plans[plan.x + side.step[0], plan.y + side.step[1]]

    def generator_of(self, plan: RoomPlan) -> api.RoomGenerator | None:
        if self._chosen_edition != self.registry.edition:
            self._chosen_edition, rooms = self.registry.edition, self.plans.values()
            self._chosen = choose_generators(
                self.registry, self._seed, self.number, self.definition, rooms
            )
        return self.registry["room_generators"].get(plan.generator) or self._chosen[plan.x, plan.y]

    def build(self, plan: RoomPlan) -> Blueprint:
        """A room whose generator is missing or fails is left bare."""
        random = Random(f"{self._stream}/{plan.x}/{plan.y}")
        beyond = {side: self.beyond(plan, side).type for side in Side if plan.doors & side}
        if generator := self.generator_of(plan):
            # Odd sizes put the doorways exactly in the middle of their walls.
            width = random.randint(*sorted(generator.width)) | 1
            height = random.randint(*sorted(generator.height)) | 1
            if generator.turn and not plan.generator and random.getrandbits(1):
                width, height = height, width
            size, find = plan.size or (width, height), self.registry.lookup
            layout = Layout(
                plan, self.number, size, beyond, random, generator, find, self.definition
            )
            try:
                generator.generate(layout)
                return self._finish(layout, generator.icon)
            except Exception as error:
                self._faults.report(generator.generate, error)
        return self._finish(Layout(plan, self.number, plan.size or BARE_SIZE, beyond, random), "")

    def _finish(self, layout: Layout, icon: str) -> Blueprint:
        tiles, things = self.registry["tiles"], self.registry["things"]
        cells = layout.inside(-BORDER)
        paints = self.definition.paints
        painted = list(map(layout.painted, cells))
        names = {name: paints.get(name, name) for name in set(painted)}
        numbers = {name: tiles.number(tiles[tile].id) for name, tile in (paints | names).items()}
        blocking = {name for name in names if tiles.by_number[numbers[name]].layer & Layer.TERRAIN}
        doorways = {cell for door in layout.doors for i in range(BORDER) for cell in door.cells(-i)}
        obstacles, wanted, blockers = set(), [], set()
        for placed in layout.placements:
            standing = Standing(placed, lambda kind, id: things[id])
            if standing.blocks:
                obstacles.add(placed.cell)
                blockers.add(id(placed))
            if standing.is_sought:
                wanted.append(placed.cell)
        walkable = {cell for cell, name in zip(cells, painted, strict=True) if name not in blocking}
        walkable = walkable - obstacles | doorways
        _connect(layout, walkable, wanted, obstacles, lambda cell: layout.painted(cell) in blocking)
        kept = [
            placed
            for placed in layout.placements
            if id(placed) not in blockers or placed.cell not in walkable
        ]
        shape = layout.height, layout.width
        grid = np.array([numbers[layout.painted(cell)] for cell in cells], np.uint16).reshape(shape)
        on_foot = np.array([cell in walkable for cell in cells]).reshape(shape)
        made_by = layout.generator.id if layout.generator else ""
        darkness = min(max(float(layout.darkness), 0), 1)
        return Blueprint(
            layout.plan,
            layout.doors,
            grid,
            on_foot,
            kept,
            icon,
            layout.paths,
            darkness,
            made_by,
            layout.data,
        )


def _route(start: Cell, goals: set[Cell], allowed: set[Cell]) -> list[Cell]:
    """The fewest tiles from one to any of the goals, with both ends; none if there is no way."""
    came_from, queue = {start: start}, [start]
    for cell in queue:
        if cell in goals:
            route = [cell]
            while route[-1] != start:
                route.append(came_from[route[-1]])
            return route
        for other in api.neighbours(cell):
            if other not in came_from and (other in allowed or other in goals):
                came_from[other] = cell
                queue.append(other)
    return []


def _connect(
    layout: Layout,
    walkable: set[Cell],
    wanted: list[Cell],
    obstacles: set[Cell],
    blocked: Callable[[Cell], bool],
) -> None:
    """Dig and fill until `walkable` is one piece, with every doorway and wanted tile served.

    Digging takes away an obstacle, unless that is itself wanted, as a chest is.
    """
    spared = obstacles.intersection(wanted)
    diggable = set(layout.inside()) - spared
    doorways = [(door.column, door.row) for door in layout.doors]
    start = next(iter(doorways or sorted(walkable)), layout.centre)
    reached = api.reachable(start, walkable)

    def dig_to(goal: Cell) -> None:
        route = [cell for cell in _route(goal, reached, diggable) if cell in diggable]
        layout.paint("ground", [cell for cell in route if blocked(cell)])
        walkable.update(route)
        reached.update(api.reachable(start, walkable))

    for goal in (*doorways, *wanted):
        if goal not in reached and not (
            goal in spared and reached.intersection(api.neighbours(goal))
        ):
            dig_to(goal)
    for cell in sorted(walkable - reached):
        if cell not in reached and len(api.reachable(cell, walkable)) < SMALLEST_POCKET:
            beside = (layout.painted(other) for other in api.neighbours(cell) if blocked(other))
            layout.paint(next(beside, "wall"), [cell])
        if blocked(cell):
            walkable.remove(cell)
        elif cell not in reached:
            dig_to(cell)
    walkable.intersection_update(reached)


def joined_up(listed: Sequence[RoomPlan]) -> dict[Cell, RoomPlan]:
    """A floor's rooms by place, once it is certain that their doors pair up and join them all."""
    if not 0 < len(listed) <= MAX_ROOMS:
        raise Mistake(f"a floor has 1 to {MAX_ROOMS} rooms, not {len(listed)}")
    plans = {(plan.x, plan.y): checked(plan, "", "RoomPlan", []) for plan in listed}
    if len(plans) < len(listed):
        raise Mistake("two rooms are in one place")
    found, seen = [listed[0]], {(listed[0].x, listed[0].y)}
    for plan in found:
        for side in (side for side in Side if plan.doors & side):
            other = plans.get((plan.x + side.step[0], plan.y + side.step[1]))
            if other is None or not other.doors & side.opposite:
                raise Mistake(f"the {side.name.lower()} door at {plan.x}, {plan.y} has no partner")
            if (other.x, other.y) not in seen:
                seen.add((other.x, other.y))
                found.append(other)
    if len(found) < len(plans):
        raise Mistake("some rooms cannot be reached from the first")
    return plans
