"""The stairs. They open when the exit's fight is won, and take the whole party down together."""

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
WAITING_DISTANCE = 48  # a player who strays further has left the stairs again
SEEK_THE_BOSS = Objective("Find and defeat the boss")


class FloorCleared(Event):
    """The party has taken the stairs."""


def _open(event: RoomCleared) -> None:
    room = event.room
    for stairs in room.entities(Layer.PROP):
        if stairs.definition.id == "base:stairs" and (hatch := stairs.get(Interactive)):
            hatch.verb = "Descend"
            stairs.animate("open")
            room.game.objective = Objective("Take the stairs", stairs)


def step_in(stairs: Entity, event: Interacted) -> None:
    waiting = stairs.data.setdefault("waiting", [])
    if event.player.id not in waiting:
        waiting.append(event.player.id)


def _is_waiting(player: Player, stairs: Entity) -> bool:
    near = player.room is stairs.room and player.distance_to(stairs) < WAITING_DISTANCE
    return near and player.id in stairs.data.get("waiting", ())


def _watch(game: Game) -> None:
    stairs, deadline = game.objective.target, game.objective.deadline
    if stairs is None:
        return
    living = [player for player in game.players if player.alive]
    waiting = stairs.data["waiting"] = [p.id for p in living if _is_waiting(p, stairs)]
    if not waiting or 2 * len(waiting) < len(living):
        deadline = None
    elif deadline is None:
        deadline = game.time + COUNTDOWN_SECONDS
    if deadline is not None and (len(waiting) == len(living) or game.time >= deadline):
        game.objective = SEEK_THE_BOSS
        game.emit(FloorCleared())
    else:
        count = f" ({len(waiting)}/{len(living)})" if waiting else ""
        game.objective = Objective(f"Take the stairs{count}", stairs, deadline)


def setup(game: Game) -> None:
    game.objective = SEEK_THE_BOSS
    game.on(RoomCleared, _open)
    game.every(CHECK_SECONDS, lambda: _watch(game))


STAIRS = Prop(
    "stairs", sprite="stairs", flat=True, description="There is no way back up.",
    on={Interacted: step_in},
    components=(Interactive(verb=""), Light(radius=56, colour="#604020", height=0)),
)  # fmt: skip
