"""`api.Card`, `api.Menu` and `api.Prompt`: what a player is offered, as data for the HUD."""

from collections.abc import Iterable, Iterator

from torchfall import api
from torchfall.api import CardLine
from torchfall.engine.menus import Menu
from torchfall.engine.state import Entity, Player
from torchfall.handles.cards import description, offer_card
from torchfall.handles.gear_info import gear_info
from torchfall.protocol.catalog import MOST_CARD_LINES, GearInfo, Line
from torchfall.protocol.controls import ITEM_SLOTS, WEAPON_SLOTS
from torchfall.rules import prompts, slots
from torchfall.translatable import joined, tr

COLOURS = {"plain": "pale", "good": "green", "bad": "red", "hint": "gold", "dim": "dim"}
RARITIES = {1: (tr("Common"), "dim"), 2: (tr("Rare"), "blue"), 3: (tr("Legendary"), "orange")}


def _coloured(lines: Iterable[Line]) -> tuple[CardLine, ...]:
    return tuple(CardLine(line.text, COLOURS[line.tone]) for line in lines)


def _kind(perk: api.Relic | api.Branch) -> CardLine:
    if not isinstance(perk, api.Relic):
        return CardLine("", "dim")
    rarity, colour = (tr("Curse"), "purple") if "curse" in perk.tags else RARITIES[perk.rarity]
    families = (tr(tag) for tag in perk.tags if tag not in ("loot", "curse"))
    return CardLine(joined(", ", [rarity, *families]), colour)


def card_for(player: Player, perk: api.Relic | api.Branch) -> api.Card:
    card, sprites = offer_card(player, perk), player.world.registry["sprites"].ids
    sprite, tint = sprites[card.icon] if card.icon >= 0 else "", getattr(perk, "tint", "gold")
    lines = _coloured(card.lines)
    return api.Card(perk.id, card.name, sprite, tint, _kind(perk), card.count, lines)


def menu_for(player: Player, menu: Menu) -> api.Menu:
    sprites = player.world.registry["sprites"].ids
    options = tuple(
        api.MenuOption(text, sprites[icon] if icon >= 0 else "", note)
        for text, (icon, note) in zip(menu.options, menu.details, strict=True)
    )
    return api.Menu(
        number=menu.serial,
        title=menu.title,
        text=menu.text,
        options=options[len(menu.cards) :],
        cards=tuple(card_for(player, each) for each in menu.cards),
        is_dialogue=menu.portrait is not None,
        portrait=menu.portrait or "",
    )


def _cost_a_second(gear: GearInfo) -> float:
    return sum(fact.amount for fact in gear.costs) * gear.rate


def _change(name: str, new: float, old: float, *, good: int = 1, beside: bool = True) -> CardLine:
    if not (change := round(new) - round(old)):
        return CardLine(tr("{figure} same", figure=name), "dim", beside)
    colour = "green" if change * good > 0 else "red"
    return CardLine(joined("", ("↑" if change > 0 else "↓", name, f" {change:+}")), colour, beside)


def _comparison(player: Player, gear: GearInfo, level: int) -> Iterator[CardLine]:
    """With what it would replace, or a weapon with the one in hand."""
    places, carried = WEAPON_SLOTS if gear.is_weapon else ITEM_SLOTS, slots.carried(player)
    if not (own := {slot: held for slot in places if (held := carried[slot])}):
        return
    slot = player.controls.slot if player.controls.slot in own else next(iter(own))
    held, replaces = own[slot], len(own) == len(places)
    if gear.is_weapon:
        old, its_level = gear_info(player.world.registry, held), slots.Slots.of(player).copies[slot]
        rates = gear.damage_at(level) * gear.rate, old.damage_at(its_level.level) * old.rate
        words = tr("Replaces your {name}:") if replaces else tr("Beside your {name}:")
        yield CardLine(tr(words, name=held.name), "dim")
        yield _change(tr("Dmg/s"), *rates, beside=False)
        yield _change(tr("Reach"), gear.range, old.range)
        yield _change(tr("Cost"), _cost_a_second(gear), _cost_a_second(old), good=-1)
    elif replaces:
        yield CardLine(tr("Replaces your {name}", name=held.name), "dim")
        yield CardLine(tr("An item's key chooses which"), "dim")


def _lines(player: Player, entity: Entity, level: int) -> Iterator[CardLine]:
    thing = entity.definition
    if isinstance(thing, api.Relic):
        yield from _coloured(offer_card(player, thing).lines)
    elif (part := entity.get(api.Interactive)) and part.lines:
        yield from map(CardLine, part.lines[:MOST_CARD_LINES])
    elif thing.description:
        yield CardLine(description(thing))
    if isinstance(thing, api.Gear):
        gear, (rarity, colour) = gear_info(player.world.registry, thing), RARITIES[thing.rarity]
        yield CardLine(joined(": ", (rarity, gear.summary(level))), colour.replace("dim", "pale"))
        yield from _comparison(player, gear, level)


def prompt_for(player: Player) -> api.Prompt | None:
    if not ((entity := prompts.focus_of(player)) and (verb := prompts.verb_for(entity))):
        return None
    level, price = (
        (entity.get(api.Tempered) or api.Tempered()).level,
        prompts.Focus.of(player).quote,
    )
    return api.Prompt(entity, verb, price, level, tuple(_lines(player, entity, level)))
