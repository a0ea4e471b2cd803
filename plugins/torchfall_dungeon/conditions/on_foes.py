"""The conditions that change enemies."""

from collections.abc import Iterator
from functools import partial

from torchfall.api import (
    Damage,
    Enemy,
    EnemyDied,
    Entity,
    Game,
    Layer,
    Light,
    Prop,
    RunCondition,
    Spawned,
    StatusEffect,
    Strike,
    tr,
)
from torchfall_dungeon import difficulty, encounters

FRENZY_BELOW, FRENZY_SPEED, FRENZY_DAMAGE = 0.5, 1.25, 1.1
SHELL_SECONDS = 0.35
SPITE_EVERY, SPITE_DAMAGE = 3, 6
CHAMPION_EVERY = 7
WIND_BELOW, WIND_HEALTH, WIND_THREAT = 0.25, 0.2, 0.4

condition = partial(RunCondition, mode="crawl", unlock="snuffing")


def _fights(entity: Entity) -> bool:
    """Whether it is one of a wave: no boss, and nobody's minion."""
    kind = entity.definition
    return isinstance(kind, Enemy) and "fight" in kind.tags and entity.master is None


def _enemies(game: Game) -> Iterator[Entity]:
    for room in game.rooms:
        yield from room.entities(Layer.ENEMY) if room.locked else ()


def is_its_turn(game: Game, name: str, every: int) -> bool:
    kept = game.storage("dungeon")
    kept[name] = (kept.get(name, 0) + 1) % every
    return not kept[name]


def madden(game: Game) -> None:
    for enemy in _enemies(game):
        if enemy.health < FRENZY_BELOW * enemy.max_health and not enemy.has("base:cornered"):
            enemy.apply("base:cornered")


def give_shell(game: Game, event: Spawned) -> None:
    if _fights(event.entity):
        event.entity.apply("base:shelled")


def deflect(enemy: Entity, hit: Damage) -> None:
    """A shell holds for a moment after it is first struck, so a fast weapon gains nothing."""
    if hit.target is not enemy:
        return
    now = enemy.game.time
    if now >= enemy.data.setdefault("base:shell_struck", now) + SHELL_SECONDS:
        enemy.cure("base:shelled")
        enemy.effect("base:blocked", "base:shatter")
    else:
        hit.cancelled = True


def burst(game: Game, event: EnemyDied) -> None:
    if _fights(dead := event.enemy) and is_its_turn(game, "spite", SPITE_EVERY):
        dead.room.spawn("base:spite_mark", dead.x, dead.y)


def crown(game: Game, event: Spawned) -> None:
    enemy = event.entity
    is_plain = enemy.alive and _fights(enemy) and not enemy.data.get("elite")
    if not (is_plain and is_its_turn(game, "champions", CHAMPION_EVERY)):
        return
    if trait := game.choose(game.content(StatusEffect, "elite"), "conditions"):
        encounters.promote(enemy, trait.id)


def rally(game: Game) -> None:
    for boss in (each for each in _enemies(game) if "boss" in each.definition.tags):
        if boss.health < WIND_BELOW * boss.max_health and not boss.data.get("base:second_wind"):
            boss.data["base:second_wind"] = True
            boss.heal(WIND_HEALTH * boss.max_health)
            boss.effect("base:healing", "base:roar", shake=4)
            _call_guards(boss)
            for player in boss.room.players:
                player.tell(tr("{name} finds a second wind!", name=boss.definition.name))


def _call_guards(boss: Entity) -> None:
    game, points = boss.game, boss.room.open_points()
    for enemy, _ in encounters.compose(game, WIND_THREAT * difficulty.budget(game, 0), 0):
        mark = boss.room.spawn("base:summoning", *game.random("conditions").choice(points))
        mark.data |= {"enemy": enemy, "trait": ""}


CONDITIONS = (
    condition(
        "frenzy",
        icon="condition_frenzy",
        description="A foe that has lost half of its health moves faster, and hits harder.",
        each_second=madden,
    ),
    condition(
        "shells",
        icon="condition_shells",
        description="Foes come in shells, which hold for a moment after they are first struck.",
        on={Spawned: give_shell},
    ),
    condition(
        "spite",
        icon="condition_spite",
        embers=10,
        description="Every third foe bursts, a moment after it has died.",
        on={EnemyDied: burst},
    ),
    condition(
        "champions",
        icon="condition_champions",
        description="Every seventh foe that would not be an elite is one.",
        on={Spawned: crown},
    ),
    condition(
        "second_wind",
        icon="condition_second_wind",
        embers=20,
        description="Near its end, a boss regains a fifth of its health and calls its guards.",
        each_second=rally,
    ),
)
STATUS_EFFECTS = (
    StatusEffect(
        "cornered",
        description="Moves faster, and hits harder.",
        seconds=difficulty.FOR_GOOD,
        speed_factor=FRENZY_SPEED,
        damage_factor=FRENZY_DAMAGE,
        prop="cornered_mark",
    ),
    StatusEffect(
        "shelled",
        description="Its shell must be broken first.",
        seconds=difficulty.FOR_GOOD,
        prop="shell",
        on={Damage: deflect},
    ),
)
PROPS = (
    Prop("cornered_mark", sprite="frenzied", tags=("unlisted",)),
    Prop("shell", sprite="warded", tags=("unlisted",)),
    Prop(
        "spite_mark",
        name="Spite",
        sprite="danger",
        flat=True,
        tags=("unlisted",),
        components=(
            Strike(seconds=0.9, radius=17, damage=SPITE_DAMAGE, effect="explosion", sound="slam"),
            Light(radius=32, colour="#803030", height=0),
        ),
    ),
)
