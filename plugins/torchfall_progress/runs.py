"""Achievements for whole runs: playing them, and winning them in various ways."""

from collections.abc import Callable, Sequence
from typing import Any

from torchfall.api import Achievement, Game, Player, RunEnded
from torchfall_progress.counting import all_of, best, deed

QUICK_MINUTES, PARTY = 20, 4
CLASSES = {
    "knight": "Sword and Board",
    "ranger": "Straight and True",
    "pyromancer": "Fire for the Fire",
    "cleric": "Kept the Faith",
    "tinker": "It Works",
    "gravecaller": "Never Alone",
    "alchemist": "Lead into Light",
    "duelist": "First Blood, Last Word",
}


def _ended(id: str, description: str, **fields: Any) -> Achievement:
    return deed(id, description, RunEnded, lambda game, _: game.players, **fields)


def _won(id: str, description: str, counts: Callable[[Player], bool], **fields: Any) -> Achievement:
    def winners(game: Game, event: RunEnded) -> Sequence[Player]:
        return [*filter(counts, game.players)] if event.won else []

    return deed(id, description, RunEnded, winners, **fields)


def _won_as(hero: str, name: str) -> Achievement:
    return _won(
        f"won_as_{hero}",
        f"Win as the {hero}.",
        lambda player: player.definition.id == f"base:{hero}",
        name=name,
        icon=hero,
        embers=25,
    )


def _won_under(id: str, description: str, count: int, **fields: Any) -> Achievement:
    return _won(id, description, lambda player: len(player.game.conditions) >= count, **fields)


CLASS_WINS = tuple(_won_as(hero, name) for hero, name in CLASSES.items())
ACHIEVEMENTS = (
    _ended(
        "first_steps", "Play a crawl to its end.", icon="moon_sabre", unlock="moon_sabre", embers=20
    ),
    _ended(
        "back_for_more", "Play two crawls.", goal=2, icon="alchemist", unlock="alchemist_class"
    ),
    _ended("stubborn", "Play three crawls.", goal=3, icon="dragon_egg", unlock="dragon_egg"),
    _ended("twenty_evenings", "Play 20 crawls.", goal=20, icon="lantern", embers=60),
    best(
        "halfway_down", "Reach the third floor.", 3, lambda player: player.game.floor,
        icon="chakram", unlock="chakram",
    ),
    best(
        "no_way_back", "Go on past the last boss, to the sixth floor.", 6,
        lambda player: player.game.floor, icon="stairs", embers=50,
    ),
    _won("the_lamp_relit", "Win a crawl.", bool, icon="caged_sun", unlock="snuffing", embers=40),
    _won(
        "before_the_wick_is_out", f"Win within {QUICK_MINUTES} minutes.",
        lambda player: player.game.time <= 60 * QUICK_MINUTES, icon="hourglass", embers=50,
    ),
    _won(
        "the_hard_way", "Win on hard.", lambda player: player.game.difficulty == "Hard",
        icon="berserker_mask", embers=60,
    ),
    _won(
        "four_torches", "Win in a party of four or more.",
        lambda player: len(player.game.players) >= PARTY, icon="rally_standard", embers=30,
    ),
    _won_under("dusk", "Win with a torch snuffed.", 1, icon="condition_frenzy", embers=30),
    _won_under("nightfall", "Win with five torches snuffed.", 5, icon="condition_spite", embers=60),
    _won_under(
        "pitch_black", "Win with twelve torches snuffed.", 12, icon="condition_guttering",
        embers=150,
    ),
    *CLASS_WINS,
    all_of("every_calling", "Win as each of the eight classes.", CLASS_WINS, icon="guild_seal",
           embers=150),
)  # fmt: skip
