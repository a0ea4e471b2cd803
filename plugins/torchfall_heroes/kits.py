"""Starting kits that embers buy. Each fills a slot that its class leaves empty."""

from torchfall.api import Player, Unlock

KIT_PRICE, PURSE_COINS = 40, 20


def _kit(hero: str, gear: str) -> Unlock:
    def apply(player: Player) -> None:
        if player.definition.id == f"base:{hero}":
            player.give(f"base:{gear}")

    return Unlock(
        f"{hero}_kit", name=f"{hero.title()}'s Kit", icon=gear, price=KIT_PRICE, apply=apply,
        description=f"The {hero} also starts with the {gear.replace('_', ' ')}.",
    )  # fmt: skip


def fill_purse(player: Player) -> None:
    player.coins += PURSE_COINS


UNLOCKS = (
    Unlock(
        "purse", icon="coin", price=20, apply=fill_purse,
        description=f"Start a crawl with {PURSE_COINS} coins.",
    ),
    _kit("knight", "boomerang"),
    _kit("ranger", "caltrops"),
    _kit("pyromancer", "oil_flask"),
    _kit("cleric", "frost_wand"),
    _kit("tinker", "hammer"),
)  # fmt: skip
