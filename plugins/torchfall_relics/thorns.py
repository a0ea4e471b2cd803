"""Relics of health and bark, by which being hurt hurts back."""

from torchfall.api import (
    Amount,
    Bonus,
    Damaged,
    Entity,
    GearLost,
    Player,
    Prop,
    RechargingShield,
    Relic,
    Script,
    StatusEffect,
    Synergy,
    Trigger,
    Triggered,
)
from torchfall_relics.company import company
from torchfall_relics.quarry import foes_around, is_boss, is_fighting, living_foe
from torchfall_relics.retinue import Muster, keeper_of

TINT, TAGS = "#c8b08a", ("loot", "thorns")
LOOK_SECONDS, BARK_DELAY, REGROW_SECONDS = 0.25, 8, 2
BURR_RADIUS = 28
GREATEST_GRUDGE = 100
OATH_RADIUS, OATH_KNOCKBACK = 44, 220
MAIDEN_SPARES = 10
BRIAR_FOES, ROOT_SECONDS = 12, 1.5
SPLINTERS = 12


def grow_bark(self: Entity) -> Script:
    """The ring of leaves keeps the shield in step with the relic, and shows how it stands."""
    while kept := keeper_of(self, "base:bark_buckler"):
        player, strength = kept[0], kept[1].number("soaks")
        self.attach(player)
        if not player.get(RechargingShield):
            player.add((RechargingShield(strength=strength, delay=BARK_DELAY),))
        if shield := player.get(RechargingShield):
            shield.strength, shield.rate = strength, strength / REGROW_SECONDS
            was_broken, self.data["broken"] = self.data.get("broken"), shield.soaked >= strength
            if self.data["broken"] and was_broken is False:
                player.effect("base:blocked", "base:ward_break")
                player.trigger("base:bark_broke")
        yield self.wait(LOOK_SECONDS, animation="broken" if self.data.get("broken") else "")


def shed_bark(player: Player, event: GearLost) -> None:
    """A component cannot be taken off, so the shield is left spent."""
    is_gone = event.gear == "base:bark_buckler" and not player.count(event.gear)
    if is_gone and (shield := player.get(RechargingShield)):
        shield.strength, shield.soaked, shield.rate = 1, 1, 0


def splinter(event: Triggered) -> None:
    player, damage = event.player, event.holding.number("each")
    player.shoot("base:thorn", player.facing, count=SPLINTERS, spread=360, damage=damage)


def is_by_a_foe(event: Triggered) -> bool:
    return living_foe(event) is not None


def scratch(event: Triggered) -> bool:
    foes = foes_around(event.player, BURR_RADIUS, event.player)
    for foe in foes:
        foe.damage(event.holding.number("scratch"), "pierce", source=event.player)
    return bool(foes)


def bear_grudge(event: Triggered) -> None:
    data = event.holding.data
    data["owed"] = min(GREATEST_GRUDGE, data.get("owed", 0) + event.amount)


def settle_grudge(event: Triggered) -> bool:
    if not (event.holding.data.get("owed") and (foe := living_foe(event))):
        return False
    foe.damage(event.holding.data.pop("owed") * event.holding.number("times"), source=event.player)
    foe.effect("base:headsmans_cut", "base:slam", shake=2)
    return True


def throw_weight(event: Triggered) -> bool:
    if foe := living_foe(event):
        foe.damage(event.player.max_health * event.holding.number("share"), source=event.player)
        foe.effect("base:pop", "base:thump")
    return foe is not None


def swear(event: Triggered) -> None:
    for friend in company(event.player):
        if friend is not event.player:
            friend.apply("base:watched_over")


def cry_out(friend: Entity, hit: Damaged) -> None:
    if hit.target is friend and hit.amount and not hit.status:
        for warden in company(friend):
            if warden is not friend:
                warden.trigger("base:friend_hurt", friend)


def _repel(event: Triggered, hurt: Entity) -> None:
    room, damage = hurt.room, event.holding.number("wave")
    room.clear_shots(hurt.x, hurt.y, OATH_RADIUS)
    room.blast(
        hurt.x,
        hurt.y,
        OATH_RADIUS,
        damage,
        source=event.player,
        knockback=OATH_KNOCKBACK,
        mask=event.player.foes,
    )
    hurt.effect("base:shockwave", "base:toll")


def guard_self(event: Triggered) -> None:
    _repel(event, event.player)


def guard_friend(event: Triggered) -> None:
    _repel(event, event.target or event.player)


def prick(event: Triggered) -> bool:
    if due := event.player.health > MAIDEN_SPARES and is_fighting(event):
        event.player.damage(event.holding.number("price"), "pierce", source=event.target)
    return due


def raise_briars(event: Triggered) -> bool:
    player, number = event.player, event.holding.number
    foes = foes_around(player, number("reach"), player)[:BRIAR_FOES]
    for foe in foes:
        roots = "" if is_boss(foe) else "base:briar_bound"
        foe.damage(number("tear"), "pierce", source=player, status=roots)
        foe.room.effect(foe.x, foe.y, "base:briars")
    return bool(foes)


BARK = Muster("base:bark_buckler", "base:bark_ring")

CONTENT = (
    StatusEffect(
        "briar_bound",
        description="Held by briars.",
        seconds=ROOT_SECONDS,
        prop="briars",
        speed_factor=0.1,
    ),
    StatusEffect(
        "watched_over",
        description="A friend has sworn to answer each hit.",
        seconds=2,
        on={Damaged: cry_out},
    ),
    Prop("briars", sprite="briars", tags=("unlisted",)),
    Prop("bark_ring", sprite="bark_ring", tags=("unlisted",), behaviour=grow_bark),
    Relic(
        "bramble_knot",
        sprite="bramble_knot",
        tags=TAGS,
        tint=TINT,
        description="A foe that hurts you takes {damage}, however far off, and bleeds.",
        triggers=(
            Trigger(
                when="hurt",
                run=is_by_a_foe,
                damage=25,
                damage_type="pierce",
                gives="bleeding",
                effect="briars",
                sound="spikes",
            ),
        ),
    ),
    Relic(
        "burr_coat",
        sprite="burr_coat",
        tags=TAGS,
        tint=TINT,
        description="Foes within arm's reach are scratched for {scratch}, twice a second.",
        numbers={"scratch": Amount(first=3)},
        triggers=(Trigger(when="fight", run=scratch, effect="burr_ring"),),
    ),
    Relic(
        "grudge_stone",
        sprite="grudge_stone",
        tags=TAGS,
        tint=TINT,
        description="It remembers the health that you lose. Your next hit repays"
        " it {times} times over.",
        numbers={"times": Amount(first=4, more=3)},
        triggers=(
            Trigger(when="hurt", run=bear_grudge),
            Trigger(when="hit", cooldown=0.1, run=settle_grudge),
        ),
    ),
    Relic(
        "bull_totem",
        sprite="bull_totem",
        tags=TAGS,
        tint=TINT,
        stats={"max_health": Bonus(add=10)},
        description="Every {cooldown}, a hit has your weight behind it: {share} of"
        " your full health more.",
        numbers={"share": Amount(first=0.08, more=0.05, most=1, shown="percent")},
        triggers=(Trigger(when="hit", cooldown=2, run=throw_weight),),
    ),
    Relic(
        "bark_buckler",
        sprite="bark_buckler",
        tags=TAGS,
        tint=TINT,
        rarity=2,
        description="A shield soaks up {soaks} damage, and regrows after"
        f" {BARK_DELAY} s without a hit.",
        numbers={"soaks": Amount(first=8, more=6, most=200)},
        on={**BARK.on, GearLost: shed_bark},
        triggers=(BARK.trigger,),
    ),
    Relic(
        "wardens_oath",
        name="Warden's Oath",
        sprite="wardens_oath",
        tags=(*TAGS, "team"),
        description="When you or a friend is hurt, a wave from there ends shots"
        " and hurls foes for {wave}.",
        tint=TINT,
        rarity=2,
        numbers={"wave": Amount(first=25)},
        triggers=(
            Trigger(when="hurt", cooldown=0.5, run=guard_self),
            Trigger(when="base:friend_hurt", cooldown=0.5, run=guard_friend),
            Trigger(when="fight", run=swear),
        ),
    ),
    Relic(
        "iron_maiden",
        unlock="iron_maiden",
        sprite="iron_maiden",
        tags=(*TAGS, "curse"),
        tint=TINT,
        rarity=2,
        weight=0.5,
        description="Curse: every {cooldown} in a fight it hurts you for {price},"
        " as if the nearest foe had.",
        most_copies=5,
        stats={"damage": Bonus(percent=25)},
        numbers={"price": Amount(first=1)},
        triggers=(Trigger(when="fight", cooldown=4, run=prick, sound="spikes"),),
    ),
    Relic(
        "briar_crown",
        sprite="briar_crown",
        tags=TAGS,
        tint=TINT,
        rarity=3,
        description="Every {cooldown}, being hurt has briars tear foes in sight"
        " for {tear} and hold all but bosses.",
        stats={"max_health": Bonus(add=20)},
        numbers={"tear": Amount(first=30), "reach": Amount(first=200, more=0)},
        triggers=(Trigger(when="hurt", cooldown=3, run=raise_briars, sound="spikes"),),
    ),
    Synergy(
        "overgrowth",
        needs_tags={"thorns": 3},
        icon="bramble_knot",
        description="Your ability raises briars, which tear foes near for {tear}"
        " and hold all but bosses.",
        numbers={"tear": Amount(first=20), "reach": Amount(first=80)},
        triggers=(Trigger(when="ability", cooldown=3, run=raise_briars, sound="spikes"),),
    ),
    Synergy(
        "splintering_bark",
        needs=("bark_buckler", "burr_coat"),
        description=f"As your shield breaks, {SPLINTERS} splinters fly all around,"
        " for {each} each.",
        numbers={"each": Amount(first=25)},
        triggers=(Trigger(when="base:bark_broke", run=splinter, sound="crack"),),
    ),
)
