"""On a floor that has a key's room, the way to the boss is sealed.

The key is the party's once anyone has taken it, and the seal then breaks as anyone enters its room.
"""

from torchfall.api import (
    TILE,
    Entity,
    FloorOpened,
    Game,
    Interacted,
    Interactive,
    Layer,
    Light,
    Objective,
    Obstacle,
    Prop,
    Room,
    RoomBuilt,
    Script,
    tr,
)
from torchfall_dungeon import places
from torchfall_dungeon.exits import SEEK_THE_BOSS

SEEK_THE_KEY = Objective(tr("Find the key to the boss's door"))
BREAKS_AFTER = 0.5  # seconds, so that whoever comes in sees it


def _is_locked(game: Game) -> bool:
    has_key = game.storage("dungeon").get("has_key")
    return not has_key and any(plan.type == "key" for plan in game.room_plans)


def _mark(room: Room, sprite: str) -> None:
    room.game.mark_map(room.plan.x, room.plan.y, "base:seal", sprite)


def _furnish(event: RoomBuilt) -> None:
    room = event.room
    if room not in room.game.rooms or not _is_locked(room.game):
        return
    if room.plan.type == "key":
        room.spawn("base:seal_key", *places.open_point(room, *room.centre))
    for door in (door for door in room.doors if door.leads_to == "exit"):
        room.hidden_doors |= door.side
        _mark(room, "base:map_lock")
        for x, y in door.cells():
            room.spawn("base:door_seal", (x + 0.5) * TILE, (y + 0.5) * TILE)


def take_key(key: Entity, event: Interacted) -> None:
    game = key.game
    key.room.effect(key.x, key.y, "base:sparkle", "base:rare")
    key.remove()
    game.storage("dungeon")["has_key"] = True
    if game.objective == SEEK_THE_KEY:
        game.objective = SEEK_THE_BOSS
    game.announce("", tr("{name} has found the key", name=event.player.name))
    for room in game.rooms:
        _mark(room, "")
        room.hidden_doors &= ~sum(door.side for door in room.doors if door.leads_to == "exit")


def hold_fast(self: Entity) -> Script:
    while _is_locked(self.game):
        yield self.wait(0.2)
    yield self.wait(BREAKS_AFTER)
    self.room.effect(self.x, self.y, "base:shockwave", "base:ward_break", shake=2)
    for seal in places.props(self.room, "base:door_seal"):
        seal.remove()


def setup(game: Game) -> None:
    def lock(event: FloorOpened) -> None:
        game.storage("dungeon")["has_key"] = False
        game.objective = SEEK_THE_KEY if _is_locked(game) else SEEK_THE_BOSS
        for plan in (plan for plan in game.room_plans if plan.type == "key"):
            game.mark_map(plan.x, plan.y, "base:seal", "base:map_key")

    game.on(FloorOpened, lock)
    game.on(RoomBuilt, _furnish)


PROPS = (
    Prop(
        "seal_key",
        name="The key",
        sprite="seal_key",
        description="Breaks the seal on the boss's door, for all of you.",
        tags=("unlisted",),
        on={Interacted: take_key},
        components=(Interactive(verb="Take"), Light(radius=64, colour="#806830")),
    ),
    Prop(
        "door_seal",
        sprite="door_seal",
        tags=("unlisted",),
        behaviour=hold_fast,
        components=(Obstacle(layer=Layer.WALL), Light(radius=30, colour="#604820")),
    ),
)
