"""Offers: each player's own choice of three relics, which stands in the room until it is taken.

The run counts the offers that it has made, and each player those that it has taken. So one who
joins late, or has left some behind, is offered the rest.
"""

import math
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Annotated

from torchfall.api import (
    Entity,
    Event,
    Filter,
    FloorOpened,
    Game,
    Interacted,
    Interactive,
    Layer,
    Light,
    Player,
    PlayerJoined,
    PlayerReturned,
    Prop,
    Relic,
    Resumed,
    Room,
    about,
    refers_to,
    tr,
    trn,
)

CARDS, MOST_CARDS = 3, 4
RARITY_CHANCES = {1: (1.0, 0.0), 2: (0.45, 0.1), 3: (0.15, 0.07)}
"""By rarity: its weight on the first floor, and what each floor adds."""
DEEPEST = 6
LEANING, MOST_LEANING = 0.55, 3.0  # for each relic that is held of the same family
AGAIN = 2  # on the weight of one that is held, so that copies are a way to build
REROLL_PRICE, REROLL_RISE = 8, 6
HEALTH_INSTEAD = 20
FOR_AN_EARLIER_FLOOR = 5  # in a run that was saved before there were relics
NO_FAMILY = {"loot", "curse", "team"}
BESIDE = 24
LEAVE = tr("Heal {health} instead", health=HEALTH_INSTEAD)


class Offer(Filter):
    """In the crawl: relics have been drawn for a player. If it is cancelled, the offer is gone."""

    player: Player
    relics: Annotated[
        list[Annotated[str, refers_to("relics", "A relic.")]], about("Up to four ids.")
    ]


def draw(player: Player, avoid: list[str], *, is_rare: bool) -> list[str]:
    """The ids of up to three relics, which lean to what the player holds."""
    game, drawn = player.game, list[str]()
    held = Counter(tag for relic in player.relics for tag in set(relic.tags) - NO_FAMILY)

    def weight(relic: Relic) -> float:
        first, per_floor = RARITY_CHANCES[relic.rarity]
        leaning = min(1 + LEANING * sum(held[tag] for tag in relic.tags), MOST_LEANING)
        luck = player.stat("luck") if relic.rarity > 1 else 1
        rarity = first + per_floor * (min(game.floor, DEEPEST) - 1)
        return relic.weight * rarity * leaning * luck * (AGAIN if player.count(relic.id) else 1)

    pool = [
        r for r in game.content(Relic, "loot") if weight(r) and player.count(r.id) < r.most_copies
    ]
    pool = [relic for relic in pool if not relic.unlock or player.has_unlock(relic.unlock)]
    pool = [relic for relic in pool if relic.rarity > 1 and is_rare] or pool
    pool = [relic for relic in pool if relic.id not in avoid] or pool
    while pool and len(drawn) < CARDS:
        (relic,) = game.random(f"offers/{player.id}").choices(pool, list(map(weight, pool)))
        drawn.append(relic.id)
        pool = [
            r for r in pool if r is not relic and not ("curse" in r.tags and "curse" in relic.tags)
        ]
    return drawn


def _use_up(offer: Entity, player: Player) -> None:
    player.data["base:offers_taken"] = player.data.get("base:offers_taken", 0) + 1
    left = offer.data.get("left", 1) - 1
    offer.data.clear()
    offer.data["left"] = left
    if offer.data["left"] > 0:
        _show(offer, player)
    else:
        offer.room.effect(offer.x, offer.y, "base:sparkle")
        offer.remove()


def _deal(offer: Entity, player: Player, avoid: list[str]) -> None:
    def show(_: Event) -> None:
        known = [id for id in asked.relics if player.game.find(Relic, id)][:MOST_CARDS]
        if not offer.alive:
            return
        if known and not asked.cancelled:
            offer.data["relics"] = known
            _show(offer, player)
        else:
            player.heal(HEALTH_INSTEAD * (not asked.cancelled))
            _use_up(offer, player)

    asked = Offer(player, draw(player, avoid, is_rare=bool(offer.data.get("is_rare"))))
    player.game.emit(asked)
    player.game.emit(Event(), show)  # which comes even if that is cancelled


def _show(offer: Entity, player: Player) -> None:
    """Its relics are drawn when it is first looked at, so that they lean to what is held then."""

    def chosen(option: str) -> None:
        if not (offer.alive and player.alive and offer.data.get("relics") == relics):
            return
        if option == reroll and player.coins < price:
            player.effect(sound="base:deny")
            _show(offer, player)
        elif option == reroll:
            player.coins -= price
            data["rerolls"] = data.get("rerolls", 0) + 1
            player.effect(sound="base:buy")
            _deal(offer, player, relics)
        else:
            if option == LEAVE:
                player.heal(HEALTH_INSTEAD)
            elif player.game.find(Relic, option):
                player.give(option)
                player.effect("base:sparkle", "base:rare")
            _use_up(offer, player)

    data, game = offer.data, player.game
    if not data.get("relics") or not all(game.find(Relic, id) for id in data["relics"]):
        _deal(offer, player, [])
        return
    relics, price = data["relics"], REROLL_PRICE + REROLL_RISE * data.get("rerolls", 0)
    reroll, more = tr("Reroll for {price}", price=price), data.get("left", 1) - 1
    text = trn(
        "You have {n} coin, and {health} of {full} health.",
        "You have {n} coins, and {health} of {full} health.",
        player.coins,
        health=round(player.health),
        full=round(player.max_health),
    )
    title = tr("Choose a relic ({more} more to come)", more=more) if more else tr("Choose a relic")
    player.show_cards(title, relics, chosen, options=(reroll, LEAVE), text=text)


def look(offer: Entity, event: Interacted) -> None:
    _show(offer, event.player)


def _place(player: Player, room: Room, x: float, y: float) -> Entity:
    offer = room.spawn("base:relic_offer", x, y)
    offer.owner = player
    return offer


def make(room: Room, x: float, y: float, *, is_rare: bool = False) -> bool:
    """One for each player. False if there are no relics to offer."""
    game, kept = room.game, room.game.storage("dungeon")
    if has_any := any(relic.weight for relic in game.content(Relic, "loot")):
        kept["offers"] = kept.get("offers", 0) + 1
        for player in game.players:
            _place(player, room, x, y).data["is_rare"] = is_rare
    return has_any


def _make_good(game: Game, players: Sequence[Player]) -> None:
    """What one has missed stands beside it, as one offer that goes on."""
    made = game.storage("dungeon").setdefault("offers", FOR_AN_EARLIER_FLOOR * (game.floor - 1))
    owed = {player.id: made - player.data.get("base:offers_taken", 0) for player in players}
    for room in game.rooms if any(owed.values()) else ():
        for each in room.entities(Layer.PROP):
            if each.definition.id == "base:relic_offer" and each.owner and each.owner.id in owed:
                owed[each.owner.id] -= each.data.get("left", 1)
    for player in (each for each in players if owed[each.id] > 0):
        points, beside = player.room.open_points(), (player.x + BESIDE, player.y)
        x, y = min(points, key=partial(math.dist, beside))
        _place(player, player.room, x, y).data["left"] = owed[player.id]
        player.tell(tr("The relics that you have missed wait beside you."))


def setup(game: Game) -> None:
    def for_one(event: PlayerJoined | PlayerReturned) -> None:
        _make_good(game, [each for each in game.players if each is event.player])

    game.on(FloorOpened, lambda _: _make_good(game, game.players))
    game.on(Resumed, lambda _: _make_good(game, game.players))
    game.on(PlayerJoined, for_one)
    game.on(PlayerReturned, for_one)


OFFER = Prop(
    "relic_offer", name="A relic", sprite="relic_offer", tags=("unlisted",), on={Interacted: look},
    description="One of three. It waits for you.",
    components=(Interactive(verb="Choose"), Light(radius=64, colour="#6858a0")),
)  # fmt: skip
