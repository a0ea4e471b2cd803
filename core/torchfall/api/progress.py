"""What brings a party back: conditions that make a run harder, and achievements."""

from collections.abc import Callable
from typing import Annotated

from msgspec import field

from torchfall.api.bonuses import Bonuses
from torchfall.api.definitions import Content, Handlers
from torchfall.api.fields import LARGEST, about, code, refers_to
from torchfall.api.game import Game

_Icon = Annotated[str, refers_to("sprites", "Shown beside it.")]
_Mode = Annotated[str, refers_to("modes", "The only mode that has it. Empty is all.")]
_On = Annotated[Handlers, code("Functions of (game, event), for all events of a type.")]
_EachSecond = Annotated[Callable[[Game], object] | None, code("Called once a second.")]


class RunCondition(Content, frozen=True, kw_only=True):
    """A way in which a party may make a run harder, in the lobby. It has records of its own."""

    kind = "conditions"
    icon: _Icon = ""
    embers: Annotated[int, about("Percent more embers.", 0, 1000)] = 15
    unlock: Annotated[str, refers_to("unlocks", "It is offered only to one who has this.")] = ""
    stats: Bonuses = field(default_factory=dict)
    on: _On = field(default_factory=dict)
    each_second: _EachSecond = None
    mode: _Mode = ""


class Achievement(Content, frozen=True, kw_only=True):
    """Earned by a profile once `Player.advance` has brought it to its goal."""

    kind = "achievements"
    icon: _Icon = ""
    goal: Annotated[int, about("How far it must be advanced.", 1, LARGEST)] = 1
    in_one_run: Annotated[bool, about("Or else all of a profile's runs add up.")] = False
    needs: Annotated[
        tuple[str, ...], refers_to("achievements", "With any, it is earned by earning all these.")
    ] = ()
    embers: Annotated[int, about("Given for it.", 0, 100_000)] = 0
    unlock: Annotated[str, refers_to("unlocks", "Given for it.")] = ""
    secret: Annotated[bool, about("Its description is hidden until it is earned.")] = False
    on: _On = field(default_factory=dict)
    each_second: _EachSecond = None
    mode: _Mode = ""
