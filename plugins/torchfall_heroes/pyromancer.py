"""The pyromancer, whose energy feeds fire, and whose burns give energy back."""

from torchfall.api import Ability, Damage, Damaged, HeroClass, Player
from torchfall_heroes.body import BODY
from torchfall_heroes.quarry import is_dealt_by

HEALTH, NOVA_COOLDOWN, NOVA_DAMAGE = 100, 7, 14
ENERGY_PER_PERCENT, ENERGY_PER_BURN = 5, 1
NOVA_RADIUS, BURNS_A_SECOND = 54, 2


def nova(player: Player) -> None:
    player.room.blast(
        player.x, player.y, NOVA_RADIUS, NOVA_DAMAGE, "fire", source=player, status="base:burning"
    )


def stoke(pyromancer: Player, hit: Damage) -> None:
    if hit.damage_type == "fire" and is_dealt_by(pyromancer, hit):
        hit.amount *= 1 + pyromancer.energy // ENERGY_PER_PERCENT / 100


def draw_heat(pyromancer: Player, hit: Damaged) -> None:
    if hit.status == "base:burning" and is_dealt_by(pyromancer, hit):
        pyromancer.energy += ENERGY_PER_BURN / BURNS_A_SECOND


CLASS = HeroClass(
    "pyromancer",
    sprite="pyromancer",
    description="Frail, but sets whole crowds alight.",
    passive=f"Your fire deals 1% more for each {ENERGY_PER_PERCENT} energy that you hold. Each foe"
    f" that you burn gives you {ENERGY_PER_BURN} energy a second.",
    health=HEALTH,
    energy=130,
    energy_refill=13,
    dash_cooldown=0.5,
    weapons=("fire_staff",),
    items=("bomb",),
    ability=Ability(
        name="Nova",
        description="A ring of fire that leaves foes burning.",
        icon="ability_nova",
        effect="flame_ring",
        sound="nova",
        shake=3,
        cooldown=NOVA_COOLDOWN,
        use=nova,
    ),
    on={Damage: stoke, Damaged: draw_heat},
    components=BODY,
    death_sound="death",
)
