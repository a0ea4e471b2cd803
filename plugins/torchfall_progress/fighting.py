"""Achievements for fights: bosses, kills, and fighting well."""

from collections.abc import Callable, Sequence
from typing import Any

from torchfall.api import Achievement, Dashed, EnemyDied, Entity, Game, Player, RoomEntered
from torchfall_dungeon import PlayerRevived, RoomCleared
from torchfall_progress.counting import all_of, deed, player_of

CLOSE_CALL = 0.1  # of full health
BOSSES = (
    ("sexton", "the Sexton", "Laid to Rest", "grave_spade"),
    ("widow", "the Widow", "Cut Loose", "tainted_chalice"),
    ("gaoler", "the Gaoler", "Time Served", "iron_maiden"),
    ("bog_mother", "the Bog Mother", "Drained", "storm_eel"),
    ("rose_regent", "the Rose Regent", "Deadheaded", "snapdragon_seed"),
    ("ashen_king", "the Ashen King", "Ashes to Ashes", "caged_sun"),
    ("crucible", "Old Crucible", "Gone Cold", "lodestone_maul"),
    ("curator", "the Curator", "Overdue", "hydra_head"),
    ("winter_queen", "the Winter Queen", "The Thaw", "carrot_nose"),
    ("star_eater", "the Star Eater", "Stars Again", "meteor_greaves"),
)
"""Each one's id and name, that of its achievement, and what that unlocks."""


def _beaten(boss: str, called: str, name: str, unlock: str, **fields: Any) -> Achievement:
    def party(game: Game, event: RoomCleared) -> Sequence[Player]:
        return game.players if event.room.data.get("boss") == f"base:{boss}" else []

    fields = {"name": name, "icon": boss, "unlock": unlock} | fields
    return deed(f"beat_{boss}", f"Defeat {called}.", RoomCleared, party, **fields)


def _killer_of(counts: Callable[[Entity], object]) -> Callable[[Game, EnemyDied], list[Player]]:
    return lambda _, event: player_of(event.killer) if counts(event.enemy) else []


def _present_at(tag: str) -> Callable[[Game, EnemyDied], Sequence[Player]]:
    return lambda _, event: event.enemy.room.players if tag in event.enemy.definition.tags else []


def _note_wounds(game: Game, event: RoomEntered) -> None:
    event.player.data["base:taken_at_the_door"] = event.player.damage_taken


def _unhurt(game: Game, event: RoomCleared) -> list[Player]:
    players = event.room.players
    return [p for p in players if p.data.get("base:taken_at_the_door") == p.damage_taken]


def _unhurt_by_a_boss(game: Game, event: RoomCleared) -> list[Player]:
    return _unhurt(game, event) if "boss" in event.room.data else []


def _nearly_dead(game: Game, event: RoomCleared) -> list[Player]:
    players = event.room.players if "boss" in event.room.data else []
    return [each for each in players if each.health <= CLOSE_CALL * each.max_health]


BOSS_WINS = tuple(_beaten(*each) for each in BOSSES)
ACHIEVEMENTS = (
    *BOSS_WINS,
    all_of("every_keeper", "Defeat all ten bosses.", BOSS_WINS, icon="elite_crown", embers=100),
    _beaten(
        "lamplighter", "the one who let it fall", "The First Lamplighter", "martyrs_halo",
        icon="dead_lamp", secret=True, embers=100,
    ),
    deed(
        "grave_work", "Slay 500 foes.", EnemyDied, _killer_of(bool), goal=500, icon="gravecaller",
        unlock="gravecaller_class",
    ),
    deed(
        "the_long_tally", "Slay 10,000 foes.", EnemyDied, _killer_of(bool), goal=10_000,
        icon="scythe", embers=100,
    ),
    deed(
        "uncrowned", "Slay 50 elites.", EnemyDied, _killer_of(lambda foe: foe.data.get("elite")),
        goal=50, icon="hanging_sword", unlock="hanging_sword",
    ),
    deed(
        "the_hunter_hunted", "See three roamers slain.", EnemyDied, _present_at("roamer"), goal=3,
        icon="headsmans_hood", unlock="headsmans_hood",
    ),
    deed("it_had_teeth", "See a mimic slain.", EnemyDied, _present_at("mimic"), icon="mimic"),
    deed(
        "not_a_scratch", "Come through 15 fights unhurt.", RoomCleared, _unhurt, goal=15,
        icon="duelist", unlock="duelist_class", on={RoomEntered: _note_wounds},
    ),
    deed(
        "untouchable", "Come through a boss's fight unhurt.", RoomCleared, _unhurt_by_a_boss,
        icon="matadors_cape", embers=60,
    ),
    deed(
        "by_a_thread", "Defeat a boss with a tenth of your health or less.", RoomCleared,
        _nearly_dead, icon="phoenix_feather", embers=30,
    ),
    deed(
        "light_feet", "Dash 1,000 times.", Dashed, lambda _, event: [event.player], goal=1000,
        icon="red_shoes", unlock="red_shoes",
    ),
    deed(
        "not_today", "Revive friends five times.", PlayerRevived, lambda _, event: [event.by],
        goal=5, icon="grave", embers=30,
    ),
)  # fmt: skip
