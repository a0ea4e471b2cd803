"""What is done to a world as a whole: it takes up content, is set up, and begins."""

from collections import deque
from random import Random

from torchfall import api
from torchfall.content.registry import Registry
from torchfall.engine.events import deliver_queued
from torchfall.engine.mechanics import hooks_of
from torchfall.engine.state import World
from torchfall.errors import Mistake, unknown
from torchfall.text import shortened

MOST_INITIAL_KEYS, LONGEST_PATH = 4096, 200


def difficulty_in(mode: api.Mode, asked: str) -> str:
    """The one of that name, or with none asked for, the usual one."""
    known = {name.lower(): name for name in mode.difficulties}
    if not asked:
        return mode.difficulties[len(known) // 2] if known else ""
    if asked.lower() not in known:
        offered = f"choose from {', '.join(mode.difficulties)}" if known else f"{mode.id} has none"
        raise Mistake(f"unknown difficulty {shortened(asked)!r}: {offered}")
    return known[asked.lower()]


def use_content(world: World, registry: Registry) -> None:
    """With the mechanics, systems, widgets and actions that its mode has there."""
    world.registry = world.faults.registry = world.layout.registry = registry
    mode = world.current_mode = registry["modes"].get(world.current_mode.id, world.current_mode)
    optional = [each.name for each in world.classes.mechanics if each.is_optional]
    for name in sorted(set(mode.without_mechanics).difference(optional)):
        world.faults.report(mode.setup, unknown("optional mechanic", name, optional))
    world.hooks = hooks_of(world.classes.mechanics, mode)
    world.offered = {kind: registry.offered(kind, mode) for kind in (api.System, api.Action)}
    world.offered[api.HudWidget] = [
        each
        for each in registry.offered(api.HudWidget, mode)
        if each.id not in mode.hidden_widgets and each.mechanic not in mode.without_mechanics
    ]
    world.shots.patterns.clear()
    world.population.patterns.clear()
    for hook in world.hooks.on_content:
        hook(world)


def run_setups(world: World) -> None:
    for setup in (world.current_mode.setup, *world.registry.setups):
        world.faults.call(setup, world)


def set_up(world: World) -> None:
    """For a new run, before its players."""
    run_setups(world)
    if not world.rooms:  # or else a setup has opened a floor of its own
        world.bus.emit(api.FloorOpened(1))
    for namespace, storage in world.storages.items():
        for key, value in storage.items():
            note_initial(world, namespace, key, value)


def begin(world: World) -> None:
    """Once its first players have been added."""
    world.bus.emit(api.RunStarted())
    deliver_queued(world)


def note_initial(world: World, path: str, key: object, value: object) -> bool:
    """Note that a `setup` has written a value, and say whether that is for the first time."""
    noted = world.initial_keys
    is_new, waiting = f"{path}/{key}" not in noted, deque([(path, key, value)])
    while is_new and waiting and len(noted) < MOST_INITIAL_KEYS:
        path, key, value = waiting.popleft()
        if isinstance(key, str) and len(path) < LONGEST_PATH:
            noted.add(f"{path}/{key}")
            inner = value.items() if isinstance(value, dict) else ()
            waiting += ((f"{path}/{key}", *each) for each in inner)
    return is_new


def random_stream(world: World, name: str) -> Random:
    if name not in world.streams:
        world.streams[name] = Random(f"{world.seed}/stream/{name}")
    return world.streams[name]
