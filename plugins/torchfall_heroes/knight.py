"""The knight, whose whirl turns health and thorns into an attack."""

from torchfall.api import Ability, AbilityUsed, Entity, HeroClass, Player
from torchfall_heroes.body import BODY
from torchfall_heroes.quarry import foe_in_sight

HEALTH, WHIRL_COOLDOWN = 145, 3
HEALTH_PER_DAMAGE = 5
WHIRL_RADIUS = 40


def whirl(player: Player) -> None:
    damage = player.max_health / HEALTH_PER_DAMAGE
    player.room.clear_shots(player.x, player.y, 2 * WHIRL_RADIUS)
    player.room.blast(
        player.x, player.y, WHIRL_RADIUS, damage, "slash", source=player, knockback=260
    )


def bristle(knight: Entity, event: AbilityUsed) -> None:
    if foe := foe_in_sight(knight, 2 * WHIRL_RADIUS):
        event.player.trigger("hurt", foe)


CLASS = HeroClass(
    "knight",
    sprite="knight",
    description="Tough. Slashes, and shields friends from shots.",
    passive=f"Whirl deals 1 for each {HEALTH_PER_DAMAGE} of your full health. Near a foe, it sets"
    " off your relics as if that foe had hurt you.",
    health=HEALTH,
    energy=60,
    dash_cooldown=0.7,
    weapons=("sword",),
    items=("potion",),
    ability=Ability(
        name="Whirl",
        description="Cuts all around, and shots out of the air.",
        icon="ability_whirl",
        effect="whirl",
        sound="whirl",
        shake=2,
        cooldown=WHIRL_COOLDOWN,
        use=whirl,
    ),
    on={AbilityUsed: bristle},
    components=BODY,
    death_sound="death",
)
