"""The built-in prompt card, menus, offers and dialogue, made of the widgets that any mod has."""

from collections.abc import Iterable
from dataclasses import dataclass

from torchfall.api import Card, CardLine, HudWidget, Menu, Player, tr, ui

PROMPT_WIDTH, MOST_PROMPT_LINES = 300, 8
MENU_WIDTH, DIALOGUE_WIDTH, PORTRAIT = 380, 480, 64
CARDS_WIDTH, WIDEST_CARD, CARD_GAP = 598, 192, 6
LETTERS_IN_A_LINE = 46  # of a menu's text, roughly
OPTIONS_HEIGHT, LINE_HEIGHT, OPTION_HEIGHT = 226, 12, 24


def _rows(lines: Iterable[CardLine], most: int = 12) -> list[ui.Widget]:
    rows: list[list[ui.Widget]] = []
    for line in lines:
        rows += [] if line.beside and rows else [[]]
        rows[-1].append(ui.Text(line.text, line.colour, "centre", lines=most, grow=True))
    return [ui.Row(row) for row in rows]


def prompt(player: Player) -> ui.Widget | None:
    """It is the shop's card too."""
    if (offer := player.prompt) is None:
        return None
    thing = offer.entity.definition.name
    if offer.level > 1:
        thing = tr("{thing}, level {level}", thing=thing, level=offer.level)
    if offer.price is None:
        words = tr("{verb}: {thing} (not for sale)", verb=offer.verb, thing=thing)
    elif offer.price:
        words = tr("{verb}: {thing} for {price}", verb=offer.verb, thing=thing, price=offer.price)
    else:
        words = tr("{verb}: {thing}", verb=offer.verb, thing=thing)
    colour = "gold" if offer.price is not None and offer.price <= player.coins else "red"
    title = CardLine(words, colour)
    rows = _rows((title, *offer.lines), 3)[:MOST_PROMPT_LINES]
    return ui.Panel(rows, gap=0, padding=8, width=PROMPT_WIDTH)


@dataclass(frozen=True)
class Choosing:
    """Answers the open menu. Two alike are equal, so a menu that is built again is unchanged."""

    option: str | None

    def __call__(self, player: Player) -> None:
        player.choose(self.option)


def _card(card: Card, index: int, width: float) -> ui.Widget:
    have = ui.Text(
        tr("Have {count}", count=card.count) * bool(card.count), "blue", "right", lines=1, width=48
    )
    icon = ui.Icon(card.sprite, 2, glow=card.tint, height=34, grow=True)
    head = ui.Row([ui.Text(str(index + 1), "dim", width=48), icon, have], 0)
    name = ui.Text(card.name, "bright", "centre", lines=1)
    kind = ui.Text(card.kind.text, card.kind.colour, "centre", lines=1, height=16)
    return ui.Button(
        children=[head, name, kind, *_rows(card.lines, 6)],
        on_use=Choosing(card.id),
        colour=card.kind.colour,
        key=str(index + 1),
        id=f"card {index}",
        width=width,
    )


def _cards(menu: Menu) -> list[ui.Widget]:
    width = min(WIDEST_CARD, (CARDS_WIDTH + CARD_GAP) // len(menu.cards) - CARD_GAP)
    cards = [_card(card, index, width) for index, card in enumerate(menu.cards)]
    options = [*(each.text for each in menu.options), None]
    buttons = [
        ui.Button(option or tr("Later"), Choosing(option), id=f"option {index}", grow=True)
        for index, option in enumerate(options)
    ]
    return [ui.Row(cards, CARD_GAP, "centre"), ui.Row(buttons, CARD_GAP)]


def _options(menu: Menu) -> list[ui.Widget]:
    buttons = [
        ui.Button(each.text, Choosing(each.text), each.sprite, id=f"option {n}", tooltip=each.note)
        for n, each in enumerate(menu.options)
    ]
    room = OPTIONS_HEIGHT - min(5, -(-len(menu.text) // LETTERS_IN_A_LINE)) * LINE_HEIGHT
    room -= 2 * OPTION_HEIGHT * any(each.note for each in menu.options)
    height = min(len(buttons), room // OPTION_HEIGHT) * OPTION_HEIGHT - 2
    close = ui.Button(tr("Close"), Choosing(None), id="Close", width=120)
    return [ui.List(buttons, height=height), ui.Row([close], align="centre")]


def menu(player: Player) -> ui.Widget | None:
    """Its id changes with each menu, so that a press which was meant for the last picks nothing."""
    if (shown := player.open_menu) is None or shown.is_dialogue:
        return None
    text = ui.Text(shown.text, "pale", "centre", lines=5, visible=bool(shown.text))
    body = _cards(shown) if shown.cards else _options(shown)
    width = CARDS_WIDTH + 26 if shown.cards else MENU_WIDTH
    return ui.Panel([text, *body], shown.title, 13, 6, id=f"menu {shown.number}", width=width)


def dialogue(player: Player) -> ui.Widget | None:
    if (shown := player.open_menu) is None or not shown.is_dialogue:
        return None
    buttons = [
        ui.Button(each.text, Choosing(each.text), key=str(n + 1), id=f"option {n}")
        for n, each in enumerate(shown.options)
    ]
    answers = ui.Column(buttons) if buttons[1:] else ui.Row(buttons, align="right")
    words = [ui.Text(shown.title, "gold"), ui.Text(shown.text, "bright"), answers]
    face = ui.Icon(shown.portrait, 4, glow="gold", width=PORTRAIT, height=PORTRAIT)
    row = ui.Row([face] * bool(shown.portrait) + [ui.Column(words, 5, grow=True)], 12)
    return ui.Panel([row], padding=12, id=f"menu {shown.number}", width=DIALOGUE_WIDTH)


WIDGETS = (
    HudWidget("prompt", content=prompt, place="bottom", x=22, order=-50),
    HudWidget(
        "menu", content=menu, place="centre", order=1000, modal=True, on_close=Choosing(None)
    ),
    HudWidget(
        "dialogue",
        content=dialogue,
        place="bottom",
        order=1000,
        modal=True,
        on_close=Choosing(None),
    ),
)
