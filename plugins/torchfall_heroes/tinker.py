"""The tinker, whose spent energy winds a dynamo that sets off the relics of abilities."""

from torchfall.api import (
    Ability,
    Entity,
    HeroClass,
    HudWidget,
    Item,
    Layer,
    Lifetime,
    Light,
    Player,
    Projectile,
    Prop,
    Script,
    Sensor,
    Shooter,
    Used,
    Weapon,
    offset,
)
from torchfall_heroes.body import BODY
from torchfall_heroes.quarry import foe_in_sight

HEALTH, SENTRY_COOLDOWN, SENTRY_DAMAGE = 90, 12, 5
DYNAMO_ENERGY, DYNAMO_DAMAGE = 80, 12
DYNAMO_REACH, WOUND = 140, "base:dynamo"
SENTRY_AHEAD, SENTRY_RADIUS, PULSE_SECONDS, PULSE_ENERGY = 14, 56, 0.5, 4


def deploy(player: Player) -> None:
    free, _ = player.room.ray(player.x, player.y, player.facing, 2 * SENTRY_AHEAD)
    dx, dy = offset(player.facing, free / 2)
    player.room.spawn("base:sentry", player.x + dx, player.y + dy).master = player


def recharge(self: Entity) -> Script:
    while True:
        yield self.wait(PULSE_SECONDS)
        for friend in self.room.players:
            if self.distance_to(friend) < SENTRY_RADIUS:
                friend.energy += PULSE_ENERGY


def wind_dynamo(tinker: Player, used: Used) -> None:
    """Once it is full, it waits for a foe."""
    gear = tinker.game.find(Weapon, used.gear) or tinker.game.find(Item, used.gear)
    wound = tinker.data.get(WOUND, 0) + (gear.energy * tinker.stat("energy_cost") if gear else 0)
    if wound >= DYNAMO_ENERGY and (foe := foe_in_sight(tinker, DYNAMO_REACH)):
        wound -= DYNAMO_ENERGY
        tinker.room.beam(tinker.x, tinker.y, foe.x, foe.y, "base:lightning")
        tinker.effect("base:zap", "base:sentry_shot")
        foe.damage(DYNAMO_DAMAGE, "shock", source=tinker, status="base:shocked")
        tinker.trigger("ability", foe)
    tinker.data[WOUND] = min(wound, DYNAMO_ENERGY)


def _dynamo_bar(player: Player) -> float | None:
    is_tinker = player.definition.id == "base:tinker"
    return player.data.get(WOUND, 0) / DYNAMO_ENERGY if is_tinker else None


CLASS = HeroClass(
    "tinker",
    sprite="tinker",
    description="Shocks, and builds what powers the party.",
    passive=f"Each {DYNAMO_ENERGY} energy that you spend shocks a foe for {DYNAMO_DAMAGE}, and sets"
    " off your relics as if you had used your ability.",
    health=HEALTH,
    energy=110,
    energy_refill=12,
    weapons=("arc_coil",),
    items=("caltrops",),
    ability=Ability(
        name="Sentry",
        description="A turret that shoots, and refills the energy of those near.",
        icon="ability_sentry",
        effect="dust",
        sound="deploy",
        cooldown=SENTRY_COOLDOWN,
        reach=100,
        use=deploy,
    ),
    on={Used: wind_dynamo},
    components=BODY,
    death_sound="death",
)

DYNAMO_BAR = HudWidget(
    "dynamo", icon="ui_dynamo", bar=_dynamo_bar, place="vitals", colour="#f58c28"
)

SENTRY = Prop(
    "sentry",
    sprite="sentry",
    behaviour=recharge,
    death_sound="metal_death",
    components=(
        Lifetime(seconds=8),
        Light(radius=56, colour="#205868"),
        Sensor(reach=120, mask=Layer.ENEMY),
        Shooter(projectile="sentry_shot", cooldown=0.4, sound="sentry_shot"),
    ),
)

SENTRY_SHOT = Projectile(
    "sentry_shot",
    sprite="sentry_shot",
    damage=SENTRY_DAMAGE,
    damage_type="shock",
    speed=260,
    lifetime=0.6,
    knockback=20,
)
