"""`api.Game`, and the making of a world from these handles and the mechanics of `rules/`."""

from collections.abc import Callable, Collection, Mapping, Sequence
from random import Random
from typing import Any, cast

from torchfall import api
from torchfall.api.entity import AnyComponent, AnyEvent
from torchfall.api.space import TICKS_PER_SECOND, ticks
from torchfall.content.lookup import RegistryLookup
from torchfall.content.registry import AnyContent, Registry, choose
from torchfall.engine import components, entities, floors, players, windows, worlds
from torchfall.engine.bus import Bus, Timer
from torchfall.engine.events import deliver
from torchfall.engine.faults import Faults
from torchfall.engine.generation import Floor
from torchfall.engine.numbers import number
from torchfall.engine.periods import period_in_ticks
from torchfall.engine.state import BOT_KEY, Entity, Player, Room, World, WorldClasses
from torchfall.engine.terrain import Terrain
from torchfall.engine.widgets import walk
from torchfall.engine.window_state import WindowSpec
from torchfall.errors import Mistake
from torchfall.handles.entity import EntityHandle
from torchfall.handles.holding import HoldingHandle
from torchfall.handles.player import PlayerHandle
from torchfall.handles.room import RoomHandle
from torchfall.handles.shot import ShotHandle
from torchfall.handles.window import WindowHandle
from torchfall.protocol.messages import MAX_NAME
from torchfall.remembered import RememberedValues
from torchfall.rules import all_mechanics, conditions, unlocks
from torchfall.text import shortened

MOST_TIMES, LONGEST_LEVEL = 2000, 80
MOST_MARKS, MOST_BOTS = 8192, 16
SHAPES = "line", "circle", "rectangle", "marker"
CLASSES = WorldClasses(
    EntityHandle, PlayerHandle, RoomHandle, all_mechanics(), HoldingHandle, ShotHandle
)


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

    def show(
        self,
        name: str,
        content: api.ui.Widget,
        *,
        player: api.Player | None = None,
        entity: api.Entity | None = None,
        room: api.Room | None = None,
        place: str | None = None,
        seconds: float = 0,
        on_close: Callable[[api.Player], object] | None = None,
        author: str = "",
        **others: Any,
    ) -> api.Window:
        if sum(each is not None for each in (place, entity, room)) > 1:
            raise Mistake("give a window only one of `place`, `entity` and `room`")
        if not (place or entity or room) and any(each.kind in SHAPES for each, _ in walk(content)):
            raise Mistake("a shape or a marker needs an `entity` or a `room` to stand in")
        spec = WindowSpec(
            name=name,
            author=author,
            player=player.id if player else 0,
            entity=entity.id if entity else 0,
            room=cast(Room, room).number if room else None,
            place=place or ("centre" if others.get("modal") else "top"),
            until=self.tick + max(1, ticks(seconds)) if number(seconds, "seconds", 0) else 0,
            **others,
        )
        window = windows.show(self, spec, content, on_close)
        if room and cast(Room, room).closed:
            windows.close(self, window)
        return WindowHandle(self, window)

    def window(
        self,
        name: str,
        *,
        player: api.Player | None = None,
        team: str = "",
        entity: api.Entity | None = None,
    ) -> api.Window | None:
        own = self.windows.by_player.get(player.id if player else 0, {})
        found = own.get((name, team, entity.id if entity else 0))
        return WindowHandle(self, found) if found and windows.is_open(self, found) else None

    def hide(
        self,
        name: str,
        *,
        player: api.Player | None = None,
        team: str = "",
        entity: api.Entity | None = None,
    ) -> None:
        own = self.windows.by_player.get(player.id, {}).values() if player else self.windows.all
        for window in [each for each in own if each.spec.name == name]:
            if team in ("", window.spec.team) and (not entity or entity.id == window.spec.entity):
                windows.close(self, window)

    def add_bot(self, name: str, hero_class: str) -> api.Player:
        if self.is_set_up_again or not self.rooms:
            raise Mistake("add a bot once the run has started, and not in `setup`")
        if sum(each.is_added_bot for each in self.players) >= MOST_BOTS:
            raise Mistake(f"a run may have {MOST_BOTS} bots")
        bot = add_player(self, shortened(name, MAX_NAME), self.registry["classes"][hero_class])
        bot.key = f"{BOT_KEY}{bot.id}"
        return bot

    def remove_bot(self, player: api.Player) -> None:
        if not (bot := cast(Player, player)).is_added_bot:
            raise Mistake("only a bot that `add_bot` has added can be removed")
        if not bot.removed:
            players.set_aside(bot)
            players.forget(bot)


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


class JoinRefused(Mistake):
    """A handler has cancelled a `Join`."""


def admit(world: World, name: str, hero: api.HeroClass, owned: Collection[str] = ()) -> Player:
    """As `add_player`, once the `Join` filter has had its say. It may raise `JoinRefused`."""
    deliver(world, asked := api.Join(name, hero.id, api.PLAYERS))
    if asked.cancelled:
        raise JoinRefused(shortened(asked.reason) or "A mod does not let you join this run.")
    player = add_player(world, name, world.registry["classes"].get(asked.hero_class, hero), owned)
    world.faults.call(entities.set_team, player, asked.team)
    return player
