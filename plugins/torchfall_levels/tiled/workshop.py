"""Cuts, turns and stacks pictures, and makes them into a mod's sprites and definitions.

A sprite is named after how it was made, not after its pixels. So maps share it, and it keeps
its name when its tileset's image is painted over.
"""

import hashlib
import io
import itertools
import json
import math
from bisect import bisect
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from PIL import Image, ImageChops

from torchfall import api
from torchfall.api import TILE
from torchfall_levels.tiled.limits import LARGEST_SHEET, MOST_FRAMES, Allowances
from torchfall_levels.tiled.warnings import Unusable, Warnings

ACROSS, DOWN, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
FLIPS = {
    DIAGONAL: Image.Transpose.TRANSPOSE,
    ACROSS: Image.Transpose.FLIP_LEFT_RIGHT,
    DOWN: Image.Transpose.FLIP_TOP_BOTTOM,
}
"""The flags of a global id, in the order in which they apply."""
SHORTEST_FRAME, LONGEST_FRAME = 17, 10_000  # milliseconds
Tint = tuple[float, ...]
UNTINTED: Tint = 1, 1, 1, 1
WHITE = 255, 255, 255


@dataclass(frozen=True, eq=False)
class Picture:
    """Frames of one size, each shown for so many milliseconds."""

    recipe: str
    frames: Sequence[Image.Image]
    durations: Sequence[int]

    @property
    def size(self) -> tuple[int, int]:
        return self.frames[0].size

    @cached_property
    def is_opaque(self) -> bool:
        return not any(sum(frame.getchannel("A").histogram()[:255]) for frame in self.frames)

    @cached_property
    def is_blank(self) -> bool:
        return not any(frame.getbbox() for frame in self.frames)

    def at(self, milliseconds: float) -> Image.Image:
        ends = list(itertools.accumulate(self.durations))
        return self.frames[bisect(ends, milliseconds % ends[-1])]


def name_of(*recipe: object) -> str:
    return f"tiled_{hashlib.sha256(ascii(recipe).encode()).hexdigest()[:12]}"


class Workshop:
    """`where` is the file that asks for something, and perhaps the place in it."""

    def __init__(self, files: api.Files) -> None:
        self.files, self.allowed, self.warnings = files, Allowances(), Warnings(files.warnings)
        self.definitions: dict[str, tuple[str, api.Content]] = {}
        """By id, each behind the path of the first file that needed it."""

    def define(self, path: str, definition: api.Content) -> str:
        if definition.id not in self.definitions:
            self.allowed.definitions.spend(1, path)
            self.definitions[definition.id] = path, definition
        return definition.id

    def reserve(self, where: str, size: tuple[int, int], frames: int) -> None:
        self.allowed.drawing.spend(frames * max(size[0] * size[1], TILE * TILE), where)

    def changed(
        self, where: str, picture: Picture, how: object,
        change: Callable[[Image.Image], Image.Image], size: tuple[int, int] | None = None,
    ) -> Picture:  # fmt: skip
        self.reserve(where, size or picture.size, len(picture.frames))
        frames = list(map(change, picture.frames))
        return Picture(f"{picture.recipe} {how}", frames, picture.durations)

    def styled(self, where: str, picture: Picture, flips: int, tint: Tint) -> Picture:
        colour = tuple(round(255 * min(max(part, 0), 1)) for part in tint)

        def style(frame: Image.Image) -> Image.Image:
            for flip in (flip for flag, flip in FLIPS.items() if flips & flag):
                frame = frame.transpose(flip)
            if colour[:3] != WHITE:  # Tiled tints a translucent pixel as if it lay on white
                alpha = frame.getchannel("A")
                frame = Image.alpha_composite(Image.new("RGBA", frame.size, WHITE), frame)
                frame.putalpha(alpha)
            return ImageChops.multiply(frame, Image.new("RGBA", frame.size, colour))

        return self.changed(where, picture, (flips, colour), style)

    def resized(self, where: str, picture: Picture, size: tuple[int, int]) -> Picture:
        nearest = Image.Resampling.NEAREST
        return self.changed(where, picture, size, lambda frame: frame.resize(size, nearest), size)

    def fitted(self, where: str, picture: Picture, size: tuple[int, int]) -> Picture:
        """As large as its proportions allow, in the middle of that size."""
        scale = min(size[0] / picture.size[0], size[1] / picture.size[1])
        width, height = (max(1, round(side * scale)) for side in picture.size)
        inner = self.resized(where, picture, (width, height))
        left, top = (width - size[0]) // 2, (height - size[1]) // 2
        return inner if inner.size == size else self.cropped(where, inner, left, top, size)

    def cropped(self, where: str, picture: Picture, x: int, y: int, size: api.Cell) -> Picture:
        box = x, y, x + size[0], y + size[1]
        return self.changed(where, picture, box, lambda frame: frame.crop(box), size)

    def stacked(self, where: str, pictures: Sequence[Picture], most: int = MOST_FRAMES) -> Picture:
        """One over another, in frames that all last equally long, as a sheet's do."""
        moving = [each.durations for each in pictures if len(each.frames) > 1] or [[1000]]
        period, step = math.lcm(*map(sum, moving)), math.gcd(*itertools.chain(*moving))
        step = step if step <= LONGEST_FRAME else math.gcd(step, LONGEST_FRAME)
        count = period // step
        if count > most or step < SHORTEST_FRAME:
            period = max(map(sum, moving))
            count = max(1, min(most, period // SHORTEST_FRAME))
            step = min(max(SHORTEST_FRAME, round(period / count)), LONGEST_FRAME)
            self.warnings.add(
                where, f"an animation's timing is rounded to {count} frames of {step} ms"
            )
        self.reserve(where, pictures[0].size, count * len(pictures))
        frames = [pictures[0].at((n + 0.5) * step).copy() for n in range(count)]
        for (number, frame), picture in itertools.product(enumerate(frames), pictures[1:]):
            frame.alpha_composite(picture.at((number + 0.5) * step))
        return Picture(" + ".join(each.recipe for each in pictures), frames, [step] * count)

    def sprite(
        self, where: str, name: str, animations: Mapping[str, Picture], anchor: api.Cell,
        once: Collection[str] = (),
    ) -> str:  # fmt: skip
        """The animations have one size, and loop unless they are among `once`."""
        if f"sprites/{name}.png" in self.files.made:
            return name
        width, height = next(iter(animations.values())).size
        if max(width, height) > LARGEST_SHEET:
            raise Unusable(f"{where}: a picture has at most {LARGEST_SHEET:,} pixels on a side")
        if len(animations) > (most := min(MOST_FRAMES, LARGEST_SHEET // height)):
            raise Unusable(f"{where}: a thing of this height may have {most} animations")
        room = min(MOST_FRAMES, LARGEST_SHEET // width)
        rows = {key: self.stacked(where, [each], room) for key, each in animations.items()}
        size = width * max(len(row.frames) for row in rows.values()), height * len(rows)
        self.allowed.sheets.spend(size[0] * size[1], where)
        sheet, png = Image.new("RGBA", size), io.BytesIO()
        lines = [f"frame = [{width}, {height}]", f"anchor = {list(anchor)}"]
        for number, (key, row) in enumerate(rows.items()):
            for column, frame in enumerate(row.frames):
                sheet.paste(frame, (column * width, number * height))
            lines += [
                f'[animations."{key}"]', f"row = {number}", f"frames = {len(row.frames)}",
                f"fps = {1000 / row.durations[0]}", f"loop = {json.dumps(key not in once)}",
            ]  # fmt: skip
        sheet.save(png, "PNG")
        self.files.made[f"sprites/{name}.png"] = png.getvalue()
        self.files.made[f"sprites/{name}.toml"] = "\n".join(lines).encode()
        return name
