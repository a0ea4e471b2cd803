"""What a player holds of one definition, and the numbers that its copies come to."""

from dataclasses import dataclass

from torchfall import api
from torchfall.api.builds import Perk
from torchfall.api.fields import LARGEST
from torchfall.engine.state import Player
from torchfall.errors import unknown
from torchfall.rules.slots import Copy, Slots, slot_of


@dataclass(eq=False)
class Held:
    """A definition as one player has it. For a weapon or an item, `copy` says which one."""

    player: Player
    definition: api.Content
    copies: int = 1
    copy: Copy | None = None


def find_held(player: Player, id: str) -> Held | None:
    if (slot := slot_of(player, id)) is not None and id:
        return Held(player, player.world.registry["things"][id], 1, Slots.of(player).copies[slot])
    if (found := player.influences.get(id)) and isinstance(found.definition, Perk):
        return Held(player, found.definition, found.copies)
    return None


def amount_for(amount: api.Amount, copies: int) -> float:
    value = amount.first + (amount.first if amount.more is None else amount.more) * (copies - 1)
    return min(max(value, -amount.most), amount.most)


def number_of(definition: api.Content, name: str, copies: int) -> float:
    if name not in (numbers := getattr(definition, "numbers", {})):
        raise unknown(f"number of {definition.id}:", name, numbers)
    return amount_for(numbers[name], copies)


def chance_for(trigger: api.Trigger, copies: int, luck: float = 1) -> float:
    return 1 - 1 / (1 + trigger.chance * copies * luck) if trigger.chance else 1


def amounts_for(trigger: api.Trigger, copies: int) -> tuple[float, float, int]:
    """Its damage, its healing and its count of shots."""
    times = 1 if trigger.chance else copies
    return min(trigger.damage * times, LARGEST), min(trigger.heal * times, LARGEST), trigger.count
