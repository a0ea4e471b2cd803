"""A generated floor as data, as a diagram for the terminal, and as a picture."""

import functools

import numpy as np
from PIL import Image

from torchfall import api
from torchfall.api import TILE, Side
from torchfall.content.assets import pixels_of
from torchfall.content.registry import Registry
from torchfall.engine.generation import Blueprint
from torchfall.protocol.catalog import TileLook
from torchfall.render import tiles
from torchfall.render.atlas import cut

LABEL, CORRIDOR = 7, 3


def as_data(room: Blueprint) -> dict[str, object]:
    plan = room.plan
    rows = ["".join("#."[cell] for cell in row) for row in room.walkable[::-1].tolist()]
    return {"x": plan.x, "y": plan.y, "type": plan.type, "doors": plan.doors, "tiles": rows}


def _extent(rooms: list[Blueprint]) -> tuple[range, range]:
    """The columns from the west, and the rows from the north."""
    xs, ys = [room.plan.x for room in rooms], [room.plan.y for room in rooms]
    return range(min(xs), max(xs) + 1), range(max(ys), min(ys) - 1, -1)


def diagram(rooms: list[Blueprint]) -> str:
    plans, (columns, rows) = {(r.plan.x, r.plan.y): r.plan for r in rooms}, _extent(rooms)
    lines = []
    for y in rows:
        boxes = links = ""
        for plan in (plans.get((x, y)) for x in columns):
            doors = plan.doors if plan else 0
            boxes += f"[{plan.type[:LABEL]:^{LABEL}}]" if plan else " " * (LABEL + 2)
            boxes += ("-" if doors & Side.EAST else " ") * CORRIDOR
            links += f"{'|' if doors & Side.SOUTH else '':^{LABEL + 2}}" + " " * CORRIDOR
        lines += [boxes.rstrip(), links.rstrip()]
    return "\n".join(lines).rstrip()


def picture(registry: Registry, rooms: list[Blueprint]) -> Image.Image:
    @functools.cache
    def art_of(sprite: int) -> tiles.Art:
        asset = registry["sprites"].by_number[sprite]
        return np.asarray(pixels_of(asset.data)), asset.sheet

    number = registry["sprites"].number
    looks = [TileLook(number(t.sprite), number(t.face), t.glow) for t in registry.all(api.Tile)]
    columns, rows = _extent(rooms)
    height, width = ((max(r.tiles.shape[axis] for r in rooms) + 1) * TILE for axis in (0, 1))
    page = Image.new("RGBA", (len(columns) * width, len(rows) * height), tiles.VOID)
    for room in rooms:
        art = {sprite: art_of(sprite) for sprite in tiles.sprites_in(room.tiles, looks)}
        image = tiles.without_margin(tiles.paint(room.tiles, looks, art, 0))
        things = [(registry["things"][placed.thing], placed) for placed in room.placements]
        for thing, placed in sorted(things, key=lambda t: (not getattr(t[0], "flat", 0), -t[1].y)):
            if thing.sprite:
                pixels, sheet = art_of(number(thing.sprite))
                frame = Image.fromarray(cut(pixels, sheet, "idle")[0])
                x, y = (placed.x + 0.5) * TILE, image.height - (placed.y + 0.5) * TILE
                image.paste(frame, (round(x - sheet.anchor[0]), round(y - sheet.anchor[1])), frame)
        left = columns.index(room.plan.x) * width + (width - image.width) // 2
        page.paste(image, (left, rows.index(room.plan.y) * height + (height - image.height) // 2))
    return page.convert("RGB")
