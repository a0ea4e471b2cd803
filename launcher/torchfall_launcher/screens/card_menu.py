"""A choice of cards, such as an offer of three relics. In a party the game goes on behind it."""

from torchfall.client.client import Client
from torchfall.protocol import messages
from torchfall.render.sprite_cache import SpriteCache
from torchfall.text import plain
from torchfall_launcher.app import App
from torchfall_launcher.ui import cards, theme
from torchfall_launcher.ui.canvas import CENTRE, Rect

WIDEST, WIDTH, GAP, PADDING = 624, 192, 6, 8
HEAD, TALLEST, FRAME = 73, 236, 104
DEAF_SECONDS = 0.4  # so that the presses of a fight pick nothing


class CardMenu:
    """The dialog for a menu that has cards. It sends back the card or the option picked."""

    def __init__(
        self, app: App, client: Client, menu: messages.Menu, sprite_cache: SpriteCache
    ) -> None:
        self._app, self._client, self._menu, self._sprite_cache = app, client, menu, sprite_cache
        self._opened_at = app.canvas.now

    def frame(self) -> bool:
        ui, canvas, menu, session = self._app.ui, self._app.canvas, self._menu, self._client.session
        if is_deaf := canvas.now < self._opened_at + DEAF_SECONDS:
            ui.consume_input()
        count, picked = len(menu.cards), None
        width = min(WIDTH, (WIDEST - 32 + GAP) // count - GAP)
        words = max(cards.height_of(canvas, each.lines, width - 2 * PADDING) for each in menu.cards)
        height, row = min(TALLEST, HEAD + words + PADDING), count * (width + GAP) - GAP
        area = ui.dialog(plain(menu.title), max(row + 32, 520), FRAME + height)
        canvas.label(plain(menu.text), area._replace(y=area.y - 4, height=12), theme.PALE)
        for index, card in enumerate(menu.cards):
            x = area.centre[0] - row // 2 + index * (width + GAP)
            by_key = str(index + 1) in ui.devices.pressed and ui.listening and not is_deaf
            if self._card(card, index, Rect(x, area.y + 14, width, height)) or by_key:
                picked = index
        labels = [*(plain(option) for option, _, _ in menu.options[count:]), "Later"]
        step, is_closed = min(170, area.width // len(labels)), ui.back
        for place, label in enumerate(labels):
            x = area.centre[0] - (len(labels) * step) // 2 + place * step + 3
            if ui.button(label, Rect(x, area.bottom - 24, step - 6, 24), key=f"option {place}"):
                picked, is_closed = (
                    (None, True) if place == len(labels) - 1 else (count + place, False)
                )
        if is_closed or picked is not None:
            self._client.send(messages.Pick(menu.serial, picked))
            return False
        return session is not None and session.view.menu is menu

    def _card(self, card: messages.Card, index: int, area: Rect) -> bool:
        ui, canvas, cache = self._app.ui, self._app.canvas, self._sprite_cache
        lit, chosen = ui.hot(f"card {index}", area)
        thing = (
            cache.catalog.things[card.thing]
            if 0 <= card.thing < len(cache.catalog.things)
            else None
        )
        kind, tint = cards.kind_of(thing)
        canvas.fill(area, theme.NIGHT if not lit else "#262540")
        canvas.outline(area, theme.GOLD if lit else theme.SLATE)
        canvas.fill(area.inset(1)._replace(height=2), tint)
        canvas.glow(
            area.centre[0],
            area.y + 24,
            26,
            thing.relic.tint if thing and thing.relic else theme.GOLD,
            0.35,
        )
        if card.icon < len(cache.sprites):  # it may be newer than what is drawn with
            canvas.icon(cache.sprite(card.icon), area.centre[0], area.y + 24, scale=2)
        canvas.text(str(index + 1), area.x + 6, area.y + 8, theme.DIM)
        if card.count:
            canvas.text(f"Have {card.count}", area.right - 6, area.y + 8, theme.BLUE, align=1)
        inside = area.inset(PADDING)
        canvas.label(
            plain(card.name),
            inside._replace(y=area.y + 42, height=12),
            theme.GOLD if lit else theme.BRIGHT,
        )
        canvas.label(kind, inside._replace(y=area.y + 54, height=12), tint)
        words = inside._replace(y=area.y + HEAD, height=area.height - HEAD)
        cards.draw_lines(canvas, card.lines, words, CENTRE)
        if chosen:
            ui.play("ui_select")
        return chosen
