"""Shows the own attack and ability at once, and keeps the server's word of them from showing twice.

As with movement, each snapshot replaces the state, and the inputs that the server had not yet used
are applied again. `Trigger.pull` does for an input what `rules/attacks.py` does on the server. A
use that it finds becomes a cue, and the server's own cue for that use is then `claimed`.
"""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from torchfall.api.space import ticks
from torchfall.client.own_shots import OwnShots
from torchfall.client.view import Foreseen, View
from torchfall.protocol.controls import BUFFER_TICKS, SLOT_COUNT, WEAPON_SLOTS, Button, Controls
from torchfall.protocol.cues import Cue, CueKind
from torchfall.protocol.messages import FULL_RESERVE, OwnState, Plans

STILL_FRESH, EARLY, GIVEN_UP, SETTLED = 3, 3, 20, 45  # inputs
KEPT = 64


class Use(NamedTuple):
    input: int
    slot: int
    wait: int


@dataclass
class Trigger:
    """The state of a player's hands, as far as it decides when a weapon is used."""

    slot: int
    wait: int
    uses: int
    drawn: int
    buffered: int
    reserve: float

    def pull(self, controls: Controls, own: OwnState, plans: Plans) -> bool:
        """Whether this input uses the weapon."""
        plan = plans.weapons[controls.slot] if controls.slot in WEAPON_SLOTS else None
        self.wait = max(0, self.wait - 1)
        self.buffered = BUFFER_TICKS + 1 if controls.buttons & Button.USE else self.buffered
        self.drawn, self.slot = self.drawn * (self.slot == controls.slot), controls.slot
        wanted, is_used = bool(controls.buttons & Button.HOLD or self.buffered), False
        if plan and (wanted or self.drawn) and not self.wait:
            can_pay = self.reserve >= plan.cost if plan.cost else own.can_pay_for(self.slot)
            self.buffered, self.drawn = 0, self.drawn + bool(plan.charge and can_pay)
            if not (self.drawn and wanted and self.drawn * own.attack_speed < plan.charge):
                self.drawn, is_used = 0, can_pay
        if plan and is_used:
            seconds = plan.cooldown / own.attack_speed
            self.wait = max(1, ticks((self.uses + 1) * seconds) - ticks(self.uses * seconds))
            self.uses, self.reserve = self.uses + 1, self.reserve - plan.cost
        self.buffered = max(0, self.buffered - 1)
        self.reserve = min(FULL_RESERVE, self.reserve + plans.refill)
        return is_used


@dataclass
class _Shown:
    """A cue that has been shown ahead of the server's."""

    input: int
    look: tuple[int, ...]
    is_claimed: bool = False


def _look(cue: Cue) -> tuple[int, ...]:
    return cue.kind, cue.thing, cue.sprite, cue.sound


class OwnAttacks:
    """Whoever draws the hero takes its `cues`, and passes over the server's that are `claimed`."""

    def __init__(self) -> None:
        self.cues: deque[Cue] = deque(maxlen=KEPT)
        self.claimed: deque[int] = deque(maxlen=KEPT)
        self.shots = OwnShots()
        self._trigger: Trigger | None = None
        self._due: list[Use] = []
        self._shown: list[_Shown] = []
        self._doubted: set[tuple[int, ...]] = set()
        """What the server has not done when it was expected. It waits until the server does it."""
        self._room = self._last_cue = self._slot = 0
        self._used_at = self._ability_at = -KEPT
        self._angle = 0.0

    def is_attacking(self, number: int) -> bool:
        """Whether a swing may still be under way at that input, or a shot set out."""
        return number < max(self._used_at, self._ability_at) + SETTLED

    def _show(self, number: int, cue: Cue) -> bool:
        if is_trusted := _look(cue) not in self._doubted:
            self._shown.append(_Shown(number, _look(cue)))
            self.cues.append(cue)
        return is_trusted

    def advance(self, view: View, number: int, controls: Controls, place: complex) -> None:
        """For the input of that number, which has left the player at `place`."""
        if controls.aim_x or controls.aim_y:
            self._angle = math.degrees(math.atan2(controls.aim_y, controls.aim_x))
        own, kit, trigger, angle = view.own, view.kit, self._trigger, self._angle
        if not (own and own.is_free and kit and (plans := kit.plans) and trigger):
            view.foreseen = Foreseen()
            return
        here = Cue(0, view.tick, CueKind.EFFECT, round(place.real), round(place.imag), own.entity)
        here, was_drawn = here._replace(by=own.entity), trigger.drawn
        if trigger.pull(controls, own, plans):
            self._due.append(Use(number, controls.slot, trigger.wait))
        plan = plans.weapons[controls.slot] if controls.slot in WEAPON_SLOTS else None
        if plan and trigger.drawn and not was_drawn and plan.charge_sound >= 0:
            self._show(number, here._replace(sound=plan.charge_sound))
        use = self._due[-1] if self._due else None
        is_fresh = use and use.input >= number - STILL_FRESH and use.slot == controls.slot
        if use and plan and is_fresh and use.input - self._used_at >= use.wait / 2:
            details = {"angle": round(angle), "amount": plan.reach, "detail": trigger.uses}
            cue = here._replace(kind=CueKind.USE, thing=kit.slots[use.slot], **details)
            self._used_at = use.input
            if self._show(number, cue) and plan.shots and view.room:
                self.shots.fire(plan.shots, view.room, number, place, angle)
        is_ready = self._ability_at <= own.applied <= number - own.waits[SLOT_COUNT]
        if controls.buttons & Button.ABILITY and plans.ability and is_ready:
            (sprite, sound, shake), self._ability_at = plans.ability, number
            cue = here._replace(sprite=sprite, sound=sound, amount=shake)
            is_trusted = self._show(number, cue) if max(sprite, sound) >= 0 or shake else True
            if is_trusted and plans.ability_shots and view.room:
                self.shots.fire(plans.ability_shots, view.room, number, place, angle)
        is_spending = own.applied < self._used_at + SETTLED and not self._doubted
        view.foreseen = Foreseen(
            min(1, trigger.drawn * own.attack_speed / plan.charge) if plan and plan.charge else 0,
            own.applied < self._ability_at,
            trigger.reserve / FULL_RESERVE if is_spending else 1,
        )

    def correct(self, view: View, unconfirmed: Iterable[Controls], slot: int) -> None:
        """After a snapshot. `slot` is that of the last input that the server has used."""
        own, plans = view.own, view.kit and view.kit.plans
        assert own and view.room
        if self._room != view.room.serial:
            self._room, self._last_cue, self._shown = view.room.serial, 0, []
            self.claimed.clear()
            self.shots.clear()
        self._trigger, self._due = None, []
        if plans:
            wait = max(own.waits[each] for each in WEAPON_SLOTS)
            self._trigger = trigger = Trigger(
                slot, wait, own.uses, own.drawn, own.buffered, own.reserve
            )
            for number, controls in enumerate(unconfirmed, own.applied + 1):
                if trigger.pull(controls, own, plans):
                    self._due.append(Use(number, controls.slot, trigger.wait))
            self._claim(view, own)
            self.shots.correct(view, own)

    def _claim(self, view: View, own: OwnState) -> None:
        cues = view.frame.cues
        mine = cues[(cues["id"] > self._last_cue) & (cues["entity"] == own.entity)]
        for cue in map(Cue._make, mine.tolist()):
            self._last_cue, look = cue.id, _look(cue)
            self._doubted.discard(look)
            for shown in self._shown:
                if (
                    shown.look == look
                    and not shown.is_claimed
                    and shown.input <= own.applied + EARLY
                ):
                    shown.is_claimed = True
                    self.claimed.append(cue.id)
                    break
        overdue = [each for each in self._shown if each.input < own.applied - GIVEN_UP]
        self._doubted |= {each.look for each in overdue if not each.is_claimed and own.alive}
        self._shown = self._shown[len(overdue) :]
