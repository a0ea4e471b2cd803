"""Any number of sprites as one Geom, refilled from a numpy array every frame."""

import functools
import struct
import weakref
from collections.abc import Iterable
from itertools import starmap
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from panda3d import core as panda
from PIL import Image

from torchfall.render.atlas import BOTTOM, LEFT, RIGHT, SIZES, TOP, U0, U1, V0, V1, Atlas, Pixels

Sprites = NDArray[Any]
Quad = tuple[int, float, float, float, float, float, float, int]
"""One row of `SPRITE`."""

SPRITE = np.dtype(
    [("frame", "i4")]
    + [(name, "f4") for name in ("x", "y", "depth", "angle", "scale_x", "scale_y")]
    + [("colour", "<u4")]
)
"""A sprite with a greater depth is further north, and so is drawn earlier."""
pack = struct.Struct("=i6fI").pack
"""One row of `SPRITE`, as bytes."""

WHITE = 0xFFFFFFFF
_USUAL = bytearray(pack(0, 0, 0, 0, 0, 1, 1, WHITE))
DEPTH_STEPS = 16  # to a pixel. As 16-bit integers, depths are sorted by radix, in linear time
ROWS_AT_ONCE = 64  # of a texture, since fresh memory for a copy of all costs more than copying
_VERTEX = np.dtype(
    [("x", "f4"), ("y", "f4"), ("z", "f4"), ("colour", "<u4"), ("u", "f4"), ("v", "f4")]
)
_TRIANGLES = np.array((0, 1, 2, 0, 2, 3), np.uint32)


@functools.lru_cache(1024)
def colour(code: str, opacity: float = 1.0) -> int:
    """A `#rrggbb` colour as a sprite's tint."""
    alpha = round(255 * min(max(opacity, 0), 1))
    return int.from_bytes(bytes.fromhex(code[1:]) + bytes([alpha]), "little")


def sprites(frame: ArrayLike, x: ArrayLike, y: ArrayLike, **others: ArrayLike) -> Sprites:
    """Sprites from columns. Unless told otherwise, they are upright, untinted and sorted by y."""
    made = np.frombuffer(_USUAL * np.size(x), SPRITE)
    for name, values in ({"frame": frame, "x": x, "y": y, "depth": y} | others).items():
        made[name] = values
    return made


def packed(quads: Iterable[Quad]) -> Sprites:
    return np.frombuffer(b"".join(starmap(pack, quads)), SPRITE)


def joined(*parts: Sprites) -> Sprites:
    # Joining bytes is many times faster than having numpy compare the structured types.
    return np.frombuffer(b"".join([part.tobytes() for part in parts if len(part)]), SPRITE)


def _write_rows(texture: panda.Texture, pixels: Pixels, first: int) -> None:
    memory = memoryview(texture.modify_ram_image())  # type: ignore[arg-type]
    for row in range(0, len(pixels), ROWS_AT_ONCE):
        # Pillow reorders the channels many times faster than `set_ram_image_as` does.
        band = pixels[row : row + ROWS_AT_ONCE].view(np.uint32)  # the same goes for this
        data = Image.fromarray(np.ascontiguousarray(band).view(np.uint8)).tobytes("raw", "BGRA")
        start = (first + row) * pixels[0].nbytes
        memory[start : start + len(data)] = data


def upload(texture: panda.Texture, pixels: Pixels) -> None:
    """Fill a texture from RGBA rows, bottom first, to be drawn with crisp pixels."""
    height, width = pixels.shape[:2]
    texture.setup_2d_texture(width, height, panda.Texture.T_unsigned_byte, panda.Texture.F_rgba8)
    _write_rows(texture, pixels, 0)
    texture.set_magfilter(panda.SamplerState.FT_nearest)
    texture.set_minfilter(panda.SamplerState.FT_nearest)


class AtlasTexture:
    """An atlas, the texture to which its changes are uploaded, and the batches that use it."""

    def __init__(self) -> None:
        self.batches = batches = weakref.WeakSet[Batch]()
        self.atlas = Atlas(lambda: (each.shown["frame"] for each in batches))
        self.texture = panda.Texture("atlas")
        self.corners: NDArray[Any] = np.zeros((0, 4), _VERTEX)
        """For each frame, its four vertices around its anchor."""
        self._layout: object = None

    def limit(self, side: int) -> None:
        """To the largest texture that the renderer takes."""
        self.atlas.sizes = [size for size in SIZES if max(size) <= max(side, *SIZES[0])]

    def update_corners(self) -> None:
        atlas = self.atlas
        if len(self.corners) < len(atlas.frames):
            known, self.corners = self.corners, np.zeros((len(atlas.frames), 4), _VERTEX)
            self.corners[: len(known)] = known
        if atlas.changed:
            changed, atlas.changed = np.array(atlas.changed), []
            frames = atlas.frames[changed] * atlas.is_placed[changed, None]
            height, width = atlas.shelves.image.shape[:2]
            self.corners["x"][changed] = frames[:, (LEFT, RIGHT, RIGHT, LEFT)]
            self.corners["z"][changed] = frames[:, (BOTTOM, BOTTOM, TOP, TOP)]
            self.corners["u"][changed] = frames[:, (U0, U1, U1, U0)] / width
            self.corners["v"][changed] = frames[:, (V0, V0, V1, V1)] / height

    def sync(self) -> None:
        """Before a frame is shown. A batch may have been filled before the image last changed."""
        image, fresh = self.atlas.shelves.image, self.atlas.shelves.fresh_rows
        if image.shape[:2] != (self.texture.get_y_size(), self.texture.get_x_size()):
            upload(self.texture, image)
        elif fresh:
            _write_rows(self.texture, image[min(fresh) : max(fresh)], min(fresh))
        if self._layout != (layout := (image.shape, self.atlas.evictions)):
            self._layout = layout
            for batch in self.batches:
                batch.refill()
        fresh.clear()


def _vertex_format() -> panda.GeomVertexFormat:
    columns = panda.GeomVertexArrayFormat()
    columns.add_column("vertex", 3, panda.Geom.NT_float32, panda.Geom.C_point)
    columns.add_column("color", 4, panda.Geom.NT_uint8, panda.Geom.C_color)
    columns.add_column("texcoord", 2, panda.Geom.NT_float32, panda.Geom.C_texcoord)
    return panda.GeomVertexFormat.register_format(columns)


class Batch:
    """A layer of sprites that is drawn in one call.

    Sprites lie in the plane of x and z, as everything two-dimensional does in Panda3D.
    """

    def __init__(self, parent: panda.NodePath, source: AtlasTexture, order: int) -> None:
        self._source = source
        geom = panda.Geom(panda.GeomVertexData("sprites", _vertex_format(), panda.Geom.UH_stream))
        triangles = panda.GeomTriangles(panda.Geom.UH_dynamic)
        triangles.set_index_type(panda.Geom.NT_uint32)
        geom.add_primitive(triangles)
        geom.set_bounds(panda.OmniBoundingVolume())
        self._node = panda.GeomNode("sprites")
        self._node.add_geom(geom)
        self._node.set_bounds(panda.OmniBoundingVolume())
        self._node.set_final(True)
        self.path = parent.attach_new_node(self._node)
        self.path.set_texture(source.texture)
        self.path.set_transparency(panda.TransparencyAttrib.M_alpha)
        self.path.set_attrib(panda.ColorAttrib.make_vertex())
        self.path.set_bin("fixed", order)
        self._indices = _TRIANGLES[:0]
        self._count = 0
        self.shown, self._grid = np.zeros(0, SPRITE), 0.0
        source.batches.add(self)
        self._rows = panda.GeomVertexArrayData(_vertex_format().get_array(0), panda.Geom.UH_stream)

    def draw(self, batch: Sprites, *, sort: bool = False, grid: float = 0) -> None:
        """Replace what is shown. With a `grid`, places are rounded to that many steps a unit."""
        if sort and len(batch):
            keys = np.minimum(np.maximum(batch["depth"] * -DEPTH_STEPS, -32768), 32767).astype(
                np.int16
            )
            batch = batch.take(keys.argsort(kind="stable"))
        self.shown, self._grid = batch, grid
        self._source.atlas.need(batch["frame"])
        self.refill()

    def refill(self) -> None:
        batch, grid = self.shown, self._grid
        if not (len(batch) or self._count):
            return
        self._source.update_corners()
        geom = self._node.modify_geom(0)
        rows = self._rows  # kept, because `modify_array` would copy them for the last frame's sake
        rows.unclean_set_num_rows(4 * len(batch))
        geom.modify_vertex_data().set_array(0, rows)
        if len(batch):
            memory = memoryview(rows).cast("B")  # type: ignore[arg-type]
            self._fill(np.frombuffer(memory, _VERTEX).reshape(-1, 4), batch, grid)
        if len(batch) != self._count:
            self._count = len(batch)
            if len(self._indices) < 6 * len(batch):
                corners = 4 * np.arange(2 * len(batch), dtype=np.uint32)
                self._indices = (corners[:, None] + _TRIANGLES).ravel()
            handle = geom.modify_primitive(0).modify_vertices().modify_handle()
            handle.copy_data_from(self._indices[: 6 * len(batch)])

    def _fill(self, vertices: NDArray[Any], batch: Sprites, grid: float) -> None:
        corners = self._source.corners.view(np.uint32)  # numpy copies plain numbers much faster
        corners.take(batch["frame"], axis=0, out=vertices.view(np.uint32), mode="clip")
        x, y = batch["x"], batch["y"]
        if grid:
            x, y = np.rint(x * grid) / grid, np.rint(y * grid) / grid
        # With a row for each corner, and in C's order, numpy's inner loops are the long ones.
        by_corner = vertices.T
        across = np.multiply(by_corner["x"], batch["scale_x"], order="C")
        up = np.multiply(by_corner["z"], batch["scale_y"], order="C")
        if len(turned := batch["angle"].nonzero()[0]):
            angles = np.radians(batch["angle"][turned])
            cos, sin = np.cos(angles), np.sin(angles)
            right, above = across.take(turned, 1), up.take(turned, 1)
            across[:, turned], up[:, turned] = right * cos - above * sin, right * sin + above * cos
        np.add(across, x, by_corner["x"], order="C")
        np.add(up, y, by_corner["z"], order="C")
        np.positive(batch["colour"], by_corner["colour"], order="C")
