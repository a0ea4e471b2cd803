"""The pictures of what is loaded: sprites by id, and rooms as the game paints them."""

import functools
from collections.abc import Sequence

import numpy as np

from torchfall import api
from torchfall.content.assets import Asset
from torchfall.content.registry import Registry
from torchfall.net.catalog import TileLook
from torchfall.render import tiles
from torchfall.render.atlas import Atlas, Pixels, Sprite
from torchfall_launcher.editor.draft import Draft


class Art:
    def __init__(self, draft: Draft, atlas: Atlas) -> None:
        self._draft, self._atlas = draft, atlas
        self._sprite = functools.lru_cache(maxsize=4096)(self._load)

    @property
    def _registry(self) -> Registry:
        return self._draft.mods.registry

    @property
    def assets(self) -> dict[str, Asset]:
        """The mod's own come first, and are there even while it does not load."""
        own = self._draft.source.data.sprites
        return own | self._registry["sprites"] | own

    def _load(self, id: str, source: object) -> Sprite | None:
        asset = self.assets.get(id)
        return self._atlas.sprite(asset.data, asset.sheet) if asset and asset.sheet else None

    def sprite(self, id: str) -> Sprite | None:
        return self._sprite(id, self._draft.source)

    def of(self, kind: str, id: str) -> Sprite | None:
        if kind == "sprites":
            return self.sprite(id)
        found = self._registry[kind].get(id)
        names = (getattr(found, field, "") for field in ("face", "sprite", "icon"))
        return self.sprite(next(filter(None, names), ""))

    def tile(self, paint: str, floor_plan: api.FloorPlan | None) -> str:
        return floor_plan.paints.get(paint, paint) if floor_plan else paint

    def room(self, layout: api.Layout, floor_plan: api.FloorPlan | None) -> Pixels:
        cells = api.rectangle(0, 0, layout.width, layout.height)
        numbers: dict[str, int] = {}
        grid = [numbers.setdefault(layout[cell], len(numbers)) for cell in cells]
        art: list[tiles.Art] = []
        looks = [self._look(self.tile(paint, floor_plan), art) for paint in numbers]
        rows = np.array(grid, np.uint16).reshape(layout.height, layout.width)
        return np.asarray(tiles.without_margin(tiles.paint(rows, looks, art, 0)))

    def _look(self, id: str, art: list[tiles.Art]) -> TileLook:
        tile = self._registry["tiles"].get(id)
        names: Sequence[str] = (tile.sprite, tile.face) if tile else ("", "")
        sprites = list(map(self.sprite, names))
        first = len(art)
        art += [(each.pixels, each.sheet) for each in sprites if each]
        top, face = (first + n if all(sprites[: n + 1]) else -1 for n in (0, 1))
        return TileLook(top, face, "#000000")
