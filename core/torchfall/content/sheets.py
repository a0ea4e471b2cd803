"""How a sprite's image is cut into animations: one in each row, with its frames from the left."""

from typing import Annotated

from msgspec import Meta, Struct

from torchfall.api.fields import about
from torchfall.errors import Mistake

MAX_SHEET_SIDE = 1024
MAX_PIXELS, MAX_PACK_PIXELS = 4 << 20, 64 << 20
"""Of one image, and of all the sheets of a mod or plugin."""
SMALLEST_FRAME = 256
MOST_FRAMES = MOST_ANIMATIONS = LONGEST_NAME = 64
SLOWEST_FPS, FASTEST_FPS = 0.1, 60
"""What a player's sprite shows by itself during a burst of speed."""
_Name = Annotated[str, Meta(max_length=LONGEST_NAME)]
_Side = Annotated[int, Meta(ge=1, le=MAX_SHEET_SIDE)]
_Offset = Annotated[int, Meta(ge=-MAX_SHEET_SIDE, le=MAX_SHEET_SIDE)]
Milliseconds = Annotated[int, Meta(ge=1, le=65_535)]


class Animation(Struct, frozen=True, forbid_unknown_fields=True):
    """One row of a sprite sheet, and its timing."""

    row: Annotated[int, about("Its row of the sheet, counted from 0 at the top.", 0, 1023)] = 0
    frames: Annotated[int, about("How many frames, from the left.", 1, MOST_FRAMES)] = 1
    fps: Annotated[float, about("Frames a second.", SLOWEST_FPS, FASTEST_FPS)] = 8
    loop: Annotated[bool, about("If not, it stays on its last frame.")] = True
    durations: Annotated[
        tuple[Milliseconds, ...],
        Meta(max_length=MOST_FRAMES, description="Milliseconds for each frame, in place of fps."),
    ] = ()


class Sheet(Struct, frozen=True, forbid_unknown_fields=True):
    """How a PNG is cut into frames."""

    frame: Annotated[tuple[_Side, _Side], about("Width and height of a frame.")]
    anchor: Annotated[tuple[_Offset, _Offset], about("Where it stands, from the top left.")]
    animations: Annotated[dict[_Name, Animation], Meta(min_length=1, max_length=MOST_ANIMATIONS)]
    shadow: Annotated[int, about("Width of its shadow on the ground.", 0, 256)] = 0
    glow: Annotated[bool, about("Darkness does not dim it.")] = False

    @property
    def pixels(self) -> int:
        """What its frames cost a client, where even a tiny one costs something."""
        frames = sum(animation.frames for animation in self.animations.values())
        return frames * max(self.frame[0] * self.frame[1], SMALLEST_FRAME)


def check_fit(sheet: Sheet, size: tuple[int, int]) -> None:
    for name, animation in sheet.animations.items():
        right, bottom = animation.frames * sheet.frame[0], (animation.row + 1) * sheet.frame[1]
        if right > size[0] or bottom > size[1]:
            raise Mistake(
                f"animation {name!r} needs an image of {right} x {bottom} pixels,"
                f" and this one is {size[0]} x {size[1]}"
            )
        if len(animation.durations) not in (0, animation.frames):
            raise Mistake(
                f"animation {name!r} has frames = {animation.frames}, and needs as many durations"
            )
