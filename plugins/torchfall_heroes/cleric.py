"""The cleric, who turns team relics into health, and health into damage."""

from torchfall.api import (
    Ability,
    Damage,
    Entity,
    HeroClass,
    Layer,
    Lifetime,
    Light,
    Player,
    Prop,
    Script,
    TriggerMoment,
)
from torchfall_heroes.body import BODY
from torchfall_heroes.quarry import is_dealt_by

HEALTH, SANCTUARY_COOLDOWN, PULSE_HEALTH = 115, 11, 1
GRACE_HEALTH, GRACE_PER_RELIC = 2, 1
ZEAL_GAIN, ZEAL_ABOVE = 0.2, 0.7
SANCTUARY_RADIUS, PULSE_SECONDS = 40, 0.5
GRACE_FRIENDS = 8  # or else a crowd of clerics would heal with the square of its size


def consecrate(player: Player) -> None:
    player.room.spawn("base:sanctuary", player.x, player.y).master = player


def bless(self: Entity) -> Script:
    """It heals only during a fight, so that nobody gains by standing about."""
    while True:
        yield self.wait(PULSE_SECONDS)
        foes = self.foes | int(Layer.PROP)  # even with friendly fire, as friends come to be healed
        self.room.blast(
            self.x, self.y, SANCTUARY_RADIUS, 3, "crush", source=self, knockback=40, mask=foes
        )
        if any("mimic" not in each.definition.tags for each in self.room.entities(Layer.ENEMY)):
            for friend in self.room.near(self.x, self.y, SANCTUARY_RADIUS, Layer.PLAYER):
                friend.heal(PULSE_HEALTH)


def say_grace(cleric: Player, moment: TriggerMoment) -> None:
    if moment.when == "cleared" and moment.player is cleric and cleric.alive:
        relics = sum("team" in each.tags for each in cleric.relics)
        friends = [each for each in cleric.room.players if each.team == cleric.team]
        for friend in sorted(friends, key=cleric.distance_to)[:GRACE_FRIENDS]:
            friend.heal(GRACE_HEALTH + GRACE_PER_RELIC * relics)


def smite(cleric: Player, hit: Damage) -> None:
    if is_dealt_by(cleric, hit) and cleric.health > ZEAL_ABOVE * cleric.max_health:
        hit.amount *= 1 + ZEAL_GAIN


CLASS = HeroClass(
    "cleric",
    sprite="cleric",
    description="Steady. Crushes, and keeps the party alive.",
    passive=f"Above {ZEAL_ABOVE:.0%} health you deal {ZEAL_GAIN:.0%} more. A fight won heals you"
    f" and all with you by {GRACE_HEALTH}, and {GRACE_PER_RELIC} more for each team relic.",
    health=HEALTH,
    energy=80,
    dash_cooldown=0.7,
    weapons=("flail",),
    items=("whetstone",),
    ability=Ability(
        name="Sanctuary",
        description="In a fight, a circle that heals friends and hurts foes.",
        icon="ability_sanctuary",
        effect="sparkle",
        sound="sanctuary",
        cooldown=SANCTUARY_COOLDOWN,
        use=consecrate,
    ),
    on={TriggerMoment: say_grace, Damage: smite},
    components=BODY,
    death_sound="death",
)

SANCTUARY = Prop(
    "sanctuary",
    sprite="sanctuary",
    flat=True,
    behaviour=bless,
    components=(Lifetime(seconds=5), Light(radius=72, colour="#706028", height=0)),
)
