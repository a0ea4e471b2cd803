"""Frost: slow foes down, freeze them solid, and break them."""

from torchfall.api import (
    Amount,
    Bonus,
    Entity,
    Layer,
    Lifetime,
    Projectile,
    Prop,
    Relic,
    Sensor,
    Shooter,
    StatusEffect,
    Synergy,
    Trigger,
    Triggered,
)
from torchfall_relics.company import company, most_hurt
from torchfall_relics.elemental import (
    CHILLED,
    FROZEN,
    IN_VIEW,
    around_party,
    foes_near,
    freeze,
    has_any,
    is_boss,
    is_nth_hit,
    place,
)

TINT = "#9fe8ff"
TAGS, TEAM, CURSE = ("loot", "frost"), ("loot", "frost", "team"), ("loot", "frost", "curse")
HAIL_RADIUS, HAILSTONES = 14, 3
GLOBE_HITS = 4
MITTEN_RADIUS = 40
SNOWMAN_SECONDS, SNOWBALLS, SNOWBALL_SPREAD = 8, 3, 30
CREEP_RADIUS = 70


def _hail_on(event: Triggered, foe: Entity, harm: float) -> None:
    foe.effect("base:ice_burst")
    for each in foes_near(event.player, foe, HAIL_RADIUS):
        each.damage(harm, "frost", source=event.player, status=CHILLED)


def hail(event: Triggered) -> bool:
    if foes := foes_near(event.player, event.player, IN_VIEW):
        _hail_on(event, foes[-1], event.holding.number("harm"))
    return bool(foes)


def hailstorm(event: Triggered) -> bool:
    foes = foes_near(event.player, event.player, IN_VIEW)
    for foe in foes[:HAILSTONES]:
        _hail_on(event, foe, event.holding.number("harm"))
    return bool(foes)


def spray_ice(event: Triggered) -> None:
    player = event.player
    player.shoot(
        "base:skate_spray", player.facing, count=8, spread=360, damage=event.holding.number("harm")
    )


def shake_globe(event: Triggered) -> bool:
    foe = event.target
    if not (foe and foe.has(CHILLED)):
        return False
    if is_nth_hit(event, foe, GLOBE_HITS):
        freeze(foe, event.player)
        foe.damage(event.holding.number("harm"), "frost", source=event.player)
    return True


def chisel(event: Triggered) -> bool:
    foe = event.target
    if not (foe and foe.alive and has_any(foe, CHILLED, FROZEN)) or is_boss(foe):
        return False
    if foe.layer != Layer.ENEMY or foe.health > foe.max_health * event.holding.number("share"):
        return False
    foe.room.effect(foe.x, foe.y, "base:ice_burst", "base:shatter")
    foe.damage(foe.max_health, source=event.player)
    return True


def catch_shots(event: Triggered) -> bool:
    player, friends = event.player, company(event.player)
    caught = sum(player.room.clear_shots(each.x, each.y, MITTEN_RADIUS) for each in friends)
    if not (around_party(event, MITTEN_RADIUS, "frost", CHILLED) or caught):
        return False
    for each in friends:
        each.effect("base:frost_ring")
    return True


def build_snowman(event: Triggered) -> None:
    player, harm = event.player, event.holding.number("harm")
    snowman = place("base:snowman", most_hurt(player), player, harm)
    snowman.effect("base:ice_burst")
    if shooter := snowman.get(Shooter):
        shooter.damage = harm
        if player.holding("base:snowball_fight"):
            shooter.count, shooter.spread = SNOWBALLS, SNOWBALL_SPREAD


def freeze_target(event: Triggered) -> bool:
    if not (event.target and event.target.alive):
        return False
    freeze(event.target, event.player)
    return True


def creep(event: Triggered) -> bool:
    dead = event.target
    if not (dead and has_any(dead, CHILLED, FROZEN)):
        return False
    foes = foes_near(event.player, dead, CREEP_RADIUS)
    for foe in foes[:1]:
        freeze(foe, event.player)
    return bool(foes)


CONTENT = (
    Relic(
        "hoarfrost_nail",
        sprite="hoarfrost_nail",
        tags=TAGS,
        tint=TINT,
        description="{chance} of hits deal {damage} frost and chill the foe to less"
        " than half its speed.",
        triggers=(
            Trigger(
                when="hit",
                chance=0.35,
                damage=7,
                damage_type="frost",
                gives="chilled",
                effect="ice_burst",
                sound="frost_cast",
            ),
        ),
    ),
    Relic(
        "hail_cloud",
        sprite="hail_cloud",
        tags=TAGS,
        tint=TINT,
        description="Every {cooldown}, hail falls on the farthest foe in range:"
        " it deals {harm} and chills.",
        numbers={"harm": Amount(first=9)},
        triggers=(Trigger(when="fight", cooldown=2, run=hail, sound="ice_crash"),),
    ),
    Relic(
        "bone_skates",
        sprite="bone_skates",
        tags=TAGS,
        tint=TINT,
        description="Every {cooldown}, a dash sprays 8 shards of ice all around,"
        " which chill and deal {harm}.",
        numbers={"harm": Amount(first=6)},
        triggers=(Trigger(when="dash", cooldown=1, run=spray_ice, sound="frost_cast"),),
    ),
    Relic(
        "glacier_chisel",
        sprite="glacier_chisel",
        tags=TAGS,
        tint=TINT,
        most_copies=6,
        description="Your hits shatter a chilled or frozen foe below {share} health,"
        " unless it is a boss.",
        numbers={"share": Amount(first=0.2, more=0.06, shown="percent")},
        triggers=(Trigger(when="hit", cooldown=0.05, run=chisel),),
    ),
    Relic(
        "snow_globe",
        sprite="snow_globe",
        tags=TAGS,
        tint=TINT,
        rarity=2,
        description="Every 4th hit on a chilled foe deals {harm} frost,"
        " and freezes all but a boss solid.",
        numbers={"harm": Amount(first=14)},
        triggers=(Trigger(when="hit", cooldown=0.2, run=shake_globe),),
    ),
    Relic(
        "winter_mittens",
        sprite="winter_mittens",
        tags=TEAM,
        tint=TINT,
        rarity=2,
        description="Every {cooldown}, frost stops the shots near you and each friend,"
        " and chills foes for {harm}.",
        numbers={"harm": Amount(first=12)},
        triggers=(Trigger(when="fight", cooldown=5, run=catch_shots, sound="frost_cast"),),
    ),
    Relic(
        "carrot_nose",
        unlock="carrot_nose",
        sprite="carrot_nose",
        tags=TEAM,
        tint=TINT,
        rarity=3,
        description="Every {cooldown}, a snowman rises by the most hurt of you."
        " Its snowballs chill and deal {harm}.",
        numbers={"harm": Amount(first=10)},
        triggers=(
            Trigger(when="fight", cooldown=SNOWMAN_SECONDS, run=build_snowman, sound="deploy"),
        ),
    ),
    Relic(
        "heart_of_ice",
        name="Heart of Ice",
        sprite="heart_of_ice",
        tags=CURSE,
        tint=TINT,
        rarity=2,
        weight=0.5,
        most_copies=10,
        description="Every {cooldown}, a hit deals {damage} and freezes all but a boss solid."
        " You heal less.",
        stats={"healing": Bonus(factor=0.6)},
        triggers=(
            Trigger(when="hit", cooldown=3, damage=28, damage_type="frost", run=freeze_target),
        ),
    ),
    Synergy(
        "long_winter",
        icon="long_winter",
        needs_tags={"frost": 3},
        description="Kill a chilled or frozen foe, and the nearest one to it freezes solid.",
        triggers=(Trigger(when="kill", cooldown=0.5, run=creep),),
    ),
    Synergy(
        "hailstorm",
        needs=("hail_cloud", "bone_skates"),
        description="Every {cooldown}, a dash shakes hail onto the 3 nearest foes,"
        " for {harm} each.",
        numbers={"harm": Amount(first=9)},
        triggers=(Trigger(when="dash", cooldown=2, run=hailstorm, sound="ice_crash"),),
    ),
    Synergy(
        "snowball_fight",
        needs=("carrot_nose", "frost_wand"),
        description="Your snowmen throw three snowballs at once.",
    ),
    StatusEffect(
        "frozen_solid",
        description="Cannot move, and takes 25% more damage.",
        seconds=1.8,
        prop="ice_block",
        speed_factor=0,
        vulnerability=1.25,
    ),
    Prop("ice_block", sprite="frozen_solid"),
    Prop(
        "snowman",
        sprite="snowman",
        components=(
            Lifetime(seconds=SNOWMAN_SECONDS),
            Sensor(reach=IN_VIEW, mask=Layer.ENEMY),
            Shooter(projectile="packed_snow", cooldown=0.6, sound="puff"),
        ),
    ),
    Projectile(
        "packed_snow",
        sprite="packed_snow",
        damage_type="frost",
        size=6,
        speed=220,
        lifetime=0.9,
        knockback=30,
        status="chilled",
        end_effect="pop",
    ),
    Projectile(
        "skate_spray",
        sprite="ice_shard",
        damage_type="frost",
        size=6,
        speed=220,
        lifetime=0.4,
        knockback=20,
        status="chilled",
    ),
)
