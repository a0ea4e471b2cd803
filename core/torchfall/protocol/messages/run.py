"""What a server sends of a run."""

from typing import Annotated, Literal

from msgspec import Meta, field

from torchfall.api.fields import Colour
from torchfall.api.layout import MAX_ROOM_SIZE
from torchfall.protocol.catalog import MOST_OF_A_KIND, Amount, Number, Text
from torchfall.protocol.controls import SLOT_COUNT
from torchfall.protocol.messages.base import (
    MAX_PLAYERS,
    MAX_SEATS,
    Count,
    Message,
    Part,
    PartySized,
    Place,
    Seed,
)
from torchfall.protocol.messages.builds import MOST_LISTED, MOST_MOTES, MOST_SOURCES
from torchfall.protocol.records import Report

USUAL_PERIOD = 2
FULL_RESERVE = 10_000
_Figure = Annotated[float, Meta(ge=0, le=1e6)]


class RoomData(Message, frozen=True):
    """Tile numbers and blocked layers, each as compressed 16-bit rows from the south."""

    serial: Count
    x: Place
    y: Place
    width: Annotated[int, Meta(ge=1, le=MAX_ROOM_SIZE + 1)]
    height: Annotated[int, Meta(ge=1, le=MAX_ROOM_SIZE + 1)]
    tiles: bytes
    solid: bytes
    locked: bool
    ambient: Colour
    music: Number
    zoom: Annotated[float, Meta(ge=1, le=2)] = 1
    music_layer: Number = -1
    """Added to the music while the room is locked."""
    fog: bool = False


class Motion(Part, frozen=True):
    """The columns that the movement kernel reads, by their names."""

    x: Amount
    y: Amount
    push_x: Amount
    push_y: Amount
    burst_x: Amount
    burst_y: Amount
    speed: Annotated[float, Meta(ge=0, le=1e9)]
    friction: Annotated[float, Meta(ge=0, le=1e9)]
    half_w: Annotated[float, Meta(ge=0.5, le=64)]
    half_h: Annotated[float, Meta(ge=0.5, le=64)]
    mask: Count
    burst_ticks: Count
    burst_wait: Count
    burst_length: Annotated[int, Meta(ge=0, le=10_000)]
    burst_rest: Annotated[int, Meta(ge=0, le=1_000_000)]
    burst_factor: Annotated[float, Meta(ge=0, le=100)]


class OwnState(Part, frozen=True):
    """What only a player's own client is told. A snapshot has it as `own_state.py` says."""

    motion: Motion
    waits: Annotated[list[Count], Meta(min_length=SLOT_COUNT + 1, max_length=SLOT_COUNT + 1)]
    """Ticks until each slot, and then the ability, is ready."""
    entity: Count
    applied: Count
    """How many of its inputs the server has used."""
    alive: bool
    watching: Count
    """The player whose room is being sent."""
    health: Count
    max_health: Count
    team: Annotated[int, Meta(ge=0, le=30)]
    foes: Count
    """A bit for each team that is hostile to its own, from team 1 on."""
    too_dear: Count
    """A bit for each slot whose gear it cannot pay for."""
    tick_microseconds: Count = 0
    actions_only: bool = False
    charge: Annotated[int, Meta(ge=0, le=100)] = 0
    period: Annotated[int, Meta(ge=1, le=8)] = USUAL_PERIOD
    """The ticks from one snapshot to the next."""
    sees_with: Annotated[int, Meta(ge=-1, lt=MAX_SEATS)] = -1
    """The place of the seat at the same screen whose frames are for both. Its own are empty."""
    uses: Count = 0
    drawn: Count = 0
    buffered: Count = 0
    attack_speed: Annotated[float, Meta(ge=1e-3, le=1e6)] = 1
    reserve: Count = 0
    """These five are what `client/own_attacks.py` goes on from. `reserve` pays for attacks."""

    @property
    def is_free(self) -> bool:
        """Whether its input moves it, so that it is predicted."""
        return self.alive and not self.actions_only

    def can_pay_for(self, slot: int) -> bool:
        return not self.too_dear >> slot & 1


class Snapshot(Message, frozen=True):
    """One part of a room's state, as a change from `baseline`; with 0 there, a keyframe."""

    room: Count
    tick: Count
    baseline: Count
    part: Annotated[int, Meta(ge=0, lt=256)]
    parts: Annotated[int, Meta(ge=1, le=256)]
    own_changed: Annotated[int, Meta(ge=0, lt=2**62)]
    own: Annotated[list[bool | int | float | None], Meta(max_length=62)]
    data: bytes
    edition: Count = 0
    """Of the catalog. A datagram may overtake the `Content` that it needs."""


class Prompt(Part, frozen=True):
    entity: Count
    thing: Number
    verb: Text
    price: Count | None
    """None if the sale is refused."""
    level: Count = 1


class Goal(Part, frozen=True):
    text: Text
    seconds: Count | None
    room: tuple[Place, Place] | None
    entity: Count
    is_own: bool = False
    """Whether it is this player's alone."""


class Camera(Part, frozen=True):
    """Where a script has put a player's camera. It follows `entity` if that is not 0."""

    serial: Count
    point: tuple[Amount, Amount] | None
    entity: Count
    zoom: Annotated[float, Meta(ge=0.5, le=4)]
    free: bool


class Cursor(Part, frozen=True):
    serial: Count
    thing: Number
    tiles: Annotated[list[Number], Meta(max_length=64)]
    reach: Amount
    columns: Annotated[int, Meta(ge=1, le=9)] = 1
    rows: Annotated[int, Meta(ge=1, le=9)] = 1


class ShotPlan(Part, frozen=True):
    """A volley, and the columns of each of its shots."""

    kind: Number
    count: Annotated[int, Meta(ge=0, le=32)]
    spread: _Figure
    speed: _Figure
    radius: _Figure
    ticks: Count
    tint: Count
    mask: Count
    pierce: Count


class WeaponPlan(Part, frozen=True):
    cooldown: _Figure
    charge: Count
    """In ticks."""
    charge_sound: Number
    cost: _Figure
    reach: Count
    shots: ShotPlan | None


class Plans(Part, frozen=True):
    """What a player's weapons and ability will do, so that its client can show that at once."""

    weapons: Annotated[list[WeaponPlan | None], Meta(min_length=2, max_length=2)]
    ability: tuple[Number, Number, Count] | None
    """Its sprite, sound and shake."""
    paid_from: Text
    """The id of the bar that shows the reserve."""
    refill: _Figure
    ability_shots: ShotPlan | None = None


class Kit(Message, frozen=True):
    """A player's gear, prompt and goal. Like `Minimap`, it is sent when it changes."""

    hero: Number
    slots: Annotated[list[Number], Meta(min_length=SLOT_COUNT, max_length=SLOT_COUNT)]
    values: Annotated[dict[Text, Amount], Meta(max_length=32)]
    """The fields of its mechanics that are marked for their owner, such as `coins`."""
    prompt: Prompt | None
    goal: Goal
    cursor: Cursor | None = None
    actions: Annotated[list[Number], Meta(max_length=MOST_OF_A_KIND)] = []
    """Those that it has now, if it has the right to them."""
    levels: Annotated[list[Count], Meta(min_length=SLOT_COUNT, max_length=SLOT_COUNT)] = field(
        default_factory=lambda: [1] * SLOT_COUNT
    )
    camera: Camera | None = None
    music: Number = -1
    """In place of the room's."""
    plans: Plans | None = None


class MapRoom(Part, frozen=True):
    x: Place
    y: Place
    doors: Annotated[int, Meta(ge=0, le=15)]
    icon: Number
    waypoint: bool = False


class MapMark(Part, frozen=True):
    x: Place
    y: Place
    icon: Number


class Minimap(Message, frozen=True):
    floor: Count
    rooms: Annotated[list[MapRoom], Meta(max_length=MOST_OF_A_KIND)]
    marks: Annotated[list[MapMark], Meta(max_length=MOST_OF_A_KIND)] = []
    """The player's own, and all on those rooms and on the ones behind their doors."""


class Member(Part, frozen=True):
    entity: Count
    name: Text
    hero: Number
    health: Count
    max_health: Count
    x: Place
    y: Place
    away: bool = False
    motes: Annotated[list[Number], Meta(max_length=MOST_MOTES)] = []
    """Its newest relics, which circle it."""


class Party(Message, frozen=True):
    """A patch to the list of members: how many, and by their places those that have changed."""

    count: Annotated[int, Meta(ge=0, le=4 * MAX_PLAYERS)]
    members: Annotated[list[tuple[Count, Member]], PartySized]
    news: Annotated[list[tuple[Count, Count, Place, Place]], PartySized] = []
    """For one who has changed in no other way: its place in the list, health, x and y."""


class Notice(Message, frozen=True):
    style: Literal["banner", "line", "chat", "mod", "error"]
    text: Text
    detail: Text = ""
    """A banner's second line, or who is speaking."""


class PlayerResult(Part, frozen=True):
    """What one player did in a run."""

    name: Text
    hero: Number
    slots: Annotated[list[Number], Meta(max_length=SLOT_COUNT)]
    kills: Count
    damage_dealt: Count
    damage_taken: Count
    coins: Count
    deaths: Count
    embers: Count
    relics: Annotated[list[tuple[Number, Count]], Meta(max_length=MOST_LISTED)] = []
    sources: Annotated[list[tuple[Text, Number, Count]], Meta(max_length=MOST_SOURCES)] = []
    """Of its damage: each one's name, icon and amount."""
    killed_by: Text = ""


class Earnings(Message, frozen=True):
    """All the embers of this player in a run so far, so that hearing it twice gains nothing."""

    run: Text
    embers: Count
    progress: Annotated[list[tuple[Number, Count]], Meta(max_length=MOST_OF_A_KIND)] = []
    """The same for each achievement that it has advanced."""


class Records(Message, frozen=True):
    report: Report
    trouble: Text = ""


RESULT_ROWS, RESULT_COLUMNS = 9, 5
_Result = Annotated[list[Text], Meta(max_length=RESULT_COLUMNS)]


class Summary(Message, frozen=True):
    won: bool
    seed: Seed
    floors_cleared: Count
    seconds: Count
    kills: Count
    floors_called: Text = "Floors"
    difficulty: Text = ""
    players: Annotated[list[PlayerResult], PartySized] = []
    unfinished: bool = False
    """Whether it was left, and neither won nor lost."""
    saved: bool = False
    winner: Text = ""
    """The team that has won, in a mode that names one."""
    results: Annotated[list[_Result], Meta(max_length=RESULT_ROWS)] = []
    """The mode's own table, headings first."""
