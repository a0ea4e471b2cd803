"""Rewards: what enemies, fights and chests give, and what shops sell. All is chosen by tag."""

from typing import Annotated

from torchfall.api import (
    Component,
    Died,
    Enemy,
    Entity,
    Game,
    Gear,
    Interacted,
    Interactive,
    Item,
    Light,
    Obstacle,
    Pickup,
    Player,
    Prop,
    Room,
    Spawned,
    Taken,
    Weapon,
    about,
)
from torchfall_dungeon.fights import RoomCleared

HEALTH_PACK = 15
COINS_PER_THREAT = 0.45
HEART_CHANCE_PER_THREAT = 0.03
BREAKABLE_COIN_CHANCE = 0.25
HEART_PRICE = 8
PRICE_RISE_PER_FLOOR = 0.3
WARE_HEIGHT = 9
REWARD_SPACING = 16
WARES: dict[str, type[Gear]] = {"weapon": Weapon, "item": Item}


class Stand(Component, kw_only=True):
    """Is stocked with one ware when it is spawned."""

    sells: Annotated[str, about("`weapon`, `item` or `health`.")]


def _pick(game: Game, kind: type[Gear], avoid: list[str]) -> Gear | None:
    pool = game.content(kind, "loot")
    return game.choose([gear for gear in pool if gear.id not in avoid] or pool, "loot")


def _reward(player: Player, kind: type[Gear], room: Room, x: float, y: float) -> None:
    """Something for this player alone, that they do not already carry."""
    lasting = [g.id for g in player.slots if g and not (isinstance(g, Item) and g.consumed)]
    if gear := _pick(room.game, kind, lasting):
        room.drop(gear.id, x, y, owner=player)


def _drop_spoils(event: Died) -> None:
    dead, random = event.entity, event.entity.game.random("loot")
    coins = hearts = 0
    if isinstance(dead.definition, Enemy):
        coins = int(dead.definition.threat * COINS_PER_THREAT + random.random())
        hearts = int(dead.definition.threat * HEART_CHANCE_PER_THREAT + random.random())
    elif "breakable" in dead.definition.tags:
        coins = int(random.random() < BREAKABLE_COIN_CHANCE)
    for thing, count in (("base:coin", coins), ("base:heart", hearts)):
        if count:
            dead.room.drop(thing, dead.x, dead.y, count=count, source=dead)


def _reward_fight(event: RoomCleared) -> None:
    room = event.room
    x, y = min(room.open_points(), key=lambda point: abs(complex(*point) - complex(*room.centre)))
    room.effect(x, y, "base:sparkle")
    if room.plan.type == "exit":
        for player in room.game.players:
            _reward(player, Weapon, room, x - REWARD_SPACING, y - REWARD_SPACING)
            _reward(player, Item, room, x + REWARD_SPACING, y - REWARD_SPACING)
    elif item := _pick(room.game, Item, []):
        room.drop(item.id, x, y)


def open_chest(chest: Entity, event: Interacted) -> None:
    latch = chest.get(Interactive)
    if latch and latch.verb:
        latch.verb = ""
        chest.animate("open")
        chest.effect("base:sparkle", "base:chest")
        for player in chest.game.players:
            _reward(player, Weapon, chest.room, chest.x, chest.y - REWARD_SPACING)
        chest.room.drop("base:coin", chest.x, chest.y - REWARD_SPACING, count=3, source=chest)


def stock(stand: Entity, event: Spawned) -> None:
    game, sign, stocked = stand.game, stand.get(Stand), stand.room.data.setdefault("stocked", [])
    thing, price = "base:heart", HEART_PRICE
    kind = WARES.get(sign.sells) if sign else None
    if kind and (gear := _pick(game, kind, stocked)):
        thing, price = gear.id, gear.price
    stocked.append(thing)
    ware = stand.room.spawn(thing, stand.x, stand.y)
    ware.attach(stand, y=WARE_HEIGHT)
    ware.price = round(price * (1 + PRICE_RISE_PER_FLOOR * (game.floor - 1)))


def _chime(event: Taken) -> None:
    if event.paid or isinstance(event.entity.definition, Gear):
        event.player.effect(sound="base:buy" if event.paid else "base:pickup")


def setup(game: Game) -> None:
    game.on(Died, _drop_spoils)
    game.on(RoomCleared, _reward_fight)
    game.on(Taken, _chime)


PROPS = (
    Prop(
        "coin", sprite="coin",
        components=(Pickup(money=1, magnet=56, sound="coin"), Light(radius=16, colour="#605020")),
    ),
    Prop(
        "heart", sprite="heart", description=f"Gives {HEALTH_PACK} health at once.",
        components=(Pickup(health=HEALTH_PACK), Light(radius=24, colour="#602828")),
    ),
    Prop(
        "chest", sprite="chest", description="A weapon for each of you.",
        on={Interacted: open_chest},
        components=(Obstacle(), Interactive(verb="Open"), Light(radius=72, colour="#806830")),
    ),
    *(
        Prop(
            f"{sells}_stand", sprite="pedestal", on={Spawned: stock},
            components=(Obstacle(), Stand(sells=sells), Light(radius=36, colour="#504028")),
        )
        for sells in ("weapon", "item", "health")
    ),
)  # fmt: skip
