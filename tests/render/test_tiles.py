import numpy as np

from torchfall.api import TILE_EXPOSURE
from torchfall.content.sheets import Animation, Sheet
from torchfall.protocol.catalog import TileLook
from torchfall.render import tiles

GROUND, PIT, WALL = range(3)
LOOKS = [TileLook(0, -1, "#000000"), TileLook(1, -1, "#000000"), TileLook(2, 3, "#000000")]


def sheet(size, green, edges):
    """Each frame is one flat colour whose red says which frame it is."""
    pixels = np.full((2 * size, 5 * size, 4), (0, green, 0, 255), np.uint8)
    pixels[size:, :, 0] = (np.arange(5 * size) // size + 1) * 10
    animations = {"idle": Animation()} | ({"edges": Animation(1, 5)} if edges else {})
    return pixels, Sheet((size, size), (0, 0), animations)


def painted(*cells, kind):
    grid = np.zeros((7, 7), np.uint16)
    grid[tuple(np.transpose(cells))] = kind
    art = [sheet(16, 20, False), sheet(16, 40, True), sheet(8, 60, True), sheet(16, 80, False)]
    painting = tiles.paint(grid, LOOKS, art, 0)
    return np.asarray(tiles.without_margin(painting))[::-1] / (
        *TILE_EXPOSURE,
        1,
    ), painting.overhangs


def quarters(picture, row, column):
    """The edge frame of the south-west, south-east, north-west and north-east quarters."""
    reds = picture[row * 16 + 4 : row * 16 + 16 : 8, column * 16 + 4 : column * 16 + 16 : 8, 0]
    return (np.rint(reds / 10).astype(int) - 1).ravel().tolist()


def test_each_quarter_follows_its_three_neighbours():
    fill = -1
    picture, _ = painted((2, 2), (2, 3), (3, 2), kind=PIT)
    assert quarters(picture, 2, 2) == [tiles.ISLAND, tiles.HORIZONTAL, tiles.VERTICAL, tiles.CROSS]
    picture, _ = painted((2, 2), (2, 3), (3, 2), (3, 3), kind=PIT)
    assert quarters(picture, 2, 2)[3] == fill


def test_a_wall_has_a_face_a_raised_top_and_a_shadow():
    picture, overhangs = painted((3, 3), kind=WALL)
    greens = np.rint(picture[:, 3 * 16 + 8, 1])
    assert greens[[30, 56, 68, 76]].tolist() == [20, 80, 60, 20]
    assert greens[46] < 20
    assert [(x, y) for x, y, _ in overhangs] == [(48, 64)]


def test_a_pattern_repeats_by_place_and_shows_where_an_edge_has_the_fill():
    pixels = np.full((48, 80, 4), (0, 40, 0, 255), np.uint8)
    pixels[16:32, :, 0] = (np.arange(80) // 16 + 1) * 10
    pixels[32:, :64, 0][:2] = 90
    animations = {"idle": Animation(), "pattern": Animation(1, 4), "edges": Animation(2, 5)}
    art = [sheet(16, 20, False), (pixels, Sheet((16, 16), (0, 0), animations))]
    grid = np.zeros((8, 8), np.uint16)
    grid[2:6, 2:6] = PIT
    picture = np.asarray(tiles.without_margin(tiles.paint(grid, LOOKS, art, 0)))
    reds = np.rint(picture[..., 0] / TILE_EXPOSURE[0] / 10)
    assert reds[40:96:16, 40:96:16].tolist() == [[1, 2, 1, 2], [3, 4, 3, 4]] * 2
    assert reds[32, 56] == 9
