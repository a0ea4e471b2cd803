"""What a bot does between fights: it loots, follows hints, explores, and goes for the objective."""

from collections import Counter
from random import Random

from torchfall.api import Cell
from torchfall.bots.fighting import strike, worth
from torchfall.bots.intent import Intent
from torchfall.bots.navigation import doorway, route, shortcut
from torchfall.bots.senses import PICKUP, Seen, Senses
from torchfall.protocol import snapshots
from torchfall.protocol.controls import ITEM_SLOTS, WEAPON_SLOTS, Button

PATIENCE = 100  # thoughts spent on one thing before it is given up
WORTH_A_SWAP = 1.1
HURT, BOLD = 0.85, 0.5  # of its health
LULL = 70  # pixels to the nearest enemy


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

    def __init__(self, random: Random) -> None:
        self._random = random
        self._tries: Counter[int] = Counter()
        self._mourned: set[tuple[int, Cell]] = set()
        self._floor = 0

    def _is_still_wanted(self, thing: Seen) -> bool:
        """A hint's chance is rolled when the thing is first thought of."""
        hint = thing.look.bot_hint
        if thing.id not in self._tries and hint and self._random.random() >= hint[2]:
            self._tries[thing.id] = PATIENCE
        self._tries[thing.id] += 1
        return self._tries[thing.id] < PATIENCE

    def _loot(self, senses: Senses) -> Intent | None:
        for thing in senses.seen:
            offered = thing.layer & PICKUP or thing.flags & snapshots.PROMPTS
            offered = offered and not thing.look.optional and thing.id != senses.kit.goal.entity
            if offered and self._tries[thing.id] < PATIENCE:
                slot, prompt = _slot_for(senses, thing), senses.kit.prompt
                if slot is not None:
                    self._tries[thing.id] += 1
                    return _go_and_use(senses, thing, slot)
                if thing.look.gear and prompt and prompt.entity == thing.id:
                    self._tries[thing.id] = PATIENCE  # from close by, it is of too low a level
        return None

    def _stand(self, senses: Senses) -> Intent | None:
        for post in filter(self._is_still_wanted, senses.hinted("stand")):
            is_outside = abs(post.at - senses.here) > post.reach
            return Intent(post.at, 0, walk_to=post.at if is_outside else None)
        return None

    def _pry(self, senses: Senses) -> Intent | None:
        """It uses a thing once, and only in good health, since it cannot read what that costs."""
        breakable = [] if senses.room.data.locked else senses.hinted("attack")
        for thing in filter(self._is_still_wanted, breakable):
            return strike(senses, thing)
        usable = (each for each in senses.hinted("use") if each.flags & snapshots.PROMPTS)
        for thing in filter(self._is_still_wanted, usable) if senses.health > BOLD else ():
            intent = _go_and_use(senses, thing, 0)
            self._tries[thing.id] += PATIENCE if intent.presses else 0
            return intent
        return None

    def _fallen_friend(self, senses: Senses) -> Cell | None:
        """The room of one whom it has not been to since they died."""
        party = senses.view.party
        dead = [(m.entity, (m.x, m.y)) for m in party if not (m.health or m.away)]
        self._mourned &= set(dead)
        self._mourned |= {each for each in dead if each[1] == senses.room.place}
        return next((each[1] for each in dead if each not in self._mourned), None)

    def _go_on(self, senses: Senses) -> Intent | None:
        room, goal, minimap = senses.room, senses.kit.goal, senses.view.minimap
        hurry = goal.seconds is not None and goal.room is not None
        friend = self._fallen_friend(senses)
        way = route(minimap, room.place, friend) if friend and not hurry else []
        way = way or ([] if hurry else route(minimap, room.place, None))
        way = way or (route(minimap, room.place, goal.room) if goal.room else [])
        if not way or room.data.locked:
            return None
        door = doorway(room, way[0][0])
        return Intent(door, 0, walk_to=door, travel_to=shortcut(minimap, room.place, way))

    def rescue(self, senses: Senses) -> Intent | None:
        """In a lull of a fight: use what stands where a friend lies."""
        here = senses.room.place
        lull = abs(senses.enemies[0].at - senses.here) > LULL and senses.health > BOLD
        has_fallen = any(not (m.health or m.away) and (m.x, m.y) == here for m in senses.view.party)
        for thing in senses.seen if lull and has_fallen and not senses.hinted("stand") else ():
            if (
                thing.flags & snapshots.PROMPTS
                and not (thing.look.optional or thing.layer & PICKUP)
                and self._is_still_wanted(thing)
            ):
                return _go_and_use(senses, thing, 0)
        return None

    def next(self, senses: Senses) -> Intent:
        if (floor := senses.view.minimap.floor) != self._floor:
            self._floor, self._tries = floor, Counter()
        if senses.errand:
            return _go_and_use(senses, senses.errand, 0)
        for errand in (self._stand, self._loot, self._pry, self._go_on):
            if intent := errand(senses):
                return intent
        target = next((thing for thing in senses.seen if thing.id == senses.kit.goal.entity), None)
        return _go_and_use(senses, target, 0) if target else Intent(senses.here + 1, 0)
