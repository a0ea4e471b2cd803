"""A rule as a file has it, and the names that rules go by. `rules/` checks and runs them."""

import re
import unicodedata
from typing import Annotated, Any

from msgspec import Meta, Struct, field

from torchfall import api
from torchfall.api import Mistake, about, tr

TIMER = "timer"
STATE = "levels:rules"
"""The key, in the `data` of a room or an entity, of all that rules keep there."""
MOST_RULES, MOST_STEPS, MOST_REGIONS, LONGEST_NAME = 200, 32, 64, 40
WORDS = {
    "it": tr("The thing that the rule is on, or else the one that the event is about."),
    "player": tr("The player that the event names. If it names none, every player in the room."),
    "players": tr("Every living player in the room."),
    "enemies": tr("Every enemy in the room."),
    "here": tr("The region that the rule is on, or else where `it` is."),
}
"""What rules can always name, and so no thing or region can be called."""
_Steps = Annotated[tuple[dict[str, Any], ...], Meta(max_length=MOST_STEPS)]


class Rule(Struct, frozen=True, kw_only=True):
    """When the event comes, and if every condition holds, the actions are done from the top."""

    when: Annotated[str, about("The event that sets it off.")]
    seconds: Annotated[float, about("How often the timer comes.", 0.1, 36_000)] = 5
    on: Annotated[str, about("The thing that the event must be about, or the region.")] = ""
    conditions: Annotated[_Steps, api.one_of("condition"), about("All must hold.")] = field(
        default=(), name="if"
    )
    do: Annotated[_Steps, api.one_of("action"), about("They are done from the top.")] = ()
    once: Annotated[bool, about("After it has been done, it never is again in this room.")] = False


Rules = Annotated[
    tuple[Rule, ...], Meta(max_length=MOST_RULES, description="When, if, do: what happens here.")
]


class Named(api.Component, kw_only=True):
    """What rules call an entity. Several may share a name."""

    name: Annotated[str, about("Any words, in any letter case.")] = ""


def key_of(name: str) -> str:
    """A name as it is compared."""
    return unicodedata.normalize("NFC", name).strip().lower()


def word_of(written: str) -> str:
    """An event, a condition or an action as it is compared."""
    return re.sub("[ -]", "_", key_of(written))


def check_name(name: str) -> None:
    if key_of(name) in WORDS:
        raise Mistake(
            tr("{name} has its own meaning in rules: choose another name", name=repr(name))
        )
    if not re.fullmatch(rf"[\w' -]{{1,{LONGEST_NAME}}}", key_of(name)):
        raise Mistake(
            tr("a name has up to {most} letters, digits, spaces and hyphens", most=LONGEST_NAME)
        )
