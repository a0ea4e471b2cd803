"""What a crawl leaves behind: embers for the party, and each floor's time."""

from torchfall.api import FloorOpened, Game, tr
from torchfall_dungeon.exits import FloorCleared
from torchfall_dungeon.fights import RoomCleared

FOR_A_FIGHT, FOR_A_BOSS = 2, 8


def setup(game: Game) -> None:
    def earn(event: RoomCleared) -> None:
        for player in game.players:
            player.embers += FOR_A_BOSS if "boss" in event.room.data else FOR_A_FIGHT

    def note_time(event: FloorCleared) -> None:
        began = game.storage("dungeon").get("floor_began", 0)
        game.record_time(tr("Floor {floor}", floor=game.floor), game.time - began)

    game.on(RoomCleared, earn)
    game.on(FloorCleared, note_time)
    game.on(FloorOpened, lambda event: game.storage("dungeon").update(floor_began=game.time))
