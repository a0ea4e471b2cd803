"""Weapons that are swung or thrust. Their hits refill energy."""

from torchfall.api import Damage, Entity, Light, Player, Projectile, Weapon, offset
from torchfall_armoury.wielding import is_cut_of

REAPED_BELOW = 1 / 3
WHIP_TIP, WHIP_TIP_FACTOR = 42, 2
LUNGE_SPEED = 240
PARRY_AHEAD, PARRY_RADIUS, MOST_RETURNED = 16, 26, 7


def reap(carrier: Entity, hit: Damage) -> None:
    foe = hit.target
    is_ripe = foe.health <= foe.max_health * REAPED_BELOW and "boss" not in foe.definition.tags
    if is_ripe and is_cut_of("base:scythe", carrier, hit):
        hit.amount, hit.damage_type = (
            max(hit.amount, 2 * foe.health / max(foe.vulnerability, 0.1)),
            "plain",
        )
        foe.effect(sound="base:reap")


def crack(carrier: Entity, hit: Damage) -> None:
    if is_cut_of("base:whip", carrier, hit) and carrier.distance_to(hit.target) >= WHIP_TIP:
        hit.amount *= WHIP_TIP_FACTOR


def lunge(player: Player) -> None:
    player.push(player.facing, LUNGE_SPEED)


def send_wave(player: Player) -> None:
    if player.charge == 1:
        player.shoot("base:sword_wave", player.facing)
        player.effect(shake=3)


def parry(player: Player) -> None:
    dx, dy = offset(player.facing, PARRY_AHEAD)
    if count := min(
        MOST_RETURNED, player.room.clear_shots(player.x + dx, player.y + dy, PARRY_RADIUS)
    ):
        player.shoot("base:glint", player.facing, count=count, spread=6 * count)
        player.effect(sound="base:parry")


WEAPONS = (
    Weapon(
        "sword", sprite="sword", description="A quick, wide cut.",
        damage=10, damage_type="slash", cooldown=0.2, reach=32, knockback=70,
        effect="slash", sound="swing", weight=0.5,
    ),
    Weapon(
        "spear", sprite="spear", description="A long thrust through all in a line.",
        damage=19, damage_type="pierce", cooldown=22 / 60, reach=48, arc=16, swing_speed=240,
        knockback=130, effect="thrust", sound="thrust", price=30,
    ),
    Weapon(
        "hammer", sprite="hammer", description="Slow. It hurls foes back and dazes them.",
        damage=36, damage_type="crush", cooldown=0.7, reach=34, arc=190, swing_speed=1000,
        knockback=280, status="dazed", effect="slash", sound="swing_heavy", price=35,
    ),
    Weapon(
        "dagger", sprite="dagger", description="Short, fast stabs that refill energy quickly.",
        damage=6, damage_type="slash", cooldown=7 / 60, reach=22, arc=60, swing_speed=900,
        knockback=20, effect="stab", sound="thrust", price=18, weight=0.5,
    ),
    Weapon(
        "flail", sprite="flail", description="Sweeps a whole circle, behind you too.",
        damage=20, damage_type="crush", cooldown=0.45, reach=36, arc=360, swing_speed=1500,
        knockback=130, effect="whirl", sound="chain", price=30, weight=0.5,
    ),
    Weapon(
        "rapier", sprite="rapier", description="Each thrust carries you forward.",
        damage=18, damage_type="pierce", cooldown=0.3, reach=40, arc=24, swing_speed=200,
        knockback=220, use=lunge, effect="thrust", sound="thrust", price=30,
    ),
    Weapon(
        "whip", sprite="whip", description="Reaches far, and its very tip deals double.",
        damage=15, damage_type="slash", cooldown=0.4, reach=62, arc=14, swing_speed=280,
        knockback=60, on={Damage: crack}, effect="lash", sound="whip", rarity=2, price=40,
    ),
    Weapon(
        "scythe", sprite="scythe", description="Slays any foe but a boss that is down to a third.",
        damage=25, damage_type="slash", cooldown=0.5, reach=40, arc=220, swing_speed=1200,
        on={Damage: reap}, effect="slash", sound="swing_heavy", rarity=2, price=45,
        unlock="scythe",
    ),
    Weapon(
        "greatsword", sprite="greatsword", description="Hold to charge. At full, it sends a wave.",
        damage=56, damage_type="slash", charge=0.55, cooldown=0.3, reach=42, arc=200,
        knockback=240, use=send_wave, effect="slash", charge_sound="draw", sound="swing_heavy",
        rarity=2, price=45,
    ),
    Weapon(
        "mirror_blade", sprite="mirror_blade", description="Bats shots back at your foes.",
        damage=18, damage_type="slash", cooldown=0.3, reach=34, arc=150,
        use=parry, effect="slash", sound="swing", rarity=3, price=65,
        unlock="mirror_blade",
    ),
)  # fmt: skip

SHOTS = (
    Projectile(
        "wave", name="Sword Waves", sprite="wave", size=9, speed=230, lifetime=0.5, knockback=20,
        tags=("wave",),
    ),
    Projectile("trail_spark", name="Trails", sprite="trail_spark", tags=("spark",)),
    Projectile(
        "sword_wave", sprite="sword_wave", damage=24, damage_type="slash", size=14, speed=240,
        lifetime=0.55, pierce=99, light=Light(radius=40, colour="#305878"),
    ),
    Projectile("glint", sprite="glint", damage=12, damage_type="pierce", speed=300, lifetime=0.9),
)  # fmt: skip
