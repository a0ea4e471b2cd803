"""Draws the lines of a card, such as a relic's, each in the colour of its tone."""

from collections.abc import Iterable

from torchfall.protocol.catalog import Line, ThingLook
from torchfall.text import plain
from torchfall.translatable import joined, tr
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import LEFT, Canvas, Rect
from torchfall_launcher.ui.font import LINE_HEIGHT

TONES = {
    "plain": theme.PALE,
    "good": theme.GREEN,
    "bad": theme.RED,
    "hint": theme.GOLD,
    "dim": theme.DIM,
}
RARITIES = {
    1: (tr("Common"), theme.PALE),
    2: (tr("Rare"), theme.BLUE),
    3: (tr("Legendary"), theme.ORANGE),
}
GAP = 2


def kind_of(thing: ThingLook | None) -> tuple[str, str]:
    """Such as `Rare, fire`, and its colour."""
    if not (thing and thing.relic):
        return "", theme.DIM
    rarity, tint = RARITIES[thing.relic.rarity]
    tags = [tr(plain(tag)) for tag in thing.relic.tags if tag not in ("loot", "curse")]
    tint = theme.DIM if thing.relic.rarity == 1 else tint
    if "curse" in thing.relic.tags:
        rarity, tint = tr("Curse"), theme.PURPLE
    return joined(", ", [rarity, *tags]), tint


def height_of(canvas: Canvas, lines: Iterable[Line], width: float) -> float:
    return sum(
        len(canvas.font.wrapped(plain(each.text), width)) * LINE_HEIGHT + GAP for each in lines
    )


def draw_lines(canvas: Canvas, lines: Iterable[Line], area: Rect, align: float = LEFT) -> None:
    """As many as fit."""
    y = area.y
    for line in lines:
        if (most := int((area.bottom - y) // LINE_HEIGHT)) > 0:
            text, tint = plain(line.text), TONES[line.tone]
            y = GAP + canvas.paragraph(
                text, area.x, y, area.width, tint, align=align, most_lines=most
            )
