"""Relics of coins and luck: power from hoarding, from spending and from picking up."""

import math

from torchfall.api import (
    Amount,
    Bonus,
    Damage,
    Died,
    Entity,
    Pickup,
    Player,
    PlayerDied,
    Projectile,
    Prop,
    Relic,
    StatusEffect,
    Synergy,
    Taken,
    Trigger,
    Triggered,
    tr,
    trn,
)
from torchfall_relics.company import bleed, company, foes_near, shoot_at_a_foe

TINT, TAGS = "#ffd76a", ("loot", "greed")
TEAM = (*TAGS, "team")
FULLEST_HOARD, FULLEST_LEDGER = 150, 300
SLING_RESERVE, SLING_REACH, PAY_DIRT_SLUGS, PAY_DIRT_SPREAD = 20, 180, 5, 40
GILDED_COINS = 2
DIE_REACH, SIX_RADIUS = 200, 48
FIRST_FARE = 40
HEALTH_PER_COIN = 2


def _is_dealt_by(player: Player, hit: Damage) -> bool:
    return hit.source is player and hit.target is not player


def weigh_hoard(player: Player, hit: Damage) -> None:
    if _is_dealt_by(player, hit) and (held := player.holding("base:dragons_nest_egg")):
        hit.amount *= 1 + held.number("more") * min(player.coins, FULLEST_HOARD) / 10


def note_purchase(player: Player, event: Taken) -> None:
    if event.paid and (held := player.holding("base:gilt_ledger")):
        held.data["spent"] = min(FULLEST_LEDGER, held.data.get("spent", 0) + event.paid)
        bonus = held.number("more") * held.data["spent"] / 10
        player.tell(tr("Your ledger now gives {bonus} more damage.", bonus=f"{bonus:.0%}"))
        player.effect("base:sparkle", "base:chime")


def weigh_ledger(player: Player, hit: Damage) -> None:
    if _is_dealt_by(player, hit) and (held := player.holding("base:gilt_ledger")):
        hit.amount *= 1 + held.number("more") * held.data.get("spent", 0) / 10


def sling_a_coin(event: Triggered) -> bool:
    """No coin is wasted on pots, or on a foe that it could not reach."""
    player, foe = event.player, event.target
    if not (foe and player.sees(foe) and player.distance_to(foe) <= SLING_REACH):
        return False
    if player.coins <= SLING_RESERVE:
        return False
    player.coins -= 1
    count, spread = (PAY_DIRT_SLUGS, PAY_DIRT_SPREAD) if _scatters(player) else (1, 0)
    damage = event.holding.number("slug") / (2 if count > 1 else 1)
    player.shoot("base:gold_slug", player.angle_to(foe), count=count, spread=spread, damage=damage)
    return True


def _scatters(player: Player) -> bool:
    return player.holding("base:pay_dirt") is not None


def _gild(player: Player, foe: Entity) -> None:
    foe.apply("base:gilded", source=player)
    if "boss" not in foe.definition.tags:
        foe.apply("base:gold_stiff", source=player)
    foe.effect("base:sparkle", "base:chime")


def gild(event: Triggered) -> bool:
    foe = event.target
    if foe is None or not foe.alive or foe.has("base:gilded"):
        return False
    _gild(event.player, foe)
    return True


def crumble(statue: Entity, event: Died) -> None:
    pays = event.entity is statue and statue.master is None
    if pays and statue.game.find(Prop, "base:coin"):
        statue.room.drop("base:coin", statue.x, statue.y, count=GILDED_COINS, source=statue)


def pay_interest(event: Triggered) -> bool:
    held = event.holding
    interest = min(math.ceil(event.player.coins * held.number("rate")), int(held.number("most")))
    for each in company(event.player):
        each.coins += interest
    return interest > 0


def _is_a_coin(event: Taken) -> bool:
    return bool((pickup := event.entity.get(Pickup)) and pickup.coins)


def fling_alms(player: Player, event: Taken) -> None:
    if _is_a_coin(event) and (held := player.holding("base:beggars_bowl")):
        for each in company(player):
            shoot_at_a_foe(each, "base:flung_alms", held.number("alms"))


def rush(player: Player, event: Taken) -> None:
    if _is_a_coin(event):
        player.apply("base:gold_fever")


def roll(event: Triggered) -> bool:
    player, foe = event.player, event.target
    if foe is None or player.distance_to(foe) > DIE_REACH or not player.sees(foe):
        return False
    pips = player.random.randint(1, 6)
    foe.effect(f"base:die_face_{pips}", "base:bones")
    for each in foes_near(player, foe, SIX_RADIUS) if pips == 6 else [foe]:
        each.damage(pips * event.holding.number("pip"), source=player)
        if pips == 6 and player.holding("base:jackpot"):
            _gild(player, each)
    if pips == 6:
        foe.effect("base:shockwave", "base:rare")
    return True


def pay_the_ferryman(player: Player, event: PlayerDied) -> None:
    held = player.holding("base:ferrymans_obol")
    if event.player is not player or player.alive or held is None:
        return
    if player.coins >= (fare := held.data.get("fare", FIRST_FARE)):
        player.coins -= fare
        held.data["fare"] = 2 * fare
        player.revive(min(player.max_health, held.number("health")))
        player.effect("base:healing", "base:toll", shake=3)
        player.tell(
            trn(
                "The ferryman takes {n} coin. Next time it is {next}.",
                "The ferryman takes {n} coins. Next time it is {next}.",
                fare,
                next=2 * fare,
            )
        )


def collect_debt(event: Triggered) -> None:
    player, owed = event.player, int(event.holding.number("owed"))
    paid = min(owed, player.coins)
    player.coins -= paid
    bleed(player, HEALTH_PER_COIN * (owed - paid))


CONTENT = (
    Relic(
        "dragons_nest_egg",
        name="Dragon's Nest Egg",
        sprite="dragons_nest_egg",
        description=f"Deal {{more}} more for each 10 coins that you hold, up to {FULLEST_HOARD}"
        " coins.",
        tags=TAGS,
        tint=TINT,
        rarity=2,
        numbers={"more": Amount(first=0.025, shown="percent")},
        on={Damage: weigh_hoard},
    ),
    Relic(
        "gilt_ledger",
        sprite="gilt_ledger",
        description="Deal {more} more for each 10 coins that you spend on wares from now on,"
        f" up to {FULLEST_LEDGER}.",
        tags=TAGS,
        tint=TINT,
        numbers={"more": Amount(first=0.012, shown="percent")},
        on={Taken: note_purchase, Damage: weigh_ledger},
    ),
    Relic(
        "coin_sling",
        sprite="coin_sling",
        description="Every {cooldown}, an attack spends a coin on a piercing slug of"
        f" {{slug}}. It leaves you {SLING_RESERVE}.",
        tags=TAGS,
        tint=TINT,
        numbers={"slug": Amount(first=40)},
        triggers=(Trigger(when="attack", cooldown=4, run=sling_a_coin, sound="coin"),),
    ),
    Projectile(
        "gold_slug",
        sprite="gold_slug",
        damage_type="crush",
        size=6,
        speed=380,
        lifetime=0.6,
        pierce=9,
        end_effect="sparkle",
    ),
    Relic(
        "midas_finger",
        unlock="midas_finger",
        sprite="midas_finger",
        description="{chance} of hits turn a foe to gold: it stiffens, takes 30% more, and"
        f" dies into {GILDED_COINS} coins.",
        tags=TAGS,
        tint=TINT,
        rarity=3,
        triggers=(Trigger(when="hit", chance=0.15, run=gild),),
    ),
    StatusEffect("gilded", seconds=3, prop="gold_leaf", vulnerability=1.3, on={Died: crumble}),
    StatusEffect("gold_stiff", name="Stiff", seconds=1.5, speed_factor=0.1),
    Prop("gold_leaf", sprite="gold_leaf"),
    Relic(
        "piggy_bank",
        sprite="piggy_bank",
        description="After each fight, you and your friends each get {rate} of your coins, up"
        " to {most}.",
        tags=TEAM,
        tint=TINT,
        most_copies=20,
        numbers={"rate": Amount(first=0.04, shown="percent"), "most": Amount(first=3)},
        triggers=(Trigger(when="cleared", run=pay_interest, effect="sparkle", sound="buy"),),
    ),
    Relic(
        "beggars_bowl",
        name="Beggar's Bowl",
        sprite="beggars_bowl",
        description="For each coin that you pick up, you and each friend fling a seeking one"
        " for {alms}.",
        tags=TEAM,
        tint=TINT,
        numbers={"alms": Amount(first=20)},
        on={Taken: fling_alms},
    ),
    Projectile(
        "flung_alms",
        sprite="gold_slug",
        damage_type="crush",
        speed=200,
        lifetime=1.5,
        homing=400,
        bounces=2,
        end_effect="sparkle",
        end_sound="coin",
    ),
    Relic(
        "loaded_die",
        sprite="loaded_die",
        description="Every {cooldown}, roll a die at the nearest foe, for {pip} a pip. A six"
        " hits all around it.",
        tags=TAGS,
        tint=TINT,
        stats={"luck": Bonus(percent=10)},
        numbers={"pip": Amount(first=4)},
        triggers=(Trigger(when="fight", cooldown=3, run=roll),),
    ),
    Relic(
        "ferrymans_obol",
        name="Ferryman's Obol",
        sprite="ferrymans_obol",
        weight=0.6,
        description=f"When you fall, pay {FIRST_FARE} coins to rise with {{health}} health. The"
        " fare then doubles.",
        tags=TAGS,
        tint=TINT,
        rarity=2,
        most_copies=5,
        numbers={"health": Amount(first=30, more=15)},
        on={PlayerDied: pay_the_ferryman},
    ),
    Relic(
        "usurers_note",
        name="Usurer's Note",
        sprite="usurers_note",
        description="After each fight you owe {owed} coins. Each one that you lack costs"
        f" {HEALTH_PER_COIN} health.",
        tags=(*TAGS, "curse"),
        weight=0.5,
        tint=TINT,
        rarity=2,
        most_copies=20,
        stats={"damage": Bonus(percent=35)},
        numbers={"owed": Amount(first=4)},
        triggers=(Trigger(when="cleared", run=collect_debt, effect="summon", sound="curse"),),
    ),
    Synergy(
        "gold_rush",
        needs_tags={"greed": 3},
        icon="piggy_bank",
        on={Taken: rush},
        description="For 4 s after you pick up a coin, you attack 30% faster and run 20% faster.",
    ),
    StatusEffect(
        "gold_fever",
        seconds=4,
        prop="gold_leaf",
        speed_factor=1.2,
        stats={"attack_speed": Bonus(percent=30)},
    ),
    Synergy(
        "jackpot",
        needs=("loaded_die", "midas_finger"),
        description="A six turns every foe that it hits to gold.",
    ),
    Synergy(
        "pay_dirt",
        needs=("coin_sling", "blunderbuss"),
        description=f"The sling's coin is cut into a spray of {PAY_DIRT_SLUGS} slugs, each half"
        " as heavy.",
    ),
)
