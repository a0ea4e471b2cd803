"""A run's state as plain data: the world, its rooms, entities and players. Other files change it.

Each class has the API's protocol as its base, so that it can stand in an event. Those methods are
carried out in `handles/`, whose classes add no state.
"""

from __future__ import annotations

from collections import Counter, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Protocol, Self, cast

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from torchfall import api
from torchfall.api import orders
from torchfall.content.registry import Registry
from torchfall.engine.bus import Bus, Listeners
from torchfall.engine.dormant_state import Dormant
from torchfall.engine.entity_state import Figure
from torchfall.engine.faults import Faults
from torchfall.engine.generation import Blueprint, Floor
from torchfall.engine.marks import SAVED
from torchfall.engine.menus import Cursor, Menu
from torchfall.engine.teams import Teams
from torchfall.engine.terrain import Terrain
from torchfall.engine.window_state import Windows
from torchfall.kernels.history import JUDGED
from torchfall.kernels.tables import (
    BODILESS,
    BODY,
    HIT,
    KEPT_TICKS,
    PAST,
    SHOT,
    Rows,
    Slots,
    Solid,
    Table,
    untouched,
)
from torchfall.protocol.catalog import CardFact, Text
from torchfall.protocol.controls import Controls
from torchfall.protocol.cues import Cues
from torchfall.protocol.messages import Count
from torchfall.remembered import RememberedValues

MOST_ENTITIES, MOST_SHOTS, MOST_HITS = 16_384, 32_768, 16_384
MOST_NOTICES, MOST_FLIGHTS = 32, 2048
BOT_KEY = "bot:"
Behaviour = Callable[[api.Entity], api.Script]
Handler = Callable[[Any, Any], object]


class Influence(NamedTuple):
    """A definition whose bonuses and handlers apply to an entity, such as gear that it carries."""

    definition: api.Content
    bonuses: Mapping[str, api.Bonus]
    copies: int = 1
    listens: bool = True


class Influenced(NamedTuple):
    """What some influences come to. It is never changed, and so may be shared."""

    bonuses: dict[str, list[float]]
    by_id: dict[str, Influence]
    handlers: dict[type[api.Event], list[tuple[api.Content, Handler]]]


class MechanicState(Struct, kw_only=True):
    """What one mechanic keeps for an entity or a world. Mark its fields as in `marks.py`."""

    in_character: ClassVar[bool] = True
    """Whether a save has a player's fields under `character`. Other entities have no such part."""

    @classmethod
    def of(cls, holder: Entity | World) -> Self:
        """It is made when it is first asked for."""
        try:
            return holder.states[cls]  # type: ignore[return-value]
        except KeyError:
            return cast(Self, holder.states.setdefault(cls, cls()))


class _PlainClass(type(api.Entity)):  # type: ignore[misc]
    """`isinstance` takes ten times as long for a class that has a protocol as its base."""

    __instancecheck__ = type.__instancecheck__


@dataclass(eq=False, slots=True, repr=False)
class Entity(api.Entity, metaclass=_PlainClass):
    """One row of the body table, and the parts of an entity that are not columns.

    A removed one keeps a copy of its row, so it can be read, and writing to it touches nothing.
    """

    world: World
    definition: api.Thing = field()
    room: Room = field()
    slot: int
    row: Any
    """Its columns, which are `BODY` in `kernels/tables.py`. `slot` is the number of that row."""
    author: str
    """The mod that has spawned it, if one has."""
    components: dict[type[api.Component], api.Component]
    removed: bool = False
    spawned_by: str = ""
    """For a prop such as a grenade, the `cause` of the code that has spawned it."""
    causes: dict[str, str] = field(default_factory=dict)
    """The same for its other influences, by their ids."""
    data: dict[str, Any] = field(default_factory=dict)
    states: dict[type[MechanicState], MechanicState] = field(default_factory=dict)
    counts: Annotated[dict[Text, Figure], SAVED] = field(default_factory=dict)
    """What it has done, by name. Only a player's are saved and recorded."""
    own_speed: float = 0
    own_vulnerability: float = 1
    """These two are the bases of their stats."""
    health_bonus: float = 0
    """The part of its maximum of health that its influences give."""
    bonuses: dict[str, list[float]] = field(default_factory=dict)
    """By stat: the sum of the adds, that of the percents, and the product of the factors."""
    stats: dict[str, float] = field(default_factory=dict)
    """Those that have been asked for since it was last refreshed."""
    influences: dict[str, Influence] = field(default_factory=dict)
    """By their definitions' ids, as of then."""
    handlers: dict[type[api.Event], list[tuple[api.Content, Handler]]] = field(default_factory=dict)
    """Those of its influences, by event, so that each costs nothing in the others."""
    lasting: Influenced | None = None
    """The part of these three that is not passing. It is made anew with each change."""
    passing_stats: tuple[str, ...] = ()
    """Those that its passing influences have a bonus for."""
    own_owner: Player | None = None
    master: api.Entity | None = None
    parent: Entity | None = None
    children: list[Entity] = field(default_factory=list)
    listeners: Listeners = field(default_factory=Listeners)

    def __repr__(self) -> str:
        return f"<{self.definition.id} {self.id}{' (removed)' if self.removed else ''}>"

    @property
    def id(self) -> int:
        return self.row.id  # type: ignore[no-any-return]  # `cast` is a call, and these are hot

    @property
    def x(self) -> float:
        return self.row.x  # type: ignore[no-any-return]

    @property
    def y(self) -> float:
        return self.row.y  # type: ignore[no-any-return]

    @property
    def alive(self) -> bool:
        return not self.removed and self.row.layer != 0

    @property
    def answerable(self) -> Entity:
        """Whose its hits are: its master's, or else its own."""
        return self.master or self  # type: ignore[return-value]


@dataclass(eq=False, slots=True, repr=False)
class Player(Entity, api.Player):
    """A player's character. What its mechanics keep is in `states`."""

    key: Annotated[str, SAVED] = ""
    """Of the profile that plays it."""
    name: Annotated[Text, SAVED] = ""
    away: Annotated[bool, SAVED] = False
    """While its player is gone it has no layer and no health, so that nothing finds it."""
    kept_health: float = 0
    """While it is away."""
    killed_by: Annotated[Text, SAVED] = ""
    """The name of what it has fallen to, until it rises."""
    actions_only: Annotated[bool, SAVED] = False
    is_stopped: bool = False
    """`actions_only`, as far as the tick has acted on it."""
    is_bodiless: Annotated[bool, SAVED] = False
    is_simulated: bool = False
    """Whether a bot plays it in place of a person."""
    hidden_widgets: Annotated[Sequence[Text], SAVED] = ()
    hud: dict[str, tuple[api.HudWidget, object, Any]] = field(default_factory=dict)
    """By a widget's id: that, what its functions last gave, and the window made of it."""
    is_hud_stale: bool = False
    """Whether its interface is to be sent at once, as after an answer."""
    discovered: Annotated[list[Count], SAVED] = field(default_factory=list)
    """The numbers of the rooms of this floor that it has been in."""
    controls: Controls = field(default_factory=Controls)
    """The last input that was applied."""
    pending: list[Controls] = field(default_factory=list)
    """Input for the coming tick. A player moves only by input, as its prediction does."""
    notices: deque[tuple[Literal["line", "banner"], str, str]] = field(
        default_factory=lambda: deque(maxlen=MOST_NOTICES)
    )
    """Style, text and detail of what is still to be shown."""
    menu: Menu | None = None
    cursor: Cursor | None = None
    offers: int = 0
    """How many menus and cursors it has been shown."""
    watched_id: int = 0
    """Of the player on whom the server has its camera."""

    @property
    def hero(self) -> api.HeroClass:
        return cast(api.HeroClass, self.definition)

    @property
    def living_layer(self) -> int:
        return BODILESS if self.is_bodiless else api.Layer.PLAYER

    @property
    def is_added_bot(self) -> bool:
        return self.key.startswith(BOT_KEY)

    @property
    def survives(self) -> bool:
        """Whether it is alive, or would be if it were not away."""
        return self.kept_health > 0 if self.away else self.alive


@dataclass(eq=False, slots=True, repr=False)
class Room(api.Room):
    """One room that has been built: its tiles, its doors and who is in it."""

    world: World
    blueprint: Blueprint
    number: int
    """Its place in the terrain's arrays, which the next floor uses again."""
    serial: int
    """Never the same for two rooms of a run."""
    tiles: NDArray[np.uint16]
    solid: Solid
    music: str
    darkness: float
    zoom: float = 1.0
    is_locked: bool = False
    waypoint: bool = False
    hidden_doors: int = 0
    fog: bool = False
    data: dict[str, Any] = field(default_factory=dict)
    version: int = 0
    """Goes up with each change to its tiles or to what they block."""
    members: dict[int, Entity] = field(default_factory=dict)
    players: list[Player] = field(default_factory=list)
    """Those inside who live."""
    obstacles: dict[int, tuple[tuple[api.Cell, ...], int]] = field(default_factory=dict)
    """By an entity's id, the tile that it blocks and as which layers."""
    cues: Cues = field(default_factory=Cues)
    closed: bool = False
    """Set once its floor has been left."""


@dataclass
class Population:
    """The entities of a run, by each thing that they are looked up by."""

    by_slot: dict[int, Entity] = field(default_factory=dict)
    by_id: dict[int, Entity] = field(default_factory=dict)
    by_component: dict[type[api.Component], dict[int, Entity]] = field(default_factory=dict)
    owners: dict[int, int] = field(default_factory=dict)
    """By id, the player who alone sees one of this floor. It outlasts the entity, as cues do."""
    laid_by: dict[str, str] = field(default_factory=dict)
    """By the id of a mark on the ground or the like, that of the last enemy to have spawned one."""
    free_slots: list[int] = field(default_factory=list)
    patterns: dict[str, Any] = field(default_factory=dict)
    """By a definition's id, a row to copy a new entity from."""
    influenced: dict[str, tuple[api.Thing, Influenced]] = field(default_factory=dict)
    """By a definition's id, that and what it comes to as an entity's only influence."""
    last_id: int = 0
    authored: Counter[str] = field(default_factory=Counter)


@dataclass
class Glide:
    """Where an entity is sliding to."""

    x: float
    y: float
    ticks_left: int


class Runner(Protocol):
    """Resumes behaviours that run in another process, as a mod's do."""

    number: int

    def enlist(self, entity: Entity, behaviour: object) -> None: ...
    def dismiss(self, entity: Entity) -> None: ...
    def run(self) -> None: ...


@dataclass
class RunningBehaviour:
    """How far one entity's behaviour has come."""

    behaviour: Behaviour
    runner: Runner | None
    script: api.Script | None = None
    postponed: orders.Telegraph | None = None
    animation: str = ""


@dataclass
class Behaviours:
    """The behaviours of a run, by their entities' ids."""

    running: dict[int, RunningBehaviour] = field(default_factory=dict)
    due: dict[int, Entity] = field(default_factory=dict)
    runners: list[Runner] = field(default_factory=list)
    on_animation: Callable[[Entity, str], None] | None = None
    """Set by a tool that is to hear of each animation that is started."""


@dataclass
class Hits:
    """The hits that wait to be resolved, and the words that their numbers stand for."""

    queued: Table = field(default_factory=lambda: Table(HIT, MOST_HITS))
    spare: Table = field(default_factory=lambda: Table(HIT, MOST_HITS))
    types: list[str] = field(default_factory=list)
    types_by_author: Counter[str] = field(default_factory=Counter)
    causes: list[tuple[str, str]] = field(default_factory=list)
    """The `cause` and `status` of hits that were queued from Python, each pair once."""
    cause_numbers: dict[tuple[str, str], int] = field(default_factory=dict)
    links: dict[str, int] = field(default_factory=dict)
    """The numbers by which chains name relics, reactions and the like."""


@dataclass
class Shots:
    """The projectiles in the air."""

    table: Table = field(default_factory=lambda: Table(SHOT, MOST_SHOTS))
    ended: Table = field(default_factory=lambda: Table(SHOT, MOST_SHOTS))
    last_id: int = 0
    authors: dict[str, int] = field(default_factory=dict)
    patterns: dict[tuple[object, ...], Any] = field(default_factory=dict)
    """Rows to copy new shots from, by all that they depend on besides the registry."""
    have_flown: bool = True
    """False from the start of a tick until they have moved."""


class Judged(NamedTuple):
    """The last ticks of bodies and shots that a late player was tried against, and where."""

    room: Room
    bodies: int
    shots: int
    x: float
    y: float
    pushed_at: int
    """The last tick on which it was being knocked back."""


class Blast(NamedTuple):
    """A hit on all in a circle, which late players have yet to see."""

    tick: int
    room: Room
    circle: tuple[float, float, float]
    mask: int
    hit: Callable[[Entity], object]


class Past:
    """What `lag.py` keeps, while any player is late. `kernels/history.py` explains the tables."""

    def __init__(self) -> None:
        self.bodies = untouched(PAST, MOST_ENTITIES * KEPT_TICKS).reshape(-1, KEPT_TICKS)
        self.flights = untouched(SHOT, KEPT_TICKS * MOST_FLIGHTS).reshape(KEPT_TICKS, -1)
        self.flight_counts = np.zeros(KEPT_TICKS, np.int32)
        self.late: Rows = np.zeros(0, JUDGED)
        self.judged: dict[Player, Judged] = {}
        self.blasts: list[Blast] = []


@dataclass
class Hooks:
    """Where mechanics take part. A file in `rules/` does so by a function of the same name."""

    on_content: list[Callable[[World], None]] = field(default_factory=list)
    """The run has begun to use a registry."""
    on_join: list[Callable[[Player], None]] = field(default_factory=list)
    """A new character has been made."""
    on_restored: list[Callable[[Entity], None]] = field(default_factory=list)
    """An entity's saved fields have been set, and its stats are about to be worked out."""
    on_adopt: list[Callable[[Entity], None]] = field(default_factory=list)
    """An entity has come from a save, or back from being away, or the definitions have changed."""
    on_influences: list[Callable[[Entity], Iterable[Influence]]] = field(default_factory=list)
    """Gives what else influences an entity, besides its own definition."""
    on_passing_influences: list[Callable[[Entity], Iterable[Influence]]] = field(
        default_factory=list
    )
    """The same for what comes and goes all the time, as status effects do."""
    on_handlers: list[Callable[[Influence], Iterable[tuple[type[api.Event], Handler]]]] = field(
        default_factory=list
    )
    """Gives the handlers that an influence has besides its `on`."""
    on_refresh: list[Callable[[Player], None]] = field(default_factory=list)
    """A player's columns are being brought up to date."""
    on_before_inputs: list[Callable[[World], None]] = field(default_factory=list)
    on_late_input: list[Callable[[Player], None]] = field(default_factory=list)
    """Before the rest, for each input of a player whose client predicts what that does."""
    on_burst: list[Callable[[Player], None]] = field(default_factory=list)
    """The movement kernel has begun a burst."""
    on_input: list[Callable[[Player, int], None]] = field(default_factory=list)
    """A player has moved by one input, which had these buttons."""
    on_press: list[Callable[[Player, int], None]] = field(default_factory=list)
    """After that, if a button was pressed and not only held."""
    on_inputs_done: list[Callable[[World], None]] = field(default_factory=list)
    on_tick: list[Callable[[World], None]] = field(default_factory=list)
    """After behaviours, and before anything else moves."""
    on_shots: list[Callable[[World], None]] = field(default_factory=list)
    """There are shots, and they are about to fly."""
    on_shots_ended: list[Callable[[World, Slots], None]] = field(default_factory=list)
    on_hits_found: list[Callable[[World, Slots], None]] = field(default_factory=list)
    """Hits are queued, and more may be added. It gets the bodies that are awake."""
    on_hits: list[Callable[[World, Rows], None]] = field(default_factory=list)
    """Hits are about to be applied, as rows of `HIT`, whose `dealt` may still be changed."""
    on_hits_applied: list[Callable[[World, Rows], None]] = field(default_factory=list)
    on_status: list[Callable[[Entity, str], None]] = field(default_factory=list)
    """An entity has been given a status effect."""
    on_gear_changed: list[Callable[[Player], None]] = field(default_factory=list)
    """A player has gained or lost a weapon, an item or a relic."""
    on_status_hit: list[Callable[[Entity, str, Entity | None, str], None]] = field(
        default_factory=list
    )
    """A hit that carries a status has landed: the target, that status, the source and the cause."""
    on_room_tick: list[Callable[[Room], None]] = field(default_factory=list)
    """For each occupied room, before the events are delivered."""
    on_interrupt: list[Callable[[Player], None]] = field(default_factory=list)
    """A player has changed room, died, or gone away, or is under `actions_only`."""
    on_player_death: list[Callable[[Player], None]] = field(default_factory=list)
    on_may_use: list[Callable[[Player, api.Gear], bool]] = field(default_factory=list)
    """Whether a player can pay for using gear. If all agree, `on_use` takes the payment."""
    on_use: list[Callable[[Player, api.Gear], None]] = field(default_factory=list)
    on_melee_hit: list[Callable[[Player, Entity], None]] = field(default_factory=list)
    on_describe: list[Callable[[api.Thing], Iterable[CardFact]]] = field(default_factory=list)
    """Gives what the cards of a class or of gear say of this mechanic."""
    on_dormant_ids: list[Callable[[Entity], Iterable[str]]] = field(default_factory=list)
    """Gives the ids that its state names and nothing defines."""
    on_needed_ids: list[Callable[[Entity], Iterable[str]]] = field(default_factory=list)
    """Gives the ids of the definitions that its state uses."""


class Mechanic(NamedTuple):
    """One file of `rules/`."""

    name: str
    hooks: Mapping[str, Callable[..., Any]]
    states: tuple[type[MechanicState], ...]
    is_optional: bool


class WorldClasses(NamedTuple):
    """What a world makes its parts from: the classes of `handles/`, and the mechanics."""

    entity: type[Entity]
    player: type[Player]
    room: type[Room]
    mechanics: tuple[Mechanic, ...]
    holding: Callable[[Any], api.Holding]
    shot: Callable[[World, int], api.Shot]
    """Gets a place in the table."""


@dataclass(eq=False, slots=True, repr=False, kw_only=True)
class World(api.Game):
    """One run. `worlds.py` makes one, and `tick.py` moves it forward."""

    classes: WorldClasses
    registry: Registry
    current_mode: api.Mode = field()
    seed: int = field()
    difficulty: str = field()
    last_floor: int = field()
    options: Mapping[str, Any] = field()
    memory: RememberedValues
    faults: Faults
    bus: Bus
    layout: Floor
    terrain: Terrain
    hooks: Hooks = field(default_factory=Hooks)
    offered: dict[type[api.Content], list[Any]] = field(default_factory=dict)
    """The systems, widgets and actions that its mode has."""
    tick: int = 0
    commands: deque[Callable[[], object]] = field(default_factory=deque)
    """What players and admins have asked for, to be done as the next tick begins."""
    paused: bool = False
    stepping: bool = False
    outcome: Literal["won", "lost"] | None = None
    winner: str = ""
    results: list[list[str]] = field(default_factory=list)
    verdict_waits: bool = False
    """Whether it would be won or lost, perhaps only because an entity has gone dormant."""
    objective: api.Objective = field(default_factory=api.Objective)
    floors_cleared: int = 0
    kills: int = 0
    times: dict[str, float] = field(default_factory=dict)
    bodies: Table = field(default_factory=lambda: Table(BODY, MOST_ENTITIES))
    population: Population = field(default_factory=Population)
    behaviours: Behaviours = field(default_factory=Behaviours)
    glides: dict[Entity, Glide] = field(default_factory=dict)
    hits: Hits = field(default_factory=Hits)
    shots: Shots = field(default_factory=Shots)
    past: Past = field(default_factory=Past)
    windows: Windows = field(default_factory=Windows)
    teams: Teams = field(default_factory=Teams)
    players: list[Player] = field(default_factory=list)
    absent: list[Player] = field(default_factory=list)
    rooms: list[Room] = field(default_factory=list)
    occupied: dict[int, Room] = field(default_factory=dict)
    rooms_built: int = 0
    states: dict[type[MechanicState], MechanicState] = field(default_factory=dict)
    storages: dict[str, dict[str, Any]] = field(default_factory=dict)
    initial_keys: set[str] = field(default_factory=set)
    """The paths of the names in lasting data that a `setup` has written."""
    is_set_up_again: bool = False
    """While a `setup` runs in a run that has begun already."""
    streams: dict[str, Random] = field(default_factory=dict)
    dormant: Dormant = field(default_factory=Dormant)

    @property
    def lacks_its_mode(self) -> bool:
        return self.current_mode.id not in self.registry["modes"]

    @property
    def waits_for_a_mod(self) -> bool:
        """Then it must not be stepped, until what it lacks is defined again."""
        return (self.lacks_its_mode or self.verdict_waits) and not self.outcome
