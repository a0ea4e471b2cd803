"""Makes sure that every number from a server points at something in its catalog, and that
the catalog's sprites fit in memory.
"""

from collections.abc import Iterable, Sized

from torchfall.protocol import messages
from torchfall.protocol.catalog import Catalog
from torchfall.protocol.messages import Malformed, Message

MOST_FRAME_PIXELS, MOST_SPRITES_BY_ANIMATIONS = 96 << 20, 4096**2


def _within(numbers: Iterable[int], among: Sized, lowest: int = -1) -> None:
    if not all(lowest <= number < len(among) for number in numbers):
        raise Malformed("a number for content that does not exist")


def _heroes(numbers: list[int], catalog: Catalog) -> None:
    _within(numbers, catalog.things, 0)
    if not all(catalog.things[number].hero for number in numbers):
        raise Malformed("a class that does not exist")


def _cards(cards: Iterable[messages.Card | None], catalog: Catalog) -> None:
    for card in filter(None, cards):
        _within([card.icon], catalog.sprites)
        _within([card.thing], catalog.things)


def _plans(plans: messages.Plans | None, catalog: Catalog) -> None:
    for weapon in filter(None, plans.weapons) if plans else ():
        _within([weapon.charge_sound], catalog.sounds)
        _within([weapon.shots.kind] if weapon.shots else [], catalog.shots, 0)
    if plans and plans.ability:
        _within(plans.ability[:1], catalog.sprites)
        _within(plans.ability[1:2], catalog.sounds)
        _within([plans.ability_shots.kind] if plans.ability_shots else [], catalog.shots, 0)


def _follows(catalog: Catalog, before: Catalog) -> bool:
    """Whether all that has been checked against the one before still holds."""
    pairs = zip(before.things, catalog.things, strict=False)
    return all(new.hero or not old.hero for old, new in pairs)


def check_catalog(catalog: Catalog, before: Catalog | None = None) -> None:
    if before and not _follows(catalog, before):
        raise Malformed("content that lacks some of what there was")
    things, tiles = catalog.things, catalog.tiles
    gear = [thing.gear for thing in things if thing.gear]
    heroes = [thing.hero for thing in things if thing.hero]
    if not all(sprite.sheet for sprite in catalog.sprites) or not catalog.animations:
        raise Malformed("a sprite with no description")
    if (
        sum(each.sheet.pixels for each in catalog.sprites if each.sheet) > MOST_FRAME_PIXELS
        or len(catalog.sprites) * len(catalog.animations) > MOST_SPRITES_BY_ANIMATIONS
    ):
        raise Malformed("more sprites than can be drawn")
    _within([t.sprite for t in things] + [t.sprite for t in tiles], catalog.sprites)
    _within((shot.sprite for shot in catalog.shots), catalog.sprites)
    _within([t.face for t in tiles] + [g.effect for g in gear], catalog.sprites)
    _within((hero.ability_icon for hero in heroes), catalog.sprites)
    _within((number for hero in heroes for number in hero.gear), things, 0)
    _within((n for thing in things for n in (thing.hurt_sound, thing.death_sound)), catalog.sounds)
    for listed in (catalog.unlocks, catalog.conditions, catalog.achievements):
        _within((each.icon for each in listed), catalog.sprites)
    _within((n for mode in catalog.modes for n, _ in mode.opening + mode.ending), catalog.sprites)
    _within((each.icon for each in (*catalog.synergies, *catalog.reactions)), catalog.sprites)
    _within((each.sound for each in gear), catalog.sounds)


def check_nodes(nodes: list[messages.Node], catalog: Catalog) -> None:
    _within((node.sprite for node in nodes), catalog.sprites)
    _within((node.sound for node in nodes), catalog.sounds)


def check_message(message: Message, catalog: Catalog) -> None:
    match message:
        case messages.Lobby():
            _heroes([seat.hero for seat in message.seats], catalog)
            _within([message.mode], catalog.modes, 0)
            _within(message.conditions, catalog.conditions, 0)
        case messages.Earnings():
            _within((number for number, _ in message.progress), catalog.achievements, 0)
        case messages.Kit():
            _heroes([message.hero], catalog)
            _within(message.slots, catalog.things)
            _within([message.prompt.thing] if message.prompt else [], catalog.things, 0)
            _within([message.music], catalog.sounds)
            _plans(message.plans, catalog)
            _within([message.cursor.thing] if message.cursor else [], catalog.things, 0)
        case messages.Menu():
            _within((icon for _, icon, _ in message.options), catalog.sprites)
            _cards(message.cards, catalog)
            _within([len(message.cards) - 1], message.options)
        case messages.Build():
            _cards([*message.slots, *message.held], catalog)
        case messages.Relics():
            _within((number for number, _ in message.relics), catalog.things, 0)
            _within(message.synergies, catalog.synergies, 0)
        case messages.Summary():
            for each in message.players:
                _within((number for number, _ in each.relics), catalog.things, 0)
                _within((icon for _, icon, _ in each.sources), catalog.sprites)
        case messages.Minimap():
            _within((room.icon for room in message.rooms), catalog.sprites)
            _within((mark.icon for mark in message.marks), catalog.sprites)
        case messages.Party():
            _heroes([member.hero for _, member in message.members], catalog)
            _within((n for _, each in message.members for n in each.motes), catalog.things, 0)
