"""Handles to the run and its rooms, as scripts see them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Annotated, Any, Protocol, TypeVar

from torchfall.api.entity import AnyComponent, AnyEvent, Entity, Objective, Player
from torchfall.api.fields import (
    LARGEST,
    Layers,
    SoundId,
    SpriteId,
    StatusId,
    ThingId,
    TileId,
    about,
    own_name,
    refers_to,
)
from torchfall.api.layout import Door, Paint, RoomPlan
from torchfall.api.lookup import Lookup
from torchfall.api.shapes import Cell
from torchfall.api.shots import Shot
from torchfall.api.space import Layer
from torchfall.api.ui import Nudge, Place, Widget, Window

if TYPE_CHECKING:
    from torchfall.api.builds import Relic
    from torchfall.api.definitions import Content, FloorPlan, Gear, Mode

AnyContent = TypeVar("AnyContent", bound="Content")


class Timer(Protocol):
    """A call that is still to come."""

    def cancel(self) -> None:
        """Have it never come."""


class Room(Protocol):
    """One room of the current floor. Points are in pixels from its south-west corner."""

    data: Annotated[dict[str, Any], about("Lasting state of your own.")]
    music: Annotated[str, refers_to("sounds", "Played in a loop to those inside.")]
    darkness: Annotated[float, about("Dims the light where nothing shines; 1 is black.", 0, 1)]
    zoom: Annotated[float, about("Enlarges the view of it, for a small room.", 1, 2)]
    locked: Annotated[bool, about("While set, its doors let players in and nobody out.")]
    waypoint: Annotated[bool, about("Players may travel between such rooms, by the map.")]
    hidden_doors: Annotated[int, about("A sum of the `Side`s that the map leaves out.", 0, 15)]
    fog: Annotated[bool, about("A player is then sent only the foes in its side's `Sight`.")]

    @property
    def game(self) -> Game:
        """The run."""

    @property
    def plan(self) -> RoomPlan:
        """Its type, and its place on the floor."""

    @property
    def width(self) -> int:
        """In pixels."""

    @property
    def height(self) -> int:
        """In pixels."""

    @property
    def doors(self) -> Sequence[Door]:
        """Its doorways."""

    @property
    def paths(self) -> Mapping[str, Sequence[tuple[float, float]]]:
        """The points of each path that its generator has named."""

    @property
    def centre(self) -> tuple[float, float]:
        """Its middle, as x and y."""
        return self.width / 2, self.height / 2

    @property
    def players(self) -> Sequence[Player]:
        """The living players inside. With none, the room sleeps."""

    @property
    def has_dormant_enemies(self) -> bool:
        """Whether any is out of play here while its mod is off. Such a fight is not over."""

    def entities(self, mask: Layers = Layer.ENTITIES) -> list[Entity]:
        """Everything alive on the layers of a mask."""

    def near(
        self, x: float, y: float, radius: float, mask: Layers = Layer.ENTITIES
    ) -> list[Entity]:
        """What has its hit box within `radius` of a point, nearest first. 0 asks what is there."""

    def ray(
        self, x: float, y: float, angle: float, length: float, mask: Layers = Layer.WALL
    ) -> tuple[float, Entity | None]:
        """How far a line goes before it meets a layer of the mask, and the entity if it is one."""

    def in_sight(self, x: float, y: float, to_x: float, to_y: float) -> bool:
        """Whether no wall is between two points."""

    def is_seen_by(self, team: str, x: float, y: float) -> bool:
        """Whether a point is outside of a team's fog."""

    def shots_near(
        self, x: float, y: float, radius: float, *, harming: Entity | None = None
    ) -> list[Shot]:
        """Up to 256 shots around a point, nearest first; or only those that can harm an entity."""

    def open_points(self) -> list[tuple[float, float]]:
        """The centre of every tile that can be walked on, doorways aside."""

    def tile_at(self, x: float, y: float) -> str:
        """The id of the tile under a point."""

    def set_tile(self, x: float, y: float, tile: TileId) -> None:
        """Change the tile under a point. Whoever stood there is pushed out."""

    def paint(self, tile: Paint, cells: Iterable[Cell]) -> None:
        """As `set_tile`, for many tiles at once, counted as in a layout."""

    def spawn(self, thing: ThingId, x: float, y: float) -> Entity:
        """Put an enemy, prop, weapon or item at a point, or as near to it as it fits."""

    def drop(
        self,
        thing: ThingId,
        x: float,
        y: float,
        *,
        count: int = 1,
        source: Entity | None = None,
        owner: Player | None = None,
    ) -> None:
        """Toss out a reward, once the `Loot` filter has had its say."""

    def blast(
        self,
        x: float,
        y: float,
        radius: float,
        damage: float,
        damage_type: str = "plain",
        *,
        source: Entity | None = None,
        knockback: float = 150,
        status: StatusId = "",
        mask: Layers = Layer.NONE,
    ) -> None:
        """Hit what is around a point, but for the source and what a wall shields.

        With no `mask`, that is the source's foes, or with no source, enemies and props.
        """

    def clear_shots(self, x: float, y: float, radius: float, mask: Layers = Layer.ENEMY) -> int:
        """End the shots of some layers around a point, and tell how many there were."""

    def beam(self, x: float, y: float, to_x: float, to_y: float, sprite: SpriteId) -> None:
        """Show an effect repeated along a line. Its anchor is the middle of its left edge."""

    def effect(
        self,
        x: float,
        y: float,
        sprite: SpriteId = "",
        sound: SoundId = "",
        *,
        angle: float = 0,
        shake: float = 0,
    ) -> None:
        """Show an effect at a point, play a sound, or shake the view by some pixels."""


class Game(Protocol):
    """One run."""

    objective: Annotated[Objective, about("What the party should do now.")]
    floors_cleared: Annotated[int, about("Counted by the mode, for the summary.", 0, LARGEST)]
    winner: Annotated[str, about("Setting a team's name ends the run, which that team has won.")]
    results: Annotated[
        list[list[str]],
        about("Rows for the summary in place of the party's, headings first; up to 9 of 5 texts."),
    ]
    paused: Annotated[bool, about("While set, only commands, actions and menus work.")]

    @property
    def seed(self) -> int:
        """The number that decides its floors."""

    @property
    def current_mode(self) -> Mode:
        """The rules that it is played by."""

    @property
    def difficulty(self) -> str:
        """One of the mode's `difficulties`, or empty if it has none."""

    @property
    def conditions(self) -> Sequence[str]:
        """The ids of those that the party has chosen."""

    @property
    def options(self) -> Mapping[str, Any]:
        """What the plugin's command that opened the game has passed on, if one did."""

    @property
    def time(self) -> float:
        """Seconds of play since the run began."""

    @property
    def floor(self) -> int:
        """The current floor, counted from 1."""

    @property
    def last_floor(self) -> int:
        """The number of floors that this run is meant to have."""

    @property
    def current_floor_plan(self) -> FloorPlan:
        """What this floor is made of."""

    @property
    def rooms(self) -> Sequence[Room]:
        """The rooms of this floor that have been built. A room is built when first entered.

        The starting room is the first.
        """

    @property
    def room_plans(self) -> Sequence[RoomPlan]:
        """Those of all this floor's rooms, built or not, the starting room first."""

    @property
    def players(self) -> Sequence[Player]:
        """Everyone in the run, living or dead, but for those who have left it."""

    @property
    def lookup(self) -> Lookup:
        """What is loaded now, with the declared events."""

    def entity(self, id: int) -> Entity | None:
        """The entity with an id, unless it has been removed."""

    def step(self) -> None:
        """While paused, let one tick pass."""

    def open_floor(
        self,
        number: Annotated[int, about("Counted from 1.", 1, LARGEST)],
        rooms: Sequence[RoomPlan] | None = None,
        floor_plan: Annotated[str, refers_to("floor_plans", "Empty chooses one.")] = "",
    ) -> None:
        """Replace the floor, and move every player to its start. `rooms` replaces its plan's."""

    def mark_map(
        self, x: int, y: int, name: str, sprite: SpriteId, *, owner: Player | None = None
    ) -> None:
        """Put a mark on the room at a place of this floor, in place of one with the same name.

        A player sees it once that room, or a door to it, is on their map. With an `owner`, only
        that player does, and at once. An empty sprite takes the mark away.
        """

    def are_hostile(self, team: str, other: str) -> bool:
        """Whether two teams fight. Unless it has been set, any two that differ do."""

    def set_hostile(self, team: str, other: str, hostile: bool) -> None:
        """Have two teams fight or not, both ways. A team may be set against itself."""

    def storage(self, namespace: str) -> dict[str, Any]:
        """A plugin's lasting state for this run."""

    def remember(self, name: str, value: Any) -> None:
        """Keep any value that `storage` takes for later runs on this server. None forgets it.

        A name is `namespace:name`, and each namespace may keep 128 kB.
        """

    def recall(self, name: str) -> Any:
        """A copy of what `remember` has kept, or None."""

    def record_time(self, level: str, seconds: float) -> None:
        """Enter on its leaderboard how long the party took for a level, named as players see it."""

    def random(self, stream: str) -> Random:
        """A random stream of the run. Drawing from one never changes another."""

    def content(self, kind: type[AnyContent], tag: str = "") -> list[AnyContent]:
        """Every definition of a kind, or those with a tag."""

    def find(self, kind: type[AnyContent], id: str) -> AnyContent | None:
        """The definition with an id, if it is of that kind."""

    def has_unlocked(self, gear: Gear | Relic) -> bool:
        """Whether a weapon, item or relic needs no unlock, or one that a player has."""
        return not gear.unlock or any(player.has_unlock(gear.unlock) for player in self.players)

    def choose(self, options: Sequence[AnyContent], stream: str) -> AnyContent | None:
        """One of the definitions, by weight; None if there is none with any."""

    def having(self, component: type[AnyComponent]) -> list[tuple[Entity, AnyComponent]]:
        """The entities in occupied rooms that have a component, each with its own copy."""

    def on(self, event: type[AnyEvent], handler: Callable[[AnyEvent], object]) -> None:
        """Hear every event of a type."""

    def off(self, event: type[AnyEvent], handler: Callable[[AnyEvent], object]) -> None:
        """Stop a handler that was given to `on`, even for the event that is being heard."""

    def emit(self, event: AnyEvent, then: Callable[[AnyEvent], object] | None = None) -> None:
        """Queue an event. `then` gets it after its handlers, unless one of them cancelled it."""

    def after(self, seconds: float, callback: Callable[[], object]) -> Timer:
        """Call a function once, later."""

    def every(self, seconds: float, callback: Callable[[], object]) -> Timer:
        """Call a function again and again, each time on the nearest tick, which keeps the rate.

        With 0 seconds that is on every tick, and otherwise at most 1,000 times a second.
        """

    def announce(self, text: str, detail: str = "") -> None:
        """Show every player a banner."""

    def show(
        self,
        name: Annotated[str, own_name],
        content: Widget,
        *,
        player: Player | None = None,
        team: str = "",
        place: Place | None = None,
        entity: Entity | None = None,
        room: Room | None = None,
        x: Nudge = 0,
        y: Nudge = 0,
        order: Annotated[int, about("The lowest is nearest the edge.", -1000, 1000)] = 0,
        seconds: Annotated[float, about("Until it closes; 0 is never.", 0, LARGEST)] = 0,
        modal: bool = False,
        closable: bool = True,
        pauses: bool = True,
        on_close: Callable[[Player], object] | None = None,
    ) -> Window:
        """Show widgets to a `player`, a `team` or all: on screen, over an `entity`, or in a `room`.

        Showing a name again, with the same player, team and entity, sends only what has changed.
        A `modal` one takes the input, can be left if it is `closable`, and `pauses` a solo game.
        """

    def window(
        self,
        name: Annotated[str, own_name],
        *,
        player: Player | None = None,
        team: str = "",
        entity: Entity | None = None,
    ) -> Window | None:
        """The one that was shown with these, if it is open."""

    def hide(
        self,
        name: Annotated[str, own_name],
        *,
        player: Player | None = None,
        team: str = "",
        entity: Entity | None = None,
    ) -> None:
        """Close the windows of a name: all of them, or those shown with what is given."""

    def add_bot(self, name: str, hero_class: Annotated[str, refers_to("classes", "")]) -> Player:
        """Add a player whom the server plays. A run may have 16."""

    def remove_bot(self, player: Player) -> None:
        """Take one out of the run for good."""
