"""`RuleBook`: the rules of one file, checked against all that is loaded, and ready to run."""

import contextlib
import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Struct

from torchfall import api
from torchfall.api import Mistake, MistakeAt, for_players
from torchfall_levels.room_reading import id_of
from torchfall_levels.rooms import RoomFile
from torchfall_levels.rule_format import TIMER, Rule, Rules, word_of
from torchfall_levels.rules import actions, flow
from torchfall_levels.rules.flow import Wait
from torchfall_levels.rules.moment import as_template
from torchfall_levels.rules.scope import Scope, events_of, named_fields, scope_of
from torchfall_levels.rules.steps import Action, Condition, Step, declared, snake_case
from torchfall_levels.sets import LevelSet, SetFile

FAMILIES: dict[str, tuple[str, type[Step]]] = {
    "if": ("condition", Condition),
    "do": ("action", Action),
}
"""By a rule's field: the key that says which step a table is, and the steps' class."""
Keys = tuple[str | int, ...]


class RulesFile(Struct, frozen=True, kw_only=True):
    version: Literal[1] = 1
    thing: Annotated[
        str, api.refers_to("things", "Every one of these has the rules. With none, every room has.")
    ] = ""
    rules: Rules = ()


class Entry(Struct, frozen=True):
    keys: Keys
    rule: Rule

    @property
    def level(self) -> int | None:
        """Its level's place in the set, unless it is for all."""
        return int(self.keys[1]) if self.keys[0] == "levels" else None


@dataclass(frozen=True, eq=False)
class ReadyRule:
    """A rule with its event's class and its steps. `key` changes only if the rule does."""

    book: "RuleBook"
    entry: Entry
    key: str
    event: type[api.Event] | None
    conditions: tuple[Condition, ...]
    actions: tuple[Action, ...]


@contextlib.contextmanager
def _under(*keys: str | int) -> Iterator[None]:
    try:
        yield
    except Mistake as mistake:
        raise MistakeAt(str(mistake), *keys, *getattr(mistake, "keys", ())) from None


def split(values: Mapping[str, Any], key: str) -> tuple[str, dict[str, Any]]:
    """A step's word, and its fields."""
    word = next((value for name, value in values.items() if word_of(name) == key), "")
    return word_of(str(word)), {n: value for n, value in values.items() if word_of(n) != key}


class RuleBook(api.Custom, frozen=True, kw_only=True):
    """They are for a room file's rooms, a set's levels or a definition's entities, or else all."""

    file: str
    text: str
    entries: tuple[Entry, ...]
    room: Annotated[str, api.refers_to("room_generators", "")] = ""
    level_set: Annotated[str, api.refers_to("custom", "")] = ""
    thing: Annotated[str, api.refers_to("things", "")] = ""
    lines: Annotated[tuple[str, ...], for_players] = ()
    """What its actions show to players, for translators."""

    @property
    def namespace(self) -> str:
        return self.id.partition(":")[0]

    def check(self, find: api.Lookup) -> None:
        self.ready(find)

    def _scope(self, lookup: api.Lookup, level: int | None) -> Scope:
        rooms = [self.room] if self.room else []
        if isinstance(found := lookup("custom", self.level_set), LevelSet):
            rooms = [each.room for n, each in enumerate(found.levels) if level in (None, n)]
        return scope_of(lookup, self.namespace, rooms, [each.rule for each in self.entries])

    def _steps(self, lookup: api.Lookup, rule: Rule, field: str, scope: Scope) -> list[Any]:
        (key, family), event = FAMILIES[field], events_of(lookup)[word_of(rule.when)]
        known, steps, heard = declared(lookup, family), [], event
        for number, values in enumerate(rule.do if field == "do" else rule.conditions):
            word, fields = split(values, key)
            with _under(field, number):
                if not word:
                    raise Mistake(f'it needs `{key}`, as in {key} = "{next(iter(known))}"')
                if word not in known:
                    raise api.unknown(key, word, known)
                for needed in msgspec.structs.fields(known[word]):
                    if needed.required and needed.encode_name not in map(word_of, fields):
                        raise Mistake(f"{word} needs `{needed.encode_name}`")
                step = lookup.read(fields, known[word], self.namespace)
                step.check(heard)
                for each, sort in named_fields(known[word]):
                    value = getattr(step, each.name)
                    with _under(each.encode_name):
                        if value != each.default:
                            scope.check(sort, value, event)
            heard = None if isinstance(step, Wait) else heard
            steps.append(step)
        return steps

    def ready(self, lookup: api.Lookup) -> list[ReadyRule]:
        """Raises `MistakeAt`."""
        found, alike, events = [], Counter[str](), events_of(lookup)
        scopes = {level: self._scope(lookup, level) for level in {e.level for e in self.entries}}
        for entry in self.entries:
            rule, scope, when = entry.rule, scopes[entry.level], word_of(entry.rule.when)
            with _under(*entry.keys):
                if when not in events:
                    raise MistakeAt(str(api.unknown("event", when, events)), "when")
                with _under("on"):
                    scope.check_subject(rule.on, events[when])
                tests, deeds = (self._steps(lookup, rule, f, scope) for f in FAMILIES)
            digest = hashlib.sha256(msgspec.json.encode((self.id, entry.level, rule))).hexdigest()
            alike[digest] += 1
            key = f"{digest[:12]}/{alike[digest]}"
            event = None if when == TIMER else events[when]
            found.append(ReadyRule(self, entry, key, event, (*tests,), (*deeds,)))
        return found


def _entries(rules: tuple[Rule, ...], *keys: str | int) -> tuple[Entry, ...]:
    return tuple(Entry((*keys, "rules", number), rule) for number, rule in enumerate(rules))


_SHOWN = frozenset(
    (snake_case(action), each.encode_name)
    for action in (*actions.ACTIONS, *flow.ACTIONS)
    for each in msgspec.structs.fields(action)
    if for_players in getattr(each.type, "__metadata__", ())
)
"""The actions' fields that players read."""


def _lines(entries: tuple[Entry, ...]) -> Iterator[str]:
    for word, fields in (split(step, "action") for each in entries for step in each.rule.do):
        for name, value in fields.items():
            values = value if isinstance(value, list | tuple) else [value]
            if (word, word_of(name)) in _SHOWN:
                yield from (as_template(each) for each in values if isinstance(each, str))


def _book(path: str, text: str, entries: tuple[Entry, ...], **owner: Any) -> RuleBook:
    id = f"rules-{hashlib.sha256(path.lower().encode()).hexdigest()[:12]}"
    return RuleBook(id, file=path, text=text, entries=entries, lines=(*_lines(entries),), **owner)


def of_room(path: str, text: str, file: RoomFile) -> list[RuleBook]:
    """A room with regions alone has one too, so that scripts hear of them."""
    book = _book(path, text, _entries(file.rules), room=id_of(path))
    return [book] * bool(file.rules or file.regions)


def of_level_set(path: str, text: str) -> list[RuleBook]:
    file = api.parse_toml(path, text, SetFile)
    own = (
        each for n, level in enumerate(file.levels) for each in _entries(level.rules, "levels", n)
    )
    entries = (*_entries(file.rules), *own)
    return [_book(path, text, entries, level_set=id_of(path))] * bool(entries)


def read_rules(texts: Mapping[str, str]) -> Iterator[tuple[str, api.Content]]:
    for path, text in texts.items():
        file = api.parse_toml(path, text, RulesFile)
        yield path, _book(path, text, _entries(file.rules), thing=file.thing)


def fault_in(rule: ReadyRule, message: str, *keys: str | int) -> api.ScriptError:
    """For what goes wrong in play, with the file and the line."""
    line = api.toml_line(rule.book.text, (*rule.entry.keys, *keys)) or 1
    return api.ScriptError(rule.book.namespace, f"{rule.book.file}:{line}", message)
