"""The tags and room types that the crawl looks for."""

from torchfall.api import Keyword

TAGS = {
    "fight": "An enemy that turns up in fights.",
    "boss": "An enemy that guards an exit.",
    "mimic": "An enemy that may take a chest's place.",
    "front": "An enemy's role in a wave.",
    "flank": "An enemy's role in a wave.",
    "ranged": "An enemy's role in a wave.",
    "support": "An enemy's role in a wave, and a family of relics.",
    "elite": "A status effect that elites may be given.",
    "loot": "A weapon, item or relic that is found, sold or offered.",
    "curse": "A relic with a drawback.",
    "breakable": "A prop that may leave a coin.",
    "event": "A prop that may stand in an event's room.",
}
ROOM_TYPES = {
    "start": "Where the party arrives.",
    "fight": "Its doors lock until the waves are beaten.",
    "chest": "It has a chest.",
    "shop": "It has things for sale.",
    "key": "It has the key to a sealed exit.",
}
KEYWORDS = (
    *(Keyword("tag", word, meaning) for word, meaning in TAGS.items()),
    *(Keyword("room_type", word, meaning) for word, meaning in ROOM_TYPES.items()),
    Keyword("room_type", "exit", "It has the boss, and then the stairs.", needed_by="crawl"),
)
