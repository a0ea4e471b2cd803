"""The crawl's pace: a mighty build is given more to fight, and a weak one is spared a slog.

Each fight of waves, and each boss, has a par in seconds. The party's lead is the sum of what its
fights have stayed under par, and is negative if it lags. Time between fights does not count.
"""

import math

from torchfall.api import Entity, Game, Room, StatusEffect, tr
from torchfall_dungeon import difficulty

WAVE_PAR, BOSS_PAR = 8.5, 60
LONGEST = 3  # pars. A fight counts as no longer, so that stalling in one does not thin the rest
LEADS = 75, 110, 145  # a room has one more wave from each of these seconds
LAGS = 135, 195, 255  # and one fewer from each of these
RECKLESS_AFTER, RECKLESS_TAKEN, RECKLESS_DEALT = 1.5, 2, 1.5  # pars, and two factors
MORE_FOES = tr("Word of your might spreads. More foes will come.")
FEWER_FOES = tr("The long fights have thinned the horde. Fewer foes will come.")


def extra_waves(game: Game) -> int:
    """Negative for a party that lags."""
    lead = game.storage("dungeon").get("lead", 0)
    return sum(lead >= each for each in LEADS) - sum(-lead >= each for each in LAGS)


def time_waves(room: Room, waves: int) -> None:
    """`waves` are those that it would have at an even pace."""
    level = difficulty.level(room.game)
    room.data["par"] = waves * WAVE_PAR * level.health * level.budget


def time_boss(room: Room) -> None:
    room.data["par"] = BOSS_PAR * difficulty.level(room.game).health


def count(room: Room, bosses: list[Entity], seconds: float) -> None:
    """After so many seconds of a fight behind shut doors."""
    data = room.data
    data["fought"] = data.get("fought", 0) + seconds
    if data["fought"] <= RECKLESS_AFTER * data.get("par", math.inf):
        return
    for boss in (each for each in bosses if not each.data.get("was_reckless")):
        boss.data["was_reckless"] = True
        boss.apply("base:reckless")
        boss.effect(sound="base:roar", shake=3)
        for player in room.players:
            player.tell(
                tr(
                    "{name} grows reckless, and takes and deals more damage!",
                    name=boss.definition.name,
                )
            )


def settle(room: Room) -> None:
    """As a room is cleared. The party is told of a change of pace once on each floor."""
    game, kept = room.game, room.game.storage("dungeon")
    par, fought = room.data.pop("par", 0), room.data.pop("fought", 0)
    kept["lead"] = kept.get("lead", 0) + par - min(fought, LONGEST * par)
    if (extra := extra_waves(game)) and kept.get("pace_told") != game.floor:
        kept["pace_told"] = game.floor
        for player in game.players:
            player.tell(MORE_FOES if extra > 0 else FEWER_FOES)


RECKLESS = StatusEffect(
    "reckless",
    description="Takes double damage, and deals half again as much.",
    seconds=difficulty.FOR_GOOD,
    vulnerability=RECKLESS_TAKEN,
    damage_factor=RECKLESS_DEALT,
    prop="cornered_mark",
)
