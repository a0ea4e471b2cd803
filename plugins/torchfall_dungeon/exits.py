"""The ways on. They open when the exit's fight is won, and take the whole party together.

From the last floor on there are two: the way out ends the run, and the stairs go on endlessly.
The party takes the one at which most are waiting, and of equals the one that was ahead.
"""

from torchfall.api import (
    Entity,
    Event,
    Game,
    Interacted,
    Interactive,
    Layer,
    Light,
    Objective,
    Player,
    Prop,
)
from torchfall_dungeon.fights import CHECK_SECONDS, RoomCleared

COUNTDOWN_SECONDS = 30
WAITING_DISTANCE = 48  # a player who strays further has left the way again
WAY_OUT_BESIDE = 56
SEEK_THE_BOSS = Objective("Find and defeat the boss")
GOALS = {"base:way_out": "Take the way out", "base:stairs": "Take the stairs"}


class FloorCleared(Event):
    """The party has taken the stairs, or else the way out."""

    leaving: bool


def _open(event: RoomCleared) -> None:
    room, game = event.room, event.room.game
    for stairs in room.entities(Layer.PROP):
        if stairs.definition.id == "base:stairs" and (hatch := stairs.get(Interactive)):
            hatch.verb, ways = "Descend", [stairs]
            stairs.animate("open")
            if game.floor >= game.last_floor:
                hatch.verb = "Go on endlessly"
                ways.insert(0, room.spawn("base:way_out", stairs.x + WAY_OUT_BESIDE, stairs.y))
            room.data["ways"] = [way.id for way in ways]
            game.objective = Objective(GOALS[ways[0].definition.id], ways[0])


def step_in(way: Entity, event: Interacted) -> None:
    event.player.data["base:waiting_at"] = way.id


def _is_waiting(player: Player, way: Entity) -> bool:
    if player.data.get("base:waiting_at") != way.id:
        return False
    if not (near := player.room is way.room and player.distance_to(way) < WAITING_DISTANCE):
        del player.data["base:waiting_at"]
    return near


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
    if not decided or 2 * decided < len(living):
        deadline = None
    elif deadline is None or way is not target:
        deadline = game.time + COUNTDOWN_SECONDS
    if deadline is not None and (waiting == len(living) or game.time >= deadline):
        game.objective = SEEK_THE_BOSS
        game.emit(FloorCleared(way.definition.id == "base:way_out"))
    else:
        count = f" ({waiting}/{len(living)})" if waiting else ""
        game.objective = Objective(GOALS[way.definition.id] + count, way, deadline)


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
