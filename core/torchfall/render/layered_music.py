"""Mixes a layer into a music loop as it is decoded, so that the two cannot drift apart.

The layer starts afresh with each pass of the loop. A longer one is cut off, and a shorter one is
followed by silence.
"""

from collections.abc import Iterator

import numpy as np

from torchfall.content.sounds import Block, Sound
from torchfall.errors import Mistake

RISE_SECONDS, FALL_SECONDS = 0.7, 2.5


class LayeredMusic:
    """A loop and its layer, which fades in while `is_layered` is set and out while it is not."""

    def __init__(self, base: Sound, layer: Sound, is_layered: bool) -> None:
        if layer.rate != base.rate:
            raise Mistake("a layer must have the sample rate of its music")
        self._base, self._layer, self.rate = base, layer, base.rate
        self.is_layered, self._volume = is_layered, float(is_layered)

    def blocks(self) -> Iterator[Block]:
        """One pass of the loop."""
        layer, decoded = self._layer.blocks(), np.zeros((0, 2), np.int16)
        for block in self._base.blocks():
            count = len(block)
            while len(decoded) < count:
                decoded = np.concatenate((decoded, next(layer, np.zeros_like(block))))
            step = (1 / RISE_SECONDS if self.is_layered else -1 / FALL_SECONDS) / self.rate
            volumes = (self._volume + step * np.arange(1, count + 1)).clip(0, 1)
            mixed = block + decoded[:count] * volumes[:, None]
            self._volume, decoded = float(volumes[-1]), decoded[count:]
            yield mixed.round().clip(-32768, 32767).astype(np.int16)
