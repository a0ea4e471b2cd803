"""Venom: poison foes and make them bleed, and let time do the rest."""

from torchfall.api import (
    Amount,
    Bonus,
    Damage,
    Player,
    Prop,
    Relic,
    StatusEffect,
    Synergy,
    Trigger,
    Triggered,
)
from torchfall_relics.company import company, most_hurt
from torchfall_relics.elemental import (
    BLEEDING,
    BURNING,
    CHILLED,
    FROZEN,
    IN_VIEW,
    OILED,
    POISONED,
    SHOCKED,
    WET,
    foes_near,
    has_any,
    is_nth_hit,
)

TINT = "#a5e86f"
TAGS, TEAM, CURSE = ("loot", "venom"), ("loot", "venom", "team"), ("loot", "venom", "curse")
SAW_HITS = 4
AILMENTS = (
    BURNING,
    OILED,
    CHILLED,
    FROZEN,
    WET,
    SHOCKED,
    POISONED,
    BLEEDING,
    "base:dazed",
    "base:marked",
)
MOST_FESTERING = 10
CHALICE_PRICE = 5
CONTAGION_RADIUS = 48
AMBUSH_SECONDS = 1


def saw(event: Triggered) -> bool:
    if (foe := event.target) and is_nth_hit(event, foe, SAW_HITS):
        foe.damage(event.holding.number("harm"), "slash", source=event.player, status=BLEEDING)
        foe.effect("base:blood_spurt", "base:reap")
    return True


def let_blood(event: Triggered) -> bool:
    dead, patient = event.target, most_hurt(event.player)
    if not (dead and dead.master is None and has_any(dead, POISONED, BLEEDING)):
        return False
    if patient.health >= patient.max_health:
        return False
    patient.heal(event.holding.number("health"))
    patient.effect("base:healing", "base:heal")
    return True


def share_scent(event: Triggered) -> bool:
    if is_bleeding := has_any(event.target, BLEEDING):
        for each in company(event.player):
            each.apply("base:blood_scent", source=event.player)
    return is_bleeding


def grind(event: Triggered) -> bool:
    if not (foe := event.target) or not (ailments := sum(map(foe.has, AILMENTS))):
        return False
    foe.damage(ailments * event.holding.number("harm"), "poison", source=event.player)
    foe.effect("base:spark")
    return True


def fester(player: Player, hit: Damage) -> None:
    if hit.source is not player or hit.status not in (POISONED, BLEEDING):
        return
    if hydra := player.holding("base:hydra_head"):
        name = f"base:hydra_head/{hit.status}"
        pangs = hit.target.data.get(name, 0)
        hit.amount *= 1 + pangs * hydra.number("growth")
        hit.target.data[name] = min(MOST_FESTERING, pangs + 1)


def taint(event: Triggered) -> bool:
    if not (event.target and event.target.alive):
        return False
    event.target.apply(BLEEDING, source=event.player)
    return True


def drink(event: Triggered) -> None:
    player = event.player
    player.health = max(min(1, player.health), player.health - CHALICE_PRICE)


def infect(event: Triggered) -> bool:
    player = event.player
    for sick in foes_near(player, player, IN_VIEW):
        for status in filter(sick.has, (POISONED, BLEEDING)):
            for foe in foes_near(player, sick, CONTAGION_RADIUS):
                if not foe.has(status):
                    foe.apply(status, source=player)
                    foe.effect("base:venom_puff")
                    return True
    return False


def coil_up(event: Triggered) -> None:
    event.holding.data["until"] = event.player.game.time + AMBUSH_SECONDS


def ambush(event: Triggered) -> bool:
    return bool(event.player.game.time < event.holding.data.pop("until", 0))


CONTENT = (
    Relic(
        "adder_tooth",
        sprite="adder_tooth",
        tags=TAGS,
        tint=TINT,
        description="{chance} of hits poison the foe for 10 a second."
        " Poison spreads from those who die.",
        triggers=(
            Trigger(when="hit", chance=0.12, gives="poisoned", effect="venom_puff", sound="bite"),
        ),
    ),
    Relic(
        "rusty_saw",
        sprite="rusty_saw",
        tags=TAGS,
        tint=TINT,
        description="Every 4th hit on the same foe deals {harm} more,"
        " and makes it bleed for 6 a second.",
        numbers={"harm": Amount(first=4, more=8)},
        triggers=(Trigger(when="hit", cooldown=0.2, run=saw),),
    ),
    Relic(
        "death_cap",
        sprite="death_cap",
        tags=TAGS,
        tint=TINT,
        description="When you are hurt, a cloud of spores poisons all foes near you"
        " and deals {damage}.",
        triggers=(
            Trigger(
                when="hurt",
                cooldown=1,
                damage=10,
                damage_type="poison",
                radius=48,
                gives="poisoned",
                effect="venom_puff",
                sound="puff",
            ),
        ),
    ),
    Relic(
        "physicians_leech",
        name="Physician's Leech",
        sprite="physicians_leech",
        tags=TEAM,
        tint=TINT,
        description="Every {cooldown}, a poisoned or bleeding kill gives {health}"
        " health to the most hurt of you.",
        numbers={"health": Amount(first=1)},
        triggers=(Trigger(when="kill", cooldown=2, run=let_blood),),
    ),
    Relic(
        "shark_fin",
        sprite="shark_fin",
        tags=TEAM,
        tint=TINT,
        rarity=2,
        description="Every {cooldown}, a hit on a bleeding foe bites for {damage};"
        " you and friends attack 15% faster.",
        triggers=(
            Trigger(
                when="hit",
                cooldown=1.5,
                damage=6,
                damage_type="slash",
                run=share_scent,
                effect="blood_spurt",
                sound="bite",
            ),
        ),
    ),
    Relic(
        "witchs_mortar",
        name="Witch's Mortar",
        sprite="witchs_mortar",
        tags=TAGS,
        tint=TINT,
        description="Every {cooldown}, a hit deals {harm} more for each different"
        " ailment that the foe has.",
        numbers={"harm": Amount(first=4)},
        triggers=(Trigger(when="hit", cooldown=1, run=grind, sound="bubble"),),
    ),
    Relic(
        "hydra_head",
        unlock="hydra_head",
        sprite="hydra_head",
        tags=TAGS,
        tint=TINT,
        rarity=3,
        description="Every {cooldown}, a hit poisons."
        " Your poison and bleeding grow {growth} each pang, 10 times.",
        numbers={"growth": Amount(first=0.1, most=20, shown="percent")},
        on={Damage: fester},
        triggers=(
            Trigger(when="hit", cooldown=5, gives="poisoned", effect="venom_puff", sound="bite"),
        ),
    ),
    Relic(
        "tainted_chalice",
        unlock="tainted_chalice",
        sprite="tainted_chalice",
        tags=CURSE,
        tint=TINT,
        rarity=2,
        weight=0.5,
        description="Every {cooldown}, a hit deals {damage}, poisons and draws blood."
        " Each fight won costs 5 health.",
        triggers=(
            Trigger(
                when="hit",
                cooldown=4,
                damage=8,
                damage_type="poison",
                gives="poisoned",
                run=taint,
                effect="venom_puff",
                sound="splat",
            ),
            Trigger(when="cleared", run=drink, effect="venom_puff", sound="curse"),
        ),
    ),
    Synergy(
        "pestilence",
        icon="pestilence",
        needs_tags={"venom": 3},
        description="Every {cooldown}, one foe's poison or bleeding passes to"
        " another that stands near it.",
        triggers=(Trigger(when="fight", cooldown=2, run=infect, sound="puff"),),
    ),
    Synergy(
        "vipers_kiss",
        name="Viper's Kiss",
        needs=("adder_tooth", "dagger"),
        description="Your first hit within 1 s of a dash deals {damage} more, and always poisons.",
        triggers=(
            Trigger(
                when="hit",
                cooldown=0.5,
                damage=8,
                damage_type="poison",
                gives="poisoned",
                run=ambush,
                effect="venom_puff",
                sound="bite",
            ),
            Trigger(when="dash", run=coil_up),
        ),
    ),
    StatusEffect(
        "blood_scent",
        description="Attacks 15% faster.",
        seconds=2.5,
        prop="blood_scent_mark",
        stats={"attack_speed": Bonus(percent=15)},
    ),
    Prop("blood_scent_mark", sprite="blood_scent"),
)
