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
    Layer,
    Light,
    Obstacle,
    Pickup,
    Player,
    Prop,
    Room,
    RoomBuilt,
    Spawned,
    Taken,
    Tempered,
    Weapon,
    about,
)
from torchfall_dungeon import anvils, offers
from torchfall_dungeon.encounters import natives
from torchfall_dungeon.fights import RoomCleared
from torchfall_dungeon.itinerary import prize_of
from torchfall_dungeon.places import open_point

HEALTH_PACK = 15
GREAT_HEART, GREAT_HEART_GROWTH = 30, 5
GATHER_AFTER, GATHER_SECONDS, GATHER_STEP, GATHER_SPEED = 0.7, 4, 0.1, 280
COINS_PER_THREAT, ELITE_SPOILS = 0.35, 3
HEART_CHANCE_PER_THREAT = 0.03
BREAKABLE_COIN_CHANCE = 0.25
HEART_PRICE = 8
PRICE_RISE_PER_FLOOR = 0.3
WARE_HEIGHT = 9
REWARD_SPACING = 16
RARITY_CHANCES = {1: (1.0, 0.0), 2: (0.25, 0.2), 3: (0.05, 0.12)}
"""By rarity: its weight on the first floor, and what each floor or point of luck adds."""
PRIZE_COINS, BOSS_COINS, BOSS_SPACING = 20, 15, 48
DEEPEST_LUCK, SURE_LUCK = 6, 3  # with the last, nothing is common
REPEAT_PENALTY = 3
MIMIC_CHANCE = 0.3
WARES: dict[str, type[Gear]] = {"weapon": Weapon, "item": Item}


class Stand(Component, kw_only=True):
    """Is stocked with one ware when it is spawned."""

    sells: Annotated[
        str, about("`weapon`, `item` or `health`; or `gift`, a free item that is used up.")
    ]


def _chance(game: Game, gear: Gear, luck: int) -> float:
    first, per_floor = RARITY_CHANCES[gear.rarity]
    repeats = 0 if getattr(gear, "consumed", False) else game.storage("dungeon").get(gear.id, 0)
    depth = min(game.floor, DEEPEST_LUCK) - 1 + luck
    return gear.weight * (first + per_floor * depth) / (1 + REPEAT_PENALTY * repeats) ** 2


def _pick(game: Game, kind: type[Gear], avoid: list[str], luck: int = 0) -> Gear | None:
    """Rarer on deeper floors and with luck, and seldom what this run has offered before."""
    pool = [gear for gear in game.content(kind, "loot") if gear.weight and game.has_unlocked(gear)]
    pool = [gear for gear in pool if gear.rarity > 1 and luck >= SURE_LUCK] or pool
    if not (pool := [gear for gear in pool if gear.id not in avoid] or pool):
        return None
    (gear,) = game.random("loot").choices(pool, [_chance(game, each, luck) for each in pool])
    game.storage("dungeon")[gear.id] = game.storage("dungeon").get(gear.id, 0) + 1
    return gear


def reward(player: Player, kind: type[Gear], room: Room, x: float, y: float, luck: int = 0) -> None:
    """Something for this player alone, that they do not already carry."""
    lasting = [g.id for g in player.slots if g and not (isinstance(g, Item) and g.consumed)]
    if gear := _pick(room.game, kind, lasting, luck):
        room.drop(gear.id, x, y, owner=player)
        if gear.rarity > 1:
            room.effect(x, y, "base:sparkle", "base:rare")


def _spill_hoard(holder: Entity, luck: int) -> None:
    x, y = holder.x, holder.y - REWARD_SPACING
    for player in holder.game.players:
        reward(player, Weapon, holder.room, x, y, luck)
    holder.room.drop("base:coin", x, y, count=3, source=holder)


def _drop_spoils(event: Died) -> None:
    """Minions leave nothing, or their master could be farmed."""
    dead, random = event.entity, event.entity.game.random("loot")
    coins = hearts = 0
    if isinstance(dead.definition, Enemy) and dead.master is None:
        threat = dead.definition.threat * (ELITE_SPOILS if dead.data.get("elite") else 1)
        coins = int(threat * COINS_PER_THREAT + random.random())
        hearts = int(threat * HEART_CHANCE_PER_THREAT + random.random())
    elif "breakable" in dead.definition.tags:
        coins = int(random.random() < BREAKABLE_COIN_CHANCE)
    for thing, count in (("base:coin", coins), ("base:heart", hearts)):
        if count:
            dead.room.drop(thing, dead.x, dead.y, count=count, source=dead)
    if dead.data.get("hoard"):
        _spill_hoard(dead, SURE_LUCK)


def _reward_fight(event: RoomCleared) -> None:
    room, game, kept = event.room, event.room.game, event.room.game.storage("dungeon")
    x, y = open_point(room, *room.centre)
    room.effect(x, y, "base:sparkle")
    room.data["gather_at"] = game.time + GATHER_AFTER
    for player in game.players:
        player.trigger("cleared")
    if room.plan.type == "exit":
        for player in game.players:
            reward(player, Weapon, room, x - REWARD_SPACING, y - REWARD_SPACING, SURE_LUCK)
            reward(player, Item, room, x + REWARD_SPACING, y - REWARD_SPACING, SURE_LUCK)
        room.drop("base:coin", x, y - REWARD_SPACING, count=BOSS_COINS)
        offers.make(room, *open_point(room, x - BOSS_SPACING, y), is_rare=True)
        anvils.make(room, *open_point(room, x, y - BOSS_SPACING))
    elif room.plan.type == "fight":
        kept["fights_won"] = kept.get("fights_won", 0) + 1
        prize = room.data["prize"] = room.data.get("prize") or prize_of(game, room.plan)
        if prize == "anvil":
            anvils.make(room, x, y)
        elif prize == "health":
            for player in game.players:
                room.drop("base:great_heart", x, y, owner=player)
        elif prize == "coins":
            room.drop("base:coin", x, y, count=PRIZE_COINS)
        elif not (prize == "relic" and offers.make(room, x, y)) and (item := _pick(game, Item, [])):
            room.drop(item.id, x, y)


def _gather_coins(game: Game) -> None:
    """For a short while after a fight, all of its coins fly to the nearest player."""
    for room in (each for each in game.rooms if "gather_at" in each.data):
        if (since := game.time - room.data["gather_at"]) > GATHER_SECONDS:
            del room.data["gather_at"]
        for coin in room.entities(Layer.PICKUP) if since > 0 and room.players else ():
            pickup = coin.get(Pickup)
            if pickup and pickup.coins and not (coin.price or coin.owner):
                player = min(room.players, key=coin.distance_to)
                coin.glide(player.x, player.y, coin.distance_to(player) / GATHER_SPEED)


def grow_heartier(heart: Entity, event: Interacted) -> None:
    if heart.alive:
        heart.remove()
        event.player.max_health += GREAT_HEART_GROWTH
        event.player.heal(GREAT_HEART)
        event.player.effect("base:healing", "base:heal")


def _temper(event: Spawned) -> None:
    """A weapon that is found deeper down has been at an anvil, so that it is worth a swap."""
    found, floor = event.entity, event.entity.game.floor
    if isinstance(found.definition, Weapon) and floor > 1 and not found.get(Tempered):
        found.add((Tempered(level=min(floor, anvils.HIGHEST_LEVEL)),))


def _hide_mimic(event: RoomBuilt) -> None:
    room, game = event.room, event.room.game
    chests = (each for each in room.entities(Layer.PROP) if each.definition.id == "base:chest")
    if room.plan.type != "chest" or game.random("loot").random() >= MIMIC_CHANCE:
        return
    if (chest := next(chests, None)) and (mimic := game.choose(natives(game, "mimic"), "loot")):
        chest.remove()
        room.spawn(mimic.id, chest.x, chest.y).data["hoard"] = True


def open_chest(chest: Entity, event: Interacted) -> None:
    latch = chest.get(Interactive)
    if latch and latch.verb:
        latch.verb = ""
        chest.animate("open")
        chest.effect("base:sparkle", "base:chest")
        _spill_hoard(chest, SURE_LUCK if chest.room.plan.type == "secret" else 0)


def stock(stand: Entity, event: Spawned) -> None:
    game, sign, stocked = stand.game, stand.get(Stand), stand.room.data.setdefault("stocked", [])
    thing, price = "base:heart", HEART_PRICE
    kind = WARES.get(sign.sells) if sign else None
    if kind and (gear := _pick(game, kind, stocked)):
        thing, price = gear.id, gear.price
    elif sign and sign.sells == "gift":
        small = (
            item
            for item in game.content(Item, "loot")
            if item.consumed and item.weight and not item.unlock
        )
        gift = min(small, key=lambda item: item.price, default=None)
        thing, price = gift.id if gift else thing, 0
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
    game.on(RoomBuilt, _hide_mimic)
    game.on(Spawned, _temper)
    game.on(Taken, _chime)
    game.every(GATHER_STEP, lambda: _gather_coins(game))


PROPS = (
    Prop(
        "coin", sprite="coin",
        components=(Pickup(coins=1, magnet=56, sound="coin"), Light(radius=16, colour="#605020")),
    ),
    Prop(
        "heart", sprite="heart", description=f"Gives {HEALTH_PACK} health at once.",
        components=(Pickup(health=HEALTH_PACK), Light(radius=24, colour="#602828")),
    ),
    Prop(
        "great_heart", sprite="great_heart", on={Interacted: grow_heartier},
        description=f"Gives {GREAT_HEART} health, and {GREAT_HEART_GROWTH} full health for good.",
        components=(Interactive(verb="Take"), Light(radius=48, colour="#702828")),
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
        for sells in ("weapon", "item", "health", "gift")
    ),
)  # fmt: skip
