"""The purse: coins to spend in this run, embers to keep after it, and what a ware costs."""

from typing import Annotated

from msgspec import Meta

from torchfall import api
from torchfall.api.fields import LARGEST
from torchfall.engine.bodies import count
from torchfall.engine.marks import SAVED, TO_OWNER
from torchfall.engine.state import Entity, MechanicState, Player, World


class Purse(MechanicState):
    """A player's money."""

    coins: Annotated[int, Meta(ge=0), SAVED, TO_OWNER] = 0
    embers: Annotated[int, Meta(ge=0), SAVED] = 0


def whole(amount: float) -> int:
    """A plugin may give anything, even NaN."""
    return int(min(LARGEST, max(0, amount)))


def pay(player: Player, price: int) -> bool:
    """False if it has too little, and then it pays nothing."""
    if can_pay := price <= (purse := Purse.of(player)).coins:
        purse.coins -= price
    return can_pay


def share_out(world: World, coins: int) -> None:
    """What one finds, each gets."""
    for player in world.players if coins else ():
        purse = Purse.of(player)
        purse.coins = whole(purse.coins + coins)
        count(player, "coins", coins)


def upgrade(entity: Entity, payer: Player) -> bool:
    step = entity.get(api.Upgrades)
    if step is None or entity.removed or Purse.of(payer).coins < step.price:
        return False
    entity.become(step.into)
    return pay(payer, step.price)
