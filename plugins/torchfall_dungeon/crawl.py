"""The crawl: go down floor by floor. The party loses when all are dead.

It has won once it is past the last floor, and that run ends when it takes the way out, or falls.
"""

from torchfall.api import FloorOpened, FloorPlan, Game, Mode, tr
from torchfall_dungeon import (
    difficulty,
    embers,
    events,
    exits,
    fights,
    graves,
    itinerary,
    lair,
    loot,
    offers,
    route,
    seals,
    secrets,
    shrines,
    signs,
    story,
    tally,
    wisps,
)

ENDLESS = 1000  # floors
PARTS = (
    *(difficulty, itinerary, fights, loot, offers, exits, seals, secrets, shrines, events),
    *(graves, wisps, lair, signs, embers, tally),
)
"""In the order in which they hear an event."""


def floor_label(game: Game) -> str:
    has_an_end = game.floor <= game.last_floor < ENDLESS
    floor = f"{game.floor}{'+' * game.current_floor_plan.is_inserted}"
    if has_an_end:
        return tr("Floor {floor}/{last}", floor=floor, last=game.last_floor)
    return tr("Floor {floor}, endless", floor=floor)


def _all_fell(game: Game) -> bool:
    return not any(player.alive for player in game.players)


def _won(game: Game) -> bool:
    is_through = game.floors_cleared >= game.last_floor and _all_fell(game)
    return is_through or bool(game.storage("dungeon").get("left"))


def setup(game: Game) -> None:
    def go_down(event: exits.FloorCleared) -> None:
        kept, plan = game.storage("dungeon"), game.find(FloorPlan, event.floor_plan)
        plan = None if event.leaving else plan or route.inserted(game)
        is_inserted, is_counted = bool(plan and plan.is_inserted), kept.pop("cleared_early", False)
        game.floors_cleared += (not is_inserted) - is_counted
        kept["left"], game.objective = event.leaving, exits.SEEK_THE_BOSS
        kept["played_before"] = route.played(game) if is_inserted else []
        if not event.leaving:
            game.open_floor(game.floor + (not is_inserted), floor_plan=plan.id if plan else "")

    def arrive(event: FloorOpened) -> None:
        for player in game.players:
            player.effect(sound="base:stairs")
        game.announce(game.current_floor_plan.name, floor_label(game))

    for part in PARTS:
        part.setup(game)
    game.on(exits.FloorCleared, go_down)
    game.on(FloorOpened, arrive)


CRAWL = Mode(
    "crawl",
    description="Fight down through four floors, each with its boss. Then go on, if you dare.",
    floors=4,
    difficulties=tuple(difficulty.LEVELS),
    revival_hint="A friend can revive you at your grave",
    opening=story.OPENING,
    ending=story.ENDING,
    weight=10,
    setup=setup,
    won=_won,
    lost=_all_fell,
)
