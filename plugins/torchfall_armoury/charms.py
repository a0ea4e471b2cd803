"""Items that work while they are carried. They hear events, and so combine with any weapon."""

from torchfall.api import (
    Damage,
    Damaged,
    Dashed,
    EnemyDied,
    Entity,
    Item,
    Layer,
    Player,
    PlayerDied,
    Price,
    Projectile,
    RoomEntered,
    Used,
    Weapon,
)
from torchfall_armoury.aiming import in_reach, living_foes
from torchfall_armoury.arcane import arc

FANG_HEALTH = 1
IGNITE_CHANCE = 0.25
KEG_RADIUS, KEG_DAMAGE = 34, 22
SHATTER_FACTOR, FIRST_CUT_FACTOR, FULLEST_RAGE = 1.6, 2, 1
CLOAK_REACH, CLOAK_DAMAGE, CLOAK_TARGETS, CLOAK_SECONDS = 70, 12, 2, 0.8
THORNS = 14
DISCOUNT = 0.3
ECHO_SECONDS = 0.9
LEECHED_ENERGY = 4
OVER_TIME = "fire", "poison"


def _is_due(carrier: Entity, name: str, seconds: float) -> bool:
    """True at most once in so many seconds, so that quick weapons and dashes gain no more."""
    if due := carrier.game.time >= carrier.data.get(name, 0):
        carrier.data[name] = carrier.game.time + seconds
    return bool(due)


def _strikes_a_foe(carrier: Entity, hit: Damage | Damaged) -> bool:
    return hit.source is carrier and hit.target.layer == Layer.ENEMY


def _is_worthy_kill(carrier: Entity, event: EnemyDied) -> bool:
    """Minions come without end, and so give nothing."""
    return event.killer is carrier and event.enemy.master is None


def feed(carrier: Entity, event: EnemyDied) -> None:
    if _is_worthy_kill(carrier, event):
        carrier.heal(FANG_HEALTH)


def ignite(carrier: Entity, hit: Damaged) -> None:
    may_catch = _strikes_a_foe(carrier, hit) and hit.damage_type not in OVER_TIME
    if may_catch and carrier.random.random() < IGNITE_CHANCE:
        hit.target.apply("base:burning", source=carrier)


def detonate(carrier: Entity, event: EnemyDied) -> None:
    dead = event.enemy
    if event.killer is carrier and dead.has("base:burning"):
        dead.room.effect(dead.x, dead.y, "base:explosion", "base:explosion", shake=2)
        dead.room.blast(
            dead.x, dead.y, KEG_RADIUS, KEG_DAMAGE, "fire", source=carrier, status="base:burning"
        )


def shatter(carrier: Entity, hit: Damage) -> None:
    if hit.source is carrier and (hit.target.has("base:chilled") or hit.target.has("base:dazed")):
        hit.amount *= SHATTER_FACTOR


def first_cut(carrier: Entity, hit: Damage) -> None:
    if hit.source is carrier and hit.target.health >= hit.target.max_health:
        hit.amount *= FIRST_CUT_FACTOR


def rage(carrier: Entity, hit: Damage) -> None:
    if hit.source is carrier:
        hit.amount *= 1 + FULLEST_RAGE * (1 - carrier.health / carrier.max_health)


def crackle(carrier: Entity, event: Dashed) -> None:
    foes = in_reach(carrier, CLOAK_REACH, living_foes(carrier))
    if foes and _is_due(carrier, "base:cloak", CLOAK_SECONDS):
        arc(carrier, foes[0], CLOAK_DAMAGE, CLOAK_TARGETS)
        carrier.effect(sound="base:zap")


def bristle(carrier: Entity, hit: Damaged) -> None:
    if hit.target is carrier and hit.amount:
        carrier.shoot("base:thorn", 0, count=THORNS, spread=360)


def rise_again(carrier: Player, event: PlayerDied) -> None:
    if event.player is carrier and not carrier.alive and carrier.take_away("base:phoenix_feather"):
        carrier.revive(carrier.max_health / 2)
        carrier.effect("base:flame_ring", "base:revive", shake=4)


def find_a_coin(carrier: Player, event: EnemyDied) -> None:
    if _is_worthy_kill(carrier, event):
        carrier.coins += 1
        event.enemy.room.effect(event.enemy.x, event.enemy.y, "base:sparkle", "base:coin")


def haggle(carrier: Entity, price: Price) -> None:
    price.amount = round(price.amount * (1 - DISCOUNT))


def echo(carrier: Player, event: Used) -> None:
    if carrier.game.find(Weapon, event.gear) and _is_due(carrier, "base:echo", ECHO_SECONDS):
        carrier.shoot("base:wisp", carrier.facing + carrier.random.choice((-50, 50)))


def raise_ward(carrier: Entity, event: RoomEntered) -> None:
    """Only in a room that is new to it, or else a doorway would refill it."""
    if carrier.id not in (warded := event.room.data.setdefault("base:warded", [])):
        warded.append(carrier.id)
        carrier.apply("base:warded")


def leech(carrier: Player, hit: Damaged) -> None:
    weakness = getattr(hit.target.definition, "weak_to", "")
    if _strikes_a_foe(carrier, hit) and hit.damage_type == weakness:
        carrier.energy += LEECHED_ENERGY


SHOTS = (
    Projectile("thorn", sprite="thorn", damage=14, damage_type="pierce", speed=220, lifetime=0.5),
)

ITEMS = (
    Item(
        "winged_boots", sprite="boots", description="You move a quarter faster.",
        speed_factor=1.25, price=30,
    ),
    Item(
        "soul_lantern", sprite="lantern", description="Energy refills twice as fast.",
        energy_factor=2, price=30,
    ),
    Item(
        "ember_ring", sprite="ember_ring", description="One hit in four sets a foe alight.",
        on={Damaged: ignite}, price=25,
    ),
    Item(
        "whetstone", sprite="whetstone", description="Deal double to a foe that is unhurt.",
        on={Damage: first_cut}, price=25,
    ),
    Item(
        "thorn_mail", sprite="thorn_mail", description="When you are hurt, thorns fly all around.",
        on={Damaged: bristle}, price=25,
    ),
    Item(
        "clover", sprite="clover", description="Each kill gives you a coin.",
        on={EnemyDied: find_a_coin}, price=20,
    ),
    Item(
        "guild_seal", sprite="guild_seal", description=f"Shops ask {DISCOUNT:.0%} less of you.",
        on={Price: haggle}, price=15,
    ),
    Item(
        "leech_crystal", sprite="leech_crystal", description="Hitting a weakness gives you energy.",
        on={Damaged: leech}, price=25,
    ),
    Item(
        "vampire_fang", sprite="fang", description=f"Each kill gives you {FANG_HEALTH} health.",
        on={EnemyDied: feed}, rarity=2, price=45,
    ),
    Item(
        "powder_horn", sprite="powder_horn", description="Burning foes explode as you kill them.",
        on={EnemyDied: detonate}, rarity=2, price=35,
    ),
    Item(
        "ice_pick", sprite="ice_pick", description="Deal 60% more to the chilled and the dazed.",
        on={Damage: shatter}, rarity=2, price=35,
    ),
    Item(
        "storm_cloak", sprite="storm_cloak", description="A dash sends lightning through two foes.",
        on={Dashed: crackle}, rarity=2, price=40,
        unlock="storm_cloak",
    ),
    Item(
        "berserker_mask", sprite="berserker_mask",
        description="The less health you have, the more you deal: up to double.",
        on={Damage: rage}, rarity=2, price=40,
    ),
    Item(
        "echo_shell", sprite="echo_shell", description="As you attack, seeking spirits join in.",
        on={Used: echo}, rarity=2, price=40,
    ),
    Item(
        "ward_amulet", sprite="ward_amulet", description="Stops the first hit in each new room.",
        on={RoomEntered: raise_ward}, rarity=3, price=60,
    ),
    Item(
        "phoenix_feather", sprite="phoenix_feather",
        description="When you fall, it burns up and raises you at half health.",
        on={PlayerDied: rise_again}, rarity=3, price=55,
        unlock="phoenix_feather",
    ),
)  # fmt: skip
