"""How a bot picks a card: it leans to the families that it holds, and to what is rare."""

from collections import Counter
from random import Random

from torchfall.client.view import View
from torchfall.protocol import messages

NO_FAMILY = {"loot", "curse", "team"}
KINSHIP, MOST_KINSHIP, RARITY, SYNERGY, CURSE, TASTE = 0.35, 1.4, 0.25, 0.3, 0.3, 1.5
DYING = 0.2


def _merit(view: View, card: messages.Card, held: Counter[str]) -> float:
    tones = Counter(line.tone for line in card.lines)
    merit = SYNERGY * bool(tones["hint"]) - RARITY * (tones["bad"] + tones["dim"])
    if (thing := view.thing(card.thing)) and (relic := thing.relic):
        merit += min(KINSHIP * sum(held[tag] for tag in relic.tags), MOST_KINSHIP)
        merit += RARITY * relic.rarity - CURSE * ("curse" in relic.tags)
    return merit


def answer(view: View, random: Random) -> messages.Pick:
    """Near death it takes the last option beside the cards, which in the crawl is health.

    With no cards, it takes any option.
    """
    menu, own = view.menu, view.own
    if not menu.cards:
        return messages.Pick(menu.serial, random.randrange(len(menu.options)))
    if own and own.health < DYING * own.max_health and len(menu.options) > len(menu.cards):
        return messages.Pick(menu.serial, len(menu.options) - 1)
    relics = (view.catalog.things[number].relic for number, _ in view.relics.relics)
    held = Counter(tag for each in relics if each for tag in set(each.tags) - NO_FAMILY)
    merits = [_merit(view, card, held) + TASTE * random.random() for card in menu.cards]
    return messages.Pick(menu.serial, merits.index(max(merits)))
