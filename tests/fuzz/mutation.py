"""Changes a case so that it mostly still parses, since a flipped byte seldom gets past a decoder.

`scramble` is the fuzzer's own change to bytes, which knows what the reader has compared them with.
"""

import contextlib
import copy
import json
import math
import re
import tomllib
from collections import defaultdict
from xml.etree import ElementTree

import msgpack
import tomlkit

from fuzz.cases import Case

INTEGERS = (
    0, 1, -1, 2, -2, 15, 16, 127, 128, 255, 256, 1000, 4096, -4096, 8191, 32_767, 65_536,
    10**6, 10**9, -(10**9), 2**31 - 2, 2**31 - 1, -(2**31), 2**32, 2**53, 2**63 - 1, -(2**63),
)  # fmt: skip
FLOATS = 0.0, 0.5, -0.5, 1e-9, 5e-324, 1e6, 1e9, -1e9, 1e15, 1e308, math.inf, -math.inf, math.nan
TEXTS = "", " ", ":", "\0", "\n", "..", "é\u202e", "²", "😀", "{0}%s", "x" * 400, "9" * 5000
STRAYS = None, True, False, 0, 1.5, "", b"", [], {}, [[]], [0]
MOST_PARTS, MOST_CHANGES = 200, 3
PILED_SHARE, BYTES_SHARE, SERIES_SHARE, STRAY_SHARE = 0.6, 0.08, 0.15, 0.05
LONGEST_RECORD = 24
_ANY_BYTES = "surrogateescape"


def packed(tree):
    return msgpack.packb(tree, unicode_errors=_ANY_BYTES)


def unpacked(data):
    return msgpack.unpackb(data, strict_map_key=False, unicode_errors=_ANY_BYTES)


def _from_element(element):
    return [element.tag, element.attrib, element.text or "", list(map(_from_element, element))]


def _to_element(tree):
    tag, attributes, text, children = tree
    element = ElementTree.Element(tag, {name: str(value) for name, value in attributes.items()})
    element.text = text
    element.extend([_to_element(child) for child in children])
    return element


FORMS = {
    "msgpack": (unpacked, packed),
    "json": (json.loads, lambda tree: json.dumps(tree).encode()),
    "toml": (lambda data: tomllib.loads(data.decode()), lambda tree: tomlkit.dumps(tree).encode()),
    "xml": (
        lambda data: _from_element(ElementTree.fromstring(data)),
        lambda tree: ElementTree.tostring(_to_element(tree)),
    ),
    "text": (bytes.decode, str.encode),
}
"""How each is read into lists, dicts and plain values, and written again."""


def _places(node):
    if isinstance(node, dict):
        return list(node)
    return range(len(node)) if isinstance(node, list) else ()


def _gather(holder, place, meaning, by_meaning, chance):
    """The places in a tree. A list's like items mean the same, so a long one gets no more turns."""
    by_meaning[meaning].append((holder, place))
    places = _places(node := holder[place])
    kinds = set(map(type, node)) if isinstance(node, list) else None
    if kinds and len(kinds) == 1 and not kinds & {list, dict} and len(node) > LONGEST_RECORD:
        places, kinds = [chance.choice(places)], {list}
    for each in places:
        step = None if kinds in ({list}, {dict}) else each
        _gather(node, each, (*meaning, step), by_meaning, chance)


class Mutator:
    def __init__(self, target, scramble):
        self._target, self._scramble = target, scramble
        self._words, self._fields = dict.fromkeys(target.words), {}
        for seed in target.seeds:
            if form := FORMS.get(target.form_of(seed)):
                for part in seed.parts:
                    self._learn(form[0](part))
        self._words, self._fields = list(self._words) or [""], list(self._fields.items())

    def _learn(self, node):
        if isinstance(node, str):
            self._words[node] = None
        if isinstance(node, dict):
            self._fields |= node
        for place in _places(node):
            self._learn(node[place])

    def __call__(self, case, chance):
        parts = list(case.parts)
        if self._target.most_piled and chance.random() < PILED_SHARE:
            return self._piled(case, chance)
        for _ in range(chance.randint(1, MOST_CHANGES)):
            at = chance.randrange(len(parts))
            if self._target.is_a_series and chance.random() < SERIES_SHARE:
                others = chance.choice([case, *self._target.seeds]).parts
                parts[at : at + chance.randrange(2)] = chance.choices(others, k=chance.randrange(3))
                parts = parts[:MOST_PARTS] or [b""]
            else:
                parts[at] = self._part(parts[at], FORMS.get(self._target.form_of(case)), chance)
        return Case(case.setting, parts)

    def _piled(self, case, chance):
        parts, form = list(case.parts), FORMS.get(self._target.form_of(case))
        places = chance.choices(range(len(parts)), k=MOST_CHANGES)
        for at in chance.choices(places, k=chance.randint(1, self._target.most_piled)):
            with contextlib.suppress(Exception):
                self._target.screen(case, part := self._part(parts[at], form, chance))
                parts[at] = part
        return Case(case.setting, parts)

    def _part(self, part, form, chance):
        if form and chance.random() > BYTES_SHARE:
            with contextlib.suppress(Exception):  # it does not parse, or cannot be written
                return form[1](self._with_change(form[0](part), chance))
        return self._scramble(part)

    def _with_change(self, tree, chance):
        root, by_meaning = [tree], defaultdict(list)
        _gather(root, 0, (), by_meaning, chance)
        holder, place = chance.choice(chance.choice(list(by_meaning.values())))
        holder[place] = self._changed(holder[place], chance)
        return root[0]

    def _changed(self, node, chance):
        if chance.random() < STRAY_SHARE:
            return copy.deepcopy(chance.choice(STRAYS))
        match node:
            case bool():
                return not node
            case int() | float():
                edges = chance.choice((INTEGERS, FLOATS if isinstance(node, float) else INTEGERS))
                near = node + chance.randint(-3, 3), -node, node * 2, chance.randrange(300)
                return chance.choice(chance.choice((edges, near)))
            case str():
                return self._text(node, chance)
            case bytes():
                return self._scramble(node)
            case msgpack.ExtType():
                key = chance.randint(-3, 30).to_bytes(8, "little", signed=True) + node.data[8:]
                data = chance.choice((node.data, key, self._scramble(node.data)))
                return msgpack.ExtType(chance.choice((node.code, chance.randrange(8))), data)
            case list() if node:
                return self._series(node, chance)
            case dict() if node and chance.random() < 0.4:
                del node[chance.choice(list(node))]
                return node
            case dict() if self._fields:
                return node | dict([chance.choice(self._fields)])
        return chance.choice(chance.choice((INTEGERS, FLOATS, self._words, STRAYS)))

    @staticmethod
    def _series(items, chance):
        at = chance.randrange(len(items))
        before, one, after = items[:at], items[at : at + 1], items[at + 1 :]
        repeated = before + one * chance.choice((2, 2, 2, 9, 130)) + after
        return chance.choice((before, before + after, before + after + one, repeated))

    def _text(self, text, chance):
        numbers, lines = list(re.finditer(r"-?\d+(\.\d+)?", text)), text.split("\n")
        if numbers and chance.random() < 0.6:
            start, end = chance.choice(numbers).span()
            number = chance.choice(chance.choice((INTEGERS, FLOATS, range(20))))
            return f"{text[:start]}{number}{text[end:]}"
        if len(lines) > 1 and chance.random() < 0.3:
            return "\n".join(self._series(lines, chance))
        if len(lines) > 1:  # a grid stays one if a cell gives way to another
            at, cell = chance.randrange(len(text)), chance.choice(chance.choice(self._words) + text)
            return text[:at] + cell + text[at + 1 :]
        word = chance.choice(chance.choice((TEXTS, self._words, self._words)))
        scrambled = self._scramble(text.encode(errors=_ANY_BYTES)).decode(errors="ignore")
        return chance.choice((word, word, f"{text.partition(' ')[0]} {word}", scrambled))
