"""What a bot does between fights: it loots, shops, explores, and goes for the objective."""

from collections import Counter

from torchfall.bots.fighting import worth
from torchfall.bots.intent import Intent
from torchfall.bots.navigation import doorway, first_door
from torchfall.bots.senses import PICKUP, Seen, Senses
from torchfall.protocol import snapshots
from torchfall.protocol.controls import ITEM_SLOTS, WEAPON_SLOTS, Button

PATIENCE = 100  # thoughts spent on one thing before it is given up
WORTH_A_SWAP = 1.1
HURT = 0.85


def _slot_for(senses: Senses, thing: Seen) -> int | None:
    """The slot to select while taking a thing, or None if it is not worth having."""
    gear = thing.look.gear
    if thing.price > senses.view.coins or (thing.look.heals and senses.health > HURT):
        return None
    worths = {slot: worth(senses.gear[slot], senses.kit.levels[slot]) for slot in WEAPON_SLOTS}
    if gear is None:
        return max(worths, key=worths.__getitem__)  # in case it is an anvil
    if not gear.is_weapon:
        rarities = {slot: held.rarity if (held := senses.gear[slot]) else 0 for slot in ITEM_SLOTS}
        least = min(rarities, key=rarities.__getitem__)
        return least if rarities[least] < gear.rarity else None
    worst, prompt = min(worths, key=worths.__getitem__), senses.kit.prompt
    level = prompt.level if prompt and prompt.entity == thing.id else senses.view.minimap.floor
    better = worth(gear, level) > worths[worst] * WORTH_A_SWAP
    return worst if better and thing.kind not in senses.kit.slots else None


def _go_and_use(senses: Senses, thing: Seen, slot: int) -> Intent:
    prompt = senses.kit.prompt
    if prompt and prompt.entity == thing.id:
        return Intent(thing.at, slot, presses=Button.INTERACT)
    return Intent(thing.at, slot, walk_to=thing.at)


class Errands:
    """Chooses the next errand, and gives up a thing that it cannot get."""

    def __init__(self) -> None:
        self._tries: Counter[int] = Counter()
        self._floor = 0

    def next(self, senses: Senses) -> Intent:
        room, goal, minimap = senses.room, senses.kit.goal, senses.view.minimap
        if minimap.floor != self._floor:
            self._floor, self._tries = minimap.floor, Counter()
        for thing in senses.seen:
            offered = thing.layer & PICKUP or thing.flags & snapshots.PROMPTS
            offered = offered and not thing.look.optional
            if offered and thing.id != goal.entity and self._tries[thing.id] < PATIENCE:
                slot, prompt = _slot_for(senses, thing), senses.kit.prompt
                if slot is not None:
                    self._tries[thing.id] += 1
                    return _go_and_use(senses, thing, slot)
                if thing.look.gear and prompt and prompt.entity == thing.id:
                    self._tries[thing.id] = PATIENCE  # from close by, it is of too low a level
        hurry = goal.seconds is not None and goal.room is not None
        door = None if hurry else first_door(minimap, room.place, None)
        door = door or (first_door(minimap, room.place, goal.room) if goal.room else None)
        if door and not room.data.locked:
            return Intent(doorway(room, door), 0, walk_to=doorway(room, door))
        target = next((thing for thing in senses.seen if thing.id == goal.entity), None)
        return _go_and_use(senses, target, 0) if target else Intent(senses.here + 1, 0)
