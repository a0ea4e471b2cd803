"""Secret rooms. The doorway to one is walled up and off the map, until its crack is broken."""

from torchfall.api import (
    BORDER,
    BotHint,
    Box,
    Damage,
    Died,
    Door,
    Entity,
    Game,
    HitBox,
    Prop,
    Room,
    RoomBuilt,
    Side,
)
from torchfall_dungeon.happenings import SecretFound
from torchfall_dungeon.props import CRACK_LIGHT

CRACK_DEPTH = 0.45  # tiles, so that it shows on the wall and shots meet it first
SOUTH_DEPTH = -0.2  # since its picture stands up from its place


def _doorway(door: Door) -> list[tuple[int, int]]:
    return [cell for depth in range(BORDER) for cell in door.cells(-depth)]


def wall_up(room: Room, door: Door) -> None:
    room.hidden_doors |= door.side
    room.paint("wall", _doorway(door))


def break_open(room: Room, door: Door) -> None:
    room.hidden_doors &= ~door.side
    room.paint("ground", _doorway(door))
    room.effect(*door.point(), "base:shockwave", "base:secret", shake=4)


def _hide(event: RoomBuilt) -> None:
    room = event.room
    for door in (door for door in room.doors if door.leads_to == "secret"):
        wall_up(room, door)
        is_south = door.side == Side.SOUTH
        crack = room.spawn("base:wall_crack", *door.point(SOUTH_DEPTH if is_south else CRACK_DEPTH))
        crack.data["side"] = int(door.side)
        if is_south:
            crack.add((HitBox(box=Box(18, 18, y=10)),))


def hold_in_a_fight(crack: Entity, hit: Damage) -> None:
    """Or there would be a doorway that is shut, and has no gate to show it."""
    hit.cancelled |= crack.room.locked


def crumble(crack: Entity, event: Died) -> None:
    room = crack.room
    for door in (door for door in room.doors if door.side == crack.data.get("side")):
        break_open(room, door)
        room.game.emit(SecretFound(room))


def setup(game: Game) -> None:
    game.on(RoomBuilt, _hide)


CRACK = Prop(
    "wall_crack", sprite="wall_crack", health=25, hurt_sound="crack", tags=("unlisted",),
    on={Damage: hold_in_a_fight, Died: crumble},
    components=(HitBox(box=Box(18, 18)), CRACK_LIGHT, BotHint(do="attack", chance=0.7)),
)  # fmt: skip
