"""Rooms and level sets that are written as files, and the rules that play a set."""

from collections.abc import Callable
from typing import Any

from torchfall import api
from torchfall_levels import formats, hud, progress, runner, sets
from torchfall_levels.events import LevelCleared, LevelStarted, LifeLost, WaveCleared, WaveStarted

__all__ = ["LevelCleared", "LevelStarted", "LifeLost", "WaveCleared", "WaveStarted"]


@api.hookimpl
def torchfall_file_formats() -> list[api.FileFormat]:
    return [formats.ROOMS, formats.LEVELS]


@api.hookimpl
def torchfall_keywords() -> list[api.Keyword]:
    return [
        api.Keyword("tag", "level_set", "A mode that is made from a level set."),
        api.Keyword("tag", "unlisted", "A thing that the editor does not offer."),
    ]


@api.hookimpl
def torchfall_props() -> list[api.Prop]:
    return [
        api.Prop("spawner", sprite=""),
        api.Prop(
            "exit", sprite="base:way_out", tags=("unlisted",),
            components=(api.Light(radius=90, colour="#a08848"),),
        ),
    ]  # fmt: skip


@api.hookimpl
def torchfall_events() -> list[type[api.Event]]:
    return [LevelStarted, LevelCleared, WaveStarted, WaveCleared, LifeLost]


@api.hookimpl
def torchfall_lua_functions() -> list[Callable[..., Any]]:
    return [progress.progress, progress.call_wave, progress.open_level, progress.clear_level]


@api.hookimpl
def torchfall_hud_widgets() -> list[api.HudWidget]:
    return [*hud.WIDGETS]


@api.hookimpl
def torchfall_chat_commands() -> list[api.ChatCommand]:
    return [hud.LEVEL]


@api.hookimpl
def torchfall_setup(game: api.Game) -> None:
    def wait_for_the_sets(event: api.Resumed) -> None:
        if progress.progress(game).levels:
            runner.Runner(game).go_on()

    if sets.levels_of(game):
        runner.Runner(game)
    else:
        game.on(api.Resumed, wait_for_the_sets)
