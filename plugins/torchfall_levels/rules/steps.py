"""How a condition or an action is declared. Its check, its form and its manual follow from that."""

import re
from typing import Annotated, ClassVar

from msgspec import Meta, Struct, field

from torchfall import api
from torchfall.api import about
from torchfall_levels.rule_format import LONGEST_NAME
from torchfall_levels.rules.moment import LONGEST_LINE, Moment


def names(sort: str) -> Meta:
    """Marks a text that names something, which is checked, offered in forms, and renamed."""
    return Meta(extra={"names": sort})


Who = Annotated[str, names("who")]
"""Entities, for `Moment.entities`. Empty, if that is its default, is for the step to explain."""
Where = Annotated[str, names("where")]
"""A place, for `Moment.points`."""
Text = Annotated[str, Meta(max_length=LONGEST_LINE)]
CounterName = Annotated[
    str, Meta(pattern=rf"^[\w' -]{{1,{LONGEST_NAME}}}\Z", examples=["score"]), about("Any name.")
]
WholeRun = Annotated[bool, about("It is the run's, which all rooms share, and not this room's.")]


class Step(Struct, frozen=True, kw_only=True):
    """A condition or an action. Its name is that of its class in snake case."""

    words: ClassVar[str] = ""
    """How a list shows it, with fields in braces. `{a|b}` is the words b while a is empty, and
    `{a?b:c}` is b or c as a is true or not.
    """

    def check(self, event: type[api.Event] | None) -> None:
        """Raise `Mistake` if it makes no sense for an event. None is a timer, or after a wait."""


class Condition(Step, frozen=True, kw_only=True):
    """Subclass it, and give `rule_steps` of it to the hook `torchfall_custom`."""

    opposite: Annotated[bool, about("It holds when it otherwise would not.")] = field(
        default=False, name="not"
    )

    def holds(self, moment: Moment) -> bool:
        raise NotImplementedError

    def is_met(self, moment: Moment) -> bool:
        return bool(self.holds(moment)) != self.opposite


class Action(Step, frozen=True, kw_only=True):
    """Subclass it, and give `rule_steps` of it to the hook `torchfall_custom`."""

    changes_event: ClassVar[bool] = False
    """Only such an action runs within a filter. The others follow in the same tick."""

    def run(self, moment: Moment) -> None:
        raise NotImplementedError


class StepKind(api.Custom, frozen=True, kw_only=True):
    declaration: Annotated[type[Step], api.code("A subclass of `Condition` or `Action`.")]


def snake_case(declared: type) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", declared.__name__).lower()


def rule_steps(*declarations: type[Step]) -> list[api.Custom]:
    """Definitions that make these conditions and actions known to rules, as `PLUGIN:name`."""
    return [StepKind(f"step_{snake_case(each)}", declaration=each) for each in declarations]


def declared(lookup: api.Lookup, family: type[Step]) -> dict[str, type[Step]]:
    """By the word that a file has for each. This plugin's own need no namespace."""
    return {
        each.id.replace(":step_", ":").removeprefix("levels:"): each.declaration
        for each in lookup.all(StepKind)
        if issubclass(each.declaration, family)
    }
