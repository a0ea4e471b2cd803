"""Rooms, level sets and rules that are written as files, and what plays them."""

from collections.abc import Callable
from typing import Any

from torchfall import api
from torchfall_levels import formats, hud, mechanisms, progress, runner, sets
from torchfall_levels.events import (
    Answered,
    CounterChanged,
    LevelCleared,
    LevelStarted,
    LeverPulled,
    LifeLost,
    RegionEntered,
    RegionLeft,
    WaveCleared,
    WaveStarted,
)
from torchfall_levels.mechanisms import Gate, Lever
from torchfall_levels.rule_format import Named
from torchfall_levels.rules import actions, conditions, flow
from torchfall_levels.rules.moment import Moment
from torchfall_levels.rules.playing import RulePlayer
from torchfall_levels.rules.steps import Action, Condition, Where, Who, rule_steps

__all__ = [
    "Action",
    "Answered",
    "Condition",
    "CounterChanged",
    "Gate",
    "LevelCleared",
    "LevelStarted",
    "Lever",
    "LeverPulled",
    "LifeLost",
    "Moment",
    "Named",
    "RegionEntered",
    "RegionLeft",
    "WaveCleared",
    "WaveStarted",
    "Where",
    "Who",
    "rule_steps",
]


@api.hookimpl
def torchfall_file_formats() -> list[api.FileFormat]:
    return [formats.ROOMS, formats.LEVELS, formats.RULES]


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
        *mechanisms.PROPS,
    ]  # fmt: skip


@api.hookimpl
def torchfall_components() -> list[type[api.Component]]:
    return [Named, Lever, Gate]


@api.hookimpl
def torchfall_systems() -> list[api.System]:
    return [*mechanisms.SYSTEMS]


@api.hookimpl
def torchfall_custom() -> list[api.Custom]:
    return rule_steps(*conditions.CONDITIONS, *actions.ACTIONS, *flow.ACTIONS)


@api.hookimpl
def torchfall_events() -> list[type[api.Event]]:
    of_rules = RegionEntered, RegionLeft, LeverPulled, CounterChanged, Answered
    return [LevelStarted, LevelCleared, WaveStarted, WaveCleared, LifeLost, *of_rules]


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

    mechanisms.setup(game)
    if "room" in game.options:
        game.on(api.RoomEntered, runner.begin_trial_at_the_start)
    RulePlayer(game)
    if sets.levels_of(game):
        runner.Runner(game)
    else:
        game.on(api.Resumed, wait_for_the_sets)
