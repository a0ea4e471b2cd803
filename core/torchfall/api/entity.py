"""Handles to entities and players, as scripts see them."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from random import Random
from typing import TYPE_CHECKING, Annotated, Any, Protocol, TypeVar

from msgspec import Struct

from torchfall.api.cards import Card, Menu, Prompt
from torchfall.api.components import Component
from torchfall.api.events import Event
from torchfall.api.fields import (
    FASTEST,
    LARGEST,
    AchievementId,
    BranchId,
    Colour,
    ProjectileId,
    SoundId,
    SpriteId,
    StatId,
    StatusId,
    ThingId,
    TileId,
    UnlockId,
    about,
    own_name,
    refers_to,
)
from torchfall.api.orders import Chase, Circle, Flee, Order, Rush, Script, Telegraph, Wait, WalkTo
from torchfall.api.shots import Shot
from torchfall.api.space import Layer, direction

if TYPE_CHECKING:
    from torchfall.api.definitions import Content, Gear, Thing
    from torchfall.api.game import Game, Room

AnyComponent = TypeVar("AnyComponent", bound=Component)
AnyEvent = TypeVar("AnyEvent", bound=Event)


class Entity(Protocol):
    """Something in a room. Once removed it can still be read, and changing it does nothing."""

    data: Annotated[dict[str, Any], about("Lasting state, which outlives a behaviour.")]
    health: Annotated[float, about("Setting it to 0 kills it.")]
    max_health: Annotated[float, about("The most that healing gives it.", 0, LARGEST)]
    speed: Annotated[float, about("Pixels a second, before items and status effects.", 0, FASTEST)]
    facing: Annotated[float, about("An angle. A player faces its aim.")]
    touch_damage: Annotated[
        float, about("Dealt to a foe who touches it; with no team, to a player.", 0, LARGEST)
    ]
    invulnerable: Annotated[bool, about("While set, it loses no health.")]
    vulnerability: Annotated[
        float, about("A factor on damage taken, before items and status effects.", 0, 100)
    ]
    light_radius: Annotated[float, about("Of its definition's `Light`; 0 puts it out.", 0, 4096)]
    price: Annotated[int, about("What it costs to take, or 0.", 0, LARGEST)]
    owner: Annotated[Player | None, about("If set, the only player who sees it and can take it.")]
    team: Annotated[
        str, about("Any word. It begins as `players` or `enemies`, and for a prop as none.")
    ]
    master: Annotated[Entity | None, about("If set, the source of its hits, but for its touch.")]
    immune_seconds: Annotated[
        float,
        about("For so long no hit lands, as after a dash, a wound or a door.", 0, 3600),
    ]
    tint: Annotated[Colour, about("Multiplies its sprite's colours.")]
    scale: Annotated[float, about("Of its sprite alone; its boxes stay.", 0.1, 8)]
    turn: Annotated[float, about("Degrees by which its sprite is turned anticlockwise.")]
    opacity: Annotated[float, about("Of its sprite.", 0, 1)]

    @property
    def id(self) -> int:
        """A number that no other entity of the run has."""

    @property
    def definition(self) -> Thing:
        """What it is. `definition.id` is such as `base:slime`."""

    @property
    def game(self) -> Game:
        """The run."""

    @property
    def room(self) -> Room:
        """The room that it is in."""

    @property
    def x(self) -> float:
        """Pixels from the room's west edge. `move_to` changes it."""

    @property
    def y(self) -> float:
        """Pixels from the room's south edge. `move_to` changes it."""

    @property
    def layer(self) -> Layer:
        """PLAYER, ENEMY, PROP or PICKUP; NONE for a dead player."""

    @property
    def lag(self) -> float:
        """Seconds until a player's inputs answer what is shown now. For all else it is 0.

        A script that judges a dodge itself waits so long. Shots, touches and blasts already do.
        """

    @property
    def foes(self) -> int:
        """The teams that are hostile to its own, as a mask for `room.near` and the like.

        A prop with no team is on its master's side, or else on that of `players`.
        """

    @property
    def friends(self) -> int:
        """All other teams, its own among them, as such a mask."""

    @property
    def targets(self) -> int:
        """What its attacks hit, as such a mask: foes, props, and with friendly fire friends."""

    @property
    def is_player(self) -> bool:
        """Whether it is a `Player`, and so has those fields too."""

    @property
    def alive(self) -> bool:
        """False once it is removed, and for a player who is dead."""

    @property
    def random(self) -> Random:
        """The run's random stream for behaviours."""
        return self.game.random("behaviour")

    def get(self, component: type[AnyComponent]) -> AnyComponent | None:
        """This entity's own copy of a component, if it has one."""

    def stat(self, stat: StatId) -> float:
        """A stat's value, with all that changes it."""

    def add(self, components: tuple[Component, ...]) -> None:
        """Give it components, in place of any of the same types."""

    def become(self, thing: ThingId) -> None:
        """Take on another definition of the same kind. Its id, place and data stay."""

    def upgrade(self, payer: Player) -> bool:
        """Become what its `Upgrades` names. False if there is none, or the player cannot pay."""

    def on(self, event: type[AnyEvent], handler: Callable[[AnyEvent], object]) -> None:
        """Hear the events of a type that name this entity. The handler gets the event alone."""

    def off(self, event: type[AnyEvent], handler: Callable[[AnyEvent], object]) -> None:
        """Stop a handler that was given to `on`, even for the event that is being heard."""

    def behave(self, behaviour: Callable[[Entity], Script] | None) -> None:
        """Replace its behaviour, from the next tick on."""

    def restore_behaviour(self) -> None:
        """Give it its definition's behaviour back, from the start."""

    def wake(self) -> None:
        """End its order now, as if the time had run out."""

    def animate(self, animation: str) -> None:
        """Start an animation, and take on its hit box. Empty goes back to idle or move."""

    def move_to(self, x: float, y: float) -> None:
        """Put it at a point, or as near to it as it fits."""

    def glide(self, x: float, y: float, seconds: float) -> None:
        """Slide straight to a point, through anything. A player must be `actions_only`."""

    def enter(self, room: Room, x: float | None = None, y: float | None = None) -> None:
        """Go to a room, by default to its centre."""

    def push(self, angle: float, speed: float, *, lift: float = 0) -> None:
        """Give it an impulse, which friction fades. `lift` throws it upwards."""

    def attach(self, parent: Entity, x: float = 0, y: float = 0) -> None:
        """Follow another entity at an offset, from room to room, and be removed with it."""

    def detach(self) -> None:
        """Stop following."""

    def damage(
        self,
        amount: float,
        damage_type: str = "plain",
        *,
        source: Entity | None = None,
        knockback: float = 0,
        status: StatusId = "",
    ) -> None:
        """Queue a hit on this entity. Knockback is away from the source."""

    def heal(self, amount: float) -> None:
        """Give health back, up to the most."""

    def apply(self, status: StatusId, *, source: Entity | None = None) -> None:
        """Give it a status effect, which may react with one that it has."""

    def has(self, status: StatusId) -> bool:
        """Whether it is under a status effect."""

    def cure(self, status: StatusId) -> None:
        """End a status effect, if it has that."""

    def kill(self) -> None:
        """Have it die, past all filters, with a corpse and the events of a death."""

    def remove(self) -> None:
        """Take it out of the game without a death."""

    def shoot(
        self,
        projectile: ProjectileId,
        angle: float,
        *,
        count: int = 1,
        spread: float = 0,
        speed: float | None = None,
        damage: float | None = None,
    ) -> None:
        """Fire `count` shots, fanned over `spread` degrees; 360 makes a ring.

        Nothing is fired from inside a wall, or by an enemy that no player has on screen.
        """

    def launch(self, projectile: ProjectileId, angle: float) -> Shot | None:
        """Fire one shot past the `Attack` filter, and get its handle if it was fired."""

    def effect(self, sprite: SpriteId = "", sound: SoundId = "", *, shake: float = 0) -> None:
        """Show an effect that follows this entity, play a sound, or shake the view."""

    def nearest_foe(self) -> Entity | None:
        """The nearest in its room that is of a hostile team and can be hurt."""

    def nearest_player(self) -> Player | None:
        """The nearest living player in its room. An enemy or its prop gets its nearest foe."""

    def distance_to(self, other: Entity) -> float:
        """How many pixels away another entity is."""
        return math.hypot(other.x - self.x, other.y - self.y)

    def angle_to(self, other: Entity) -> float:
        """The angle towards another entity."""
        return direction(other.x - self.x, other.y - self.y)

    def angle_to_player(self) -> float:
        """The angle to the nearest player; with none there, the way that it faces."""
        player = self.nearest_player()
        return self.facing if player is None else self.angle_to(player)

    def sees(self, other: Entity | None) -> bool:
        """Whether the other is in the same room, with no wall between."""
        return (
            other is not None
            and other.room is self.room
            and self.room.in_sight(self.x, self.y, other.x, other.y)
        )

    def can_reach(self, x: float, y: float) -> bool:
        """Whether a way leads to a point of its room, past the tiles and obstacles that stop it."""

    def wait(self, seconds: float, *, animation: str = "") -> Order:
        """An order to stand still."""
        return Wait(seconds, animation)

    def telegraph(self, seconds: float, *, animation: str = "windup") -> Order:
        """An order to come onto the nearest player's screen, and then warn of an attack."""
        return Telegraph(seconds, animation)

    def chase(
        self,
        seconds: float = LARGEST,
        *,
        within: float = -1,
        pace: float = 1,
        animation: str = "",
        target: Entity | None = None,
    ) -> Order:
        """An order to go for a target, until `within` that distance if one is given.

        With no target, that is the nearest foe, or for a prop with no team the nearest player.
        """
        return Chase(seconds, animation, within, pace, target.id if target else 0)

    def flee(
        self,
        seconds: float,
        *,
        beyond: float = LARGEST,
        pace: float = 1,
        animation: str = "",
        target: Entity | None = None,
    ) -> Order:
        """An order to back away from a target, as in `chase`."""
        return Flee(seconds, animation, beyond, pace, target.id if target else 0)

    def circle(
        self,
        seconds: float,
        *,
        radius: float = 64,
        clockwise: bool = False,
        pace: float = 1,
        animation: str = "",
        target: Entity | None = None,
    ) -> Order:
        """An order to go around a target, as in `chase`."""
        return Circle(seconds, animation, radius, clockwise, pace, target.id if target else 0)

    def walk_to(
        self, x: float, y: float, *, seconds: float = 30, pace: float = 1, animation: str = ""
    ) -> Order:
        """An order to take the shortest path to a point."""
        return WalkTo(seconds, animation, x, y, pace)

    def rush(self, angle: float, speed: float, seconds: float, *, animation: str = "") -> Order:
        """An order to go straight on. Its aim is reached if it meets a wall."""
        return Rush(seconds, animation, angle, speed)

    def steer(self, angle: float, speed: float) -> Order:
        """An order to go straight on for one tick, for a path that you work out yourself."""
        return Rush(0, "", angle, speed)


class Objective(Struct, frozen=True):
    """What the party should do now, for the HUD and for bots."""

    text: Annotated[str, about("Shown under the minimap.")] = ""
    target: Annotated[
        Entity | None, about("Something to go to and use, for those who have found its room.")
    ] = None
    deadline: Annotated[float | None, about("A `time` that the HUD counts down to.")] = None


class Holding(Protocol):
    """A player's own copy of a weapon or an item, or its copies of a relic, synergy or branch."""

    level: Annotated[int, about("Of a weapon or an item. For the others it stays 1.", 1, 99)]
    data: Annotated[dict[str, Any], about("Lasting state, which a weapon or item takes along.")]

    @property
    def definition(self) -> Content:
        """What it is."""

    @property
    def copies(self) -> int:
        """Those that count, which for a relic is at most its `most_copies`."""

    @property
    def branches(self) -> Sequence[str]:
        """The ids of those that a weapon has."""

    def number(self, name: str) -> float:
        """One of its definition's `numbers`, for this many copies."""

    def add_branch(self, branch: BranchId) -> None:
        """Work a branch into a weapon."""


class Player(Entity, Protocol):
    """A player's character. It stays in the game when it dies."""

    energy: Annotated[float, about("What weapons and items use up. It refills by itself.")]
    coins: Annotated[int, about("Coins to spend in shops.", 0, LARGEST)]
    embers: Annotated[int, about("Earned in this run. Its profile keeps them.", 0, LARGEST)]
    actions_only: Annotated[
        bool, about("While set, it neither walks nor fights, and only actions and menus work.")
    ]
    has_body: Annotated[
        bool, about("Without, it is `actions_only`, and nothing sees, finds or hits it.")
    ]
    objective: Annotated[
        Objective | None, about("Its own, in place of the game's. A bot goes there as it fights.")
    ]
    music: Annotated[str, refers_to("sounds", "Played to it in place of its room's.")]
    hidden_widgets: Annotated[
        Sequence[Annotated[str, refers_to("hud_widgets", "")]],
        about("The ids of the HUD's widgets that it is not shown, such as `base:map`."),
    ]

    @property
    def is_bot(self) -> bool:
        """Whether the server itself plays it."""

    @property
    def prompt(self) -> Prompt | None:
        """What it could take, buy or use where it stands."""

    @property
    def open_menu(self) -> Menu | None:
        """The menu, cards or dialogue that it has yet to answer."""

    @property
    def name(self) -> str:
        """What the player is called."""

    @property
    def aim(self) -> tuple[float, float]:
        """The point that the player is aiming at."""

    @property
    def slots(self) -> tuple[Gear | None, ...]:
        """Two weapons, then two items."""

    @property
    def held(self) -> Gear | None:
        """What is in the selected slot."""

    @property
    def relics(self) -> Sequence[Thing]:
        """Those that it has, each once, in the order in which it got them."""

    @property
    def synergies(self) -> Sequence[Content]:
        """Those that it has."""

    @property
    def damage_taken(self) -> float:
        """All the health that hits have taken from it in this run."""

    @property
    def charge(self) -> float:
        """How far the held weapon is charged, from 0 to 1. Its `use` and `Used` still read this."""

    @property
    def watched(self) -> Player | None:
        """While it is dead, the living player on whom its screen is, if there is one."""

    def has_in_view(self, entity: Entity) -> bool:
        """Whether something in the same room is on this player's screen, wherever they aim."""

    def has_unlock(self, unlock: UnlockId) -> bool:
        """Whether its profile has that."""

    def advance(
        self, achievement: AchievementId, amount: Annotated[int, about("To add.", 0, LARGEST)] = 1
    ) -> None:
        """Bring it nearer to an achievement's goal."""

    def progress(self, achievement: AchievementId) -> int:
        """How far it has advanced one in this run."""

    def add_to_counter(
        self,
        name: Annotated[str, own_name],
        amount: Annotated[float, about("To add.", 0, LARGEST)] = 1,
    ) -> None:
        """Add to a counter in its records, such as `puzzles:mushrooms_collected`."""

    def give(self, gear: ThingId, count: Annotated[int, about("Of a relic.", 1, 1000)] = 1) -> None:
        """Give a relic, or put a weapon or an item in a free slot; with none, drop one for it."""

    def take_away(self, gear: ThingId) -> bool:
        """Take away a weapon, an item or one copy of a relic. False if the player has none."""

    def count(self, gear: ThingId) -> int:
        """How many copies of a relic, a weapon or an item it has."""

    def holding(self, id: Annotated[str, own_name]) -> Holding | None:
        """What it has of a relic, synergy, branch, item or weapon; of two, the one in hand."""

    def trigger(self, when: str, target: Entity | None = None) -> None:
        """Set off its triggers for `cleared`, `hurt`, `dash`, `ability` or a moment of yours."""

    def show_cards(
        self,
        title: str,
        cards: Sequence[Annotated[str, own_name]],
        chosen: Callable[[str], object],
        *,
        options: Sequence[str] = (),
        text: str = "",
    ) -> None:
        """Offer up to four relics or branches, with what each would do for this player.

        Up to three `options` stand under the cards. `chosen` gets a card's id, or an option.
        """

    def card(self, id: Annotated[str, own_name]) -> Card:
        """What one more of a relic, or a branch, would do for it."""

    def show_dialogue(
        self,
        speaker: str,
        pages: Sequence[str],
        chosen: Callable[[str], object] | None = None,
        *,
        choices: Sequence[str] = (),
        portrait: SpriteId = "",
    ) -> None:
        """Have somebody speak, a page at a time, in place of any open menu.

        The `choices` stand under the last page. `chosen` gets the one picked, or `OK` with none.
        """

    def choose(self, option: str | None = None) -> None:
        """Answer its open menu as the next tick begins. With no option, that is closed."""

    def pick_up(self, entity: Entity) -> None:
        """Take a pickup, a relic or gear from anywhere and for nothing, as a pet's master may."""

    def set_camera(
        self,
        *,
        x: float | None = None,
        y: float | None = None,
        target: Entity | None = None,
        zoom: Annotated[float, about("Above 1 is nearer.", 0.5, 4)] = 1,
        free: bool = False,
    ) -> None:
        """Have its camera go to a point of its room or follow a target, or with neither, itself.

        A `free` one begins there, and is then moved by the player, who must be `actions_only`.
        """

    def remember(self, name: Annotated[str, own_name], value: Any) -> None:
        """As `game.remember`, for this player's profile alone. Each has its own 128 kB."""

    def recall(self, name: Annotated[str, own_name]) -> Any:
        """A copy of what `remember` has kept for this player, in any run on this server."""

    def revive(self, health: float) -> None:
        """Bring a dead player back, where it lies."""

    def tell(self, text: str) -> None:
        """Show this player a line of text."""

    def show_menu(
        self, title: str, options: Sequence[str], chosen: Callable[[str], object], *,
        text: str = "", icons: Sequence[SpriteId] = (), notes: Sequence[str] = (),
    ) -> None:  # fmt: skip
        """Offer up to 128 options, in place of any open menu. `chosen` gets the one picked.

        In the options' order, `icons` stand beside them, and `notes` show for the one in focus.
        """

    def show_cursor(
        self, thing: ThingId, chosen: Callable[[float, float], object], *,
        tiles: Sequence[TileId] = (), reach: Annotated[float, about("Pixels.", 0, 4096)] = 160,
    ) -> None:  # fmt: skip
        """Have the player choose a tile for a thing, which is shown there, or else give up.

        `chosen` gets the centre of a tile that is within reach, not blocked, and one of `tiles`
        if any are given.
        """
