"""Items: some are used up, one recharges, and the rest work while they are carried."""

import math

from torchfall.api import (
    Collider,
    EnemyDied,
    Entity,
    Item,
    Layer,
    Light,
    Player,
    Prop,
    Script,
)

POTION_HEALTH = 35
FANG_HEALTH = 2
BELL_RADIUS = 90
BOMB_RADIUS, BOMB_DAMAGE, FUSE_SECONDS = 36, 55, 0.9
BOMB_FRICTION, LONGEST_THROW = 4, 130


def drink(player: Player) -> bool:
    if player.health >= player.max_health:
        return False
    player.heal(POTION_HEALTH)
    return True


def throw_bomb(player: Player) -> None:
    distance = min(LONGEST_THROW, math.dist((player.x, player.y), player.aim))
    bomb = player.room.spawn("base:lit_bomb", player.x, player.y)
    bomb.data["thrower"] = player.id
    bomb.push(player.facing, distance * BOMB_FRICTION, lift=110)


def burn_fuse(self: Entity) -> Script:
    yield self.wait(FUSE_SECONDS)
    thrower = next((p for p in self.game.players if p.id == self.data.get("thrower")), None)
    self.room.effect(self.x, self.y, "base:explosion", "base:explosion", shake=5)
    self.room.blast(
        self.x, self.y, BOMB_RADIUS, BOMB_DAMAGE, "crush", source=thrower, knockback=300
    )
    self.remove()


def ring_bell(player: Player) -> None:
    player.effect("base:frost_ring")
    player.room.clear_shots(player.x, player.y, BELL_RADIUS)
    for enemy in player.room.near(player.x, player.y, BELL_RADIUS, Layer.ENEMY):
        enemy.apply("base:chilled", source=player)


def feed(carrier: Entity, event: EnemyDied) -> None:
    if event.killer is carrier:
        carrier.heal(FANG_HEALTH)


LIT_BOMB = Prop(
    "lit_bomb",
    sprite="bomb",
    behaviour=burn_fuse,
    components=(
        Collider(width=6, height=6, mask=Layer.WALL, friction=BOMB_FRICTION),
        Light(radius=30, flicker=0.3),
    ),
)

ITEMS = (
    Item(
        "potion", sprite="potion", description=f"Drink it for {POTION_HEALTH} health.",
        use=drink, consumed=True, price=18, weight=2,
    ),
    Item(
        "bomb", sprite="bomb", description="Throw it. The blast hurts only your foes.",
        use=throw_bomb, consumed=True, sound="swing", price=12, weight=3,
    ),
    Item(
        "frost_bell", sprite="bell", description="Ring it to shatter shots and chill all nearby.",
        use=ring_bell, cooldown=10, energy=20, sound="bell", price=35, weight=0.7,
    ),
    Item(
        "winged_boots", sprite="boots", description="You move a quarter faster.",
        speed_factor=1.25, price=30, weight=0.7,
    ),
    Item(
        "vampire_fang", sprite="fang", description=f"Each kill gives you {FANG_HEALTH} health.",
        on={EnemyDied: feed}, price=40, weight=0.5,
    ),
    Item(
        "soul_lantern", sprite="lantern", description="Energy refills twice as fast.",
        energy_factor=2, price=30, weight=0.7,
    ),
)  # fmt: skip
