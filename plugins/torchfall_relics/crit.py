"""Relics that make hits critical, and make something of those that are."""

from torchfall.api import (
    Amount,
    Bonus,
    Damaged,
    Entity,
    Layer,
    Prop,
    Relic,
    StatusEffect,
    Strike,
    Synergy,
    Trigger,
    Triggered,
)
from torchfall_relics.company import company
from torchfall_relics.quarry import foes_around, is_boss, is_fighting, living_foe

TINT, TAGS = "#ff7a70", ("loot", "crit")
GLANCE_REACH, SHAVED_FOES = 90, 3
LEAST_FACTOR = 0.05
FALL_SECONDS, SWORD_RADIUS = 0.2, 28
FLOURISH_SECONDS, FLOURISH_PERCENT = 2, 20
CRACKED_SECONDS, CRACKED_LOSS = 4, 0.25


def _chance(share: float) -> dict[str, Bonus]:
    return {"crit_chance": Bonus(add=share)}


def spend_aim(bearer: Entity, hit: Damaged) -> None:
    if hit.critical and hit.source is bearer:
        bearer.cure("base:dead_aim")


def needs_aim(event: Triggered) -> bool:
    return not event.player.has("base:dead_aim") and is_fighting(event)


def glance(event: Triggered) -> bool:
    player, last = event.player, event.target
    if last is None:
        return False
    shaves = player.holding("base:close_shave") is not None
    others = foes_around(last, GLANCE_REACH, player)[: SHAVED_FOES if shaves else 1]
    for foe in others:
        foe.room.beam(last.x, last.y, foe.x, foe.y, "base:glance_line")
        amount = event.amount * event.holding.number("share")
        foe.damage(amount, "pierce", source=player, status="base:bleeding" if shaves else "")
        last = foe
    return bool(others)


def behead(event: Triggered) -> bool:
    foe, player = living_foe(event), event.player
    if not foe or foe.layer != Layer.ENEMY or is_boss(foe):
        return False
    if foe.health > foe.max_health * event.holding.number("share"):
        return False
    factor = max(LEAST_FACTOR, foe.stat("vulnerability") * player.stat("damage"))
    foe.damage(foe.health / factor + 1, source=player)
    foe.room.effect(foe.x, foe.y, "base:headsmans_cut", "base:reap", shake=2)
    return True


def call_the_shot(event: Triggered) -> None:
    for friend in company(event.player):
        if friend is not event.player:
            friend.apply("base:dead_aim")


def fray(event: Triggered) -> None:
    data, foe = event.holding.data, event.target
    data["crits"] = (data.get("crits", 0) + 1) % int(event.holding.number("crits"))
    if foe and not data["crits"]:
        sword = foe.room.spawn("base:falling_sword", foe.x, foe.y)
        sword.master = event.player
        if strike := sword.get(Strike):
            strike.damage = event.holding.number("blow")


CONTENT = (
    StatusEffect(
        "dead_aim",
        description="The next hit is critical.",
        seconds=10,
        prop="aim_glint",
        stats=_chance(1),
        on={Damaged: spend_aim},
    ),
    StatusEffect(
        "flourishing",
        description="Attacks faster.",
        seconds=FLOURISH_SECONDS,
        prop="chevrons",
        stats={"attack_speed": Bonus(percent=FLOURISH_PERCENT)},
    ),
    StatusEffect(
        "cracked_sight",
        description="Deals less, and no crits.",
        seconds=CRACKED_SECONDS,
        prop="stars",
        damage_factor=1 - CRACKED_LOSS,
        stats={"crit_chance": Bonus(factor=0)},
    ),
    Prop("aim_glint", sprite="aim_glint", tags=("unlisted",)),
    Prop(
        "falling_sword",
        sprite="falling_sword",
        tags=("unlisted",),
        components=(
            Strike(
                seconds=FALL_SECONDS,
                radius=SWORD_RADIUS,
                damage_type="slash",
                mask=Layer.ENEMY,
                effect="shockwave",
                sound="slam",
                shake=2,
            ),
        ),
    ),
    Relic(
        "hawks_eye",
        name="Hawk's Eye",
        sprite="hawks_eye",
        tags=TAGS,
        tint=TINT,
        description="It always finds the gap in the armour.",
        stats=_chance(0.12),
    ),
    Relic(
        "barbers_razor",
        name="Barber's Razor",
        sprite="barbers_razor",
        tags=TAGS,
        tint=TINT,
        description="A crit cuts for {damage} more, and the foe bleeds.",
        stats=_chance(0.05),
        triggers=(
            Trigger(
                when="crit",
                cooldown=0.5,
                damage=3,
                damage_type="slash",
                gives="bleeding",
                effect="headsmans_cut",
                sound="whip",
            ),
        ),
    ),
    Relic(
        "trick_coin",
        sprite="trick_coin",
        tags=TAGS,
        tint=TINT,
        stats=_chance(0.06),
        description="A crit glances on to another foe, for {share} of its damage.",
        numbers={"share": Amount(first=0.6, more=0.3, most=3, shown="percent")},
        triggers=(Trigger(when="crit", cooldown=0.2, run=glance, sound="parry"),),
    ),
    Relic(
        "metronome",
        sprite="metronome",
        tags=TAGS,
        tint=TINT,
        description="Every {cooldown} in a fight, your next hit is a sure crit.",
        stats={"crit_damage": Bonus(add=0.25)},
        triggers=(
            Trigger(when="fight", cooldown=3, run=needs_aim, gains="dead_aim", sound="switch"),
        ),
    ),
    Relic(
        "duellists_glove",
        name="Duellist's Glove",
        sprite="duellists_glove",
        tags=TAGS,
        tint=TINT,
        description=f"After a crit you attack {FLOURISH_PERCENT}% faster for {FLOURISH_SECONDS} s.",
        stats=_chance(0.06),
        triggers=(Trigger(when="crit", cooldown=0.5, gains="flourishing", sound="draw"),),
    ),
    Relic(
        "headsmans_hood",
        unlock="headsmans_hood",
        name="Headsman's Hood",
        sprite="headsmans_hood",
        tags=TAGS,
        tint=TINT,
        description="A crit kills a foe that it leaves under {share} health. Not bosses.",
        rarity=2,
        stats=_chance(0.1),
        numbers={"share": Amount(first=0.35, more=0.05, most=0.6, shown="percent")},
        triggers=(Trigger(when="crit", cooldown=0.1, run=behead),),
    ),
    Relic(
        "spotters_glass",
        name="Spotter's Glass",
        sprite="spotters_glass",
        tags=(*TAGS, "team"),
        description="Every {cooldown}, a crit marks its foe, and each friend's"
        " next hit is a sure crit.",
        tint=TINT,
        rarity=2,
        stats=_chance(0.06),
        triggers=(
            Trigger(when="crit", cooldown=5, run=call_the_shot, gives="marked", sound="ping"),
        ),
    ),
    Relic(
        "cracked_monocle",
        sprite="cracked_monocle",
        tags=(*TAGS, "curse"),
        tint=TINT,
        description=f"Curse: when hurt, you cannot crit and deal {CRACKED_LOSS:.0%} less"
        f" for {CRACKED_SECONDS} s.",
        rarity=2,
        weight=0.5,
        stats={**_chance(0.3), "crit_damage": Bonus(add=0.25)},
        triggers=(Trigger(when="hurt", gains="cracked_sight", sound="shatter"),),
    ),
    Relic(
        "hanging_sword",
        unlock="hanging_sword",
        sprite="hanging_sword",
        tags=TAGS,
        tint=TINT,
        rarity=3,
        description="Every {crits} crits, a great sword falls on the foe: {blow} to all near it.",
        stats=_chance(0.14),
        numbers={"crits": Amount(first=3, more=0), "blow": Amount(first=40)},
        triggers=(Trigger(when="crit", cooldown=0.25, run=fray),),
    ),
    Synergy(
        "red_harvest",
        needs_tags={"crit": 3},
        icon="hawks_eye",
        description="After a kill, your next hit is a sure crit.",
        triggers=(Trigger(when="kill", gains="dead_aim", sound="draw"),),
    ),
    Synergy(
        "close_shave",
        needs=("trick_coin", "barbers_razor"),
        description=f"The coin glances through {SHAVED_FOES} foes, and each of them bleeds.",
    ),
    Synergy(
        "ambush",
        needs_tags={"crit": 2, "dash": 2},
        icon="duellists_glove",
        description="Every {cooldown}, a dash makes your next hit a sure crit.",
        triggers=(
            Trigger(when="dash", cooldown=1.5, run=needs_aim, gains="dead_aim", sound="draw"),
        ),
    ),
)
