"""What weapons, items and abilities leave on those they touch. Each has a mark of its own shape."""

from torchfall.api import Damage, Died, Entity, Layer, Light, Prop, StatusEffect
from torchfall_armoury.aiming import living_foes

POISON_SPREAD = 44
OIL_FACTOR = 2


def spread_poison(victim: Entity, event: Died) -> None:
    if event.entity is victim:
        killer = event.killer
        mask = living_foes(killer) if killer and killer.layer == Layer.PLAYER else Layer.ENEMY
        for other in victim.room.near(victim.x, victim.y, POISON_SPREAD, mask):
            if other.layer == Layer.ENEMY or other is not killer:
                other.apply("base:poisoned", source=killer)


def feed_fire(victim: Entity, hit: Damage) -> None:
    if hit.target is victim and hit.damage_type == "fire":
        hit.amount *= OIL_FACTOR


def absorb(bearer: Entity, hit: Damage) -> None:
    if hit.target is bearer and not hit.cancelled:
        hit.cancelled = True
        bearer.cure("base:warded")
        bearer.apply("base:unwarded")
        bearer.effect("base:blocked", "base:ward_break")


STATUSES = (
    StatusEffect(
        "burning",
        description="Takes 4 fire damage a second.",
        seconds=2.5,
        prop="flames",
        damage_per_second=4,
        damage_type="fire",
    ),
    StatusEffect(
        "chilled", description="Moves 60% slower.", seconds=3, prop="rime", speed_factor=0.4
    ),
    StatusEffect(
        "dazed", description="Can hardly move.", seconds=1.2, prop="stars", speed_factor=0.1
    ),
    StatusEffect(
        "poisoned",
        description="Takes 10 poison damage a second, and passes it on as it dies.",
        seconds=5,
        prop="fumes",
        damage_per_second=10,
        damage_type="poison",
        on={Died: spread_poison},
    ),
    StatusEffect(
        "wet",
        description="Moves 10% slower, and reacts with fire, frost and shocks.",
        seconds=5,
        prop="puddle_mark",
        speed_factor=0.9,
    ),
    StatusEffect(
        "shocked",
        description="Deals 25% less damage.",
        seconds=3,
        prop="static_mark",
        damage_factor=0.75,
    ),
    StatusEffect(
        "bleeding",
        description="Takes 6 slash damage a second.",
        seconds=4,
        prop="gash_mark",
        damage_per_second=6,
        damage_type="slash",
    ),
    StatusEffect(
        "marked",
        description="Takes 30% more damage.",
        seconds=5,
        prop="crosshair",
        vulnerability=1.3,
    ),
    StatusEffect(
        "oiled",
        description="Moves 30% slower, and takes double from fire.",
        seconds=8,
        prop="drips",
        speed_factor=0.7,
        on={Damage: feed_fire},
    ),
    StatusEffect(
        "frenzied",
        description="Deals 50% more damage.",
        seconds=6,
        prop="chevrons",
        damage_factor=1.5,
    ),
    StatusEffect(
        "warded",
        description="The next hit is stopped.",
        seconds=100_000,
        prop="ward",
        on={Damage: absorb},
    ),
    StatusEffect("unwarded", description="A ward has just broken.", seconds=0.7, vulnerability=0),
)

PROPS = (
    Prop("flames", sprite="burning", components=(Light(radius=36, colour="#904818", flicker=0.2),)),
    Prop("rime", sprite="chilled"),
    Prop("stars", sprite="dazed"),
    Prop("fumes", sprite="poisoned"),
    Prop("crosshair", sprite="marked"),
    Prop("drips", sprite="oiled"),
    Prop("puddle_mark", sprite="wet"),
    Prop("static_mark", sprite="shocked"),
    Prop("gash_mark", sprite="bleeding"),
    Prop("chevrons", sprite="frenzied"),
    Prop("ward", sprite="warded"),
)
