"""Chooses the generator of each room of a floor, from the seed alone.

A generator that is marked `once` is dealt to one floor of the run, and to at most one room there.
Nothing is remembered, so that holds whichever floors are chosen, and after a save is resumed.
"""

from collections.abc import Iterable
from random import Random

from torchfall import api
from torchfall.content.registry import Registry, choose


def suits(generator: api.RoomGenerator, plan: api.FloorPlan, number: int) -> bool:
    belongs = not generator.floor_tags or not set(plan.tags).isdisjoint(generator.floor_tags)
    return belongs and generator.first_floor <= number


def _dealt_weight(
    generator: api.RoomGenerator, plans: list[api.FloorPlan], seed: int, number: int
) -> float:
    """0 if it is another floor's. On its own floor it makes up for those that it misses."""
    cycle = max((floor for plan in plans for floor in plan.floors), default=1)
    lap = (number - 1) // cycle
    floors = {
        lap * cycle + floor
        for plan in plans
        for floor in plan.floors or range(1, cycle + 1)
        if suits(generator, plan, lap * cycle + floor)
    }
    floors.add(number)
    own = Random(f"{seed}/deal/{lap}/{generator.id}").choice(sorted(floors))
    return generator.weight * len(floors) * (own == number)


def choose_generators(
    registry: Registry,
    seed: int,
    number: int,
    floor_plan: api.FloorPlan,
    rooms: Iterable[api.RoomPlan],
) -> dict[api.Cell, api.RoomGenerator | None]:
    """By each room's place. When all of a type are used up, any of them may come again."""
    plans = [plan for plan in registry.all(api.FloorPlan) if plan.mode == floor_plan.mode]
    plans = [plan for plan in plans if not plan.is_inserted]
    if floor_plan.is_inserted:  # it is dealt rooms of its own, though some may have been seen
        seed = Random(f"{seed}/{floor_plan.id}").getrandbits(32)
    suited = [each for each in registry.all(api.RoomGenerator) if suits(each, floor_plan, number)]
    weights = {
        each.id: _dealt_weight(each, plans, seed, number) if each.once else each.weight
        for each in suited
    }
    random, chosen = Random(f"{seed}/generators/{number}"), {}
    for room in rooms:
        generator: api.RoomGenerator | None = registry["room_generators"].get(room.generator)
        if generator is None:
            fitting = [each for each in suited if room.type in each.types]
            left = [weights[each.id] for each in fitting]
            generator = random.choices(fitting, left)[0] if any(left) else choose(fitting, random)
        if generator and generator.once:
            weights[generator.id] = 0
        chosen[room.x, room.y] = generator
    return chosen
