"""Shrines: each offers a reward for a risk, once to every player."""

from collections.abc import Callable

from torchfall.api import (
    BotHint,
    Entity,
    FloorOpened,
    Game,
    Interacted,
    Interactive,
    Item,
    Light,
    Obstacle,
    Player,
    Prop,
    StatusEffect,
    Weapon,
    tr,
    trn,
)
from torchfall_dungeon import difficulty, encounters, fights
from torchfall_dungeon.happenings import ShrineUsed
from torchfall_dungeon.loot import REWARD_SPACING, SURE_LUCK, reward

BLOOD_PRICE, FONT_HEALTH = 15, 25
WISH_PRICE, WISH_CHANCE = 15, 0.5
TRIAL_WAVES, TRIAL_DEPTH, TRIAL_ELITES = 2, 2, 2


def bleed(shrine: Entity, player: Player) -> str:
    if player.max_health <= 2 * BLOOD_PRICE:
        return tr("You have too little blood left.")
    player.max_health -= BLOOD_PRICE
    player.health = min(player.health, player.max_health)
    reward(player, Weapon, shrine.room, shrine.x, shrine.y - REWARD_SPACING, SURE_LUCK)
    return ""


def drink(shrine: Entity, player: Player) -> str:
    player.max_health += FONT_HEALTH
    player.heal(player.max_health)
    player.data["base:cursed_on"] = shrine.game.floor
    player.apply("base:cursed")
    player.effect(sound="base:curse")
    return ""


def wish(shrine: Entity, player: Player) -> str:
    if player.coins < WISH_PRICE:
        return trn("A wish costs {n} coin.", "A wish costs {n} coins.", WISH_PRICE)
    player.coins -= WISH_PRICE
    if shrine.game.random("loot").random() < WISH_CHANCE:
        reward(player, Item, shrine.room, shrine.x, shrine.y - REWARD_SPACING, SURE_LUCK)
    else:
        player.tell(tr("The coins sink without a sound."))
    return ""


def challenge(shrine: Entity, player: Player) -> str:
    """One fight serves for all."""
    game, budget = shrine.game, difficulty.budget(shrine.game, TRIAL_DEPTH)
    shrine.data["used_by"] += [each.id for each in game.players]
    shrine.room.data["trial"] = [shrine.x, shrine.y - REWARD_SPACING]
    waves = [encounters.compose(game, budget, TRIAL_ELITES) for _ in range(TRIAL_WAVES)]
    fights.begin(shrine.room, waves)
    return ""


def _end_trial(event: fights.RoomCleared) -> None:
    if place := event.room.data.pop("trial", None):
        for player in event.room.game.players:
            reward(player, Item, event.room, place[0], place[1], SURE_LUCK)


def setup(game: Game) -> None:
    def keep_curses() -> None:
        """Dying and leaving end every status effect, and must not shake this one off."""
        for player in game.players:
            if player.data.get("base:cursed_on") == game.floor:
                player.apply("base:cursed")
            else:
                player.cure("base:cursed")

    game.on(fights.RoomCleared, _end_trial)
    game.on(FloorOpened, lambda event: keep_curses())
    game.every(1, keep_curses)


def _shrine(
    name: str, verb: str, offer: Callable[[Entity, Player], str], colour: str, description: str
) -> Prop:
    """`offer` gives the reason for a refusal, if there is one."""

    def pray(shrine: Entity, event: Interacted) -> None:
        player, used_by = event.player, shrine.data.setdefault("used_by", [])
        if (
            refusal := tr("It has no more for you.")
            if player.id in used_by
            else offer(shrine, player)
        ):
            player.tell(refusal)
            player.effect(sound="base:deny")
            return
        used_by.append(player.id)
        shrine.game.emit(ShrineUsed(player, shrine.definition.id))
        shrine.effect("base:sparkle", "base:shrine")
        if all(each.id in used_by for each in shrine.game.players):
            shrine.add((Interactive(verb=""),))
            shrine.animate("spent")

    return Prop(
        name, sprite=name, description=description, on={Interacted: pray},
        components=(
            Obstacle(), Interactive(verb=verb, optional=True), Light(radius=84, colour=colour),
            BotHint(do="use", chance=0.5),
        ),
    )  # fmt: skip


SHRINES = (
    _shrine(
        "blood_altar", "Bleed", bleed, "#803030",
        f"Lose {BLOOD_PRICE} of your full health for good, for a rare weapon.",
    ),
    _shrine(
        "cursed_font", "Drink", drink, "#583878",
        f"Heal, and gain {FONT_HEALTH} full health. Take half again as much damage on this floor.",
    ),
    _shrine(
        "wishing_well", "Wish", wish, "#305878",
        f"For {WISH_PRICE} coins, an even chance of a rare item.",
    ),
    _shrine(
        "war_idol", "Challenge", challenge, "#805020",
        "Fight two waves with elites, for a rare item each.",
    ),
)  # fmt: skip
CURSED = StatusEffect("cursed", seconds=1_000_000, vulnerability=1.5, prop="hex")
PROPS = (*SHRINES, Prop("hex", sprite="cursed"))
