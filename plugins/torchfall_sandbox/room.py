"""The test room, and the rules around it: the usual mode's, but nobody wins or stays dead."""

from torchfall.api import (
    BORDER,
    Enemy,
    FloorOpened,
    Game,
    Gear,
    Layer,
    Layout,
    Mode,
    Objective,
    Player,
    PlayerDied,
    Prop,
    Relic,
    Reloaded,
    RoomBuilt,
    RoomGenerator,
    RoomPlan,
    RunStarted,
    Sensor,
    Side,
    Thing,
    rectangle,
    tr,
)

TYPE = "sandbox"
REVIVAL_SECONDS, SHOW_SECONDS, SHOW_DISTANCE = 1.5, 0.3, 64
HINT = Objective(tr("Type /help"))


def furnish(layout: Layout) -> None:
    """Open in the middle, with a wall and a pit to try things against."""
    x, y = layout.centre
    layout.paint("paving", rectangle(x - 3, y - 2, 7, 5))
    layout.paint("wall", rectangle(BORDER + 3, BORDER + 2, 4, 1))
    layout.paint("pit", rectangle(layout.width - BORDER - 7, BORDER + 1, 4, 2))


def open_test_room(game: Game, generator: RoomGenerator | None = None, type: str = TYPE) -> None:
    """With a generator, one of its rooms instead, different each time, beside the test room."""
    kept = game.storage("base")
    y = kept["sandbox_rooms"] = (kept.get("sandbox_rooms", 0) + 1) % 1000
    kept["sandbox_generator"] = repr(generator)
    rooms = [RoomPlan(0, y, TYPE, Side.EAST if generator else 0)]
    if generator:
        rooms.insert(0, RoomPlan(1, y, type, Side.WEST, generator=generator.id))
    game.open_floor(game.floor, rooms)


def _hint(game: Game) -> None:
    """After the usual mode has named a goal, of which a test room has none."""
    if any(plan.type == TYPE for plan in game.room_plans):
        game.objective = HINT


def _light(game: Game) -> None:
    lamps = [prop.id for prop in game.content(Prop, "lamp")]
    for room in game.rooms if lamps else ():
        if room.plan.type == TYPE and not room.plan.generator and not room.data.get("lit"):
            room.data["lit"] = True
            x, y = room.centre
            for dx, dy in ((-128, 64), (128, 64), (-64, -48), (64, -48), (0, 80)):
                room.spawn(lamps[0], x + dx, y + dy)


def _show_anew(game: Game) -> None:
    """A generator that is being tried, once it has changed."""
    for room in (room for room in game.rooms if room.plan.type == TYPE):
        now = game.find(RoomGenerator, room.plan.generator)
        if now and repr(now) != game.storage("base").get("sandbox_generator"):
            open_test_room(game, now)
            return


def _begin(game: Game) -> None:
    """The options `room` and `thing` name what the editor wants to have tried."""
    generator = game.find(RoomGenerator, game.options.get("room", ""))
    open_test_room(game, generator, generator.types[0] if generator and generator.types else TYPE)
    if thing := game.find(Thing, game.options.get("thing", "")):
        game.after(SHOW_SECONDS, lambda: _show(game.players[0], thing))


def _show(player: Player, thing: Thing) -> None:
    """What watches for enemies gets some."""
    if isinstance(thing, Gear | Relic):
        player.give(thing.id)
        return
    (x, y), sensor = player.room.centre, thing.get(Sensor)
    player.room.spawn(thing.id, x + SHOW_DISTANCE, y)
    if sensor and sensor.mask & Layer.ENEMY:
        sensed = [each for each in player.game.content(Enemy) if sensor.tag in ("", *each.tags)]
        for number, enemy in enumerate(sorted(sensed, key=lambda each: each.threat)[:3], -1):
            player.room.spawn(enemy.id, x + 2.5 * SHOW_DISTANCE, y + number * SHOW_DISTANCE / 2)


def setup(game: Game) -> None:
    def raise_up(player: Player) -> None:
        player.revive(player.max_health)

    others = [mode for mode in game.content(Mode) if mode.id != game.current_mode.id]
    if usual := max(others, key=lambda mode: mode.weight, default=None):
        usual.setup(game)
    game.on(RunStarted, lambda event: _begin(game))
    game.on(FloorOpened, lambda event: _hint(game))
    game.on(Reloaded, lambda event: _show_anew(game))
    game.on(RoomBuilt, lambda event: _light(game))
    game.on(PlayerDied, lambda event: game.after(REVIVAL_SECONDS, lambda: raise_up(event.player)))


TEST_ROOM = RoomGenerator(
    "sandbox", generate=furnish, types=(TYPE,), width=(29, 29), height=(17, 17)
)
SANDBOX = Mode(
    "sandbox", description="A test room for modders, with commands to spawn and give things.",
    weight=0.01, floors=1000, setup=setup, won=lambda game: False, lost=lambda game: False,
    saved=False,
)  # fmt: skip
