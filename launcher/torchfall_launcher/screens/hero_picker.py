"""The classes in a row, and a card with the chosen one's stats, gear and ability."""

from collections.abc import Collection

from torchfall.protocol.catalog import CardFact, Catalog, HeroInfo, ThingLook
from torchfall.render.batch import WHITE, colour
from torchfall.render.sprite_cache import SpriteCache
from torchfall.translatable import tr
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import LEFT, RIGHT, Rect
from torchfall_launcher.ui.widgets import Widgets
from torchfall_launcher.user.achievements import way_to

PORTRAIT, NARROWEST, HEIGHT, GAP = 52, 32, 42, 2
UNKNOWN = colour(theme.INK)
MOST_FACTS = 4


def is_open(thing: ThingLook, unlocks: Collection[str]) -> bool:
    """Whether it is a class that a profile with these may play."""
    return bool(thing.hero and not thing.retired and thing.hero.unlock in ("", *unlocks))


def pick_hero(
    ui: Widgets, area: Rect, sprite_cache: SpriteCache, chosen: int, unlocks: Collection[str]
) -> int:
    """Returns the number of the class that is now chosen. A locked one only says how it is had."""
    canvas, catalog = ui.canvas, sprite_cache.catalog
    heroes = [n for n, thing in enumerate(catalog.things) if thing.hero and not thing.retired]
    if not heroes:
        return chosen
    chosen = chosen if chosen in heroes else heroes[0]
    width, locked = min(PORTRAIT, max(NARROWEST, area.width // len(heroes) - GAP)), None
    room = max(1, int(area.width // (width + GAP)))
    looked_at = next((n for n in heroes if ui.focus == f"hero {n}"), chosen)
    middle = looked_at if ui.devices.hands != "mouse" else chosen
    first = min(max(0, heroes.index(middle) - room // 2), max(0, len(heroes) - room))
    for place, number in enumerate(heroes[first : first + room]):
        frame, thing = (
            Rect(area.x + place * (width + GAP), area.y, width, HEIGHT),
            catalog.things[number],
        )
        (focused, pressed), may_play = ui.hot(f"hero {number}", frame), is_open(thing, unlocks)
        if pressed:
            chosen = number if may_play else chosen
            ui.play("ui_select" if may_play else "deny")
        locked = thing if focused and not may_play else locked
        canvas.panel(frame, "ui_button", "hover" if focused else "idle")
        if number == chosen:
            canvas.glow(*frame.centre, 30, theme.GOLD, 0.45)
            canvas.outline(frame, theme.GOLD)
        if sprite := sprite_cache.sprite(thing.sprite):
            animation, tint = "move" if number == chosen else "idle", WHITE if may_play else UNKNOWN
            x, y = frame.centre[0], frame.bottom - 5
            canvas.stand(sprite, x, y, scale=1.5, animation=animation, tint=tint)
    card = Rect(area.x, area.y + HEIGHT + 6, area.width, 0)
    if locked and locked.hero:
        canvas.text(
            canvas.font.fitted(tr("{name}: locked", name=locked.name), card.width),
            *card[:2],
            theme.GOLD,
        )
        below = canvas.paragraph(locked.description, card.x, card.y + 13, card.width, most_lines=3)
        below = canvas.paragraph(
            locked.hero.passive, card.x, below + 4, card.width, theme.GREEN, most_lines=3
        )
        canvas.paragraph(
            way_to(locked.hero.unlock, catalog), card.x, below + 8, card.width, theme.ORANGE
        )
    else:
        _card(ui, card, sprite_cache, catalog, heroes, chosen)
    return chosen


def _facts(hero: HeroInfo) -> list[CardFact]:
    return [CardFact(tr("Health"), hero.health, f"{hero.health:g}", theme.HEALTH), *hero.facts]


def _card(
    ui: Widgets,
    area: Rect,
    sprite_cache: SpriteCache,
    catalog: Catalog,
    heroes: list[int],
    chosen: int,
) -> None:
    canvas, thing = ui.canvas, catalog.things[chosen]
    everyone = [hero for number in heroes if (hero := catalog.things[number].hero)]
    hero, (x, y, width, _) = everyone[heroes.index(chosen)], area
    canvas.text(canvas.font.fitted(thing.name, width), x, y, theme.GOLD)
    tint = theme.GREEN if hero.passive else theme.PALE
    canvas.paragraph(hero.passive or thing.description, x, y + 12, width, tint, most_lines=3)
    y += 49
    facts = [fact for each in everyone for fact in _facts(each)]
    for fact in _facts(hero)[:MOST_FACTS]:
        most = max(1, *(each.amount for each in facts if each.label == fact.label))
        part = fact.amount if fact.is_a_share else fact.amount / most
        canvas.text(canvas.font.fitted(fact.label, 52), x, y + 1, theme.DIM)
        canvas.bar(Rect(x + 56, y, width - 104, 9), max(0.05, part), fact.colour)
        canvas.text(fact.text, x + width, y + 1, align=RIGHT)
        y += 12
    gear = [catalog.things[number] for number in hero.gear]
    rows = [
        (each.sprite, each.name, each.gear.summary() if each.gear.is_weapon else each.description)
        for each in gear
        if each.gear
    ][:2]
    rows += [(hero.ability_icon, hero.ability, hero.ability_text)] if hero.ability else []
    for sprite, name, detail in rows:
        canvas.icon(sprite_cache.sprite(sprite), x + 12, y + 14)
        canvas.label(name, Rect(x + 30, y + 3, width - 30, 10), theme.BRIGHT, LEFT)
        y = canvas.paragraph(detail, x + 30, y + 15, width - 30, theme.DIM, most_lines=2) - 2
