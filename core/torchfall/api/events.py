"""Events. They are queued, so no handler ever runs inside another script's call.

A handler on the game hears every event of its type. A handler on an entity hears those that name
the entity in any field. A plugin declares its own event by subclassing `Event` or `Filter`.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Struct

from torchfall.api.fields import LARGEST, about, read_only, refers_to

if TYPE_CHECKING:
    from torchfall.api.entity import Entity, Holding, Player
    from torchfall.api.game import Room
    from torchfall.api.shots import Shot


class Event(Struct):
    """Something that has happened."""


class Filter(Event, kw_only=True):
    """Something about to happen, which handlers may change or cancel. They change nothing else."""

    cancelled: Annotated[bool, about("Set it to stop this from happening.")] = False


class Damage(Filter):
    """A hit is about to land. Weakness and resistance come later. The rest is as in `Damaged`."""

    target: Entity
    source: Entity | None
    amount: Annotated[float, about("Health to take.", 0, LARGEST)]
    damage_type: str
    cause: str = ""
    status: str = ""


class Loot(Filter):
    """A reward is about to be dropped."""

    room: Room
    thing: Annotated[str, refers_to("things", "The id of what is dropped.")]
    count: Annotated[int, about("How many.", 0, 1000)]
    source: Entity | None
    owner: Player | None


class Price(Filter):
    """A player has walked up to something for sale. Cancelling refuses the sale."""

    player: Player
    ware: Entity
    amount: Annotated[int, about("What this player is asked to pay.", 0, LARGEST)]


class Attack(Filter):
    """A weapon is about to be used, or a script has called `shoot`, and then `weapon` is empty.

    With no `projectile` it is a swing. A hero's stats and traits come later.
    """

    attacker: Entity
    weapon: Annotated[str, read_only]
    projectile: Annotated[str, refers_to("projectiles", "What is shot.")]
    damage: Annotated[float, about("Of each hit.", 0, LARGEST)]
    angle: Annotated[float, about("Which way.")]
    count: Annotated[int, about("Shots.", 0, 360)]
    spread: Annotated[float, about("Degrees that they fan out over.", 0, 3600)]


class Heal(Filter):
    """An entity is about to be healed."""

    target: Entity
    amount: Annotated[float, about("Health to give.", 0, LARGEST)]


class Status(Filter):
    """An entity is about to be given a status effect."""

    target: Entity
    source: Entity | None
    status: Annotated[str, refers_to("status_effects", "Its id.")]
    seconds: Annotated[float, about("How long it is to last.", 0, LARGEST)]


class Death(Filter):
    """A hit has taken the last of an entity's health. If cancelled, it lives on with `health`."""

    entity: Entity
    killer: Entity | None
    health: Annotated[float, about("What it is left with.", 0.001, LARGEST)] = 1


class Take(Filter):
    """A player is about to pick up or buy something. `coins` and `health` are what that gives."""

    player: Player
    entity: Entity
    coins: Annotated[int, about("For every player.", 0, LARGEST)]
    health: Annotated[float, about("For this one.", 0, LARGEST)]


class Spawn(Filter):
    """An enemy, prop or piece of gear has been made, and nobody has seen it yet.

    Cancelling removes it, and another `thing` takes its place.
    """

    entity: Entity
    thing: Annotated[str, refers_to("things", "Its definition's id.")]


class Chat(Filter):
    """A player of the run is about to say something in chat."""

    player: Player
    text: str
    team: Annotated[str, about("If set, only that team's players hear it.")] = ""


class Join(Filter):
    """Somebody is about to enter the run with a new character. If cancelled, they get `reason`."""

    name: Annotated[str, read_only]
    hero_class: Annotated[str, refers_to("classes", "What they will play as.")]
    team: str
    reason: str = ""


class Tick(Event):
    """Sixty times a second. Prefer orders and timers, which cost nothing while they wait."""

    number: int


class RunStarted(Event):
    """The party stands in the starting room of the first floor."""


class Resumed(Event):
    """A saved run goes on, or this mod was loaded during a run: set timers and handlers anew."""


class Reloaded(Event):
    """A mod has been loaded, changed or stopped, so definitions may be different now."""


class RunEnded(Event):
    """The party has won or lost."""

    won: bool


class FloorOpened(Event):
    """A floor has begun, the first one too."""

    number: int


class PlayerJoined(Event):
    """A new character has entered the run, at its start or later."""

    player: Player


class PlayerLeft(Event):
    """A player has left or lost its connection. Its character waits outside of `game.players`."""

    player: Player


class PlayerReturned(Event):
    """A player who left is back: where it was, or at the start of a floor that is new to it."""

    player: Player


class RoomBuilt(Event):
    """A room has been generated, just before its first visit."""

    room: Room


class RoomEntered(Event):
    """A player has come into a room."""

    player: Player
    room: Room


class Spawned(Event):
    """Any entity has come into the game."""

    entity: Entity


class Damaged(Event):
    """A hit has landed.

    `cause` is the id of the weapon, item or projectile that it comes from, of the class for an
    ability, and otherwise of the enemy or prop. For a burn or the like it is what has given the
    status effect, and `status` is that effect's id. `power` is how likely it is to set off a
    trigger: up to 1 for a weapon's hit, less for what that has triggered, and 0 for all else.
    `overkill` is the part of `amount` that was more than the target had, and `killed` is
    set for the one hit that has taken the last of it.
    """

    target: Entity
    source: Entity | None
    amount: float
    damage_type: str
    cause: str = ""
    status: str = ""
    critical: bool = False
    power: float = 0
    overkill: float = 0
    killed: bool = False


class Died(Event):
    """Any entity has died. All but players are removed by now, and can still be read."""

    entity: Entity
    killer: Entity | None
    cause: str = ""


class EnemyDied(Event):
    """An enemy has died. It is removed, and can still be read. `cause` is as in `Damaged`."""

    enemy: Entity
    killer: Entity | None
    cause: str = ""


class PlayerDied(Event):
    """A player has died, and may yet be revived."""

    player: Player
    killer: Entity | None
    cause: str = ""


class Interacted(Event):
    """A player has answered the prompt of an entity with an `Interactive` component."""

    player: Player
    entity: Entity


class Taken(Event):
    """A player has picked up or bought a weapon, an item or a pickup."""

    player: Player
    entity: Entity
    paid: int


class Used(Event):
    """A player has used the weapon or item with this id."""

    player: Player
    gear: str


class GearGained(Event):
    """A player has come by a weapon, an item or a relic with this id, in whatever way."""

    player: Player
    gear: str


class GearLost(Event):
    """A player has lost one, in whatever way. That thing's own handler hears it too."""

    player: Player
    gear: str


class SynergyFormed(Event):
    """A player has come to hold all that the synergy with this id needs."""

    player: Player
    synergy: str


class Reacted(Event):
    """Two status effects have met. `partner` is another player, if one has brought the first.
    `strength` is the factor on the reaction's damage, from a partner and the source's stats.
    """

    target: Entity
    source: Entity | None
    partner: Player | None
    reaction: str
    strength: float


class AbilityUsed(Event):
    """A player has used its class's ability."""

    player: Player


class TriggerMoment(Event):
    """`player:trigger` has been called."""

    player: Player
    when: str
    target: Entity | None


class Triggered(Event):
    """Given to a trigger's `run`. `target` is the foe that was hit, was killed or has struck.

    For the other moments it is the nearest foe, if there is one. `amount` is a hit's.
    """

    player: Player
    target: Entity | None
    amount: float
    holding: Holding


class Dashed(Event):
    """A player has begun a dash."""

    player: Player


class Sensed(Event):
    """An entity's `Sensor` has a new target."""

    entity: Entity
    target: Entity


class PathEnded(Event):
    """An entity's `PathFollower` has come to the last point."""

    entity: Entity


class ShotEnded(Event):
    """Given to a projectile's `on_end` function, wherever and however the shot ends."""

    room: Room
    x: float
    y: float
    source: Entity | None


class Fired(Event):
    """An entity has fired these shots."""

    shooter: Entity
    shots: list[Shot]


class WidgetUsed(Event):
    """A player has used a control. `window` is a window's name or a HUD widget's id."""

    player: Player
    window: str
    widget: Annotated[str, about("The control's id.")]
    value: Any
