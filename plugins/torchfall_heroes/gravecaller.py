"""The gravecaller, who fights through summons, and points out their prey with a weapon.

A hit is a summon's if the relic, projectile or prop that it comes from has the tag `summon`.
"""

from torchfall.api import (
    Ability,
    Collider,
    Damage,
    Damaged,
    EnemyDied,
    Entity,
    HeroClass,
    HudWidget,
    Lifetime,
    Light,
    Player,
    Projectile,
    Prop,
    Relic,
    Script,
    StatusEffect,
    offset,
)
from torchfall_heroes.body import BODY
from torchfall_heroes.quarry import foe_in_sight, is_dealt_by, is_fair_game

HEALTH, WAKE_COOLDOWN = 90, 10
MOURNERS, MOST_SOULS, MOURNER_DAMAGE, MOURNER_SECONDS = 2, 3, 4, 8
HAUNT_GAIN = 0.5
ID, SOULS, PREY = "base:gravecaller", "base:souls", "base:haunted_foe"
RING, RISE_SECONDS, STEP_SECONDS, CLAW_SECONDS = 18, 0.3, 0.25, 0.75
HUNT_REACH, CLAW_REACH, HEEL = 170, 14, 28


def wake(player: Player) -> None:
    count = MOURNERS + player.data.pop(SOULS, 0)
    for place in range(count):
        angle = player.facing + 360 * (place + 0.5) / count
        dx, dy = offset(angle, player.room.ray(player.x, player.y, angle, 2 * RING)[0] / 2)
        player.room.spawn("base:hired_mourner", player.x + dx, player.y + dy).master = player


def gather_soul(caller: Player, death: EnemyDied) -> None:
    if death.killer is caller and (souls := caller.data.get(SOULS, 0)) < MOST_SOULS:
        caller.data[SOULS] = souls + 1
        death.enemy.room.effect(death.enemy.x, death.enemy.y, "base:freed_soul")


def _haunted_by(caller: Entity) -> Entity | None:
    foe = caller.game.entity(caller.data.get(PREY, 0))
    return foe if foe and foe.room is caller.room and foe.has("base:haunted") else None


def mourn(self: Entity) -> Script:
    yield self.wait(RISE_SECONDS, animation="rise")
    while caller := self.master:
        foe = _haunted_by(caller)
        if not (foe and is_fair_game(foe) and self.sees(foe)):
            foe = foe_in_sight(self, HUNT_REACH)
        if foe is None and caller.room is self.room and self.distance_to(caller) > HEEL:
            yield self.chase(STEP_SECONDS, target=caller)
        elif foe is None:
            yield self.wait(STEP_SECONDS)
        elif (yield self.chase(2 * STEP_SECONDS, within=CLAW_REACH, target=foe)):
            self.facing = self.angle_to(foe)
            foe.damage(MOURNER_DAMAGE, "frost", source=self, knockback=25)
            yield self.wait(STEP_SECONDS, animation="attack")
            yield self.wait(CLAW_SECONDS - STEP_SECONDS)


def _is_summons(hit: Damage | Damaged) -> bool:
    game, cause = hit.target.game, hit.cause
    maker = game.find(Relic, cause) or game.find(Projectile, cause) or game.find(Prop, cause)
    return cause == ID or bool(maker and "summon" in maker.tags)


def haunt(caller: Player, hit: Damaged) -> None:
    if hit.power and is_dealt_by(caller, hit) and hit.target.alive and not _is_summons(hit):
        if (last := _haunted_by(caller)) and last is not hit.target:
            last.cure("base:haunted")
        caller.data[PREY] = hit.target.id
        hit.target.apply("base:haunted", source=caller)


def set_on(caller: Player, hit: Damage) -> None:
    if is_dealt_by(caller, hit) and hit.target.has("base:haunted") and _is_summons(hit):
        hit.amount *= 1 + HAUNT_GAIN


def _souls_bar(player: Player) -> float | None:
    return player.data.get(SOULS, 0) / MOST_SOULS if player.definition.id == ID else None


CLASS = HeroClass(
    "gravecaller",
    sprite="gravecaller",
    description="Chills from afar, and has the dead do the rest.",
    passive="The foe that your weapon hit last is haunted. Mourners go for it, and all your summons"
    f" deal {HAUNT_GAIN:.0%} more to it.",
    health=HEALTH,
    energy_refill=11,
    weapons=("frost_wand",),
    ability=Ability(
        name="Wake",
        description=f"Calls {MOURNERS} mourners for {MOURNER_SECONDS} s, and one for each kill"
        f" since the last, up to {MOURNERS + MOST_SOULS}.",
        icon="ability_wake",
        effect="wake_ring",
        sound="wake",
        shake=1,
        cooldown=WAKE_COOLDOWN,
        reach=130,
        use=wake,
    ),
    on={EnemyDied: gather_soul, Damaged: haunt, Damage: set_on},
    unlock="gravecaller_class",
    components=BODY,
    death_sound="death",
)

SOULS_BAR = HudWidget("souls", icon="ui_soul", bar=_souls_bar, place="vitals", colour="#9a3fb0")

HAUNTED = StatusEffect(
    "haunted",
    description=f"Takes {HAUNT_GAIN:.0%} more from a gravecaller's summons.",
    seconds=4,
    prop="haunt_mark",
)

PROPS = (
    Prop("haunt_mark", sprite="haunted"),
    Prop(
        "hired_mourner",
        name="Mourner",
        sprite="hired_mourner",
        tags=("summon",),
        speed=105,
        behaviour=mourn,
        components=(
            Collider(width=8, height=6),
            Lifetime(seconds=MOURNER_SECONDS),
            Light(radius=30, colour="#204858"),
        ),
    ),
)
