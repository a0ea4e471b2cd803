"""Conditions: the torches that a party may snuff, once one of them has won a crawl."""

from torchfall.api import Unlock
from torchfall_dungeon.conditions import on_foes, on_heroes

CONDITIONS = (*on_foes.CONDITIONS, *on_heroes.CONDITIONS)
STATUS_EFFECTS = (*on_foes.STATUS_EFFECTS, *on_heroes.STATUS_EFFECTS)
PROPS = (*on_foes.PROPS, *on_heroes.PROPS)
SNUFFER = Unlock(
    "snuffing",
    name="Snuffing torches",
    icon="condition_guttering",
    price=0,
    description="In the lobby, snuff torches for a harder crawl that pays more embers.",
)
