"""The part of the dead: each is a wisp at the shoulder of the friend whom they watch.

A wisp can flare, which puts out the shots around that friend and pushes foes away. While the rite
is held at its own grave, a flare also hastens that.
"""

from torchfall.api import (
    Action,
    Entity,
    Game,
    HudWidget,
    Layer,
    Light,
    Player,
    PlayerLeft,
    Prop,
    tr,
)
from torchfall_dungeon import graves

FLARE_SECONDS, FLARE_RADIUS, FLARE_PUSH, RITE_HELP = 6, 44, 160, 0.35
FOLLOW_SECONDS, SHOULDER, MOST_WISPS = 0.25, (12, 16), 8


def _wisp_of(player: Player) -> Entity | None:
    return player.game.entity(player.data.get("base:wisp", 0))


def _follow(game: Game) -> None:
    """Only the first few of a crowd's dead are shown."""
    shown = 0
    for player in game.players:
        friend = player.watched if shown < MOST_WISPS else None
        wisp = _wisp_of(player) if "base:wisp" in player.data else None
        if wisp and not (friend and wisp.data.get("friend") == friend.id):
            wisp.remove()
            wisp = None
            del player.data["base:wisp"]
        if friend and not wisp:
            wisp = friend.room.spawn("base:fallen_wisp", friend.x, friend.y)
            wisp.attach(friend, SHOULDER[0] * (-1) ** shown, SHOULDER[1] + shown)
            wisp.data["friend"], player.data["base:wisp"] = friend.id, wisp.id
        shown += bool(friend)


def _readiness(player: Player) -> float | None:
    since: float = player.game.time - player.data.get("base:flared_at", -FLARE_SECONDS)
    return None if player.watched is None else min(1, since / FLARE_SECONDS)


def flare(player: Player, x: float, y: float) -> None:
    if not (friend := player.watched) or _readiness(player) != 1:
        return
    player.data["base:flared_at"], room = player.game.time, friend.room
    room.effect(friend.x, friend.y, "base:holy_ring", "base:wisp")
    room.clear_shots(friend.x, friend.y, FLARE_RADIUS)
    for foe in room.near(friend.x, friend.y, FLARE_RADIUS, Layer.ENEMY):
        if foe.team != friend.team:
            foe.push(friend.angle_to(foe), FLARE_PUSH)
    for grave in (each for each in graves.graves_of(player) if "rite" in each.data):
        grave.data["rite"] += RITE_HELP


def setup(game: Game) -> None:
    def vanish(event: PlayerLeft) -> None:
        if wisp := _wisp_of(event.player):
            wisp.remove()

    game.every(FOLLOW_SECONDS, lambda: _follow(game))
    game.on(PlayerLeft, vanish)


FLARE = Action(
    "flare",
    name="Flare, as a wisp",
    run=flare,
    keys=("f",),
    pad="pad_face_b",
    when=lambda player: player.watched is not None,
    hint=True,
    mode="crawl",
)
WIDGET = HudWidget(
    "flare", text=lambda _: tr("Flare"), bar=_readiness, colour="#3595dc", mode="crawl"
)
WISP = Prop(
    "fallen_wisp",
    sprite="fallen_wisp",
    tags=("unlisted",),
    components=(Light(radius=40, colour="#305070", height=0),),
)
