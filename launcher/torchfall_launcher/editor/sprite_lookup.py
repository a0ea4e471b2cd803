"""Finds the sprites that the editor shows, by their own ids or by their definitions'."""

from torchfall import api
from torchfall.content.assets import Asset
from torchfall.render.atlas import Atlas, Sprite
from torchfall_launcher.editor.draft import Draft


class SpriteLookup:
    """Finds the sprite for a sprite's or a definition's id, in the draft or in the registry."""

    def __init__(self, draft: Draft, atlas: Atlas) -> None:
        self._draft, self._atlas = draft, atlas
        self._source = draft.source
        self._sprites: dict[str, Sprite | None] = {}
        self._before: dict[str, Sprite | None] = {}
        """Held on to, so that those which an edit has not changed are not decoded again."""

    @property
    def assets(self) -> dict[str, Asset]:
        """The mod's own come first, and are there even while it does not load."""
        own = self._draft.source.data.sprites
        return own | self._draft.mods.registry["sprites"] | own

    def _load(self, id: str) -> Sprite | None:
        asset = self.assets.get(id)
        return self._atlas.sprite(asset.data, asset.sheet, id) if asset and asset.sheet else None

    def sprite(self, id: str) -> Sprite | None:
        if self._source is not self._draft.source:
            self._source, self._before, self._sprites = self._draft.source, self._sprites, {}
        if id not in self._sprites:
            self._sprites[id] = self._load(id)
        return self._sprites[id]

    def find(self, kind: str, id: str) -> api.Content | None:
        """The mod's own are there even while it does not load."""
        family = api.Thing if kind == "things" else ()
        own = (each for each, _ in self._draft.source.data.definitions if each.id == id)
        written = (each for each in own if each.kind == kind or isinstance(each, family))
        found: api.Content | None = self._draft.mods.registry[kind].get(id)
        return found or next(written, None)

    def of(self, kind: str, id: str) -> Sprite | None:
        if kind == "sprites":
            return self.sprite(id)
        found = self.find(kind, id)
        names = (getattr(found, field, "") for field in ("face", "sprite", "icon"))
        return self.sprite(next(filter(None, names), ""))

    def tile(self, paint: str, floor_plan: api.FloorPlan | None) -> str:
        return floor_plan.paints.get(paint, paint) if floor_plan else paint
