"""Events in which someone wants something: a prisoner, a gambler, an imp, a dead smith."""

from torchfall.api import Entity, Holding, Item, Player
from torchfall_dungeon.anvils import HIGHEST_LEVEL
from torchfall_dungeon.events.choices import Choice, drop_rare, event, give_relic, is_lucky

RANSOM, BARS_HEALTH, PURSE = 25, 12, 15
STAKE, WINNINGS, BLOOD_STAKE = 15, 40, 20
PACT_HEALTH, CURSE_COINS = 20, 40
FEE, QUENCH_HEALTH = 20, 25


def _break_bars(host: Entity, player: Player) -> str:
    drop_rare(host, player, Item)
    return "She passes you what she had hidden in the straw."


def _rob(host: Entity, player: Player) -> str:
    player.coins += PURSE
    return "She says nothing, which is worse."


def _dice_for_coins(host: Entity, player: Player) -> str:
    if not is_lucky(player):
        return "Two ones. He was grinning already."
    player.coins += WINNINGS
    return f"Two sixes! He counts out {WINNINGS} coins."


def _dice_for_a_relic(host: Entity, player: Player) -> str:
    return give_relic(player) if is_lucky(player) else "Two ones. He drinks to your health."


def _take_curse(host: Entity, player: Player) -> str:
    player.coins += CURSE_COINS
    return give_relic(player, tag="curse")


def _weapon(player: Player) -> Holding | None:
    weapons = [each for each in player.slots[:2] if each]
    weapon = player.held if player.held in weapons else next(iter(weapons), None)
    return player.holding(weapon.id) if weapon else None


def _no_weapon(player: Player) -> str:
    held = _weapon(player)
    return "" if held and held.level < HIGHEST_LEVEL else "You have no weapon that he can better."


def _temper(player: Player, levels: int) -> str:
    held = _weapon(player)
    assert held
    held.level = min(held.level + levels, HIGHEST_LEVEL)
    return f"Your {held.definition.name} is now of level {held.level}."


PROPS = (
    event(
        "prisoner",
        "The prisoner",
        "She came down with the last party, and the cage was waiting. She can pay, she says.",
        "#605040",
        Choice(
            "Feed the lock",
            f"Pay {RANSOM} coins, and gain a relic.",
            lambda _, player: give_relic(player),
            coins=RANSOM,
        ),
        Choice(
            "Bend the bars",
            f"Lose {BARS_HEALTH} health, for a rare item.",
            _break_bars,
            health=BARS_HEALTH,
        ),
        Choice("Take her purse", f"Gain {PURSE} coins.", _rob),
    ),
    event(
        "gambler",
        "The gambler",
        "He has lost all but his bones and his hat, and feels that his luck is about to turn.",
        "#506040",
        Choice(
            "Stake coins",
            f"Pay {STAKE} coins, for an even chance of {WINNINGS}.",
            _dice_for_coins,
            coins=STAKE,
        ),
        Choice(
            "Stake blood",
            f"Lose {BLOOD_STAKE} health, for an even chance of a relic.",
            _dice_for_a_relic,
            health=BLOOD_STAKE,
        ),
    ),
    event(
        "pact",
        "The pact",
        "An imp unrolls a contract with your name already in it. The print is very small.",
        "#803030",
        Choice(
            "Sign in blood",
            f"Lose {PACT_HEALTH} full health for good, and gain a rare relic.",
            lambda _, player: give_relic(player, is_rare=True),
            full_health=PACT_HEALTH,
        ),
        Choice("Sign unread", f"Gain {CURSE_COINS} coins, and a cursed relic.", _take_curse),
    ),
    event(
        "dead_smith",
        "The dead smith",
        "Death has not stopped his hammer. He holds out a hand for your weapon.",
        "#305878",
        Choice(
            "Pay his fee",
            f"Pay {FEE} coins. The weapon in your hand gains a level.",
            lambda _, player: _temper(player, 1),
            coins=FEE,
            lacks=_no_weapon,
        ),
        Choice(
            "Quench it in blood",
            f"Lose {QUENCH_HEALTH} health. The weapon in your hand gains two levels.",
            lambda _, player: _temper(player, 2),
            health=QUENCH_HEALTH,
            lacks=_no_weapon,
        ),
    ),
)
