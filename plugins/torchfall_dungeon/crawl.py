"""The crawl: go down floor by floor. The party wins past the last, and loses when all are dead."""

from torchfall.api import (
    Entity,
    FloorOpened,
    Game,
    Interacted,
    Interactive,
    Light,
    Mode,
    PlayerDied,
    Prop,
)
from torchfall_dungeon import exits, fights, loot

REVIVED_HEALTH = 0.4  # of full health
GRAVE_OFFSET = 6  # behind the body, so that both can be seen


def floor_label(game: Game) -> str:
    return f"Floor {game.floor}" + (f"/{game.last_floor}" if game.floor <= game.last_floor else "")


def _dig_grave(event: PlayerDied) -> None:
    player = event.player
    if len(player.game.players) > 1 and not player.alive:
        player.room.spawn("base:grave", player.x, player.y + GRAVE_OFFSET).data["player"] = (
            player.id
        )
        player.game.announce("", f"{player.name} has fallen")


def revive(grave: Entity, event: Interacted) -> None:
    for player in grave.game.players:
        if grave.alive and player.id == grave.data.get("player"):
            player.revive(player.max_health * REVIVED_HEALTH)
            player.effect("base:healing", "base:revive")
    grave.remove()


def setup(game: Game) -> None:
    def go_down(event: exits.FloorCleared) -> None:
        game.floors_cleared += 1
        if game.floor != game.last_floor:
            game.open_floor(game.floor + 1)

    def arrive(event: FloorOpened) -> None:
        for player in game.players:
            player.revive(player.max_health * REVIVED_HEALTH)
            player.effect(sound="base:stairs")
        game.announce(game.floor_plan.name, floor_label(game))

    for part in (fights, loot, exits):
        part.setup(game)
    game.on(exits.FloorCleared, go_down)
    game.on(FloorOpened, arrive)
    game.on(PlayerDied, _dig_grave)


GRAVE = Prop(
    "grave", sprite="grave", description="A fallen friend.", on={Interacted: revive},
    components=(Interactive(verb="Revive"), Light(radius=48, colour="#405878")),
)  # fmt: skip

CRAWL = Mode(
    "crawl",
    description="Fight down through three floors, and defeat the boss of each.",
    floors=3,
    weight=10,
    setup=setup,
    won=lambda game: game.floors_cleared >= game.last_floor,
    lost=lambda game: not any(player.alive for player in game.players),
)
