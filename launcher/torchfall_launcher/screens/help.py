"""Shows the controls, as they are bound and as they are printed on this keyboard."""

from torchfall.protocol.controls import BURST
from torchfall.render.scene import Scene
from torchfall.text import plain
from torchfall.translatable import joined, tr
from torchfall_launcher.input.actions import Actions, name_of
from torchfall_launcher.play.hud.labels import on_canvas
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import LEFT, Canvas, Rect
from torchfall_launcher.user.bindings import ACTIONS

ROW, CONTROLS_ROW, MOST_HINTS = 20, 18, 8
MOST_SIGNS, SIGN_WIDTH, SIGN_BELOW = 32, 200, 6
WAYS = "up", "left", "down", "right"
BESIDE_HINTS = 170  # for the slots
Hint = tuple[str, str]
"""A key, and what it does."""


def _movement(actions: Actions) -> str:
    labels = [actions.label(way) for way in WAYS]
    if all(len(label) == 1 for label in labels):
        return "".join(labels)
    return labels[0].split()[0] if " " in labels[0] else labels[0]


def key_cap(canvas: Canvas, key: str, x: float, y: float) -> float:
    """Returns the x beyond it."""
    cap = Rect(x, y, canvas.font.width(key) + 11, 16)
    canvas.panel(cap, "ui_button")
    canvas.label(key, cap, theme.GOLD)
    return cap.right


def draw_controls(canvas: Canvas, actions: Actions, area: Rect) -> None:
    label, pad = actions.label, actions.devices.hands == "pad"
    rows = [
        (_movement(actions), tr("Move")),
        (label("use"), tr("Attack")),
        (label("ability"), tr("Class ability")),
        (label(BURST), ACTIONS[BURST].label),
        (label("interact"), tr("Take, open, buy")),
        (label("drop"), tr("Drop")),
        (
            label("next_slot") if pad else joined(" ", (label("slot_1"), label("slot_2"))),
            tr("Change weapon"),
        ),
        (joined(" ", (label("slot_3"), label("slot_4"))), tr("Use an item")),
        (label("menu") if pad else label("build"), tr("Your build")),
        (label("map"), tr("Map, travel")),
        (label("ping"), tr("Ping a place")),
        (label("chat"), tr("Chat")),
        (joined(" ", (label("zoom_out"), label("zoom_in"))), tr("Zoom")),
        (label("fullscreen"), tr("Full screen")),
    ]
    half = len(rows) // 2
    for index, (key, meaning) in enumerate(rows):
        x, y = area.x + index // half * (area.width // 2 + 10), area.y + index % half * CONTROLS_ROW
        left = max(x + 62, key_cap(canvas, key, x, y) + 6)
        canvas.label(meaning, Rect(left, y + 1, x + area.width // 2 - left, 16), theme.PALE, LEFT)


def first_steps(actions: Actions) -> list[Hint]:
    return [
        (_movement(actions), tr("Move")),
        (actions.label("use"), tr("Attack")),
        (actions.label(BURST), ACTIONS[BURST].label),
        (actions.label("ability"), tr("Ability")),
    ]


def hints(actions: Actions) -> list[Hint]:
    """Of the server's own actions. One for a way to move stands for all four."""
    return [
        (_movement(actions) if info.control in WAYS else actions.label(name_of(info)), info.name)
        for info in actions.added.values()
        if info.hint
    ][:MOST_HINTS]


def draw_signs(canvas: Canvas, scene: Scene, actions: Actions, taken: Rect) -> bool:
    """The words that stand in the room, but for those that touch `taken`. True if it has any."""
    things, drawn = scene.sprite_cache.catalog.things, 0
    for kind, (x, y) in zip(scene.actors["kind"].tolist(), scene.points.tolist(), strict=True):
        if (sign := things[kind].sign) and (drawn := drawn + 1) <= MOST_SIGNS:
            control, text = sign[0], canvas.font.fitted(plain(sign[1]), SIGN_WIDTH)
            key = actions.label(control) if control in actions.known else ""
            key = _movement(actions) if control == "move" else key
            x, y = on_canvas(canvas, scene, x, y - SIGN_BELOW)
            width = canvas.font.width(key) + canvas.font.width(text) + 15 * bool(key)
            if not taken.touches(Rect(x := x - width / 2, y, width, 16)):
                x = key_cap(canvas, key, x, y) + 4 if key else x
                canvas.text(text, x, y + 5, theme.PALE)
    return bool(drawn)


def draw_hints(canvas: Canvas, rows: list[list[Hint]]) -> None:
    """In the bottom right corner, the first row lowest."""
    for index, row in enumerate(filter(None, rows)):
        font = canvas.font
        keys = sum(font.width(key) + 27 for key, _ in row)
        if keys + sum(font.width(meaning) for _, meaning in row) > canvas.width - BESIDE_HINTS:
            room = max(60, (canvas.width - BESIDE_HINTS - keys) // len(row))
            row = [(key, font.fitted(font.for_reading(meaning), room)) for key, meaning in row]
        x = canvas.width - 8 - keys - sum(font.width(meaning) for _, meaning in row)
        y = canvas.height - 28 - index * ROW
        for key, meaning in row:
            x = key_cap(canvas, key, x + 10, y) + 4
            x += canvas.text(plain(meaning), x, y + 5, theme.PALE)
