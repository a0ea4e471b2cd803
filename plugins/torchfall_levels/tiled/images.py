"""Decodes the images of tilesets and image layers into RGBA."""

import io

import numpy as np
from PIL import Image

from torchfall.api import Mistake
from torchfall_levels.tiled.limits import Allowance
from torchfall_levels.tiled.schema import colour_of

FORMATS = "PNG", "JPEG", "BMP", "GIF", "WEBP"
PNG_DEPTH = 24
"""The byte of a PNG that has the bits in each of its samples."""


def _rgba(image: Image.Image, data: bytes) -> Image.Image:
    """Pillow clips 16-bit grey to white, and leaves a transparent colour at the file's depth."""
    clear = image.info.get("transparency")
    if image.mode == "I;16":
        grey = np.asarray(image)
        bands = np.dstack((grey >> 8, (grey != clear) * 255))
        return Image.fromarray(bands.astype(np.uint8)).convert("RGBA")
    if image.format == "PNG" and clear is not None:
        if image.mode == "L":
            image.info["transparency"] = clear * 255 // (2 ** data[PNG_DEPTH] - 1)
        elif image.mode == "RGB":
            image.info["transparency"] = tuple(part >> data[PNG_DEPTH] - 8 for part in clear)
    return image.convert("RGBA")


def decoded(path: str, data: bytes, pixels: Allowance) -> Image.Image:
    try:
        image = Image.open(io.BytesIO(data), formats=FORMATS)
        pixels.spend(image.width * image.height, path)
        return _rgba(image, data)
    except Image.DecompressionBombError:
        raise pixels.refusal(path) from None
    except (OSError, SyntaxError, ValueError):
        raise Mistake(f"{path}: it is damaged, or is none of {', '.join(FORMATS)}") from None


def without_colour(image: Image.Image, colour: str) -> Image.Image:
    """With the colour that a tileset or a layer calls transparent taken out, if there is one."""
    if not colour:
        return image
    pixels = np.array(image)
    pixels[(pixels[..., :3] == colour_of(colour)[:3]).all(axis=2), 3] = 0
    return Image.fromarray(pixels)
