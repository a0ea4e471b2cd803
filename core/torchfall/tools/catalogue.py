"""What is loaded, in tables: for the manual's catalogue, and for the page of `mod catalogue`."""

import textwrap
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from torchfall import api
from torchfall.content.registry import KINDS, Registry
from torchfall.text import snake_case
from torchfall.tools.markdown import table
from torchfall.tools.words import DAMAGE_TYPE, ROOM_TYPE, TAG, Word, words_in

OPENING = """# Catalogue

The built-in game, generated from what it loads. To see the sprites and hear the sounds, run
`torchfall mod catalogue` and open the page that it writes, which has your mods too.

A column is a field of [the definition](lua-reference.md#tables). An empty cell is 0, false or none.
"""
COLUMNS = {
    "classes": "health speed energy weapons items ability",
    "enemies": "health speed touch_damage threat first_floor flying weak_to resists tags",
    "weapons": "damage damage_type cooldown energy projectile count status rarity price",
    "items": "cooldown energy consumed stats rarity price",
    "projectiles": "damage damage_type speed lifetime pierce splash status tags",
    "status_effects": "seconds damage_per_second damage_type speed_factor vulnerability stats tags",
    "relics": "rarity tags stats triggers",
    "props": "health components tags",
    "room_generators": "types width height first_floor floor_tags side_room once",
    "floor_plans": "floors mode tags branches_from ground wall",
    "hud_widgets": "place mode mechanic",
    "actions": "keys pad control mode",
    "stats": "default low high",
}
"""By kind, the fields that are shown. Of the other kinds there are only the ids."""
WORD_TITLES = {TAG: "Tags", DAMAGE_TYPE: "Damage types", ROOM_TYPE: "Room types"}


class Table(NamedTuple):
    """Plain text. The first cell of a row is an id or a word."""

    title: str
    headings: list[str]
    rows: list[list[str]]


def _title(name: str) -> str:
    return name.replace("_", " ").capitalize().replace("Hud", "HUD")


def _cell(value: object) -> str:
    match value:
        case bool() | None:
            return "yes" if value else ""
        case int() | float():
            return f"{round(value, 3):.10g}" if value else ""
        case tuple():
            return ", ".join(map(_cell, value))
        case dict():
            return ", ".join(f"{name} {_cell(each)}" for name, each in value.items())
        case api.Bonus(add=add, percent=percent, factor=factor):
            parts = f"{add:+g}" * bool(add), f"{percent:+g}%" * bool(percent)
            return " ".join(filter(None, (*parts, f"x{factor:g}" * (factor != 1))))
        case api.Component():
            return snake_case(type(value).__name__)
        case api.Trigger():
            return value.when
        case api.Ability():
            return value.name
    return str(value)


def _row(registry: Registry, definition: api.Content, fields: list[str]) -> list[str]:
    values = {name: getattr(definition, name) for name in fields}
    if isinstance(definition, api.Weapon) and definition.projectile:
        values["damage_type"] = registry["projectiles"][definition.projectile].damage_type
    if isinstance(definition, api.RoomGenerator):
        for side in "width", "height":
            values[side] = "-".join(map(str, sorted(set(values[side]))))
    return [definition.id, *map(_cell, values.values())]


def word_tables(registry: Registry) -> Iterator[Table]:
    """Each tag, damage type and room type, with what has it and what a plugin says of it."""
    meanings: dict[Word, str] = {
        (each.family, each.word): each.description
        for pack in registry.packs
        for each in pack.keywords
    }
    users = {word: Counter[str]() for word in meanings}
    for kind in KINDS:
        for word in (word for each in registry[kind].values() for word in set(words_in(each))):
            users.setdefault(word, Counter())[kind] += 1
    for family, title in WORD_TITLES.items():
        rows = [
            [word[1], ", ".join(f"{k} {n}" for k, n in users[word].items()), meanings.get(word, "")]
            for word in sorted(users)
            if word[0] == family
        ]
        width = 3 if any(row[2] for row in rows) else 2
        yield Table(title, ["Word", "Used by", "Meaning"][:width], [row[:width] for row in rows])


def content_tables(registry: Registry) -> Iterator[Table]:
    for kind, columns in COLUMNS.items():
        fields = columns.split()
        if rows := [_row(registry, registry[kind][id], fields) for id in sorted(registry[kind])]:
            yield Table(_title(kind), ["Id", *fields], rows)


def catalogue(registry: Registry) -> str:
    sprites = [
        [id, "{} x {}".format(*asset.sheet.frame), ", ".join(asset.sheet.animations)]
        for id, asset in sorted(registry["sprites"].items())
    ]
    lines = [OPENING]
    for title, headings, rows in (
        *word_tables(registry),
        *content_tables(registry),
        Table("Sprites", ["Id", "Frame", "Animations"], sprites),
    ):
        lines += [f"## {title}", *table(headings, ([f"`{id}`", *rest] for id, *rest in rows))]
    for kind in (kind for kind in ("sounds", *KINDS) if registry[kind] and kind not in COLUMNS):
        ids = ", ".join(f"`{name}`" for name in sorted(registry[kind]))
        lines += [f"## {_title(kind)}\n", *textwrap.wrap(ids, 100), ""]
    return "\n".join(lines)
