"""What the rules of a file may name. Checking a rule and filling its form both go by this."""

import functools
import typing
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from msgspec import Meta, structs

from torchfall import api
from torchfall.api import Choice, Mistake, tr
from torchfall_levels.events import RegionEntered, RegionLeft
from torchfall_levels.mechanisms import Gate, Lever
from torchfall_levels.rooms import AuthoredRoom, RoomFile
from torchfall_levels.rule_format import TIMER, WORDS, Rule, check_name, key_of, word_of
from torchfall_levels.rules.moment import EVENT, event_fields
from torchfall_levels.rules.steps import Action, Step, declared

Event = type[api.Event] | None
REGION_EVENTS = RegionEntered, RegionLeft
NEVER_EMITTED = api.Triggered, api.ShotEnded
_PARTS: dict[str, type[api.Component]] = {"lever": Lever, "gate": Gate}


def spoken(word: str) -> str:
    return word.rpartition(":")[2].replace("_", " ")


def events_of(lookup: api.Lookup) -> dict[str, Event]:
    """All that `when` may be. The timer is None."""
    return {TIMER: None, **{n: e for n, e in lookup.events.items() if e not in NEVER_EMITTED}}


@functools.cache
def named_fields(declaration: type[Step]) -> list[tuple[structs.FieldInfo, str]]:
    """Those that are marked with `names`, each with its sort."""
    return [
        (each, note.extra["names"])
        for each in structs.fields(declaration)
        for note in typing.get_args(each.type)
        if isinstance(note, Meta) and note.extra and "names" in note.extra
    ]


def _entity_fields(event: Event) -> list[str]:
    return [name for name, sort in event_fields(event).items() if sort in ("entity", "player")]


@dataclass
class Scope:
    """With `is_open`, the rules may be in any room, and so any name may be meant."""

    lookup: api.Lookup
    is_open: bool
    things: dict[str, set[str]] = field(default_factory=dict)
    """By name, the ids of the things that have it."""
    regions: list[str] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)

    def add_room(self, file: RoomFile, namespace: str) -> None:
        def full(id: str) -> str:
            return id if ":" in id else f"{namespace}:{id}"

        for placed in (each for each in file.things if each.name):
            self.things.setdefault(key_of(placed.name), set()).add(full(placed.thing))
        self.regions += map(key_of, file.regions)
        standing = [each.thing for each in file.legend.values() if each.thing]
        standing += [each.thing for each in file.things] + [each.thing for each in file.spawners]
        self.ids += map(full, standing)

    def add_spawned(self, rules: Iterable[Rule]) -> None:
        """The names that actions give."""
        known = declared(self.lookup, Action)
        for step in ({word_of(k): v for k, v in s.items()} for rule in rules for s in rule.do):
            kind = known.get(word_of(str(step.get("action"))), Step)
            for each, sort in named_fields(kind):
                if sort == "new" and step.get(each.encode_name):
                    self.things.setdefault(key_of(str(step[each.encode_name])), set()).add("")

    def _may_have(self, ids: Iterable[str], sort: str) -> bool:
        found = (self.lookup("things", id) for id in ids)
        return sort not in _PARTS or any(not each or each.get(_PARTS[sort]) for each in found)

    def _things(self, sort: str = "") -> Iterator[Choice]:
        for name, ids in self.things.items():
            if self._may_have(ids, sort):
                yield Choice(name, help=tr("All that have this name."))
        for id in dict.fromkeys(self.ids) if sort not in _PARTS else ():
            name = getattr(self.lookup("things", id), "name", spoken(id))
            yield Choice(
                id, tr("Any {thing}", thing=name), tr("All of this kind in the room ({id}).", id=id)
            )

    def _regions(self, help: str) -> list[Choice]:
        return [Choice(name, help=help) for name in dict.fromkeys(self.regions)]

    def choices(self, sort: str, event: Event) -> list[Choice]:
        """For a field that is marked with `names`."""
        words = {word: Choice(word, tr(word.capitalize()), help) for word, help in WORDS.items()}
        fields = [
            Choice(EVENT + name, tr("The event's {field}", field=tr(spoken(name))))
            for name in _entity_fields(event)
        ]
        if sort in ("number", "value"):
            return [Choice(n, tr(spoken(n))) for n, s in event_fields(event).items() if s == sort]
        if sort == "gear":
            things = self.lookup.all(api.Thing)
            return [Choice(each.id) for each in things if isinstance(each, api.Gear | api.Relic)]
        if sort == "region":
            return self._regions(tr("A region."))
        if sort in _PARTS:
            every = tr("All gates") if sort == "gate" else tr("All levers")
            return [Choice("", every), *self._things(sort), words["it"], *fields]
        if sort == "who":
            inside = self._regions(tr("The players and enemies in this region."))
            del words["here"]
            return [*words.values(), *self._things(), *inside, *fields]
        if sort == "where":
            return [*self._regions(tr("A region.")), *words.values(), *self._things(), *fields]
        return []

    def subjects(self, event: Event) -> list[Choice]:
        """For a rule's `on`."""
        if event in REGION_EVENTS:
            return [Choice("", tr("Any region")), *self._regions(tr("A region."))]
        if event is None:
            every = self._regions(tr("It comes for each player in this region."))
            return [Choice("", tr("The room")), *self._things(), *every]
        crowds = [Choice("players", tr("Any player")), Choice("enemies", tr("Any enemy"))]
        inside = self._regions(tr("It must happen in this region."))
        about = [*self._things(), *inside, *crowds] if _entity_fields(event) else []
        return [Choice("", tr("Anything")), *about]

    def _check_among(self, what: str, value: str, choices: Sequence[str], *, ids: bool) -> None:
        if ids and ":" in value:
            if not self.lookup("things", value):
                raise api.unknown("thing", value, [e.id for e in self.lookup.all(api.Thing)])
        elif not value.strip():
            raise Mistake(f"choose a {what}")
        elif (name := key_of(value)) not in choices and not (self.is_open and "." not in name):
            raise api.unknown(what, value, filter(None, choices))

    def check(self, sort: str, value: str, event: Event) -> None:
        if sort == "new":
            check_name(value)
        elif sort == "gear":
            if not isinstance(self.lookup("things", value), api.Gear | api.Relic):
                raise Mistake(f"{value} is no weapon, item or relic")
        elif sort not in ("number", "value"):
            what = {"who": "name", "where": "place"}.get(sort, sort)
            self._check_among(what, value, self.choices(sort, event), ids=sort != "region")

    def check_subject(self, on: str, event: Event) -> None:
        if on and event and not _entity_fields(event):
            raise Mistake("this event is about no thing, and so its rule can be on none")
        if on:
            is_region = event in REGION_EVENTS
            what = "region" if is_region else "name"
            self._check_among(what, on, self.subjects(event), ids=not is_region)


def scope_of(lookup: api.Lookup, namespace: str, rooms: Sequence[str], rules: list[Rule]) -> Scope:
    """For rules that are played in these rooms, or with none, anywhere."""
    scope = Scope(lookup, is_open=not rooms)
    for id in dict.fromkeys(rooms):
        if isinstance(room := lookup("room_generators", id), AuthoredRoom):
            scope.add_room(room.file, namespace)
            scope.add_spawned(room.file.rules)
    scope.add_spawned(rules)
    return scope
