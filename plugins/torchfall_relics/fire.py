"""Fire: set foes alight, oil them so that they burn twice as hard, and feed on the flames."""

from torchfall.api import (
    Amount,
    Bonus,
    Entity,
    Lifetime,
    Light,
    Projectile,
    Prop,
    Relic,
    Script,
    Synergy,
    Trigger,
    Triggered,
)
from torchfall_relics.company import company
from torchfall_relics.elemental import (
    BURNING,
    IN_VIEW,
    around_party,
    foes_along,
    foes_near,
    has_any,
    linger,
    place,
    point_of,
)

TINT = "#ff9a4a"
TAGS, TEAM, CURSE = ("loot", "fire"), ("loot", "fire", "team"), ("loot", "fire", "curse")
PATCH_RADIUS, PATCH_SECONDS = 18, 3
TONGUE_LENGTH = 64
BEACON_RADIUS = 52
ERUPTION_RADIUS, MOST_ERUPTIONS = 20, 8


def is_alight(event: Triggered) -> bool:
    return has_any(event.target, BURNING)


def is_unlit(event: Triggered) -> bool:
    return not is_alight(event)


def smoulder(self: Entity) -> Script:
    return linger(self, PATCH_RADIUS, "fire", BURNING)


def leave_fire(event: Triggered) -> None:
    place("base:floor_fire", event.player, event.player, event.holding.number("harm"))


def leave_pyre(event: Triggered) -> bool:
    if event.target and is_alight(event):
        place("base:floor_fire", event.target, event.player, event.holding.number("harm"))
    return is_alight(event)


def fan_flames(event: Triggered) -> bool:
    player, foe = event.player, event.target
    if not (foe and is_alight(event)):
        return False
    angle = player.angle_to(foe)
    end = point_of(foe, angle, foe.room.ray(foe.x, foe.y, angle, TONGUE_LENGTH)[0])
    foe.room.beam(foe.x, foe.y, end.real, end.imag, "base:sun_beam")
    for each in foes_along(player, point_of(foe), end):
        each.damage(event.holding.number("harm"), "fire", source=player, status=BURNING)
    return True


def light_beacons(event: Triggered) -> None:
    around_party(event, BEACON_RADIUS, "fire", BURNING)
    for each in company(event.player):
        each.effect("base:flame_ring")


def loose_embers(event: Triggered) -> bool:
    for each in company(event.player) if is_alight(event) else ():
        each.shoot("base:urn_ember", each.facing, damage=event.holding.number("harm"))
    return is_alight(event)


def erupt(event: Triggered) -> bool:
    player = event.player
    alight = [each for each in foes_near(player, player, IN_VIEW) if each.has(BURNING)]
    for foe in alight[:MOST_ERUPTIONS]:
        foe.effect("base:flare")
        for each in foes_near(player, foe, ERUPTION_RADIUS):
            each.damage(event.holding.number("harm"), "fire", source=player, status=BURNING)
    return bool(alight)


def scorch(event: Triggered) -> bool:
    foes = foes_near(event.player, event.player, BEACON_RADIUS)
    for foe in foes:
        foe.damage(event.holding.number("harm") / 2, "fire", source=event.player, status=BURNING)
    return bool(foes)


CONTENT = (
    Relic(
        "sulphur_match",
        sprite="sulphur_match",
        tags=TAGS,
        tint=TINT,
        description="Every {cooldown}, a hit on an unlit foe lights it and its"
        " neighbours for {damage} damage.",
        triggers=(
            Trigger(
                when="hit",
                cooldown=1.5,
                damage=5,
                damage_type="fire",
                radius=20,
                gives="burning",
                run=is_unlit,
                effect="flare",
                sound="fire_cast",
            ),
        ),
    ),
    Relic(
        "leaky_lamp",
        sprite="leaky_lamp",
        tags=TAGS,
        tint=TINT,
        description="{chance} of hits splash hot oil for {damage}."
        " Oiled foes are slow and take double from fire.",
        triggers=(
            Trigger(
                when="hit",
                chance=0.25,
                cooldown=0.3,
                damage=6,
                damage_type="fire",
                radius=24,
                gives="oiled",
                effect="oil_splash",
                sound="splat",
            ),
        ),
    ),
    Relic(
        "cinder_soles",
        sprite="cinder_soles",
        tags=TAGS,
        tint=TINT,
        description="A dash leaves a fire for 3 s, which lights foes and deals {harm} a second.",
        numbers={"harm": Amount(first=8)},
        triggers=(Trigger(when="dash", cooldown=0.5, run=leave_fire, sound="flame"),),
    ),
    Relic(
        "smiths_bellows",
        name="Smith's Bellows",
        sprite="smiths_bellows",
        tags=TAGS,
        tint=TINT,
        description="Every {cooldown}, a hit on a burning foe blows {harm} fire"
        " through it and all behind it.",
        numbers={"harm": Amount(first=7)},
        triggers=(Trigger(when="hit", cooldown=1, run=fan_flames, sound="flame"),),
    ),
    Relic(
        "signal_beacon",
        sprite="signal_beacon",
        tags=TEAM,
        tint=TINT,
        description="Your ability rings you and each friend with fire,"
        " which lights foes and deals {harm}.",
        numbers={"harm": Amount(first=16)},
        triggers=(Trigger(when="ability", cooldown=1, run=light_beacons, sound="nova"),),
    ),
    Relic(
        "ash_urn",
        sprite="ash_urn",
        tags=TEAM,
        tint=TINT,
        rarity=2,
        description="Kill a burning foe, and you and each friend loose a seeking"
        " ember of {harm} damage.",
        numbers={"harm": Amount(first=18)},
        triggers=(Trigger(when="kill", cooldown=0.2, run=loose_embers, sound="wisp"),),
    ),
    Relic(
        "caged_sun",
        unlock="caged_sun",
        sprite="caged_sun",
        tags=TAGS,
        tint=TINT,
        rarity=3,
        description="Every {cooldown}, burning foes erupt for {harm}, burn on,"
        " and light those beside them.",
        numbers={"harm": Amount(first=16)},
        triggers=(Trigger(when="fight", cooldown=2, run=erupt, sound="vent"),),
    ),
    Relic(
        "martyrs_stake",
        name="Martyr's Stake",
        sprite="martyrs_stake",
        tags=CURSE,
        tint=TINT,
        rarity=2,
        weight=0.5,
        description="Foes near you catch fire and take {harm} a second, but you bruise easily.",
        stats={"vulnerability": Bonus(percent=25)},
        numbers={"harm": Amount(first=14)},
        triggers=(Trigger(when="fight", run=scorch, effect="flare", sound="flame"),),
    ),
    Synergy(
        "scorched_earth",
        icon="scorched_earth",
        needs_tags={"fire": 3},
        description="A burning foe that you kill leaves a fire, which deals {harm} a second.",
        numbers={"harm": Amount(first=10)},
        triggers=(Trigger(when="kill", run=leave_pyre, sound="flame"),),
    ),
    Synergy(
        "greek_fire",
        needs=("leaky_lamp", "cinder_soles"),
        description="A dash drenches all foes near you in oil, ready for the fire that it leaves.",
        triggers=(
            Trigger(when="dash", radius=44, gives="oiled", effect="oil_splash", sound="splat"),
        ),
    ),
    Synergy(
        "forge_breath",
        needs=("smiths_bellows", "fire_staff"),
        description="Every {cooldown}, an attack also breathes a fan of {count} flames,"
        " of {damage} damage each.",
        triggers=(
            Trigger(when="attack", cooldown=2, shoots="flame", count=5, damage=6, sound="flame"),
        ),
    ),
    Prop(
        "floor_fire",
        sprite="floor_fire",
        flat=True,
        behaviour=smoulder,
        components=(
            Lifetime(seconds=PATCH_SECONDS),
            Light(radius=40, colour="#904818", flicker=0.2),
        ),
    ),
    Projectile(
        "urn_ember",
        sprite="flame",
        damage_type="fire",
        size=6,
        speed=160,
        lifetime=2,
        homing=540,
        knockback=20,
        status="burning",
        end_effect="spark",
    ),
)
