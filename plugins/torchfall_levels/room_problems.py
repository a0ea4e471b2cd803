"""What the editor marks in a room. With no problems, it is played exactly as it is painted."""

from collections.abc import Callable, Iterator

from torchfall import api
from torchfall.api import Cell, Problem, Sketch, tr
from torchfall_levels import rooms
from torchfall_levels.mechanisms import Gate

Find = Callable[[str, str], api.Content | None]

BLOCKED = {
    "north": tr("The north doorway is blocked: it is cleared if the room gets that door."),
    "east": tr("The east doorway is blocked: it is cleared if the room gets that door."),
    "south": tr("The south doorway is blocked: it is cleared if the room gets that door."),
    "west": tr("The west doorway is blocked: it is cleared if the room gets that door."),
}
OUT_OF_REACH = {
    "start": tr("The start is where nobody can walk."),
    "exit": tr("The exit is where nobody can walk."),
}


def _blocks(paint: str, find: Find) -> bool:
    return paint in ("wall", "pit") or bool(getattr(find("tiles", paint), "layer", 0))


def _is_picture(thing: object) -> bool:
    """One that a map has brought, and that may lie anywhere."""
    return isinstance(thing, api.Prop) and "unlisted" in thing.tags and not thing.components


def _of_doorways(
    sketch: Sketch, layout: api.Layout, obstacles: dict[Cell, str], find: Find
) -> Iterator[Problem]:
    for door in layout.doors:
        cells = rooms.behind(door)
        if blocked := [cell for cell in cells if _blocks(sketch.tiles.get(cell, "ground"), find)]:
            yield Problem(BLOCKED[door.side.name.lower()], tuple(blocked))
        for cell in filter(obstacles.__contains__, cells):
            yield Problem(tr("{thing} stands in a doorway.", thing=obstacles[cell]), (cell,))


def _of_the_rest(sketch: Sketch, layout: api.Layout, walkable: set[Cell]) -> Iterator[Problem]:
    """Once all else is right: what the game would still dig a way to, or fill in."""
    doorways = {cell for door in layout.doors for cell in rooms.behind(door)}
    joined, left = set[Cell](), set(walkable)
    for cell in (*sorted(doorways), *sketch.marks.values())[:1] or sorted(walkable):
        if cell in left:
            left -= (area := api.reachable(cell, left))
            joined = max(joined, area, key=len)
    if not joined:
        yield Problem(tr("There is nowhere to stand."))
    if cut_off := sorted(walkable - joined):
        text = tr("Nobody can walk to these tiles: the game fills them in, or digs a way.")
        yield Problem(text, tuple(cut_off))
    for placed in sketch.things:
        thing = layout.find("things", placed.thing)
        if isinstance(thing, api.Enemy) and thing.flying and placed.cell not in walkable:
            yield Problem(tr("The game digs a way to {name}.", name=thing.name), (placed.cell,))


def problems_of(sketch: Sketch, palette: api.Palette, find: Find) -> list[Problem]:
    things = [(placed, find("things", placed.thing)) for placed in sketch.things]
    kept = [placed for placed, thing in things if not _is_picture(thing)]
    sketch = Sketch(sketch.width, sketch.height, sketch.tiles, kept, sketch.paths, sketch.marks)
    layout = palette.layout(sketch, find)
    obstacles = {
        placed.cell: thing.name
        for placed, thing in things
        if isinstance(thing, api.Thing) and thing.get(api.Obstacle)
    }
    walkable = {cell for cell in layout.inside() if not _blocks(layout.painted(cell), find)}
    walkable -= obstacles.keys()
    found = [*layout.problems(), *_of_doorways(sketch, layout, obstacles, find)]
    found += [
        Problem(OUT_OF_REACH[name], (cell,))
        for name, cell in sketch.marks.items()
        if cell not in walkable
    ]
    if len(sketch.marks) == len(rooms.MARKS) and not found and len(sketch.paths) < rooms.MOST_PATHS:
        layout.add_path("from start to exit", list(sketch.marks.values()))
        found = layout.problems()
    return found or list(_of_the_rest(sketch, layout, walkable))


def gate_problems(
    sketch: Sketch, palette: api.Palette, find: Find, *, is_opened: bool
) -> list[Problem]:
    """A gate between a dungeon's doors could shut the party out of the rest of the floor."""
    things = [(placed.cell, find("things", placed.thing)) for placed in sketch.things]
    gates = [(cell, thing.get(Gate)) for cell, thing in things if isinstance(thing, api.Thing)]
    shut = tuple(cell for cell, gate in gates if gate and not gate.open)
    if shut and not is_opened:
        return [Problem(tr("No rule opens the gate yet."), shut)]
    if not (shut and palette.doors):
        return []
    layout = palette.layout(sketch, find)
    walkable = {cell for cell in layout.inside() if not _blocks(layout.painted(cell), find)}
    first, *others = (door.cells(1)[1] for door in layout.doors)
    if api.reachable(first, walkable.difference(shut)).issuperset(others):
        return []
    text = tr(
        "A gate parts the doors. Move it, or for a level, switch off Fight under Set up, Types."
    )
    return [Problem(text, shut)]
