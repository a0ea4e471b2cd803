"""Gear that turns up in chests and shops only once one of the party has bought or earned it."""

from torchfall.api import Gear, Unlock, joined, tr
from torchfall_armoury import arcane, brawling, charms, contraptions, melee, ranged, rites

EMBERS_PER_RARITY = {2: 30, 3: 70}
FOR_SALE = (*melee.WEAPONS, *ranged.WEAPONS, *arcane.WEAPONS, *charms.ITEMS)
FOR_ACHIEVEMENTS = (*brawling.WEAPONS, *contraptions.WEAPONS, *rites.WEAPONS)


def _unlock(gear: Gear, price: int) -> Unlock:
    description = joined(" ", (tr("It joins what can be found in runs."), tr(gear.description)))
    return Unlock(gear.unlock, icon=gear.sprite, price=price, description=description)


UNLOCKS = (
    *(_unlock(gear, EMBERS_PER_RARITY[gear.rarity]) for gear in FOR_SALE if gear.unlock),
    *(_unlock(gear, 0) for gear in FOR_ACHIEVEMENTS if gear.unlock),
)
