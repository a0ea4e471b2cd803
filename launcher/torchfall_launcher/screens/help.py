"""Shows the controls, as they are bound and as they are printed on this keyboard."""

from torchfall_launcher.actions import Actions
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import Canvas, Rect

ROW = 20


def _movement(actions: Actions) -> str:
    labels = [actions.label(way) for way in ("up", "left", "down", "right")]
    return "".join(labels) if all(len(label) == 1 for label in labels) else labels[0].split()[0]


def key_cap(canvas: Canvas, key: str, x: float, y: float) -> float:
    """Returns the x beyond it."""
    cap = Rect(x, y, canvas.font.width(key) + 11, 16)
    canvas.panel(cap, "ui_button")
    canvas.label(key, cap, theme.GOLD)
    return cap.right


def draw_controls(canvas: Canvas, actions: Actions, area: Rect) -> None:
    label, pad = actions.label, actions.devices.hands == "pad"
    rows = [
        (_movement(actions), "Move"),
        (label("use"), "Attack, use"),
        (label("ability"), "Class ability"),
        (label("dash"), "Dash"),
        (label("interact"), "Take, open, buy"),
        (label("drop"), "Drop"),
        (label("next_slot") if pad else f"{label('slot_1')}-{label('slot_4')}", "Choose a slot"),
        (label("map"), "Large map"),
        (label("ping"), "Ping a place"),
        (label("chat"), "Chat"),
        (f"{label('zoom_out')} {label('zoom_in')}", "Zoom"),
        (label("fullscreen"), "Full screen"),
    ]
    half = len(rows) // 2
    for index, (key, meaning) in enumerate(rows):
        x, y = area.x + index // half * (area.width // 2 + 10), area.y + index % half * ROW
        canvas.text(meaning, max(x + 62, key_cap(canvas, key, x, y) + 6), y + 5, theme.PALE)


def draw_first_steps(canvas: Canvas, actions: Actions) -> None:
    steps = [
        (_movement(actions), "Move"),
        (actions.label("use"), "Attack"),
        (actions.label("dash"), "Dash"),
        (actions.label("ability"), "Ability"),
    ]
    x = canvas.width - 8 - sum(canvas.font.width(key + meaning) + 27 for key, meaning in steps)
    for key, meaning in steps:
        x = key_cap(canvas, key, x + 10, canvas.height - 28) + 4
        x += canvas.text(meaning, x, canvas.height - 23, theme.PALE)
