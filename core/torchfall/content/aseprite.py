"""Reads the JSON that Aseprite exports beside a sheet, and lays the frames out as a `Sheet` is.

Each tag becomes an animation, in a row of its own, with its frames in the order of playing.
"""

import json
import re
from collections import Counter
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from PIL import Image

from torchfall.content import sheets
from torchfall.content.sheets import Animation, Milliseconds, Sheet
from torchfall.errors import Mistake
from torchfall.text import folded, plain, shortened
from torchfall.text_files import decoded

MOST_BYTES = 2 << 20
_Place = Annotated[int, Meta(ge=-65_535, le=65_535)]
_Length = Annotated[int, Meta(ge=0, le=65_535)]
_FRAME_NAME = re.compile(r"(?P<series>.*?)(?P<number>\d{1,6})(\.[a-z]+)?")
_SPLIT_BY_LAYER = re.compile(r" \((.+)\)( #.+)?( \d+)?\.ase(prite)?$")
_SPLIT_BY_TAG = re.compile(r" #(.+?)( \d+)?\.ase(prite)?$")


class _Point(Struct):
    x: _Place
    y: _Place


class _Size(Struct):
    w: _Length
    h: _Length


class _Box(_Point):
    w: _Length
    h: _Length


class _Frame(Struct, rename="camel"):
    frame: _Box
    """Its place in the image."""
    filename: Annotated[str, Meta(max_length=400)] = ""
    rotated: bool = False
    sprite_source_size: _Box | None = None
    """The place in the whole frame of what trimming has left."""
    source_size: _Size | None = None
    duration: Milliseconds = 100

    @property
    def size(self) -> tuple[int, int]:
        whole = self.source_size or self.frame
        return whole.w, whole.h


class _Tag(Struct, rename={"first": "from", "last": "to"}):
    name: str
    first: _Length
    last: _Length
    direction: Literal["forward", "reverse", "pingpong", "pingpong_reverse"] = "forward"
    repeat: _Length = 0
    """How many passes it makes. With 0, it goes on for ever."""


class _SliceKey(Struct):
    bounds: _Box
    pivot: _Point | None = None


class _Slice(Struct):
    keys: list[_SliceKey] = []


class _Meta(Struct, rename="camel"):
    size: _Size | None = None
    frame_tags: list[_Tag] = []
    slices: list[_Slice] = []


class Export(Struct):
    """The JSON of an Aseprite export. The structs above are its parts, under Aseprite's names."""

    frames: Annotated[list[_Frame], Meta(min_length=1)]
    meta: _Meta = msgspec.field(default_factory=_Meta)


def _without_twins(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, count in Counter(key for key, _ in pairs).most_common(1):
        if count > 1:
            raise ValueError(f"{shortened(key, 60)!r} is given twice; export it as an Array")
    return dict(pairs)


def read_export(path: str, data: bytes) -> Export | None:
    """None for JSON of some other kind."""
    try:
        values = json.loads(decoded(path, data, MOST_BYTES), object_pairs_hook=_without_twins)
        frames = values.get("frames") if isinstance(values, dict) else None
        if isinstance(frames, dict):
            named = msgspec.convert(frames, dict[str, dict[str, Any]])
            values["frames"] = [each | {"filename": name} for name, each in named.items()]
        elif not isinstance(frames, list):
            return None
        return msgspec.convert(values, Export, strict=False)  # it writes `repeat` as text
    except json.JSONDecodeError as error:
        raise Mistake(f"{path}, line {error.lineno}: {error.msg}") from None
    except RecursionError:
        raise Mistake(f"{path}: it is nested too deeply") from None
    except (ValueError, msgspec.ValidationError) as error:
        raise Mistake(f"{path}: {error}") from None


def _in_order(export: Export) -> list[_Frame]:
    """By the numbers in their names, if they are one series, since some tools sort JSON's keys."""
    frames = export.frames
    if len({found[1] for f in frames if (found := _SPLIT_BY_LAYER.search(f.filename))}) > 1:
        raise Mistake("each layer has frames of its own; export it without Split Layers")
    names = [found for each in frames if (found := _FRAME_NAME.fullmatch(each.filename))]
    numbers = [int(each["number"]) for each in names]
    if len(set(numbers)) < len(frames) or len({each["series"] for each in names}) > 1:
        return frames
    if export.meta.frame_tags and max(numbers) - min(numbers) >= len(frames):
        raise Mistake("some frames are left out; export it without Ignore Empty")
    return [each for _, each in sorted(zip(numbers, frames, strict=True))]


def _tagged(tag: _Tag, frames: list[_Frame]) -> list[int]:
    tags = [found and found[1] for found in (_SPLIT_BY_TAG.search(f.filename) for f in frames)]
    if all(tags) and tag.name in tags:
        return [number for number, name in enumerate(tags) if name == tag.name]
    if not tag.first <= tag.last < len(frames):
        raise Mistake(
            f"the tag {tag.name!r} has frames {tag.first + 1} to {tag.last + 1}, and there are"
            f" {len(frames)}; export all frames, without Ignore Empty"
        )
    return list(range(tag.first, tag.last + 1))


def _played(tag: _Tag, numbers: list[int]) -> list[int]:
    """Its frames as they follow each other: one round, or every pass if those are counted."""
    way = numbers[::-1] if tag.direction.endswith("reverse") else numbers
    bounces = tag.direction.startswith("pingpong")
    played = list(way) + way[-2:0:-1] * (bounces and not tag.repeat)
    for _ in range(min(tag.repeat - 1, sheets.MOST_FRAMES)):
        way = way[::-1] if bounces else way
        played += way[bounces:]
    if len(played) > sheets.MOST_FRAMES:
        raise Mistake(f"the animation {tag.name!r} may have at most {sheets.MOST_FRAMES} frames")
    return played


def _animation(row: int, durations: list[int], loop: bool) -> Animation:
    fps = 1000 * len(durations) / sum(durations)
    allowed = min(max(fps, sheets.SLOWEST_FPS), sheets.FASTEST_FPS)
    is_even = len(set(durations)) == 1 and fps == allowed
    return Animation(row, len(durations), allowed, loop, () if is_even else tuple(durations))


def _cut(image: Image.Image, frame: _Frame) -> Image.Image:
    """The whole frame, as it was before it was trimmed, padded and turned."""
    box, kept = frame.frame, frame.sprite_source_size or _Box(0, 0, frame.frame.w, frame.frame.h)
    width, height = (box.h, box.w) if frame.rotated else (box.w, box.h)
    if min(box.x, box.y) < 0 or box.x + width > image.width or box.y + height > image.height:
        raise Mistake(f"the frame {frame.filename!r} lies outside the image; export both again")
    piece = image.crop((box.x, box.y, box.x + width, box.y + height))
    piece = piece.transpose(Image.Transpose.ROTATE_90) if frame.rotated else piece
    whole = Image.new("RGBA", frame.size)
    whole.paste(piece, (kept.x - (box.w - kept.w) // 2, kept.y - (box.h - kept.h) // 2))
    return whole


def _anchor(export: Export, width: int, height: int) -> tuple[int, int]:
    keys = (key for each in export.meta.slices for key in each.keys)
    pivots = ((k.bounds.x + k.pivot.x, k.bounds.y + k.pivot.y) for k in keys if k.pivot)
    anchor = next(pivots, (width // 2, height))
    if max(map(abs, anchor)) > sheets.MAX_SHEET_SIDE:
        raise Mistake(f"a pivot may lie at most {sheets.MAX_SHEET_SIDE} pixels from the corner")
    return anchor


def _frame_size(export: Export, image: Image.Image) -> tuple[int, int]:
    if (size := export.meta.size) and (size.w, size.h) != image.size:
        raise Mistake(
            f"it describes an image of {size.w} x {size.h} pixels, and this one is"
            f" {image.width} x {image.height}; export both again"
        )
    (width, height), *others = {each.size for each in export.frames}
    if others:
        raise Mistake("its frames differ in size; export each sprite to a sheet of its own")
    if not 0 < min(width, height) <= max(width, height) <= sheets.MAX_SHEET_SIDE:
        raise Mistake(f"a frame has 1 to {sheets.MAX_SHEET_SIDE} pixels on a side")
    return width, height


def _tags(export: Export) -> dict[str, _Tag]:
    """By the names of their animations."""
    tags: dict[str, _Tag] = {}
    for tag in export.meta.frame_tags or [_Tag("idle", 0, len(export.frames) - 1)]:
        if not 0 < len(name := folded(plain(tag.name))) <= sheets.LONGEST_NAME:
            raise Mistake(f"a tag's name has 1 to {sheets.LONGEST_NAME} letters")
        if tags.setdefault(name, tag) is not tag:
            raise Mistake(f"two tags are called {name!r}; rename one")
    if len(tags) > sheets.MOST_ANIMATIONS:
        raise Mistake(f"it may have at most {sheets.MOST_ANIMATIONS} tags")
    return tags


def arranged(export: Export, image: Image.Image) -> tuple[Image.Image, Sheet, int]:
    """The new image, how it is cut, and how many frames are in no tag."""
    (width, height), frames, tags = _frame_size(export, image), _in_order(export), _tags(export)
    rows = [_played(tag, _tagged(tag, frames)) for tag in tags.values()]
    size = width * max(map(len, rows)), height * len(rows)
    if size[0] * size[1] > sheets.MAX_PIXELS:
        raise Mistake(f"with a row for each tag, it has over {sheets.MAX_PIXELS:,} pixels")
    laid_out, animations = Image.new("RGBA", size), {}
    for row, ((name, tag), numbers) in enumerate(zip(tags.items(), rows, strict=True)):
        loop = not tag.repeat and name != "death"  # or the corpse would die again and again
        animations[name] = _animation(row, [frames[n].duration for n in numbers], loop)
        for column, number in enumerate(numbers):
            laid_out.paste(_cut(image, frames[number]), (column * width, row * height))
    sheet = Sheet((width, height), _anchor(export, width, height), animations)
    return laid_out, sheet, len(frames) - len({number for each in rows for number in each})
