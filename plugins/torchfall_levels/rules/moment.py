"""`Moment`: one setting off of a rule, and what its conditions and actions can reach from there."""

import functools
import re
import typing
from dataclasses import dataclass, field
from typing import Any

from torchfall import api
from torchfall.api import TILE, Entity, Game, Layer, Player, Room, tr
from torchfall_levels.events import CounterChanged
from torchfall_levels.rule_format import STATE, WORDS, Named, key_of

Point = tuple[float, float]
LARGEST_COUNT, MOST_COUNTERS, LONGEST_LINE = 1e9, 1000, 400
EVENT = "event."
_SORTS = {Entity: "entity", Player: "player", Room: "room", int: "number", float: "number"}


@functools.cache
def event_fields(event: type[api.Event] | None) -> dict[str, str]:
    """Each field's sort: `entity`, `player`, `room`, `number` or `value`.

    Of those that name an entity, the first is the one that the event is about.
    """
    hints = typing.get_type_hints(event, localns=vars(api)) if event else {}
    found = []
    for name in event.__struct_fields__ if event else ():
        kinds = typing.get_args(hints[name]) if type(None) in typing.get_args(hints[name]) else ()
        kind = kinds[0] if kinds else hints[name]
        if sort := _SORTS.get(kind) or ("value" if kind in (str, bool) else ""):
            found.append((bool(kinds), sort == "player", name, sort))
    return {name: sort for *_, name, sort in sorted(found, key=lambda each: each[:2])}


_SLOT = re.compile(r"\{([\w' -]+)\}")


def _placeholder(name: str) -> str:
    return re.sub(r"\W", lambda sign: "_" * (1 + " -'".index(sign[0])), name)


def as_template(line: str) -> str:
    """As a catalog has it, where `{high score}` is `{high_score}`."""
    template = _SLOT.sub(lambda slot: f"{{{_placeholder(slot[1])}}}", line)
    return line if template == line else template


def entities_in(event: api.Event) -> dict[str, Entity]:
    """By field, beginning with the one that it is about."""
    names = (n for n, sort in event_fields(type(event)).items() if sort in ("entity", "player"))
    return {name: entity for name in names if (entity := getattr(event, name)) is not None}


def state_of(holder: Room | Entity) -> dict[str, Any]:
    return typing.cast(dict[str, Any], holder.data.setdefault(STATE, {}))


def is_player(entity: Entity) -> bool:
    return isinstance(entity.definition, api.HeroClass)


def is_called(entity: Entity, name: str) -> bool:
    """By its own name, or by its definition's id."""
    if ":" in name:
        return entity.definition.id == name
    return (named := entity.get(Named)) is not None and key_of(named.name) == key_of(name)


def region_of(room: Room, name: str) -> list[int] | None:
    """Its west, south, east and north tiles."""
    found: list[int] | None = room.data.get(STATE, {}).get("regions", {}).get(key_of(name))
    return found


def holds(region: list[int], entity: Entity) -> bool:
    west, south, east, north = region
    return west <= entity.x // TILE <= east and south <= entity.y // TILE <= north


@dataclass
class Moment:
    """What a rule's conditions and actions are given. After a wait, `event` is None."""

    room: Room
    namespace: str
    """That of the mod whose rule it is."""
    event: api.Event | None = None
    region: str = ""
    """The one that the rule is on."""
    named: dict[str, Entity] = field(default_factory=dict)
    """`it`, `player`, and the event's entities as `event.FIELD`."""
    spots: dict[str, Point] = field(default_factory=dict)
    """After a wait, where those of them were that are gone."""

    @property
    def game(self) -> Game:
        return self.room.game

    def entities(self, who: str) -> list[Entity]:
        """Those that a field of the type `Who` means. A dead player is among them only by name."""
        word = key_of(who)
        if word in self.named:
            return [self.named[word]]
        if word == "it" or word.startswith(EVENT) or word in self.spots:
            return []
        if word in ("player", "players"):
            return list(self.room.players)
        if word == "enemies":
            return [e for e in self.room.entities(Layer.ENEMY) if e.team != api.PLAYERS]
        if region := region_of(self.room, word):
            return [e for e in self.room.entities(Layer.PLAYER | Layer.ENEMY) if holds(region, e)]
        return [each for each in self.room.entities() if is_called(each, who)]

    def is_among(self, entity: Entity, who: str) -> bool:
        """As `entities`, for one that may have died."""
        if region := region_of(self.room, word := key_of(who)):
            return entity.room is self.room and holds(region, entity)
        if word in ("players", "enemies"):
            return isinstance(entity.definition, api.Enemy if word == "enemies" else api.HeroClass)
        if word in WORDS or word.startswith(EVENT):
            return entity in self.entities(word)
        return is_called(entity, who)

    def players(self, who: str) -> list[Player]:
        return [typing.cast(Player, each) for each in self.entities(who) if is_player(each)]

    def points(self, where: str) -> list[Point]:
        """Those that a field of the type `Where` means: of a region, each tile's centre."""
        if (word := key_of(where)) == "here":
            word = self.region or "it"
        if region := region_of(self.room, word):
            west, south, east, north = region
            cells = api.rectangle(west, south, east - west + 1, north - south + 1)
            return [((x + 0.5) * TILE, (y + 0.5) * TILE) for x, y in cells]
        if word in self.spots:
            return [self.spots[word]]
        if word == "it" and word not in self.named:
            return [self.room.centre]
        return [(each.x, each.y) for each in self.entities(where if ":" in where else word)]

    def some_points(self, where: str, count: int) -> list[Point]:
        """So many of `points`, at random, and if possible where one can stand."""
        points = self.points(where)
        points = sorted(set(points).intersection(self.room.open_points())) or points
        self.game.random("rules").shuffle(points)
        return [points[number % len(points)] for number in range(count if points else 0)]

    def _counters(self, *, whole_run: bool) -> dict[str, float]:
        kept = self.game.storage("levels") if whole_run else state_of(self.room)
        name = f"counters of {self.namespace}"
        return typing.cast(dict[str, float], kept.setdefault(name, {}))

    def counter(self, name: str, *, whole_run: bool = False) -> float:
        """Each mod has its own, in each room and for the run. One that was never set is 0."""
        return self._counters(whole_run=whole_run).get(key_of(name), 0)

    def set_counter(self, name: str, value: float, *, whole_run: bool = False) -> None:
        counters, name = self._counters(whole_run=whole_run), key_of(name)
        if name not in counters and len(counters) >= MOST_COUNTERS:
            raise api.Mistake(f"there may be at most {MOST_COUNTERS:,} counters and flags")
        before, counters[name] = (
            counters.get(name, 0),
            min(max(value, -LARGEST_COUNT), LARGEST_COUNT),
        )
        if counters[name] != before:
            self.game.emit(CounterChanged(self.room, name, counters[name]))

    def filled(self, text: str) -> str:
        """With a name for `{player}`, and for a counter's name in braces, its value."""

        def value(name: str) -> str:
            if (word := key_of(name)) == "player":
                return ", ".join(each.name for each in self.players("player"))
            counters = self._counters(whole_run=True) | self._counters(whole_run=False)
            return f"{counters.get(word, 0):.10g}"

        values = {_placeholder(name): value(name) for name in _SLOT.findall(text)}
        line = tr(as_template(text), **values)
        return line if len(line) <= LONGEST_LINE else line[:LONGEST_LINE]
