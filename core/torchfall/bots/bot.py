"""A bot thinks ten times a second, and in between follows what it last decided."""

import cmath
from random import Random

from torchfall.api.space import TICKS_PER_SECOND
from torchfall.bots import choosing
from torchfall.bots.errands import Errands
from torchfall.bots.fighting import fight
from torchfall.bots.intent import Intent
from torchfall.bots.navigation import Navigation
from torchfall.bots.senses import Senses
from torchfall.client.view import View
from torchfall.protocol import messages
from torchfall.protocol.controls import AIM_RANGE, Button, Controls

THINK_TICKS = 6
AIM_WOBBLE = 0.06  # radians
MENU_TICKS = 60  # a menu that opens so soon after it has used something is its own doing
SEND_TICKS = 60
PATIENT_TICKS = 600  # with no enemy hurt for this long, it stops being careful
FUTILE_TICKS = 1800  # and after this long, it leaves them if the doors are open


class Bot:
    """Turns a client's view into controls."""

    def __init__(self, view: View, seed: str) -> None:
        self.view = view
        self._random = Random(seed)
        self._legs, self._errands = Navigation(), Errands(self._random)
        self._intent = Intent(0j, 0)
        self._ticks = self._answered = 0
        self._places: dict[int, complex] = {}
        self._enemy_health = 0
        self._progress_tick = self._sent_tick = 0
        self._used_tick = -MENU_TICKS

    @property
    def about_to_think(self) -> bool:
        return self._ticks % THINK_TICKS == 0

    def answer(self) -> messages.Pick | messages.Travel | messages.Act | None:
        """What it sends besides its controls: a pick from a menu that it has opened, a room to
        travel to, or while it is dead, an action.
        """
        view = self.view
        is_expected = view.menu.cards or self._ticks - self._used_tick < MENU_TICKS
        if view.menu.options and is_expected and view.menu.serial != self._answered:
            self._answered = view.menu.serial
            return choosing.answer(view, self._random)
        if self._ticks < self._sent_tick + SEND_TICKS or not (view.own and view.kit):
            return None
        if not view.own.alive and view.kit.actions:
            self._sent_tick = self._ticks
            return messages.Act(self._random.choice(view.kit.actions), 0, 0)
        if view.own.alive and (place := self._intent.travel_to):
            self._sent_tick, self._intent = self._ticks, Intent(self._intent.aim, 0)
            return messages.Travel(*place)
        return None

    def controls(self, x: float, y: float) -> Controls:
        """One tick of input for a player who stands at (x, y)."""
        here, view = complex(x, y), self.view
        if self.about_to_think and view.complete and view.own and view.own.alive:
            self._intent = self._think(Senses(view, here))
            if self._intent.presses & Button.INTERACT:
                self._used_tick = self._ticks
        self._ticks += 1
        intent, step = self._intent, self._intent.step
        if intent.walk_to is not None and view.room:
            step = self._legs.towards(view.room, here, intent.walk_to)
        aim = intent.aim - here
        aim *= min(1, AIM_RANGE / (abs(aim) or 1))
        buttons, intent.presses = int(intent.presses) | intent.hold * Button.HOLD.value, 0
        return Controls.of(step, aim, buttons, intent.slot)

    def _think(self, senses: Senses) -> Intent:
        health = sum(enemy.health for enemy in senses.enemies)
        if health != self._enemy_health or not senses.enemies:
            self._enemy_health, self._progress_tick = health, self._ticks
        places, self._places = self._places, {enemy.id: enemy.at for enemy in senses.enemies}
        is_futile = self._ticks - self._progress_tick > FUTILE_TICKS
        if not senses.enemies or (is_futile and self.view.room and not self.view.room.data.locked):
            return self._errands.next(senses)
        if rescue := self._errands.rescue(senses):
            return rescue
        rate = TICKS_PER_SECOND / THINK_TICKS
        velocities = {id: (at - places.get(id, at)) * rate for id, at in self._places.items()}
        intent = fight(senses, velocities, self._ticks - self._progress_tick > PATIENT_TICKS)
        wobble = cmath.rect(1, self._random.gauss(0, AIM_WOBBLE))
        intent.aim = senses.here + (intent.aim - senses.here) * wobble
        return intent
