"""Every message, declared once with its bounds. On the wire each is a msgpack array, tag first.

Messages go on the reliable stream, but for `Inputs` and all `Snapshot`s that are not keyframes.
A visit opens like this, with the two `Confirm`s only where there is a passcode:

    Hello  ->  Challenge  ->  Join  ->  (Offer  ->  Confirm  ->  Confirm)  ->  Welcome

`Hello`, `Ask` and `Status` only ever gain fields at their end, so any two versions can tell each
other what they are.
"""

import typing
from typing import Annotated, Any, Literal

import msgpack
import msgspec
from msgspec import Meta, Struct

from torchfall.api.fields import Colour
from torchfall.api.layout import MAX_ROOM_SIZE
from torchfall.content.reports import ModReport
from torchfall.controls import SLOT_COUNT, Controls
from torchfall.net.catalog import MOST_OF_A_KIND, Amount, Catalog, Digest, Number, Text
from torchfall.text import shortened

PROTOCOL = 1
MAX_PLAYERS = 64
MAX_NAME, MAX_CHAT, MAX_PASSCODE, MAX_GAME_NAME = 16, 200, 64, 32
MAX_SEED = 2**53
REPEATED_INPUTS = 32

Count = Annotated[int, Meta(ge=0, lt=2**31)]
Place = Annotated[int, Meta(ge=-4096, le=4096)]
Seed = Annotated[int, Meta(ge=-MAX_SEED, le=MAX_SEED)]
Token = Annotated[bytes, Meta(max_length=64)]
_Party = Meta(max_length=4 * MAX_PLAYERS)


class Malformed(Exception):
    """The other end has sent something that no honest peer would."""


class Message(Struct, frozen=True, array_like=True, tag=True):
    pass


class _Part(Struct, frozen=True, array_like=True):
    pass


# From a client


class Hello(Message, frozen=True):
    protocol: int
    version: Text = ""


class Ask(Message, frozen=True):
    """In place of `Hello`: asks only for the `Status`."""


class Join(Message, frozen=True):
    name: Annotated[str, Meta(max_length=4 * MAX_NAME)]
    public_key: Token
    proof: Token
    offer: Token = b""
    """The client's half of the passcode exchange."""


class Confirm(Message, frozen=True):
    """Goes both ways, and shows that the sender knows the passcode."""

    code: Token


class WantAssets(Message, frozen=True):
    digests: Annotated[list[Digest], Meta(max_length=32)]


class Choose(Message, frozen=True):
    """A class, and whether to start with it. During a run, being ready joins it."""

    hero: Number
    ready: bool


class ChooseMode(Message, frozen=True):
    mode: Number


class ChooseDifficulty(Message, frozen=True):
    difficulty: Text


class ChooseSeed(Message, frozen=True):
    seed: Seed | None


class Active(Message, frozen=True):
    """Somebody is at the controls, and so is not idle."""


class Start(Message, frozen=True):
    pass


class Kick(Message, frozen=True):
    seat: Count


class Watch(Message, frozen=True):
    """From the dead: follow the next living player, or the one before."""

    step: Literal[-1, 1]


class Pause(Message, frozen=True):
    paused: bool


class Say(Message, frozen=True):
    text: Annotated[str, Meta(max_length=MAX_CHAT)]


class Act(Message, frozen=True):
    """A key of one of the catalog's actions, with the point aimed at, from the player."""

    action: Number
    aim_x: Place
    aim_y: Place


class Pick(Message, frozen=True):
    """Answers a `Menu`, or with no option, closes it."""

    serial: Count
    option: Count | None


class PointAt(Message, frozen=True):
    """Answers a `Cursor` with a column and a row, or with none, gives it up."""

    serial: Count
    cell: tuple[Place, Place] | None


class Travel(Message, frozen=True):
    """To a room of the minimap."""

    x: Place
    y: Place


class Inputs(Message, frozen=True):
    """Every input that the server has not yet applied, and the last whole snapshot received."""

    first: Count
    controls: Annotated[list[Controls], Meta(max_length=REPEATED_INPUTS)]
    snapshot: Count


# From the server


class Status(Message, frozen=True):
    protocol: int
    version: Text
    name: Text
    players: Count
    max_players: Count
    locked: bool
    floor: Count
    """0 in the lobby."""
    mode: Text
    mods: Annotated[list[Text], Meta(max_length=64)]
    uptime_seconds: Count
    tick_microseconds: Count
    ticks_per_second: Amount


class Challenge(Message, frozen=True):
    challenge: Token
    locked: bool


class Offer(Message, frozen=True):
    """The server's half of the passcode exchange."""

    offer: Token


class Welcome(Message, frozen=True):
    you: Count
    catalog: Catalog
    name: Text
    motd: Text


class Content(Message, frozen=True):
    """The catalog anew, after mods have changed."""

    catalog: Catalog


class ModStates(Message, frozen=True):
    """For the player who hosts."""

    reports: Annotated[list[ModReport], Meta(max_length=256)]


class Menu(Message, frozen=True):
    """With no options, none is open."""

    serial: Count = 0
    title: Text = ""
    text: Text = ""
    options: Annotated[list[tuple[Text, Number, Text]], Meta(max_length=128)] = []
    """Each with its icon and its note."""


class Answer(Message, frozen=True):
    """To a `Say` from `torchfall admin`, which gets no `Welcome` and takes no seat."""

    done: bool
    lines: list[Text]


class AssetPiece(Message, frozen=True):
    digest: Digest
    data: bytes


class Seat(_Part, frozen=True):
    id: Count
    name: Text
    hero: Number
    ready: bool
    admin: bool
    idle: bool
    playing: bool


class Lobby(Message, frozen=True):
    seats: Annotated[list[Seat], _Party]
    owner: Count
    mode: Number
    seed: Seed | None
    running: bool
    paused: bool
    max_players: Count
    countdown: Count
    """Seconds until an automatic start; 0 if none is coming."""
    difficulty: Text = ""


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


class Motion(_Part, frozen=True):
    """The columns that the movement kernel reads, by their names."""

    x: Amount
    y: Amount
    push_x: Amount
    push_y: Amount
    dash_x: Amount
    dash_y: Amount
    speed: Annotated[float, Meta(ge=0, le=1e9)]
    friction: Amount
    half_w: Annotated[float, Meta(ge=0.5, le=64)]
    half_h: Annotated[float, Meta(ge=0.5, le=64)]
    mask: Count
    dash_ticks: Count
    dash_wait: Count
    dash_cooldown: Count


class Own(_Part, frozen=True):
    """What only a player's own client is told, with every snapshot."""

    entity: Count
    applied: Count
    """How many of its inputs the server has used."""
    alive: bool
    watching: Count
    """The player whose room is being sent."""
    motion: Motion
    health: Count
    max_health: Count
    energy: Count
    waits: Annotated[list[Count], Meta(min_length=SLOT_COUNT + 1, max_length=SLOT_COUNT + 1)]
    """Ticks until each slot, and then the ability, is ready."""
    tick_microseconds: Count = 0
    actions_only: bool = False
    charge: Annotated[int, Meta(ge=0, le=100)] = 0

    @property
    def is_free(self) -> bool:
        """Whether its input moves it, so that it is predicted."""
        return self.alive and not self.actions_only


class Snapshot(Message, frozen=True):
    """One part of a room's state, as a change from `baseline`; with 0 there, a keyframe."""

    room: Count
    tick: Count
    baseline: Count
    part: Annotated[int, Meta(ge=0, lt=256)]
    parts: Annotated[int, Meta(ge=1, le=256)]
    own: Own
    data: bytes
    edition: Count = 0
    """Of the catalog. A datagram may overtake the `Content` that it needs."""


class Prompt(_Part, frozen=True):
    entity: Count
    thing: Number
    verb: Text
    price: Count | None
    """None if the sale is refused."""


class Goal(_Part, frozen=True):
    text: Text
    seconds: Count | None
    room: tuple[Place, Place] | None
    entity: Count


class Cursor(_Part, frozen=True):
    serial: Count
    thing: Number
    tiles: Annotated[list[Number], Meta(max_length=64)]
    reach: Amount


class Kit(Message, frozen=True):
    """The slow parts of a player's HUD. Like `Minimap` and `Party`, it is sent when it changes."""

    hero: Number
    slots: Annotated[list[Number], Meta(min_length=SLOT_COUNT, max_length=SLOT_COUNT)]
    money: int
    prompt: Prompt | None
    goal: Goal
    widgets: Annotated[list[tuple[Number, Text]], Meta(max_length=16)]
    cursor: Cursor | None = None
    actions: Annotated[list[Number], Meta(max_length=MOST_OF_A_KIND)] = []
    """Those that it has now, if it has the right to them."""


class MapRoom(_Part, frozen=True):
    x: Place
    y: Place
    doors: Annotated[int, Meta(ge=0, le=15)]
    icon: Number
    waypoint: bool = False


class Minimap(Message, frozen=True):
    floor: Count
    rooms: Annotated[list[MapRoom], Meta(max_length=MOST_OF_A_KIND)]


class Member(_Part, frozen=True):
    entity: Count
    name: Text
    hero: Number
    health: Count
    max_health: Count
    x: Place
    y: Place
    away: bool = False


class Party(Message, frozen=True):
    members: Annotated[list[Member], _Party]


class Notice(Message, frozen=True):
    style: Literal["banner", "line", "chat", "mod", "error"]
    text: Text
    detail: Text = ""
    """A banner's second line, or who is speaking."""


class Deeds(_Part, frozen=True):
    """What one player did in a run."""

    name: Text
    hero: Number
    slots: Annotated[list[Number], Meta(max_length=SLOT_COUNT)]
    kills: Count
    damage_dealt: Count
    damage_taken: Count
    money: Count
    deaths: Count


class Summary(Message, frozen=True):
    won: bool
    seed: Seed
    floors_cleared: Count
    seconds: Count
    kills: Count
    floors_called: Text = "Floors"
    difficulty: Text = ""
    players: Annotated[list[Deeds], _Party] = []


FromClient = (
    Hello | Ask | Join | Confirm | WantAssets | Choose | ChooseMode | ChooseSeed | Active | Start
    | Kick | Watch | Pause | Say | Act | Pick | PointAt | Inputs | ChooseDifficulty | Travel
)  # fmt: skip
FromServer = (
    Status | Challenge | Offer | Confirm | Welcome | Answer | AssetPiece | Lobby | RoomData
    | Snapshot | Kit | Minimap | Party | Notice | Summary | Content | ModStates | Menu
)  # fmt: skip


def encode(message: Message) -> bytes:
    return msgspec.msgpack.encode(message)


class Decoder:
    """Reads the messages of one direction. Anything else is `Malformed`."""

    def __init__(self, union: object) -> None:
        self._types = {kind.__name__: kind for kind in typing.get_args(union)}

    def __call__(self, data: bytes) -> Any:
        try:
            parts = msgpack.unpackb(data, max_ext_len=0)  # other lengths are bounded by len(data)
            return msgspec.convert(parts, self._types[parts[0]], builtin_types=(bytes,))
        except (ValueError, TypeError, LookupError, msgspec.ValidationError) as error:
            raise Malformed(f"an unreadable message ({shortened(error, 100)})") from None
