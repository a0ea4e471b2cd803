"""The key over what a player can use. The card about it is a HUD widget of the server's."""

from torchfall.client.view import View
from torchfall.render.scene import Scene
from torchfall_launcher.play.hud.labels import on_canvas
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import Canvas, Rect


def draw_prompt_key(canvas: Canvas, scene: Scene, view: View, key: str, seat: int = -1) -> None:
    """In a shared view, each `seat` has its own corner and colour."""
    prompt = view.kit.prompt if view.kit else None
    if not (prompt and (place := scene.place_of(prompt.entity))):
        return
    sprite_cache = scene.sprite_cache
    top = sprite_cache.thing_top[prompt.thing] + sprite_cache.thing_shift[prompt.thing][1]
    x, y = on_canvas(canvas, scene, place[0], place[1] + top + 4)
    width = canvas.font.width(key) + 10
    cap = Rect(round(x) - width // 2, round(y) - 16, width, 16)
    if seat >= 0 and view.own and (mark := scene.figures.players.get(view.own.entity)):
        cap = cap._replace(x=round(x) + (2 if seat % 2 else -width - 2), y=cap.y - seat // 2 * 20)
        canvas.fill(cap.inset(-1), mark.colour)
    canvas.panel(cap, "ui_button", "hover")
    canvas.label(key, cap, theme.GOLD)
