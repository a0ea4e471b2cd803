"""The key over what a player can use, and a card about it, which compares gear with their own."""

from torchfall.client.view import View
from torchfall.protocol.catalog import GearInfo, ThingLook
from torchfall.protocol.controls import ITEM_SLOTS, WEAPON_SLOTS
from torchfall.render.scene import Scene
from torchfall_launcher.play.hud.labels import on_canvas
from torchfall_launcher.ui import theme
from torchfall_launcher.ui.canvas import Canvas, Rect
from torchfall_launcher.ui.cards import RARITIES, TONES
from torchfall_launcher.ui.font import LINE_HEIGHT

WIDTH, MOST_LINES = 300, 3
Line = list[tuple[str, str]]
"""Texts side by side, each with its colour."""


def stats_of(gear: GearInfo, level: int = 1) -> str:
    if gear.is_weapon:
        cost = "".join(f", {fact.text}" for fact in gear.costs)
        return f"{round(gear.damage_at(level), 1):g} {gear.damage_type}, {gear.rate:.1f}/s{cost}"
    if gear.consumed:
        return "One use"
    return f"Recharges in {gear.cooldown:g} s" if gear.usable else "Works while carried"


def _cost_a_second(gear: GearInfo) -> float:
    return sum(fact.amount for fact in gear.costs) * gear.rate


def _level(level: int) -> str:
    return f", level {level}" * (level > 1)


def _change(name: str, new: float, old: float, *, good: int = 1) -> tuple[str, str]:
    if not (change := round(new) - round(old)):
        return f"{name} same", theme.DIM
    tint = theme.GREEN if change * good > 0 else theme.RED
    return f"{'↑' if change > 0 else '↓'}{name} {change:+}", tint


def _comparison(gear: GearInfo, view: View, selected: int) -> list[Line]:
    """With what it would replace, or a weapon with the one in hand."""
    assert view.kit and view.kit.prompt
    slots = WEAPON_SLOTS if gear.is_weapon else ITEM_SLOTS
    own = {slot: thing for slot in slots if (thing := view.thing(view.kit.slots[slot]))}
    slot, replaces = selected if selected in own else next(iter(own), 0), len(own) == len(slots)
    held, levels = own.get(slot), (view.kit.prompt.level, view.kit.levels[slot])
    if not (held and held.gear):
        return []
    if not gear.is_weapon:
        return [
            [(f"Replaces your {held.name}", theme.DIM)],
            [("An item's key chooses which", theme.DIM)],
        ] * replaces
    old = held.gear
    return [
        [(f"{'Replaces' if replaces else 'Beside'} your {held.name}:", theme.DIM)],
        [
            _change(
                "Dmg/s", gear.damage_at(levels[0]) * gear.rate, old.damage_at(levels[1]) * old.rate
            ),
            _change("Reach", gear.range, old.range),
            _change("Cost", _cost_a_second(gear), _cost_a_second(old), good=-1),
        ],
    ]


def _lines(canvas: Canvas, view: View, thing: ThingLook, selected: int) -> list[Line]:
    assert view.kit and view.kit.prompt
    prompt = view.kit.prompt
    if prompt.card:
        toned = ((each.text, TONES[each.tone]) for each in prompt.card.lines)
        wrap = canvas.font.wrapped
        return [[(line, tint)] for text, tint in toned for line in wrap(text, WIDTH - 24)][
            : 3 * MOST_LINES
        ]
    wrapped = canvas.font.wrapped(thing.description, WIDTH - 24)[:MOST_LINES]
    lines: list[Line] = [[(line, theme.PALE)] for line in wrapped]
    if gear := thing.gear:
        rarity, tint = RARITIES[gear.rarity]
        stats = f"{rarity}: {stats_of(gear, prompt.level)}"
        lines += [[(stats, tint)], *_comparison(gear, view, selected)]
    return lines


def _draw_card(canvas: Canvas, lines: list[Line]) -> None:
    height = 18 + LINE_HEIGHT * len(lines)
    card = Rect((canvas.width - WIDTH) // 2 + 22, canvas.height - height - 8, WIDTH, height)
    canvas.panel(card)
    for row, line in enumerate(lines):
        width, y = (WIDTH - 16) / len(line), card.y + 9 + row * LINE_HEIGHT
        for column, (text, tint) in enumerate(line):
            canvas.label(text, Rect(card.x + 8 + column * width, y, width, LINE_HEIGHT), tint)


def draw_prompt(canvas: Canvas, scene: Scene, view: View, key: str, selected: int) -> None:
    prompt = view.kit.prompt if view.kit else None
    if not (view.kit and prompt and (place := scene.place_of(prompt.entity))):
        return
    thing, sprite_cache = view.catalog.things[prompt.thing], scene.sprite_cache
    top = sprite_cache.thing_top[prompt.thing] + sprite_cache.thing_shift[prompt.thing, 1]
    x, y = on_canvas(canvas, scene, place[0], place[1] + top + 4)
    width = canvas.font.width(key) + 10
    cap = Rect(round(x) - width // 2, round(y) - 16, width, 16)
    canvas.panel(cap, "ui_button", "hover")
    canvas.label(key, cap, theme.GOLD)
    affordable = prompt.price is not None and prompt.price <= view.coins
    cost = (
        " (not for sale)" if prompt.price is None else f" for {prompt.price}" * bool(prompt.price)
    )
    title = (
        f"{prompt.verb}: {thing.name}{_level(prompt.level)}{cost}",
        theme.GOLD if affordable else theme.RED,
    )
    _draw_card(canvas, [[title], *_lines(canvas, view, thing, selected)])
