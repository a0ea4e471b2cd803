import itertools

import pytest

from support.tiled import Loaded


@pytest.fixture
def load(registry, tmp_path):
    """Reads a mod of these files, each time from a new folder."""
    folders = (tmp_path / str(number) for number in itertools.count())
    return lambda files: Loaded(registry, next(folders), files)


@pytest.fixture(params=["rooms/hall.tmx", "rooms/hall.tmj"])
def hall(request, load):
    """Reads a map, in each of the two formats, with any other files."""

    def read(written, others=()):
        return load({request.param: written, **dict(others)})

    read.path = request.param
    return read
