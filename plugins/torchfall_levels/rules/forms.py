"""What the editor's forms ask about the rules in a file, wherever in it they are."""

import functools
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from torchfall import api
from torchfall.api import Choice, tr
from torchfall_levels.mechanisms import Lever
from torchfall_levels.rule_format import TIMER, Rule, key_of, word_of
from torchfall_levels.rules.books import FAMILIES, split
from torchfall_levels.rules.scope import Event, Scope, events_of, named_fields
from torchfall_levels.rules.steps import Step, declared
from torchfall_levels.rules.words import (
    event_label,
    first_sentences,
    phrases,
    rule_in_words,
    step_in_words,
)

Keys = Sequence[str | int]
COMMON_EVENTS = (
    "region_entered",
    "region_left",
    "lever_pulled",
    "interacted",
    "room_entered",
    "level_started",
    TIMER,
    "died",
    "enemy_died",
    "damaged",
    "taken",
    "counter_changed",
    "answered",
)
TIMER_HELP = tr("Every so many seconds, while a player is in the room.")


class _Place(NamedTuple):
    """A rule, and the keys that lead on from it."""

    rule: Rule
    rest: Keys

    def step(self) -> Mapping[str, Any]:
        steps = self.rule.do if self.rest[0] == "do" else self.rule.conditions
        return next(iter(steps[int(self.rest[1]) :]), {})


def _spelt(values: Any, keys: Keys) -> list[str | int]:
    """Keys as a file has them, in whatever letter case."""
    found = []
    for key in keys:
        if isinstance(values, dict):
            key = next((each for each in values if word_of(each) == key), key)
            values = values.get(key)
        else:
            values = next(iter((values or [])[int(key) :]), None)
        found.append(key)
    return found


class WithRules(api.Document):
    """A TOML document that has lists called `rules`."""

    def scope(self, keys: Keys) -> Scope:
        """What the rules in the list at these keys may name."""
        raise NotImplementedError

    @classmethod
    def form_texts(cls, find: api.Lookup) -> Iterator[str | type[Struct]]:
        yield from declared(find, Step).values()
        yield from phrases(find)

    def first_event(self) -> str:
        """What a new rule that is on nothing begins with."""
        return "room_entered"

    @functools.cached_property
    def parsed(self) -> Any:
        assert self.table
        return api.parse_toml(self.path, self.files[self.path], self.table)

    def _rules(self, keys: Keys) -> tuple[Rule, ...]:
        holder = self.parsed.levels[keys[1]] if keys[0] == "levels" else self.parsed
        return tuple(holder.rules)

    def _place(self, keys: Keys) -> _Place | None:
        """None outside of a rule, and in a file that is wrong in other ways."""
        at = list(keys).index("rules") + 1 if "rules" in keys else len(keys)
        try:
            return _Place(self._rules(keys)[int(keys[at])], keys[at + 1 :])
        except (api.Mistake, IndexError):
            return None

    def _event(self, rule: Rule) -> Event:
        return events_of(self.find).get(word_of(rule.when))

    def _kind(self, field: str | int, step: Mapping[str, Any]) -> type[Step]:
        key, family = FAMILIES[str(field)]
        return declared(self.find, family).get(split(step, key)[0], Step)

    def _events(self) -> list[str]:
        events = events_of(self.find)
        return [
            Choice(
                name,
                event_label(self.find, name),
                tr(first_sentences(event)) if event else TIMER_HELP,
            )
            for name in dict.fromkeys((*COMMON_EVENTS, *sorted(events)))
            for event in [events[name]]
        ]

    def choices(self, keys: Keys) -> list[str]:
        if keys[-1] == "when" and "rules" in keys:
            return self._events()
        if not (place := self._place(keys)):
            return []
        scope, event = self.scope(keys), self._event(place.rule)
        if tuple(place.rest) == ("on",):
            return [*scope.subjects(event)]
        if len(place.rest) != 3:
            return []
        for field, sort in named_fields(self._kind(place.rest[0], place.step())):
            if field.encode_name == place.rest[2]:
                found = scope.choices(sort, event)
                anywhere = [Choice("", tr("Anywhere"))] * (sort == "region" and not field.required)
                return [*anywhere, *found]
        return []

    def declarations(self, keys: Keys) -> Mapping[str, type[Struct]]:
        return declared(self.find, FAMILIES[str(keys[-1])][1])

    def summary(self, keys: Keys) -> str:
        if not (place := self._place(keys)) or len(place.rest) not in (0, 2):
            return ""
        if place.rest:
            return step_in_words(self.find, str(place.rest[0]), place.step(), opens=True)
        return rule_in_words(self.find, place.rule)

    def hides(self, keys: Keys) -> bool:
        place = self._place(keys) if keys[-1] == "seconds" else None
        return bool(place and len(place.rest) == 1 and word_of(place.rule.when) != TIMER)

    def event_for(self, ids: set[str]) -> str:
        """The likeliest one for a rule on such things."""
        for thing in filter(None, (self.find("things", id) for id in sorted(ids))):
            if thing.get(api.Interactive):
                return "lever_pulled" if thing.get(Lever) else "interacted"
            if thing.get(api.Pickup) or not isinstance(thing, api.Actor):
                return "taken"
            if thing.health:
                return "died"
        return TIMER

    def added(self, keys: Keys, on: str = "") -> str | None:
        if keys[-1] != "rules":
            return None
        scope, text = self.scope(keys), self.files[self.path]
        when = self.event_for(scope.things.get(key_of(on), set())) if on else self.first_event()
        rule = {"when": "region_entered" if key_of(on) in scope.regions else when}
        rule |= {"on": on} if on else {}
        at = *_spelt(tomllib.loads(text), keys), len(self._rules(keys))
        # A rule that has a table in it is written under a header, and not on one long line.
        text = api.edit_toml(text, at, rule | {"if": [], "do": [{"action": ""}]})
        return api.edit_toml(text, (*at, "do", 0), None)

    def rules_on(self, name: str) -> list[int]:
        return [n for n, rule in enumerate(self.parsed.rules) if key_of(rule.on) == key_of(name)]

    def renamed(self, text: str, old: str, new: str) -> str:
        values, uses = tomllib.loads(text), list[Keys]()
        for number, rule in enumerate(self.parsed.rules):
            uses += [("rules", number, "on")] * (key_of(rule.on) == key_of(old))
            for field, steps in (("if", rule.conditions), ("do", rule.do)):
                for place, step in enumerate(steps):
                    given = {word_of(name): key_of(str(value)) for name, value in step.items()}
                    uses += [
                        ("rules", number, field, place, each.encode_name)
                        for each, sort in named_fields(self._kind(field, step))
                        if sort not in ("number", "value", "gear")
                        if given.get(each.encode_name) == key_of(old)
                    ]
        for keys in uses:
            text = api.edit_toml(text, _spelt(values, keys), new)
        return text
