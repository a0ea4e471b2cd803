"""Fights: the doors shut, waves are summoned, and the room clears.

A fight's whole state is in `room.data`. The doors are shut only while somebody inside is alive
and the enemies are still being worn down, so no room stays locked for good.
"""

import math
from typing import Annotated, Any

from torchfall.api import (
    PLAYERS,
    TILE,
    Enemy,
    Entity,
    Event,
    Filter,
    Game,
    Layer,
    Light,
    Prop,
    Room,
    RoomBuilt,
    Script,
    Side,
    StatusEffect,
    about,
    read_only,
    refers_to,
    tr,
)
from torchfall_dungeon import aims, difficulty, encounters, itinerary, pace, places
from torchfall_dungeon.encounters import compose, natives, promote
from torchfall_dungeon.props import GATE_LIGHT

CHECK_SECONDS = 0.1
STALEMATE_SECONDS = 45
MOD_SECONDS = 60
SUMMON_SECONDS = 0.9
SUMMON_DISTANCE, MARKS_AT_ONCE = 72, 4
FURTHER_WAVES = 3, 5, 6  # a room has one more from each of these sums of its floor and its depth
DEEPEST = 4.5  # a longer floor counts as no deeper than this at its far end
MOST_IN_A_WAVE = 1000
EnemyId = Annotated[str, refers_to("enemies", "An enemy.")]
BOSS_PARTS, MOST_HEARTS = 4, 8
GATES = {"base:gate", "base:side_gate"}


class RoomCleared(Event):
    """In the crawl: the last wave of a room's fight is dead."""

    room: Room


class Wave(Filter):
    """In the crawl: a wave is about to be summoned. If it is cancelled, the next one comes."""

    room: Room
    enemies: Annotated[list[EnemyId], about("The ids of those that come.")]
    remaining: Annotated[int, about("How many waves are to follow."), read_only]


def begin(room: Room, waves: list[encounters.Wave]) -> None:
    """The last wave comes first."""
    room.data["waves"], room.waypoint = waves, False


def _depth(room: Room) -> int:
    """How far into its floor it lies, so that a long floor is no harder than a wide one."""
    deepest = max((plan.depth for plan in room.game.room_plans if plan.type == "fight"), default=0)
    if deepest <= DEEPEST:
        return room.plan.depth
    return round(1 + (room.plan.depth - 1) * (DEEPEST - 1) / (deepest - 1))


def _plan_fight(event: RoomBuilt) -> None:
    room, game = event.room, event.room.game
    room.waypoint = True
    if room.plan.type == "exit" and (boss := game.choose(natives(game, "boss"), "fights")):
        room.data["boss"] = boss.id
        begin(room, [[[boss.id, ""]]])
        pace.time_boss(room)
    elif room.plan.type in ("fight", "exit"):
        depth = _depth(room)
        reached = sum(depth + game.floor >= each for each in FURTHER_WAVES)
        count = 3 if room.plan.type == "exit" else 1 + reached
        budget, elites = difficulty.budget(game, depth), difficulty.elites(game)
        paced = max(1, count + pace.extra_waves(game))
        begin(room, [compose(game, budget, elites) for _ in range(paced)])
        if room.plan.type == "fight":
            room.data["prize"] = itinerary.prize_of(game, room.plan)
            aims.begin(room, itinerary.aim_of(game, room.plan), depth)
        if not aims.is_endless(room):
            pace.time_waves(room, count)


def _mark(room: Room, spots: list[dict[str, Any]]) -> None:
    """A large wave is marked a few at a time, each few by the first mark before them."""
    marks = [room.spawn("base:summoning", at["x"], at["y"]) for at in spots[:MARKS_AT_ONCE]]
    for mark, spot in zip(marks, spots, strict=False):
        mark.data |= {"enemy": spot["enemy"], "trait": spot["trait"]}
    if spots[MARKS_AT_ONCE:]:
        marks[0].data["further"] = spots[MARKS_AT_ONCE:]


def _summon_next(room: Room) -> None:
    """The elites stay such, as far as the filter leaves their kinds in the wave."""

    def carry_out(asked: Wave) -> None:
        traits = {id: [trait for other, trait in wave if other == id] for id, _ in wave}
        _summon(
            room, [[id, (traits.get(id) or [""]).pop(0)] for id in asked.enemies[:MOST_IN_A_WAVE]]
        )

    wave = room.data["waves"].pop()
    room.game.emit(Wave(room, [id for id, _ in wave], len(room.data["waves"])), carry_out)


def _summon(room: Room, wave: encounters.Wave) -> None:
    apart = points = room.open_points()
    for player in room.players:
        here = player.x, player.y
        apart = [point for point in apart if math.dist(point, here) > SUMMON_DISTANCE]
    spots = []
    for enemy, trait in wave:
        is_boss = enemy == room.data.get("boss")
        x, y = room.centre if is_boss else room.game.random("fights").choice(apart or points)
        spots.append({"enemy": enemy, "trait": trait, "x": x, "y": y})
    _mark(room, spots)
    room.effect(*room.centre, sound="base:summon")


def appear(self: Entity) -> Script:
    _mark(self.room, self.data.pop("further", []))
    yield self.wait(SUMMON_SECONDS)
    self.remove()
    if kind := self.game.find(Enemy, self.data.get("enemy", "")):
        enemy = self.room.spawn(kind.id, self.x, self.y)
        enemy.effect("base:dust")
        if trait := self.game.find(StatusEffect, self.data.get("trait", "")):
            promote(enemy, trait.id)
        if kind.id == self.room.data.get("boss"):
            self.game.announce(kind.name, kind.description)
    elif "enemy" in self.data:  # its mod has gone meanwhile
        self.room.data.get("waves", []).append([[self.data["enemy"], self.data["trait"]]])


def _set_locked(room: Room, locked: bool) -> None:
    if locked == room.locked:
        return
    room.locked = locked
    gates = [prop for prop in room.entities(Layer.PROP) if prop.definition.id in GATES]
    for door in () if gates else (d for d in room.doors if not d.side & room.hidden_doors):
        gate = "base:gate" if door.side in (Side.NORTH, Side.SOUTH) else "base:side_gate"
        gates += [room.spawn(gate, (x + 0.5) * TILE, (y + 0.5) * TILE) for x, y in door.cells()]
    for each in gates:
        each.animate("idle" if locked else "open")
    room.effect(*room.centre, sound="base:gate_shut" if locked else "base:gate_open", shake=locked)


def _is_stalemate(room: Room, enemies: list[Entity]) -> bool:
    """Whether no enemy has been brought lower than ever before, for a long time."""
    progress = not enemies
    for enemy in enemies:
        data, health = enemy.data, enemy.health
        if health < data.setdefault("lowest_health", health):
            data["lowest_health"], progress = health, True
    idle: float = 0 if progress else room.data.get("idle_seconds", 0) + CHECK_SECONDS
    room.data["idle_seconds"] = idle
    return idle > STALEMATE_SECONDS


def _waits_for_a_mod(room: Room) -> bool:
    """Enemies whose mod is off are not beaten. After a while the fight goes on without them."""
    game, data = room.game, room.data
    absent = [id for wave in data["waves"][-1:] for id, _ in wave if not game.find(Enemy, id)]
    if not (absent or room.has_dormant_enemies):
        data.pop("waited", None)
        return False
    if not (waited := data.get("waited", 0)):
        game.announce("", tr("This fight waits for a mod that is off or has a fault"))
    data["waited"] = waited + CHECK_SECONDS
    if waited < MOD_SECONDS:
        return True
    data["waves"] = [[each for each in wave if each[0] not in absent] for wave in data["waves"]]
    lacks_boss = "boss" in data and not game.find(Enemy, data["boss"])
    if lacks_boss and (stand_in := game.choose(natives(game, "boss"), "fights")):
        data["boss"], data["waves"] = stand_in.id, [[[stand_in.id, ""]]]
    return False


def _shed_hearts(boss: Entity) -> None:
    """With each part of its health that it loses, so that a long fight is not lost by a slip."""
    lost = int(BOSS_PARTS * (1 - boss.health / boss.max_health))
    if lost > boss.data.get("parts_lost", 0):
        boss.data["parts_lost"], count = lost, min(len(boss.room.players), MOST_HEARTS)
        boss.room.drop("base:heart", boss.x, boss.y, count=count, source=boss)


def _referee(room: Room) -> None:
    if not room.players:
        _set_locked(room, False)
        return
    enemies = room.entities(Layer.ENEMY)
    foes = {team for team in {e.team for e in enemies} if room.game.are_hostile(team, PLAYERS)}
    enemies = [each for each in enemies if each.team in foes]
    props = () if enemies else room.entities(Layer.PROP)
    coming = any(prop.definition.id == "base:summoning" for prop in props)
    bosses = [each for each in enemies if each.definition.id == room.data.get("boss")]
    for boss in bosses:
        _shed_hearts(boss)
    if room.locked:
        pace.count(room, bosses, CHECK_SECONDS)
    is_wave_due = aims.tend(room, enemies, CHECK_SECONDS)
    if enemies or coming:
        _set_locked(room, not _is_stalemate(room, enemies))
        if is_wave_due and not places.props(room, "base:summoning"):
            _summon_next(room)
    elif _waits_for_a_mod(room):
        _set_locked(room, False)
    elif room.data["waves"]:
        _set_locked(room, True)
        _summon_next(room)
        if "boss" in room.data:
            is_last = room.game.floor % room.game.last_floor == 0
            room.music = "base:music_finale" if is_last else "base:music_boss"
    else:
        del room.data["waves"]
        aims.end(room)
        pace.settle(room)
        _set_locked(room, False)
        room.music, room.waypoint = room.game.current_floor_plan.music, True
        room.clear_shots(*room.centre, room.width + room.height)
        room.effect(
            *room.centre, sound="base:boss_down" if "boss" in room.data else "base:room_clear"
        )
        room.game.emit(RoomCleared(room))


def setup(game: Game) -> None:
    def referee_all() -> None:
        for room in game.rooms:
            if "waves" in room.data:
                _referee(room)

    game.on(RoomBuilt, _plan_fight)
    game.every(CHECK_SECONDS, referee_all)


PROPS = (
    Prop("gate", sprite="gate", tags=("unlisted",), components=(GATE_LIGHT,)),
    Prop("side_gate", sprite="gate_side", tags=("unlisted",), components=(GATE_LIGHT,)),
    Prop(
        "summoning", sprite="summon", flat=True, behaviour=appear, tags=("unlisted",),
        components=(Light(radius=40, colour="#803890", height=0),),
    ),
)  # fmt: skip
