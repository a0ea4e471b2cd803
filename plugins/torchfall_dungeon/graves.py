"""Graves, and raising a friend at one.

A grave is dug clear of hazards. A friend begins the rite there, stays in its ring until it is over,
and pays a part of their own health. With nobody in the ring, the rite waits, and soon lapses.
"""

import math

from torchfall.api import (
    TILE,
    BotHint,
    Entity,
    FloorOpened,
    Game,
    HudWidget,
    Interacted,
    Interactive,
    Light,
    Player,
    PlayerDied,
    PlayerLeft,
    PlayerReturned,
    Prop,
    Script,
    tr,
)
from torchfall_dungeon import places
from torchfall_dungeon.happenings import PlayerRevived

REVIVED_HEALTH, PRICE = 0.3, 0.15  # of full health
RITE_SECONDS, CALM_RITE_SECONDS, LAPSE_SECONDS, STEP_SECONDS = 3, 1, 2, 0.1
RING_RADIUS = 30
GRAVE_OFFSET = 6  # behind the body, so that both can be seen


def rise(player: Player) -> None:
    player.revive(player.max_health * REVIVED_HEALTH)


def graves_of(player: Player) -> list[Entity]:
    return [g for g in places.props(player.room, "base:grave") if g.data.get("player") == player.id]


def _dig(player: Player) -> None:
    if (
        math.dist(safe := places.safe_point(player.room, player.x, player.y), (player.x, player.y))
        > TILE
    ):
        player.move_to(*safe)
    player.room.spawn("base:grave", player.x, player.y + GRAVE_OFFSET).data["player"] = player.id


def _mourn(event: PlayerDied) -> None:
    player = event.player
    player.data["fell_on_floor"] = player.game.floor
    if player in player.game.players and not player.alive:
        _dig(player)
        if len(player.game.players) > 1:
            player.game.announce("", tr("{name} has fallen", name=player.name))


def _clear(event: PlayerLeft) -> None:
    for grave in graves_of(event.player):
        grave.remove()


def _welcome_back(event: PlayerReturned) -> None:
    """Leaving and returning cures no death, but the dead who missed a new floor rise on it."""
    player = event.player
    if player.data.get("fell_on_floor") != player.game.floor:
        rise(player)
    elif not player.alive:
        _dig(player)


def _buried(grave: Entity) -> Player | None:
    players = grave.game.players
    return next((p for p in players if p.id == grave.data.get("player") and not p.alive), None)


def begin_rite(grave: Entity, event: Interacted) -> None:
    if not _buried(grave):
        grave.remove()
    elif "rite" not in grave.data:
        grave.data["rite"] = 0
        ring = grave.room.spawn("base:rite_ring", grave.x, grave.y)
        ring.attach(grave)
        ring.data["grave"] = grave.id
        grave.add((Interactive(verb=""),))
        grave.effect(sound="base:shrine")


def _raise(grave: Entity, fallen: Player, helper: Player) -> None:
    helper.health = max(min(helper.health, 1), helper.health - PRICE * helper.max_health)
    rise(fallen)
    fallen.effect("base:healing", "base:revive")
    grave.room.clear_shots(grave.x, grave.y, 2 * RING_RADIUS)
    grave.game.emit(PlayerRevived(fallen, helper))


def hold_rite(self: Entity) -> Script:
    grave, unattended = self.game.entity(self.data.get("grave", 0)), 0.0
    while grave and unattended < LAPSE_SECONDS:
        fallen = _buried(grave)
        helpers = [each for each in self.room.players if each.distance_to(grave) < RING_RADIUS]
        unattended = 0 if helpers else unattended + STEP_SECONDS
        seconds = RITE_SECONDS if self.room.locked else CALM_RITE_SECONDS
        grave.data["rite"] += len(helpers) * STEP_SECONDS / seconds
        if fallen and helpers and grave.data["rite"] >= 1:
            _raise(grave, fallen, max(helpers, key=lambda each: each.health))
        if not _buried(grave):
            grave.remove()
            return
        yield self.wait(STEP_SECONDS)
    if grave:
        del grave.data["rite"]
        grave.add((Interactive(verb="Revive"),))
    self.remove()


def _rite_near(player: Player) -> float | None:
    """How far it has come, for the dead themselves and for those in its ring."""
    if all(each.alive for each in player.game.players):
        return None
    graves = places.props(player.room, "base:grave")
    near = (
        each for each in graves if "rite" in each.data and player.distance_to(each) < RING_RADIUS
    )
    return next((float(each.data["rite"]) for each in near), None)


def setup(game: Game) -> None:
    def raise_all(event: FloorOpened) -> None:
        for player in game.players:
            rise(player)

    game.on(FloorOpened, raise_all)
    game.on(PlayerDied, _mourn)
    game.on(PlayerLeft, _clear)
    game.on(PlayerReturned, _welcome_back)


WIDGET = HudWidget(
    "rite", text=lambda _: tr("Reviving"), bar=_rite_near, colour="#58a24e", mode="crawl"
)
PROPS = (
    Prop(
        "grave",
        name="Fallen friend",
        sprite="grave",
        description=f"Stay in the ring until they rise. It costs {PRICE:.0%} of your full health.",
        tags=("unlisted",),
        on={Interacted: begin_rite},
        components=(Interactive(verb="Revive"), Light(radius=48, colour="#405878")),
    ),
    Prop(
        "rite_ring",
        sprite="rite_ring",
        flat=True,
        tags=("unlisted",),
        behaviour=hold_rite,
        components=(BotHint(do="stand", reach=RING_RADIUS - 8),),
    ),
)
