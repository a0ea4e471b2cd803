"""The crawl: go down floor by floor. The party loses when all are dead.

It has won once it is past the last floor, and that run ends when it takes the way out, or falls.
"""

from torchfall.api import (
    Entity,
    FloorOpened,
    Game,
    Interacted,
    Interactive,
    Layer,
    Light,
    Mode,
    Player,
    PlayerDied,
    PlayerLeft,
    PlayerReturned,
    Prop,
)
from torchfall_dungeon import difficulty, embers, exits, fights, loot, offers, secrets, shrines
from torchfall_dungeon.happenings import PlayerRevived

REVIVED_HEALTH = 0.3  # of full health
ENDLESS = 1000  # floors
GRAVE_OFFSET = 6  # behind the body, so that both can be seen


def floor_label(game: Game) -> str:
    has_an_end = game.floor <= game.last_floor < ENDLESS
    return f"Floor {game.floor}" + (f"/{game.last_floor}" if has_an_end else ", endless")


def _dig_grave(player: Player) -> None:
    grave = player.room.spawn("base:grave", player.x, player.y + GRAVE_OFFSET)
    grave.data["player"] = player.id


def _mourn(event: PlayerDied) -> None:
    player = event.player
    player.data["fell_on_floor"] = player.game.floor
    if player in player.game.players and not player.alive:
        _dig_grave(player)
        if len(player.game.players) > 1:
            player.game.announce("", f"{player.name} has fallen")


def _clear_grave(event: PlayerLeft) -> None:
    for prop in event.player.room.entities(Layer.PROP):
        if prop.definition.id == "base:grave" and prop.data.get("player") == event.player.id:
            prop.remove()


def _welcome_back(event: PlayerReturned) -> None:
    """Leaving and returning cures no death, but the dead who missed a new floor rise on it."""
    player = event.player
    if player.data.get("fell_on_floor") != player.game.floor:
        player.revive(player.max_health * REVIVED_HEALTH)
    elif not player.alive:
        _dig_grave(player)


def revive(grave: Entity, event: Interacted) -> None:
    for player in grave.game.players:
        if grave.alive and player.id == grave.data.get("player"):
            player.revive(player.max_health * REVIVED_HEALTH)
            player.effect("base:healing", "base:revive")
            grave.game.emit(PlayerRevived(player, event.player))
    grave.remove()


def _all_fell(game: Game) -> bool:
    return not any(player.alive for player in game.players)


def _won(game: Game) -> bool:
    is_through = game.floors_cleared >= game.last_floor and _all_fell(game)
    return is_through or bool(game.storage("dungeon").get("left"))


def setup(game: Game) -> None:
    def go_down(event: exits.FloorCleared) -> None:
        game.floors_cleared += 1
        game.storage("dungeon")["left"] = event.leaving
        if not event.leaving:
            game.open_floor(game.floor + 1)

    def arrive(event: FloorOpened) -> None:
        for player in game.players:
            player.revive(player.max_health * REVIVED_HEALTH)
            player.effect(sound="base:stairs")
        game.announce(game.current_floor_plan.name, floor_label(game))

    for part in (difficulty, fights, loot, offers, exits, secrets, shrines, embers):
        part.setup(game)
    game.on(exits.FloorCleared, go_down)
    game.on(FloorOpened, arrive)
    game.on(PlayerDied, _mourn)
    game.on(PlayerLeft, _clear_grave)
    game.on(PlayerReturned, _welcome_back)


GRAVE = Prop(
    "grave", name="Fallen friend", sprite="grave", tags=("unlisted",), on={Interacted: revive},
    components=(Interactive(verb="Revive"), Light(radius=48, colour="#405878")),
)  # fmt: skip

CRAWL = Mode(
    "crawl",
    description="Fight down through four floors, each with its boss. Then go on, if you dare.",
    floors=4,
    difficulties=tuple(difficulty.LEVELS),
    revival_hint="A friend can revive you at your grave",
    weight=10,
    setup=setup,
    won=_won,
    lost=_all_fell,
)
