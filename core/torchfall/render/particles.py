"""The particles of entities' emitters, which the client makes by itself."""

from collections.abc import Callable

import numpy as np

from torchfall.client.view import View
from torchfall.protocol.messages import Node
from torchfall.render.batch import SPRITE, Sprites, sprites
from torchfall.render.sprite_cache import SpriteCache

MOST = 2000
LONGEST_FRAME = 0.1
FADING_SHARE = 0.4  # of a particle's time
PARTICLE = np.dtype(
    [(name, "f8") for name in ("born", "seconds", "gravity", "size")]
    + [("at", "c16"), ("velocity", "c16"), ("sprite", "i4"), ("first", "f4", 3), ("last", "f4", 3)]
)
NO_SPRITES = np.zeros(0, SPRITE)


def _channels(code: str | None) -> list[int]:
    return list(bytes.fromhex(code[1:] if code and code[0] == "#" else "ffffff"))


class Particles:
    """Those of the current room."""

    def __init__(self) -> None:
        self._random = np.random.default_rng(0)
        self.clear()

    def clear(self) -> None:
        self._all, self._last = np.zeros(0, PARTICLE), 0.0
        self._owed: dict[int, float] = {}
        """By entity: the share of a particle that is still to come."""

    def _emit(self, node: Node, at: complex, count: int, now: float) -> None:
        made, dice = np.zeros(count, PARTICLE), self._random.random((4, count))
        turn = np.radians(node.angle + (dice[0] - 0.5) * node.spread)
        made["at"] = (
            at + node.y * 1j + node.radius * np.sqrt(dice[1]) * np.exp(2j * np.pi * dice[2])
        )
        made["velocity"] = node.speed * (0.4 + 0.6 * dice[3]) * np.exp(1j * turn)
        made["born"], made["seconds"], made["gravity"] = now, node.seconds, node.gravity
        made["size"], made["sprite"] = node.size, node.sprite
        made["first"], made["last"] = (
            _channels(node.colour),
            _channels(node.end_colour or node.colour),
        )
        self._all = np.concatenate((self._all, made))

    def _follow(
        self, view: View, place_of: Callable[[int], tuple[float, float] | None], now: float
    ) -> None:
        owed, self._owed, seconds = self._owed, {}, min(now - self._last, LONGEST_FRAME)
        for root, *nodes in (each for each in view.windows.values() if each[0].entity):
            for node in (each for each in nodes if each.kind == "emitter"):
                if place := place_of(root.entity):
                    due = owed.get(root.entity, node.burst) + node.rate * seconds
                    count, self._owed[root.entity] = min(int(due), MOST - len(self._all)), due % 1
                    if count > 0:
                        self._emit(node, complex(*place), count, now)
        self._last = now

    def sprites(
        self,
        view: View,
        place_of: Callable[[int], tuple[float, float] | None],
        cache: SpriteCache,
        now: float,
    ) -> Sprites:
        self._follow(view, place_of, now)
        if not len(self._all):
            return NO_SPRITES
        all = self._all = self._all[now < self._all["born"] + self._all["seconds"]]
        age = now - all["born"]
        at, spent = (
            all["at"] + all["velocity"] * age - 0.5j * all["gravity"] * age**2,
            age / all["seconds"],
        )
        is_a_speck = (all["sprite"] < 0) | (all["sprite"] >= len(cache.sprites))
        frames = cache.frames(np.where(is_a_speck, 0, all["sprite"]), 0, age)
        colours = np.empty((len(all), 4), np.uint8)
        colours[:, :3] = all["first"] + (all["last"] - all["first"]) * spent[:, None]
        colours[:, 3] = 255 * np.minimum(1, (1 - spent) / FADING_SHARE)
        made = sprites(np.where(is_a_speck, cache.atlas.square, frames), at.real, at.imag)
        made["scale_x"], made["scale_y"], made["colour"] = (
            all["size"],
            all["size"],
            colours.view("<u4")[:, 0],
        )
        return made
