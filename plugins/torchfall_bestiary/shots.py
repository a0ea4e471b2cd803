"""What enemies shoot, and the marks that warn of their strikes."""

from torchfall.api import Layer, Light, Projectile, Prop, Strike

WITCH_LIGHT, EMBER_LIGHT = Light(radius=22, colour="#602050"), Light(radius=24, colour="#702818")
MARK_LIGHT = Light(radius=30, colour="#906080", height=0)
WIDE = 46
"""The radius of the largest marks."""

SHOTS = (
    Projectile("bolt", sprite="bolt", damage=10, size=5, speed=85, light=WITCH_LIGHT),
    Projectile("orb", sprite="orb", damage=14, size=8, speed=62, lifetime=6, light=WITCH_LIGHT),
    Projectile("needle", sprite="needle", damage=12, size=4, speed=200, light=WITCH_LIGHT),
    Projectile("spore", sprite="spore", damage=8, size=5, speed=52, lifetime=2, light=WITCH_LIGHT),
    Projectile(
        "cinder", sprite="cinder", damage=12, damage_type="fire", size=6, speed=90, lifetime=5,
        light=EMBER_LIGHT,
    ),
    Projectile(
        "skull", sprite="skull_shot", damage=10, size=6, speed=58, lifetime=3, homing=60,
        light=WITCH_LIGHT,
    ),
    Projectile("clod", sprite="clod", damage=9, size=5, speed=80, light=WITCH_LIGHT),
    Projectile(
        "bubble", sprite="bubble", damage=10, size=7, speed=56, lifetime=4.5, bounces=1,
        light=WITCH_LIGHT,
    ),
    Projectile(
        "gout", sprite="gout", damage=10, damage_type="fire", size=5, speed=110, lifetime=0.7,
        light=EMBER_LIGHT,
    ),
    Projectile(
        "snowball", sprite="snowball", damage=15, damage_type="frost", size=13, speed=105,
        lifetime=4.5, bounces=3, knockback=240, end_effect="ice_burst", light=WITCH_LIGHT,
    ),
    Projectile(
        "snowflake", sprite="snowflake", damage=11, damage_type="frost", size=5, speed=72,
        lifetime=5, light=WITCH_LIGHT,
    ),
    Projectile("barbed_arrow", sprite="barbed_arrow", damage=10, speed=150, light=WITCH_LIGHT),
    Projectile("tear", sprite="tear", damage=8, size=5, speed=55, light=WITCH_LIGHT),
    Projectile("gaol_key", sprite="gaol_key", damage=8, size=5, speed=74, light=WITCH_LIGHT),
    Projectile("rivet", sprite="rivet", damage=11, speed=130, light=WITCH_LIGHT),
    Projectile("false_coin", sprite="false_coin", damage=10, size=6, speed=72, light=WITCH_LIGHT),
    Projectile("glass_shard", sprite="glass_shard", damage=12, speed=120, light=WITCH_LIGHT),
    Projectile(
        "fluff", sprite="fluff", damage=8, size=5, speed=44, lifetime=3, homing=25,
        light=WITCH_LIGHT,
    ),
    Projectile(
        "paper_dart", sprite="paper_dart", damage=11, size=5, speed=125, lifetime=3.3,
        returns=True, light=WITCH_LIGHT,
    ),
    Projectile(
        "cog", sprite="cog_shot", damage=11, size=7, speed=70, bounces=1, light=WITCH_LIGHT
    ),
    Projectile(
        "dead_star", sprite="star_shot", damage=12, size=6, speed=80, lifetime=5, light=WITCH_LIGHT
    ),
    Projectile(
        "hurled_axe", sprite="hurled_axe", damage=14, size=11, speed=140, lifetime=3, returns=True,
        pierce=8, light=WITCH_LIGHT,
    ),
    # Props fire these too, and a prop's shot is on the players' side unless it has this layer.
    Projectile(
        "petal", sprite="petal", damage=8, size=5, speed=66, layer=Layer.ENEMY, light=WITCH_LIGHT
    ),
    Projectile(
        "rune", sprite="rune_shot", damage=11, size=6, speed=115, layer=Layer.ENEMY,
        light=WITCH_LIGHT,
    ),
    Projectile(
        "stolen_flame", sprite="flame_shot", damage=10, damage_type="fire", size=5, speed=80,
        layer=Layer.ENEMY, light=EMBER_LIGHT,
    ),
)  # fmt: skip


def _mark(name: str, strike: Strike) -> Prop:
    sprite = "danger" if strike.radius > 10 else "danger_small"
    sprite = "danger_wide" if strike.radius == WIDE else sprite
    return Prop(name, sprite=sprite, flat=True, components=(strike, MARK_LIGHT))


MARKS = (
    _mark(
        "blast_mark", Strike(radius=17, damage=16, effect="explosion", sound="explosion", shake=3)
    ),
    _mark("slam_mark", Strike(radius=17, damage=18, effect="shockwave", sound="slam", shake=5)),
    _mark("earth_mark", Strike(radius=9, damage=8, effect="dust", sound="dig")),
    _mark("fire_mark", Strike(radius=9, damage=14, effect="eruption", sound="vent", shake=1)),
    _mark("ice_mark", Strike(radius=9, damage=14, effect="ice_burst", sound="ice_crash")),
    _mark("thorn_mark", Strike(radius=9, damage=10, effect="thorn_burst", sound="spikes")),
    _mark("ink_mark", Strike(radius=9, damage=12, effect="ink_burst", sound="splat")),
    _mark("flask_mark", Strike(radius=9, damage=10, effect="venom_puff", sound="shatter")),
    _mark("void_mark", Strike(radius=17, damage=15, effect="void_burst", sound="glass", shake=2)),
    _mark("quake_mark", Strike(radius=WIDE, damage=16, effect="shockwave", sound="slam", shake=6)),
    _mark(
        "scream_mark",
        Strike(radius=WIDE, damage=6, status="reeling", effect="shockwave", sound="scream"),
    ),
)
