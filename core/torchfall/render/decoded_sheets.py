"""Decodes sheets when their pixels are asked for, and keeps only the latest."""

import logging
from collections import OrderedDict
from collections.abc import Callable

import numpy as np

from torchfall.content.assets import pixels_of
from torchfall.content.sheets import Sheet, check_fit
from torchfall.errors import Mistake
from torchfall.render.shelves import Pixels

log = logging.getLogger(__name__)

MOST_KEPT_PIXELS = 8 << 20


def _decode(name: str, read: Callable[[], bytes], sheet: Sheet) -> Pixels:
    """One that cannot be read is clear, and takes no memory."""
    try:
        image = pixels_of(read())
        check_fit(sheet, image.size)
    except (Mistake, OSError) as error:
        log.warning("The sprite %r is not drawn: %s", name, error)
        rows = max(each.row + 1 for each in sheet.animations.values())
        columns = max(each.frames for each in sheet.animations.values())
        shape = rows * sheet.frame[1], columns * sheet.frame[0], 4
        return np.broadcast_to(np.zeros(4, np.uint8), shape)
    return np.asarray(image)


class DecodedSheets:
    """The pixels of the sheets that were last asked for, by a number for each."""

    def __init__(self) -> None:
        self._kept = OrderedDict[int, Pixels]()
        self.kept_pixels = 0

    def get(self, key: int, name: str, read: Callable[[], bytes], sheet: Sheet) -> Pixels:
        if (pixels := self._kept.get(key)) is None:
            pixels = self._kept[key] = _decode(name, read, sheet)
            self.kept_pixels += pixels.size // 4
            while self.kept_pixels > MOST_KEPT_PIXELS and len(self._kept) > 1:
                self.kept_pixels -= self._kept.popitem(last=False)[1].size // 4
        self._kept.move_to_end(key)
        return pixels
