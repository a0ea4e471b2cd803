"""The classes in a row, and a card with the chosen one's stats, gear and ability."""

from torchfall.protocol.catalog import CardFact, Catalog, HeroInfo
from torchfall.render.sprite_cache import SpriteCache
from torchfall_launcher.play.hud.prompt import stats_of
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import LEFT, RIGHT, Rect
from torchfall_launcher.ui.widgets import Widgets

PORTRAIT = 52
GAP = 4
MOST_FACTS = 4


def pick_hero(ui: Widgets, area: Rect, sprite_cache: SpriteCache, chosen: int) -> int:
    """Returns the number of the class that is now chosen."""
    canvas, catalog = ui.canvas, sprite_cache.catalog
    heroes = [
        number for number, thing in enumerate(catalog.things) if thing.hero and not thing.retired
    ]
    if not heroes:
        return chosen
    chosen = chosen if chosen in heroes else heroes[0]
    room = max(1, int(area.width // (PORTRAIT + GAP)))
    first = min(max(0, heroes.index(chosen) - room // 2), max(0, len(heroes) - room))
    for place, number in enumerate(heroes[first : first + room]):
        frame = Rect(area.x + place * (PORTRAIT + GAP), area.y, PORTRAIT, PORTRAIT)
        focused, pressed = ui.hot(f"hero {number}", frame)
        if pressed:
            chosen = number
            ui.play("ui_select")
        canvas.panel(frame, "ui_button", "hover" if focused else "idle")
        if number == chosen:
            canvas.glow(*frame.centre, 30, theme.GOLD, 0.45)
            canvas.outline(frame, theme.GOLD)
        if sprite := sprite_cache.sprite(catalog.things[number].sprite):
            animation = "move" if number == chosen else "idle"
            canvas.stand(sprite, frame.centre[0], frame.bottom - 9, scale=2, animation=animation)
    _card(
        ui,
        Rect(area.x, area.y + PORTRAIT + 10, area.width, 0),
        sprite_cache,
        catalog,
        heroes,
        chosen,
    )
    return chosen


def _facts(hero: HeroInfo) -> list[CardFact]:
    return [CardFact("Health", hero.health, f"{hero.health:g}", theme.HEALTH), *hero.facts]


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
    canvas.paragraph(thing.description, x, y + 13, width, most_lines=2)
    y += 40
    facts = [fact for each in everyone for fact in _facts(each)]
    for fact in _facts(hero)[:MOST_FACTS]:
        most = max(1, *(each.amount for each in facts if each.label == fact.label))
        part = fact.amount if fact.is_a_share else fact.amount / most
        canvas.text(canvas.font.fitted(fact.label, 54), x, y + 1, theme.DIM)
        canvas.bar(Rect(x + 56, y, width - 104, 9), max(0.05, part), fact.colour)
        canvas.text(fact.text, x + width, y + 1, align=RIGHT)
        y += 12
    gear = [catalog.things[number] for number in hero.gear]
    rows = [(each.sprite, each.name, stats_of(each.gear)) for each in gear if each.gear][:2]
    rows += [(hero.ability_icon, hero.ability, hero.ability_text)] if hero.ability else []
    for sprite, name, detail in rows:
        canvas.icon(sprite_cache.sprite(sprite), x + 12, y + 14)
        canvas.label(name, Rect(x + 30, y + 3, width - 30, 10), theme.BRIGHT, LEFT)
        y = canvas.paragraph(detail, x + 30, y + 15, width - 30, theme.DIM, most_lines=2) - 2
