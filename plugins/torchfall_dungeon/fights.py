"""Fights: the doors shut, waves are summoned from a budget, and the room clears.

A fight's whole state is in `room.data`. The doors are shut only while somebody inside is alive
and the enemies are still being worn down, so no room stays locked for good.
"""

import math

from torchfall.api import (
    TILE,
    Enemy,
    Entity,
    Event,
    Game,
    Layer,
    Light,
    Prop,
    Room,
    RoomBuilt,
    Script,
    Side,
    Spawned,
)

CHECK_SECONDS = 0.1
STALEMATE_SECONDS = 45
SUMMON_SECONDS = 0.9
SUMMON_DISTANCE = 72
FIRST_BUDGET, BUDGET_PER_FLOOR, BUDGET_PER_DEPTH = 6.0, 2.5, 0.7
BUDGET_PER_ALLY, HEALTH_PER_ALLY, HEALTH_PER_FLOOR = 0.4, 0.3, 0.25
BOSS_HEALTH_PER_ALLY = 0.7
KINDS_IN_A_WAVE = 3
MOST_IN_A_WAVE = 40
MOST_HEALTH = 999_999
GATES = {"base:gate", "base:side_gate"}


class RoomCleared(Event):
    """In the crawl: the last wave of a room's fight is dead."""

    room: Room


def _allies(game: Game) -> float:
    """Grows more slowly than the party, since a large one spreads over many rooms."""
    return math.pow(max(0, len(game.players) - 1), 0.8)


def _compose(game: Game, budget: float) -> list[str]:
    known = [enemy for enemy in game.content(Enemy, "fight") if enemy.first_floor <= game.floor]
    kinds = [kind for _ in range(KINDS_IN_A_WAVE) if (kind := game.choose(known, "fights"))]
    wave: list[str] = []
    while kinds and budget > 0 and len(wave) < MOST_IN_A_WAVE:
        enemy = kinds[len(wave) % len(kinds)]
        wave.append(enemy.id)
        budget -= enemy.threat
    return wave


def _plan_fight(event: RoomBuilt) -> None:
    room, game = event.room, event.room.game
    if room.plan.type not in ("fight", "exit"):
        return
    budget = FIRST_BUDGET + BUDGET_PER_FLOOR * (game.floor - 1) + BUDGET_PER_DEPTH * room.plan.depth
    budget *= 1 + BUDGET_PER_ALLY * _allies(game)
    bosses = [boss for boss in game.content(Enemy, "boss") if boss.first_floor <= game.floor]
    if room.plan.type == "exit" and (boss := game.choose(bosses, "fights")):
        room.data["waves"], room.data["boss"] = [[boss.id]], boss.id
    else:
        count = 3 if room.plan.type == "exit" else 1 + (room.plan.depth + game.floor > 2)
        room.data["waves"] = [_compose(game, budget) for _ in range(count)]


def _toughen(event: Spawned) -> None:
    enemy, game = event.entity, event.entity.game
    if isinstance(enemy.definition, Enemy):
        per_ally = BOSS_HEALTH_PER_ALLY if "boss" in enemy.definition.tags else HEALTH_PER_ALLY
        factor = (1 + per_ally * _allies(game)) * (1 + HEALTH_PER_FLOOR * (game.floor - 1))
        factor = min(factor, MOST_HEALTH / max(enemy.max_health, enemy.health, 1))
        enemy.max_health *= factor
        enemy.health *= factor


def _summon(room: Room, wave: list[str]) -> None:
    points = room.open_points()
    apart = [
        point
        for point in points
        if all(math.dist(point, (p.x, p.y)) > SUMMON_DISTANCE for p in room.players)
    ]
    for enemy in wave:
        is_boss = enemy == room.data.get("boss")
        x, y = room.centre if is_boss else room.game.random("fights").choice(apart or points)
        room.spawn("base:summoning", x, y).data["enemy"] = enemy
    room.effect(*room.centre, sound="base:summon")


def appear(self: Entity) -> Script:
    yield self.wait(SUMMON_SECONDS)
    self.remove()
    if any(enemy.id == self.data.get("enemy") for enemy in self.game.content(Enemy)):
        self.room.spawn(self.data["enemy"], self.x, self.y).effect("base:dust")


def _set_locked(room: Room, locked: bool) -> None:
    if locked == room.locked:
        return
    room.locked = locked
    gates = [prop for prop in room.entities(Layer.PROP) if prop.definition.id in GATES]
    for door in () if gates else room.doors:
        gate = "base:gate" if door.side in (Side.NORTH, Side.SOUTH) else "base:side_gate"
        gates += [room.spawn(gate, (x + 0.5) * TILE, (y + 0.5) * TILE) for x, y in door.cells()]
    for each in gates:
        each.animate("idle" if locked else "open")
    room.effect(*room.centre, sound="base:gate_shut" if locked else "base:gate_open", shake=locked)


def _is_stalemate(room: Room, enemies: list[Entity]) -> bool:
    """Whether no enemy has been brought lower than ever before, for a long time."""
    lowest = {enemy.id: enemy.data.get("lowest_health", enemy.health) for enemy in enemies}
    progress = not enemies or any(enemy.health < lowest[enemy.id] for enemy in enemies)
    for enemy in enemies:
        enemy.data["lowest_health"] = min(enemy.health, lowest[enemy.id])
    idle: float = 0 if progress else room.data.get("idle_seconds", 0) + CHECK_SECONDS
    room.data["idle_seconds"] = idle
    return idle > STALEMATE_SECONDS


def _referee(room: Room) -> None:
    if not room.players:
        _set_locked(room, False)
        return
    enemies = room.entities(Layer.ENEMY)
    coming = any(prop.definition.id == "base:summoning" for prop in room.entities(Layer.PROP))
    if enemies or coming:
        _set_locked(room, not _is_stalemate(room, enemies))
    elif room.data["waves"]:
        _set_locked(room, True)
        _summon(room, room.data["waves"].pop())
        if "boss" in room.data:
            room.music = "base:music_boss"
    else:
        del room.data["waves"]
        _set_locked(room, False)
        room.music = room.game.current_floor_plan.music
        room.clear_shots(*room.centre, room.width + room.height)
        room.effect(*room.centre, sound="base:room_clear")
        room.game.emit(RoomCleared(room))


def setup(game: Game) -> None:
    def referee_all() -> None:
        for room in game.rooms:
            if "waves" in room.data:
                _referee(room)

    game.on(RoomBuilt, _plan_fight)
    game.on(Spawned, _toughen)
    game.every(CHECK_SECONDS, referee_all)


PROPS = (
    Prop("gate", sprite="gate"),
    Prop("side_gate", sprite="gate_side"),
    Prop(
        "summoning", sprite="summon", flat=True, behaviour=appear,
        components=(Light(radius=40, colour="#803890", height=0),),
    ),
)  # fmt: skip
