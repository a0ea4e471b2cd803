"""The folders of a mod that this plugin reads."""

from collections.abc import Iterator

from torchfall import api
from torchfall_levels import documents, room_reading, sets, tiled
from torchfall_levels.rules import books


def _read_rooms(files: api.Files) -> Iterator[tuple[str, api.Content]]:
    maps = [path for path in files if path.lower().endswith(tiled.SUFFIXES)]
    for path in (path for path in files if path not in maps):
        yield path, (room := room_reading.read_room(path, files[path]))
        yield from ((path, each) for each in books.of_room(path, files[path], room.file))
    yield from tiled.read_maps(maps, files)


def _read_sets(files: api.Files) -> Iterator[tuple[str, api.Content]]:
    yield from sets.read_sets(files)
    yield from ((path, each) for path in files for each in books.of_level_set(path, files[path]))


ROOMS = api.FileFormat(
    folder="rooms", suffixes=(".toml", *tiled.SUFFIXES), attachments=tiled.ATTACHMENTS,
    read=_read_rooms, documents=(documents.Room, tiled.TiledMap),
)  # fmt: skip
LEVELS = api.FileFormat(folder="levels", read=_read_sets, documents=(documents.LevelSet,))
RULES = api.FileFormat(folder="rules", read=books.read_rules, documents=(documents.RulesOfAThing,))
