"""How hard the crawl is: by the chosen difficulty, the floor, the party, and each time round."""

import math
from typing import NamedTuple

from torchfall.api import (
    Enemy,
    FloorOpened,
    FloorPlan,
    Game,
    Player,
    PlayerJoined,
    PlayerLeft,
    PlayerReturned,
    Spawned,
)


class Difficulty(NamedTuple):
    """Factors on what is normal."""

    health: float
    damage: float
    budget: float
    elites: float


LEVELS = {
    "Easy": Difficulty(health=0.8, damage=0.6, budget=0.8, elites=0.5),
    "Normal": Difficulty(health=1, damage=1, budget=1, elites=1),
    "Hard": Difficulty(health=1.15, damage=1.35, budget=1.2, elites=2),
}
FIRST_BUDGET, BUDGET_PER_FLOOR, BUDGET_PER_DEPTH, BUDGET_PER_ALLY = 7.5, 2.7, 0.7, 0.7
HEALTH_PER_ALLY, BOSS_HEALTH_PER_ALLY = 0.65, 1.6
HEALTH, BOSS_HEALTH = (1, 0.95, 0.19), (5.8, 2.8, 0.25)
"""a + b x + c x x, after x floors. A build grows faster the larger it is, and so do its foes."""
ELITES_PER_FLOOR = 0.12
DAMAGE_PER_FLOOR, MOST_DAMAGE = 0.11, 10
DAMAGE_PER_ALLY, MOST_ALLIES = 0.24, 3
"""More for each floor, since friends share the attacks among them, and bring each other back."""
SPEED_PER_LAP, MOST_LAPS = 0.1, 10
MOST_HEALTH, MOST_VULNERABILITY = 999_999, 100
FOR_GOOD = 1_000_000  # seconds


def level(game: Game) -> Difficulty:
    return LEVELS.get(game.difficulty, LEVELS["Normal"])


def _allies(game: Game) -> float:
    """Grows more slowly than the party, since a large one spreads over many rooms."""
    return math.pow(max(0, len(game.players) - 1), 0.8)


def lap(game: Game) -> int:
    """How often the floors have come round again."""
    floors = (floor for plan in game.content(FloorPlan) if not plan.mode for floor in plan.floors)
    return min((game.floor - 1) // max(floors, default=game.last_floor), MOST_LAPS)


def budget(game: Game, depth: int) -> float:
    """The threat of one wave, in a room so many doors from the start."""
    alone = FIRST_BUDGET + BUDGET_PER_FLOOR * (game.floor - 1) + BUDGET_PER_DEPTH * depth
    return alone * level(game).budget * (1 + BUDGET_PER_ALLY * _allies(game))


def elites(game: Game) -> float:
    """How many a wave has, on average."""
    return ELITES_PER_FLOOR * game.floor * level(game).elites


def _toughen(event: Spawned) -> None:
    enemy, game = event.entity, event.entity.game
    if isinstance(enemy.definition, Enemy):
        is_boss = "boss" in enemy.definition.tags
        per_ally = BOSS_HEALTH_PER_ALLY if is_boss else HEALTH_PER_ALLY
        terms = enumerate(BOSS_HEALTH if is_boss else HEALTH)
        factor = sum(each * (game.floor - 1) ** power for power, each in terms)
        factor *= 1 + per_ally * _allies(game)
        factor = min(factor * level(game).health, MOST_HEALTH / max(enemy.max_health, 1))
        enemy.max_health *= factor
        enemy.health *= factor
        enemy.speed *= 1 + SPEED_PER_LAP * lap(game)


def _expose(player: Player, factor: float) -> None:
    """Only its own part of `vulnerability` is replaced, so that what a mod has set stays."""
    if factor != (before := player.data.get("base:exposure", 1)):
        player.vulnerability = min(factor * (player.vulnerability / before), MOST_VULNERABILITY)
    player.data["base:exposure"] = factor


def setup(game: Game) -> None:
    def expose_all(event: object) -> None:
        allies = min(len(game.players) - 1, MOST_ALLIES)
        per_floor = DAMAGE_PER_FLOOR + DAMAGE_PER_ALLY * allies
        factor = level(game).damage * min(1 + per_floor * (game.floor - 1), MOST_DAMAGE)
        for player in game.players:
            _expose(player, factor)

    game.on(Spawned, _toughen)
    for event in (FloorOpened, PlayerJoined, PlayerLeft, PlayerReturned):
        game.on(event, expose_all)
