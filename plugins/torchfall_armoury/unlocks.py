"""Gear that turns up in chests and shops only once somebody in the party has bought it."""

from torchfall.api import Unlock
from torchfall_armoury import arcane, charms, melee, ranged

EMBERS_PER_RARITY = {2: 30, 3: 70}

UNLOCKS = tuple(
    Unlock(
        gear.unlock, icon=gear.sprite, price=EMBERS_PER_RARITY[gear.rarity],
        description=f"It joins what can be found in runs. {gear.description}",
    )
    for gear in (*melee.WEAPONS, *ranged.WEAPONS, *arcane.WEAPONS, *charms.ITEMS)
    if gear.unlock
)  # fmt: skip
