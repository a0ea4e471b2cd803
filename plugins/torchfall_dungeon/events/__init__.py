"""Events: someone or something in a side room, with a choice for each player.

An event is a prop with the tag `event`, so a mod can add its own. None comes twice in a run while
others are left.
"""

from torchfall.api import Game, Layout, Prop, RoomBuilt, RoomGenerator, rectangle
from torchfall_dungeon import places
from torchfall_dungeon.dressing import dress, place_where_free
from torchfall_dungeon.events import strangers, traders, wonders


def wayside(layout: Layout) -> None:
    """A paved resting place between two lamps."""
    x, y = layout.centre
    middle = rectangle(x - 2, y - 1, 5, 3) + rectangle(x - 1, y - 2, 3, 5)
    layout.paint("paving", middle)
    place_where_free(layout, "base:any_lamp", [(x - 3, y + 2), (x + 3, y + 2)])
    layout.keep_clear(middle)
    dress(layout)


def hermitage(layout: Layout) -> None:
    """A dim round cell, with a pool in each corner."""
    x, y = layout.centre
    layout.darkness = 0.2
    layout.paint("pit", layout.mirrored(layout.blob(3, 3, 7)))
    place_where_free(layout, "base:any_glow", layout.mirrored([(x - 2, y - 2)]))
    layout.keep_clear(rectangle(x - 1, y - 1, 3, 3))
    dress(layout)


def _people(event: RoomBuilt) -> None:
    room, game = event.room, event.room.game
    if room.plan.type != "event":
        return
    met, known = game.storage("dungeon").setdefault("events_met", []), game.content(Prop, "event")
    fresh = [each for each in known if each.weight and each.id not in met]
    if chosen := game.choose(fresh or known, "events"):
        met += [chosen.id] * bool(fresh)
        room.spawn(chosen.id, *places.open_point(room, *room.centre))


def setup(game: Game) -> None:
    game.on(RoomBuilt, _people)
    traders.setup(game)
    wonders.setup(game)


PROPS = (*strangers.PROPS, *traders.PROPS, *wonders.PROPS)
GENERATORS = tuple(
    RoomGenerator(
        id,
        generate=generate,
        types=("event",),
        icon="map_event",
        side_room=chance,
        width=(19, 21),
        height=(15, 15),
    )
    for id, generate, chance in (("wayside", wayside, 1), ("hermitage", hermitage, 0.45))
)
