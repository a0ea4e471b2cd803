"""The warnings of `mod check` about tags, damage types and room types.

Any word is allowed, so a misspelt one raises no error. A word counts as meant if something else has
it too, or if the mod writes it in two places.
"""

import difflib
from collections.abc import Collection, Iterator
from typing import NamedTuple

from torchfall import api
from torchfall.content.pack import Pack
from torchfall.content.registry import Registry
from torchfall.content.validation import id_among
from torchfall.lua.mods import Mods
from torchfall.lua.script import Script
from torchfall.text import shortened
from torchfall.tools.mod_text import ModText
from torchfall.tools.trace import Trace
from torchfall.tools.words import DAMAGE_TYPE, ROOM_TYPE, TAG, Word, words_in

ALIKE, LONGEST_SHOWN = 0.8, 40
_WORD = r"""["']([\w -]{1,40})["'](?!\s*\.\.)"""
IN_LUA = {
    TAG: rf"""\bcontent\(\s*["']\w+["']\s*,\s*{_WORD}""",
    DAMAGE_TYPE: rf"\bdamage_type\s*[=~]?=\s*{_WORD}",
    ROOM_TYPE: rf"(?:\bplan\.type|\.leads_to)\s*[=~]=\s*{_WORD}",
}
"""How a handler asks for a word, which shows without running it."""
COMPARED_ID = rf"(?:\.cause|\.(?:definition|held)\.id)\s*[=~]=\s*{_WORD}"


class Use(NamedTuple):
    """`id` is empty for a word in a handler."""

    word: Word
    id: str
    where: str


def _shared(word: str, other: str) -> int:
    """How many letters the two begin with alike."""
    pairs = list(zip(word, other, strict=False))
    return next((n for n, (a, b) in enumerate(pairs) if a != b), len(pairs))


def _is_slip(word: str, other: str) -> bool:
    """With another first letter it is another word: `light` is no slip for `fight`."""
    word, other = word.lower(), other.lower()
    start = _shared(word, other)
    end = _shared(word[start:][::-1], other[start:][::-1])
    written, meant = word[start : len(word) - end], other[start : len(other) - end]
    if len(written) == 2 and written == meant[::-1]:
        return True
    is_one_letter = max(len(written), len(meant)) <= 1
    return start > 0 and (is_one_letter or _likeness(word, other) >= ALIKE)


def _likeness(word: str, other: str) -> float:
    return difflib.SequenceMatcher(None, word.lower(), other.lower()).ratio()


def _hint(word: Word, known: Collection[Word]) -> str:
    family, name = word
    near = sorted(o for kind, o in known if kind == family and o != name and _is_slip(name, o))
    return f"; did you mean {max(near, key=lambda o: _likeness(name, o))!r}?" if near else ""


def _uses(pack: Pack) -> Iterator[Use]:
    for definition, line in pack.definitions:
        yield from (Use(word, definition.id, line) for word in words_in(definition))
    for change, line in pack.changes:
        id = id_among(change.kind, change.id, pack.namespace)
        yield from (Use(word, id, line) for word in words_in(change.fields))


def _planned(trace: Trace, id: str) -> list[str]:
    """The types of the rooms for which a floor plan leaves the generator to the game."""
    rooms = (room for floor in trace.rooms.get(id, ()) for room in floor)
    return sorted({room.type for room in rooms if room.type and not room.generator})


class WordLints:
    """Those of one mod."""

    def __init__(self, mods: Mods, script: Script, text: ModText, trace: Trace) -> None:
        self._registry, self._text, self._trace = mods.registry, text, trace
        others = [*mods.registry.packs, *(each.pack for each in mods.scripts if each is not script)]
        self._known = {use.word for pack in others for use in _uses(pack)}
        self._known |= {(each.family, each.word) for pack in others for each in pack.keywords}
        self._known |= {
            (TAG, tag)
            for stat in mods.registry.all(api.Stat)
            if ":" not in stat.id
            for tag in stat.tags
        }
        self._uses = list(_uses(script.pack))
        self._uses += [
            Use((ROOM_TYPE, type), each.id, line)
            for each, line in script.pack.definitions
            if isinstance(each, api.FloorPlan)
            for type in _planned(trace, each.id)
        ]

    def _in_handlers(self) -> Iterator[Use]:
        for family, pattern in IN_LUA.items():
            for word, where in self._text.find(pattern, ".lua"):
                yield Use((family, word), "", where)
        for word in sorted(self._trace.damage_types):
            yield from (Use((DAMAGE_TYPE, word), "", at) for at in self._text.places_of(word)[:1])

    def _is_repeated(self, word: Word) -> bool:
        """In quotes twice, or in two definitions, as through a variable."""
        lines = {use.where for use in self._uses if use.word == word}
        return len(lines) > 1 or len(self._text.places_of(word[1])) > 1

    def _said(self, use: Use, text: str) -> str:
        where = next(iter(self._text.places_of(use.word[1])), use.where)
        return f"{use.id}: {text} ({where})" if use.id else f"{text} ({where})"

    def _room_trouble(self, use: Use) -> str:
        """A room type with only one half does nothing, whether or not it is near another."""
        registry, type = self._registry, use.word[1]
        asked = {each for id in self._trace.rooms for each in _planned(self._trace, id)}
        generators = registry.all(api.RoomGenerator)
        made = {each for generator in generators for each in generator.types}
        if type in _planned(self._trace, use.id) and type not in made:
            return "no generator makes the room type {}, so that room is bare"
        generator = next((each for each in generators if each.id == use.id), None)
        if generator and generator.weight and not generator.side_room:
            is_named = len(self._text.places_of(use.id.partition(":")[2])) > 1
            is_named |= bool(self._text.places_of(use.id))
            has_a_use = any(t in asked or (ROOM_TYPE, t) in self._known for t in generator.types)
            if not (is_named or has_a_use):
                return "no floor plan asks for the room type {}"
        return ""

    def warnings(self) -> Iterator[str]:
        for name, where in self._text.find(COMPARED_ID, ".lua"):
            advice = f'try game.id("{name}") ({where})'
            yield f"an id has its namespace, so it is never {name!r}; {advice}"
        new = {use.word: use for use in [*self._in_handlers(), *self._uses]}
        new = {word: use for word, use in new.items() if word not in self._known}
        meant = self._known | set(filter(self._is_repeated, new))
        for word, use in ((word, use) for word, use in new.items() if word not in meant):
            hint, shown = _hint(word, meant), repr(shortened(word[1], LONGEST_SHOWN))
            if trouble := word[0] == ROOM_TYPE and self._room_trouble(use):
                yield self._said(use, trouble.format(shown) + hint)
            elif hint:
                yield self._said(
                    use, f"nothing else uses the {word[0].replace('_', ' ')} {shown}{hint}"
                )


def lacking_rooms(registry: Registry, plan: api.FloorPlan, trace: Trace) -> Iterator[str]:
    """The room types that a mode needs on every floor, and that a plan of its has left out."""
    with_plans = {each.mode for each in registry.all(api.FloorPlan)}
    for keyword in (each for pack in registry.packs for each in pack.keywords if each.needed_by):
        serves = plan.mode == (keyword.needed_by if keyword.needed_by in with_plans else "")
        floors = trace.rooms.get(plan.id, ()) if serves and plan.weight else ()
        if any(keyword.word not in {room.type for room in floor} for floor in floors):
            yield f"it has no {keyword.word!r} room, which {keyword.needed_by} needs on every floor"
