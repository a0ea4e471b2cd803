"""Relics that look after the party, and that turn abilities and healing into damage."""

import math

from torchfall.api import (
    Amount,
    Bonus,
    Damage,
    Entity,
    Layer,
    Player,
    Projectile,
    Relic,
    StatusEffect,
    Synergy,
    Trigger,
    Triggered,
)
from torchfall_relics.company import (
    are_friends,
    bleed,
    company,
    foes_near,
    is_first_here,
    most_hurt,
    shoot_at_a_foe,
)

TINT, TAGS = "#f5f0d0", ("loot", "support")
TEAM = (*TAGS, "team")
RALLY_SECONDS, RALLIED = 4, "base:rallied"
CENSER_RADIUS, WING_RADIUS, HALO_RADIUS, TRUMPET_RADIUS = 44, 40, 44, 90
CHALICE_REACH, CHALICE_RADIUS, FULLEST_CHALICE = 160, 36, 30
THREAD_LENGTH, THREAD_WIDTH, THREAD_STEP = 220, 8, 8
MOST_FEATHERS = 3


def rally(event: Triggered) -> None:
    for each in company(event.player):
        had = each.data.get(RALLIED, 0) if each.has(RALLIED) else 0
        each.data[RALLIED] = max(had, event.holding.number("more"))
        each.apply(RALLIED, source=event.player)


def strike_rallied(bearer: Entity, hit: Damage) -> None:
    if hit.source is bearer and hit.target is not bearer:
        hit.amount *= 1 + bearer.data.get(RALLIED, 0)


def _strike_around_all(player: Player, radius: float, damage: float, sprite: str) -> bool:
    """Each foe once, however many stand near it."""
    struck: dict[int, Entity] = {}
    for each in company(player):
        if near := foes_near(player, each, radius):
            each.effect(sprite)
            struck |= {foe.id: foe for foe in near}
    for foe in struck.values():
        foe.damage(damage, source=player)
    return bool(struck)


def swing_censer(event: Triggered) -> bool:
    damage = event.holding.number("smoke")
    return _strike_around_all(event.player, CENSER_RADIUS, damage, "base:holy_ring")


def break_bread(event: Triggered) -> None:
    eater = most_hurt(event.player)
    if eater.health < eater.max_health:
        eater.heal(event.holding.number("health"))
        eater.effect("base:healing", "base:heal")


def fill_chalice(event: Triggered) -> None:
    """No event tells of healing, so health is compared with what it was, less any wound."""
    data, health = event.holding.data, event.player.health
    gained = max(0, health + event.amount - data.get("health", math.inf))
    data["health"], data["held"] = health, min(FULLEST_CHALICE, data.get("held", 0) + gained)


def spill_chalice(event: Triggered) -> bool:
    fill_chalice(event)
    player, foe, data = event.player, event.target, event.holding.data
    if not (foe and data["held"] >= 1 and player.sees(foe)):
        return False
    if player.distance_to(foe) > CHALICE_REACH:
        return False
    for each in foes_near(player, foe, CHALICE_RADIUS):
        each.damage(data["held"] * event.holding.number("wrath"), source=player)
    data["held"] = 0
    foe.effect("base:holy_ring", "base:sanctuary")
    player.trigger("base:chalice_spilt")
    return True


def toast(event: Triggered) -> None:
    for each in company(event.player):
        each.apply("base:frenzied", source=event.player)


def pin_thread(event: Triggered) -> None:
    player = event.player
    event.holding.data["pin"] = [_place_of(player), player.x, player.y]


def _place_of(player: Player) -> str:
    return f"{player.game.floor}/{player.room.plan.x}/{player.room.plan.y}"


def tighten_thread(event: Triggered) -> bool:
    player, room = event.player, event.player.room
    ends = [(each.x, each.y) for each in company(player) if each is not player]
    place, *pin = event.holding.data.get("pin", [""])
    if place == _place_of(player):
        ends.append((pin[0], pin[1]))
    struck: dict[int, Entity] = {}
    for x, y in ends:
        length = math.hypot(x - player.x, y - player.y)
        if THREAD_STEP <= length <= THREAD_LENGTH and room.in_sight(player.x, player.y, x, y):
            room.beam(player.x, player.y, x, y, "base:sun_beam")
            steps = math.ceil(length / THREAD_STEP)
            for share in (step / steps for step in range(steps + 1)):
                at = player.x + (x - player.x) * share, player.y + (y - player.y) * share
                struck |= {foe.id: foe for foe in room.near(*at, THREAD_WIDTH, player.foes)}
    for foe in struck.values():
        foe.damage(event.holding.number("cut"), source=player)
    return bool(struck)


def judge(event: Triggered) -> bool:
    player = event.player
    seen = [each for each in player.room.entities(player.foes) if player.has_in_view(each)]
    seen = [each for each in seen if each.health and not each.invulnerable and player.sees(each)]
    if not seen:
        return False
    foe = max(seen, key=lambda each: each.health)
    foe.damage(event.holding.number("smite"), source=player, status="base:marked")
    player.room.beam(player.x, player.y, foe.x, foe.y, "base:sun_beam")
    return True


def pour(event: Triggered) -> None:
    for each in company(event.player):
        energy = each.energy + event.holding.number("energy")
        if energy > each.stat("max_energy"):
            shoot_at_a_foe(each, "base:holy_mote", event.holding.number("mote"))
        each.energy = energy


def cover(event: Triggered) -> bool:
    player, caught = event.player, 0
    for each in company(player):
        if count := player.room.clear_shots(each.x, each.y, WING_RADIUS):
            each.effect("base:holy_ring")
            caught += count
    if caught:
        damage = event.holding.number("mote")
        shoot_at_a_foe(player, "base:holy_mote", damage, min(caught, MOST_FEATHERS))
    return caught > 0


def _raise(player: Player, fallen: Player, health: float) -> None:
    fallen.revive(min(health, fallen.max_health))
    fallen.effect("base:healing", "base:revive")
    for prop in player.room.entities(Layer.PROP):
        if prop.definition.id == "base:grave" and prop.data.get("player") == fallen.id:
            prop.remove()


def sound_trumpet(event: Triggered) -> None:
    player = event.player
    here = (each for each in player.game.players if each.room is player.room)
    fallen = [each for each in here if not each.alive and are_friends(player, each)]
    if fallen and is_first_here(player, "base:last_trumpet"):
        for each in fallen:
            _raise(player, each, event.holding.number("health"))


def suffer(event: Triggered) -> None:
    bleed(event.player, event.holding.number("price"))
    _strike_around_all(event.player, HALO_RADIUS, event.holding.number("light"), "base:holy_ring")


def watch_over(event: Triggered) -> bool:
    ward = most_hurt(event.player)
    if event.target is None or ward.has("base:warded"):
        return False
    if is_first := is_first_here(event.player, "base:guardian_angel"):
        ward.apply("base:warded")
    return is_first


CONTENT = (
    Relic(
        "rally_standard",
        sprite="rally_standard",
        description="Your ability rallies you and your friends: {more} more damage for"
        f" {RALLY_SECONDS} s.",
        tags=TEAM,
        tint=TINT,
        numbers={"more": Amount(first=0.18, most=20, shown="percent")},
        most_copies=100,
        triggers=(Trigger(when="ability", run=rally, sound="horn"),),
    ),
    StatusEffect("rallied", seconds=RALLY_SECONDS, prop="chevrons", on={Damage: strike_rallied}),
    Relic(
        "pilgrims_censer",
        name="Pilgrim's Censer",
        sprite="pilgrims_censer",
        description="Each second, its smoke deals {smoke} to foes that are near you or a friend.",
        tags=TEAM,
        tint=TINT,
        numbers={"smoke": Amount(first=5)},
        triggers=(Trigger(when="fight", cooldown=1, run=swing_censer, sound="puff"),),
    ),
    Relic(
        "shared_loaf",
        sprite="shared_loaf",
        description="After each fight, whoever of you and your friends is most hurt regains"
        " {health} health.",
        tags=TEAM,
        tint=TINT,
        numbers={"health": Amount(first=4)},
        triggers=(Trigger(when="cleared", run=break_bread),),
    ),
    Relic(
        "wrath_chalice",
        sprite="wrath_chalice",
        description=f"It stores up to {FULLEST_CHALICE} health that you regain, and spills on"
        " foes for {wrath} a point.",
        tags=TAGS,
        tint=TINT,
        rarity=2,
        numbers={"wrath": Amount(first=7)},
        triggers=(Trigger(when="fight", run=spill_chalice), Trigger(when="hurt", run=fill_chalice)),
    ),
    Relic(
        "kindred_thread",
        sprite="kindred_thread",
        description="Threads run to your friends and to where you last dashed, and cut for"
        " {cut} twice a second.",
        tags=TEAM,
        tint=TINT,
        rarity=2,
        numbers={"cut": Amount(first=9)},
        triggers=(
            Trigger(when="fight", run=tighten_thread, sound="beam"),
            Trigger(when="dash", run=pin_thread),
        ),
    ),
    Relic(
        "judges_gavel",
        name="Judge's Gavel",
        sprite="judges_gavel",
        description="Every {cooldown}, the healthiest foe takes {smite} and is marked: all"
        " deal 30% more to it.",
        tags=TEAM,
        tint=TINT,
        numbers={"smite": Amount(first=12, more=30)},
        triggers=(Trigger(when="fight", cooldown=10, run=judge, sound="toll"),),
    ),
    Relic(
        "brimming_cruet",
        sprite="brimming_cruet",
        description="Kills give you and your friends {energy} energy. Whoever brims over"
        " shoots a mote for {mote}.",
        tags=TEAM,
        tint=TINT,
        numbers={"energy": Amount(first=5, most=100), "mote": Amount(first=10)},
        triggers=(Trigger(when="kill", cooldown=0.2, run=pour, effect="sparkle", sound="bubble"),),
    ),
    Projectile(
        "holy_mote",
        sprite="holy_mote",
        speed=190,
        lifetime=1.5,
        homing=400,
        knockback=20,
        end_effect="sparkle",
    ),
    Relic(
        "sheltering_wing",
        sprite="sheltering_wing",
        description="Every {cooldown}, a dash catches shots near you and your friends, and"
        f" returns {MOST_FEATHERS} for {{mote}}.",
        tags=TEAM,
        tint=TINT,
        numbers={"mote": Amount(first=10)},
        triggers=(Trigger(when="dash", cooldown=4, run=cover, sound="parry"),),
    ),
    Relic(
        "last_trumpet",
        sprite="last_trumpet",
        description="Your ability deals {damage} all around. Once a room, it raises fallen"
        " friends with {health} health.",
        tags=TEAM,
        tint=TINT,
        rarity=3,
        numbers={"health": Amount(first=40, more=15, most=100)},
        triggers=(
            Trigger(
                when="ability",
                damage=40,
                radius=TRUMPET_RADIUS,
                run=sound_trumpet,
                effect="shockwave",
                sound="horn",
            ),
        ),
    ),
    Relic(
        "martyrs_halo",
        unlock="martyrs_halo",
        name="Martyr's Halo",
        sprite="martyrs_halo",
        description="Your ability costs you {price} health, and deals {light} to foes near you"
        " or a friend.",
        tags=(*TEAM, "curse"),
        weight=0.5,
        tint=TINT,
        rarity=3,
        most_copies=4,
        stats={"ability_cooldown": Bonus(factor=0.7)},
        numbers={"price": Amount(first=2, more=1), "light": Amount(first=45)},
        triggers=(Trigger(when="ability", run=suffer, effect="holy_ring", sound="curse"),),
    ),
    Synergy(
        "guardian_angel",
        needs_tags={"support": 4},
        icon="sheltering_wing",
        description="Once a room, your ability wards whoever is most hurt against the next hit.",
        triggers=(Trigger(when="ability", run=watch_over, sound="sanctuary"),),
    ),
    Synergy(
        "communion",
        needs=("wrath_chalice", "shared_loaf"),
        description="Every {cooldown}, the chalice spills a toast: you and your friends deal"
        " 50% more for 6 s.",
        triggers=(Trigger(when="base:chalice_spilt", cooldown=20, run=toast, sound="bell"),),
    ),
)
