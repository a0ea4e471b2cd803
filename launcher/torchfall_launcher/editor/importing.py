"""Turns any PNG into a sprite: a sheet without the border that is empty in all of its frames."""

from pathlib import Path

import numpy as np
from PIL import Image

from torchfall.content.aseprite import read_export
from torchfall.content.assets import MAX_ASSET_BYTES, pixels_of, read_sprites
from torchfall.errors import Mistake
from torchfall.png import encode_png
from torchfall.render.atlas import Pixels
from torchfall.text import folded
from torchfall.toml_editing import edit_toml
from torchfall.translatable import joined, tr

TOO_LARGE = tr("a picture may be at most {most} MB", most=MAX_ASSET_BYTES >> 20)
ROWS = "idle", "move", "attack", "death"
MOST_FRAMES = 64


def read_picture(path: Path) -> Pixels:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_ASSET_BYTES + 1)
        if len(data) > MAX_ASSET_BYTES:
            raise Mistake(TOO_LARGE)
        pixels = np.asarray(pixels_of(data))
    except (OSError, Mistake) as error:
        raise Mistake(f"{path.name}: {getattr(error, 'strerror', error)}") from None
    if not pixels[..., 3].any():
        raise Mistake(tr("{file}: all of it is transparent", file=path.name))
    return pixels


def aseprite_export(path: Path, name: str) -> dict[str, bytes]:
    """A picture and Aseprite's JSON beside it, as a mod's files; empty if there is no such JSON."""
    wanted = folded(path.with_suffix(".json").name)
    for beside in (each for each in path.parent.iterdir() if folded(each.name) == wanted):
        if max(path.stat().st_size, beside.stat().st_size) > MAX_ASSET_BYTES:
            raise Mistake(joined(": ", (path.name, TOO_LARGE)))
        if read_export(beside.name, data := beside.read_bytes()):
            files = {f"sprites/{name}.png": path.read_bytes(), f"sprites/{name}.json": data}
            read_sprites(files)
            return files
    return {}


def divisions(length: int) -> list[int]:
    return [count for count in range(1, MOST_FRAMES + 1) if length % count == 0]


def likely_grid(pixels: Pixels) -> tuple[int, int]:
    """Across and down: the most frames of which none is empty, and no two touch."""

    def count(inked: np.typing.NDArray[np.bool_]) -> int:
        parts = (inked.reshape(each, -1) for each in divisions(len(inked)))
        apart = (p for p in parts if p.any(axis=1).all() and not (p[:-1, -1] & p[1:, 0]).any())
        return max(len(each) for each in apart if len(each) == 1 or each.shape[1] >= 8)

    inked = pixels[..., 3] > 0
    return count(inked.max(axis=0)), count(inked.max(axis=1))


def trimmed(pixels: Pixels, across: int, down: int) -> tuple[bytes, str]:
    """The PNG, and the TOML beside it. Each row is an animation."""
    frames = pixels.reshape(down, len(pixels) // down, across, -1, 4)
    inked = frames[..., 3] > 0
    rows, columns = (np.flatnonzero(inked.any(axis=axes)) for axes in ((0, 2, 3), (0, 1, 2)))
    frames = frames[:, rows[0] : rows[-1] + 1, :, columns[0] : columns[-1] + 1]
    height, width = frames.shape[1], frames.shape[3]
    png = encode_png(Image.fromarray(frames.reshape(down * height, -1, 4)))
    text = f"frame = [{width}, {height}]\nanchor = [{width // 2}, {height}]\n"
    for row, used in enumerate(inked.max(axis=(1, 3))):
        if used.any():
            name = ROWS[row] if row < len(ROWS) else f"row_{row + 1}"
            animation = {"row": row, "frames": int(np.flatnonzero(used)[-1]) + 1}
            ends = {"loop": False} if name in ("attack", "death") else {}
            text = edit_toml(text, ("animations", name), animation | ends)
    return png, text
