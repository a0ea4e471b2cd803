"""What a rule can ask."""

import operator
from typing import Annotated, Literal

from torchfall import api
from torchfall.api import MistakeAt, about, refers_to
from torchfall_levels.mechanisms import Gate, Lever
from torchfall_levels.rule_format import key_of
from torchfall_levels.rules.moment import Moment, event_fields, holds, region_of
from torchfall_levels.rules.steps import Condition, CounterName, Text, Who, WholeRun, names

_COMPARISONS = {
    "at_least": operator.ge,
    "at_most": operator.le,
    "exactly": operator.eq,
    "more_than": operator.gt,
    "less_than": operator.lt,
}
_Compare = Annotated[
    Literal["at_least", "at_most", "exactly", "more_than", "less_than"],
    about("How it is compared with the number."),
]
_Number = Annotated[float, about("What it is compared with.", -1e9, 1e9)]
_Anyone = Annotated[Who, about("Of several, one is enough.")]


def having(moment: Moment, who: str, component: type[api.Component]) -> list[api.Entity]:
    """With no name, all of the room's that have it."""
    entities = moment.entities(who) if who else moment.room.entities()
    return [each for each in entities if each.get(component)]


def check_field(name: str, event: type[api.Event] | None, *sorts: str) -> None:
    known = [each for each, sort in event_fields(event).items() if sort in sorts]
    if key_of(name) not in known:
        has = f"it has {', '.join(known) or 'none'}"
        raise MistakeAt(f"the event has no {sorts[0]} called {name!r}; {has}", "field")


class LeversDown(Condition, frozen=True):
    """All of these levers are down."""

    words = "{levers|all levers} down"
    levers: Annotated[str, names("lever"), about("Those with a name, or else all.")] = ""

    def holds(self, moment: Moment) -> bool:
        levers = [each.get(Lever) for each in having(moment, self.levers, Lever)]
        return bool(levers) and all(each and each.down for each in levers)


class GatesOpen(Condition, frozen=True):
    """All of these gates are open."""

    words = "{gates|all gates} open"
    gates: Annotated[str, names("gate"), about("Those with a name, or else all.")] = ""

    def holds(self, moment: Moment) -> bool:
        gates = [each.get(Gate) for each in having(moment, self.gates, Gate)]
        return bool(gates) and all(each and each.open for each in gates)


class HowMany(Condition, frozen=True):
    """So many are alive, in the room or in a region. With exactly 0 enemies, all are beaten."""

    words = "{compare} {number} {who} in {region|the room}"
    who: Annotated[Who, about("What is counted.")] = "enemies"
    compare: _Compare = "exactly"
    number: _Number = 0
    region: Annotated[str, names("region"), about("Only those in it count.")] = ""

    def holds(self, moment: Moment) -> bool:
        found = [each for each in moment.entities(self.who) if each.alive]
        if self.region:
            region = region_of(moment.room, self.region)
            found = [each for each in found if region and holds(region, each)]
        return bool(_COMPARISONS[self.compare](len(found), self.number))


class PartyIn(Condition, frozen=True):
    """Every living player of the run stands in a region."""

    words = "the party is in {region}"
    region: Annotated[str, names("region"), about("Where they must be.")]

    def holds(self, moment: Moment) -> bool:
        inside = moment.players(self.region)
        return bool(inside) and len(inside) == sum(each.alive for each in moment.game.players)


class Counter(Condition, frozen=True):
    """A counter has come so far. It begins as 0."""

    words = "{counter} is {compare} {number}"
    counter: CounterName
    compare: _Compare = "at_least"
    number: _Number = 1
    whole_run: WholeRun = False

    def holds(self, moment: Moment) -> bool:
        value = moment.counter(self.counter, whole_run=self.whole_run)
        return bool(_COMPARISONS[self.compare](value, self.number))


class Flag(Condition, frozen=True):
    """A flag is set."""

    words = "{flag} is set"
    flag: CounterName
    whole_run: WholeRun = False

    def holds(self, moment: Moment) -> bool:
        return bool(moment.counter(self.flag, whole_run=self.whole_run))


class Carries(Condition, frozen=True):
    """A player has a weapon, an item or a relic."""

    words = "{who} carries {thing}"
    thing: Annotated[str, names("gear"), refers_to("things", "What is carried.")]
    who: _Anyone = "player"

    def holds(self, moment: Moment) -> bool:
        return any(each.count(self.thing) for each in moment.players(self.who))


class Coins(Condition, frozen=True):
    """A player has so many coins."""

    words = "{who} has {compare} {number} coins"
    who: _Anyone = "player"
    compare: _Compare = "at_least"
    number: _Number = 10

    def holds(self, moment: Moment) -> bool:
        compare = _COMPARISONS[self.compare]
        return any(compare(each.coins, self.number) for each in moment.players(self.who))


class Health(Condition, frozen=True):
    """Someone has so much of their full health."""

    words = "{who} has {compare} {percent}% health"
    who: _Anyone = "it"
    compare: _Compare = "at_most"
    percent: Annotated[float, about("Of full health.", 0, 100)] = 50

    def holds(self, moment: Moment) -> bool:
        compare, found = _COMPARISONS[self.compare], moment.entities(self.who)
        return any(compare(100 * e.health, self.percent * e.max_health) for e in found)


class HasStatus(Condition, frozen=True):
    """Someone is under a status effect."""

    words = "{who} is under {status}"
    status: Annotated[str, refers_to("status_effects", "Which one.")]
    who: _Anyone = "it"

    def holds(self, moment: Moment) -> bool:
        return any(each.has(self.status) for each in moment.entities(self.who))


class IsAmong(Condition, frozen=True):
    """Someone is one of some others, as when the killer is among the players."""

    words = "{who} is among {others}"
    who: _Anyone = "it"
    others: Annotated[Who, about("Whom it must be among.")] = "players"

    def holds(self, moment: Moment) -> bool:
        return any(moment.is_among(each, self.others) for each in moment.entities(self.who))


class EventNumber(Condition, frozen=True):
    """One of the event's numbers, such as the damage or the wave, is so large."""

    words = "the {field} is {compare} {number}"
    field: Annotated[str, names("number"), about("Which of them.")]
    compare: _Compare = "at_least"
    number: _Number = 1

    def check(self, event: type[api.Event] | None) -> None:
        check_field(self.field, event, "number")

    def holds(self, moment: Moment) -> bool:
        value = getattr(moment.event, key_of(self.field))
        return value is not None and bool(_COMPARISONS[self.compare](value, self.number))


class EventSays(Condition, frozen=True):
    """One of the event's other values, such as the damage type, is a certain one."""

    words = "the {field} is {text}"
    field: Annotated[str, names("value"), about("Which of them.")]
    text: Annotated[Text, about("A word, a whole id, `true` or `false`.")] = "true"

    def check(self, event: type[api.Event] | None) -> None:
        check_field(self.field, event, "value")

    def holds(self, moment: Moment) -> bool:
        return key_of(str(getattr(moment.event, key_of(self.field)))) == key_of(self.text)


class Chance(Condition, frozen=True):
    """It holds only some of the time."""

    words = "a chance of {percent}%"
    percent: Annotated[float, about("How often.", 0, 100)] = 50

    def holds(self, moment: Moment) -> bool:
        return moment.game.random("rules").random() * 100 < self.percent


CONDITIONS = tuple(each for each in Condition.__subclasses__() if each.__module__ == __name__)
