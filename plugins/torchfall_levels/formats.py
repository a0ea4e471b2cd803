"""The folders of a mod that this plugin reads."""

from collections.abc import Iterator

from torchfall import api
from torchfall_levels import documents, rooms, sets


def _read_rooms(files: api.Files) -> Iterator[tuple[str, api.Content]]:
    for path in files:
        yield path, rooms.room_of(path, rooms.parse_room(path, files[path]))


ROOMS = api.FileFormat(folder="rooms", read=_read_rooms, documents=(documents.Room,))
LEVELS = api.FileFormat(folder="levels", read=sets.read_sets, documents=(documents.LevelSet,))
