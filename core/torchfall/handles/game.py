"""`api.Game`, and the making of a world from these handles and the mechanics of `rules/`."""

from collections.abc import Callable, Collection, Mapping, Sequence
from random import Random
from typing import Any, cast

from torchfall import api
from torchfall.api.entity import AnyComponent, AnyEvent
from torchfall.api.space import TICKS_PER_SECOND, ticks
from torchfall.content.lookup import RegistryLookup
from torchfall.content.registry import AnyContent, Registry, choose
from torchfall.engine import components, entities, floors, worlds
from torchfall.engine.bus import Bus, Timer
from torchfall.engine.faults import Faults
from torchfall.engine.generation import Floor
from torchfall.engine.numbers import number
from torchfall.engine.periods import period_in_ticks
from torchfall.engine.state import Entity, Player, World, WorldClasses
from torchfall.engine.terrain import Terrain
from torchfall.errors import Mistake
from torchfall.handles.entity import EntityHandle
from torchfall.handles.holding import HoldingHandle
from torchfall.handles.player import PlayerHandle
from torchfall.handles.room import RoomHandle
from torchfall.remembered import RememberedValues
from torchfall.rules import all_mechanics, conditions, unlocks
from torchfall.text import shortened

MOST_TIMES, LONGEST_LEVEL = 2000, 80
MOST_MARKS = 8192
CLASSES = WorldClasses(EntityHandle, PlayerHandle, RoomHandle, all_mechanics(), HoldingHandle)


class GameHandle(World):
    """A world, with the API's methods."""

    @property
    def time(self) -> float:
        return self.tick / TICKS_PER_SECOND

    @property
    def floor(self) -> int:
        return self.layout.number

    @property
    def current_floor_plan(self) -> api.FloorPlan:
        return self.layout.definition

    @property
    def conditions(self) -> list[str]:
        return [each.id for each in conditions.conditions_of(self)]

    @property
    def room_plans(self) -> list[api.RoomPlan]:
        return list(self.layout.plans.values())

    @property
    def lookup(self) -> api.Lookup:
        return RegistryLookup(self.registry)

    def entity(self, id: int) -> Entity | None:
        return self.population.by_id.get(id)

    def step(self) -> None:
        self.stepping = self.paused

    def open_floor(
        self, number: int, rooms: Sequence[api.RoomPlan] | None = None, floor_plan: str = ""
    ) -> None:
        floors.open_floor(self, number, rooms, floor_plan)

    def mark_map(
        self, x: int, y: int, name: str, sprite: str, *, owner: api.Player | None = None
    ) -> None:
        if (x, y) not in self.layout.plans:
            raise Mistake(f"this floor has no room at {x}, {y}")
        marks, key = self.layout.marks, (int(x), int(y), shortened(name), owner.id if owner else 0)
        if not sprite:
            marks.pop(key, None)
        elif key in marks or len(marks) < MOST_MARKS:
            self.registry["sprites"].number(sprite)
            marks[key] = sprite
        else:
            raise Mistake(f"a floor's map may have {MOST_MARKS:,} marks")

    def are_hostile(self, team: str, other: str) -> bool:
        if not {team, other}.issubset(self.teams.names):
            return bool(team and other and team != other)
        return self.teams.are_hostile(self.teams.number(team), self.teams.number(other))

    def set_hostile(self, team: str, other: str, hostile: bool) -> None:
        self.teams.set_hostile(self.teams.number(team), self.teams.number(other), bool(hostile))
        for entity in self.population.by_id.values():
            entities.follow_sides(entity)

    def record_time(self, level: str, seconds: float) -> None:
        level, seconds = shortened(level, LONGEST_LEVEL), number(seconds, "seconds", 0)
        if level not in self.times and len(self.times) == MOST_TIMES:
            raise Mistake(f"a run may record times for {MOST_TIMES:,} levels")
        self.times[level] = min(seconds, self.times.get(level, seconds))

    def storage(self, namespace: str) -> dict[str, Any]:
        return self.storages.setdefault(namespace, {})

    def remember(self, name: str, value: Any) -> None:
        self.memory.remember(name, value)

    def recall(self, name: str) -> Any:
        return self.memory.recall(name)

    def random(self, stream: str) -> Random:
        return worlds.random_stream(self, stream)

    def content(self, kind: type[AnyContent], tag: str = "") -> list[AnyContent]:
        return [each for each in self.registry.all(kind) if not tag or tag in each.tags]

    def find(self, kind: type[AnyContent], id: str) -> AnyContent | None:
        found = self.registry[getattr(kind, "kind", "things")].get(id)
        return found if isinstance(found, kind) else None

    def choose(self, options: Sequence[AnyContent], stream: str) -> AnyContent | None:
        return choose(options, self.random(stream))

    def having(self, component: type[AnyComponent]) -> list[tuple[api.Entity, AnyComponent]]:
        return cast("list[tuple[api.Entity, AnyComponent]]", components.having(self, component))

    def on(self, event: type[AnyEvent], handler: Callable[[AnyEvent], object]) -> None:
        self.bus.listeners.add(event, handler)

    def off(self, event: type[AnyEvent], handler: Callable[[AnyEvent], object]) -> None:
        self.bus.listeners.discard(event, handler)

    def emit(
        self, event: AnyEvent, then: Callable[[AnyEvent], object] | None = None, *, author: str = ""
    ) -> None:
        if not isinstance(event, api.Event):
            raise Mistake(f"expected an event, got {event!r}")
        self.bus.emit_limited(event, then, author)

    def after(self, seconds: float, callback: Callable[[], object]) -> Timer:
        delay = max(1, ticks(number(seconds, "seconds", 0)))
        return self.bus.schedule(self.tick + delay, Timer(callback))

    def every(self, seconds: float, callback: Callable[[], object]) -> Timer:
        timer = Timer(callback, period_in_ticks(number(seconds, "seconds", 0)), self.tick)
        return self.bus.schedule(timer.next_turn(), timer)

    def announce(self, text: str, detail: str = "") -> None:
        for player in self.players:
            player.notices.append(("banner", str(text), str(detail)))


def bare_world(
    registry: Registry, mode: api.Mode, seed: int, memory: RememberedValues | None
) -> GameHandle:
    """On floor 1, of which nothing is built, and with no `setup` run."""
    faults = Faults(registry)
    layout = Floor(registry, faults, seed, 1, mode=mode.id)
    world = GameHandle(
        classes=CLASSES,
        registry=registry,
        current_mode=mode,
        seed=seed,
        difficulty="",
        last_floor=mode.floors,
        options={},
        memory=memory or RememberedValues(),
        faults=faults,
        bus=Bus(faults),
        layout=layout,
        terrain=Terrain(len(layout.plans)),
    )
    worlds.use_content(world, registry)
    return world


def new_world(
    registry: Registry,
    mode: api.Mode,
    seed: int,
    floors: int = 0,
    *,
    options: Mapping[str, Any] | None = None,
    memory: RememberedValues | None = None,
    difficulty: str = "",
    under: Collection[str] = (),
) -> GameHandle:
    """A new run. Add its players, call `begin`, and then step it. `under` has conditions."""
    chosen, world = worlds.difficulty_in(mode, difficulty), bare_world(registry, mode, seed, memory)
    world.difficulty, world.last_floor, world.options = chosen, floors or mode.floors, options or {}
    conditions.choose(world, under)
    worlds.set_up(world)
    return world


def add_player(world: World, name: str, hero: api.HeroClass, owned: Collection[str] = ()) -> Player:
    """`owned` has the ids of the unlocks that its profile has bought."""
    unlocks.grant(player := floors.add_player(world, name, hero), owned)
    return player
