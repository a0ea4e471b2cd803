"""Shows, changes and closes the windows of scripts. `interface.py` says what each player gets."""

from collections.abc import Callable, Collection
from typing import Any

import msgspec
from msgspec.structs import replace

from torchfall.api import ui
from torchfall.engine import widgets
from torchfall.engine.bus import is_gone
from torchfall.engine.state import World
from torchfall.engine.window_state import ShownWindow, WindowSpec
from torchfall.errors import Mistake, ModLimitExceeded, unknown
from torchfall.protocol.messages import Node

MOST_OF_A_MOD = 50_000
"""Widgets, in all its windows."""
Function = Callable[..., object]


def flat_of(world: World, window: ShownWindow) -> widgets.Flat:
    if window.flat is None:
        spec = window.spec
        place = "entity" if spec.entity else spec.place if spec.room is None else "room"
        shared = {name: getattr(spec, name) for name in ("x", "y", "order", "entity")}
        root = Node("window", id=spec.name, place=place, **shared)
        if spec.modal:
            root = replace(root, modal=True, closable=spec.closable, pauses=spec.pauses)
        window.flat = widgets.flattened(root, window.content, world.registry)
    return window.flat


def _count(world: World, author: str, more: int) -> None:
    counts = world.windows.widgets_by_author
    if more > 0 and counts[author] + more > MOST_OF_A_MOD:
        reason = f"it shows more than {MOST_OF_A_MOD:,} widgets at one time"
        raise ModLimitExceeded(author, reason) if author else Mistake(reason)
    counts[author] += more


def _fill(world: World, window: ShownWindow, spec: WindowSpec, content: ui.Widget) -> None:
    """After a mistake it is as it was."""
    trial = ShownWindow(0, spec, content, widgets.size_of(content))
    flat_of(world, trial)
    _count(world, spec.author, trial.size)
    _count(world, window.spec.author, -window.size)
    window.spec, window.content, window.size, window.flat = spec, content, trial.size, trial.flat


def show(
    world: World, spec: WindowSpec, content: ui.Widget, on_close: Function | None
) -> ShownWindow:
    try:
        spec = msgspec.convert(msgspec.structs.asdict(spec), WindowSpec)
    except msgspec.ValidationError as error:
        raise Mistake(f"a window cannot be shown so: {error}") from None
    state = world.windows
    window = state.by_player.get(spec.player, {}).get(spec.key)
    if window is None:
        state.last_number += 1
        window = ShownWindow(state.last_number, spec, content, 0)
    _fill(world, window, spec, content)
    window.on_close = on_close
    state.absent_authors.discard(spec.author)
    state.by_player.setdefault(spec.player, {})[spec.key] = window
    return window


def is_open(world: World, window: ShownWindow) -> bool:
    spec, awake, dormant = window.spec, world.population.by_id, world.dormant.entities
    return (
        world.windows.by_player.get(spec.player, {}).get(spec.key) is window
        and not 0 < spec.until <= world.tick
        and all(not id or id in awake or id in dormant for id in (spec.player, spec.entity))
    )


def close(world: World, window: ShownWindow) -> None:
    spec, by_player = window.spec, world.windows.by_player
    if by_player.get(spec.player, {}).get(spec.key) is window:
        del by_player[spec.player][spec.key]
        _count(world, spec.author, -window.size)
        if not by_player[spec.player]:
            del by_player[spec.player]


def close_ended(world: World) -> None:
    for window in world.windows.all:
        if not is_open(world, window):
            close(world, window)


def leave_floor(world: World) -> None:
    for window in world.windows.all:
        if window.spec.room is not None:
            close(world, window)


def widget_named(window: ShownWindow, id: str) -> ui.Widget:
    named = {each.id: each for each, _ in reversed(list(widgets.walk(window.content))) if each.id}
    if id not in named:
        raise unknown(f"id in {window.spec.name}:", id, named)
    return named[id]


def change(world: World, window: ShownWindow, widget: ui.Widget, fields: dict[str, Any]) -> None:
    for name in fields.keys() - set(widget.__struct_fields__):
        raise Mistake(f"a {widget.kind} has no `{name}`")
    if (changed := replace(widget, **fields)) != widget and is_open(world, window):
        content = widgets.mapped(window.content, lambda each: changed if each is widget else each)
        _fill(world, window, window.spec, content)


def functions_of(window: ShownWindow) -> list[Function]:
    found = [getattr(widget, "on_use", None) for widget, _ in widgets.walk(window.content)]
    return [each for each in (*found, window.on_close) if each]


def follow_mods(world: World, running: Collection[str]) -> None:
    """The windows of a mod that does not run lie dormant."""
    authors = {window.spec.author for window in world.windows.all}
    world.windows.absent_authors = authors - {"", *running}
    for window in world.windows.all:
        window.flat = None


def renew_callbacks(world: World, renew: Callable[[Any], Any]) -> list[Function]:
    """`renew` gives one in place of a function that is gone, or None. Returns those still gone."""
    lost: list[Function] = []

    def renewed(function: Any) -> Any:
        if not is_gone(function):
            return function
        if (new := renew(function)) is None:
            lost.append(function)
        return new or function

    def with_new_function(widget: ui.Widget) -> ui.Widget:
        function = getattr(widget, "on_use", None)
        return replace(widget, on_use=renewed(function)) if function else widget

    for window in world.windows.all:
        window.content, window.flat = widgets.mapped(window.content, with_new_function), None
        window.on_close = renewed(window.on_close)
    return lost


def saved(world: World) -> list[tuple[WindowSpec, dict[str, Any], list[int]]]:
    """A function cannot be saved, and so neither can a window that has one."""
    in_order = sorted(world.windows.all, key=lambda each: each.number)
    plain = (each for each in in_order if is_open(world, each) and not functions_of(each))
    return [(each.spec, widgets.to_plain(each.content), sorted(each.left_by)) for each in plain]


def restore(world: World, kept: list[tuple[WindowSpec, dict[str, Any], list[int]]]) -> None:
    """Each is checked only when it is sent, since its sprites may come back later."""
    state = world.windows
    for spec, plain, left_by in kept:
        if spec.room is not None and spec.room >= len(world.rooms):
            raise Mistake("it is damaged (it names a room that it does not hold)")
        if before := state.by_player.get(spec.player, {}).get(spec.key):
            close(world, before)
        content, state.last_number = widgets.from_plain(plain), state.last_number + 1
        window = ShownWindow(state.last_number, spec, content, widgets.size_of(content))
        state.by_player.setdefault(spec.player, {})[spec.key] = window
        state.widgets_by_author[spec.author] += window.size
        window.left_by.update(left_by)
