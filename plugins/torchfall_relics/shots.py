"""Relics that change whatever weapon is held: one for each attack trait."""

from torchfall.api import (
    Amount,
    Bonus,
    Entity,
    Layer,
    Lifetime,
    Light,
    Projectile,
    Prop,
    Relic,
    Script,
    StatusEffect,
    Strike,
    Synergy,
    Trigger,
    Triggered,
)
from torchfall_relics.company import foes_near

TINT, TAGS = "#9fc4ff", ("loot", "shots")
NAMES = {"jesters_yoyo": "Jester's Yo-yo", "giants_bean": "Giant's Bean"}
WHIM_SECONDS = 5
WHIMS: dict[str, dict[str, float]] = {
    "shards": {"split": 3, "blast": 2},
    "rings": {"orbit": 1, "trail": 2},
    "hounds": {"seek": 3, "pierce": 2, "return": 1},
    "fans": {"count": 1},
    "echoes": {"echo": 0.6},
    "leaps": {"chain": 3, "pull": 1},
    "boulders": {"grow": 3, "bounce": 3},
}
ROCKETS = 6
VORTEX_RADIUS, VORTEX_PULSE, VORTEX_DAMAGE, VORTEX_PULL = 52, 0.25, 2, 3
STAR_DAMAGE = 30


def _trait(id: str, rarity: int, most: int, stats: dict[str, Bonus], description: str) -> Relic:
    return Relic(
        id,
        name=NAMES.get(id, ""),
        sprite=id,
        description=description,
        rarity=rarity,
        most_copies=most,
        weight=0.6,  # as the family is larger than the others, and suits every build
        stats=stats,
        tags=TAGS,
        tint=TINT,
    )


def take_a_whim(event: Triggered) -> None:
    player = event.player
    for name in WHIMS:
        player.cure(f"base:whim_of_{name}")
    for name in player.random.sample(list(WHIMS), int(event.holding.number("whims"))):
        player.apply(f"base:whim_of_{name}")


def _leave(event: Triggered, prop: str) -> Entity:
    where = event.target or event.player
    left = where.room.spawn(prop, where.x, where.y)
    left.master = event.player
    return left


def set_off_rockets(event: Triggered) -> None:
    rack = _leave(event, "base:rocket_rack")
    rack.shoot("base:firework", rack.random.uniform(0, 360), count=ROCKETS, spread=360)


def open_vortex(event: Triggered) -> None:
    _leave(event, "base:shot_vortex")


def swallow(self: Entity) -> Script:
    while True:
        self.room.clear_shots(self.x, self.y, VORTEX_RADIUS)
        for foe in foes_near(self, self, VORTEX_RADIUS):
            foe.damage(VORTEX_DAMAGE, "crush", source=self)
            if "boss" not in foe.definition.tags:
                foe.push(foe.angle_to(self), VORTEX_PULL * foe.distance_to(self))
        yield self.wait(VORTEX_PULSE)


def call_a_star(event: Triggered) -> None:
    _leave(event, "base:falling_star")


CONTENT = (
    _trait(
        "splinter_glass",
        1,
        7,
        {"split": Bonus(add=1)},
        "Your shots end in a burst of shards, each with 35% of the damage.",
    ),
    _trait(
        "bodkin_point",
        1,
        10,
        {"pierce": Bonus(add=1), "attack_damage": Bonus(percent=5)},
        "Your shots pass through a foe and fly on to the next.",
    ),
    _trait(
        "skipping_stone",
        1,
        10,
        {"bounce": Bonus(add=2), "reach": Bonus(percent=15)},
        "Your shots bounce off walls.",
    ),
    _trait(
        "hungry_compass",
        1,
        8,
        {"seek": Bonus(add=1)},
        "Your shots curve towards foes, more sharply with each copy.",
    ),
    _trait(
        "pocket_orrery",
        2,
        3,
        {"orbit": Bonus(add=1), "attack_damage": Bonus(percent=5)},
        "Your shots circle you first, cutting through all that is near, and then fly on.",
    ),
    _trait(
        "jesters_yoyo",
        1,
        10,
        {"return": Bonus(add=1)},
        "Your shots pass through a foe, and come back to you for another try.",
    ),
    _trait(
        "giants_bean",
        2,
        6,
        {"grow": Bonus(add=1)},
        "Your shots swell as they fly, and hit far harder from afar.",
    ),
    _trait(
        "comet_tail",
        2,
        6,
        {"trail": Bonus(add=1)},
        "Your shots leave sparks in the air, each with 15% of the damage.",
    ),
    _trait(
        "bursting_pod",
        1,
        8,
        {"blast": Bonus(add=1)},
        "Your hits burst, for 40% of the damage to foes nearby. Copies widen it.",
    ),
    _trait(
        "leaping_flea",
        2,
        10,
        {"chain": Bonus(add=1)},
        "Your hits leap on to another foe, for 45% of the damage.",
    ),
    _trait(
        "horseshoe_magnet",
        1,
        6,
        {"pull": Bonus(add=1), "size": Bonus(percent=10)},
        "Your hits drag nearby foes into a heap. Copies reach further.",
    ),
    _trait(
        "parrot_skull",
        2,
        5,
        {"echo": Bonus(add=0.2)},
        "Some of your attacks happen twice, the second time for free.",
    ),
    _trait(
        "two_headed_snake",
        3,
        3,
        {"count": Bonus(add=1), "attack_damage": Bonus(factor=0.7)},
        "Each attack fires a further shot, but all of them are weaker.",
    ),
    Relic(
        "pandoras_quiver",
        unlock="pandoras_quiver",
        name="Pandora's Quiver",
        sprite="pandoras_quiver",
        description="Every {cooldown} of a fight, your weapon changes wildly: {whims} of 7"
        " forms. You bruise easily.",
        tags=(*TAGS, "curse"),
        weight=0.5,
        tint=TINT,
        rarity=2,
        most_copies=3,
        stats={"vulnerability": Bonus(percent=20)},
        numbers={"whims": Amount(first=1)},
        triggers=(
            Trigger(
                when="fight",
                cooldown=WHIM_SECONDS,
                run=take_a_whim,
                effect="summon",
                sound="switch",
            ),
        ),
    ),
    *(
        StatusEffect(
            f"whim_of_{name}",
            seconds=WHIM_SECONDS + 0.5,
            stats={stat: Bonus(add=add) for stat, add in adds.items()},
        )
        for name, adds in WHIMS.items()
    ),
    Synergy(
        "fireworks",
        needs=("splinter_glass", "bursting_pod"),
        description=f"Foes that you kill go up in {ROCKETS} rockets, which burst for 8.",
        triggers=(Trigger(when="kill", cooldown=0.3, run=set_off_rockets, sound="fuse"),),
    ),
    Prop("rocket_rack", sprite="trait_blast", components=(Lifetime(seconds=0.2),)),
    Projectile(
        "firework",
        sprite="firework",
        damage=8,
        damage_type="fire",
        speed=150,
        lifetime=0.35,
        splash=16,
        knockback=20,
        end_effect="sparkle",
        end_sound="puff",
    ),
    Synergy(
        "event_horizon",
        needs=("horseshoe_magnet", "pocket_orrery"),
        description="Every {cooldown}, a hit opens a vortex that grinds foes and swallows"
        " their shots.",
        triggers=(Trigger(when="hit", cooldown=6, run=open_vortex, sound="rewind"),),
    ),
    Prop(
        "shot_vortex",
        sprite="shot_vortex",
        flat=True,
        behaviour=swallow,
        components=(Lifetime(seconds=2), Light(radius=52, colour="#284880", height=0)),
    ),
    Synergy(
        "pinball",
        needs=("skipping_stone", "leaping_flea"),
        description="Every {cooldown}, an attack launches a steel ball that ricochets through"
        " all for {damage}.",
        triggers=(
            Trigger(when="attack", cooldown=4, shoots="steel_pinball", damage=14, sound="bell"),
        ),
    ),
    Projectile(
        "steel_pinball",
        sprite="steel_pinball",
        damage_type="crush",
        size=9,
        speed=260,
        lifetime=4,
        pierce=99,
        bounces=99,
        knockback=120,
        end_effect="pop",
    ),
    Synergy(
        "shooting_star",
        needs=("giants_bean", "comet_tail"),
        description=f"Every {{cooldown}}, a hit calls down a star, for {STAR_DAMAGE} to all"
        " around.",
        triggers=(Trigger(when="hit", cooldown=5, run=call_a_star, sound="chime"),),
    ),
    Prop(
        "falling_star",
        sprite="falling_star",
        components=(
            Strike(
                seconds=0.4,
                radius=34,
                damage=STAR_DAMAGE,
                damage_type="crush",
                mask=Layer.ENEMY,
                effect="shockwave",
                sound="slam",
                shake=2,
            ),
        ),
    ),
    Synergy(
        "kaleidoscope",
        needs_tags={"shots": 4},
        icon="splinter_glass",
        description="For a second after your ability, each attack fires 3 further shots.",
        triggers=(
            Trigger(when="ability", gains="kaleidoscopic", effect="trait_blast", sound="shatter"),
        ),
    ),
    StatusEffect("kaleidoscopic", seconds=1, prop="chevrons", stats={"count": Bonus(add=3)}),
)
