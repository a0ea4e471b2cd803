"""Events in which something is found: a mirror, a stew, a sleeping drake and a fallen knight."""

from torchfall.api import Entity, Game, Player, PlayerDied, Relic, Weapon, tr, trn
from torchfall_dungeon import graves
from torchfall_dungeon.events.choices import (
    Choice,
    drop_rare,
    event,
    give_relic,
    is_lucky,
    no_relic,
)

MIRROR_HEALTH = 12
STEW_SHARE, MARROW_HEALTH = 0.5, 8
HANDFUL, ARMFUL, SCORCH = 12, 40, 25


def _no_copy(player: Player) -> str:
    relic = player.relics[-1] if player.relics else None
    is_full = isinstance(relic, Relic) and player.count(relic.id) >= relic.most_copies
    return tr("Your newest relic casts no reflection.") if is_full else no_relic(player)


def _copy_relic(host: Entity, player: Player) -> str:
    relic = player.relics[-1]
    player.give(relic.id)
    return tr("Your reflection hands you its {relic}.", relic=relic.name)


def _change_relic(host: Entity, player: Player) -> str:
    relic = player.relics[-1]
    player.take_away(relic.id)
    return tr(
        "Your {relic} sinks into the glass. {outcome}",
        relic=relic.name,
        outcome=give_relic(player, is_rare=True),
    )


def _eat(host: Entity, player: Player) -> str:
    player.heal(STEW_SHARE * player.max_health)
    return tr("You do not ask what was in it.")


def _gnaw(host: Entity, player: Player) -> str:
    player.max_health += MARROW_HEALTH
    player.heal(MARROW_HEALTH)
    return tr("You feel sturdier.")


def _take_handful(host: Entity, player: Player) -> str:
    player.coins += HANDFUL
    return tr("It snores on.")


def _take_armful(host: Entity, player: Player) -> str:
    player.coins += ARMFUL
    if is_lucky(player):
        return tr("A coin rolls away, and stops just short of its nose.")
    player.health = max(min(player.health, 1), player.health - SCORCH)
    player.effect("base:explosion", "base:flame", shake=4)
    return tr("It sneezes, without waking.")


def _bury(host: Entity, player: Player) -> str:
    player.data["base:watched_over_on"] = host.game.floor
    return tr("Someone unseen falls into step behind you.")


def _take_blade(host: Entity, player: Player) -> str:
    drop_rare(host, player, Weapon)
    player.data["base:cursed_on"] = host.game.floor
    player.apply("base:cursed")
    return tr("His fingers do not want to let go.")


def _watch_over(event: PlayerDied) -> None:
    player = event.player
    if not player.alive and player.data.pop("base:watched_over_on", 0) == player.game.floor:
        graves.rise(player)
        player.effect("base:holy_ring", "base:revive")
        player.tell(tr("A gauntlet pulls you to your feet. The knight has paid his debt."))


def setup(game: Game) -> None:
    game.on(PlayerDied, _watch_over)


PROPS = (
    event(
        "mirror",
        tr("The mirror"),
        tr("Your reflection is a moment late, and is looking at what you carry."),
        "#485890",
        Choice(
            tr("Reach in"),
            tr(
                "Lose {mirror_health} full health for good, and gain a copy of your newest relic.",
                mirror_health=MIRROR_HEALTH,
            ),
            _copy_relic,
            full_health=MIRROR_HEALTH,
            lacks=_no_copy,
        ),
        Choice(
            tr("Hold it up"),
            tr("Lose your newest relic, and gain a rare one."),
            _change_relic,
            lacks=no_relic,
        ),
    ),
    event(
        "stewpot",
        tr("The stewpot"),
        tr("The cook is long gone, but the fire is not. There is one bowl for each of you."),
        "#a06020",
        Choice(tr("Eat the stew"), tr("Heal by half of your full health."), _eat),
        Choice(
            tr("Gnaw the bone"),
            tr("Gain {marrow_health} full health for good.", marrow_health=MARROW_HEALTH),
            _gnaw,
        ),
    ),
    event(
        "sleeping_drake",
        tr("The sleeping drake"),
        tr("It is small for a dragon, and so is its hoard. One eyelid twitches."),
        "#806020",
        Choice(
            tr("Take a handful"), trn("Gain {n} coin.", "Gain {n} coins.", HANDFUL), _take_handful
        ),
        Choice(
            tr("Take an armful"),
            trn(
                "Gain {n} coin, with an even chance to lose {health} health.",
                "Gain {n} coins, with an even chance to lose {health} health.",
                ARMFUL,
                health=SCORCH,
            ),
            _take_armful,
        ),
    ),
    event(
        "fallen_knight",
        tr("The fallen knight"),
        tr("He got this far alone. His torch is out, and his blade is still bright."),
        "#506070",
        Choice(
            tr("Say the rites"),
            tr("The first time that you die on this floor, you rise again."),
            _bury,
        ),
        Choice(
            tr("Take his blade"),
            tr("Gain a rare weapon. Take half again as much damage on this floor."),
            _take_blade,
        ),
    ),
)
