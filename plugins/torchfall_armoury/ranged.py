"""Weapons that shoot or throw something solid."""

from torchfall.api import Light, Player, Projectile, Prop, Strike, Weapon
from torchfall_armoury.aiming import BREAKABLE_OR_FOE, LOBBED, LONGEST_LOB, lob

BLUNDERBUSS_KICK = 150


def kick(player: Player) -> None:
    player.push(player.facing + 180, BLUNDERBUSS_KICK)
    player.effect(shake=2)


def lob_grenade(player: Player) -> None:
    if (fuse := lob(player, "base:grenade").get(Strike)) and isinstance(player.held, Weapon):
        fuse.damage = player.held.damage


WEAPONS = (
    Weapon(
        "bow", sprite="bow", description="Fast arrows for little energy.",
        projectile="arrow", damage=14, cooldown=0.3, energy=4, sound="bow", weight=0.5,
    ),
    Weapon(
        "crossbow", sprite="crossbow", description="A heavy quarrel that passes through three.",
        projectile="quarrel", damage=30, cooldown=0.7, energy=9, sound="crossbow", price=35,
    ),
    Weapon(
        "blunderbuss", sprite="blunderbuss", description="A short spray of shot, with a kick.",
        projectile="pellet", count=6, spread=34, damage=7, cooldown=0.7, energy=10,
        use=kick, effect="muzzle", sound="blunderbuss", price=35,
    ),
    Weapon(
        "boomerang", sprite="boomerang", description="Hits going out, and again coming back.",
        projectile="spinning_boomerang", damage=14, cooldown=0.6, sound="boomerang", price=30,
    ),
    Weapon(
        "blowpipe", sprite="blowpipe", description="Its poison spreads from those it kills.",
        projectile="dart", damage=11, cooldown=0.4, energy=3, sound="blowpipe", price=30,
    ),
    Weapon(
        "harpoon", sprite="harpoon", description="Drags a foe towards you, dazed.",
        projectile="barb", damage=34, cooldown=0.75, energy=8, sound="harpoon", rarity=2, price=40,
    ),
    Weapon(
        "longbow", sprite="longbow", description="Hold to draw. Its arrow passes through all.",
        projectile="great_arrow", damage=43, charge=0.65, cooldown=0.2, energy=8,
        charge_sound="draw", sound="crossbow", rarity=2, price=45,
    ),
    Weapon(
        "bombard", sprite="bombard", description="Lobs a grenade over foes, to where you aim.",
        arc=0, reach=LONGEST_LOB, damage=42, damage_type="crush", cooldown=0.85, energy=11,
        use=lob_grenade, sound="thump", rarity=2, price=50,
        unlock="bombard",
    ),
)  # fmt: skip

SHOTS = (
    Projectile("arrow", sprite="arrow", damage_type="pierce", speed=300, lifetime=0.9),
    Projectile(
        "quarrel", sprite="quarrel", damage_type="pierce", speed=400, lifetime=0.7,
        pierce=3, knockback=120,
    ),
    Projectile("pellet", sprite="pellet", damage_type="crush", speed=320, lifetime=0.32),
    Projectile(
        "spinning_boomerang", sprite="spinning_boomerang", damage_type="crush", size=9, speed=230,
        lifetime=1.4, returns=True, pierce=99, bounces=9, knockback=40,
    ),
    Projectile(
        "dart", sprite="dart", damage_type="pierce", speed=280, lifetime=0.7, knockback=0,
        status="poisoned",
    ),
    Projectile(
        "barb", sprite="barb", damage_type="pierce", size=6, speed=340, lifetime=0.45,
        knockback=-380, status="dazed",
    ),
    Projectile(
        "great_arrow", sprite="great_arrow", damage_type="pierce", size=6, speed=480, lifetime=0.7,
        pierce=99, knockback=140, light=Light(radius=36, colour="#706030"),
    ),
)  # fmt: skip

GRENADE = Prop(
    "grenade", sprite="bomb",
    components=(
        LOBBED,
        Strike(
            seconds=0.6, radius=28, damage_type="crush", mask=BREAKABLE_OR_FOE,
            effect="explosion", sound="explosion", shake=2,
        ),
    ),
)  # fmt: skip
