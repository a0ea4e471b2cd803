"""The player's own state: health, energy and coins at the top, and the slots along the bottom."""

from torchfall.api.space import TICKS_PER_SECOND
from torchfall.client.view import View
from torchfall.protocol.controls import SLOT_COUNT
from torchfall.render.atlas import Sprite
from torchfall.render.batch import WHITE
from torchfall.render.sprite_cache import SpriteCache
from torchfall_launcher.input.actions import Actions
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import CENTRE, Canvas, Rect
from torchfall_launcher.ui.widgets import GREYED

MARGIN = 8
SLOT = 28
TRAIL_RATE = 0.35  # of the bar, each second
SHORTEST_SHOWN_WAIT = 0.5  # the cooldown of a quick weapon would only flicker
ARROWS = {"Pad left": "←", "Pad up": "↑", "Pad right": "→", "Pad down": "↓"}


class Vitals:
    def __init__(self, canvas: Canvas, actions: Actions) -> None:
        self._canvas, self._actions = canvas, actions
        self._trail = 0.0

    def draw(self, view: View, sprite_cache: SpriteCache, selected: int, seconds: float) -> None:
        canvas, own, kit = self._canvas, view.own, view.kit
        hero = view.catalog.things[kit.hero].hero if kit else None
        if not (own and kit and hero):
            return
        part, left = own.health / max(1, own.max_health), MARGIN + 14
        self._trail = max(part, self._trail - TRAIL_RATE * seconds)
        health = Rect(left, MARGIN, 120, 14)
        canvas.bar(health, part, theme.HEALTH, self._trail)
        canvas.label(f"{own.health}/{own.max_health}", health)
        canvas.bar(Rect(left, MARGIN + 16, 90, 9), own.energy / max(1, hero.energy), theme.ENERGY)
        canvas.text(str(kit.coins), left + 1, MARGIN + 31, theme.GOLD)
        for name, y in (("ui_heart", 7), ("ui_energy", 21), ("ui_coin", 35)):
            canvas.icon(canvas.theme[name], MARGIN + 6, MARGIN + y)
        top = canvas.height - MARGIN - SLOT
        for slot, number in enumerate(kit.slots):
            area = Rect(MARGIN + slot * (SLOT + 2) + slot // 2 * 5, top, SLOT, SLOT)
            thing = view.thing(number)
            gear = thing.gear if thing else None
            wait = (
                own.waits[slot] / TICKS_PER_SECOND / gear.cooldown
                if gear and gear.cooldown > SHORTEST_SHOWN_WAIT
                else 0
            )
            sprite = sprite_cache.sprite(thing.sprite) if thing else None
            weak = bool(gear and gear.energy > own.energy)
            self._slot(area, sprite, f"slot_{slot + 1}", wait, selected=slot == selected, weak=weak)
            if thing and slot == selected:
                canvas.text(thing.name, MARGIN + 1, top - 12)
        area = Rect(area.right + 12, top, SLOT, SLOT)
        if hero.ability:
            wait = own.waits[SLOT_COUNT] / TICKS_PER_SECOND / max(hero.ability_cooldown, 0.01)
            self._slot(area, sprite_cache.sprite(hero.ability_icon), "ability", wait)

    def _slot(
        self, area: Rect, sprite: Sprite | None, action: str, wait: float, *,
        selected: bool = False, weak: bool = False,
    ) -> None:  # fmt: skip
        canvas = self._canvas
        canvas.stand(
            canvas.theme["ui_slot"], *area.centre, animation="selected" if selected else "idle"
        )
        canvas.icon(sprite, *area.centre, tint=GREYED if weak or wait else WHITE)
        inside = area.inset(3)
        canvas.fill(inside._replace(height=round(inside.height * min(1, wait))), theme.INK, 0.6)
        key, tint = self._actions.label(action), theme.GOLD if selected else theme.DIM
        key = canvas.font.fitted(ARROWS.get(key, key), SLOT + 8)
        canvas.text(key, area.centre[0], area.bottom - 3, tint, align=CENTRE)
