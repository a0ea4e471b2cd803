"""The folders of a mod that this plugin reads."""

from collections.abc import Iterator

from torchfall import api
from torchfall_levels import documents, room_reading, sets, tiled


def _read_rooms(files: api.Files) -> Iterator[tuple[str, api.Content]]:
    maps = [path for path in files if path.lower().endswith(tiled.SUFFIXES)]
    for path in (path for path in files if path not in maps):
        yield path, room_reading.read_room(path, files[path])
    yield from tiled.read_maps(maps, files)


ROOMS = api.FileFormat(
    folder="rooms", suffixes=(".toml", *tiled.SUFFIXES), attachments=tiled.ATTACHMENTS,
    read=_read_rooms, documents=(documents.Room, tiled.TiledMap),
)  # fmt: skip
LEVELS = api.FileFormat(folder="levels", read=sets.read_sets, documents=(documents.LevelSet,))
