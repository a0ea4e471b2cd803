"""One mod's part in a run's ticks: its behaviours, and its copy of the entities' hot columns."""

from typing import cast

import numpy as np

from torchfall.engine import behaviours
from torchfall.engine.state import Entity, Player, World
from torchfall.errors import ScriptError
from torchfall.kernels.batches import (
    PAGE_ROWS,
    SEEN,
    give_orders,
    share_field,
    take_due,
    update_seen,
)
from torchfall.kernels.tables import untouched
from torchfall.lua.functions import LuaCaller, LuaFunction
from torchfall.lua.replies import are_orders

FEW_PAGES = 4


class LuaBehaviours:
    """Resumes one mod's behaviours, in one call a tick, and applies their orders."""

    def __init__(self, script: LuaCaller, world: World) -> None:
        self.number, self.world, self._script = script.number, world, script
        self._seen = untouched(SEEN, len(world.bodies.rows))
        self._pages = self._seen.reshape(-1, PAGE_ROWS)
        self._withheld: set[int] = set()
        self._party: list[Player] = []
        self._behaviours: dict[int, LuaFunction] = {}
        self._newcomers: dict[int, Entity] = {}
        self._dismissed: list[int] = []

    def enlist(self, entity: Entity, behaviour: object) -> None:
        self._behaviours[entity.slot] = cast(LuaFunction, behaviour)
        self._newcomers[entity.slot] = entity

    def dismiss(self, entity: Entity) -> None:
        del self._behaviours[entity.slot]
        if not self._newcomers.pop(entity.slot, None):
            self._dismissed.append(entity.slot)

    def updates(self) -> dict[str, object]:
        updates: dict[str, object] = {}
        world, references = self.world, self._script.references
        if self._dismissed:
            updates["dismissed"], self._dismissed = self._dismissed, []
        if references.has_sent_entities:
            if changed := update_seen(world.bodies.used, self._seen).tolist():
                updates["pages"] = self._page_updates(changed)
            # With none, Lua asks who is nearest, since for an enemy that goes by its team.
            if self._party != (party := world.players if world.teams.are_usual else []):
                self._party = list(party)
                updates["players"] = references.for_lua(self._party)
        return updates

    def _page_updates(self, changed: list[int]) -> dict[int, bytes | bool]:
        """Many pages cost more than the trip that fetches them, and a mod may never read them."""
        if len(changed) > FEW_PAGES:
            self._withheld.update(changed)
            return dict.fromkeys(changed, False)
        self._withheld.difference_update(changed)
        return {page: self._pages[page].tobytes() for page in changed}

    def withheld_pages(self) -> dict[int, bytes]:
        pages, self._withheld = self._withheld, set()
        return {page: self._pages[page].tobytes() for page in pages}

    def run(self) -> None:
        if self._behaviours and self._script.alive:
            due = take_due(self.world.bodies.used, self.world.terrain.awake, self.number)
            if len(due):
                self.world.faults.call(self._resume, due.tobytes())

    def _resume(self, due: bytes) -> None:
        world, arrived, self._newcomers = self.world, self._newcomers, {}
        newcomers = [x for s, e in arrived.items() for x in (s, e, self._behaviours[s].number)]
        orders, ended = self._script.call("behave", newcomers, due)
        if not are_orders(orders, ended):
            self._script.replace_worker()
            return
        bodies, numbers = world.bodies.used, np.frombuffer(orders, np.float64)
        chasers = give_orders(bodies, self.number, numbers)
        while len(chasers):
            field = behaviours.chasing_field(world, int(chasers[0]))
            chasers = share_field(bodies, chasers, field)
        for slot, *fault in ended:
            behaviour = self._behaviours.get(slot)
            if fault:
                where = fault[0] or (behaviour.origin[1] if behaviour else "")
                world.faults.report(behaviour, ScriptError(self._script.name, where, fault[1]))
            if behaviour and slot not in self._newcomers:
                behaviours.stop(world.population.by_slot[slot])
