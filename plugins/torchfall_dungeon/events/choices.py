"""What all events share: a menu of choices with prices, of which each player takes one."""

from collections.abc import Callable
from typing import NamedTuple

from torchfall.api import (
    BotHint,
    Entity,
    Gear,
    Interacted,
    Interactive,
    Light,
    Obstacle,
    Player,
    Prop,
    Relic,
    joined,
    tr,
    trn,
)
from torchfall_dungeon import loot, offers
from torchfall_dungeon.happenings import EventChosen

LEAST_FULL_HEALTH = 20


class Choice(NamedTuple):
    """`outcome` does it, and says what has happened. `lacks` gives a reason to refuse, if any."""

    label: str
    note: str
    outcome: Callable[[Entity, Player], str]
    coins: int = 0
    health: int = 0
    full_health: int = 0
    lacks: Callable[[Player], str] | None = None

    def refusal(self, player: Player) -> str:
        if player.coins < self.coins:
            return trn("You have {n} coin.", "You have {n} coins.", player.coins)
        if player.health <= self.health:
            return tr("You would not survive that.")
        if self.full_health and player.max_health - self.full_health < LEAST_FULL_HEALTH:
            return tr("You have too little life left to give.")
        return self.lacks(player) if self.lacks else ""

    def pay(self, player: Player) -> None:
        player.coins -= self.coins
        player.max_health -= self.full_health
        player.health = min(player.health - self.health, player.max_health)


def give_relic(player: Player, *, is_rare: bool = False, tag: str = "") -> str:
    """One that suits the player's build. It is a curse only if that tag is asked for."""
    relics = player.game.content(Relic)
    unwanted = [r.id for r in relics if (tag not in r.tags if tag else "curse" in r.tags)]
    for id in offers.draw(player, unwanted, is_rare=is_rare)[:1]:
        player.give(id)
        return tr("You gain {relic}.", relic=next(each.name for each in relics if each.id == id))
    return tr("Nothing comes of it.")


def drop_rare(host: Entity, player: Player, kind: type[Gear]) -> None:
    loot.reward(player, kind, host.room, host.x, host.y - loot.REWARD_SPACING, loot.SURE_LUCK)


def is_lucky(player: Player) -> bool:
    """An even chance."""
    return bool(player.game.random(f"events/{player.id}").getrandbits(1))


def no_relic(player: Player) -> str:
    return "" if player.relics else tr("You have no relic.")


def event(id: str, name: str, text: str, colour: str, *choices: Choice) -> Prop:
    """Closing its menu chooses nothing, and the player may come back."""

    def choose(host: Entity, player: Player, choice: Choice) -> None:
        chosen_by = host.data.setdefault("chosen_by", [])
        if not (host.alive and player.alive) or player.id in chosen_by:
            return
        if refusal := choice.refusal(player):
            player.tell(refusal)
            player.effect(sound="base:deny")
            return
        chosen_by.append(player.id)
        choice.pay(player)
        player.tell(choice.outcome(host, player))
        player.effect("base:sparkle", "base:shrine")
        host.game.emit(EventChosen(player, host.definition.id, choice.label))

    def greet(host: Entity, asked: Interacted) -> None:
        player, by_label = asked.player, {each.label: each for each in choices}
        if player.id in host.data.get("chosen_by", ()):
            player.tell(tr("You have made your choice."))
            return
        notes = [joined(" ", filter(None, (each.note, each.refusal(player)))) for each in choices]
        player.show_menu(
            name,
            list(by_label),
            lambda label: choose(host, player, by_label[label]),
            text=text,
            notes=notes,
        )

    return Prop(
        id,
        name=name,
        sprite=f"event_{id}",
        description=text,
        tags=("event",),
        on={Interacted: greet},
        components=(
            Obstacle(),
            Interactive(verb="Approach", optional=True),
            BotHint(do="use"),
            Light(radius=76, colour=colour),
        ),
    )
