"""Has the `on` and the `each_second` of some definitions hear a whole run."""

from collections.abc import Iterable
from functools import partial

from torchfall import api
from torchfall.api.space import TICKS_PER_SECOND
from torchfall.content.assembly import HandlerList
from torchfall.engine.bus import Handler
from torchfall.engine.state import World

Listening = list[tuple[type[api.Event], Handler]]
Listener = api.RunCondition | api.Achievement


def listen(world: World, before: Listening, definitions: Iterable[Listener]) -> Listening:
    """In place of `before`. Returns what is to be given as that the next time."""
    for event, handler in before:
        world.bus.listeners.discard(event, handler)
    now: Listening = [
        (event, partial(world.faults.call, handler, world))
        for each in definitions
        for event, handlers in each.on.items()
        for handler in HandlerList.of(handlers)
    ]
    for event, handler in now:
        world.bus.listeners.add(event, handler)
    return now


def call_each_second(world: World, definitions: list[Listener]) -> None:
    """They take turns, so that no one tick has all."""
    for each in definitions[world.tick % TICKS_PER_SECOND :: TICKS_PER_SECOND]:
        if each.each_second:
            world.faults.call(each.each_second, world)
