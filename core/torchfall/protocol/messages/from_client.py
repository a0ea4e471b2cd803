"""What a client sends."""

from typing import Annotated, Literal

from msgspec import Meta

from torchfall.protocol.catalog import Number, Text
from torchfall.protocol.controls import Controls
from torchfall.protocol.messages.base import (
    MAX_CHAT,
    MAX_NAME,
    MOST_CONDITIONS,
    MOST_UNLOCKS,
    REPEATED_INPUTS,
    Count,
    Message,
    Place,
    Seed,
    Token,
)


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
    spectates: bool = False


class Confirm(Message, frozen=True):
    """Goes both ways, and shows that the sender knows the passcode."""

    code: Token


class Choose(Message, frozen=True):
    """A class, and whether to start with it. During a run, being ready joins it."""

    hero: Number
    ready: bool


class ChooseMode(Message, frozen=True):
    mode: Number


class ChooseDifficulty(Message, frozen=True):
    difficulty: Text


class ChooseConditions(Message, frozen=True):
    conditions: Annotated[list[Number], Meta(max_length=MOST_CONDITIONS)]


class GiveUp(Message, frozen=True):
    """Ends the run for all, as if they had fallen."""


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
    dragged_from: tuple[Place, Place] | None = None
    is_release: bool = False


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


class Resume(Message, frozen=True):
    """Go on with the saved run that the lobby offers."""


class Unlocks(Message, frozen=True):
    """Those of the catalog that this player's profile has bought."""

    unlocks: Annotated[list[Number], Meta(max_length=MOST_UNLOCKS)]


class AskRecords(Message, frozen=True):
    pass


class AskBuild(Message, frozen=True):
    """Asks for the build page of a player of the party."""

    player: Count


class Inputs(Message, frozen=True):
    """Every input that the server has not yet applied, and the last whole snapshot received."""

    first: Count
    controls: Annotated[list[Controls], Meta(max_length=REPEATED_INPUTS)]
    snapshot: Count
