"""Storm: soak foes, shock them, and let the lightning find its way."""

import math

from torchfall.api import (
    Amount,
    Bonus,
    Entity,
    Light,
    Player,
    Projectile,
    Prop,
    Reacted,
    Relic,
    Script,
    Synergy,
    Trigger,
    Triggered,
)
from torchfall_relics.company import company
from torchfall_relics.elemental import (
    IN_VIEW,
    SHOCKED,
    WET,
    around_party,
    foes_along,
    foes_near,
    has_any,
    place,
    point_of,
)

TINT = "#fff08a"
TAGS, TEAM, CURSE = ("loot", "storm"), ("loot", "storm", "team"), ("loot", "storm", "curse")
TILE, COMB_TILES = 16, 10
MOST_CHARGES = 5
RAIN_RADIUS = 44
LONGEST_WIRE = 220
EEL_REACH, EEL_TARGETS = 110, 4
EYE_SECONDS = 1
ROD_RADIUS, ROD_WARNING, ROD_HARM_TO_OWNER, ROD_OWNER_RADIUS = 40, 1, 10, 16


def _arc(player: Player, start: Entity, foe: Entity, harm: float, status: str = "") -> None:
    start.room.beam(start.x, start.y, foe.x, foe.y, "base:lightning")
    foe.effect("base:zap")
    foe.damage(harm, "shock", source=player, status=status)


def gather_static(event: Triggered) -> bool:
    """True as the charge becomes full."""
    data, here = event.holding.data, [event.player.x, event.player.y]
    before, full = data.get("walked", 0), COMB_TILES * TILE
    data["walked"] = min(full, before + math.dist(data.get("at", here), here))
    data["at"] = here
    return bool(before < full <= data["walked"])


def spend_static(event: Triggered) -> bool:
    data = event.holding.data
    if is_full := data.get("walked", 0) >= COMB_TILES * TILE:
        data["walked"] = 0
    return bool(is_full)


def charge_jar(event: Triggered) -> bool:
    data = event.holding.data
    if gains := has_any(event.target, WET, SHOCKED) and data.get("charges", 0) < MOST_CHARGES:
        data["charges"] = data.get("charges", 0) + 1
    return bool(gains)


def empty_jar(event: Triggered) -> bool:
    player, data = event.player, event.holding.data
    if not (foes := foes_near(player, player, IN_VIEW)):
        return False
    for bolt in range(1 + data.pop("charges", 0)):
        _arc(player, player, foes[bolt % len(foes)], event.holding.number("harm"), SHOCKED)
    return True


def shower(event: Triggered) -> None:
    around_party(event, RAIN_RADIUS, "plain", WET)
    for each in company(event.player):
        each.cure("base:burning")
        each.effect("base:downpour")


def pin_wire(event: Triggered) -> None:
    player = event.player
    event.holding.data["pin"] = [player.x, player.y, _place_name(player)]


def _place_name(player: Player) -> str:
    return f"{player.game.floor}/{player.room.plan.x}/{player.room.plan.y}"


def run_current(event: Triggered) -> bool:
    player, here = event.player, point_of(event.player)
    ends = [point_of(each) for each in company(player) if each is not player]
    x, y, where = event.holding.data.get("pin", (0, 0, ""))
    if not ends and where == _place_name(player):
        ends = [complex(x, y)]
    foes: dict[int, Entity] = {}
    for end in (each for each in ends if abs(each - here) <= LONGEST_WIRE):
        player.room.beam(player.x, player.y, end.real, end.imag, "base:lightning")
        foes |= {foe.id: foe for foe in foes_along(player, here, end)}
    for foe in foes.values():
        foe.damage(event.holding.number("harm") / 2, "shock", source=player, status=SHOCKED)
    return bool(foes)


def conduct(event: Triggered) -> bool:
    player, foe = event.player, event.target
    if not (foe and has_any(foe, WET, SHOCKED)):
        return False
    near = foes_near(player, foe, EEL_REACH)
    others = [each for each in near if each is not foe and has_any(each, WET, SHOCKED)]
    for other in others[:EEL_TARGETS]:
        _arc(player, foe, other, event.amount * event.holding.number("share"))
    return bool(others)


def call_thunder(player: Player, event: Reacted) -> None:
    eye, now = player.holding("base:eye_of_thunder"), player.game.time
    if not eye or now < eye.data.get("due", 0):
        return
    if foes := foes_near(player, event.target, IN_VIEW):
        eye.data["due"] = now + EYE_SECONDS
        foe = max(foes, key=lambda each: each.health)
        foe.room.effect(foe.x, foe.y, "base:thunderbolt", "base:rail", shake=1)
        foe.damage(eye.number("harm"), "shock", source=player, status=SHOCKED)


def draw_lightning(event: Triggered) -> bool:
    if is_in_danger := bool(foes_near(event.player, event.player, IN_VIEW)):
        place("base:rod_mark", event.player, event.player, event.holding.number("harm"))
    return is_in_danger


def strike_mark(self: Entity) -> Script:
    yield self.wait(ROD_WARNING)
    self.room.effect(self.x, self.y, "base:thunderbolt", "base:rail", shake=2)
    self.room.effect(self.x, self.y, "base:shockwave")
    if owner := self.master:
        for foe in foes_near(owner, self, ROD_RADIUS):
            foe.damage(self.data.get("harm", 0), "shock", source=owner, status=SHOCKED)
        if owner.room is self.room and owner.distance_to(self) <= ROD_OWNER_RADIUS:
            owner.damage(ROD_HARM_TO_OWNER, "shock")
    self.remove()


def monsoon(event: Triggered) -> bool:
    foes = foes_near(event.player, event.player, IN_VIEW)
    for foe in foes:
        foe.apply(WET, source=event.player)
    return bool(foes)


CONTENT = (
    Relic(
        "bottomless_pail",
        sprite="bottomless_pail",
        tags=TAGS,
        tint=TINT,
        description="{chance} of hits splash the foe and those near it for {damage},"
        " and leave them wet.",
        triggers=(
            Trigger(
                when="hit",
                chance=0.35,
                cooldown=0.3,
                damage=5,
                radius=28,
                gives="wet",
                effect="downpour",
                sound="bubble",
            ),
        ),
    ),
    Relic(
        "amber_comb",
        sprite="amber_comb",
        tags=TAGS,
        tint=TINT,
        description="Move 10 tiles in a fight, and your next hit deals {damage} more"
        " and shocks the foe.",
        triggers=(
            Trigger(
                when="hit",
                cooldown=0.1,
                damage=13,
                damage_type="shock",
                gives="shocked",
                run=spend_static,
                effect="zap",
                sound="zap",
            ),
            Trigger(when="fight", run=gather_static, effect="zap", sound="charge"),
        ),
    ),
    Relic(
        "leyden_jar",
        sprite="leyden_jar",
        tags=TAGS,
        tint=TINT,
        description="Your ability shocks a foe for {harm},"
        " and again for each wet or shocked kill, up to 5.",
        numbers={"harm": Amount(first=15)},
        triggers=(
            Trigger(when="ability", run=empty_jar, sound="zap"),
            Trigger(when="kill", run=charge_jar, effect="zap"),
        ),
    ),
    Relic(
        "rain_drum",
        sprite="rain_drum",
        tags=TEAM,
        tint=TINT,
        description="A dash brings rain on you and each friend. It ends burns,"
        " and soaks near foes for {harm}.",
        numbers={"harm": Amount(first=6)},
        triggers=(Trigger(when="dash", cooldown=0.6, run=shower, sound="bubble"),),
    ),
    Relic(
        "copper_spool",
        sprite="copper_spool",
        tags=TEAM,
        tint=TINT,
        rarity=2,
        description="A wire to each friend, or alone to your last dash's start,"
        " shocks for {harm} a second.",
        numbers={"harm": Amount(first=16)},
        triggers=(
            Trigger(when="fight", run=run_current, sound="zap"),
            Trigger(when="dash", run=pin_wire),
        ),
    ),
    Relic(
        "storm_eel",
        unlock="storm_eel",
        sprite="storm_eel",
        tags=TAGS,
        tint=TINT,
        rarity=2,
        description="Hit a wet or shocked foe, and {share} of it leaps to up to 4 other such foes.",
        numbers={"share": Amount(first=0.4, more=0.3, most=20, shown="percent")},
        triggers=(Trigger(when="hit", cooldown=0.15, run=conduct, sound="zap"),),
    ),
    Relic(
        "eye_of_thunder",
        name="Eye of Thunder",
        sprite="eye_of_thunder",
        tags=TAGS,
        tint=TINT,
        rarity=3,
        description="Once a second, a reaction of yours calls a bolt that shocks the"
        " strongest foe for {harm}.",
        numbers={"harm": Amount(first=24)},
        stats={"reaction_damage": Bonus(percent=25)},
        on={Reacted: call_thunder},
    ),
    Relic(
        "doomed_kite",
        sprite="doomed_kite",
        tags=CURSE,
        tint=TINT,
        rarity=2,
        weight=0.5,
        description="Every {cooldown}, lightning aims at your feet: {harm} to foes near,"
        " and 10 to you if you stay.",
        numbers={"harm": Amount(first=50)},
        triggers=(Trigger(when="fight", cooldown=3, run=draw_lightning, sound="charge"),),
    ),
    Synergy(
        "monsoon",
        icon="monsoon",
        needs_tags={"storm": 3},
        description="Every {cooldown}, a cloudburst leaves all foes in range wet.",
        triggers=(
            Trigger(when="fight", cooldown=6, run=monsoon, effect="downpour", sound="bubble"),
        ),
    ),
    Synergy(
        "ball_lightning",
        needs=("amber_comb", "arc_coil"),
        description="Every {cooldown}, an attack looses a slow ball that shocks all"
        " in its way for {damage}.",
        triggers=(
            Trigger(when="attack", cooldown=2.5, shoots="lightning_ball", damage=14, sound="zap"),
        ),
    ),
    Prop("rod_mark", sprite="rod_mark", flat=True, behaviour=strike_mark),
    Projectile(
        "lightning_ball",
        sprite="lightning_ball",
        damage_type="shock",
        size=12,
        speed=70,
        lifetime=2.4,
        pierce=20,
        bounces=2,
        knockback=0,
        status="shocked",
        end_effect="zap",
        light=Light(radius=36, colour="#807830"),
    ),
)
