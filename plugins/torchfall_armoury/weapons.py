"""Weapons, and what the ranged ones shoot."""

from torchfall.api import Light, Player, Projectile, ShotEnded, Weapon

FIREBALL_RADIUS, FIREBALL_SPLASH = 22, 6
BLUNDERBUSS_KICK = 150


def burst(shot: ShotEnded) -> None:
    shot.room.effect(shot.x, shot.y, "base:flare", "base:puff")
    shot.room.blast(
        shot.x, shot.y, FIREBALL_RADIUS, FIREBALL_SPLASH, "fire", source=shot.source, knockback=60
    )


def kick(player: Player) -> None:
    player.push(player.facing + 180, BLUNDERBUSS_KICK)
    player.effect(shake=2)


MELEE = (
    Weapon(
        "sword", sprite="sword", description="A quick, wide cut.",
        damage=10, damage_type="slash", cooldown=0.2, reach=32, knockback=70,
        effect="slash", sound="swing",
    ),
    Weapon(
        "spear", sprite="spear", description="A long thrust through all in a line.",
        damage=17, damage_type="pierce", cooldown=0.36, reach=48, arc=16, swing_speed=240,
        knockback=130, effect="thrust", sound="thrust", price=30,
    ),
    Weapon(
        "hammer", sprite="hammer", description="Slow. It hurls foes back and dazes them.",
        damage=32, damage_type="crush", cooldown=0.7, reach=34, arc=190, swing_speed=1000,
        knockback=280, status="dazed", effect="slash", sound="swing_heavy", price=35,
    ),
    Weapon(
        "dagger", sprite="dagger", description="Short, fast stabs that refill energy quickly.",
        damage=6, damage_type="slash", cooldown=0.12, reach=22, arc=60, swing_speed=900,
        knockback=20, effect="stab", sound="thrust", price=18, weight=0.5,
    ),
)  # fmt: skip

RANGED = (
    Weapon(
        "bow", sprite="bow", description="Fast arrows for little energy.",
        projectile="arrow", damage=11, cooldown=0.3, energy=4, sound="bow",
    ),
    Weapon(
        "crossbow", sprite="crossbow", description="A heavy quarrel that passes through three.",
        projectile="quarrel", damage=28, cooldown=0.7, energy=9, sound="crossbow", price=35,
    ),
    Weapon(
        "fire_staff", sprite="fire_staff", description="Fireballs that burst and burn.",
        projectile="fireball", damage=9, cooldown=0.42, energy=7,
        effect="muzzle", sound="fire_cast", price=35,
    ),
    Weapon(
        "frost_wand", sprite="frost_wand", description="Shards that chill, and bounce off walls.",
        projectile="ice_shard", damage=7, cooldown=0.2, energy=3, sound="frost_cast", price=30,
    ),
    Weapon(
        "blunderbuss", sprite="blunderbuss", description="A short spray of shot, with a kick.",
        projectile="pellet", count=6, spread=34, damage=6, cooldown=0.7, energy=11,
        use=kick, effect="muzzle", sound="blunderbuss", price=40,
    ),
)  # fmt: skip

PROJECTILES = (
    Projectile("arrow", sprite="arrow", damage_type="pierce", speed=300, lifetime=0.9),
    Projectile(
        "quarrel", sprite="quarrel", damage_type="pierce", speed=400, lifetime=0.7,
        pierce=3, knockback=120,
    ),
    Projectile(
        "fireball", sprite="fireball", damage_type="fire", size=6, speed=190, lifetime=1.1,
        status="burning", light=Light(radius=44, colour="#a05820"), on_end=burst,
    ),
    Projectile(
        "ice_shard", sprite="ice_shard", damage_type="frost", speed=250, lifetime=1.1, bounces=2,
        knockback=20, status="chilled", light=Light(radius=26, colour="#205878"),
    ),
    Projectile("pellet", sprite="pellet", damage_type="crush", speed=320, lifetime=0.32),
)  # fmt: skip
