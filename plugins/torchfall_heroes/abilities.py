"""What each class does with the right button."""

from torchfall.api import (
    Ability,
    Entity,
    Layer,
    Lifetime,
    Light,
    Player,
    Projectile,
    Prop,
    Script,
    Sensor,
    Shooter,
    offset,
)

WHIRL_RADIUS, NOVA_RADIUS, SANCTUARY_RADIUS, SENTRY_RADIUS = 40, 54, 40, 56
PULSE_SECONDS, PULSE_HEALTH, PULSE_ENERGY = 0.5, 1, 4
SENTRY_AHEAD = 14


def whirl(player: Player) -> None:
    player.effect("base:whirl", "base:whirl", shake=2)
    player.room.clear_shots(player.x, player.y, 2 * WHIRL_RADIUS)
    player.room.blast(player.x, player.y, WHIRL_RADIUS, 20, "slash", source=player, knockback=260)


WHIRL = Ability(
    name="Whirl", description="Cuts all around, and shots out of the air.",
    icon="ability_whirl", cooldown=5, use=whirl,
)  # fmt: skip


def volley(player: Player) -> None:
    player.effect(sound="base:crossbow", shake=1)
    player.shoot("base:marking_arrow", player.facing, count=7, spread=42)
    player.push(player.facing + 180, 160)


VOLLEY = Ability(
    name="Volley", description="Arrows that mark: all deal 30% more to those hit.",
    icon="ability_volley", cooldown=6, reach=80, use=volley,
)  # fmt: skip


def nova(player: Player) -> None:
    player.effect("base:flame_ring", "base:nova", shake=3)
    player.room.blast(
        player.x, player.y, NOVA_RADIUS, 14, "fire", source=player, status="base:burning"
    )


NOVA = Ability(
    name="Nova", description="A ring of fire that leaves foes burning.",
    icon="ability_nova", cooldown=7, use=nova,
)  # fmt: skip


def _place(player: Player, thing: str, distance: float) -> None:
    dx, dy = offset(
        player.facing, player.room.ray(player.x, player.y, player.facing, distance)[0] / 2
    )
    player.room.spawn(thing, player.x + dx, player.y + dy).master = player


def consecrate(player: Player) -> None:
    player.effect("base:sparkle", "base:sanctuary")
    _place(player, "base:sanctuary", 0)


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


SANCTUARY = Ability(
    name="Sanctuary", description="In a fight, a circle that heals friends and hurts foes.",
    icon="ability_sanctuary", cooldown=11, use=consecrate,
)  # fmt: skip


def deploy(player: Player) -> None:
    player.effect("base:dust", "base:deploy")
    _place(player, "base:sentry", 2 * SENTRY_AHEAD)


def recharge(self: Entity) -> Script:
    while True:
        yield self.wait(PULSE_SECONDS)
        for friend in self.room.players:
            if self.distance_to(friend) < SENTRY_RADIUS:
                friend.energy += PULSE_ENERGY


SENTRY = Ability(
    name="Sentry", description="A turret that shoots, and refills the energy of those near.",
    icon="ability_sentry", cooldown=12, reach=100, use=deploy,
)  # fmt: skip

PROPS = (
    Prop(
        "sanctuary", sprite="sanctuary", flat=True, behaviour=bless,
        components=(Lifetime(seconds=5), Light(radius=72, colour="#706028", height=0)),
    ),
    Prop(
        "sentry", sprite="sentry", behaviour=recharge, death_sound="metal_death",
        components=(
            Lifetime(seconds=8), Light(radius=56, colour="#205868"),
            Sensor(reach=120, mask=Layer.ENEMY),
            Shooter(projectile="sentry_shot", cooldown=0.4, sound="sentry_shot"),
        ),
    ),
)  # fmt: skip

SHOTS = (
    Projectile(
        "marking_arrow", sprite="quarrel", damage=8, damage_type="pierce", speed=400, lifetime=0.7,
        pierce=3, status="marked",
    ),
    Projectile(
        "sentry_shot", sprite="sentry_shot", damage=5, damage_type="shock", speed=260, lifetime=0.6,
        knockback=20,
    ),
)  # fmt: skip
