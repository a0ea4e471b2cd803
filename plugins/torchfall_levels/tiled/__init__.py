"""Maps of the Tiled editor as rooms. The reader is imported only once there is a map to read."""

from collections.abc import Iterator, Sequence

from torchfall import api
from torchfall.api import tr
from torchfall_levels import documents, rooms

SUFFIXES = ".tmx", ".tmj", ".json"
ATTACHMENTS = ".tsx", ".tsj", ".tx", ".tj", ".json", ".jpg", ".jpeg", ".bmp", ".gif", ".webp"


def read_maps(paths: Sequence[str], files: api.Files) -> Iterator[tuple[str, api.Content]]:
    """The rooms, and then the tiles, props and enemies that they have brought between them."""
    if paths:
        from torchfall_levels.tiled.maps import Importer

        importer = Importer(files)
        maps = {path: importer.read(path) for path in importer.maps_among(paths)}
        yield from ((path, each.room()) for path, each in maps.items())
        yield from importer.workshop.definitions.values()


class TiledMap(documents.Drawn):
    """It is shown and tried in the editor, and changed in Tiled."""

    title, patterns = tr("Tiled map"), tuple(f"rooms/*{suffix}" for suffix in SUFFIXES)

    def read(self) -> rooms.AuthoredRoom:
        from torchfall_levels.tiled.maps import Importer

        return Importer(self.files).read(self.path).room()
