"""Runs rules in any mode: hears their events, keeps their clocks, and watches their regions.

All that lasts is in the `data` of a room or an entity, so a save or a reload needs nothing more.
"""

import functools
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Any

from torchfall import api
from torchfall.api import Entity, Game, Room
from torchfall_levels.events import RegionEntered, RegionLeft
from torchfall_levels.rule_format import STATE, key_of
from torchfall_levels.rules.books import ReadyRule, RuleBook, fault_in
from torchfall_levels.rules.flow import Wait
from torchfall_levels.rules.moment import (
    EVENT,
    Moment,
    entities_in,
    event_fields,
    holds,
    is_player,
    region_of,
    state_of,
)
from torchfall_levels.rules.scope import REGION_EVENTS

LOOKS_A_SECOND = 30
MOST_TURNS, MOST_STEPS_IN_A_TICK, MOST_WAITING = 256, 5000, 256
"""Of one rule in a tick; of all rules in a tick; in one room."""
THINGS_FOR_A_STEP = 50
"""Many steps go through all of a room's things, so with so many more, a step counts once more."""


class _AfterFilter(api.Event):
    """Nobody hears it. What it is given as `then` runs once the filter is over."""


def _looks(seconds: float) -> int:
    return max(1, round(seconds * LOOKS_A_SECOND))


class RulePlayer:
    """The rules of one run. With none loaded, it has no timer and hears only of reloads."""

    def __init__(self, game: Game) -> None:
        self._game, self._timer = game, list[api.Timer]()
        self._by_event: dict[type[api.Event] | None, list[ReadyRule]] = {}
        self._by_key: dict[str, ReadyRule] = {}
        self._spent: Counter[ReadyRule | None] = Counter()
        self._weights: dict[int, int] = {}
        self._spent_at, self._told = -1.0, set[ReadyRule]()
        game.on(api.Reloaded, lambda event: self._follow_files())
        self._load()

    def _follow_files(self) -> None:
        if self._lookup != self._game.lookup:
            self._load()

    def _load(self) -> None:
        game = self._game
        self._lookup, books = game.lookup, game.content(RuleBook)
        before, self._by_event, self._books = self._by_event, {}, {each.id for each in books}
        self._by_key = {rule.key: rule for book in books for rule in book.ready(game.lookup)}
        for rule in self._by_key.values():
            self._by_event.setdefault(rule.event, []).append(rule)
        for event in filter(None, before):
            if event not in self._by_event:
                game.off(event, self._hear)
        for event in filter(None, self._by_event):
            if event not in before:
                game.on(event, self._hear)
        self._told.clear()
        if books and not self._timer:
            self._timer.append(game.every(1 / LOOKS_A_SECOND, self._look))

    def _occupied(self) -> list[Room]:
        """Those with only the dead in them too."""
        rooms = {id(player.room): player.room for player in self._game.players}
        return list(rooms.values())

    def _is_in(self, rule: ReadyRule, room: Room) -> bool:
        if rule.book.level_set:
            kept = self._game.storage("levels")
            is_its_level = rule.entry.level in (None, kept.get("place"))
            return kept.get("set") == rule.book.level_set and is_its_level
        return rule.book.room in ("", room.data.get(STATE, {}).get("room"))

    def _hear(self, event: api.Event) -> None:
        self._follow_files()
        involved, sorts = entities_in(event), event_fields(type(event))
        rooms = [getattr(event, name) for name, sort in sorts.items() if sort == "room"]
        rooms = [*filter(None, rooms), *(each.room for each in involved.values())][:1]
        for room in rooms or self._occupied():
            for rule in self._by_event.get(type(event), ()):
                if self._is_in(rule, room):
                    for moment in self._of_event(rule, room, event, involved):
                        self._set_off(rule, moment)

    def _moment(self, rule: ReadyRule, room: Room, it: Entity | None) -> Moment:
        on = key_of(rule.entry.rule.on)
        moment = Moment(room, rule.book.namespace, region=on if region_of(room, on) else "")
        if it:
            moment.named = dict.fromkeys(("it", "player") if is_player(it) else ("it",), it)
        return moment

    def _bearers(self, rule: ReadyRule, room: Room) -> list[Entity]:
        return [each for each in room.entities() if each.definition.id == rule.book.thing]

    def _of_event(
        self, rule: ReadyRule, room: Room, event: api.Event, involved: dict[str, Entity]
    ) -> Iterator[Moment]:
        """A definition's rule is for the entity that the event is about. If the event cannot be
        about one, as a player's dash cannot, it is for each in the room.
        """
        on, thing, it = rule.entry.rule.on, rule.book.thing, next(iter(involved.values()), None)
        is_about_a_region = isinstance(event, REGION_EVENTS)
        its: list[Entity | None] = [it]
        if thing and not (it and it.definition.id == thing):
            sort = event_fields(type(event)).get(next(iter(involved), ""))
            its = [] if sort == "entity" else [*self._bearers(rule, room)]
        for each in its:
            moment = self._moment(rule, room, each)
            moment.event = event
            moment.named |= {EVENT + name: entity for name, entity in involved.items()}
            if player := next(filter(is_player, involved.values()), None):
                moment.named["player"] = player
            if is_about_a_region:
                moment.region = getattr(event, "region", "")
                if key_of(on) in ("", moment.region):
                    yield moment
            elif not on or (it and moment.is_among(it, on)):
                yield moment

    def _of_timer(self, rule: ReadyRule, room: Room) -> list[Moment]:
        on, plain = rule.entry.rule.on, self._moment(rule, room, None)
        if rule.book.thing:
            its = [each for each in self._bearers(rule, room) if not on or plain.is_among(each, on)]
        elif on:
            its = [each for each in plain.entities(on) if is_player(each) or not plain.region]
        else:
            return [plain]
        return [self._moment(rule, room, each) for each in its]

    def _complain(self, rule: ReadyRule, message: str, *keys: str | int) -> None:
        """Once for each rule, and from a call of its own, so that the other rules go on."""

        def fail() -> None:
            raise fault_in(rule, message, *keys)

        if rule not in self._told:
            self._told.add(rule)
            self._game.after(0, fail)

    def _spend(self, room: Room, steps: int) -> None:
        if id(room) not in self._weights:
            self._weights[id(room)] = 1 + len(room.entities()) // THINGS_FOR_A_STEP
        self._spent[None] += steps * self._weights[id(room)]

    def _may_run(self, rule: ReadyRule) -> bool:
        """This is what ends a chain of rules that feeds itself."""
        if self._spent_at != self._game.time:
            self._spent_at, self._spent, self._weights = self._game.time, Counter(), {}
        if self._spent[rule] >= MOST_TURNS:
            text = f"this rule ran {MOST_TURNS} times in one tick: does it set itself off?"
        elif self._spent[None] >= MOST_STEPS_IN_A_TICK:
            text = f"this rule was left out: rules may take {MOST_STEPS_IN_A_TICK:,} steps a tick"
        else:
            return True
        self._complain(rule, text)
        return False

    def _attempt(self, rule: ReadyRule, step: Callable[[], Any], *keys: str | int) -> Any:
        """What a step gives, or False if it fails. It may be any plugin's."""
        try:
            return step()
        except Exception as error:
            name = "" if isinstance(error, api.Mistake) else f"{type(error).__name__}: "
            self._complain(rule, f"{name}{error}", *keys)
            return False

    def _set_off(self, rule: ReadyRule, moment: Moment) -> None:
        holder = moment.named["it"] if rule.book.thing else moment.room
        if rule.key in holder.data.get(STATE, {}).get("done", ()) or not self._may_run(rule):
            return
        self._spend(moment.room, 1 + len(rule.conditions))
        for number, condition in enumerate(rule.conditions):
            if not self._attempt(rule, functools.partial(condition.is_met, moment), "if", number):
                return
        if rule.entry.rule.once:
            state_of(holder).setdefault("done", []).append(rule.key)
        self._spent[rule] += 1
        self._spend(moment.room, len(rule.actions))
        if not isinstance(moment.event, api.Filter):
            self._act(rule, moment)
            return
        for number, action in enumerate(rule.actions):
            if action.changes_event:
                self._attempt(rule, functools.partial(action.run, moment), "do", number)
        self._game.emit(_AfterFilter(), lambda _: self._act(rule, moment))

    def _act(self, rule: ReadyRule, moment: Moment, first: int = 0) -> None:
        for number, action in enumerate(rule.actions[first:], first):
            if isinstance(action, Wait):
                self._put_off(rule, moment, number, action.seconds)
                return
            run = functools.partial(action.run, moment)
            if not action.changes_event and self._attempt(rule, run, "do", number) is False:
                return

    def _put_off(self, rule: ReadyRule, moment: Moment, number: int, seconds: float) -> None:
        state = state_of(moment.room)
        if len(waiting := state.setdefault("waiting", [])) >= MOST_WAITING:
            self._complain(rule, f"at most {MOST_WAITING} rules can wait in a room", "do", number)
            return
        named = {word: [0, *spot] for word, spot in moment.spots.items()}
        named |= {word: [each.id, each.x, each.y] for word, each in moment.named.items()}
        due = state.get("clock", 0) + _looks(seconds)
        where = {"book": rule.book.id, "rule": rule.key, "next": number + 1}
        waiting.append(where | {"due": due, "region": moment.region, "named": named})

    def _go_on(self, room: Room, state: dict[str, Any]) -> None:
        """A rule whose mod is off waits for it. One that has been edited meanwhile is dropped."""
        due = [e for e in state["waiting"] if e["due"] <= state["clock"]]
        for each in (each for each in due if each["book"] in self._books):
            rule = self._by_key.get(each["rule"])
            if rule and not self._may_run(rule):
                continue
            state["waiting"].remove(each)
            if rule:
                moment = Moment(room, rule.book.namespace, region=each["region"])
                for word, (id, x, y) in each["named"].items():
                    if entity := self._game.entity(int(id)):
                        moment.named[word] = entity
                    else:
                        moment.spots[word] = x, y
                self._spend(room, len(rule.actions))
                self._act(rule, moment, each["next"])

    def _watch_regions(self, room: Room, state: dict[str, Any]) -> None:
        game, inside = self._game, state.setdefault("inside", {})
        for name, region in state["regions"].items():
            now = [player for player in room.players if holds(region, player)]
            before, ids = inside.pop(name, []), [player.id for player in now]
            for player in (each for each in game.players if each.id in before and each not in now):
                game.emit(RegionLeft(player, name, room))
            for player in (each for each in now if each.id not in before):
                game.emit(RegionEntered(player, name))
            if ids:
                inside[name] = ids

    def _look(self) -> None:
        self._follow_files()
        for room in self._game.rooms:
            state = room.data.get(STATE, {})
            if state.get("regions") and (room.players or state.get("inside")):
                self._watch_regions(room, state)
        for room in self._occupied():
            timers = [rule for rule in self._by_event.get(None, ()) if self._is_in(rule, room)]
            if not (timers or room.data.get(STATE, {}).get("waiting")):
                continue
            state = state_of(room)
            state["clock"] = state.get("clock", 0) + 1
            if state.get("waiting"):
                self._go_on(room, state)
            for rule in timers:
                if state["clock"] % _looks(rule.entry.rule.seconds) == 0:
                    for moment in self._of_timer(rule, room):
                        self._set_off(rule, moment)
