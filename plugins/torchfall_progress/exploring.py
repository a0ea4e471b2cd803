"""Achievements for what lies beside the fights: secrets, shrines, events and shops."""

from collections.abc import Sequence

from torchfall.api import Died, Game, Player, Taken
from torchfall_dungeon import EventChosen, RoomCleared, SecretFound, ShrineUsed
from torchfall_progress.counting import best, deed, player_of


def _did_their_task(game: Game, event: RoomCleared) -> Sequence[Player]:
    return event.room.players if event.room.data.get("aim_met") else []


def _breaker(game: Game, event: Died) -> list[Player]:
    return player_of(event.killer) if "breakable" in event.entity.definition.tags else []


ACHIEVEMENTS = (
    deed(
        "hollow_walls", "Be there as five secret rooms are opened.", SecretFound,
        lambda _, event: event.room.players, goal=5, icon="geode_cannon", unlock="geode_cannon",
    ),
    deed(
        "pilgrim", "Take ten shrines' offers.", ShrineUsed, lambda _, event: [event.player],
        goal=10, icon="pilgrims_censer", embers=25,
    ),
    deed(
        "well_met", "Make twelve choices at events.", EventChosen, lambda _, event: [event.player],
        goal=12, icon="love_philtre", unlock="love_philtre",
    ),
    deed(
        "as_asked", "Do what 15 fights ask, such as holding the circle.", RoomCleared,
        _did_their_task, goal=15, icon="last_lantern", embers=25,
    ),
    best(
        "heavy_pockets", "Hold 200 coins.", 200, lambda player: player.coins, icon="midas_finger",
        unlock="midas_finger",
    ),
    deed(
        "a_regular", "Buy 25 wares.", Taken, lambda _, event: [event.player] * bool(event.paid),
        goal=25, icon="merchant", embers=25,
    ),
    deed("no_pot_spared", "Break 200 pots and crates.", Died, _breaker, goal=200, icon="pot"),
    best(
        "three_small_lights", "Have three dead lamps lit in one crawl.", 3,
        lambda player: player.game.storage("dungeon").get("lamps_lit", 0), icon="old_plaque",
        secret=True, embers=30,
    ),
)  # fmt: skip
