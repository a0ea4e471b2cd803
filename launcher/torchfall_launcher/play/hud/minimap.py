"""The rooms that this player has discovered, the doors that lead on, and where the others are.

A room that is still to be found is drawn in outline if a script has put a mark on it.
"""

import functools

from torchfall.api import Cell, Side
from torchfall.client.view import View
from torchfall.protocol.messages import Node
from torchfall.render.batch import colour
from torchfall.render.player_marks import marks_of
from torchfall.render.sprite_cache import SpriteCache
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import Canvas, Rect

ROOM_WIDTH, ROOM_HEIGHT, DOOR = 15, 11, 4
STEP_X, STEP_Y = ROOM_WIDTH + DOOR, ROOM_HEIGHT + DOOR
SMALL = 4 * STEP_X + 10, 4 * STEP_Y + 4
LARGE = 420, 290
MOST_DOTS = 3  # for the friends in one room
CORNERS = (-5, -4), (-5, 4), (5, 4)
"""Where a room's further marks go. The fourth corner is for the players."""


def draw_minimap(
    canvas: Canvas, view: View, sprite_cache: SpriteCache, large: bool
) -> tuple[Rect, dict[Cell, Rect]]:
    """Small, it is centred on the player's room; large, it shows the whole floor so far.

    Returns the corner that is kept for it, and where each room was drawn.
    """
    afar = [(w[0].room, w[1].colour) for w in view.windows.values() if _is_afar(w)]
    shown = view.minimap, view.room, view.party, sprite_cache, afar
    draw = functools.partial(_draw, canvas, view, sprite_cache, large, afar)
    return canvas.keep("large map" if large else "minimap", shown, draw)


def _is_afar(nodes: list[Node]) -> bool:
    """Whether it is a marker in another room."""
    return nodes[0].place == "elsewhere" and len(nodes) > 1


def _draw(
    canvas: Canvas, view: View, sprite_cache: SpriteCache, large: bool, afar: list[tuple[Cell, str]]
) -> tuple[Rect, dict[Cell, Rect]]:
    assert view.room
    rooms, here = view.minimap.rooms, view.room.place
    marks: dict[Cell, list[int]] = {}
    for mark in view.minimap.marks:
        marks.setdefault((mark.x, mark.y), []).append(mark.icon)
    corner = area = Rect(canvas.width - SMALL[0] - 8, 8, *SMALL)
    middle, zoom = (float(here[0]), float(here[1])), 1
    if large:
        places = [here, *((room.x, room.y) for room in rooms), *marks]
        xs, ys = zip(*places, *((member.x, member.y) for member in view.party), strict=True)
        area, middle = canvas.centred(*LARGE), ((min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2)
        fits = min(
            area.width / STEP_X / (max(xs) - min(xs) + 1.5),
            area.height / STEP_Y / (max(ys) - min(ys) + 2.5),
        )
        zoom = max(1, min(3, int(fits)))
    canvas.panel(
        area, "ui_panel" if large else "ui_button", tint=colour("#ffffff", 0.8 if large else 0.7)
    )
    inside = area.inset(3)

    def centre_of(x: int, y: int) -> tuple[float, float]:
        across, down = (x - middle[0]) * STEP_X * zoom, (middle[1] - y) * STEP_Y * zoom
        return area.centre[0] + across, area.centre[1] + down

    def box(x: float, y: float, width: float, height: float, tint: str) -> None:
        left, right = max(inside.x, x - width * zoom / 2), min(inside.right, x + width * zoom / 2)
        top, bottom = (
            max(inside.y, y - height * zoom / 2),
            min(inside.bottom, y + height * zoom / 2),
        )
        if left < right and top < bottom:
            canvas.fill(Rect(left, top, right - left, bottom - top), tint)

    known, drawn = {(room.x, room.y) for room in rooms}, {}
    for room in rooms:
        x, y = centre_of(room.x, room.y)
        for dx, dy in (side.step for side in Side if room.doors & side):
            new = (room.x + dx, room.y + dy) not in known
            door_x, door_y = x + dx * STEP_X * zoom / 2, y - dy * STEP_Y * zoom / 2
            box(
                door_x,
                door_y,
                DOOR if dx else 3,
                DOOR if dy else 3,
                theme.GOLD if new else theme.DIM,
            )
        width, height = ROOM_WIDTH * zoom, ROOM_HEIGHT * zoom
        drawn[room.x, room.y] = Rect(x - width / 2, y - height / 2, width, height)
        current = (room.x, room.y) == here
        box(x, y, ROOM_WIDTH, ROOM_HEIGHT, theme.BRIGHT if current else theme.DIM)
        box(x, y, ROOM_WIDTH - 2, ROOM_HEIGHT - 2, "#62698c" if current else theme.SLATE)
        if inside.inset(3).holds((x, y)):
            icon = sprite_cache.sprite(room.icon) or (
                canvas.theme["map_player"] if current else None
            )
            canvas.icon(icon, x, y, scale=zoom)
    bare = {(room.x, room.y) for room in rooms if room.icon < 0} - {here}
    for place, icons in marks.items():
        x, y = centre_of(*place)
        if place not in known:
            box(x, y, ROOM_WIDTH, ROOM_HEIGHT, theme.SLATE)
            box(x, y, ROOM_WIDTH - 2, ROOM_HEIGHT - 2, theme.INK)
        middle_too = [(0, 0)] if place in bare or place not in known else []
        for number, (dx, dy) in zip(icons, [*middle_too, *CORNERS], strict=False):
            point = x + dx * zoom, y + dy * zoom
            if inside.inset(3).holds(point) and number < len(sprite_cache.sprites):
                canvas.icon(sprite_cache.sprite(number), *point, scale=zoom)
    for place, shade in afar:
        x, y = centre_of(*place)
        x = min(max(x, inside.x + 4), inside.right - 4)
        y = min(max(y, inside.y + 4), inside.bottom - 4)
        canvas.diamond(x, y, 2 + zoom, theme.shade(shade, theme.GOLD))
    others = [m for m in view.party if view.own and m.entity != view.own.entity]
    groups, players = dict[tuple[bool, Cell], list[int]](), marks_of(view.party)
    for member in others:
        key = member.health > 0 or member.away, (member.x, member.y)
        groups.setdefault(key, []).append(member.entity)
    for (is_alive, place), group in sorted(groups.items()):
        x, y = centre_of(*place)
        x = min(max(x + 5 * zoom, inside.x + 3), inside.right - 3)
        y = min(max(y + (-4 if is_alive else 3) * zoom, inside.y + 3), inside.bottom - 3)
        if not is_alive:
            canvas.icon(canvas.theme["map_grave"], x, y, scale=zoom)
        for index, entity in enumerate(group[:MOST_DOTS] if is_alive else ()):
            tint, left = colour(players[entity].colour), x - 4 * index * zoom
            canvas.icon(canvas.theme["map_player"], left, y, scale=zoom, tint=tint)
    return corner, drawn
