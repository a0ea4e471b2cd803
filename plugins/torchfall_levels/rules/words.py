"""A rule, a condition or an action in a line of words, for the editor's lists."""

import re
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec import structs

from torchfall import api
from torchfall_levels.rule_format import TIMER, Rule, word_of
from torchfall_levels.rules.books import FAMILIES, split
from torchfall_levels.rules.scope import spoken
from torchfall_levels.rules.steps import declared

_SLOT = re.compile(r"\{(\w+)(?:\|([^}]*)|\?([^:}]*):([^}]*))?\}")


def first_sentences(declaration: type) -> str:
    return " ".join((declaration.__doc__ or "").partition("\n\n")[0].split())


def step_in_words(lookup: api.Lookup, field: str, written: Mapping[str, Any]) -> str:
    """Of a table in a rule's `if` or `do`, which may be unfinished or wrong."""
    key, family = FAMILIES[field]
    word, fields = split(written, key)
    if not (kind := declared(lookup, family).get(word)):
        return word or f"no {key}"
    values = {each.encode_name: each.default for each in structs.fields(kind)}
    values |= {word_of(name): value for name, value in fields.items()}

    def filled(slot: re.Match[str]) -> str:
        name, empty, yes, no = slot.groups()
        value = None if values.get(name) is msgspec.NODEFAULT else values.get(name)
        if yes is not None:
            return str(yes if value else no)
        if isinstance(value, int | float):
            return f"{value:.10g}"
        text = str(value or empty or "...")
        return text if name == "text" else spoken(text).replace("event.", "the ")

    return "not " * (values.get("not") is True) + _SLOT.sub(filled, kind.words or spoken(word))


def event_in_words(lookup: api.Lookup, name: str) -> str:
    """A filter is told apart from what it leads to, as `damage` is from `damaged`."""
    is_filter = issubclass(lookup.events.get(name, api.Event), api.Filter)
    return "before " * is_filter + spoken(name)


def rule_in_words(lookup: api.Lookup, rule: Rule) -> str:
    when, on = word_of(rule.when), f" ({spoken(rule.on)})" * bool(rule.on)
    start = f"when {event_in_words(lookup, when)}".replace("when before", "before")
    start = f"every {rule.seconds:g} s" if when == TIMER else start
    tests = " and ".join(step_in_words(lookup, "if", each) for each in rule.conditions)
    deeds = ", ".join(step_in_words(lookup, "do", each) for each in rule.do) or "do nothing yet"
    return f"{'once, ' * rule.once}{start}{on}{f', if {tests}' * bool(tests)}: {deeds}"
