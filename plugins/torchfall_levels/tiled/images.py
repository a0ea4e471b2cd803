"""Decodes the images of tilesets and image layers into RGBA."""

import io

import numpy as np
from PIL import Image

from torchfall.api import Mistake, decode_png
from torchfall_levels.tiled.limits import TokenBucket
from torchfall_levels.tiled.schema import colour_of

FORMATS = "PNG", "JPEG", "BMP", "GIF", "WEBP"


def decoded(path: str, data: bytes, pixels: TokenBucket) -> Image.Image:
    try:
        image = Image.open(io.BytesIO(data), formats=FORMATS)
        pixels.spend(image.width * image.height, path)
        if image.format != "PNG":
            return image.convert("RGBA")
    except Image.DecompressionBombError:
        raise pixels.refusal(path) from None
    except (OSError, SyntaxError, ValueError):
        raise Mistake(f"{path}: it is damaged, or is none of {', '.join(FORMATS)}") from None
    try:
        return decode_png(data, image.width * image.height)
    except Mistake as mistake:
        raise Mistake(f"{path}: {mistake}") from None


def without_colour(image: Image.Image, colour: str) -> Image.Image:
    """With the colour that a tileset or a layer calls transparent taken out, if there is one."""
    if not colour:
        return image
    pixels = np.array(image)
    pixels[(pixels[..., :3] == colour_of(colour)[:3]).all(axis=2), 3] = 0
    return Image.fromarray(pixels)
