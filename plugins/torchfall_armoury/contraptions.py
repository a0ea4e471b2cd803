"""Weapons whose shots do more than fly straight."""

from torchfall.api import Bonus, Layer, Light, Player, Projectile, Prop, ShotEnded, Strike, Weapon
from torchfall_armoury.wielding import memory

SPARE_BARRELS, LOADING_SECONDS, BARREL_FAN = 4, 0.5, 4
THUNDER_DAMAGE, MOST_THUNDERHEADS = 22, 8


def empty_barrels(player: Player) -> None:
    if isinstance(gun := player.held, Weapon):
        state, now = memory(player, gun.id), player.game.time
        rested = now - state.get("fired", now - SPARE_BARRELS * LOADING_SECONDS - 1)
        state["fired"] = now
        if (loaded := min(SPARE_BARRELS, int(rested / LOADING_SECONDS))) > 0:
            player.shoot(
                gun.projectile,
                player.facing,
                count=loaded,
                spread=BARREL_FAN * loaded,
                damage=gun.damage,
            )
            player.effect(sound="base:blunderbuss", shake=loaded / 2)


def call_thunder(shot: ShotEnded) -> None:
    waiting = sum(
        each.definition.id == "base:javelin_thunder" for each in shot.room.entities(Layer.PROP)
    )
    if shot.source and waiting < MOST_THUNDERHEADS:
        javelin = shot.room.spawn("base:javelin_thunder", shot.x, shot.y)
        javelin.master = shot.source
        if strike := javelin.get(Strike):
            strike.damage *= shot.source.stat("attack_damage")


WEAPONS = (
    Weapon(
        "pepperbox",
        sprite="pepperbox",
        description="While it rests it loads up to four more barrels, and fires them all at once.",
        projectile="pepper_ball",
        damage=12,
        cooldown=0.3,
        energy=4,
        use=empty_barrels,
        effect="muzzle",
        sound="sentry_shot",
        price=35,
    ),
    Weapon(
        "tar_sling",
        sprite="tar_sling",
        description="Pots that splash, and leave all that they touch oiled.",
        projectile="tar_pot",
        damage=24,
        cooldown=0.6,
        energy=7,
        effect="stab",
        sound="boomerang",
        price=30,
    ),
    Weapon(
        "tide_conch",
        sprite="tide_conch",
        description="Surf that soaks three foes in a row, and swells as it rolls.",
        projectile="conch_surf",
        damage=17,
        cooldown=0.5,
        energy=6,
        stats={"grow": Bonus(add=1)},
        effect="conch_spray",
        sound="bubble",
        price=35,
    ),
    Weapon(
        "chakram",
        unlock="chakram",
        sprite="chakram",
        description="Circles you once before it flies off. Its cuts bleed.",
        projectile="spinning_chakram",
        damage=24,
        cooldown=0.5,
        energy=6,
        stats={"orbit": Bonus(add=1)},
        effect="stab",
        sound="boomerang",
        rarity=2,
        price=45,
    ),
    Weapon(
        "geode_cannon",
        unlock="geode_cannon",
        sprite="geode_cannon",
        description="Its stones burst into five shards.",
        projectile="geode",
        damage=33,
        cooldown=0.7,
        energy=9,
        stats={"split": Bonus(add=4)},
        effect="muzzle",
        sound="thump",
        rarity=2,
        price=50,
    ),
    Weapon(
        "thunder_javelin",
        sprite="thunder_javelin",
        description="Where it lands, a thunderbolt follows and shocks all around.",
        projectile="thrown_javelin",
        damage=34,
        cooldown=0.8,
        energy=10,
        effect="thrust",
        sound="harpoon",
        rarity=3,
        price=70,
    ),
)

SHOTS = (
    Projectile("pepper_ball", sprite="pepper_ball", damage_type="crush", speed=360, lifetime=0.5),
    Projectile(
        "tar_pot",
        sprite="tar_pot",
        damage_type="crush",
        size=7,
        speed=210,
        lifetime=0.7,
        status="oiled",
        splash=24,
        end_effect="oil_splash",
        end_sound="shatter",
    ),
    Projectile(
        "conch_surf",
        sprite="conch_surf",
        size=12,
        speed=160,
        lifetime=0.9,
        pierce=2,
        knockback=110,
        status="wet",
        end_effect="conch_spray",
    ),
    Projectile(
        "spinning_chakram",
        sprite="spinning_chakram",
        damage_type="slash",
        size=9,
        speed=260,
        lifetime=0.6,
        knockback=30,
        status="bleeding",
    ),
    Projectile(
        "geode",
        sprite="geode",
        damage_type="crush",
        size=7,
        speed=240,
        lifetime=0.6,
        knockback=120,
        end_sound="crack",
    ),
    Projectile(
        "thrown_javelin",
        sprite="thrown_javelin",
        damage_type="pierce",
        size=6,
        speed=400,
        lifetime=0.45,
        knockback=20,
        light=Light(radius=32, colour="#305878"),
        on_end=call_thunder,
    ),
)

THUNDERHEAD = Prop(
    "javelin_thunder",
    name="Thunderbolt",
    sprite="javelin_mark",
    flat=True,
    components=(
        Strike(
            seconds=0.3,
            radius=30,
            damage=THUNDER_DAMAGE,
            damage_type="shock",
            mask=Layer.ENEMY,
            status="shocked",
            effect="javelin_bolt",
            sound="rail",
            shake=2,
        ),
    ),
)
