"""What a run has met, as `torchfall simulate --json` prints it under `met`."""

from torchfall.api import Game
from torchfall_dungeon.fights import RoomCleared
from torchfall_dungeon.happenings import EventChosen, PlayerRevived, SecretFound, ShrineUsed

MOST_NOTED = 1000


def setup(game: Game) -> None:
    def note(kind: str, what: str | None) -> None:
        if what and len(noted := game.storage("statistics").setdefault(kind, [])) < MOST_NOTED:
            noted.append(what)

    game.on(RoomCleared, lambda event: note("aims", event.room.data.get("aim")))
    game.on(RoomCleared, lambda event: note("prizes", event.room.data.get("prize")))
    game.on(EventChosen, lambda event: note("events", event.event))
    game.on(ShrineUsed, lambda event: note("shrines", event.shrine))
    game.on(SecretFound, lambda event: note("secrets", game.current_floor_plan.id))
    game.on(PlayerRevived, lambda event: note("revived", event.player.definition.id))
