"""The ranger, who gains by distance and by many kinds of attack trait."""

from torchfall.api import Ability, Damage, HeroClass, Player, Projectile, Stat
from torchfall_heroes.body import BODY
from torchfall_heroes.quarry import is_dealt_by

HEALTH, VOLLEY_COOLDOWN, ARROW_DAMAGE = 85, 6, 8
GAIN_PER_TRAIT = 0.04
FAR_TILES, TILE = 5, 16


def recoil(player: Player) -> None:
    player.push(player.facing + 180, 160)


def take_long_aim(ranger: Player, hit: Damage) -> None:
    if is_dealt_by(ranger, hit) and ranger.distance_to(hit.target) >= FAR_TILES * TILE:
        traits = sum(ranger.stat(each.id) > 0 for each in ranger.game.content(Stat, "trait"))
        hit.amount *= 1 + GAIN_PER_TRAIT * (1 + traits)


CLASS = HeroClass(
    "ranger",
    sprite="ranger",
    description="Nimble. Pierces, and marks foes for the party.",
    passive=f"From {FAR_TILES} tiles away you deal {GAIN_PER_TRAIT:.0%} more, and as much again for"
    " each kind of attack trait, such as split or seek.",
    health=HEALTH,
    energy_refill=10,
    dash_cooldown=0.1,
    weapons=("bow", "dagger"),
    ability=Ability(
        name="Volley",
        description="Arrows that mark: all deal 30% more to those hit.",
        icon="ability_volley",
        sound="crossbow",
        shake=1,
        cooldown=VOLLEY_COOLDOWN,
        reach=80,
        projectile="marking_arrow",
        count=7,
        spread=42,
        use=recoil,
    ),
    on={Damage: take_long_aim},
    components=BODY,
    death_sound="death",
)

MARKING_ARROW = Projectile(
    "marking_arrow",
    sprite="quarrel",
    damage=ARROW_DAMAGE,
    damage_type="pierce",
    speed=400,
    lifetime=0.7,
    pierce=3,
    status="marked",
)
