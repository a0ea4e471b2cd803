"""Lifetimes: an entity with a `Lifetime` dies when that is up."""

from torchfall import api
from torchfall.engine.components import looked_at
from torchfall.engine.hits import die
from torchfall.engine.periods import LOOK_SECONDS, ROUNDING
from torchfall.engine.state import World


def on_tick(world: World) -> None:
    for entity, lifetime in looked_at(world, api.Lifetime):
        lifetime.seconds = max(0, lifetime.seconds - LOOK_SECONDS)
        if lifetime.seconds < ROUNDING:
            die(entity)
