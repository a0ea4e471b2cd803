"""Weapons that are neither swung nor shot: they work on a place, or on a foe from afar."""

import math

from torchfall.api import Entity, Layer, Lifetime, Light, Player, Prop, StatusEffect, Weapon, offset
from torchfall_armoury.aiming import ahead, aim_distance
from torchfall_armoury.wielding import memory

GUST_CONE, GUST_WIDTH = 32, 10
CARRIED = tuple(
    f"base:{id}" for id in ("burning", "chilled", "poisoned", "oiled", "wet", "shocked", "bleeding")
)
DRIZZLE, DOWNPOUR, SWELL, RAIN_PAUSE, SHOWERS = 14, 38, 3, 1, 6
STAKE_RADIUS, WIRE_WIDTH, MOST_STAKES, STAKE_SECONDS = 16, 8, 3, 4
POPPET_CONE, POPPET_WIDTH, MOST_PINNED, SYMPATHY = 14, 10, 4, 0.5


def _spot(player: Player, weapon: Weapon) -> tuple[float, float]:
    """Where the player aims, within reach and just short of any wall."""
    distance = aim_distance(player, weapon.reach * player.stat("reach"))
    dx, dy = offset(player.facing, max(0, distance - 1))
    return player.x + dx, player.y + dy


def gust(player: Player) -> None:
    if isinstance(bellows := player.held, Weapon):
        reach, size = bellows.reach * player.stat("reach"), player.stat("size")
        caught = ahead(player, reach, GUST_WIDTH * size, GUST_CONE * size)
        foes = [each for each in caught if each.layer == Layer.ENEMY]
        for status in [id for id in CARRIED if any(foe.has(id) for foe in foes)]:
            for foe in foes:
                if not foe.has(status):
                    foe.apply(status, source=player)
        for each in caught:
            each.damage(
                bellows.damage,
                source=player,
                knockback=bellows.knockback * player.stat("knockback"),
            )


def rain(player: Player) -> None:
    if isinstance(stick := player.held, Weapon):
        state, room, (x, y) = memory(player, stick.id), player.room, _spot(player, stick)
        goes_on = player.game.time - state.get("fell", -RAIN_PAUSE) < RAIN_PAUSE
        state["radius"] = min(DOWNPOUR, state["radius"] + SWELL) if goes_on else DRIZZLE
        state["fell"], radius = player.game.time, state["radius"] * player.stat("size")
        room.blast(x, y, radius, stick.damage, source=player, knockback=0, status=stick.status)
        room.effect(x, y, "base:stick_rain")
        turned = player.random.uniform(0, 360)
        for each in range(SHOWERS if radius > DRIZZLE else 0):
            dx, dy = offset(turned + 360 * each / SHOWERS, radius - DRIZZLE / 2)
            room.effect(x + dx, y + dy, "base:stick_rain")


def _on_wire(start: Entity, end: Entity, width: float, mask: int) -> list[Entity]:
    length = start.distance_to(end)
    start.room.beam(start.x, start.y, end.x, end.y, "base:lightning")
    steps = range(math.ceil(length / width) + 1)
    points = (offset(start.angle_to(end), min(length, width * step)) for step in steps)
    return [
        each
        for dx, dy in points
        for each in start.room.near(start.x + dx, start.y + dy, width, mask)
    ]


def plant_stake(player: Player) -> None:
    if not isinstance(weapon := player.held, Weapon):
        return
    room, size = player.room, player.stat("size")
    own = (each for each in room.entities(Layer.PROP) if each.master is player)
    older = sorted(
        (each for each in own if each.definition.id == "base:planted_stake"),
        key=lambda each: -each.id,
    )
    for each in older[MOST_STAKES - 1 :]:
        each.remove()
    stake = room.spawn("base:planted_stake", *_spot(player, weapon))
    stake.master = player
    stake.effect("base:zap")
    struck = list(
        filter(stake.sees, room.near(stake.x, stake.y, STAKE_RADIUS * size, player.targets))
    )
    for other in filter(stake.sees, older[: MOST_STAKES - 1]):
        struck += _on_wire(stake, other, WIRE_WIDTH * size, player.targets)
    for each in dict.fromkeys(struck):
        if each.health and each is not player:
            each.damage(weapon.damage, weapon.damage_type, source=player, status=weapon.status)


def prick_poppet(player: Player) -> None:
    if not isinstance(poppet := player.held, Weapon):
        return
    state, size = memory(player, poppet.id), player.stat("size")
    aimed_at = ahead(
        player, poppet.reach * player.stat("reach"), POPPET_WIDTH * size, POPPET_CONE * size
    )
    victim = min(aimed_at, key=lambda each: each.layer != Layer.ENEMY, default=None)
    pinned = {
        each.id: each for each in player.room.entities(Layer.ENEMY) if each.has(poppet.status)
    }
    others = [
        pinned[id] for id in state.get("pinned", []) if id in pinned and pinned[id] is not victim
    ]
    victims = [*([victim] if victim else []), *others][:MOST_PINNED]
    state["pinned"] = [each.id for each in victims]
    for each in others[MOST_PINNED - 1 :] if victim else ():
        each.cure(poppet.status)
    for each in victims:
        share, status = (1, poppet.status) if each is victim else (SYMPATHY, "")
        each.damage(poppet.damage * share, poppet.damage_type, source=player, status=status)
        each.effect("base:cleaver_spatter")


PINNED = StatusEffect(
    "poppet_pinned",
    name="Pinned",
    description="It feels what a poppet does.",
    seconds=6,
    prop="poppet_pin",
)

PROPS = (
    Prop("poppet_pin", sprite="poppet_pin"),
    Prop(
        "planted_stake",
        sprite="planted_stake",
        components=(Lifetime(seconds=STAKE_SECONDS), Light(radius=28, colour="#305878")),
    ),
)

WEAPONS = (
    Weapon(
        "gale_bellows",
        sprite="gale_bellows",
        description="A wide gust. What ails one foe in it spreads to all the others.",
        arc=0,
        reach=64,
        damage=16,
        cooldown=0.4,
        energy=5,
        knockback=90,
        use=gust,
        effect="bellows_gust",
        sound="puff",
        price=30,
    ),
    Weapon(
        "rain_stick",
        unlock="rain_stick",
        sprite="rain_stick",
        description="Soaking rain where you aim, which spreads while you keep it up.",
        arc=0,
        reach=120,
        damage=12,
        cooldown=0.25,
        energy=3.5,
        status="wet",
        use=rain,
        effect="conch_spray",
        sound="scatter",
        rarity=2,
        price=50,
    ),
    Weapon(
        "storm_stakes",
        unlock="storm_stakes",
        sprite="storm_stakes",
        description="Plants a stake where you aim. It shocks all between it and the last two.",
        arc=0,
        reach=120,
        damage=24,
        damage_type="shock",
        cooldown=0.5,
        energy=7,
        status="shocked",
        use=plant_stake,
        effect="zap",
        sound="zap",
        rarity=2,
        price=50,
    ),
    Weapon(
        "poppet",
        sprite="poppet",
        description="Pins up to four foes. Each prick hurts the others by half, wherever they are.",
        arc=0,
        reach=130,
        damage=16,
        damage_type="pierce",
        cooldown=0.35,
        energy=5,
        status="poppet_pinned",
        use=prick_poppet,
        effect="stab",
        sound="blowpipe",
        rarity=3,
        price=70,
    ),
)
