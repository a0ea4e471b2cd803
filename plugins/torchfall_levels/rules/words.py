"""A rule, a condition or an action in a line of words, for the editor's lists."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from msgspec import inspect, structs

from torchfall import api
from torchfall.api import joined, tr
from torchfall_levels.rule_format import TIMER, WORDS, Rule, word_of
from torchfall_levels.rules.books import FAMILIES, split
from torchfall_levels.rules.moment import EVENT, event_fields
from torchfall_levels.rules.scope import events_of, spoken
from torchfall_levels.rules.steps import Step, declared

_SLOT = re.compile(r"\{(\w+)(?:\|([^}]*)|\?([^:}]*):([^}]*))?\}")


def first_sentences(declaration: type) -> str:
    return " ".join((declaration.__doc__ or "").partition("\n\n")[0].split())


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def _template(word: str, kind: type[Step]) -> str:
    return _SLOT.sub(r"{\1}", kind.words or spoken(word))


def _known_words(kind: type[Step]) -> Iterator[str]:
    """What may fill its slots, apart from people's own values."""
    yield from WORDS
    yield from (each for slot in _SLOT.findall(kind.words) for each in slot[1:] if each)
    for field in structs.fields(kind):
        found = inspect.type_info(field.type)
        found = found.type if isinstance(found, inspect.Metadata) else found
        if isinstance(found, inspect.LiteralType):
            yield from (spoken(str(each)) for each in found.values)


def phrases(lookup: api.Lookup) -> Iterator[str]:
    """The texts that are given to `tr` here and in a `Scope`, and are not written out."""
    for word, kind in declared(lookup, Step).items():
        yield spoken(word).capitalize()
        for phrase in (_template(word, kind), *_known_words(kind)):
            yield from (phrase, _capital(phrase))
    for name, event in events_of(lookup).items():
        yield from (spoken(name), event_label(lookup, name))
        yield from (first_sentences(event), *map(spoken, event_fields(event))) if event else ()


def step_in_words(
    lookup: api.Lookup, field: str, written: Mapping[str, Any], *, opens: bool = False
) -> str:
    """Of a table in a rule's `if` or `do`, which may be unfinished or wrong.

    If it `opens` a line, it has a capital.
    """
    key, family = FAMILIES[field]
    word, fields = split(written, key)
    if not (kind := declared(lookup, family).get(word)):
        if opens:
            return _capital(word) or (tr("No action") if field == "do" else tr("No condition"))
        return word or (tr("no action") if field == "do" else tr("no condition"))
    values = {each.encode_name: each.default for each in structs.fields(kind)}
    values |= {word_of(name): value for name, value in fields.items()}
    is_opposite, known = values.get("not") is True, set(_known_words(kind))
    has_capital = opens and not is_opposite

    def filled(slot: re.Match[str]) -> str:
        name, empty, yes, no = slot.groups()
        value = None if values.get(name) is msgspec.NODEFAULT else values.get(name)
        is_first = has_capital and not slot.start()
        if yes is not None:
            value = yes if value else no
        if isinstance(value, int | float):
            return f"{value:.10g}"
        text = str(value or empty or "...")
        if name == "text":
            return text
        if text.startswith(EVENT):
            part = tr(spoken(text.removeprefix(EVENT)))
            return tr("The {field}", field=part) if is_first else tr("the {field}", field=part)
        shown = _capital(spoken(text)) if is_first else spoken(text)
        return tr(shown) if spoken(text) in known else shown

    template = _template(word, kind)
    slots = {slot[1]: filled(slot) for slot in _SLOT.finditer(kind.words)}
    line = tr(_capital(template) if has_capital else template, **slots)
    if is_opposite:
        return tr("Not {test}", test=line) if opens else tr("not {test}", test=line)
    return line


def _is_filter(lookup: api.Lookup, name: str) -> bool:
    return issubclass(lookup.events.get(name, api.Event), api.Filter)


def event_label(lookup: api.Lookup, name: str) -> str:
    """A filter is told apart from what it leads to, as `damage` is from `damaged`."""
    if _is_filter(lookup, name):
        return tr("Before {event}", event=tr(spoken(name)))
    return tr(_capital(spoken(name)))


def _occasion(lookup: api.Lookup, rule: Rule) -> str:
    when = word_of(rule.when)
    event, seconds = tr(spoken(when)), f"{rule.seconds:g}"
    if when == TIMER and rule.once:
        return tr("Once, every {seconds} s", seconds=seconds)
    if when == TIMER:
        return tr("Every {seconds} s", seconds=seconds)
    if _is_filter(lookup, when):
        return tr("Once, before {event}", event=event) if rule.once else event_label(lookup, when)
    return tr("Once, when {event}", event=event) if rule.once else tr("When {event}", event=event)


def _all_of(tests: list[str]) -> str:
    if len(tests) == 1:
        return tests[0]
    half = len(tests) // 2
    return tr("{one} and {other}", one=_all_of(tests[:half]), other=_all_of(tests[half:]))


def rule_in_words(lookup: api.Lookup, rule: Rule) -> str:
    occasion = _occasion(lookup, rule) + f" ({spoken(rule.on)})" * bool(rule.on)
    deeds = joined(", ", (step_in_words(lookup, "do", each) for each in rule.do))
    deeds = deeds or tr("do nothing yet")
    if not rule.conditions:
        return tr("{occasion}: {deeds}", occasion=occasion, deeds=deeds)
    tests = _all_of([step_in_words(lookup, "if", each) for each in rule.conditions])
    return tr("{occasion}, if {tests}: {deeds}", occasion=occasion, tests=tests, deeds=deeds)
