"""Events in which someone wants something: a prisoner, a gambler, an imp, a dead smith."""

from torchfall.api import Entity, Holding, Item, Player, tr, trn
from torchfall_dungeon.anvils import HIGHEST_LEVEL
from torchfall_dungeon.events.choices import Choice, drop_rare, event, give_relic, is_lucky

RANSOM, BARS_HEALTH, PURSE = 25, 12, 15
STAKE, WINNINGS, BLOOD_STAKE = 15, 40, 20
PACT_HEALTH, CURSE_COINS = 20, 40
FEE, QUENCH_HEALTH = 20, 25


def _break_bars(host: Entity, player: Player) -> str:
    drop_rare(host, player, Item)
    return tr("She passes you what she had hidden in the straw.")


def _rob(host: Entity, player: Player) -> str:
    player.coins += PURSE
    return tr("She says nothing, which is worse.")


def _dice_for_coins(host: Entity, player: Player) -> str:
    if not is_lucky(player):
        return tr("Two ones. He was grinning already.")
    player.coins += WINNINGS
    return trn(
        "Two sixes! He counts out {n} coin.", "Two sixes! He counts out {n} coins.", WINNINGS
    )


def _dice_for_a_relic(host: Entity, player: Player) -> str:
    return give_relic(player) if is_lucky(player) else tr("Two ones. He drinks to your health.")


def _take_curse(host: Entity, player: Player) -> str:
    player.coins += CURSE_COINS
    return give_relic(player, tag="curse")


def _weapon(player: Player) -> Holding | None:
    weapons = [each for each in player.slots[:2] if each]
    weapon = player.held if player.held in weapons else next(iter(weapons), None)
    return player.holding(weapon.id) if weapon else None


def _no_weapon(player: Player) -> str:
    held = _weapon(player)
    return (
        "" if held and held.level < HIGHEST_LEVEL else tr("You have no weapon that he can better.")
    )


def _temper(player: Player, levels: int) -> str:
    held = _weapon(player)
    assert held
    held.level = min(held.level + levels, HIGHEST_LEVEL)
    return tr(
        "Your {weapon} is now of level {level}.", weapon=held.definition.name, level=held.level
    )


PROPS = (
    event(
        "prisoner",
        tr("The prisoner"),
        tr("She came down with the last party, and the cage was waiting. She can pay, she says."),
        "#605040",
        Choice(
            tr("Feed the lock"),
            trn("Pay {n} coin, and gain a relic.", "Pay {n} coins, and gain a relic.", RANSOM),
            lambda _, player: give_relic(player),
            coins=RANSOM,
        ),
        Choice(
            tr("Bend the bars"),
            tr("Lose {bars_health} health, for a rare item.", bars_health=BARS_HEALTH),
            _break_bars,
            health=BARS_HEALTH,
        ),
        Choice(tr("Take her purse"), trn("Gain {n} coin.", "Gain {n} coins.", PURSE), _rob),
    ),
    event(
        "gambler",
        tr("The gambler"),
        tr("He has lost all but his bones and his hat, and feels that his luck is about to turn."),
        "#506040",
        Choice(
            tr("Stake coins"),
            trn(
                "Pay {n} coin, for an even chance of {winnings}.",
                "Pay {n} coins, for an even chance of {winnings}.",
                STAKE,
                winnings=WINNINGS,
            ),
            _dice_for_coins,
            coins=STAKE,
        ),
        Choice(
            tr("Stake blood"),
            tr(
                "Lose {blood_stake} health, for an even chance of a relic.", blood_stake=BLOOD_STAKE
            ),
            _dice_for_a_relic,
            health=BLOOD_STAKE,
        ),
    ),
    event(
        "pact",
        tr("The pact"),
        tr("An imp unrolls a contract with your name already in it. The print is very small."),
        "#803030",
        Choice(
            tr("Sign in blood"),
            tr(
                "Lose {pact_health} full health for good, and gain a rare relic.",
                pact_health=PACT_HEALTH,
            ),
            lambda _, player: give_relic(player, is_rare=True),
            full_health=PACT_HEALTH,
        ),
        Choice(
            tr("Sign unread"),
            trn(
                "Gain {n} coin, and a cursed relic.",
                "Gain {n} coins, and a cursed relic.",
                CURSE_COINS,
            ),
            _take_curse,
        ),
    ),
    event(
        "dead_smith",
        tr("The dead smith"),
        tr("Death has not stopped his hammer. He holds out a hand for your weapon."),
        "#305878",
        Choice(
            tr("Pay his fee"),
            trn(
                "Pay {n} coin. The weapon in your hand gains a level.",
                "Pay {n} coins. The weapon in your hand gains a level.",
                FEE,
            ),
            lambda _, player: _temper(player, 1),
            coins=FEE,
            lacks=_no_weapon,
        ),
        Choice(
            tr("Quench it in blood"),
            tr(
                "Lose {quench_health} health. The weapon in your hand gains two levels.",
                quench_health=QUENCH_HEALTH,
            ),
            lambda _, player: _temper(player, 2),
            health=QUENCH_HEALTH,
            lacks=_no_weapon,
        ),
    ),
)
