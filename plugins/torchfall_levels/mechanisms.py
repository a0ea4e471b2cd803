"""Levers that players pull, and gates that bar a tile. Rules tie the one to the other."""

from typing import Annotated

from torchfall import api
from torchfall.api import TILE, Entity, Game, Layer, about
from torchfall_levels.events import LeverPulled

LOOK_SECONDS, STRANDED_SECONDS = 0.05, 5
GLINT = api.Light(radius=36, colour="#907850")


class Lever(api.Component, kw_only=True):
    """Using the entity moves it, emits `LeverPulled`, and plays its animation `down` or `up`."""

    needs = (api.Interactive,)
    down: Annotated[bool, about("Whether it is down.")] = False
    sound: Annotated[str, api.refers_to("sounds", "Played as it moves.")] = "base:ratchet"


class Gate(api.Component, kw_only=True):
    """Blocks the entity's tile unless it is open, and plays its animation `open` or `shut`."""

    open: Annotated[bool, about("Whether it is open.")] = False
    open_sound: Annotated[str, api.refers_to("sounds", "Played as it opens.")] = "base:gate_open"
    shut_sound: Annotated[str, api.refers_to("sounds", "Played as it shuts.")] = "base:gate_shut"


def _pull(event: api.Interacted) -> None:
    if lever := event.entity.get(Lever):
        lever.down = not lever.down
        event.entity.game.emit(LeverPulled(event.player, event.entity, lever.down))


def _show_lever(entity: Entity, lever: Lever) -> None:
    if entity.data.get("levels:down", False) != lever.down:
        entity.data["levels:down"] = lever.down
        entity.animate("down" if lever.down else "up")
        entity.effect(sound=lever.sound)


def _move_gate(entity: Entity, gate: Gate) -> None:
    """Its definition has no `Obstacle`, or the game would dig a way round it."""
    layer, before = Layer.NONE if gate.open else Layer.WALL, entity.get(api.Obstacle)
    if before and before.layer == layer:
        return
    entity.add((api.Obstacle(layer=layer),))
    if before or gate.open:
        entity.animate("open" if gate.open else "shut")
        entity.effect(sound=gate.open_sound if gate.open else gate.shut_sound)
    for other in entity.room.near(entity.x, entity.y, TILE, Layer.ENTITIES & ~Layer.PROP):
        other.move_to(other.x, other.y)  # which puts it beside the bars


def _cell(x: float, y: float) -> api.Cell:
    return int(x // TILE), int(y // TILE)


def _bring_out_the_stranded(room: api.Room) -> None:
    """A locked room whose last foes are behind gates would stay locked for good."""
    points = {_cell(*point): point for point in room.open_points()}
    starts = {_cell(each.x, each.y) for each in room.players} & points.keys()
    reached = {cell for start in starts for cell in api.reachable(start, set(points))}
    foes = room.entities(room.players[0].foes)
    behind = points.keys() - reached
    if reached and all(_cell(each.x, each.y) in behind for each in foes):
        for foe in foes:
            farthest = max(
                sorted(reached),
                key=lambda at: min(abs(at[0] - x) + abs(at[1] - y) for x, y in starts),
            )
            foe.move_to(*points[farthest])


def setup(game: Game) -> None:
    def free_locked_rooms() -> None:
        barred = [entity.room for entity, gate in game.having(Gate) if not gate.open]
        for room in (room for room in game.rooms if room.locked and room in barred):
            _bring_out_the_stranded(room)

    game.on(api.Interacted, _pull)
    game.every(STRANDED_SECONDS, free_locked_rooms)


SYSTEMS = (
    api.System("levers", component=Lever, run=_show_lever, interval=LOOK_SECONDS),
    api.System("gates", component=Gate, run=_move_gate, interval=LOOK_SECONDS),
)
PROPS = (
    api.Prop(
        "lever",
        sprite="base:lever",
        description="Something must answer to it.",
        components=(api.Interactive(verb="Pull it", optional=True), Lever(), GLINT),
    ),
    api.Prop(
        "gate",
        sprite="base:barred_gate",
        description="It bars its tile until a rule opens it.",
        components=(Gate(), api.Light(radius=28, colour="#605040")),
    ),
)
