"""Each fight's prize and aim. They are dealt as a floor opens, so that doors can show them.

Both go round in turn through the run, and are shuffled within a floor. A floor's first fight is a
plain one, and the run's first gives a relic.
"""

from torchfall.api import FloorOpened, Game, Resumed, RoomPlan

PRIZES = (
    *("relic", "item", "relic", "anvil", "coins", "relic", "health"),
    *("item", "relic", "coins", "relic", "item", "health", "coins"),
    *("item", "coins"),
)
AIMS = "clear", "survive", "hunt", "clear", "hold", "clear", "guard", "dark", "clear"


def _key(plan: RoomPlan) -> str:
    return f"{plan.x},{plan.y}"


def _deal(game: Game) -> None:
    kept, random = game.storage("dungeon"), game.random("itinerary")
    fights = [plan for plan in game.room_plans if plan.type == "fight"]
    dealt = kept.get("fights_dealt", kept.get("fights_won", 0))
    first_aim = kept.setdefault("first_aim", random.randrange(len(AIMS)))
    turns = range(dealt, dealt + len(fights))
    prizes = [PRIZES[turn % len(PRIZES)] for turn in turns]
    aims = [AIMS[(first_aim + turn) % len(AIMS)] for turn in turns]
    random.shuffle(prizes)
    random.shuffle(aims)
    if fights and not dealt:
        prizes.insert(0, prizes.pop(prizes.index("relic")))
    if fights:
        aims.pop(aims.index("clear") if "clear" in aims else 0)
    kept["fights_dealt"] = dealt + len(fights)
    kept["prizes"] = dict(zip(map(_key, fights), prizes, strict=True))
    kept["aims"] = dict(zip(map(_key, fights), ["clear", *aims], strict=False))


def prize_of(game: Game, plan: RoomPlan) -> str:
    """Empty for a room that is no fight."""
    return str(game.storage("dungeon").get("prizes", {}).get(_key(plan), ""))


def aim_of(game: Game, plan: RoomPlan) -> str:
    return str(game.storage("dungeon").get("aims", {}).get(_key(plan), "clear"))


def setup(game: Game) -> None:
    def catch_up(event: Resumed) -> None:
        """For a run that was saved before prizes were dealt ahead."""
        if "prizes" not in game.storage("dungeon"):
            _deal(game)

    game.on(FloorOpened, lambda event: _deal(game))
    game.on(Resumed, catch_up)
