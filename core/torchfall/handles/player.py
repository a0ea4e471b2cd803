"""`api.Player`."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, cast

from torchfall import api
from torchfall.api.builds import MOST_COPIES
from torchfall.engine import bodies, commands, players
from torchfall.engine.lag import seconds_late
from torchfall.engine.menus import cards_of, cursor_of, dialogue_of, menu_of
from torchfall.engine.numbers import number
from torchfall.engine.state import Entity, Player, Room
from torchfall.errors import Mistake, unknown
from torchfall.handles import offers
from torchfall.handles.entity import EntityHandle
from torchfall.handles.holding import HoldingHandle
from torchfall.remembered import RememberedValues
from torchfall.rules import achievements, attacks, pickups, relics, slots
from torchfall.rules.energy import Energy, set_energy
from torchfall.rules.holdings import find_held
from torchfall.rules.purse import Purse, whole
from torchfall.rules.screen import Screen, own_objective
from torchfall.rules.synergies import synergies_of
from torchfall.rules.unlocks import Unlocks
from torchfall.text import shortened

MOST_COUNTERS = 128


class PlayerHandle(EntityHandle, Player):
    """A player, with the API's methods."""

    _described: tuple[object, api.Menu] | None = None

    @property
    def energy(self) -> float:
        return Energy.of(self).energy

    @energy.setter
    def energy(self, value: float) -> None:
        set_energy(self, value)

    @property
    def coins(self) -> int:
        return Purse.of(self).coins

    @coins.setter
    def coins(self, value: int) -> None:
        Purse.of(self).coins = whole(value)

    @property
    def embers(self) -> int:
        return Purse.of(self).embers

    @embers.setter
    def embers(self, value: int) -> None:
        Purse.of(self).embers = whole(value)

    @property
    def aim(self) -> tuple[float, float]:
        return self.x + self.controls.aim_x, self.y + self.controls.aim_y

    @property
    def slots(self) -> tuple[api.Gear | None, ...]:
        return tuple(slots.carried(self))

    @property
    def held(self) -> api.Gear | None:
        return slots.held(self)

    @property
    def damage_taken(self) -> float:
        return float(self.row.damage_taken)

    @property
    def lag(self) -> float:
        return seconds_late(self)

    @property
    def charge(self) -> float:
        return attacks.charge(self)

    @property
    def watched(self) -> api.Player | None:
        living = [] if self.alive else [each for each in self.world.players if each.alive]
        return min(living, key=lambda each: each.id != self.watched_id, default=None)

    @property
    def has_body(self) -> bool:
        return not self.is_bodiless

    @has_body.setter
    def has_body(self, value: bool) -> None:
        if bool(value) == self.is_bodiless:
            players.set_body(self, bool(value))

    @property
    def is_bot(self) -> bool:
        return self.is_simulated or self.is_added_bot

    @property
    def objective(self) -> api.Objective | None:
        return own_objective(self)

    @objective.setter
    def objective(self, goal: api.Objective | None) -> None:
        if goal is None:
            Screen.of(self).own_objective = None
            return
        deadline = None if goal.deadline is None else number(goal.deadline, "deadline", 0, 1e9)
        target = goal.target.id if goal.target else 0
        Screen.of(self).own_objective = shortened(goal.text), target, deadline

    @property
    def music(self) -> str:
        return Screen.of(self).own_music

    @music.setter
    def music(self, sound: str) -> None:
        self.world.registry["sounds"].number(sound)
        Screen.of(self).own_music = sound

    def set_camera(
        self,
        *,
        x: float | None = None,
        y: float | None = None,
        target: api.Entity | None = None,
        zoom: float = 1,
        free: bool = False,
    ) -> None:
        if (x is None) != (y is None):
            raise Mistake("give a camera both x and y, or neither")
        screen, zoom = Screen.of(self), number(zoom, "zoom", 0.5, 4)
        screen.camera_point = None if x is None or y is None else (number(x, "x"), number(y, "y"))
        screen.camera_target, screen.camera_zoom = target.id if target else 0, zoom
        screen.camera_is_free, screen.camera_changes = bool(free), screen.camera_changes + 1

    def _memory(self, name: str, author: str) -> tuple[RememberedValues, str]:
        own = f"{author}:{name.removeprefix(f'{author}:')}" if author else name
        return self.world.memory.of_player(self.key or f"#{self.id}"), own

    def remember(self, name: str, value: Any, *, author: str = "") -> None:
        memory, name = self._memory(name, author)
        memory.remember(name, value)

    def recall(self, name: str, *, author: str = "") -> Any:
        memory, name = self._memory(name, author)
        return memory.recall(name)

    @property
    def prompt(self) -> api.Prompt | None:
        return offers.prompt_for(self)

    @property
    def open_menu(self) -> api.Menu | None:
        if self.menu and not (self._described and self._described[0] is self.menu):
            self._described = self.menu, offers.menu_for(self, self.menu)
        return self._described[1] if self.menu and self._described else None

    def card(self, id: str) -> api.Card:
        registry = self.world.registry
        return offers.card_for(self, registry["branches"].get(id) or registry["relics"][id])

    def choose(self, option: str | None = None) -> None:
        if menu := self.menu:
            if option is not None and option not in menu.options:
                raise unknown("option", option, menu.options)
            index = None if option is None else menu.options.index(option)
            self.world.commands.append(partial(commands.pick, self, menu.serial, index))

    def show_dialogue(
        self,
        speaker: str,
        pages: Sequence[str],
        chosen: Callable[[str], object] | None = None,
        *,
        choices: Sequence[str] = (),
        portrait: str = "",
    ) -> None:
        self.offers, registry = self.offers + 1, self.world.registry
        self.menu = dialogue_of(registry, self.offers, speaker, pages, portrait, choices, chosen)

    def pick_up(self, entity: api.Entity, *, author: str = "") -> None:
        if entity.layer != api.Layer.PICKUP:
            raise Mistake(f"{entity.definition.id} is nothing that can be picked up")
        asked = pickups.about_to_take(self, cast(Entity, entity))
        self.world.bus.emit_limited(asked, pickups.take, author)

    def has_in_view(self, entity: api.Entity) -> bool:
        return bodies.has_in_view(self, entity)

    def has_unlock(self, unlock: str) -> bool:
        return self.world.registry["unlocks"][unlock].id in Unlocks.of(self).unlocks

    def advance(self, achievement: str, amount: int = 1) -> None:
        achievements.advance(self, achievement, amount)

    def progress(self, achievement: str) -> int:
        id = self.world.registry["achievements"][achievement].id
        return achievements.Progress.of(self).progress.get(id, 0)

    def add_to_counter(self, name: str, amount: float = 1) -> None:
        if not re.fullmatch(r"[\w-]{1,64}:[\w-]{1,64}", name):
            raise Mistake(f"a counter is named `namespace:name`, and not {name[:80]!r}")
        if name not in self.counts and len(self.counts) >= MOST_COUNTERS:
            raise Mistake(f"a player may have {MOST_COUNTERS} counters in a run")
        bodies.count(self, name, number(amount, "amount", 0))

    @property
    def relics(self) -> list[api.Relic]:
        return [relic for relic, _ in relics.relics_of(self)]

    @property
    def synergies(self) -> list[api.Synergy]:
        return synergies_of(self)

    def give(self, gear: str, count: int = 1, *, author: str = "") -> None:
        if isinstance(relic := self.world.registry["things"][gear], api.Relic):
            relics.give(self, relic, int(number(count, "count", 1, MOST_COPIES)))
        else:
            slots.give(self, gear, author)

    def take_away(self, gear: str) -> bool:
        if isinstance(relic := self.world.registry["things"][gear], api.Relic):
            return relics.take_away(self, relic)
        return slots.take_away(self, gear)

    def count(self, gear: str) -> int:
        if isinstance(thing := self.world.registry["things"][gear], api.Relic):
            return relics.count_of(self, thing)
        return slots.Slots.of(self).slots.count(gear)

    def holding(self, id: str) -> api.Holding | None:
        return HoldingHandle(held) if (held := find_held(self, id)) else None

    def trigger(self, when: str, target: api.Entity | None = None, *, author: str = "") -> None:
        self.world.bus.emit_limited(api.TriggerMoment(self, str(when), target), None, author)

    def show_cards(
        self,
        title: str,
        cards: Sequence[str],
        chosen: Callable[[str], object],
        *,
        options: Sequence[str] = (),
        text: str = "",
    ) -> None:
        self.offers += 1
        self.menu = cards_of(self.world.registry, self.offers, title, text, cards, options, chosen)

    def enter(
        self, room: api.Room, x: float | None = None, y: float | None = None, *, author: str = ""
    ) -> None:
        x, y = room.centre[0] if x is None else x, room.centre[1] if y is None else y
        players.enter(self, cast(Room, room), x, y, author)

    def revive(self, health: float) -> None:
        players.revive(self, health)

    def glide(self, x: float, y: float, seconds: float) -> None:
        if not self.actions_only:
            raise Mistake("a player can glide only while `actions_only` is set")
        bodies.glide(self, x, y, seconds)

    def remove(self) -> None:
        raise Mistake("a player cannot be removed; kill it instead")

    def tell(self, text: str) -> None:
        self.notices.append(("line", str(text), ""))

    def show_menu(
        self,
        title: str,
        options: Sequence[str],
        chosen: Callable[[str], object],
        *,
        text: str = "",
        icons: Sequence[str] = (),
        notes: Sequence[str] = (),
    ) -> None:
        self.offers, registry = self.offers + 1, self.world.registry
        self.menu = menu_of(registry, self.offers, title, text, options, icons, notes, chosen)

    def show_cursor(
        self,
        thing: str,
        chosen: Callable[[float, float], object],
        *,
        tiles: Sequence[str] = (),
        reach: float = 160,
    ) -> None:
        self.offers += 1
        self.cursor = cursor_of(self.world.registry, self.offers, thing, tiles, reach, chosen)
