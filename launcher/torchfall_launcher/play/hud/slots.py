"""The player's four slots and ability, along the bottom."""

from torchfall.api.space import TICKS_PER_SECOND
from torchfall.client.view import View
from torchfall.protocol.controls import SLOT_COUNT
from torchfall.render.atlas import Sprite
from torchfall.render.batch import WHITE
from torchfall.render.sprite_cache import SpriteCache
from torchfall.translatable import tr
from torchfall_launcher.input.actions import Actions
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, Canvas, Rect
from torchfall_launcher.ui.font import LINE_HEIGHT
from torchfall_launcher.ui.widgets import GREYED

MARGIN, SLOT = 8, 28
SHORTEST_SHOWN_WAIT = 0.5  # the cooldown of a quick weapon would only flicker


def _draw_frame(canvas: Canvas, area: Rect, selected: bool) -> None:
    canvas.stand(
        canvas.theme["ui_slot"], *area.centre, animation="selected" if selected else "idle"
    )


def _draw_content(
    canvas: Canvas, area: Rect, sprite: Sprite | None, wait: float, grey: bool
) -> None:
    canvas.icon(sprite, *area.centre, tint=GREYED if grey or wait else WHITE)
    inside = area.inset(3)
    canvas.fill(inside._replace(height=round(inside.height * min(1, wait))), theme.INK, 0.6)


def _draw_key(canvas: Canvas, area: Rect, key: str, selected: bool) -> None:
    key, tint = (
        canvas.font.fitted(key, SLOT + 8),
        theme.GOLD if selected else theme.DIM,
    )
    canvas.text(key, area.centre[0], area.bottom - 3, tint, align=CENTRE)


def draw_slots(
    canvas: Canvas, actions: Actions, view: View, sprite_cache: SpriteCache, selected: int
) -> Rect | None:
    own, kit, top = view.own, view.kit, canvas.height - MARGIN - SLOT
    if not (own and kit and (hero := view.catalog.things[kit.hero].hero)):
        return None
    for slot, thing in enumerate(map(view.thing, kit.slots)):
        area = Rect(MARGIN + slot * (SLOT + 2) + slot // 2 * 5, top, SLOT, SLOT)
        _draw_frame(canvas, area, slot == selected)
        if thing and thing.gear:
            cooldown, sprite = thing.gear.cooldown, sprite_cache.sprite(thing.sprite)
            left = own.waits[slot] / TICKS_PER_SECOND
            wait = left / cooldown if cooldown > SHORTEST_SHOWN_WAIT else 0
            _draw_content(canvas, area, sprite, wait, not own.can_pay_for(slot))
        _draw_key(canvas, area, actions.label(f"slot_{slot + 1}"), slot == selected)
        if thing and slot == selected:
            level = kit.levels[slot]
            canvas.text(
                tr("{name}, level {level}", name=thing.name, level=level)
                if level > 1
                else thing.name,
                MARGIN + 1,
                top - 12,
            )
    if hero.ability:
        area = Rect(area.right + 12, top, SLOT, SLOT)
        wait = own.waits[SLOT_COUNT] / TICKS_PER_SECOND / max(hero.ability_cooldown, 0.01)
        wait = 1 if view.foreseen.has_used_ability else wait
        _draw_frame(canvas, area, False)
        _draw_content(canvas, area, sprite_cache.sprite(hero.ability_icon), wait, False)
        _draw_key(canvas, area, actions.label("ability"), False)
    return Rect(MARGIN, top - LINE_HEIGHT, area.right - MARGIN, SLOT + LINE_HEIGHT)
