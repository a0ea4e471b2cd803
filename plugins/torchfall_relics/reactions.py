"""Reactions: what two statuses make on one foe. They deal double if two players bring one each."""

from torchfall.api import Entity, Layer, Lifetime, Player, Prop, Reacted, Reaction, Script, Synergy
from torchfall_relics.elemental import (
    BLEEDING,
    BURNING,
    CHILLED,
    POISONED,
    SHOCKED,
    WET,
    freeze,
    is_boss,
    linger,
    place,
)

ARC_RADIUS, MOST_ARCS = 60, 8
STEAM_RADIUS = 36
MIASMA_RADIUS, MIASMA_SECONDS, MIASMA_HARM = 24, 3, 4
SEPSIS_SHARE, MOST_SEPSIS = 0.2, 40
ELEMENTS = BURNING, CHILLED, WET, SHOCKED, POISONED, BLEEDING
OPUS_SECONDS = 2


def _crowd(event: Reacted, radius: float) -> list[Entity]:
    """The target and its friends near it."""
    foe = event.target
    near = foe.room.near(foe.x, foe.y, radius, Layer.ENEMY)
    return [each for each in near if each.team == foe.team]


def show_arcs(event: Reacted) -> None:
    foe = event.target
    for other in [each for each in _crowd(event, ARC_RADIUS) if each is not foe][:MOST_ARCS]:
        foe.room.beam(foe.x, foe.y, other.x, other.y, "base:lightning")


def freeze_over(event: Reacted) -> None:
    freeze(event.target, event.source)


def fume(self: Entity) -> Script:
    return linger(self, MIASMA_RADIUS, "poison", POISONED)


def leave_cloud(event: Reacted) -> None:
    place("base:miasma_cloud", event.target, event.source, MIASMA_HARM * event.strength)


def scald(event: Reacted) -> None:
    foe = event.target
    foe.room.clear_shots(foe.x, foe.y, STEAM_RADIUS)
    for each in _crowd(event, STEAM_RADIUS):
        if not is_boss(each):
            each.apply("base:dazed", source=event.source)


def rot(event: Reacted) -> None:
    foe = event.target
    if harm := min(MOST_SEPSIS, SEPSIS_SHARE * max(0, foe.max_health - foe.health)):
        foe.damage(harm * event.strength, "poison", source=event.source)


def transmute(player: Player, event: Reacted) -> None:
    opus, foe, now = player.holding("base:magnum_opus"), event.target, player.game.time
    lacking = [each for each in ELEMENTS if not foe.has(each)]
    if opus and lacking and foe.alive and now >= opus.data.get("due", 0):
        opus.data["due"] = now + OPUS_SECONDS
        foe.apply(player.random.choice(lacking), source=player)
        foe.effect("base:sparkle", "base:chime")


CONTENT = (
    Reaction(
        "conduction",
        statuses=("wet", "shocked"),
        icon="conduction",
        tint="#fff08a",
        description="Lightning arcs to all foes near, for {damage} each.",
        damage=14,
        damage_type="shock",
        radius=ARC_RADIUS,
        cooldown=1.5,
        run=show_arcs,
        effect="thunderbolt",
        sound="zap",
    ),
    Reaction(
        "thermal_shock",
        statuses=("burning", "chilled"),
        icon="thermal_shock",
        tint="#ffd9c0",
        description="The foe cracks, in one great blow of {damage}.",
        damage=36,
        cooldown=2.5,
        effect="ice_burst",
        sound="shatter",
    ),
    Reaction(
        "flash_freeze",
        statuses=("wet", "chilled"),
        icon="flash_freeze",
        tint="#9fe8ff",
        description="Deals {damage}, and freezes all but a boss solid: it takes 25% more damage.",
        damage=8,
        damage_type="frost",
        cooldown=3,
        run=freeze_over,
        effect="pop",
        sound="frost_cast",
    ),
    Reaction(
        "conflagration",
        statuses=("oiled", "burning"),
        icon="conflagration",
        tint="#ff9a4a",
        description="All foes near take {damage} fire and are set alight. The oil stays.",
        consumes=False,
        damage=6,
        damage_type="fire",
        radius=50,
        gives="burning",
        cooldown=2.5,
        effect="flame_ring",
        sound="nova",
    ),
    Reaction(
        "miasma",
        statuses=("poisoned", "burning"),
        icon="miasma",
        tint="#a5e86f",
        description="Deals {damage}, and leaves a cloud for 3 s that poisons all foes in it.",
        damage=10,
        damage_type="poison",
        cooldown=MIASMA_SECONDS,
        run=leave_cloud,
        effect="venom_puff",
        sound="puff",
    ),
    Reaction(
        "scalding_steam",
        statuses=("wet", "burning"),
        icon="scalding_steam",
        tint="#e4e9f0",
        description="Steam deals {damage} to foes near, dazes all but bosses,"
        " and swallows their shots.",
        damage=8,
        radius=STEAM_RADIUS,
        cooldown=3,
        run=scald,
        effect="steam_burst",
        sound="vent",
    ),
    Reaction(
        "overload",
        statuses=("shocked", "burning"),
        icon="overload",
        tint="#ff6155",
        description="A blast deals {damage}, and hurls the foes near it away.",
        damage=18,
        damage_type="fire",
        radius=32,
        knockback=380,
        cooldown=2,
        effect="explosion",
        sound="explosion",
    ),
    Reaction(
        "sepsis",
        statuses=("bleeding", "poisoned"),
        icon="sepsis",
        tint="#d0c050",
        description="Deals {damage}, and a fifth of the health that the foe has lost, up to 40."
        " Both stay.",
        consumes=False,
        damage=6,
        damage_type="poison",
        cooldown=4,
        run=rot,
        effect="blood_spurt",
        sound="splat",
    ),
    Reaction(
        "cold_magnet",
        statuses=("chilled", "shocked"),
        icon="cold_magnet",
        tint="#8fb0ff",
        description="Drags the foes near it together for {damage},"
        " and marks them to take 30% more.",
        damage=6,
        damage_type="shock",
        radius=56,
        knockback=-260,
        gives="marked",
        cooldown=3,
        effect="frost_ring",
        sound="chain",
    ),
    Synergy(
        "magnum_opus",
        icon="magnum_opus",
        needs_tags={"fire": 1, "frost": 1, "storm": 1, "venom": 1},
        description="Every 2 s, a reaction of yours leaves a random new element on its foe.",
        on={Reacted: transmute},
    ),
    Prop(
        "miasma_cloud",
        sprite="miasma_cloud",
        flat=True,
        behaviour=fume,
        components=(Lifetime(seconds=MIASMA_SECONDS),),
    ),
)
