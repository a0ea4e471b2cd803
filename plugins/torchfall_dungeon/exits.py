"""The ways on. They open when the exit's fight is won, and take the whole party together.

There are stairs to each of two floors, if the next depth has as many. From the last floor on there
is also the way out, which ends the run.
The party takes the one at which most are waiting, and of equals the one that was ahead.
A countdown begins once half of the party waits, not counting newcomers and the idle. Only those
who wait can stop it, by walking away.
"""

import math
from itertools import zip_longest

from torchfall.api import (
    Enemy,
    Entity,
    Event,
    FloorPlan,
    Game,
    Interacted,
    Interactive,
    Light,
    Objective,
    Player,
    Prop,
    Room,
    joined,
    tr,
)
from torchfall_dungeon import places, route
from torchfall_dungeon.fights import CHECK_SECONDS, RoomCleared

COUNTDOWN_SECONDS = 30
IDLE_SECONDS, IDLE_DISTANCE = 30, 32  # a player who has kept so still for so long is idle
WAITING_DISTANCE = 48  # a player who strays further has left the way again
BESIDE, FOES_NAMED = 64, 3
SEEK_THE_BOSS = Objective(tr("Find and defeat the boss"))


class FloorCleared(Event):
    """The party has taken the stairs, or else the way out. Emit it to go down at once."""

    leaving: bool = False
    floor_plan: str = ""
    """The id of the one to which those stairs lead."""


def _either(names: list[str]) -> str:
    if len(names) < 2:
        return joined("", names)
    return tr("{one} or {other}", one=names[0], other=_either(names[1:]))


def _verb(game: Game, plan: FloorPlan | None) -> str:
    if route.is_at_the_end(game):
        return tr("Go on endlessly to {floor}", floor=plan.name) if plan else tr("Go on endlessly")
    return tr("Descend to {floor}", floor=plan.name) if plan else tr("Descend")


def _dangers(game: Game, plan: FloorPlan) -> list[str]:
    """Its bosses and its worst enemies, by name."""
    own = [each for each in game.content(Enemy) if each.weight and set(each.tags) & set(plan.tags)]
    foes = sorted((e for e in own if "fight" in e.tags), key=lambda each: -each.threat)
    worst = joined(", ", (each.name for each in foes[:FOES_NAMED]))
    bosses = _either([each.name for each in own if "boss" in each.tags])
    lines = tr("Beware: {foes}", foes=worst), tr("Ruled by: {bosses}", bosses=bosses)
    return [line for line, names in zip(lines, (worst, bosses), strict=True) if names]


def _lead(stairs: Entity, plan: FloorPlan | None) -> None:
    game = stairs.game
    verb = _verb(game, plan)
    lines = (plan.description, *_dangers(game, plan)) if plan else ()
    stairs.add((Interactive(verb=verb, optional=True, lines=tuple(filter(None, lines))),))
    stairs.data["floor_plan"] = plan.id if plan else ""
    stairs.animate("open")


def _open(event: RoomCleared) -> None:
    room, game = event.room, event.room.game
    for stairs in places.props(room, "base:stairs")[:1]:
        ways, plans = [stairs], route.next_floors(game)
        if len(plans) > 1:
            ways.append(
                room.spawn("base:stairs", *places.open_point(room, stairs.x - BESIDE, stairs.y))
            )
        for way, plan in zip_longest(ways, plans):
            _lead(way, plan)
        if route.is_at_the_end(game):
            beside = places.open_point(room, stairs.x + BESIDE, stairs.y)
            ways.insert(0, room.spawn("base:way_out", *beside))
        elif len(plans) > 1:
            game.announce("", tr("{floors}?", floors=_either([plan.name for plan in plans])))
        room.data["ways"] = [way.id for way in ways]
        room.data["party"] = [player.id for player in game.players]
        game.objective = Objective(_goal(ways[0], ways, 0), ways[0])


def _goal(way: Entity, ways: list[Entity], waiting: int) -> str:
    if way.definition.id == "base:way_out":
        return tr("Take the way out")
    if len(ways) == 1:
        return tr("Take the stairs")
    plan = way.game.find(FloorPlan, way.data.get("floor_plan", ""))
    return tr("To {floor}", floor=plan.name) if waiting and plan else tr("Choose your stairs")


def step_in(way: Entity, event: Interacted) -> None:
    event.player.data["base:waiting_at"] = way.id


def _is_waiting(player: Player, way: Entity) -> bool:
    if player.data.get("base:waiting_at") != way.id:
        return False
    if not (near := player.room is way.room and player.distance_to(way) < WAITING_DISTANCE):
        del player.data["base:waiting_at"]
    return near


def _is_idle(player: Player) -> bool:
    now = player.game.time
    x, y, facing, since = player.data.get("base:still_at", (math.inf, 0, 0, now))
    if math.dist((x, y), (player.x, player.y)) > IDLE_DISTANCE or facing != player.facing:
        player.data["base:still_at"], since = [player.x, player.y, player.facing, now], now
    return bool(now - since >= IDLE_SECONDS)


def _has_a_say(player: Player, room: Room) -> bool:
    """Whether it was in the party when the room's ways opened, and is being played."""
    return player.id in room.data.get("party", [player.id]) and not _is_idle(player)


def _watch(game: Game) -> None:
    target, deadline = game.objective.target, game.objective.deadline
    ways = [
        way
        for id in (target.room.data.get("ways", ()) if target else ())
        if (way := game.entity(id))
    ]
    if not ways:
        return
    living = [player for player in game.players if player.alive]
    counts = {way: sum(_is_waiting(player, way) for player in living) for way in ways}
    way, waiting = max(counts.items(), key=lambda pair: (pair[1], pair[1] and pair[0] is target))
    decided = sum(counts.values())
    having_a_say = [player for player in living if _has_a_say(player, way.room)]
    undecided = sum(not any(_is_waiting(player, each) for each in ways) for player in having_a_say)
    is_held = deadline is not None and decided >= way.room.data.get("decided", 0)
    way.room.data["decided"] = decided
    if not decided or (decided < undecided and not is_held):
        deadline = None
    elif deadline is None or way is not target:
        deadline = game.time + COUNTDOWN_SECONDS
    if deadline is not None and (waiting == len(living) or game.time >= deadline):
        game.objective = SEEK_THE_BOSS
        game.emit(FloorCleared(way.definition.id == "base:way_out", way.data.get("floor_plan", "")))
    else:
        count = f" ({waiting}/{len(living)})" if waiting else ""
        game.objective = Objective(_goal(way, ways, waiting) + count, way, deadline)


def setup(game: Game) -> None:
    game.objective = SEEK_THE_BOSS
    game.on(RoomCleared, _open)
    game.every(CHECK_SECONDS, lambda: _watch(game))


PROPS = (
    Prop(
        "stairs", sprite="stairs", flat=True, description="There is no way back up.",
        on={Interacted: step_in},
        components=(
            Interactive(verb="", optional=True), Light(radius=56, colour="#604020", height=0),
        ),
    ),
    Prop(
        "way_out", name="Daylight", sprite="way_out", description="Ends the run in victory.",
        on={Interacted: step_in},
        components=(
            Interactive(verb="Leave", optional=True), Light(radius=120, colour="#a08848"),
        ),
    ),
)  # fmt: skip
