"""Relics by which a dash strikes, leaves something behind, or readies a blow."""

import math
from collections.abc import Callable

from torchfall.api import (
    Amount,
    Bonus,
    Collider,
    Died,
    Entity,
    Layer,
    Lifetime,
    Projectile,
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

TINT, TAGS = "#8ff0d0", ("loot", "dash")
DASH_SECONDS = 0.2
CUT_WIDTH, LONGEST_CUT = 12, 240
FUSE_SECONDS, CRACKER_RADIUS = 0.5, 34
SPRING_KNOCKBACK = 260
CAPE_RADIUS, CAPE_SHOTS, CAPE_FAN = 44, 6, 8
WIND_RADIUS, WIND_SECONDS, WIND_PERCENT = 96, 2, 20
STOMP_RADIUS = 40
BONFIRE_RADIUS, BONFIRE_DAMAGE = 48, 40
BEAT_SECONDS, REST_SECONDS = 0.5, 3
DEVIL_DASHES = 3


def on_landing(moment: str) -> Callable[[Triggered], None]:
    """For a dash's trigger: notes where the dash began, and sets off a moment as it ends."""

    def take_off(event: Triggered) -> None:
        player, room = event.player, event.player.room
        event.holding.data["from"] = [player.x, player.y]

        def land() -> None:
            if player.room is room:
                player.trigger(moment)

        player.game.after(DASH_SECONDS, land)

    return take_off


def cut_through(event: Triggered) -> bool:
    player = event.player
    x, y = event.holding.data.get("from", (player.x, player.y))
    dx, dy = player.x - x, player.y - y
    if (length := math.hypot(dx, dy)) > LONGEST_CUT:
        return False
    steps = 1 + int(length / CUT_WIDTH)
    points = ((x + dx * step / steps, y + dy * step / steps) for step in range(steps + 1))
    cut = {
        foe.id: foe for point in points for foe in player.room.near(*point, CUT_WIDTH, player.foes)
    }
    for foe in cut.values():
        foe.damage(event.holding.number("cut"), "slash", source=player)
    if cut:
        player.room.beam(x, y, player.x, player.y, "base:spur_line")
    return bool(cut)


def drop_cracker(event: Triggered) -> bool:
    if not is_fighting(event):
        return False
    player = event.player
    cracker = player.room.spawn("base:lit_cracker", player.x, player.y)
    cracker.master = player
    if strike := cracker.get(Strike):
        strike.damage = event.holding.number("bang")
    return True


def uncoil(event: Triggered) -> bool:
    player, foe = event.player, living_foe(event)
    if not (foe and player.has("base:wound_up")):
        return False
    player.cure("base:wound_up")
    foe.damage(event.holding.number("blow"), source=player, knockback=SPRING_KNOCKBACK)
    foe.effect("base:pop", "base:thump")
    return True


def sweep(event: Triggered) -> bool:
    player = event.player
    caught = min(CAPE_SHOTS, player.room.clear_shots(player.x, player.y, CAPE_RADIUS))
    if caught:
        angle = player.angle_to(event.target) if event.target else player.facing
        damage = event.holding.number("each")
        player.shoot(
            "base:banderilla", angle, count=caught, spread=CAPE_FAN * (caught - 1), damage=damage
        )
    return bool(caught)


def leave_double(event: Triggered) -> bool:
    if not is_fighting(event):
        return False
    player = event.player
    double = player.room.spawn("base:straw_decoy", player.x, player.y)
    double.master, double.team = player, player.team
    double.add((Lifetime(seconds=event.holding.number("time")),))
    return True


def fall_apart(double: Entity, event: Died) -> None:
    player = next((each for each in double.game.players if each is double.master), None)
    if event.entity is not double or player is None:
        return
    room, x, y = double.room, double.x, double.y
    if player.holding("base:bonfire_night"):
        room.effect(x, y, "base:explosion", "base:explosion", shake=2)
        room.blast(
            x, y, BONFIRE_RADIUS, BONFIRE_DAMAGE, "fire", source=player, status="base:burning"
        )
    else:
        room.effect(x, y, "base:dust", "base:puff")


def raise_wind(event: Triggered) -> None:
    player = event.player
    for friend in company(player):
        if player.distance_to(friend) <= WIND_RADIUS:
            friend.apply("base:slipstreaming")


def keep_dancing(event: Triggered) -> None:
    event.holding.data["rested"] = 0


def pinch(event: Triggered) -> None:
    """The price is no hit, so it gives no moment of mercy and sets nothing off."""
    player, data = event.player, event.holding.data
    data["rested"] = data.get("rested", 0) + BEAT_SECONDS if is_fighting(event) else 0
    if data["rested"] >= REST_SECONDS and player.health > 1:
        data["rested"] = 0
        player.health = max(1, player.health - event.holding.number("price"))
        player.effect("base:headsmans_cut", "base:hurt")


def stomp(event: Triggered) -> bool:
    foes = foes_around(event.player, STOMP_RADIUS, event.player)
    for foe in foes:
        if not is_boss(foe):
            foe.apply("base:dazed", source=event.player)
    return bool(foes)


def is_third_dash(event: Triggered) -> bool:
    data = event.holding.data
    data["dashes"] = min(DEVIL_DASHES, data.get("dashes", 0) + 1)
    if due := data["dashes"] == DEVIL_DASHES and is_fighting(event):
        data["dashes"] = 0
    return bool(due)


def ring_of_knives(event: Triggered) -> bool:
    if fights := is_fighting(event):
        player, number = event.player, event.holding.number
        count, damage = int(number("knives")), number("each")
        player.shoot("base:dancing_knife", player.facing, count=count, spread=360, damage=damage)
    return fights


CONTENT = (
    StatusEffect("wound_up", description="The next hit is heavier.", seconds=3, prop="wind_curls"),
    StatusEffect(
        "slipstreaming",
        description="Moves and attacks faster.",
        seconds=WIND_SECONDS,
        prop="wind_curls",
        stats={"speed": Bonus(percent=WIND_PERCENT), "attack_speed": Bonus(percent=WIND_PERCENT)},
    ),
    Prop("wind_curls", sprite="wind_curls", tags=("unlisted",)),
    Prop(
        "lit_cracker",
        sprite="parting_gift",
        tags=("unlisted",),
        components=(
            Strike(
                seconds=FUSE_SECONDS,
                radius=CRACKER_RADIUS,
                damage_type="fire",
                mask=Layer.ENEMY,
                effect="explosion",
                sound="crack",
                shake=1,
            ),
        ),
    ),
    Prop(
        "straw_decoy",
        sprite="straw_decoy",
        tags=("unlisted",),
        health=100_000,
        components=(Collider(mass=1000),),
        on={Died: fall_apart},
    ),
    Projectile(
        "sleeve_knife",
        sprite="sleeve_knife",
        damage_type="pierce",
        speed=300,
        lifetime=0.6,
        size=8,
        knockback=20,
    ),
    Projectile(
        "dancing_knife",
        sprite="sleeve_knife",
        damage_type="slash",
        speed=220,
        lifetime=0.9,
        size=8,
        knockback=10,
        pierce=9,
        returns=True,
    ),
    Projectile(
        "banderilla",
        sprite="sleeve_knife",
        damage_type="pierce",
        speed=260,
        lifetime=1,
        homing=360,
    ),
    Projectile(
        "dust_devil",
        sprite="dust_devil",
        speed=110,
        lifetime=2,
        size=18,
        pierce=5,
        bounces=3,
        homing=120,
        knockback=-90,
    ),
    Relic(
        "razor_spurs",
        sprite="razor_spurs",
        tags=TAGS,
        tint=TINT,
        description="Every {cooldown}, a dash cuts all foes along its path for {cut}.",
        numbers={"cut": Amount(first=16)},
        triggers=(
            Trigger(when="base:spurs_landed", cooldown=1.5, run=cut_through, sound="reap"),
            Trigger(when="dash", run=on_landing("base:spurs_landed")),
        ),
    ),
    Relic(
        "parting_gift",
        sprite="parting_gift",
        tags=TAGS,
        tint=TINT,
        description="Every {cooldown}, a dash leaves a firecracker, which bursts for {bang}.",
        numbers={"bang": Amount(first=14)},
        triggers=(Trigger(when="dash", cooldown=2, run=drop_cracker, sound="fuse"),),
    ),
    Relic(
        "coiled_spring",
        sprite="coiled_spring",
        tags=TAGS,
        tint=TINT,
        description="Every {cooldown}, a dash winds up your next hit: {blow} more,"
        " and a great shove.",
        numbers={"blow": Amount(first=14)},
        triggers=(
            Trigger(when="dash", cooldown=2, gains="wound_up", sound="draw"),
            Trigger(when="hit", cooldown=0.1, run=uncoil),
        ),
    ),
    Relic(
        "sleeve_knives",
        sprite="sleeve_knives",
        tags=TAGS,
        tint=TINT,
        description="Every {cooldown}, a dash flings {count} knives at the nearest"
        " foe, for {damage} each.",
        triggers=(
            Trigger(
                when="dash",
                cooldown=1.5,
                run=is_fighting,
                shoots="sleeve_knife",
                count=3,
                damage=5,
                sound="thrust",
            ),
        ),
    ),
    Relic(
        "swallow_kite",
        sprite="swallow_kite",
        tags=(*TAGS, "team"),
        tint=TINT,
        most_copies=6,
        description=f"Every {{cooldown}}, a dash makes you and friends near move and attack"
        f" {WIND_PERCENT}% faster for {WIND_SECONDS} s.",
        stats={"dash_cooldown": Bonus(percent=-10), "speed": Bonus(percent=3)},
        triggers=(Trigger(when="dash", cooldown=3, run=raise_wind, sound="puff"),),
    ),
    Relic(
        "matadors_cape",
        name="Matador's Cape",
        sprite="matadors_cape",
        tags=TAGS,
        tint=TINT,
        description="Every {cooldown}, a dash sweeps up shots near you and"
        f" throws up to {CAPE_SHOTS}"
        " back, for {each} each.",
        rarity=2,
        numbers={"each": Amount(first=12)},
        triggers=(Trigger(when="dash", cooldown=2, run=sweep, effect="whirl", sound="parry"),),
    ),
    Relic(
        "straw_double",
        sprite="straw_double",
        tags=TAGS,
        tint=TINT,
        rarity=2,
        most_copies=5,
        description="Every {cooldown}, a dash leaves a scarecrow, which draws foes"
        " and shots for {time}.",
        numbers={"time": Amount(first=3, more=0.5, shown="seconds")},
        triggers=(
            Trigger(when="dash", cooldown=9, run=leave_double, effect="dust", sound="deploy"),
        ),
    ),
    Relic(
        "red_shoes",
        unlock="red_shoes",
        sprite="red_shoes",
        tags=(*TAGS, "curse"),
        tint=TINT,
        rarity=2,
        weight=0.5,
        description=f"Curse: each {REST_SECONDS} s of a fight without a dash costs"
        " {price} health,"
        " but never your last.",
        most_copies=10,
        numbers={"price": Amount(first=2)},
        stats={"damage": Bonus(percent=30), "dash_cooldown": Bonus(factor=0.7)},
        triggers=(
            Trigger(when="fight", run=pinch),
            Trigger(when="dash", run=keep_dancing),
            Trigger(when="cleared", run=keep_dancing),
        ),
    ),
    Relic(
        "meteor_greaves",
        unlock="meteor_greaves",
        sprite="meteor_greaves",
        tags=TAGS,
        tint=TINT,
        rarity=3,
        description="Every {cooldown}, a dash ends in a quake: {damage} to foes"
        " near, and all but bosses reel.",
        triggers=(
            Trigger(
                when="base:greaves_landed",
                cooldown=2.5,
                run=stomp,
                damage=30,
                radius=STOMP_RADIUS,
                effect="shockwave",
                sound="slam",
            ),
            Trigger(when="dash", run=on_landing("base:greaves_landed")),
        ),
    ),
    Synergy(
        "dust_devil",
        needs_tags={"dash": 3},
        icon="swallow_kite",
        description="Every third dash looses a whirlwind, which hunts through foes"
        " for {damage} each.",
        triggers=(
            Trigger(
                when="dash",
                cooldown=1.5,
                run=is_third_dash,
                shoots="dust_devil",
                damage=18,
                sound="whirl",
            ),
        ),
    ),
    Synergy(
        "bonfire_night",
        needs=("straw_double", "parting_gift"),
        description=f"The scarecrow ends in a blast of {BONFIRE_DAMAGE}, which sets foes alight.",
    ),
    Synergy(
        "blade_dancer",
        needs=("sleeve_knives", "dagger"),
        description="Every {cooldown}, a dash also throws a ring of {knives}"
        " knives, which fly back to you.",
        numbers={"knives": Amount(first=8), "each": Amount(first=7)},
        triggers=(Trigger(when="dash", cooldown=2, run=ring_of_knives, sound="boomerang"),),
    ),
)
