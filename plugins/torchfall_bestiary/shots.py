"""What enemies shoot."""

from torchfall.api import Light, Projectile

WITCH_LIGHT = Light(radius=22, colour="#602050")

SHOTS = (
    Projectile("bolt", sprite="bolt", damage=10, size=5, speed=85, light=WITCH_LIGHT),
    Projectile("orb", sprite="orb", damage=14, size=8, speed=62, lifetime=6, light=WITCH_LIGHT),
    Projectile("needle", sprite="needle", damage=15, size=4, speed=230, light=WITCH_LIGHT),
    Projectile("spore", sprite="spore", damage=8, size=5, speed=52, lifetime=2, light=WITCH_LIGHT),
    Projectile(
        "cinder", sprite="cinder", damage=12, damage_type="fire", size=6, speed=90, lifetime=5,
        light=Light(radius=24, colour="#702818"),
    ),
)  # fmt: skip
