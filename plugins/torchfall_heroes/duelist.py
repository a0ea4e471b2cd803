"""The duelist, who parries, and whose dashes and crits feed each other."""

from torchfall.api import (
    Ability,
    Bonus,
    Damage,
    Damaged,
    Dashed,
    HeroClass,
    Player,
    Prop,
    StatusEffect,
)
from torchfall_heroes.body import BODY
from torchfall_heroes.quarry import foe_in_sight, is_dealt_by

HEALTH, RIPOSTE_COOLDOWN, GUARD_SECONDS, RIPOSTE_DAMAGE = 115, 3, 1, 20
TEMPO_CHANCE, TEMPO_SECONDS = 0.4, 2
FLICK_RADIUS, FLICK_DAMAGE, RIPOSTE_REACH = 28, 8, 200
FLOURISH_SECONDS = 1
ANSWERED, NEXT_FLOURISH = "base:riposted", "base:next_flourish"


def take_guard(player: Player) -> None:
    player.data.pop(ANSWERED, None)
    player.apply("base:en_garde")
    player.room.blast(
        player.x, player.y, FLICK_RADIUS, FLICK_DAMAGE, "pierce", source=player, knockback=0
    )


def parry(duelist: Player, hit: Damage) -> None:
    """No blade stops a burn, or the price of a curse of one's own."""
    if hit.target is not duelist or hit.cancelled or hit.status or hit.source is duelist:
        return
    hit.cancelled = True
    if duelist.data.get(ANSWERED):
        return
    duelist.data[ANSWERED] = True
    duelist.effect("base:blocked", "base:riposte", shake=2)
    duelist.apply("base:tempo")
    foe = hit.source
    if not (foe and foe.alive and foe.team not in ("", duelist.team) and duelist.sees(foe)):
        foe = foe_in_sight(duelist, RIPOSTE_REACH)
    if foe:
        duelist.room.beam(duelist.x, duelist.y, foe.x, foe.y, "base:spur_line")
        foe.effect("base:riposte_cut")
        damage = RIPOSTE_DAMAGE * duelist.stat("crit_damage")
        foe.damage(damage, "pierce", source=duelist, knockback=200)


def gain_tempo(duelist: Player, event: Dashed) -> None:
    duelist.apply("base:tempo")


def flourish(duelist: Player, hit: Damaged) -> None:
    now = duelist.game.time
    if hit.critical and is_dealt_by(duelist, hit) and now >= duelist.data.get(NEXT_FLOURISH, 0):
        duelist.data[NEXT_FLOURISH] = now + FLOURISH_SECONDS
        duelist.trigger("dash")


CLASS = HeroClass(
    "duelist",
    sprite="duelist",
    description="Swift. Dashes in, parries, and finds the gap.",
    passive=f"A dash or a parry adds {TEMPO_CHANCE:.0%} crit chance for {TEMPO_SECONDS} s. Once a"
    " second, a crit sets off your relics as if you had dashed.",
    health=HEALTH,
    speed=88,
    energy=70,
    dash_cooldown=0.4,
    weapons=("rapier", "pepperbox"),
    items=("potion",),
    ability=Ability(
        name="Riposte",
        description=f"Parries for {GUARD_SECONDS} s, and answers for"
        f" {2 * RIPOSTE_DAMAGE}, or more with crit damage.",
        icon="ability_riposte",
        sound="en_garde",
        cooldown=RIPOSTE_COOLDOWN,
        reach=24,
        use=take_guard,
    ),
    on={Dashed: gain_tempo, Damaged: flourish},
    unlock="duelist_class",
    components=BODY,
    death_sound="death",
)

STATUSES = (
    StatusEffect(
        "en_garde",
        description="Parries every hit, and answers the first.",
        seconds=GUARD_SECONDS,
        prop="guard_mark",
        on={Damage: parry},
    ),
    StatusEffect(
        "tempo",
        description=f"{TEMPO_CHANCE:.0%} more of its hits are critical.",
        seconds=TEMPO_SECONDS,
        prop="tempo_mark",
        stats={"crit_chance": Bonus(add=TEMPO_CHANCE)},
    ),
)

PROPS = (Prop("guard_mark", sprite="en_garde"), Prop("tempo_mark", sprite="tempo"))
