"""The actions that steer: counters and flags, waiting, filters, and the level's end."""

import typing
from typing import Annotated, Literal

from msgspec import Meta

from torchfall import api
from torchfall.api import Mistake, about, for_players
from torchfall_levels.progress import clear_level, progress
from torchfall_levels.rule_format import key_of
from torchfall_levels.rules.conditions import check_field
from torchfall_levels.rules.moment import Moment
from torchfall_levels.rules.steps import Action, CounterName, Text, WholeRun, names

LARGEST_FIELD = 1e6
_Number = Annotated[float, Meta(ge=-1e9, le=1e9)]


class Wait(Action, frozen=True):
    """Go on with the next action later. The time stands still while nobody is in the room."""

    words = "wait {seconds} s"
    seconds: Annotated[float, about("How long.", 0.05, 36_000)] = 1


class AddToCounter(Action, frozen=True):
    """Count something."""

    words = "add {amount} to {counter}"
    counter: CounterName
    amount: Annotated[_Number, about("It may be negative.")] = 1
    whole_run: WholeRun = False

    def run(self, moment: Moment) -> None:
        value = moment.counter(self.counter, whole_run=self.whole_run) + self.amount
        moment.set_counter(self.counter, value, whole_run=self.whole_run)


class SetCounter(Action, frozen=True):
    """Give a counter a value."""

    words = "set {counter} to {value}"
    counter: CounterName
    value: Annotated[_Number, about("What it becomes.")] = 0
    whole_run: WholeRun = False

    def run(self, moment: Moment) -> None:
        moment.set_counter(self.counter, self.value, whole_run=self.whole_run)


class SetFlag(Action, frozen=True):
    """Note that something has happened, or forget it."""

    words = "{set?set:clear} {flag}"
    flag: CounterName
    set: Annotated[bool, about("It is set, and not cleared.")] = True
    whole_run: WholeRun = False

    def run(self, moment: Moment) -> None:
        moment.set_counter(self.flag, int(self.set), whole_run=self.whole_run)


class SetGoal(Action, frozen=True):
    """Tell the party what to do, under the map."""

    words = 'set the goal "{text}"'
    text: Annotated[Text, about("A few words."), for_players]

    def run(self, moment: Moment) -> None:
        if progress(moment.game).levels:
            moment.game.storage("levels")["goal"] = moment.filled(self.text)
        else:
            moment.game.objective = api.Objective(moment.filled(self.text))


class Win(Action, frozen=True):
    """Win the level, or outside of a level set, the run."""

    def run(self, moment: Moment) -> None:
        if progress(moment.game).levels:
            clear_level(moment.game)
        else:
            moment.game.winner = next((e.team for e in moment.players("player")), api.PLAYERS)


class Lose(Action, frozen=True):
    """Lose the level, and with it the run."""

    def run(self, moment: Moment) -> None:
        if progress(moment.game).levels:
            moment.game.storage("levels")["forfeited"] = True
        else:
            moment.game.winner = api.ENEMIES


def _check_filter(event: type[api.Event] | None) -> None:
    if not (event and issubclass(event, api.Filter)):
        raise Mistake("it needs an event that has yet to happen, such as damage, and no wait first")


class Cancel(Action, frozen=True):
    """Stop what is about to happen, such as damage or a sale."""

    words = "cancel it"
    changes_event = True

    def check(self, event: type[api.Event] | None) -> None:
        _check_filter(event)

    def run(self, moment: Moment) -> None:
        typing.cast(api.Filter, moment.event).cancelled = True


class ChangeNumber(Action, frozen=True):
    """Change a number of what is about to happen, such as the damage or the price."""

    words = "{how} the {field}: {number}"
    changes_event = True
    field: Annotated[str, names("number"), about("Which of the event's numbers.")]
    how: Annotated[Literal["multiply", "add", "set"], about("What is done to it.")] = "multiply"
    number: Annotated[_Number, about("The factor, the amount or the new value.")] = 2

    def check(self, event: type[api.Event] | None) -> None:
        _check_filter(event)
        check_field(self.field, event, "number")

    def run(self, moment: Moment) -> None:
        name = key_of(self.field)
        hints = typing.get_type_hints(type(moment.event), localns=vars(api), include_extras=True)
        kind, *notes = typing.get_args(hints[name]) or [hints[name]]
        bounds = next((n for n in notes if isinstance(n, Meta) and n.ge is not None), None)
        low, high = (bounds.ge or 0, bounds.le) if bounds else (-LARGEST_FIELD, None)
        old = getattr(moment.event, name) or 0
        new = {"multiply": old * self.number, "add": old + self.number, "set": self.number}
        value = min(max(new[self.how], low), LARGEST_FIELD if high is None else high)
        setattr(moment.event, name, round(value) if kind is int else float(value))


ACTIONS = tuple(each for each in Action.__subclasses__() if each.__module__ == __name__)
