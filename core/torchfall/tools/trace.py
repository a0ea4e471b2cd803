"""What `mod check` notes of mods as it plays them: which functions ran, and what they asked for."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from torchfall import api
from torchfall.engine.state import Entity, World
from torchfall.lua.functions import LuaFunction
from torchfall.lua.game_table import GameTable
from torchfall.lua.script_state import ScriptState


@dataclass
class Trace:
    """It lasts over several runs, in each of which the mods are loaded anew."""

    given: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    """By mod, `file:line` of each function that it has handed to the game."""
    ran: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    animations: dict[tuple[str, str], None] = field(default_factory=dict)
    """A definition's id with an animation that its entity was given, and has no hit box for."""
    damage_types: set[str] = field(default_factory=set)
    rooms: dict[str, list[list[api.RoomPlan]]] = field(default_factory=dict)
    """By a floor plan's id, some floors that it has laid out."""

    def never_ran(self, mod: str) -> list[str]:
        """In the order of files and lines. The runtime's own functions have no place."""
        places = (where.rpartition(":") for where in self.given[mod] - self.ran[mod] - {""})
        return [f"{file}:{n}" for file, n in sorted((file, int(n)) for file, _, n in places)]

    def watch(self, world: World) -> None:
        def note(entity: Entity, animation: str) -> None:
            if not ((hit_box := entity.get(api.HitBox)) and animation in hit_box.states):
                self.animations[entity.definition.id, animation] = None

        world.behaviours.on_animation = note

    def game_table(self) -> type[GameTable]:
        """For `SelectedMods.load`. Each version of a mod that gets one is traced."""
        trace = self

        class TracedGameTable(GameTable):
            def __init__(self, script: ScriptState) -> None:
                super().__init__(script)
                _wrap(script, trace.given[script.name], trace.ran[script.name])

        return TracedGameTable


def _wrap(script: Any, given: set[str], ran: set[str]) -> None:
    """Every function comes through a `Script`'s `_resolve`, and every call through its `call`."""
    resolve, call, places = script._resolve, script.call, dict[int, str]()

    def traced_resolve(*arguments: Any) -> object:
        if isinstance(value := resolve(*arguments), LuaFunction):
            places[value.number] = value.origin[1]
            given.add(value.origin[1])
        return value

    def traced_call(job: str, *arguments: Any, **named: Any) -> Any:
        ran.update(_called(job, arguments, places))
        return call(job, *arguments, **named)

    script._resolve, script.call = traced_resolve, traced_call


def _called(job: str, arguments: tuple[Any, ...], places: Mapping[int, str]) -> list[str]:
    """New behaviours come as a slot, an entity and a function's number each."""
    if job == "behave":
        return [places.get(number, "") for number in arguments[0][2::3]]
    return [places.get(arguments[0], "")] if job in ("flag", "value") else []
