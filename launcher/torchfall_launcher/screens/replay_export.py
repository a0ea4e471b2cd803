"""Stills and clips of a replay, drawn with no window."""

import contextlib
import io
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from torchfall.api.space import VIEW_HEIGHT, VIEW_WIDTH
from torchfall.errors import Mistake
from torchfall_launcher.app import App
from torchfall_launcher.screens.replay_picture import ReplayPicture
from torchfall_launcher.user.profile import GUEST

STILL_SIZE, CLIP_SIZE = (1280, 720), (VIEW_WIDTH, VIEW_HEIGHT)
FRAMES_PER_SECOND, LONGEST_CLIP, GIF_COLOURS = 20, 60, 96
CLIP_SUFFIXES = ".gif", ".webp"
SETTLING_SECONDS = 5  # for the HUD's bars to reach their values


@contextlib.contextmanager
def _offscreen(
    path: Path, size: tuple[int, int], seconds: float, player: str
) -> Iterator[tuple[App, ReplayPicture]]:
    with contextlib.closing(App({}, offscreen=True, profile=GUEST, size=size)) as app:
        picture = ReplayPicture(app, path)
        app.closing.callback(picture.close)
        if seconds > picture.length + 1 / FRAMES_PER_SECOND:
            raise Mistake(f"the replay is only {picture.length:.1f} seconds long")
        picture.seek(seconds)
        if player:
            picture.follow(player)
        picture.lead_in(seconds, (0, 0, *size))
        yield app, picture


def still(path: Path, seconds: float, player: str) -> bytes:
    """A PNG, with the HUD."""
    with _offscreen(path, STILL_SIZE, seconds, player) as (app, picture):
        for _ in range(2):  # a window's place follows from the last frame's sizes
            app.canvas.begin(seconds)
            picture.draw((0, 0, *STILL_SIZE))
            picture.draw_hud(None, SETTLING_SECONDS)
            app.canvas.end()
        app.display.show_frame()
        app.display.screenshot().save(encoded := io.BytesIO(), "PNG")
    return encoded.getvalue()


def _as_gif(frames: list[Image.Image]) -> list[Image.Image]:
    """One palette and no dithering, so that what stands still costs nothing."""
    samples = frames[:: max(1, len(frames) // 12)]
    sheet = Image.new("RGB", (CLIP_SIZE[0], CLIP_SIZE[1] * len(samples)))
    for row, each in enumerate(samples):
        sheet.paste(each, (0, row * CLIP_SIZE[1]))
    palette = sheet.quantize(GIF_COLOURS, Image.Quantize.FASTOCTREE)
    return [each.quantize(palette=palette, dither=Image.Dither.NONE) for each in frames]


def clip(path: Path, start: float, end: float | None, player: str, suffix: str) -> bytes:
    """An animation of the world alone, in the format that one of `CLIP_SUFFIXES` names."""
    with _offscreen(path, CLIP_SIZE, start, player) as (app, picture):
        end = picture.length if end is None else min(end, picture.length)
        if end - start > LONGEST_CLIP:
            raise Mistake(f"a clip is at most {LONGEST_CLIP} seconds long: give --from and --to")
        frames = []
        for _ in range(max(2, round((end - start) * FRAMES_PER_SECOND))):
            picture.draw((0, 0, *CLIP_SIZE))
            app.display.show_frame()
            frames.append(app.display.screenshot())
            picture.play(1 / FRAMES_PER_SECOND)
    first, *rest = _as_gif(frames) if suffix == ".gif" else frames
    encoded, duration = io.BytesIO(), 1000 // FRAMES_PER_SECOND
    first.save(encoded, suffix[1:], save_all=True, append_images=rest, duration=duration, loop=0)
    return encoded.getvalue()
