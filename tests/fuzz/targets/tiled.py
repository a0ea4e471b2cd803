"""As `rooms`, for Tiled's maps with their tileset, its image and a template."""

from fuzz.targets.rooms import Rooms


class Tiled(Rooms):
    sample = "tiled-1"

    def more_seeds(self):
        return []
