"""A player's character: what it carries, where it has been, and how it lives and dies."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Literal, cast

from torchfall import api
from torchfall.api import Layer
from torchfall.api.space import VIEW_HEIGHT, VIEW_WIDTH, ticks
from torchfall.errors import Mistake
from torchfall.kernels.tables import NOBODY
from torchfall.protocol.controls import ITEM_SLOTS, SLOT_COUNT, WEAPON_SLOTS, Controls
from torchfall.protocol.cues import CueKind
from torchfall.protocol.placing import is_placeable
from torchfall.sim.choosing import Cursor, Menu, cursor_of, menu_of
from torchfall.sim.columns import number
from torchfall.sim.entity import SimEntity

if TYPE_CHECKING:
    from torchfall.sim.gear import Swing
    from torchfall.sim.room import SimRoom
    from torchfall.sim.world import World

MERCY_SECONDS = 0.7
ARRIVAL_SECONDS = 0.8  # nothing can hurt a player who has only just come in
RESUMING_SECONDS = 3
VIEW_MARGIN = 32  # covers the camera's lean towards the aim, and its lag
DROP_SPEED, DROP_LIFT = 45, 90
MOST_COUNTERS, MOST_NOTICES = 128, 32
TRAVEL_DEPTH = 2.5  # tiles


class SimPlayer(SimEntity, api.Player):
    def __init__(self, world: World, definition: api.Thing, room: SimRoom, slot: int) -> None:
        super().__init__(world, definition, room, slot)
        self.hero = cast(api.HeroClass, definition)
        self.title = ""
        self.key = ""
        """Of the profile that plays it."""
        self.unlocks: set[str] = set()
        self.coins = self.embers = 0
        self._energy = self.hero.energy
        self.gear: list[api.Gear | None] = [None] * SLOT_COUNT
        self.controls = Controls()
        """The last input that was applied."""
        self.pending: list[Controls] = []
        """Input for the coming tick. A player moves only by input, as its prediction does."""
        self.ready_at: dict[str, int] = {}
        """For each cooldown, the tick on which it ends."""
        self.uses = 0
        self.buffered_until = -1
        self.swing: Swing | None = None
        self.drawn: api.Weapon | None = None
        """The weapon that is being charged, and has been for `drawn_ticks`."""
        self.drawn_ticks = 0
        self.released_charge = 0.0
        """Its charge from when the weapon is let go until `Used` has been heard."""
        self.focus: SimEntity | None = None
        """What the player would take, buy or use."""
        self.quote: int | None = None
        """What the focus costs this player; None until that is known, or if it is refused."""
        self.away = False
        self._kept = 0, 0.0
        """While away: its layer and its health."""
        self.discovered: dict[int, SimRoom] = {}
        self.notices: deque[tuple[Literal["line", "banner"], str, str]] = deque(maxlen=MOST_NOTICES)
        """Style, text and detail of what is still to be shown."""
        self.menu: Menu | None = None
        self.cursor: Cursor | None = None
        self._offers = 0
        self._actions_only = False

    def enlist(self, name: str) -> None:
        """Finish what a new row needs to be a player."""
        self.title = name
        self.row.driven = True
        self.row.mercy_ticks = ticks(MERCY_SECONDS)
        self.row.dash_cooldown = ticks(self.hero.dash_cooldown)
        for gear in (*self.hero.weapons, *self.hero.items):
            self.give(gear)

    @property
    def name(self) -> str:
        return self.title

    @property
    def alive(self) -> bool:
        return not self.removed and self.row.layer != 0

    @property
    def energy(self) -> float:
        return self._energy

    @energy.setter
    def energy(self, value: float) -> None:
        self._energy = min(max(number(value, "energy"), 0), self.hero.energy)

    @property
    def actions_only(self) -> bool:
        return self._actions_only

    @actions_only.setter
    def actions_only(self, value: bool) -> None:
        if bool(value) != self._actions_only:
            self._actions_only, row = bool(value), self.row
            row.vx = row.vy = row.push_x = row.push_y = row.dash_ticks = 0
            self.focus = self.swing = None
            self.refresh()

    @property
    def aim(self) -> tuple[float, float]:
        return self.x + self.controls.aim_x, self.y + self.controls.aim_y

    @property
    def slots(self) -> tuple[api.Gear | None, ...]:
        return tuple(self.gear)

    @property
    def held(self) -> api.Gear | None:
        return self.gear[self.controls.slot]

    @property
    def charge(self) -> float:
        if not self.drawn:
            return self.released_charge
        return min(1, self.drawn_ticks / max(1, ticks(self.drawn.charge)))

    def carried(self) -> list[api.Gear]:
        return [gear for gear in self.gear if gear]

    def refresh(self) -> None:
        super().refresh()
        held = self.held if self.alive and not self._actions_only else None
        self.row.held = self.world.registry["things"].number(held.id) if held else NOBODY

    def has_unlock(self, unlock: str) -> bool:
        return self.world.registry["unlocks"][unlock].id in self.unlocks

    def add_to_counter(self, name: str, amount: float = 1) -> None:
        if not re.fullmatch(r"[\w-]{1,64}:[\w-]{1,64}", name):
            raise Mistake(f"a counter is named `namespace:name`, and not {name[:80]!r}")
        if name not in self.tally and len(self.tally) >= MOST_COUNTERS:
            raise Mistake(f"a player may have {MOST_COUNTERS} counters in a run")
        self.tally[name] += number(amount, "amount", 0)

    @property
    def counts(self) -> dict[str, float]:
        """All that it has done in this run."""
        row, counted = self.row, {name: amount for name, amount in self.tally.items() if amount}
        return counted | {"damage_dealt": row.damage_dealt, "damage_taken": row.damage_taken}

    def give(self, gear: str) -> None:
        definition = self.world.registry["things"][gear]
        if not isinstance(definition, api.Gear):
            raise Mistake(f"{gear} is not a weapon or an item")
        slots = WEAPON_SLOTS if isinstance(definition, api.Weapon) else ITEM_SLOTS
        swapped = self.controls.slot if self.controls.slot in slots else slots[0]
        slot = next((slot for slot in slots if self.gear[slot] is None), swapped)
        self.drop_slot(slot)
        self.gear[slot] = definition
        self.refresh()

    def take_away(self, gear: str) -> bool:
        definition = self.world.registry["things"][gear]
        if found := definition in self.gear:
            self.gear[self.gear.index(definition)] = None
            self.refresh()
        return found

    def drop_slot(self, slot: int) -> None:
        if gear := self.gear[slot]:
            self.place.spawn(gear.id, self.x, self.y).push(self.facing, DROP_SPEED, lift=DROP_LIFT)
            self.gear[slot] = None
            self.refresh()

    def enter(self, room: api.Room, x: float | None = None, y: float | None = None) -> None:
        place, left = cast("SimRoom", room), self.place
        if self.removed or self.away or place.closed:
            return
        self.change_room(place)
        self.move_to(place.centre[0] if x is None else x, place.centre[1] if y is None else y)
        self.row.safe_ticks = ticks(ARRIVAL_SECONDS)
        self.row.push_x = self.row.push_y = self.row.dash_ticks = 0
        self.focus = self.swing = self.cursor = None
        self.discovered[place.serial] = place
        self.world.count_heads(left, place)
        self.world.bus.emit(api.RoomEntered(self, place))

    def travel(self, x: int, y: int) -> None:
        """From one waypoint to another that it has discovered, to just inside a door."""
        found = (room for room in self.discovered.values() if (room.plan.x, room.plan.y) == (x, y))
        goal, free = next(found, None), self.alive and not (self._actions_only or self.place.locked)
        if free and goal and goal is not self.place and goal.waypoint and self.place.waypoint:
            doors = (door for door in goal.doors if not door.side & goal.hidden_doors)
            self.enter(goal, *next((door.point(TRAVEL_DEPTH) for door in doors), goal.centre))
        else:
            self.cue(CueKind.REFUSED)

    def die(self, killer: SimEntity | None) -> None:
        if not self.alive:
            return
        row = self.row
        row.health = row.layer = row.dash_ticks = 0
        row.vx = row.vy = row.push_x = row.push_y = 0
        self.focus = self.swing = None
        for status in list(self.statuses):
            self.cure(status)
        self.world.dormant.parts[self.id].statuses.clear()
        self.drawn = None
        self.tally["deaths"] += 1
        self.animate("death")
        self.effect(sound=self.hero.death_sound)
        self.refresh()
        self.world.count_heads(self.place)
        self.world.bus.emit(api.Died(self, killer))
        self.world.bus.emit(api.PlayerDied(self, killer))

    @property
    def survives(self) -> bool:
        """Whether it is alive, or would be if it were not away."""
        return self._kept[0] != 0 if self.away else self.alive

    @property
    def kept_health(self) -> float:
        return self._kept[1] if self.away else self.health

    @kept_health.setter
    def kept_health(self, health: float) -> None:
        if self.away:
            self._kept = self._kept[0], health
        else:
            self.row.health = health

    def vanish(self) -> None:
        """With no layer and no health, no kernel and no query can find it."""
        row = self.row
        self.away, self._kept = True, (row.layer, row.health)
        row.layer = row.health = row.vx = row.vy = 0
        self.focus = self.swing = None
        self.pending.clear()

    def settle_in(self, *, away: bool) -> None:
        """Finish a character that comes from a save."""
        self.row.layer = Layer.PLAYER if self.row.health else Layer.NONE
        self.row.safe_ticks = ticks(RESUMING_SECONDS) * bool(self.row.health)
        if away:
            self.vanish()

    def reappear(self) -> None:
        self.away, (self.row.layer, self.row.health) = False, self._kept
        self.refresh()

    def revive(self, health: float) -> None:
        if not (self.alive or self.removed or self.away):
            self.row.health = min(number(health, "health", 1), self.row.max_health)
            self.row.layer, self.row.safe_ticks = Layer.PLAYER, ticks(ARRIVAL_SECONDS)
            self.animate("")
            self.refresh()
            self.world.count_heads(self.place)

    def glide(self, x: float, y: float, seconds: float) -> None:
        if not self._actions_only:
            raise Mistake("a player can glide only while `actions_only` is set")
        super().glide(x, y, seconds)

    def remove(self) -> None:
        raise Mistake("a player cannot be removed; kill it instead")

    def tell(self, text: str) -> None:
        self.notices.append(("line", str(text), ""))

    def show_menu(
        self, title: str, options: Sequence[str], chosen: Callable[[str], object], *,
        text: str = "", icons: Sequence[str] = (), notes: Sequence[str] = (),
    ) -> None:  # fmt: skip
        self._offers += 1
        registry = self.world.registry
        self.menu = menu_of(registry, self._offers, title, text, options, icons, notes, chosen)

    def show_cursor(
        self, thing: str, chosen: Callable[[float, float], object], *,
        tiles: Sequence[str] = (), reach: float = 160,
    ) -> None:  # fmt: skip
        self._offers += 1
        self.cursor = cursor_of(self.world.registry, self._offers, thing, tiles, reach, chosen)

    def has_action(self, action: api.Action) -> bool:
        return (
            action.mode in ("", self.world.current_mode.id)
            and not self.away
            and (self._actions_only or not action.control)
            and (action.when is None or bool(self.world.faults.call(action.when, self)))
        )

    def point_at(self, serial: int, cell: api.Cell | None) -> None:
        """Answer the cursor, or with no tile, give it up. After a wrong tile it stays."""
        if not (cursor := self.cursor) or cursor.serial != serial:
            return
        room, here = self.place, (self.x, self.y)
        if cell is None:
            self.cursor = None
        elif self.alive and is_placeable(
            cell, room.tiles, room.solid, cursor.tiles, here, cursor.reach
        ):
            self.cursor = None
            self.world.faults.call(cursor.chosen, *((side + 0.5) * api.TILE for side in cell))
        else:
            self.cue(CueKind.REFUSED)

    def pick(self, serial: int, index: int | None) -> None:
        """Answer the open menu, or with no index, close it."""
        if (menu := self.menu) and menu.serial == serial:
            self.menu = None
            if index is not None and index < len(menu.options):
                self.world.faults.call(menu.chosen, menu.options[index])

    def redefine(self, definition: api.Thing) -> None:
        super().redefine(definition)
        self.hero = cast(api.HeroClass, definition)
        self.row.dash_cooldown = ticks(self.hero.dash_cooldown)

    def has_in_view(self, entity: api.Entity) -> bool:
        return _in_view(self.x, entity.x, self.place.width, VIEW_WIDTH) and _in_view(
            self.y, entity.y, self.place.height, VIEW_HEIGHT
        )


def _in_view(player: float, other: float, room: int, view: int) -> bool:
    """On one axis. The camera stops at the room's edge, and so shows more of the other side."""
    low = min(max(player + VIEW_MARGIN - view / 2, 0), room - view)
    high = max(min(player - VIEW_MARGIN + view / 2, room), view)
    return room <= view or low <= other <= high
