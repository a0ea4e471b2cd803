"""Enemies and props that a tileset defines: one tile for each animation, with its hit box."""

import re
from collections.abc import Mapping
from typing import Any

from msgspec.structs import fields

from torchfall import api
from torchfall_levels.tiled.geometry import Rectangle
from torchfall_levels.tiled.library import Tile, Tileset
from torchfall_levels.tiled.properties import as_fields, blocking, id_in
from torchfall_levels.tiled.warnings import Unusable
from torchfall_levels.tiled.workshop import Picture, Workshop, name_of

KINDS: dict[str, type[api.Enemy | api.Prop]] = {"enemy": api.Enemy, "prop": api.Prop}
NOT_WRITTEN = "id", "sprite", "components", "on", "behaviour"
PLAYED_ONCE = ("death",)
WORD = re.compile(r"[\w-]{1,64}")
FEET = 4
"""A thing's place is this far above the middle of its picture's bottom edge."""


def defined_by(tile: Tile) -> str:
    """The id of the thing that it is an animation of, if any."""
    ids = (id_in(tile.properties, key) for key in KINDS)
    return next((id for id in ids if WORD.fullmatch(id)), "")


def _hit_box(tiles: Mapping[str, Tile]) -> list[api.Component]:
    """An animation with no shapes of its own has the box of `idle`, or else the first."""
    states = {}
    for name, tile in tiles.items():
        if boxes := tile.boxes():
            box = Rectangle.around([corner for each in boxes for corner in each.corners])
            (x, y), (width, height) = box.centre, tile.size
            states[name] = api.Box(
                box.right - box.left, box.bottom - box.top, x - width // 2, height - FEET - y
            )
    if not states:
        return []
    return [api.HitBox(box=states.get("idle") or next(iter(states.values())), states=states)]


def _animations(workshop: Workshop, tiles: Mapping[str, Tile]) -> dict[str, Picture]:
    """At one size, with their feet in one place."""
    width, height = (max(tile.size[axis] for tile in tiles.values()) for axis in (0, 1))
    return {
        name: workshop.cropped(
            tile.where, tile.picture, tile.size[0] // 2 - width // 2, tile.size[1] - height,
            (width, height),
        )
        for name, tile in tiles.items()
    }  # fmt: skip


def _thing(workshop: Workshop, id: str, tiles: Mapping[str, Tile]) -> api.Thing:
    first = next(iter(tiles.values()))
    words = {word for tile in tiles.values() for word in KINDS if id_in(tile.properties, word)}
    if len(words) > 1:
        raise Unusable(f"{first.where}: {id!r} cannot be both an enemy and a prop")
    kind = KINDS[word := words.pop()]
    names = [field.name for field in fields(kind) if field.name not in NOT_WRITTEN]
    values: dict[str, Any] = {}
    parts, warnings = _hit_box(tiles), workshop.warnings
    for tile in tiles.values():
        warnings.of_others(tile.where, tile.properties, [word, "animation", "blocks", *names])
        for name, value in as_fields(warnings, tile.where, tile.properties, kind, names).items():
            if values.setdefault(name, value) != value:
                warnings.add(tile.where, f"its {name} is left out, as {id!r} has one already")
    layers = (blocking(warnings, tile.where, tile.properties) for tile in tiles.values())
    if layer := next(filter(None, layers), 0):
        parts.append(api.Obstacle(layer=int(layer)))
    animations = _animations(workshop, tiles)
    width, height = next(iter(animations.values())).size
    name = name_of(id, {name: each.recipe for name, each in animations.items()})
    sprite = workshop.sprite(
        first.where, name, animations, (width // 2, height - FEET), PLAYED_ONCE
    )
    return kind(id, sprite=sprite, components=tuple(parts), **values)


def define_things(workshop: Workshop, tileset: Tileset) -> None:
    things: dict[str, dict[str, Tile]] = {}
    for tile in tileset.described.values():
        id, animation = defined_by(tile), str(tile.properties.get("animation") or "idle").lower()
        ids = (id_in(tile.properties, key) for key in KINDS)
        with workshop.warnings.instead_of(outcome="it defines nothing"):
            for word in filter(None, (*ids, id and animation)):
                if not WORD.fullmatch(word):
                    raise Unusable(f"{tile.where}: {word!r} is not one word")
            if id and things.setdefault(id, {}).setdefault(animation, tile) is not tile:
                raise Unusable(
                    f"{tile.where}: {id!r} already has an `animation` called {animation!r}"
                )
    for id, tiles in things.items():
        with workshop.warnings.instead_of():
            workshop.define(tileset.path, thing := _thing(workshop, id, tiles))
            if (earlier := workshop.definitions[id])[1] != thing:
                raise Unusable(f"{tileset.path}: {id!r} is defined differently in {earlier[0]}")
