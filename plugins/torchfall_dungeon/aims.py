"""What a fight asks besides killing: to survive, guard, hunt, hold a circle, or fight in the dark.

The aim's name is in `room.data["aim"]`, and its state in `room.data["task"]` while it is under way.
Every task ends by itself, done or failed. What is then left of the fight is only to be cleared, and
the room's prize is the same either way. A task that is done pays coins besides.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from torchfall.api import Entity, HudWidget, Layer, Light, Player, Room, tr
from torchfall_dungeon import difficulty, places
from torchfall_dungeon.encounters import compose

SURVIVE_SECONDS, HOLD_SECONDS, HOLD_LIMIT, HUNT_SECONDS = 30, 18, 55, 30
CIRCLE_RADIUS, LANTERN_HITS = 34, 10
WAVE_SECONDS, FEW_LEFT, MANY_LEFT, WAVE_SHARE = 9, 1, 24, 0.7
DARKNESS, SNUFFED_RADIUS = 0.85, 14
BONUS_COINS = 6
Task = dict[str, Any]


def _finish(room: Room, words: str, *, is_done: bool) -> None:
    del room.data["task"]
    room.data["aim_met"] = is_done
    for prop in places.props(room, "base:holding_circle", "base:last_lantern"):
        prop.effect("base:sparkle")
        prop.remove()
    if is_done:
        room.drop("base:coin", *places.open_point(room, *room.centre), count=BONUS_COINS)
    for player in room.players:
        player.tell(words)


def _rout(room: Room, enemies: list[Entity], words: str) -> None:
    """The task is done, and whoever is left flees."""
    room.data["waves"] = []
    for each in (*enemies, *places.props(room, "base:summoning")):
        room.effect(each.x, each.y, "base:dust")
        each.remove()
    _finish(room, words, is_done=True)


def _keep_coming(room: Room, task: Task, enemies: list[Entity]) -> None:
    """There is always another wave, and it does not wait long for the last to be dead."""
    game = room.game
    if not room.data["waves"]:
        budget = WAVE_SHARE * difficulty.budget(game, task["depth"])
        room.data["waves"] = [compose(game, budget, difficulty.elites(game))]
        task["wave_at"] = task["seconds"]
    is_due = task["seconds"] - task.get("wave_at", 0) > WAVE_SECONDS or len(enemies) <= FEW_LEFT
    task["calls_a_wave"] = is_due and len(enemies) < MANY_LEFT


def _survive(room: Room, task: Task, enemies: list[Entity]) -> None:
    task["part"] = task["seconds"] / SURVIVE_SECONDS
    if task["part"] >= 1:
        _rout(room, enemies, tr("You have outlasted them."))
    else:
        _keep_coming(room, task, enemies)


def _hold(room: Room, task: Task, enemies: list[Entity]) -> None:
    circles = places.props(room, "base:holding_circle")
    is_held = any(p.distance_to(c) < CIRCLE_RADIUS for c in circles for p in room.players)
    if is_held != task.get("is_held", False):
        task["is_held"] = is_held
        for circle in circles:
            circle.animate("held" if is_held else "")
    task["part"] += task["step"] * is_held / HOLD_SECONDS
    if task["part"] >= 1:
        _rout(room, enemies, tr("The circle flares, and they flee."))
    elif task["seconds"] > HOLD_LIMIT:
        room.data["waves"] = []
        _finish(room, tr("The circle fades. Clear the room."), is_done=False)
    else:
        _keep_coming(room, task, enemies)


def _hunt(room: Room, task: Task, enemies: list[Entity]) -> None:
    thieves = [each for each in enemies if each.definition.id == "base:wick_thief"]
    task["part"] = 1 - task["seconds"] / HUNT_SECONDS
    if thieves:
        task["was_seen"] = True
    if task.get("was_seen") and not thieves:
        _rout(room, enemies, tr("The thief is caught, and its friends flee."))
    elif task["part"] <= 0:
        for thief in thieves:
            room.effect(thief.x, thief.y, "base:dust", "base:blink")
            thief.remove()
        room.data["waves"] = []
        _finish(room, tr("The thief has got away. Clear the room."), is_done=False)
    else:
        _keep_coming(room, task, enemies)


def _guard(room: Room, task: Task, enemies: list[Entity]) -> None:
    hits = [each.data.get("hits", 0) for each in places.props(room, "base:last_lantern")]
    task["part"] = 1 - max(hits, default=LANTERN_HITS) / LANTERN_HITS
    if task["part"] <= 0:
        _finish(room, tr("The lantern is broken. Clear the room."), is_done=False)


def _dark(room: Room, task: Task, enemies: list[Entity]) -> None:
    """Each enemy glimmers, so that nothing strikes unseen."""
    for enemy in (each for each in enemies if not each.data.get("glimmers")):
        enemy.data["glimmers"] = True
        room.spawn("base:glimmer", enemy.x, enemy.y).attach(enemy)


def _lay_circle(room: Room, task: Task) -> None:
    room.spawn("base:holding_circle", *places.clearing(room))


def _set_lantern(room: Room, task: Task) -> None:
    room.spawn("base:last_lantern", *places.clearing(room)).team = "players"


def _loose_thief(room: Room, task: Task) -> None:
    room.data["waves"][-1].append(["base:wick_thief", ""])


def _lamps(room: Room) -> list[tuple[Entity, Light]]:
    props = (each for each in room.entities(Layer.PROP) if "unlisted" not in each.definition.tags)
    lit = (
        (each, each.get(Light))
        for each in props
        if not (each.team or each.master or places.is_hazard(each))
    )
    return [(each, light) for each, light in lit if light and light.height > 0]


def _snuff(room: Room, task: Task) -> None:
    """Hazards keep their lights, and so do the warnings and signs that lie on the floor."""
    task["darkness"], room.darkness = room.darkness, max(room.darkness, DARKNESS)
    for lamp, light in _lamps(room):
        lamp.light_radius = min(light.radius, SNUFFED_RADIUS)


class Aim(NamedTuple):
    """`order` is shown in the HUD, over a bar with the task's `part` if it `has_bar`."""

    order: str
    prepare: Callable[[Room, Task], None] | None
    tend: Callable[[Room, Task, list[Entity]], None]
    is_endless: bool = False
    has_bar: bool = True


AIMS = {
    "survive": Aim(tr("Survive"), None, _survive, is_endless=True),
    "hold": Aim(tr("Hold the circle"), _lay_circle, _hold, is_endless=True),
    "hunt": Aim(tr("Catch the thief"), _loose_thief, _hunt, is_endless=True),
    "guard": Aim(tr("Guard the lantern"), _set_lantern, _guard),
    "dark": Aim(tr("Fight in the dark"), _snuff, _dark, has_bar=False),
}


def begin(room: Room, name: str, depth: int) -> None:
    """In a room whose waves are planned."""
    room.data["aim"] = name
    if aim := AIMS.get(name):
        task = room.data["task"] = {"seconds": 0, "part": 0, "depth": depth}
        if aim.is_endless:
            del room.data["waves"][1:]
        if aim.prepare:
            aim.prepare(room, task)


def is_endless(room: Room) -> bool:
    """Whether waves keep coming until its task ends."""
    return (aim := AIMS.get(room.data.get("aim", ""))) is not None and aim.is_endless


def tend(room: Room, enemies: list[Entity], seconds: float) -> bool:
    """After so many seconds with a player inside. True if the next wave should come now."""
    if not (task := room.data.get("task")):
        return False
    aim = AIMS[room.data["aim"]]
    for player in () if task["seconds"] else room.players:
        player.tell(tr("{order}!", order=aim.order))
    task["seconds"], task["step"] = task["seconds"] + seconds, seconds
    aim.tend(room, task, enemies)
    return bool(task.pop("calls_a_wave", False))


def end(room: Room) -> None:
    """As the room is cleared."""
    if not (task := room.data.get("task")):
        return
    if "darkness" in task:
        room.darkness = task["darkness"]
        for lamp, light in _lamps(room):
            lamp.light_radius = light.radius
    _finish(room, tr("The light holds."), is_done=True)


def _order(player: Player) -> str:
    data = player.room.data
    if "task" in data:
        return AIMS[data["aim"]].order
    return tr("Clear the room") if "waves" in data and "aim" in data else ""


def _part(player: Player) -> float | None:
    data = player.room.data
    return data["task"]["part"] if "task" in data and AIMS[data["aim"]].has_bar else None


WIDGETS = (
    HudWidget("aim", text=_order, colour="#ffc73d", mode="crawl"),
    HudWidget("aim_progress", bar=_part, colour="#f58c28", mode="crawl"),
)
