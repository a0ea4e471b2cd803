"""Weapons of fire, frost, light and lightning."""

import itertools

from torchfall.api import Entity, Layer, Light, Player, Projectile, ShotEnded, Weapon, offset
from torchfall_armoury.aiming import ahead, in_reach, living_foes

FIREBALL_RADIUS, FIREBALL_SPLASH = 22, 6
COIL_CONE, COIL_JUMP, COIL_TARGETS, COIL_FIZZLE = 28, 56, 3, 40
BEAM_WIDTH, MUZZLE = 10, 14


def burst(shot: ShotEnded) -> None:
    shot.room.effect(shot.x, shot.y, "base:flare", "base:puff")
    shot.room.blast(
        shot.x, shot.y, FIREBALL_RADIUS, FIREBALL_SPLASH, "fire", source=shot.source, knockback=60
    )


def _shine(player: Player, sprite: str, reach: float) -> None:
    """From the weapon's tip to the first wall."""
    length = max(MUZZLE, player.room.ray(player.x, player.y, player.facing, reach)[0])
    (from_x, from_y), (dx, dy) = offset(player.facing, MUZZLE), offset(player.facing, length)
    player.room.beam(player.x + from_x, player.y + from_y, player.x + dx, player.y + dy, sprite)


def arc(source: Entity, first: Entity, damage: float, targets: int) -> None:
    """Lightning that jumps on from each foe to the nearest that it has not struck."""
    chain = [source, first]
    while len(chain) <= targets:
        foes = in_reach(chain[-1], COIL_JUMP, living_foes(source))
        if not (near := [each for each in foes if each not in chain]):
            break
        chain.append(near[0])
    for start, foe in itertools.pairwise(chain):
        source.room.beam(start.x, start.y, foe.x, foe.y, "base:lightning")
        foe.effect("base:zap")
        foe.damage(damage, "shock", source=source, knockback=30)


def discharge(player: Player) -> None:
    if isinstance(coil := player.held, Weapon):
        reach, cone = coil.reach * player.stat("reach"), COIL_CONE * player.stat("size")
        targets = ahead(player, reach, BEAM_WIDTH, cone)
        if first := min(targets, key=lambda each: each.layer != Layer.ENEMY, default=None):
            arc(player, first, coil.damage, COIL_TARGETS)
        else:
            _shine(player, "base:lightning", COIL_FIZZLE)


def focus_light(player: Player) -> None:
    if isinstance(lens := player.held, Weapon):
        _shine(player, "base:sun_beam", reach := lens.reach * player.stat("reach"))
        for target in ahead(player, reach, BEAM_WIDTH * player.stat("size")):
            target.damage(lens.damage, lens.damage_type, source=player)


WEAPONS = (
    Weapon(
        "fire_staff", sprite="fire_staff", description="Fireballs that burst and burn.",
        projectile="fireball", damage=14, cooldown=25 / 60, energy=7,
        effect="muzzle", sound="fire_cast", price=35, weight=0.5,
    ),
    Weapon(
        "frost_wand", sprite="frost_wand", description="Shards that chill, and bounce off walls.",
        projectile="ice_shard", damage=9, cooldown=0.2, energy=2.5, sound="frost_cast", price=30,
    ),
    Weapon(
        "arc_coil", sprite="arc_coil", description="Lightning that leaps through three foes.",
        arc=0, reach=90, damage=14, damage_type="shock", cooldown=22 / 60, energy=5,
        use=discharge, sound="zap", price=35, weight=0.5,
    ),
    Weapon(
        "dragon_horn", sprite="dragon_horn", description="A short stream that sets all alight.",
        projectile="flame", count=2, spread=20, damage=3, cooldown=0.1, energy=1.6,
        sound="flame", rarity=2, price=45,
    ),
    Weapon(
        "wisp_staff", sprite="wisp_staff", description="Two cold spirits that seek out foes.",
        projectile="wisp", count=2, spread=50, damage=11, cooldown=0.45, energy=5,
        sound="wisp", rarity=3, price=65,
    ),
    Weapon(
        "sun_lens", sprite="sun_lens", description="A steady beam through all in a line.",
        arc=0, reach=150, damage=5, damage_type="fire", cooldown=0.1, energy=1.5,
        use=focus_light, sound="beam", rarity=3, price=70,
        unlock="sun_lens",
    ),
)  # fmt: skip

SHOTS = (
    Projectile(
        "fireball", sprite="fireball", damage_type="fire", size=6, speed=190, lifetime=1.1,
        status="burning", light=Light(radius=44, colour="#a05820"), on_end=burst,
    ),
    Projectile(
        "ice_shard", sprite="ice_shard", damage_type="frost", speed=250, lifetime=1.1, bounces=2,
        knockback=20, status="chilled", light=Light(radius=26, colour="#205878"),
    ),
    Projectile(
        "flame", sprite="flame", damage_type="fire", size=9, speed=180, lifetime=0.36, pierce=9,
        knockback=10, status="burning", light=Light(radius=32, colour="#803810"),
    ),
    Projectile(
        "wisp", sprite="wisp", damage=8, damage_type="frost", size=6, speed=150, lifetime=1.6,
        homing=380, knockback=30, light=Light(radius=28, colour="#206040"),
    ),
)  # fmt: skip
