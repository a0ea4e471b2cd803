"""What the editor shows of a room is what is played, whichever doors the room gets."""

import itertools
from random import Random

import numpy as np

from torchfall import api
from torchfall.api import BORDER, TILE
from torchfall.engine.faults import Faults
from torchfall.engine.generation import Floor
from torchfall_launcher.editor import pages
from torchfall_launcher.editor.pages import Page
from torchfall_levels.documents import Room

HALL = "rooms/hall.toml"
LEGEND = """
[legend]
b = { thing = "base:bat" }
B = { thing = "base:bat", tile = "pit" }
c = { thing = "base:crate" }
C = { thing = "base:chest" }
s = { thing = "base:skeleton" }
g = { tile = "base:grotto_floor" }
"""


def built(registry, doors):
    plans = [api.RoomPlan(0, 0, "fight", sum(doors), generator="keep:hall")]
    plans += [api.RoomPlan(*side.step, "fight", side.opposite) for side in doors]
    floor = Floor(registry, Faults(registry), 1, 1, plans)
    return floor.build(plans[0]), floor.definition.paints


def test_a_wall_across_a_doorway_is_shown_and_marked(editing):
    desk, author = editing()
    author.make("room", "hall")
    before = desk.app.canvas._under.copy()
    desk.press("l")
    author.drag((2, 6), (2, 8))
    changed = np.argwhere((desk.app.canvas._under != before).any(axis=2))
    assert np.ptp(changed[:, 0]) >= 3 * TILE
    assert desk.sees("The west doorway is blocked") and not desk.sees("No problems")


def test_ground_that_is_walled_in_is_marked(editing):
    desk, author = editing()
    author.make("room", "hall")
    desk.press("r")
    desk.click("filled")
    author.drag((4, 2), (8, 5))
    assert desk.sees("Nobody can walk to these tiles")


def test_a_room_with_no_problems_is_played_as_painted_with_any_doors(drafted):
    draft, random, sound = drafted(), Random(1), 0
    door_sets = [doors for n in range(5) for doors in itertools.combinations(api.Side, n)]
    for _ in range(400):
        width, height = random.randint(9, 12), random.randint(9, 12)
        cells = ["."] * (width * height)
        for character in random.choices("###~~~ggbBcCs", k=random.randrange(16)):
            cells[random.choice([0, 1, width, width + 1, *random.sample(range(len(cells)), 4)])] = (
                character
            )
        grid = "\n".join("".join(cells[y * width : (y + 1) * width]) for y in range(height))
        draft.workspace.write(HALL, f'grid = """\n{grid}\n"""\n{LEGEND}')
        draft.load()
        document, registry = pages.opened(draft, Page(Room, HALL)), draft.mods.registry
        assert draft.mods.faults == []
        if document.problems():
            continue
        sound, sketch = sound + 1, document.sketch()
        for doors in door_sets:
            room, paints = built(registry, doors)
            played = {(x, y): registry["tiles"].ids[room.tiles[y, x]] for x, y in sketch.tiles}
            assert played == {cell: paints.get(t, t) for cell, t in sketch.tiles.items()}, grid
            assert room.placements == sketch.things and room.walkable[BORDER:, BORDER:].any(), grid
    assert 40 < sound < 360
