"""One run: everything in it, and the `Game` that scripts see. `tick.py` moves it forward."""

from __future__ import annotations

import hashlib
from collections import deque
from collections.abc import Callable, Collection, Mapping, Sequence
from random import Random
from typing import Any, Literal, cast

import numpy as np

from torchfall import api
from torchfall.api.entity import AnyComponent, AnyEvent
from torchfall.api.space import TICKS_PER_SECOND, ticks
from torchfall.content.registry import AnyContent, Registry, choose
from torchfall.errors import Mistake
from torchfall.kernels.tables import BODY, Table
from torchfall.sim.behaviours import Behaviours
from torchfall.sim.bus import Bus, Timer
from torchfall.sim.columns import number
from torchfall.sim.combat import Combat
from torchfall.sim.dormant import Dormant
from torchfall.sim.entity import Glide, SimEntity
from torchfall.sim.faults import Faults
from torchfall.sim.generation import Blueprint, Floor
from torchfall.sim.memory import Memory
from torchfall.sim.periods import period_in_ticks
from torchfall.sim.player import SimPlayer
from torchfall.sim.population import Population
from torchfall.sim.room import SimRoom
from torchfall.sim.shots import Shots
from torchfall.sim.terrain import Terrain
from torchfall.text import shortened

MAX_ENTITIES = 16_384
MOST_TIMES, LONGEST_LEVEL = 2000, 80
MOST_INITIAL_KEYS, LONGEST_PATH = 4096, 200
PARTY_SPACING = 14
GOLDEN_ANGLE = 137.5


def difficulty_in(mode: api.Mode, asked: str) -> str:
    """The one of that name, or with none asked for, the usual one."""
    known = {name.lower(): name for name in mode.difficulties}
    if not asked:
        return mode.difficulties[len(known) // 2] if known else ""
    if asked.lower() not in known:
        offered = f"choose from {', '.join(mode.difficulties)}" if known else f"{mode.id} has none"
        raise Mistake(f"unknown difficulty {shortened(asked)!r}: {offered}")
    return known[asked.lower()]


class World(api.Game):
    """A run begins on floor 1. Add its players, call `begin`, and then step it."""

    def __init__(
        self, registry: Registry, mode: api.Mode, seed: int, floors: int = 0, *,
        options: Mapping[str, Any] | None = None, memory: Memory | None = None,
        difficulty: str = "", set_up: bool = True,
    ) -> None:  # fmt: skip
        self._difficulty = difficulty_in(mode, difficulty)
        self.registry, self._options, self._memory = registry, options or {}, memory or Memory()
        self.rules, self._seed, self._last_floor = mode, seed, floors or mode.floors
        self.tick = 0
        self.shots_flown = True
        """False from the start of a tick until its shots have moved."""
        self.outcome: Literal["won", "lost"] | None = None
        self.objective = api.Objective()
        self.floors_cleared = self.kills = 0
        self.paused = self.stepping = False
        self.faults = Faults(registry)
        self.bus = Bus(self.faults)
        self.bodies = Table(BODY, MAX_ENTITIES)
        self.population = Population(self)
        self.behaviours = Behaviours(self)
        self.combat = Combat(self)
        self.shots = Shots(self)
        self.afflicted: dict[int, SimEntity] = {}
        self.glides: dict[SimEntity, Glide] = {}
        self.party: list[SimPlayer] = []
        self.absent: list[SimPlayer] = []
        self.friendly_fire = False
        self.built: list[SimRoom] = []
        self._by_plan: dict[api.RoomPlan, SimRoom] = {}
        self.occupied: dict[int, SimRoom] = {}
        self.use(registry)
        self.storages: dict[str, dict[str, Any]] = {}
        self.initial_keys: set[str] = set()
        """The paths of the names in lasting data that a `setup` has written."""
        self.is_set_up_again = False
        """While a `setup` runs in a run that has begun already."""
        self.dormant = Dormant()
        self.streams: dict[str, Random] = {}
        self.times: dict[str, float] = {}
        self._rooms_built = 0
        self.layout = Floor(registry, self.faults, seed, 1, mode=mode.id)
        self.terrain = Terrain(len(self.layout.plans))
        if set_up:
            self.set_up()
            for namespace, storage in self.storages.items():
                for key, value in storage.items():
                    self.note_initial(namespace, key, value)

    def note_initial(self, path: str, key: object, value: object) -> bool:
        """Note that a `setup` has written a value, and say whether that is for the first time."""
        is_new, waiting = f"{path}/{key}" not in self.initial_keys, deque([(path, key, value)])
        while is_new and waiting and len(self.initial_keys) < MOST_INITIAL_KEYS:
            path, key, value = waiting.popleft()
            if isinstance(key, str) and len(path) < LONGEST_PATH:
                self.initial_keys.add(f"{path}/{key}")
                inner = value.items() if isinstance(value, dict) else ()
                waiting += ((f"{path}/{key}", *each) for each in inner)
        return is_new

    def set_up(self) -> None:
        for setup in (self.rules.setup, *self.registry.setups):
            self.faults.call(setup, self)
        if not self.built:  # or else a setup has opened a floor of its own
            self.bus.emit(api.FloorOpened(1))

    def use(self, registry: Registry) -> None:
        self.registry = self.faults.registry = registry
        self.tile_layers = np.array([tile.layer for tile in registry["tiles"].by_number], np.uint16)
        self.systems = registry.offered(api.System, self.rules)
        self.widgets = registry.offered(api.HudWidget, self.rules)
        self.actions = registry.offered(api.Action, self.rules)
        self.animation_numbers = {name: index for index, name in enumerate(registry.animations)}

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def current_mode(self) -> api.Mode:
        return self.rules

    @property
    def difficulty(self) -> str:
        return self._difficulty

    def set_difficulty(self, name: str) -> None:
        self._difficulty = difficulty_in(self.rules, name)

    @property
    def lacks_its_mode(self) -> bool:
        """Then it must not be stepped: it has no rules until the mode is defined again."""
        return self.rules.id not in self.registry["modes"]

    @property
    def options(self) -> Mapping[str, Any]:
        return self._options

    @property
    def time(self) -> float:
        return self.tick / TICKS_PER_SECOND

    @property
    def floor(self) -> int:
        return self.layout.number

    @property
    def last_floor(self) -> int:
        return self._last_floor

    @property
    def current_floor_plan(self) -> api.FloorPlan:
        return self.layout.definition

    @property
    def rooms(self) -> Sequence[SimRoom]:
        return self.built

    @property
    def players(self) -> Sequence[SimPlayer]:
        return self.party

    def add_player(
        self, name: str, hero: api.HeroClass, unlocks: Collection[str] = ()
    ) -> SimPlayer:
        start = self.room_at(self.layout.start)
        player = self.population.add(SimPlayer, hero, start, *start.centre)
        player.enlist(name)
        self.party.append(player)
        self.bus.emit(api.PlayerJoined(player))
        self._bring_in(player, start)
        player.unlocks = set(unlocks)
        for unlock in self.registry.offered(api.Unlock, self.rules):
            if unlock.apply and unlock.id in unlocks:
                self.faults.call(unlock.apply, player)
        return player

    def set_aside(self, player: SimPlayer) -> None:
        """Keep a character, unseen and out of harm's way, for a player who may come back."""
        self.party.remove(player)
        self.absent.append(player)
        player.vanish()
        self.count_heads(player.place)
        self.bus.emit(api.PlayerLeft(player))

    def bring_back(self, player: SimPlayer) -> None:
        self.absent.remove(player)
        self.party.append(player)
        self.party.sort(key=lambda each: each.id)
        player.reappear()
        self.bus.emit(api.PlayerReturned(player))
        if player.discovered:
            player.enter(player.place, player.x, player.y)
        else:
            self._bring_in(player, self.room_at(self.layout.start))

    def forget(self, player: SimPlayer) -> None:
        """Give up a character that was set aside."""
        self.absent.remove(player)
        self.population.remove(player)

    def begin(self) -> None:
        self.bus.emit(api.RunStarted())
        self.bus.drain()

    def _bring_in(self, player: SimPlayer, start: SimRoom) -> None:
        place = self.party.index(player)
        dx, dy = api.offset(place * GOLDEN_ANGLE, PARTY_SPACING * place**0.5)
        player.enter(start, start.centre[0] + dx, start.centre[1] + dy)

    def room_at(self, plan: api.RoomPlan) -> SimRoom:
        """The room for a plan of this floor, built now if nobody has been there."""
        if room := self._by_plan.get(plan):
            return room
        room = self.erect(self.layout.build(plan))
        author, self.bus.author = self.bus.author, ""  # the room is the floor's, whoever asked
        for placed in room.blueprint.placements:
            x, y = (placed.x + 0.5) * api.TILE, (placed.y + 0.5) * api.TILE
            if (entity := self.faults.call(room.spawn, placed.thing, x, y)) and placed.components:
                self.faults.call(entity.add, placed.components)
        self.bus.emit(api.RoomBuilt(room))
        self.bus.author = author
        return room

    def erect(self, blueprint: Blueprint) -> SimRoom:
        """A room with nothing in it yet."""
        self._rooms_built += 1
        room = SimRoom(self, blueprint, len(self.built), self._rooms_built)
        self.built.append(room)
        self._by_plan[room.plan] = room
        return room

    def count_heads(self, *rooms: SimRoom) -> None:
        """Note who is alive in these rooms, which wakes them or puts them to sleep."""
        for room in rooms:
            room.living = [player for player in self.party if player.place is room and player.alive]
            if not room.closed:
                self.terrain.awake[room.number] = bool(room.living)
        likely = sorted((*self.occupied.values(), *rooms), key=lambda room: room.number)
        self.occupied = {room.number: room for room in likely if room.living and not room.closed}

    def entity(self, id: int) -> SimEntity | None:
        return self.population.by_id.get(id)

    def step(self) -> None:
        self.stepping = self.paused

    def open_floor(
        self, number: int, rooms: Sequence[api.RoomPlan] | None = None, floor_plan: str = ""
    ) -> None:
        if not isinstance(number, int) or number < 1:
            raise Mistake(f"floors are counted from 1, so there is no floor {number!r}")
        self.lay_out(number, rooms, floor_plan)
        self.bus.emit(api.FloorOpened(number))
        start = self.room_at(self.layout.start)
        for player in self.absent:
            player.discovered.clear()
            player.change_room(start)
        for player in self.party:
            player.discovered.clear()
            self._bring_in(player, start)

    def lay_out(self, number: int, rooms: Sequence[api.RoomPlan] | None, floor_plan: str) -> None:
        """Replace the floor with one of which nothing is built, and remove all but the players."""
        layout = Floor(
            self.registry, self.faults, self._seed, number, rooms, self.rules.id, floor_plan
        )
        for room in self.built:
            room.closed = True
            for entity in list(room.members.values()):
                if entity.parent is None and type(entity) is not SimPlayer:
                    entity.remove()
        self.shots.table.count = 0
        owners = self.population.owners
        self.population.owners = {id: owners[id] for id in owners.keys() & self.population.by_id}
        self.dormant.leave_floor(set(self.population.by_id))
        self.layout, self.terrain, self.built = layout, Terrain(len(layout.plans)), []
        self._by_plan.clear()

    def record_time(self, level: str, seconds: float) -> None:
        level, seconds = shortened(level, LONGEST_LEVEL), number(seconds, "seconds", 0)
        if level not in self.times and len(self.times) == MOST_TIMES:
            raise Mistake(f"a run may record times for {MOST_TIMES:,} levels")
        self.times[level] = min(seconds, self.times.get(level, seconds))

    def storage(self, namespace: str) -> dict[str, Any]:
        return self.storages.setdefault(namespace, {})

    def remember(self, name: str, value: Any) -> None:
        self._memory.remember(name, value)

    def recall(self, name: str) -> Any:
        return self._memory.recall(name)

    def random(self, stream: str) -> Random:
        if stream not in self.streams:
            self.streams[stream] = Random(f"{self._seed}/stream/{stream}")
        return self.streams[stream]

    def content(self, kind: type[AnyContent], tag: str = "") -> list[AnyContent]:
        return [each for each in self.registry.all(kind) if not tag or tag in each.tags]

    def find(self, kind: type[AnyContent], id: str) -> AnyContent | None:
        found = self.registry[getattr(kind, "kind", "things")].get(id)
        return found if isinstance(found, kind) else None

    def choose(self, options: Sequence[AnyContent], stream: str) -> AnyContent | None:
        return choose(options, self.random(stream))

    def having(self, component: type[AnyComponent]) -> list[tuple[api.Entity, AnyComponent]]:
        return [
            (entity, cast(AnyComponent, entity.components[component]))
            for entity in self.population.by_component.get(component, {}).values()
            if entity.place.living
        ]

    def on(self, event: type[AnyEvent], handler: Callable[[AnyEvent], object]) -> None:
        self.bus.listeners.add(event, handler)

    def off(self, event: type[AnyEvent], handler: Callable[[AnyEvent], object]) -> None:
        self.bus.listeners.discard(event, handler)

    def emit(self, event: AnyEvent, then: Callable[[AnyEvent], object] | None = None) -> None:
        if not isinstance(event, api.Event):
            raise Mistake(f"expected an event, got {event!r}")
        self.bus.emit_limited(event, then)

    def after(self, seconds: float, callback: Callable[[], object]) -> Timer:
        delay = max(1, ticks(number(seconds, "seconds", 0)))
        return self.bus.schedule(self.tick + delay, Timer(callback))

    def every(self, seconds: float, callback: Callable[[], object]) -> Timer:
        timer = Timer(callback, period_in_ticks(number(seconds, "seconds", 0)), self.tick)
        return self.bus.schedule(timer.next_turn(), timer)

    def announce(self, text: str, detail: str = "") -> None:
        for player in self.party:
            player.notices.append(("banner", str(text), str(detail)))

    def state_hash(self) -> str:
        """The same for two runs exactly when they have come to the same state."""
        digest = hashlib.sha256()
        for rows in (self.bodies.used, self.shots.table.used):
            for column in rows.dtype.names or ():
                digest.update(rows[column].tobytes())
        players = [(p.coins, p.energy, [gear and gear.id for gear in p.gear]) for p in self.party]
        streams = [(name, stream.getstate()) for name, stream in self.streams.items()]
        digest.update(repr((self.tick, self.floor, self.kills, players, streams)).encode())
        return digest.hexdigest()
